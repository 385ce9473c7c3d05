package hint

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/report"
)

// groupedDigits is a number whose marks say where one part ends, as in an address, a version or a section.
var groupedDigits = regexp.MustCompile(`\d+([.:/]\d+)+`)

// regroupsDigits reports whether most examples meet only because such marks are dropped, as 10.2.9.11 and 10.29.1.1 do.
func regroupsDigits(examples []report.Pair) bool {
	regrouped := 0
	for _, pair := range examples {
		rights := groupedDigits.FindAllString(pair.Right, -1)
		if slices.ContainsFunc(groupedDigits.FindAllString(pair.Left, -1), func(left string) bool {
			return slices.ContainsFunc(rights, func(right string) bool { return isRegrouped(left, right) })
		}) {
			regrouped++
		}
	}
	return 2*regrouped > len(examples)
}

// isRegrouped reports whether two numbers have the same digits in other groups.
func isRegrouped(a, b string) bool {
	groups := [2][]string{digitGroups(a), digitGroups(b)}
	return !slices.Equal(groups[0], groups[1]) && strings.Join(groups[0], "") == strings.Join(groups[1], "")
}

func digitGroups(number string) []string {
	return strings.FieldsFunc(number, func(r rune) bool { return !unicode.IsDigit(r) })
}
