package reasons

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/step/join/sums"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// reasoner words why one row found no partner in one pass.
type reasoner struct {
	*pass
	rule partner.Rule
	side spec.Side
	// other is the name of the other table.
	other string

	cells         []string
	key           []byte
	neighbourhood *partner.Neighbourhood
	// hasEqual says that the other table has the row's equal parts, if only in rows whose condition is blank.
	hasEqual bool
	doubt    *sums.Doubt
}

func (r *reasoner) equalParts() int { return len(r.rule.Key.Columns) }

func (r *reasoner) why() string {
	switch kind := r.rule.Kind(); {
	case len(r.key) == 0 && !r.rule.Key.EmptyMatches():
		return r.blank()
	case r.IsJudged && r.Match == spec.MatchOnce:
		return fmt.Sprintf("no free row of %s is surely the same as %s", r.other, r.ownKey())
	case r.IsJudged && r.side == spec.Right:
		return fmt.Sprintf("no row of %s was taken to be %s", r.other, r.ownKey())
	case r.IsJudged:
		return fmt.Sprintf("no row of %s is surely the same as %s", r.other, r.ownKey())
	case !r.hasEqual && r.equalParts() > 0:
		return r.ownKey() + " is not in " + r.other
	case kind == "":
		return r.taken()
	case !r.neighbourhood.HasEqual:
		return r.withoutValues()
	case kind == spec.AddsUp:
		return r.withoutSum()
	case !r.rule.SupportsReverseLookup():
		return r.withoutFit()
	}
	_, hadPartner := r.rule.Partner(r.key, r.neighbourhood)
	switch kind := r.rule.Kind(); {
	case hadPartner && kind == spec.InText:
		return "each " + r.otherValue() + " that it would take has another partner"
	case hadPartner && kind == spec.NearestValue:
		return fmt.Sprintf("the rows of %s%s that are near enough have other partners", r.other, r.forItsKey())
	case hadPartner:
		return r.taken()
	case kind == spec.InText:
		return fmt.Sprintf("it names no %s of %s%s", r.otherValue(), r.other, r.forItsKey())
	case kind == spec.InRange:
		return r.outsideRanges()
	}
	return r.outOfReach()
}

func (r *reasoner) blank() string {
	own := &r.Keys[r.side]
	for part, form := range own.AllForms() {
		if cell := r.cells[part]; strings.TrimSpace(cell) == "" || form.Normalizer(own.BlankWords).IsBlankWord([]byte(cell)) {
			return "its " + human.Quote(r.Names[r.side][part]) + " is blank"
		}
		if keys.IsDamaged([]byte(r.cells[part])) {
			return "a spreadsheet has rounded its " + human.Quote(r.Names[r.side][part])
		}
	}
	return "the key rules leave nothing of its key"
}

// ownKey quotes the cells that are to be equal or similar. Of two columns such as Paid out and Paid in, it leaves out the blank one.
func (r *reasoner) ownKey() string {
	var cells []string
	for _, cell := range r.cells[:r.equalParts()] {
		if text := strings.TrimSpace(cell); text != "" {
			cells = append(cells, human.Quote(text))
		}
	}
	if cells == nil {
		return "a blank key"
	}
	return strings.Join(cells, " with ")
}

func (r *reasoner) forItsKey() string {
	if r.equalParts() == 0 {
		return ""
	}
	return " for " + r.ownKey()
}

// otherValue names the other table's columns of the condition.
func (r *reasoner) otherValue() string {
	var names []string
	for _, name := range r.Names[r.side.Other()][r.equalParts():] {
		names = append(names, human.Quote(name))
	}
	return strings.Join(names, " and ")
}

func (r *reasoner) taken() string {
	if r.neighbourhood.Matches == 1 {
		return "the one row of " + r.other + " that fits it has another partner"
	}
	return "the " + human.Count(r.neighbourhood.Matches, "row") + " of " + r.other + " that fit it have other partners"
}

func (r *reasoner) withoutValues() string {
	switch {
	case r.rule.Key.Tail.Forms[0].Currencies != nil:
		return fmt.Sprintf("%s has no %s in its currency%s", r.other, r.otherValue(), r.forItsKey())
	case r.rule.Kind() == spec.InRange && r.side == spec.Left:
		return fmt.Sprintf("%s has no range%s that could hold a value", r.other, r.forItsKey())
	}
	return fmt.Sprintf("%s has no %s%s", r.other, r.otherValue(), r.forItsKey())
}

