package hint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// move adds one rule. Exact stands for taking that rule away, and a last:N brings digits along.
type move struct {
	Rule spec.Rule
	// Part is the one pair that it is for, counted as in keys.Spec.AllColumns, or sharedParts.
	Part int
}

// sharedParts are the pairs that have no rules of their own.
const sharedParts = -1

// loosenings lists the rules that can mend a miss, in the order in which a hint names them. A rule comes after those that it covers.
var loosenings = append([]loosening{
	{spec.Exact, "outer spaces and the two spellings of accents"}, {spec.IgnoreCase, "upper and lower case"}, {spec.IgnoreAccents, "accents"},
	{spec.CollapseSpace, "differences in inner spaces"}, {spec.IgnorePunctuation, "punctuation, spaces and invisible characters"},
	{spec.Digits, "everything but the digits"}, {spec.Number, "leading zeros and .0"}, {spec.Amount, "the spelling of amounts"},
	{spec.Date, "the spelling of dates"}, {spec.Instant, "the spelling and the zones of times"},
}, lastDigits()...)

type loosening struct {
	rule    spec.Rule
	ignores string
}

// A code at the end of a key has so many digits.
const shortestCode, longestCode = 3, 15

func lastDigits() (all []loosening) {
	for digits := longestCode; digits >= shortestCode; digits-- {
		all = append(all, loosening{spec.Last(digits), fmt.Sprintf("all but the last %d digits", digits)})
	}
	return all
}

// rank is -1 for a rule that no hint adds.
func rank(rule spec.Rule) int {
	for i, loosening := range loosenings {
		if loosening.rule == rule {
			return i
		}
	}
	return -1
}

// IgnoredBy says in words what a rule overlooks. It must be one that hints add.
func IgnoredBy(rule spec.Rule) string { return loosenings[rank(rule)].ignores }

// covers reports whether a rule leaves nothing for another to do.
func covers(rule, other spec.Rule) bool {
	switch {
	case rule == other || other == spec.Exact:
		return true
	case rule == spec.IgnorePunctuation:
		return other == spec.CollapseSpace
	case rule == spec.Amount:
		return other == spec.Number
	}
	return (rule == spec.Digits || rule.Characters() > 0) && rank(other) < rank(rule)
}

func (m move) covers(other move) bool { return m.Part == other.Part && covers(m.Rule, other.Rule) }

// leavesIdle reports whether a pair that gets the move has no use for a rule that other pairs get.
func (m move) leavesIdle(rule spec.Rule) bool {
	return m.isBold() && covers(m.Rule, rule) || m.Rule == spec.Amount && rule == spec.Date
}

// isBold is true of a move that drops so much that a few keys may meet by chance.
func (m move) isBold() bool { return m.Rule == spec.Digits || m.Rule.Characters() > 0 }

func (m move) addTo(rules []spec.Rule) []spec.Rule {
	rules = append(slices.Clone(rules), m.Rule)
	if m.isBold() && !slices.Contains(rules, spec.Digits) {
		rules = append(rules, spec.Digits)
	}
	rules = slices.DeleteFunc(rules, func(rule spec.Rule) bool { return rule == spec.Exact })
	few.Sort(rules, func(a, b spec.Rule) int { return int(uint8(rank(a))) - int(uint8(rank(b))) })
	return rules
}

const punctuation = keys.Mark | keys.Space | keys.OddSpace | keys.Wide

// promisingRules leaves out the rules that cannot make a missed key equal to a right one. It knows only those that suit any text.
func promisingRules(missed, right keys.Traits) []spec.Rule {
	var rules []spec.Rule
	both := missed | right
	if missed.Has(keys.Lower|keys.Upper|keys.Wide) && (both.Has(keys.Wide) || both.Has(keys.Lower) && both.Has(keys.Upper)) {
		rules = append(rules, spec.IgnoreCase)
	}
	if both.Has(keys.Wide) {
		rules = append(rules, spec.IgnoreAccents)
	}
	if missed.Has(keys.Space|keys.Wide) && right.Has(keys.Space|keys.Wide) && both.Has(keys.OddSpace|keys.Wide) {
		rules = append(rules, spec.CollapseSpace)
	}
	if missed.Has(keys.Number) && both&^(keys.Digit|keys.Number|keys.Seam) != 0 {
		rules = append(rules, spec.Number)
	}
	return rules
}

// textParts lists the parts of the key to which rules apply.
func (q *Question) textParts() []int { return textPartsOf(&q.Tables[spec.Left].Key) }

func textPartsOf(key *keys.Spec) (parts []int) {
	for part := range key.AllColumns() {
		if part < len(key.Columns) || key.Tail.Kind == spec.InText {
			parts = append(parts, part)
		}
	}
	return parts
}

