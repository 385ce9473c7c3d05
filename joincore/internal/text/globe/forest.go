package globe

import (
	"math"
	"slices"
)

// Site is a point, and a number that means something to whoever planted it.
type Site struct {
	Point
	ID uint32
}

// SiteSize is the memory that a Forest takes for each.
const SiteSize = 64

// Forest holds k-d trees of sites. Once they are planted it is only read.
type Forest struct {
	sites []Site
	nodes []node
	// boxes has one for each node. They lie apart, as a search needs few of them.
	boxes []box
}

// node parts some sites by a plane. Its first child follows it, and a leaf has no second.
type node struct {
	plane        float64
	axis, second uint32
}

// box is the least that holds a node's sites.
type box struct {
	low, high Point
	from, to  uint32
}

const leafSize = 8

// sameChord is some micrometres. Places whose chords differ by less are equally far, as rounding alone may part them.
const sameChord = 1e-12

// Reset empties the forest, and keeps its memory.
func (f *Forest) Reset() {
	f.sites = f.sites[:0]
	f.nodes = f.nodes[:0]
	f.boxes = f.boxes[:0]
}

// Plant adds a tree of at least one site, and returns its root.
func (f *Forest) Plant(sites []Site) uint32 {
	from := len(f.sites)
	f.sites = append(f.sites, sites...)
	return f.grow(uint32(from), uint32(len(f.sites)))
}

func (f *Forest) grow(from, to uint32) uint32 {
	sites := f.sites[from:to]
	n := box{low: sites[0].Point, high: sites[0].Point, from: from, to: to}
	for i := range sites {
		for axis, at := range sites[i].Point {
			if at < n.low[axis] {
				n.low[axis] = at
			} else if at > n.high[axis] {
				n.high[axis] = at
			}
		}
	}
	number := uint32(len(f.nodes))
	f.nodes = append(f.nodes, node{})
	f.boxes = append(f.boxes, n)
	if len(sites) <= leafSize {
		return number
	}
	widths := []float64{n.high[0] - n.low[0], n.high[1] - n.low[1], n.high[2] - n.low[2]}
	axis := slices.Index(widths, slices.Max(widths))
	splitAtMedian(sites, axis)
	plane := sites[len(sites)/2].Point[axis]
	middle := from + uint32(len(sites)/2)
	f.grow(from, middle)
	second := f.grow(middle, to)
	f.nodes[number] = node{plane, uint32(axis), second}
	return number
}

// splitAtMedian is Hoare's selection: no site of the first half lies above one of the second.
func splitAtMedian(sites []Site, axis int) {
	median := len(sites) / 2
	for low, high := 0, len(sites)-1; low < high; {
		pivot := sites[median].Point[axis]
		i, k := low, high
		for i <= k {
			for sites[i].Point[axis] < pivot {
				i++
			}
			for sites[k].Point[axis] > pivot {
				k--
			}
			if i <= k {
				sites[i], sites[k] = sites[k], sites[i]
				i++
				k--
			}
		}
		if k < median {
			low = i
		}
		if median < i {
			high = k
		}
	}
}

// squaredGap is that between a point and the box. Twice an excess is the excess plus its size, which needs no branch.
func (n *box) squaredGap(p *Point) float64 {
	x := math.Abs(n.low[0]-p[0]) + math.Abs(p[0]-n.high[0]) - (n.high[0] - n.low[0])
	y := math.Abs(n.low[1]-p[1]) + math.Abs(p[1]-n.high[1]) - (n.high[1] - n.low[1])
	z := math.Abs(n.low[2]-p[2]) + math.Abs(p[2]-n.high[2]) - (n.high[2] - n.low[2])
	return (x*x + y*y + z*z) / 4
}

// Found is a site's ID, and its chord to the point that was asked for.
type Found struct {
	ID    uint32
	Chord float64
}

// Rounded is the chord in a unit so coarse that places which are equally far nearly always have the same.
func (f Found) Rounded() float64 { return math.Round(f.Chord / (100 * sameChord)) }

// Nearest appends the sites of a tree that lie closest to a point, and no further than a chord.
func (f *Forest) Nearest(found []Found, root uint32, p Point, limit float64) []Found {
	return f.search(found, root, &p, limit, true)
}

// Within appends all the sites of a tree that lie no further from a point than a chord.
func (f *Forest) Within(found []Found, root uint32, p Point, limit float64) []Found {
	return f.search(found, root, &p, limit, false)
}

// branch is a node that a search has put off, beyond a plane that is so far away.
type branch struct {
	node       uint32
	squaredGap float64
}

func (f *Forest) search(found []Found, root uint32, p *Point, limit float64, narrows bool) []Found {
	var later [34]branch // Each level of a tree of 2³² sites puts one off.
	later[0].node = root
	start := len(found)
	reach := (limit + sameChord) * (limit + sameChord)
	for waiting := 1; waiting > 0; {
		waiting--
		next := later[waiting]
		if next.squaredGap > reach || f.boxes[next.node].squaredGap(p) > reach {
			continue
		}
		at := next.node
		for ; f.nodes[at].second != 0; waiting++ {
			n := &f.nodes[at]
			gap := p[n.axis] - n.plane
			// The sign picks the nearer child without a branch, which would be mispredicted.
			swap := ((at + 1) ^ n.second) & uint32(int64(math.Float64bits(gap))>>63)
			later[waiting] = branch{(at + 1) ^ swap, gap * gap}
			at = n.second ^ swap
		}
		sites := f.sites[f.boxes[at].from:f.boxes[at].to]
		for i := range sites {
			squared := p.squaredChord(&sites[i].Point)
			if squared > reach {
				continue
			}
			chord := math.Sqrt(squared)
			found = append(found, Found{sites[i].ID, chord})
			if narrows && chord < limit {
				limit = chord
				reach = (limit + sameChord) * (limit + sameChord)
			}
		}
	}
	kept := found[:start]
	for _, site := range found[start:] {
		if site.Chord <= limit+sameChord {
			kept = append(kept, site)
		}
	}
	return kept
}
