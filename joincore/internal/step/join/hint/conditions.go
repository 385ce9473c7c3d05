package hint

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// proposal is a condition that could take the place of one equal pair.
type proposal struct {
	Trial
	// least is the share of the missed keys that it must find.
	least float64
}

// underCondition offers the first proposal that proves itself. Almost any value has a nearest one,
// so a trial alone says little: the right table must also look like one of ranges, rates or names.
func (q *Question) underCondition(c *step.Context) ([]report.NearMiss, error) {
	o := q.Options
	if q.Report.Plan.Condition != nil || o.How == spec.Compare || o.ReplacesKeys() || len(q.glance.Missed) < 2 {
		return nil, nil
	}
	for part := range o.On {
		for _, p := range q.proposals(part) {
			isSettled, err := q.settleCondition(c, &p.Trial)
			if err != nil {
				return nil, err
			}
			if !isSettled {
				continue
			}
			missed := make([][]string, len(q.glance.Missed))
			for i, cells := range q.glance.Missed {
				missed[i] = append(slices.Concat(cells[:part], cells[part+1:]), cells[part])
			}
			found, err := q.tryByReverseLookup(c.Runner, []Trial{p.Trial}, missed)
			if err != nil {
				return nil, err
			}
			if !found[0].AltersFigure && float64(countBits(found[0].Found)) >= p.least*float64(len(missed)) {
				return q.offer(c.Runner, &p.Trial, found[0], int64(len(missed)))
			}
		}
	}
	return nil, nil
}

// settleCondition reports false if a run would ask a question, or stop at a cell.
func (q *Question) settleCondition(c *step.Context, t *Trial) (bool, error) {
	if !q.planKeys(t) {
		return false, nil
	}
	tables := [2]*input.Table{new(*q.Tables[spec.Left]), new(*q.Tables[spec.Right])}
	for side, table := range tables {
		table.Key = t.Keys[side]
	}
	err := input.Settle(&step.Context{Runner: c.Runner, Outcome: &step.Outcome{}, Options: &t.options}, tables)
	if failure, ok := errors.AsType[*fault.Error](err); ok && slices.Contains([]fault.Kind{fault.DateOrder, fault.Decimal, fault.Value}, failure.Kind) {
		return false, nil
	}
	for side, table := range tables {
		t.Keys[side] = table.Key
	}
	t.condition = input.DescribeCondition(&t.options, tables)
	t.Reach = partner.Reach{Direction: t.condition.Direction}
	return err == nil, err
}

func (q *Question) proposals(part int) []proposal {
	missed, right := q.pairAt(part)
	pair := q.Options.On[part]
	left := q.Tables[spec.Left]
	column := q.Tables[spec.Right].Key.Columns[part]
	base := Trial{options: *q.Options}
	base.options.On = slices.Delete(slices.Clone(q.Options.On), part, part+1)
	if at := ownRulesAt(q.Options.Rules, left.Named, left.Key.Columns[part]); at >= 0 {
		base.options.Rules = slices.Delete(slices.Clone(q.Options.Rules), at, at+1)
	}
	for _, kind := range []func(string) bool{isAmount, isInstant} {
		if missed.share(kind) < 1 || right.share(kind) < 1 {
			continue
		}
		var proposals []proposal
		if ends, touch := q.rangeAround(q.glance.Right, column, kind); ends != nil {
			ranged := base
			named := q.Tables[spec.Right].Named
			ranged.options.Between = spec.Range{Value: pair.Left, Low: named.Ref(ends[0]), High: named.Ref(ends[1])}
			ranged.options.ExcludeHigh = touch
			proposals = append(proposals, proposal{ranged, 0.3})
		}
		if q.holdsStarts(column, missed, right) {
			base.options.Nearest = pair
			proposals = append(proposals, proposal{base, 0.8})
		}
		return proposals
	}
	if !q.mostAreMissed() || !missed.mostly(hasLetter) || meanLength(right) < 3 || meanLength(missed) < meanLength(right)+3 {
		return nil
	}
	base.options.Contains = pair
	proposals := []proposal{{base, 0.3}}
	for _, rule := range []spec.Rule{spec.IgnoreCase, spec.IgnorePunctuation} {
		if m := (move{rule, sharedParts}); goesWith(rule, base.options.Keys) && (rule == spec.IgnoreCase || !right.mostly(isValue)) {
			base.Moves = append(slices.Clone(base.Moves), m)
			base.options.Keys = m.addTo(base.options.Keys)
			proposals = append(proposals, proposal{base, 0.3})
		}
	}
	return proposals
}

func meanLength(c cells) int { return len(strings.Join(c, "")) / max(len(c), 1) }

