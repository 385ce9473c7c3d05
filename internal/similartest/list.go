package similartest

import "math/rand/v2"

// List is one table in which some things stand several times.
type List struct {
	Rows [][]string
	// Things has a number for each row, which is the same for the same thing.
	Things []int
}

// List shuffles the task's two tables into one.
func (t Task) List() (l List) {
	random := rand.New(rand.NewPCG(uint64(len(t.Reference)), 3))
	for _, at := range random.Perm(len(t.Reference) + len(t.Queries)) {
		query := at - len(t.Reference)
		if query < 0 {
			l.Rows = append(l.Rows, t.Reference[at])
		} else {
			l.Rows = append(l.Rows, t.Queries[query])
		}
		if query >= 0 && t.Partners[query] != NoPartner {
			at = t.Partners[query]
		}
		l.Things = append(l.Things, at)
	}
	return l
}

// F1 scores the pairs of rows that have the same of some groups.
func (l List) F1(groups []string) float64 {
	type both struct {
		group string
		thing int
	}
	inGroup, ofThing, inBoth := map[string]int{}, map[int]int{}, map[both]int{}
	var found, due, right int
	for row, thing := range l.Things {
		// A row makes a pair with each earlier one.
		found += inGroup[groups[row]]
		due += ofThing[thing]
		right += inBoth[both{groups[row], thing}]
		inGroup[groups[row]]++
		ofThing[thing]++
		inBoth[both{groups[row], thing}]++
	}
	return 2 * float64(right) / float64(found+due)
}
