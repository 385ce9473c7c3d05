package respelled

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// groupedDigits is a number whose marks say where one part ends, as in an address, a version or a section.
var groupedDigits = regexp.MustCompile(`\d+([.:/]\d+)+`)

// Regroups reports whether two texts are alike only without such marks, as 10.2.9.11 and 10.29.1.1 are.
func Regroups(a, b string) bool {
	others := groupedDigits.FindAllString(b, -1)
	return slices.ContainsFunc(groupedDigits.FindAllString(a, -1), func(number string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return isRegrouped(number, other) })
	})
}

// isRegrouped reports whether two numbers have the same digits in other groups.
func isRegrouped(a, b string) bool {
	groups := [2][]string{digitGroups(a), digitGroups(b)}
	return !slices.Equal(groups[0], groups[1]) && strings.Join(groups[0], "") == strings.Join(groups[1], "")
}

func digitGroups(number string) []string {
	return strings.FieldsFunc(number, func(r rune) bool { return !unicode.IsDigit(r) })
}
