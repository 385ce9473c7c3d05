package spec

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// ConditionKind is a way for rows to match other than by equal keys. Its text is the name of its option.
type ConditionKind string

// The conditions. A pass has at most one, beside any number of equal pairs.
const (
	NearestValue ConditionKind = "nearest"
	InRange      ConditionKind = "between"
	Overlapping  ConditionKind = "overlaps"
	NearestPlace ConditionKind = "nearest-place"
	InText       ConditionKind = "contains"
	AddsUp       ConditionKind = "adds-up"
)

// HasRanges reports whether each right row is a range of values.
func (k ConditionKind) HasRanges() bool { return k == InRange || k == Overlapping }

// DistanceColumn is the last column of a join with the nearest place.
const DistanceColumn = "distance_km"

// Condition names the columns of a join's condition. The zero Condition is none.
type Condition struct {
	Kind ConditionKind `json:"kind"`
	Left string        `json:"left"`
	// LeftSecond is the end of a range, a longitude, or the column that limits the reach of a sum.
	LeftSecond *string `json:"left_second,omitempty"`
	// Right has one column, or two: those that meet the left ones, or the ends of a range.
	Right []string `json:"right"`
}

// Of returns the columns of one side.
func (c Condition) Of(side Side) []string {
	switch {
	case side == Right || c.Kind == "":
		return c.Right
	case c.LeftSecond != nil:
		return []string{c.Left, *c.LeftSecond}
	}
	return []string{c.Left}
}

// String is the condition's columns as its option takes them.
func (c Condition) String() string {
	switch c.Kind {
	case "":
		return ""
	case InRange:
		return Range{c.Left, c.Right[0], c.Right[1]}.String()
	case Overlapping, NearestPlace:
		return TwoEach{[2]string(c.Of(Left)), [2]string(c.Right)}.String()
	}
	return KeyPair{c.Left, c.Right[0]}.String()
}

// Condition returns that of the first pass.
func (o *Options) Condition() Condition {
	if all := o.conditions(); all != nil {
		return all[0]
	}
	return Condition{}
}

func (o *Options) conditions() (all []Condition) {
	hasNearest, hasSum := o.Nearest != KeyPair{}, o.AddsUp != KeyPair{}
	switch {
	case hasSum && hasNearest:
		all = append(all, TwoEach{[2]string{o.AddsUp.Left, o.Nearest.Left}, [2]string{o.AddsUp.Right, o.Nearest.Right}}.as(AddsUp))
	case hasSum:
		all = append(all, o.AddsUp.as(AddsUp))
	case hasNearest:
		all = append(all, o.Nearest.as(NearestValue))
	}
	if o.Between != (Range{}) {
		all = append(all, Condition{Kind: InRange, Left: o.Between.Value, Right: []string{o.Between.Low, o.Between.High}})
	}
	if o.Overlaps != (TwoEach{}) {
		all = append(all, o.Overlaps.as(Overlapping))
	}
	if o.NearestPlace != (TwoEach{}) {
		all = append(all, o.NearestPlace.as(NearestPlace))
	}
	if o.Contains != (KeyPair{}) {
		all = append(all, o.Contains.as(InText))
	}
	return all
}

func (p KeyPair) as(kind ConditionKind) Condition {
	return Condition{Kind: kind, Left: p.Left, Right: []string{p.Right}}
}

// TwoEach names two columns of each table: the ends of a range, or a latitude and a longitude.
type TwoEach struct {
	Left  [2]string `json:"left"`
	Right [2]string `json:"right"`
}

func (t TwoEach) as(kind ConditionKind) Condition {
	return Condition{Kind: kind, Left: t.Left[0], LeftSecond: &t.Left[1], Right: t.Right[:]}
}

// parseTwoEach reads "A,B=C,D", or "A,B" where both tables have those names.
func parseTwoEach(example string) func(string) (TwoEach, error) {
	return func(text string) (TwoEach, error) {
		if text == "" {
			return TwoEach{}, nil
		}
		sides := ParseKeyPair(text)
		left, right := parseNames(sides.Left), parseNames(sides.Right)
		if len(left) != 2 || len(right) != 2 {
			return TwoEach{}, fault.New(fault.Usage, "%s does not name two columns of each table", human.Quote(text)).
				Try("Write two left columns and two right ones, as in " + example + ".")
		}
		return TwoEach{[2]string(left), [2]string(right)}, nil
	}
}

// String is the columns as their option takes them.
func (t TwoEach) String() string {
	return KeyPair{joinNames(t.Left[:]), joinNames(t.Right[:])}.String()
}

// NamesKey reports whether the options say which columns are to match.
func (o *Options) NamesKey() bool { return len(o.On)+len(o.Similar) > 0 || o.Condition().Kind != "" }

// Range names a left column, and the two right columns between which its value must lie.
type Range struct {
	Value string `json:"value"`
	Low   string `json:"low"`
	High  string `json:"high"`
}

// ParseRange reads "L=LOW,HIGH". A backslash escapes an = in the first name, and a comma in the others.
func ParseRange(text string) (Range, error) {
	if text == "" {
		return Range{}, nil
	}
	value, rest, _ := cutUnescaped(text, "=")
	ends := parseNames(strings.TrimPrefix(rest, "="))
	if len(ends) != 2 {
		return Range{}, fault.New(fault.Usage, "%s does not name a value and the two ends of its range", human.Quote(text)).
			Try("Write the left column and two right ones, as in weight=from,to.")
	}
	return Range{value, ends[0], ends[1]}, nil
}

