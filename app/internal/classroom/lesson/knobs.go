package lesson

import (
	"cmp"
	"slices"
	"strconv"

	"mrjoin/joincore/spec"
)

// Knob is a choice that reruns the job. Its value is its name in a link.
type Knob string

// The knobs.
const (
	Strategy  Knob = "strategy"
	Kind      Knob = "kind"
	Mappers   Knob = "mappers"
	Reducers  Knob = "reducers"
	SplitSize Knob = "split"
	HotKeys   Knob = "hot"
	Values    Knob = "values"
	Combiner  Knob = "combiner"
)

// Knobs holds values of knobs.
type Knobs map[Knob]string

func (k Knobs) number(knob Knob) int {
	n, _ := strconv.Atoi(k[knob]) // "auto" and a missing knob are 0, which lets the engine choose.
	return n
}

// Dial is a knob as it is offered.
type Dial struct {
	Knob   Knob
	Label  string
	Values []string
}

var dials = []Dial{
	{Strategy, "Strategy", []string{"reduce", "map"}},
	{Kind, "Kind of join", []string{"left", "inner", "right", "full", "semi", "anti"}},
	{Mappers, "Mappers at once", []string{"1", "2", "3", "4"}},
	{Reducers, "Reducers", []string{"1", "2", "3", "4", "5", "6", "7"}},
	{SplitSize, "Split size", []string{"auto", "24", "32", "48", "64", "128", "256"}},
	{HotKeys, "Hot keys", []string{"keep", "spread"}},
	{Values, "A key's values", []string{string(spec.Shuffled), string(spec.AsEmitted), string(spec.Reversed)}},
	{Combiner, "Combiner runs", []string{string(spec.CombineOnce), string(spec.CombineNever), string(spec.CombineTwice)}},
}

// Spell names one of the dial's values for people.
func (d Dial) Spell(value string) string {
	if d.Knob == SplitSize && value != "auto" {
		return value + " bytes"
	}
	return cmp.Or(map[string]string{"reduce": "reduce-side", "map": "map-side", "keep": "kept together", "emitted": "as emitted"}[value], value)
}

// Dials lists the knobs that a lesson offers.
func (l *Lesson) Dials() []Dial {
	return slices.DeleteFunc(slices.Clone(dials), func(d Dial) bool { return l.Knobs[d.Knob] == "" })
}