// moves lists what is worth a trial, given the pairs' own rules. Often that is nothing.
func (q *Question) moves(own input.OwnRules, datesDiffer bool) (moves []move) {
	columns := q.Tables[spec.Left].Key.AllColumns()
	add := func(part int, rules ...spec.Rule) {
		inForce := q.Options.Keys
		if part != sharedParts {
			inForce = own.Or(columns[part], inForce)
		}
		for _, rule := range rules {
			if m := (move{rule, part}); goesWith(rule, inForce) && !slices.Contains(moves, m) {
				moves = append(moves, m)
			}
		}
	}
	anyText := []spec.Rule{spec.Exact}
	if datesDiffer {
		anyText = append(anyText, spec.Date)
	}
	parts := q.textParts()
	for _, part := range parts {
		missed, right := q.pairAt(part)
		_, hasOwn := own[columns[part]]
		scope := sharedParts
		narrowScope := sharedParts
		if hasOwn || len(parts) > 1 {
			narrowScope = part
		}
		if hasOwn {
			scope = part
			add(scope, promisingRules(missed.traits(), right.traits())...)
		} else {
			add(scope, promisingRules(q.Missed.Traits, q.RightTraits)...)
		}
		add(scope, anyText...)
		add(narrowScope, q.rulesForKind(part)...)
	}
	return moves
}

// goesWith reports whether a move's rule would change the rules in force, and contradict none.
func goesWith(rule spec.Rule, inForce []spec.Rule) bool {
	if rule == spec.Exact {
		return slices.Contains(inForce, spec.Exact)
	}
	return !slices.ContainsFunc(inForce, func(other spec.Rule) bool {
		isTime := func(r spec.Rule) bool { return r == spec.Date || r == spec.Instant }
		return covers(other, rule) || isTime(rule) && isTime(other) || rule.Characters() > 0 && other.Characters() > 0
	})
}

// rulesForKind picks the rules that suit only what one pair holds. Without its point or its sign, an amount would be another.
func (q *Question) rulesForKind(part int) []spec.Rule {
	missed, right := q.pairAt(part)
	both := slices.Concat(missed, right)
	isOdd := !both.arePunctuatedAlike()
	isNumber := func(cell string) bool { return cells{cell}.traits().Has(keys.Number) }
	isSearched := part >= len(q.Tables[spec.Left].Key.Columns)
	switch {
	case missed == nil || right == nil:
		return nil
	case isSearched:
		return onlyIf(!right.mostly(isValue), spec.IgnorePunctuation)
	case missed.mostly(isInstant) && right.mostly(isInstant):
		hasZone := both.share(func(cell string) bool { return strings.Contains(cell, "+") || strings.Count(cell, "-") > 2 }) > 0
		return onlyIf(both.traits().Has(keys.TimedDate) && (isOdd || hasZone || both.share(hasLetter) > 0 && !both.nearlyAll(hasLetter)), spec.Instant)
	case missed.nearlyAll(mayBePhone) && right.nearlyAll(mayBePhone) && both.share(isDialled) > 0:
		return []spec.Rule{spec.Digits, spec.Last(10), spec.Last(9), spec.Last(8)}
	case missed.mostly(isAmount) && right.mostly(isAmount):
		return onlyIf(both.share(func(cell string) bool { return isAmount(cell) && !isNumber(cell) }) > 0, spec.Amount)
	}
	if digits := max(codeAtEnd(missed, right), codeAtEnd(right, missed)); digits > 0 {
		return []spec.Rule{spec.Last(digits)}
	}
	// The traits are of all keys, so they tell of oddities that the glance has missed.
	isOdd = isOdd || (q.Missed.Traits|q.RightTraits)&punctuation&^q.glancedTraits() != 0
	hasPrefix := missed.nearlyAll(hasLongNumber) && right.nearlyAll(hasLongNumber) && missed.mostly(hasLetter) != right.mostly(hasLetter)
	return slices.Concat(onlyIf(isOdd, spec.IgnorePunctuation), onlyIf(hasPrefix, spec.Digits), onlyIf(isOdd && right.mostly(isNumber) || hasPrefix, spec.Number))
}

// codeAtEnd returns the length of some codes, if they are all so many digits, and longer keys end in such a code
// after other digits. Otherwise it is 0.
func codeAtEnd(long, codes cells) int {
	length := len(codes[0])
	isCode := func(cell string) bool { return len(cell) == length && count(cell, unicode.IsDigit) == length }
	endsInCode := func(cell string) bool {
		start := strings.TrimRightFunc(cell, unicode.IsDigit)
		return isCode(cell[len(start):]) && strings.ContainsFunc(start, unicode.IsDigit) && !isValue(cell)
	}
	if length < shortestCode || length > longestCode || codes.share(isCode) < 1 || !long.mostly(endsInCode) {
		return 0
	}
	return length
}

func (q *Question) glancedTraits() (traits keys.Traits) {
	for _, part := range q.textParts() {
		missed, right := q.pairAt(part)
		traits |= missed.traits() | right.traits()
	}
	return traits
}

func onlyIf(holds bool, rule spec.Rule) []spec.Rule {
	if !holds {
		return nil
	}
	return []spec.Rule{rule}
}

func hasLongNumber(cell string) bool { return count(cell, unicode.IsDigit) >= 3 }

func mayBePhone(cell string) bool {
	digits := count(cell, unicode.IsDigit)
	return digits >= 7 && digits <= 17 && count(cell, unicode.IsLetter) <= 4
}

// isDialled is true of a country's prefix or an area code in brackets, but not of a signed amount.
func isDialled(cell string) bool {
	return cell[0] == '+' && (!isAmount(cell) || !strings.ContainsAny(cell, ".,")) || strings.Contains(cell, "(") && !isAmount(cell)
}