// String is the range as ParseRange reads it.
func (r Range) String() string {
	return beforeMark(r.Value, "=") + "=" + joinNames([]string{r.Low, r.High})
}

// Direction says on which side of a left value the nearest right one may lie.
type Direction string

// The directions. Each includes an equal value.
const (
	Before Direction = "before"
	After  Direction = "after"
	Either Direction = "either" // the lower of two that are equally close
)

const secondCondition = `Keep one. A further pass, after the word "or", can try the other on the rows that are left.`

// oneCondition makes the option of a condition, which refuses to be given twice: only one of the two could count.
func oneCondition[T interface {
	comparable
	String() string
}](kind ConditionKind, usage string, field func(*Options) *T, parse func(string) (T, error)) Option {
	name := string(kind)
	option := single(name, usage, field, parse, T.String, func(value T) *fault.Error { return validText(name)(value.String()) })
	set := option.set
	option.set = func(o *Options, texts []string) error {
		if given := slices.Compact(slices.Clone(texts)); len(given) > 1 && !slices.Contains(given, "") {
			return fault.New(fault.Usage, "a join has one %s condition, but %s are given", name, human.List(given)).
				Try(secondCondition)
		}
		return set(o, texts)
	}
	return option.forPass()
}

func parsePair(text string) (KeyPair, error) { return ParseKeyPair(text), nil }

// checkMatching refuses choices on how rows match that do not go together.
func (o *Options) checkMatching() *fault.Error {
	all := o.conditions()
	kind := o.Condition().Kind
	if len(all) > 1 {
		return fault.New(fault.Usage, "a join has one kind of condition, but this one has %s and %s", all[0].Kind, all[1].Kind).
			Try(secondCondition)
	}
	const nearest, comparing = "the nearest value is sought", "two versions are compared"
	seeksNearest := o.Nearest != KeyPair{}
	for _, detail := range []struct {
		option, needs   string
		isGiven, isUsed bool
	}{
		{"direction", nearest, o.Direction != "", seeksNearest},
		{"exclude-equal", nearest, o.ExcludeEqual, seeksNearest},
		{"each-key", "a text contains keys", o.EachKey, kind == InText},
		{"within", nearest, o.Within != "", seeksNearest || kind == NearestPlace},
		{"exclude-high", "a value lies between two others", o.ExcludeHigh, kind.HasRanges()},
		{"confidence", "keys need only be similar, or duplicates are sought", o.Confidence != "",
			len(o.Similar)+len(o.Duplicates) > 0},
		{"ignore", comparing, len(o.Ignore) > 0, o.How == Compare},
		{"changed", comparing, o.Changed != "", o.How == Compare},
		{"tolerance", comparing, o.Tolerance != "", o.How == Compare},
	} {
		if detail.isGiven && !detail.isUsed {
			return fault.New(fault.Usage, "the option %q counts only where %s", detail.option, detail.needs).Try("Leave it out.").
				Offer(RemedyFor("Leave it out", &Options{}, detail.option))
		}
	}
	if o.How == Compare && o.Match != "" && o.Match != MatchOnce {
		return fault.New(fault.Usage, "a comparison pairs rows off, so it cannot use the match %s", o.Match).Try("Leave that out.").
			Offer(fault.Set("Pair the rows off", "match", ""))
	}
	if kind == AddsUp && o.Match != MatchOnce {
		return fault.New(fault.Usage, "a row can be part of only one sum, so rows that add up must be paired off").
			Try("Give each row at most once.").Offer(fault.Set("Pair the rows off", "match", string(MatchOnce)))
	}
	if o.How == Compare && (kind == AddsUp || o.EachKey) {
		return refuseComparison("no row can have several partners")
	}
	if err := o.Within.checkFor(kind); err != nil {
		return err
	}
	return checkTogether(o.Keys)
}

func refuseComparison(consequence string) *fault.Error {
	return fault.New(fault.Usage, "a comparison pairs each old row with one new one by one key, so %s", consequence).
		Try("A full join shows what is on one side alone.").Offer(fault.Set("Keep all rows of both", "how", string(FullJoin)))
}

// checkMatchingPlan refuses a plan that cannot match rows in the chosen way.
func (o *Options) checkMatchingPlan() *fault.Error {
	pairsOff := o.Match == MatchOnce || o.How == Compare
	kind := o.Condition().Kind
	switch {
	case o.Strategy == MapSide && pairsOff:
		return fault.New(fault.Usage, "a map-side join cannot pair rows off: no mapper knows which right rows the others have taken").
			Try("The reduce-side join can.").Offer(fault.Set("Use the reduce-side join", "strategy", string(ReduceSide)))
	case kind != "":
		return o.checkWithoutKeyOrder("by " + string(kind))
	}
	return nil
}

// checkWithoutKeyOrder is for rows that match in a way that leaves them no one key.
func (o *Options) checkWithoutKeyOrder(way string) *fault.Error {
	switch {
	case o.Strategy != MapSide && o.Format == Hadoop:
		return fault.New(fault.Usage, "Hadoop's reducers write in key order, which rows that match %s do not have", way).
			Try("Choose another format.").Offer(fault.Set("Write CSV", "format", string(CSV)))
	case o.Order == KeyOrder && o.Format != Hadoop:
		return fault.New(fault.Usage, "rows that match %s have no one key to be ordered by", way).
			Try("Keep the input order, and sort the result by a column.").Offer(fault.Set("Keep the input order", "order", ""))
	}
	return nil
}
