package spec

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// ConditionKind is a way for rows to match other than by equal keys. Its text is the name of its option.
type ConditionKind string

// The conditions. A join has at most one, beside any number of equal pairs.
const (
	NearestValue ConditionKind = "nearest"
	InRange      ConditionKind = "between"
	InText       ConditionKind = "contains"
)

// Condition names the columns of a join's condition. The zero Condition is none.
type Condition struct {
	Kind ConditionKind `json:"kind"`
	Left string        `json:"left"`
	// Right has one column, or the two ends of a range.
	Right []string `json:"right"`
}

// Of returns the columns of one side.
func (c Condition) Of(side Side) []string {
	if side == Left && c.Kind != "" {
		return []string{c.Left}
	}
	return c.Right
}

// String is the condition's columns as its option takes them.
func (c Condition) String() string {
	switch c.Kind {
	case "":
		return ""
	case InRange:
		return Range{c.Left, c.Right[0], c.Right[1]}.String()
	}
	return KeyPair{c.Left, c.Right[0]}.String()
}

// Condition returns the choice in Nearest, Between or Contains.
func (o *Options) Condition() Condition {
	if all := o.conditions(); all != nil {
		return all[0]
	}
	return Condition{}
}

func (o *Options) conditions() (all []Condition) {
	if o.Nearest != (KeyPair{}) {
		all = append(all, Condition{NearestValue, o.Nearest.Left, []string{o.Nearest.Right}})
	}
	if o.Between != (Range{}) {
		all = append(all, Condition{InRange, o.Between.Value, []string{o.Between.Low, o.Between.High}})
	}
	if o.Contains != (KeyPair{}) {
		all = append(all, Condition{InText, o.Contains.Left, []string{o.Contains.Right}})
	}
	return all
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

// Distance is a plain number, for amounts, or one followed by ms, s, m or min, h, d or w, for instants and times.
type Distance string

var (
	distancePattern = regexp.MustCompile(`^(\d{1,40}(?:\.\d{1,40})?|\.\d{1,40}) ?(ms|min|[smhdw]?)$`)
	timeUnits       = map[string]time.Duration{"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "min": time.Minute,
		"h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour}
)

// Parts returns the number and its unit, which is 0 if it has none. The number is "" if the distance is not valid.
func (d Distance) Parts() (number string, unit time.Duration) {
	parts := distancePattern.FindStringSubmatch(strings.TrimSpace(string(d)))
	if parts == nil {
		return "", 0
	}
	return parts[1], timeUnits[parts[2]]
}

func (d Distance) check() *fault.Error {
	if number, _ := d.Parts(); number == "" {
		return fault.New(fault.Usage, "%s is not a distance", human.Quote(string(d))).
			Try("Write a number such as 0.05, or a time such as 3d, with ms, s, min, h, d or w.")
	}
	return nil
}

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
				Try("Keep one. A further step can join on the other.")
		}
		return set(o, texts)
	}
	return option
}

func parsePair(text string) (KeyPair, error) { return ParseKeyPair(text), nil }

// checkMatching refuses choices on how rows match that do not go together.
func (o *Options) checkMatching() *fault.Error {
	all, kind := o.conditions(), o.Condition().Kind
	if len(all) > 1 {
		return fault.New(fault.Usage, "a join has one kind of condition, but this one has %s and %s", all[0].Kind, all[1].Kind).
			Try("Keep one. A further step can join on the other.")
	}
	const nearest, comparing = "the nearest value is sought", "two versions are compared"
	for _, detail := range []struct {
		option, needs   string
		isGiven, isUsed bool
	}{
		{"direction", nearest, o.Direction != "", kind == NearestValue},
		{"within", nearest, o.Within != "", kind == NearestValue},
		{"exclude-high", "a value lies between two others", o.ExcludeHigh, kind == InRange},
		{"confidence", "keys need only be similar", o.Confidence != "", len(o.Similar) > 0},
		{"ignore", comparing, len(o.Ignore) > 0, o.How == Compare},
		{"changed", comparing, o.Changed != "", o.How == Compare},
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
	return checkTogether(o.Keys)
}

// checkMatchingPlan refuses a plan that cannot match rows in the chosen way.
func (o *Options) checkMatchingPlan() *fault.Error {
	pairsOff, kind := o.Match == MatchOnce || o.How == Compare, o.Condition().Kind
	switch {
	case o.Strategy == MapSide && pairsOff:
		return fault.New(fault.Usage, "a map-side join cannot pair rows off: no mapper knows which right rows the others have taken").
			Try("The reduce-side join can.").Offer(fault.Set("Use the reduce-side join", "strategy", string(ReduceSide)))
	case kind != "" && o.Strategy != MapSide && o.Format == Hadoop:
		return fault.New(fault.Usage, "Hadoop's reducers write in key order, which rows that match by %s do not have", kind).
			Try("Choose another format.").Offer(fault.Set("Write CSV", "format", string(CSV)))
	case kind != "" && o.Order == KeyOrder && o.Format != Hadoop:
		return fault.New(fault.Usage, "rows that match by %s have no one key to be ordered by", kind).
			Try("Keep the input order, and sort the result by a column.").Offer(fault.Set("Keep the input order", "order", ""))
	}
	return nil
}