// withoutFit is for the conditions of which a reverse lookup cannot tell whether some row fits. One may, if rows are paired off or chosen.
func (r *reasoner) withoutFit() string {
	what := map[spec.ConditionKind]string{spec.InRange: "lies in its range", spec.Overlapping: "overlaps it", spec.InText: "names it",
		spec.NearestPlace: "has it for its nearest place"}[r.rule.Kind()]
	switch {
	case r.rule.Kind() != spec.NearestPlace:
	case r.side == spec.Right && r.Match != spec.MatchOnce:
	case r.Limit != "":
		what = "lies within " + r.Limit
	default:
		return "all rows of " + r.other + r.forItsKey() + " have other partners"
	}
	if r.Match == spec.MatchOnce || r.side == spec.Right && r.IsContested {
		return fmt.Sprintf("no row of %s%s %s, or those that do have other partners", r.other, r.forItsKey(), what)
	}
	return fmt.Sprintf("no row of %s%s %s", r.other, r.forItsKey(), what)
}

func (r *reasoner) withoutSum() string {
	if r.doubt == nil {
		return fmt.Sprintf("no unmatched rows of %s%s add up with it", r.other, r.forItsKey())
	}
	var sets []string
	for _, set := range r.doubt.Sets {
		if sum := strings.ReplaceAll(strings.Join(set, " + "), "+ -", "- "); !slices.Contains(sets, sum) {
			sets = append(sets, sum)
		}
	}
	switch inReach := human.Count(r.doubt.InReach, "row"); r.doubt.Cause {
	case sums.SeveralFit:
		if len(sets) == 1 {
			return fmt.Sprintf("%s adds up to it, but %s has one of those amounts more than once", sets[0], r.other)
		}
		return fmt.Sprintf("more than one set of %s adds up to it: %s", r.other, strings.Join(sets, ", or "))
	case sums.ByChance:
		return fmt.Sprintf("%s adds up to it, but among %s of %s that may be chance", sets[0], inReach, r.other)
	case sums.Contested:
		return sets[0] + " adds up to it, but another sum needs one of those rows too"
	default:
		return fmt.Sprintf("%s of %s are in reach, which is too many to be sure of a sum", inReach, r.other)
	}
}

func (r *reasoner) outsideRanges() string {
	lower, _, higher := r.rule.Values(r.key, r.neighbourhood)
	spell := func(end []byte) []byte { return r.rule.Key.Tail.AppendValue(nil, end) }
	ends := "ends at"
	if r.rule.Key.Tail.ExcludeHigh {
		ends = "ends just before"
	}
	switch {
	case lower == nil:
		return fmt.Sprintf("the first range%s starts at %s", r.forItsKey(), spell(higher))
	case higher == nil:
		return fmt.Sprintf("the last range%s %s %s", r.forItsKey(), ends, spell(lower))
	}
	return fmt.Sprintf("one range%s %s %s, and the next starts at %s", r.forItsKey(), ends, spell(lower), spell(higher))
}

func (r *reasoner) outOfReach() string {
	lower, own, higher := r.rule.Values(r.key, r.neighbourhood)
	ruler := r.rule.Ruler()
	ways := [2]string{"lower", "higher"}
	if r.rule.Key.Tail.HasTimeUnit() {
		ways = [2]string{"earlier", "later"}
	}
	subject := r.otherValue() + r.forItsKey()
	ruler.IsLimited = false
	switch chosen := ruler.Choose(lower, own, higher); {
	case chosen == partner.Lower:
		return fmt.Sprintf("the nearest %s is %s %s, and the limit is %s", subject, r.distance(lower, own), ways[0], r.Limit)
	case chosen == partner.Higher:
		return fmt.Sprintf("the nearest %s is %s %s, and the limit is %s", subject, r.distance(own, higher), ways[1], r.Limit)
	case higher != nil:
		return fmt.Sprintf("no %s is %s; the nearest is %s %s", subject, ways[0], r.distance(own, higher), ways[1])
	case lower != nil:
		return fmt.Sprintf("no %s is %s; the nearest is %s %s", subject, ways[1], r.distance(lower, own), ways[0])
	}
	return fmt.Sprintf("each %s is equal to its own", subject)
}

func (r *reasoner) distance(low, high []byte) string {
	distance := keys.Distance(low, high, r.rule.Key.Tail.HoldsInstants())
	if !r.rule.Key.Tail.HasTimeUnit() {
		return string(distance.AppendShortest(nil))
	}
	return timeInWords(distance)
}

// timeInWords leaves nothing out, so that it never seems to be within a limit that it passes.
func timeInWords(seconds value.Amount) string {
	whole, fraction, _ := strings.Cut(string(seconds.AppendShortest(nil)), ".")
	rest, _ := strconv.ParseInt(whole, 10, 64)
	var words []string
	for _, unit := range []struct {
		name    string
		seconds int64
	}{{"day", 86400}, {"hour", 3600}, {"minute", 60}} {
		if rest >= unit.seconds {
			words = append(words, human.Count(rest/unit.seconds, unit.name))
			rest %= unit.seconds
		}
	}
	if fraction != "" {
		words = append(words, fmt.Sprintf("%d.%s seconds", rest, fraction))
	} else if rest > 0 {
		words = append(words, human.Count(rest, "second"))
	}
	return strings.Join(words, " ")
}