// The words with which people name the two ends of a range, and figures that stay in force. They may stand anywhere in a name, but not within a word.
var (
	lowName  = regexp.MustCompile(`(^|[^a-z])(from|start|starts|begin|min|minimum|low|lower|since|effective|valid|threshold|over|above|floor)($|[^a-z])`)
	highName = regexp.MustCompile(`(^|[^a-z])(to|end|ends|max|maximum|high|upper|until|till|through|expiry|expires|below|under|ceiling)($|[^a-z])`)
	rateName = regexp.MustCompile(`(^|[^a-z])(rates?|prices?|tariff|fx|bid|ask|close|index|wage|salary)($|[^a-z])`)
	capitals = regexp.MustCompile(`([a-z])([A-Z])`)
)

func (q *Question) isNamed(column int, names *regexp.Regexp) bool {
	return names.MatchString(strings.ToLower(capitals.ReplaceAllString(q.Tables[spec.Right].Named.Name(column), "$1 $2")))
}

// rangeAround returns the two columns of a range, one of which is given, or nil. touch says that one range starts just where the last has ended.
func (q *Question) rangeAround(rows [][]string, column int, kind func(string) bool) (ends []int, touch bool) {
	for _, low := range []int{column, column - 1} {
		if low < 0 || low+1 >= q.Tables[spec.Right].Count || cellsOf(rows, low).share(kind) < 1 || cellsOf(rows, low+1).share(kind) < 1 {
			continue
		}
		backwards, following, touching := 0, 0, 0
		for i, row := range rows {
			if order, ok := compareValues(row[low], row[low+1]); ok && order > 0 {
				backwards++
			}
			if order, ok := compareValues(rows[max(i-1, 0)][low+1], row[low]); ok && i > 0 && order <= 0 {
				following++
				touching += 1 + order
			}
		}
		isNamed := q.isNamed(low, lowName) && q.isNamed(low+1, highName)
		if backwards == 0 && (isNamed || touching > 1 && following == len(rows)-1) {
			return []int{low, low + 1}, 2*touching > following
		}
	}
	return nil, false
}

// compareValues gives -1, 0 or 1. It reads what is unsettled in one way, which will do for a glance.
func compareValues(a, b string) (order int, ok bool) {
	x, first := value.ReadAmount([]byte(a), spec.DecimalPoint)
	y, second := value.ReadAmount([]byte(b), spec.DecimalPoint)
	if first == value.Read && second == value.Read {
		return x.Compare(y), true
	}
	for _, order := range []spec.DateOrder{spec.DayFirst, spec.MonthFirst} {
		t, first := value.ReadInstant([]byte(a), order)
		u, second := value.ReadInstant([]byte(b), order)
		if first == value.Read && second == value.Read {
			return t.Compare(u), true
		}
	}
	return 0, false
}

// holdsStarts reports whether each right row seems to hold until the next: rates by date, or brackets. Holidays, payments and IDs do not.
func (q *Question) holdsStarts(column int, missed, right cells) bool {
	table := q.Tables[spec.Right]
	if q.Report.Right.RepeatedKeys > 0 || len(right) < 2 {
		return false
	}
	if right.mostly(isAmount) {
		isRound := func(cell string) bool { return strings.HasSuffix(cell, "0") }
		return q.mostAreMissed() && (q.isNamed(column, lowName) || right[0] == "0" && right.nearlyAll(isRound) && !missed.nearlyAll(isRound))
	}
	for other := range table.Count {
		isFigure := !slices.Contains(table.Key.Columns, other) && cellsOf(q.glance.Right, other).nearlyAll(isAmount)
		if isFigure && (q.isNamed(other, rateName) || q.drifts(other, column)) {
			return true
		}
	}
	return q.isNamed(column, lowName)
}

// drifts reports whether a column of fractions changes little from one row of a key to the next, as rates do and payments do not.
func (q *Question) drifts(figure, day int) bool {
	const slight, fewestSteps = 0.05, 4
	latest := map[string]float64{}
	steps := 0
	slightSteps := 0
	for _, row := range q.glance.Right {
		amount, outcome := value.ReadAmount([]byte(row[figure]), spec.DecimalPoint)
		if outcome != value.Read || !strings.ContainsAny(row[figure], ".,") {
			continue
		}
		var key string
		for _, column := range q.Tables[spec.Right].Key.Columns {
			if column != day {
				key += row[column] + ","
			}
		}
		now, _ := strconv.ParseFloat(string(amount.Append(nil)), 64) // It has been read.
		if before, ok := latest[key]; ok {
			steps++
			if now != before && math.Abs(now-before) <= slight*math.Abs(before) {
				slightSteps++
			}
		}
		latest[key] = now
	}
	return steps >= fewestSteps && 2*slightSteps > steps
}
