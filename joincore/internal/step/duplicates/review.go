package duplicates

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// A member is a key that repeats, has a link or is named by a verdict. It is stored as a plain row:
// its first row, its count of rows, its links to earlier keys as words ROW STRENGTH ROW STRENGTH, and its cells.
const figuresOfMember = 3

func appendMember(dst []byte, key *alike.Sighting, links []link) []byte {
	var earlier []byte
	for _, l := range links {
		if l.to < l.from {
			earlier = fmt.Append(earlier, l.to, l.strength(), " ")
		}
	}
	figures := []string{strconv.FormatInt(key.Row, 10), strconv.FormatInt(key.Rows, 10), string(earlier)}
	return scan.AppendRow(dst, append(figures, key.Cells...))
}

// Review holds the members and their links, to make groups of them under other verdicts or another confidence.
type Review struct {
	step *Step
	key  keys.Spec
	// members are in the order of their rows. In the graph, each goes by its place here.
	members []report.Member
	graph   *graph
}

// membersAtOnce keeps a task's answer small.
const membersAtOnce = 5000

// Review reads what a run of the step has left.
func (s *Step) Review(r *task.Runner, linked *step.Linked) (*Review, error) {
	v := &Review{step: s, key: linked.Key}
	var links []link
	for first := int64(0); first < linked.Members.Rows; first += membersAtOnce {
		rows, err := sink.Rows(r, []table.Part{linked.Members}, figuresOfMember+len(s.Judged), first, membersAtOnce)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			member := report.Member{Row: number(row[0]), Rows: number(row[1]), Cells: row[figuresOfMember:]}
			for pair := range slices.Chunk(strings.Fields(row[2]), 2) {
				strength := number(pair[1])
				links = append(links, link{uint32(member.Row), uint32(number(pair[0])), int16(strength / 2), strength%2 == 1})
			}
			v.members = append(v.members, member)
		}
	}
	few.Sort(v.members, func(a, b report.Member) int { return cmp.Compare(a.Row, b.Row) })
	for i, l := range links {
		links[i] = link{v.placeOf(l.from), v.placeOf(l.to), l.chance, l.isDoubted}
	}
	v.graph = newGraph(links, len(v.members))
	return v, nil
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64) // appendMember wrote it.
	return n
}

func (v *Review) placeOf(row uint32) uint32 {
	place, _ := slices.BinarySearchFunc(v.members, int64(row), func(m report.Member, row int64) int { return cmp.Compare(m.Row, row) })
	return uint32(place)
}

// Groups has every member, and is in the order of the groups' first rows.
func (v *Review) Groups(pairs []spec.Pairs, least spec.Chance) ([]report.Group, error) {
	sets, err := v.step.planVerdicts(pairs)
	if err != nil {
		return nil, err
	}
	verdicts := newRegister(v.key, sets)
	for place, member := range v.members {
		verdicts.see(member.Cells, uint32(place))
	}
	ties := verdicts.ties()
	p := v.graph.divide(ties, least)
	said := verdictsOnPairs(ties)
	var groups []report.Group
	places := map[uint32]int{}
	for place, member := range v.members {
		first := p.first(uint32(place))
		if first == uint32(place) {
			places[first] = len(groups)
			groups = append(groups, report.Group{Number: member.Row + 1})
		}
		member.Links = v.linksOf(p, uint32(place), said[uint32(place)])
		group := &groups[places[first]]
		group.Members = append(group.Members, member)
	}
	return groups, nil
}

// verdictsOnPairs has, for each key, whether it is said to be each other. Where a side names several keys, its first stands for them.
func verdictsOnPairs(ties []tie) map[uint32]map[uint32]bool {
	said := map[uint32]map[uint32]bool{}
	note := func(from, to uint32, yes bool) {
		if said[from] == nil {
			said[from] = map[uint32]bool{}
		}
		said[from][to] = yes
	}
	for _, t := range ties {
		for side, others := range [2][]uint32{t.keys[1], t.keys[0]} {
			for _, key := range t.keys[side] {
				if others != nil && others[0] != key {
					note(key, others[0], t.yes)
					note(others[0], key, t.yes)
				}
			}
		}
	}
	return said
}

// linksOf has the likeliest first. A verdict is a link too.
func (v *Review) linksOf(p *partition, key uint32, said map[uint32]bool) (links []report.Link) {
	chances := map[uint32]spec.Chance{}
	for other := range said {
		chances[other] = 0
	}
	for _, l := range p.linksOf(key) {
		chances[l.to] = spec.Chance(l.chance)
	}
	for other, chance := range chances {
		yes, isGiven := said[other]
		partner := report.Partner{Cells: v.members[other].Cells, Row: v.members[other].Row, Chance: chance,
			IsConfirmed: isGiven && yes, IsRefused: isGiven && !yes}
		links = append(links, report.Link{Partner: partner, Group: v.members[p.first(other)].Row + 1,
			IsUnsure: p.isUnsure(link{from: key, to: other})})
	}
	few.Sort(links, func(a, b report.Link) int { return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(a.Row, b.Row)) })
	return links
}
