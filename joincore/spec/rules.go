package spec

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Rule loosens or tightens how keys compare. With none, keys compare without
// surrounding white space, in NFC.
type Rule string

// The key rules, to which Last adds. Exact stands alone, Date and Instant exclude each other, and the rest combine.
const (
	Exact             Rule = "exact"
	IgnoreCase        Rule = "ignore-case"
	CollapseSpace     Rule = "collapse-space"
	Number            Rule = "number"
	Date              Rule = "date"
	IgnoreAccents     Rule = "ignore-accents"
	IgnorePunctuation Rule = "ignore-punctuation"
	Digits            Rule = "digits"
	Amount            Rule = "amount"
	Instant           Rule = "instant"
)

var namedRules = []Rule{Exact, IgnoreCase, CollapseSpace, Number, Date, IgnoreAccents, IgnorePunctuation, Digits, Amount, Instant}

const lastPrefix = "last:"

// Last is the rule that compares only so many characters at the end, after the other rules.
func Last(characters int) Rule { return Rule(lastPrefix + strconv.Itoa(characters)) }

// Characters is the number that Last was given. It is 0 for any other rule.
func (r Rule) Characters() int {
	digits, isLast := strings.CutPrefix(string(r), lastPrefix)
	if n, err := strconv.Atoi(digits); isLast && err == nil && n > 0 {
		return n
	}
	return 0
}

// IsForWholeCells reports whether the rule has no meaning for words within a cell.
func (r Rule) IsForWholeCells() bool {
	return r == Number || r == Amount || r == Date || r == Instant || r.Characters() > 0
}

// Excludes reports whether two rules cannot hold together.
func (r Rule) Excludes(other Rule) bool { return checkTogether([]Rule{r, other}) != nil }

func (r Rule) check(option string) *fault.Error {
	switch {
	case r.Characters() > 0:
		return nil
	case strings.HasPrefix(string(r), "last"):
		return fault.New(fault.Usage, "the rule %s needs a number of characters", human.Quote(string(r))).Try("Write it as in last:9.")
	}
	return oneOf(option, append(slices.Clone(namedRules), lastPrefix+"N"))(cmp.Or(r, " "))
}

func checkTogether(rules []Rule) *fault.Error {
	const advice = "Choose one or the other."
	lasts := slices.Compact(slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return r.Characters() == 0 }))
	switch {
	case slices.Contains(rules, Exact) && slices.ContainsFunc(rules, func(r Rule) bool { return r != Exact }):
		return fault.New(fault.Usage, "the key rule exact cannot be combined with another").Try(advice)
	case slices.Contains(rules, Date) && slices.Contains(rules, Instant):
		return fault.New(fault.Usage, "the key rule date leaves out the time of day, which instant compares").Try(advice)
	case len(lasts) > 1:
		return fault.New(fault.Usage, "the key rules %s and %s cannot both hold", lasts[0], lasts[1]).Try(advice)
	}
	return nil
}

// parseRules splits "number,ignore-case".
func parseRules(text string) []Rule {
	var rules []Rule
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		rules = append(rules, Rule(name))
	}
	return rules
}

// JoinRules spells rules as --keys takes them.
func JoinRules(rules []Rule) string { return strings.Join(convert[string](rules), ",") }

// PairRules replaces Options.Keys for one pair of columns. With no rules, the pair compares by default.
type PairRules struct {
	// Column is the pair's left one.
	Column string `json:"column"`
	Rules  []Rule `json:"rules"`
}

// ParsePairRules reads "phone=digits,last:9". An = in the name is escaped as in ParseKeyPair.
func ParsePairRules(text string) (PairRules, error) {
	column, rest, found := cutUnescaped(text, "=")
	if !found {
		return PairRules{}, fault.New(fault.Usage, "%s does not say which column has which rules", human.Quote(text)).
			Try("Write COLUMN=RULE,... with the pair's left column.")
	}
	return PairRules{column, parseRules(rest[1:])}, nil
}

// String is the choice as ParsePairRules reads it.
func (p PairRules) String() string { return beforeMark(p.Column, "=") + "=" + JoinRules(p.Rules) }

func (p PairRules) check() *fault.Error {
	for _, rule := range p.Rules {
		if err := rule.check("rule"); err != nil {
			return err
		}
	}
	return checkTogether(p.Rules)
}
