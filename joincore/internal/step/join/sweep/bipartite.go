package sweep

import (
	"cmp"
	"slices"
	"sort"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// edge joins a left and a right row that may pair. They are given by their indexes within the group.
type edge struct {
	distance    float64
	left, right int32
}

// edgeSize is the memory for one edge and its sorted copy.
const edgeSize = 32

// pairOffByEdges finds a maximum bipartite matching, for conditions under which the rows in reach are not
// consecutive in sorted order. It pairs greedily, the closest first, and then changes pairs wherever that makes
// one more. appendEdges lists the right rows that a left row reaches.
func (s *sweep) pairOffByEdges(rows [2][]row, appendEdges func(left row, edges []edge) []edge) {
	lefts, rights := rows[spec.Left], rows[spec.Right]
	closer := func(a, b edge) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance),
			cmp.Compare(lefts[a.left].position, lefts[b.left].position), cmp.Compare(rights[a.right].position, rights[b.right].position))
	}
	most := max(2*s.budget/edgeSize, 100_000)
	g := graph{starts: []int{0}}
	for i, left := range lefts {
		g.edges = appendEdges(left, g.edges)
		own := g.edges[g.starts[i]:]
		for k := range own {
			own[k].left = int32(i)
		}
		slices.SortFunc(own, closer)
		g.starts = append(g.starts, len(g.edges))
		if int64(len(g.edges)) > most {
			s.env.Fail(fault.New(fault.Limit, "over %s pairs of rows are within reach of each other, which is too many to pair off", human.Number(most)).
				Try("Allow a shorter distance, add an equal key, or raise the memory budget.").
				Offer(fault.Ask("Limit the distance", "within"), fault.Ask("Raise the memory budget", "memory")))
			return
		}
	}
	g.mates = [2][]int32{slices.Repeat([]int32{none}, len(lefts)), slices.Repeat([]int32{none}, len(rights))}
	for _, e := range slices.SortedFunc(slices.Values(g.edges), closer) {
		if g.mates[spec.Left][e.left] == none && g.mates[spec.Right][e.right] == none {
			g.mate(e.left, e.right)
		}
	}
	g.augment()
	for left, right := range g.mates[spec.Left] {
		if right != none {
			s.pairOff(lefts[left].position, rights[right].position)
		}
	}
}

// graph is a bipartite graph with a matching. The edges of left row i are edges[starts[i]:starts[i+1]], the
// closest first.
type graph struct {
	edges  []edge
	starts []int
	mates  [2][]int32
}

func (g *graph) mate(left, right int32) {
	g.mates[spec.Left][left] = right
	g.mates[spec.Right][right] = left
}

// augment seeks an augmenting path from each free left row, and flips each that it finds, which makes one more
// pair.
func (g *graph) augment() {
	// cameFrom has the left row from which a search reached each right one. It is not cleared after a failed
	// search, because no later path can lead through the rows that such a search has reached.
	cameFrom := slices.Repeat([]int32{none}, len(g.mates[spec.Right]))
	for start, mate := range g.mates[spec.Left] {
		if mate != none {
			continue
		}
		reached, end := g.search(int32(start), cameFrom)
		if end == none {
			continue
		}
		for right := end; right != none; {
			left := cameFrom[right]
			freed := g.mates[spec.Left][left]
			g.mate(left, right)
			right = freed
		}
		for _, right := range reached {
			cameFrom[right] = none
		}
	}
}

// search is a breadth-first search for a free right row. It returns the right rows that it reached, and the free
// one or none.
func (g *graph) search(start int32, cameFrom []int32) (reached []int32, end int32) {
	for left, done := start, 0; ; done++ {
		for _, e := range g.edges[g.starts[left]:g.starts[left+1]] {
			if cameFrom[e.right] != none {
				continue
			}
			cameFrom[e.right] = left
			reached = append(reached, e.right)
			if g.mates[spec.Right][e.right] == none {
				return reached, e.right
			}
		}
		if done == len(reached) {
			return reached, none
		}
		left = g.mates[spec.Right][reached[done]]
	}
}

// pairOffUnequal pairs off rows by the nearest value in either direction, where equal values must not pair.
func (s *sweep) pairOffUnequal() {
	ruler := s.rule.Ruler()
	s.eachGroup(func(rows [2][]row) {
		rights := rows[spec.Right]
		s.pairOffByEdges(rows, func(left row, edges []edge) []edge {
			first := sort.Search(len(rights), func(i int) bool { return ruler.Locate(left.tail, rights[i].tail) >= 0 })
			for i := first; i < len(rights) && ruler.Locate(left.tail, rights[i].tail) == 0; i++ {
				if distance := ruler.Distance(left.tail, rights[i].tail).Float(); distance != 0 {
					edges = append(edges, edge{distance: max(distance, -distance), right: int32(i)})
				}
			}
			return edges
		})
	})
}
