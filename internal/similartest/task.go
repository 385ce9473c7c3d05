// Package similartest makes up tables of names and people, as hands would type them, with known answers.
// The same seed always gives the same tables.
package similartest

import (
	"math/rand/v2"
	"strings"
)

// NoPartner stands in Task.Partners for a query that has none.
const NoPartner = -1

// Task is a reference table of distinct keys, and queries to look up in it.
type Task struct {
	Reference, Queries [][]string
	// Partners has, for each query, its place in Reference or NoPartner.
	Partners []int
}

// Shape is the size of a task.
type Shape struct {
	Seed               uint64
	Reference, Queries int
	// Strangers is the share of queries without a partner. They are made like the reference keys.
	Strangers float64
}

type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) pick(list []string) string { return list[d.IntN(len(list))] }

// favour picks early entries more often, as some names are common.
func (d dice) favour(list []string) string { return list[d.IntN(1+d.IntN(len(list)))] }

// A maker invents a key, perhaps a relative of an earlier one. It also gives what tells that key from all others.
type maker func(d dice, earlier []string) (key []string, identity string)

func (s Shape) task(invent maker, retype func(dice, []string) []string) (t Task) {
	d, seen := dice{rand.New(rand.NewPCG(s.Seed, 1))}, map[string]bool{}
	fresh := func() []string {
		for {
			var earlier []string
			if len(t.Reference) > 0 {
				earlier = t.Reference[d.IntN(len(t.Reference))]
			}
			if key, identity := invent(d, earlier); !seen[identity] {
				seen[identity] = true
				return key
			}
		}
	}
	for range s.Reference {
		t.Reference = append(t.Reference, fresh())
	}
	order := d.Perm(s.Reference)
	for i := range s.Queries {
		partner := order[i%len(order)]
		key := t.Reference[partner]
		if d.chance(s.Strangers) {
			partner, key = NoPartner, fresh()
		}
		t.Queries, t.Partners = append(t.Queries, retype(d, key)), append(t.Partners, partner)
	}
	return t
}

func list(words string) []string { return strings.Fields(words) }
