package similartest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The columns of People.
const (
	Name = iota
	Street
	Town
	Born
)

// People have a name, a street, a town and a birth date, or just the given columns of these.
// Queries have typos, and swapped and missing cells. One person in twenty lives with a relative.
func People(s Shape, columns ...int) Task {
	if len(columns) == 0 {
		columns = []int{Name, Street, Town, Born}
	}
	towns := s.towns()
	return s.task(func(d dice, earlier []string) ([]string, string) {
		person := d.person(towns)
		key := make([]string, len(columns))
		isRelative := earlier != nil && d.chance(0.05)
		for i, column := range columns {
			switch key[i] = person[column]; {
			case isRelative && column == Name:
				_, surname, _ := strings.Cut(earlier[i], " ")
				key[i] = d.pick(givenNames) + " " + surname
			case isRelative && column != Born:
				key[i] = earlier[i]
			}
		}
		return key, strings.Join(key, "|")
	}, func(d dice, key []string) []string { return d.retypePerson(slices.Clone(key), columns) })
}

func (s Shape) towns() []string {
	d := dice{rand.New(rand.NewPCG(s.Seed, 2))}
	towns := make([]string, 8+s.Reference/50)
	for i := range towns {
		towns[i] = d.coin() + d.pick(townEnds)
	}
	return towns
}

func (d dice) person(towns []string) []string {
	street := d.favour(brands)
	if d.chance(0.5) {
		street = d.surname()
	}
	return []string{
		Name:   d.favour(givenNames) + " " + d.surname(),
		Street: fmt.Sprint(1+d.IntN(1+d.IntN(300)), " ", street, " ", d.favour(roads)),
		Town:   d.favour(towns),
		Born:   fmt.Sprintf("%d-%02d-%02d", 1935+d.IntN(70), 1+d.IntN(12), 1+d.IntN(28)),
	}
}

func (d dice) retypePerson(key []string, columns []int) []string {
	for i, column := range columns {
		if (column == Street || column == Born) && d.chance(0.1) {
			key[i] = d.wrongDigit(key[i])
		}
		if column == Name {
			key[i] = d.retypePersonName(key[i])
		}
		key[i] = d.retypeCell(key[i])
	}
	if d.chance(0.2) && len(key) > 2 {
		key[d.IntN(len(key))] = ""
	}
	if a, b := d.IntN(len(key)), d.IntN(len(key)); d.chance(0.15) {
		key[a], key[b] = key[b], key[a]
	}
	return key
}

func (d dice) retypeCell(cell string) string {
	cell = d.shorten(cell)
	if d.chance(0.35) {
		cell = d.typo(cell)
	}
	return d.restyle(cell)
}
