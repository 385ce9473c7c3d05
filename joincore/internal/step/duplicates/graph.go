package duplicates

import (
	"cmp"
	"maps"
	"slices"

	"mrjoin/joincore/spec"
)

// link is two keys that may be the same thing. Here and below, a key goes by its first row.
type link struct {
	from, to uint32
	chance   int16
	// isDoubted says that the two may well be twins, which no third key is to bring together.
	isDoubted bool
}

// strength orders the two judgements of a pair.
func (l link) strength() int {
	if l.isDoubted {
		return 2*int(l.chance) + 1
	}
	return 2 * int(l.chance)
}

// graph has each link in both directions, sorted by from.
type graph struct {
	links []link
	// starts has the place of each row's first link.
	starts []uint32
}

// newGraph takes the higher chance where a pair was judged from both its ends. rows is more than any key.
func newGraph(links []link, rows int) *graph {
	for _, l := range links {
		links = append(links, link{l.to, l.from, l.chance, l.isDoubted})
	}
	slices.SortFunc(links, func(a, b link) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to), cmp.Compare(b.strength(), a.strength()))
	})
	g := &graph{slices.CompactFunc(links, func(a, b link) bool { return a.from == b.from && a.to == b.to }), make([]uint32, rows+1)}
	for _, l := range g.links {
		g.starts[l.from+1]++
	}
	for row := range rows {
		g.starts[row+1] += g.starts[row]
	}
	return g
}

func (g *graph) linksOf(key uint32) []link { return g.links[g.starts[key]:g.starts[key+1]] }

// witnesses is how many links a key can be expected to have into a large group, as it keeps only a few candidates.
const witnesses = 3

// partition is the groups of a graph's keys.
type partition struct {
	*graph
	// leaders has a key of the same group, next the following one in a ring of its members, and sizes those of the leaders' groups.
	leaders, next, sizes []uint32
	firsts               []uint32
	// sides has, by leader, the sides of refusals on which its members stand. Those of one refusal differ in the lowest bit.
	sides map[uint32]map[int]bool
	// overruled counts the yeses that a no stands against.
	overruled int64
}

// divide makes the groups: first by the ties, and then by the links from the strongest down.
func (g *graph) divide(ties []tie, least spec.Chance) *partition {
	rows := len(g.starts) - 1
	p := &partition{graph: g, leaders: make([]uint32, rows), sizes: make([]uint32, rows), sides: map[uint32]map[int]bool{}}
	for row := range p.leaders {
		p.leaders[row] = uint32(row)
		p.sizes[row] = 1
	}
	p.next = slices.Clone(p.leaders)
	p.firsts = slices.Clone(p.leaders)
	p.keepApart(ties)
	p.keepTogether(ties)
	p.followLinks(least)
	return p
}

func (p *partition) keepApart(ties []tie) {
	for number, t := range ties {
		for side := 0; side < len(t.keys) && !t.yes; side++ {
			for _, key := range t.keys[side] {
				if p.sides[key] == nil {
					p.sides[key] = map[int]bool{}
				}
				p.sides[key][2*number+side] = true
			}
		}
	}
}

func (p *partition) keepTogether(ties []tie) {
	for _, t := range ties {
		if !t.yes || t.keys[0] == nil || t.keys[1] == nil {
			continue
		}
		isOverruled := false
		for _, key := range slices.Concat(t.keys[:]...) {
			a, b := p.leader(t.keys[0][0]), p.leader(key)
			if a != b && p.areKeptApart(a, b) {
				isOverruled = true
			} else if a != b {
				p.merge(a, b)
			}
		}
		if isOverruled {
			p.overruled++
		}
	}
}

// followLinks merges two groups at a link that reaches the confidence, if their other links agree.
func (p *partition) followLinks(least spec.Chance) {
	var strong []link
	for _, l := range p.links {
		if l.from < l.to && spec.Chance(l.chance) >= least {
			strong = append(strong, l)
		}
	}
	slices.SortStableFunc(strong, func(a, b link) int { return cmp.Compare(b.chance, a.chance) })
	// refused has the sizes at which two groups were last weighed.
	refused := map[[2]uint32][2]uint32{}
	for _, l := range strong {
		a, b := p.leader(l.from), p.leader(l.to)
		sizes := [2]uint32{p.sizes[a], p.sizes[b]}
		switch {
		case a == b || refused[[2]uint32{a, b}] == sizes:
		case p.areKeptApart(a, b) || !p.belongTogether(a, b, least):
			refused[[2]uint32{a, b}] = sizes
		default:
			p.merge(a, b)
		}
	}
}

func (p *partition) leader(key uint32) uint32 {
	for p.leaders[key] != key {
		p.leaders[key] = p.leaders[p.leaders[key]]
		key = p.leaders[key]
	}
	return key
}

// first returns the first row of a key's group.
func (p *partition) first(key uint32) uint32 { return p.firsts[p.leader(key)] }

func (p *partition) bySize(a, b uint32) (small, large uint32) {
	if p.sizes[a] < p.sizes[b] {
		return a, b
	}
	return b, a
}

// belongTogether asks that the pairs between two groups have three quarters of the confidence on average, counting 0
// for one without a link. So a sure link adds a key to a pair, but a weak one does not, and no lone link joins two groups.
func (p *partition) belongTogether(a, b uint32, least spec.Chance) bool {
	small, large := p.bySize(a, b)
	var sum int64
	for key, left := small, p.sizes[small]; left > 0; left-- {
		for _, l := range p.linksOf(key) {
			if p.leader(l.to) != large {
				continue
			}
			if l.isDoubted && spec.Chance(l.chance) < least {
				return false
			}
			sum += int64(l.chance)
		}
		key = p.next[key]
	}
	return 4*sum >= 3*int64(least)*int64(p.sizes[small])*int64(min(p.sizes[large], witnesses))
}

func (p *partition) areKeptApart(a, b uint32) bool {
	small, large := p.bySize(a, b)
	for side := range p.sides[small] {
		if p.sides[large][side^1] {
			return true
		}
	}
	return false
}

func (p *partition) merge(a, b uint32) {
	small, large := p.bySize(a, b)
	p.leaders[small] = large
	p.sizes[large] += p.sizes[small]
	p.firsts[large] = min(p.firsts[large], p.firsts[small])
	after := p.next[large]
	p.next[large] = p.next[small]
	p.next[small] = after
	if p.sides[large] == nil && p.sides[small] != nil {
		p.sides[large] = p.sides[small]
	} else {
		maps.Copy(p.sides[large], p.sides[small])
	}
	delete(p.sides, small)
}
