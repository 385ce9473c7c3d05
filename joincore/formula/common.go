package formula

import (
	"strconv"
	"strings"

	"mrjoin/joincore/internal/expr/syntax"
)

// Common is a formula that needs no typing, only some Parts.
type Common struct {
	Label string
	// pattern and name have {a}, {b}, {count} and {mark} for the parts.
	pattern, name string
}

// Parts are what a user chooses for a Common.
type Parts struct {
	First, Second string
	Count         int
	Mark          string
}

// Commons lists them as they are offered.
var Commons = []Common{
	{"One column minus another", "{a} - {b}", "difference"},
	{"One column times another", "{a} * {b}", "product"},
	{"The first characters", "LEFT({a}, {count})", "{a} start"},
	{"The last characters", "RIGHT({a}, {count})", "{a} end"},
	{"The text before a mark", "TEXTBEFORE({a}, {mark})", "{a} start"},
	{"The text after a mark", "TEXTAFTER({a}, {mark})", "{a} end"},
	{"The month of a date", `TEXT({a}, "yyyy-mm")`, "{a} month"},
	{"The first that is not blank", "COALESCE({a}, {b})", "{a} or {b}"},
}

// Takes reports which parts it has beside the first column.
func (c *Common) Takes() (second, count, mark bool) {
	return strings.Contains(c.pattern, "{b}"), strings.Contains(c.pattern, "{count}"), strings.Contains(c.pattern, "{mark}")
}

// With returns the formula and a name for its column. Both are "" while a column is still to be chosen.
func (c *Common) With(parts Parts) (formula, name string) {
	if takesSecond, _, _ := c.Takes(); parts.First == "" || takesSecond && parts.Second == "" {
		return "", ""
	}
	spelled := strings.NewReplacer("{a}", syntax.SpellColumn(parts.First), "{b}", syntax.SpellColumn(parts.Second),
		"{count}", strconv.Itoa(parts.Count), "{mark}", syntax.SpellText(parts.Mark))
	return spelled.Replace(c.pattern), strings.NewReplacer("{a}", parts.First, "{b}", parts.Second).Replace(c.name)
}

// Column is how a formula names one.
func Column(name string) string { return syntax.SpellColumn(name) }

// Text writes a text as a formula has it.
func Text(text string) string { return syntax.SpellText(text) }
