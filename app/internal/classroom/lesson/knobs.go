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
	{Kind, "Kind of join", spec.Choices["how"]},
	{Mappers, "Mappers at once", []string{"1", "2", "3", "4"}},
	{Reducers, "Reducers", []string{"1", "2", "3", "4", "5", "6", "7"}},
	{SplitSize, "Split size", []string{"auto", "24", "32", "48", "64", "128", "256"}},
	{HotKeys, "Hot keys", []string{"keep", "spread"}},
}

// Spell names one of the dial's values for people.
func (d Dial) Spell(value string) string {
	if d.Knob == SplitSize && value != "auto" {
		return value + " bytes"
	}
	return cmp.Or(map[string]string{"reduce": "reduce-side", "map": "map-side", "keep": "kept together"}[value], value)
}

// Dials lists the knobs that a lesson offers.
func (l *Lesson) Dials() []Dial {
	return slices.DeleteFunc(slices.Clone(dials), func(d Dial) bool { return l.Knobs[d.Knob] == "" })
}

// Job is a join to run. Equal jobs give equal results, so a run can serve several steps.
type Job struct {
	Tables            [2]Table
	key               spec.KeyPair
	strategy          spec.Strategy
	how               spec.Kind
	skew              spec.Skew
	sorted            bool
	mappers, reducers int
	splitSize         int64
}

// Options describes the job to the engine.
func (j Job) Options() spec.Options {
	// An edited cell must not change what the engine takes for the separator or the header.
	reading := spec.Reading{Separator: "comma", Skip: new(0)}
	options := spec.Options{On: []spec.KeyPair{j.key}, How: j.how, Strategy: j.strategy, Null: new("null"),
		Left: reading, Right: reading, Mappers: j.mappers, SplitSize: j.splitSize}
	if j.strategy == spec.ReduceSide {
		options.Reducers, options.Skew = j.reducers, j.skew
		options.Order = either(j.sorted, spec.KeyOrder, spec.InputOrder)
	}
	return options
}
