package sweep

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/globe"
	"mrjoin/joincore/spec"
)

// findPlaces builds a k-d tree of the right places for one value of the equal parts at a time, and streams the
// left places past it.
func (s *sweep) findPlaces() {
	var left, right run
	var rights []run
	var forest globe.Forest
	var near []globe.Found
	limit := s.rule.Chord()
	s.left.next(&left)
	for s.right.next(&right); right.exists(); {
		equal := slices.Clone(right.equal())
		rights = s.right.holdRuns(rights[:0], &right, equal)
		sites := make([]globe.Site, len(rights))
		for i := range rights {
			sites[i] = globe.Site{Point: globe.PlaceIn(rights[i].key).Point(), ID: uint32(i)}
		}
		forest.Reset()
		root := forest.Plant(sites)
		for ; left.exists() && bytes.Compare(left.equal(), equal) <= 0; s.left.next(&left) {
			if bytes.Equal(left.equal(), equal) {
				near = forest.Nearest(near[:0], root, globe.PlaceIn(left.key).Point(), limit)
				s.pairWithPlaces(&left, rights, near)
			}
		}
		for i := range rights {
			s.close(&rights[i])
		}
	}
}

func (s *sweep) pairWithPlaces(left *run, rights []run, near []globe.Found) {
	usedPosition := func(site globe.Found) uint32 {
		first, _ := s.rule.Used(rights[site.ID].size())
		return s.right.position(rights[site.ID].from + uint32(first))
	}
	for i := 1; i < len(near) && s.rule.Match != spec.MatchAll; i++ {
		if s.rule.Prefers(usedPosition(near[i]), usedPosition(near[0])) {
			near[0], near[i] = near[i], near[0]
		}
	}
	var partners int64
	for i, site := range near {
		right := &rights[site.ID]
		if i == 0 || !s.rule.Chooses() {
			right.lefts += left.size()
			partners += right.size()
		}
		if i == 0 || s.rule.Match == spec.MatchAll {
			s.pairRuns(left, right)
		}
	}
	s.matched(left, partners)
}

func (s *sweep) pairOffPlaces() {
	var forest globe.Forest
	var near []globe.Found
	limit := s.rule.Chord()
	s.eachGroup(func(rows [2][]row) {
		sites := make([]globe.Site, len(rows[spec.Right]))
		for i, right := range rows[spec.Right] {
			sites[i] = globe.Site{Point: globe.PlaceIn(right.key).Point(), ID: uint32(i)}
		}
		forest.Reset()
		root := forest.Plant(sites)
		s.pairOffByEdges(rows, func(left row, edges []edge) []edge {
			near = forest.Within(near[:0], root, globe.PlaceIn(left.key).Point(), limit)
			for _, site := range near {
				edges = append(edges, edge{distance: site.Rounded(), right: int32(site.ID)})
			}
			return edges
		})
	})
}
