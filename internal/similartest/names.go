package similartest

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Companies have names with typos, short forms, other word orders, and missing and extra words.
// Some differ from each other only in a number, a branch or a trade.
func Companies(s Shape) Task {
	return s.task(func(d dice, earlier []string) ([]string, string) {
		name, identity := d.company(earlier)
		if d.chance(0.1) {
			name = d.shorten(name)
		}
		return []string{name}, identity
	}, func(d dice, key []string) []string { return []string{d.retypeCompany(key[0])} })
}

// CompaniesInTowns are Companies with a town as a second column. Some have namesakes in other towns.
func CompaniesInTowns(s Shape) Task {
	towns := s.towns()
	return s.task(func(d dice, earlier []string) ([]string, string) {
		name, identity := d.company(earlier)
		town := d.favour(towns)
		if earlier != nil && d.chance(0.05) {
			name, identity = earlier[0], strings.Join(withoutLegalForm(earlier[0]), " ")
		} else if earlier != nil && d.chance(0.5) {
			town = earlier[1]
		}
		return []string{name, town}, identity + town
	}, func(d dice, key []string) []string {
		return []string{d.retypeCompany(key[0]), d.retypeCell(key[1])}
	})
}

func withoutLegalForm(name string) []string {
	return slices.DeleteFunc(strings.Fields(name), func(word string) bool {
		return slices.Contains(legalForms, word) || slices.Contains(shortLegalForms, word)
	})
}

func (d dice) company(earlier []string) (name, identity string) {
	var words []string
	switch style := d.IntN(10); {
	case earlier != nil && d.chance(0.15):
		words = d.sisterCompany(withoutLegalForm(earlier[0]))
	case style < 3:
		words = []string{d.surname(), d.pick([]string{"&", "and"}), d.surname(), d.favour(trades)}
	case style < 5:
		words = []string{d.favour(brands), d.coin(), d.favour(trades)}
	case style < 6:
		words = []string{d.coin(), d.favour(trades), d.favour(trades)}
	default:
		words = []string{d.coin(), d.favour(trades)}
	}
	if d.chance(0.06) {
		words = append(words, strconv.Itoa(1+d.IntN(120)))
	} else if d.chance(0.05) {
		words = append(words, d.pick(branches))
	}
	identity = strings.Join(words, " ")
	if d.chance(0.7) {
		return identity + " " + d.favour(legalForms), identity
	}
	return identity, identity
}

func (d dice) sisterCompany(words []string) []string {
	switch last := &words[len(words)-1]; {
	case d.chance(0.5):
		words[0] = d.coin()
	case slices.Contains(branches, *last):
		*last = d.pick(branches)
	case (*last)[0] <= '9':
		*last = strconv.Itoa(1 + d.IntN(120))
	default:
		*last = d.pick(trades)
	}
	return words
}

func (d dice) retypeCompany(name string) string {
	words := strings.Fields(name)
	switch slip := d.IntN(12); slip {
	case 0, 1:
		words = withoutLegalForm(name)
	case 2:
		words[0], words[1] = words[1], words[0]
	case 3:
		words = append(words, d.pick(extras))
	case 4:
		words = append(withoutLegalForm(name), d.favour(legalForms))
	case 5:
		words = slices.Insert(words, 0, "The")
	}
	return d.restyle(d.someTypos(d.shorten(strings.Join(words, " "))))
}

func (d dice) someTypos(text string) string {
	for _, p := range []float64{0.55, 0.1} {
		if d.chance(p) {
			text = d.typo(text)
		}
	}
	return text
}

// PersonNames have typos, initials, titles, missing middle names, and the surname first.
func PersonNames(s Shape) Task {
	return s.task(func(d dice, _ []string) ([]string, string) {
		given, surname := d.favour(givenNames), d.surname()
		if d.chance(0.3) {
			return []string{given + " " + d.pick(givenNames) + " " + surname}, given + surname
		}
		return []string{given + " " + surname}, given + surname
	}, func(d dice, key []string) []string {
		return []string{d.restyle(d.someTypos(d.retypePersonName(key[0])))}
	})
}

// PlainNames are made of a few hundred words, so that most have neighbours that differ in one word.
// There are some three million to draw from.
func PlainNames(s Shape) Task {
	return s.task(func(d dice, _ []string) ([]string, string) {
		words := []string{d.pick(brands), d.pick(surnames), d.pick(trades)}
		switch d.IntN(4) {
		case 0:
			words[0] = d.pick(givenNames)
		case 1:
			words = append(words, d.pick(trades))
		}
		name := strings.Join(words, " ")
		slices.Sort(words)
		return []string{name + " " + d.favour(legalForms)}, strings.Join(words, " ")
	}, func(d dice, key []string) []string { return []string{d.retypeCompany(key[0])} })
}

// Retyped makes queries of some of the given distinct names, with slips. A third of those are left out of the reference.
func Retyped(seed uint64, names []string, queries int) (t Task) {
	d := dice{rand.New(rand.NewPCG(seed, 3))}
	for i, at := range d.Perm(len(names)) {
		partner := NoPartner
		if i >= queries/3 {
			partner, t.Reference = len(t.Reference), append(t.Reference, []string{names[at]})
		}
		if i < queries {
			t.Queries, t.Partners = append(t.Queries, []string{d.restyle(d.someTypos(d.shorten(names[at])))}), append(t.Partners, partner)
		}
	}
	return t
}

// ChineseCompanies have names without spaces, which lose or change their legal form and their city's suffix.
// There are some half a million to draw from.
func ChineseCompanies(s Shape) Task {
	return s.task(func(d dice, _ []string) ([]string, string) {
		name := d.favour(chineseCities) + d.pick(chineseBrands) + d.pick(chineseBrands) + d.favour(chineseTrades)
		return []string{name + "有限公司"}, name
	}, func(d dice, key []string) []string {
		name := []rune(strings.TrimSuffix(key[0], "有限公司"))
		switch d.IntN(8) {
		case 0:
			name = slices.Insert(name, 2, '市')
		case 1:
			name = name[2:]
		}
		return []string{string(name) + d.pick([]string{"", "公司", "股份有限公司", "有限责任公司"})}
	})
}
