package hint

import (
	"fmt"
	"strconv"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Reasons says for each of some unmatched left rows, given by their key cells, why it has no partner. It reads the right table once.
func Reasons(r *task.Runner, tables [2]*input.Table, rule partner.Rule, rows [][]string) ([]string, error) {
	lefts := keysOf(tables[spec.Left].Key, rows)
	sights, err := watch(r, tables[spec.Right], []watched{{rule, lefts}})
	if err != nil {
		return nil, err
	}
	reasons := make([]string, len(rows))
	for i, left := range lefts {
		reasons[i] = (&reasoner{rule, tables[spec.Right], left, &sights[0][i]}).why()
	}
	return reasons, nil
}

// reasoner words the reason for one row.
type reasoner struct {
	partner.Rule
	right *input.Table
	left  []byte
	sight *partner.Sight
}

func (r *reasoner) why() string {
	_, hadPartner := r.Partner(r.left, r.sight)
	switch {
	case len(r.left) == 0 && !r.Key.EmptyMatches():
		return "a cell of its key is blank"
	case !r.sight.HasEqual && r.Kind() == spec.InRange:
		return "there is no range" + r.amongItsOwn() + " that could hold a value"
	case !r.sight.HasEqual && len(r.Key.Columns) > 0:
		return "no right row" + r.withValue() + " has its " + r.names(r.Key.Columns)
	case !r.sight.HasEqual:
		return "no right row has any " + r.names(r.Key.Tail.Columns)
	case hadPartner && r.Kind() == spec.NearestValue:
		return "the right rows within its reach were paired with closer or earlier rows"
	case hadPartner && r.Kind() == spec.InText:
		return "the longest " + r.names(r.Key.Tail.Columns) + " that it holds was paired with an earlier row"
	case hadPartner && r.sight.Fits == 1:
		return "the one right row that fits it was paired with another row"
	case hadPartner:
		return "the " + human.Count(r.sight.Fits, "right row") + " that fit it were paired with other rows"
	case r.Kind() == spec.InText:
		return "it holds no " + r.names(r.Key.Tail.Columns) + r.amongItsOwn() + " as whole words"
	case r.Kind() == spec.InRange:
		return r.outsideRanges()
	}
	return r.outOfReach()
}

func (r *reasoner) names(columns []int) string {
	var names []string
	for _, column := range columns {
		names = append(names, human.Quote(r.right.Named.Name(column)))
	}
	return strings.Join(names, " and ")
}

// withValue keeps a reason true where the equal key stands only in rows whose condition is blank.
func (r *reasoner) withValue() string {
	if r.Kind() == "" {
		return ""
	}
	return " with any " + r.names(r.Key.Tail.Columns)
}

func (r *reasoner) amongItsOwn() string {
	if len(r.Key.Columns) == 0 {
		return ""
	}
	return " for its " + r.names(r.Key.Columns)
}

func (r *reasoner) outsideRanges() string {
	lower, _, higher := r.Values(r.left, r.sight)
	spell := func(end []byte) []byte { return r.Key.Tail.AppendValue(nil, end) }
	ends := "ends at"
	if r.Key.Tail.ExcludeHigh {
		ends = "ends just before"
	}
	switch {
	case lower == nil:
		return fmt.Sprintf("the first range%s starts at %s", r.amongItsOwn(), spell(higher))
	case higher == nil:
		return fmt.Sprintf("the last range%s %s %s", r.amongItsOwn(), ends, spell(lower))
	}
	return fmt.Sprintf("one range%s %s %s, and the next starts at %s", r.amongItsOwn(), ends, spell(lower), spell(higher))
}

func (r *reasoner) outOfReach() string {
	lower, own, higher := r.Values(r.left, r.sight)
	ruler, ways := r.Ruler(), [2]string{"lower", "higher"}
	if r.Key.Tail.HasTimeUnit() {
		ways = [2]string{"earlier", "later"}
	}
	subject := r.names(r.Key.Tail.Columns) + r.amongItsOwn()
	ruler.IsLimited = false
	switch chosen := ruler.Choose(lower, own, higher); {
	case chosen == partner.Lower:
		return fmt.Sprintf("the nearest %s is %s %s, and the limit is %s", subject, r.distance(lower, own), ways[0], report.DistanceInWords(r.Within))
	case chosen == partner.Higher:
		return fmt.Sprintf("the nearest %s is %s %s, and the limit is %s", subject, r.distance(own, higher), ways[1], report.DistanceInWords(r.Within))
	case higher != nil:
		return fmt.Sprintf("no %s is %s; the nearest is %s %s", subject, ways[0], r.distance(own, higher), ways[1])
	}
	return fmt.Sprintf("no %s is %s; the nearest is %s %s", subject, ways[1], r.distance(lower, own), ways[0])
}

func (r *reasoner) distance(low, high []byte) string {
	distance := keys.Distance(low, high, r.Key.Tail.HoldsInstants())
	if !r.Key.Tail.HasTimeUnit() {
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
			words, rest = append(words, human.Count(rest/unit.seconds, unit.name)), rest%unit.seconds
		}
	}
	if fraction != "" {
		words = append(words, fmt.Sprintf("%d.%s seconds", rest, fraction))
	} else if rest > 0 {
		words = append(words, human.Count(rest, "second"))
	}
	return strings.Join(words, " ")
}
