package suggest

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// How much a pair of names says for its columns.
const (
	// overlapping names have one inside the other.
	overlapping = 0.08
	sameName    = 0.8
	// keyBonus is for a name that ends as keys do.
	keyBonus = 0.5
	// reference is "customer_id" with the "id" of a table whose name tells nothing.
	reference = 1.0
	// namedReference is "customer_id" or "customer" with the "id" of the customers.
	namedReference = 1.8
)

// keyWords are names that a table gives its own key, and that end the names of keys.
var keyWords = []string{"id", "key", "code", "no", "nr", "number", "sku"}

// addressWords end as keys do, but may change between two versions of one table.
var addressWords = []string{"postcode", "postalcode", "zipcode", "phonenumber", "phoneno", "housenumber"}

// naming is a table's names, as letters and digits in lower case.
type naming struct {
	table   string
	columns []string
}

// namings leaves out a file's name where both tables share it, as two sheets do.
func namings(left, right *Sample) (all [2]naming) {
	for side, s := range [2]*Sample{left, right} {
		all[side].table = letters(s.sheet)
		if left.Label != right.Label {
			all[side].table += " " + letters(stem(s.Label))
		}
		all[side].columns = make([]string, len(s.columns))
		for i := range min(len(s.Names), len(s.columns)) {
			all[side].columns[i] = letters(s.Names[i])
		}
	}
	return all
}

// stem is a file's own name without its extension. Only a part goes by its folder's.
func stem(file string) string {
	file = filepath.Clean(file)
	if strings.HasPrefix(filepath.Base(file), "part-") {
		file = filepath.Dir(file)
	}
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}

// isCalled reports whether the table's name holds a noun, or its plural.
func (n *naming) isCalled(noun string) bool {
	return len(noun) > 2 && strings.Contains(n.table, noun[:max(len(noun)-1, 3)])
}

// likeness weighs the names of left column l and right column r.
func likeness(names *[2]naming, l, r int) float64 {
	left, right := &names[0], &names[1]
	a, b := left.columns[l], right.columns[r]
	switch {
	case a == "" || b == "":
		return 0
	case a == b && endsInAny(a, addressWords) && slices.Equal(left.columns, right.columns):
		return sameName
	case a == b && endsInAny(a, keyWords):
		return sameName + keyBonus
	case a == b:
		return sameName
	}
	weight := max(refers(left, a, right, b), refers(right, b, left, a))
	if weight == 0 && len(a) > 1 && len(b) > 1 && (strings.Contains(a, b) || strings.Contains(b, a)) {
		return overlapping
	}
	return weight
}

func endsInAny(name string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(name, word) })
}

// refers weighs a column of one table as a reference to a column of the other.
func refers(from *naming, name string, to *naming, target string) float64 {
	noun, endsInTarget := strings.CutSuffix(name, target)
	isKey := slices.Contains(keyWords, target)
	switch {
	case endsInTarget && to.isCalled(noun) && isKey, !endsInTarget && isKey && to.isCalled(name):
		return namedReference
	case endsInTarget && to.isCalled(noun):
		return sameName + keyBonus
	case endsInTarget && isKey && len(noun) > 1 && !from.isCalled(noun) && !slices.Contains(to.columns, name):
		return reference
	}
	return 0
}

// holdsCopies reports whether the left table has every right column but one.
// That is what an earlier join with the same table leaves behind, less its key.
func holdsCopies(names *[2]naming) bool {
	left, right := names[0].columns, names[1].columns
	lacked := 0
	for _, name := range right {
		if name == "" || !slices.Contains(left, name) {
			lacked++
		}
	}
	return lacked == 1 && len(right) > 2 && len(left) > len(right)
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
