// Package stagetest gives the stage's tests real runs to draw.
package stagetest

import (
	"context"
	"fmt"

	"pgregory.net/rapid"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// T is what testing.T and rapid.T have in common.
type T interface {
	Context() context.Context
	Cleanup(func())
	Fatal(...any)
}

// Job stores an example's tables. Each further join of a chain takes the right table again.
func Job(t T, h *host.Host, example examples.Example) engine.Job {
	var tables [2]engine.Table
	for side, table := range example.Tables {
		var err error
		tables[side], err = h.TextTable(table.Name, table.Text)
		if err != nil {
			t.Fatal(err)
		}
	}
	job := engine.Job{Left: tables[spec.Left], Right: tables[spec.Right], Options: example.Options}
	for range example.Options.Then {
		job.Then = append(job.Then, job.Right)
	}
	return job
}

// Run runs an example's Job.
func Run(t T, h *host.Host, example examples.Example) *engine.Result {
	result, err := h.Engine.Run(t.Context(), Job(t, h, example))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(result.Close)
	return result
}

// SmallJoin draws a join of any kind and plan that is small enough for the stage.
func SmallJoin(t *rapid.T) examples.Example {
	var example examples.Example
	keys := rapid.SampledFrom([]string{"a", "a", "b", "Beijing", "北京", ""})
	for side, most := range [2]int{9, 4} {
		text := "key,value,low,high\n"
		for i, key := range rapid.SliceOfN(keys, 0, most).Draw(t, "keys") {
			text += fmt.Sprintf("%s,v%d,%d,%d\n", key, i, i%3, i)
		}
		example.Tables[side] = examples.Table{Name: spec.Side(side).String() + ".csv", Text: text}
	}
	o := spec.Options{On: []spec.KeyPair{{Left: "key", Right: "key"}}, Strategy: spec.ReduceSide,
		How:     spec.Kind(rapid.SampledFrom(spec.Choices["how"]).Draw(t, "how")),
		Match:   spec.Match(rapid.SampledFrom(spec.Choices["match"]).Draw(t, "match")),
		Mappers: rapid.IntRange(1, 4).Draw(t, "mappers"), SplitSize: rapid.Int64Range(22, 100).Draw(t, "split size")}
	if o.How == spec.Compare {
		o.Match = spec.MatchOnce
	}
	addCondition(t, &o)
	switch plan := rapid.SampledFrom([]string{"map", "sorted", "hashed", "spread"}).Draw(t, "plan"); {
	case plan == "map" && !o.How.KeepsUnmatched(spec.Right) && o.Match != spec.MatchOnce:
		o.Strategy = spec.MapSide
	case plan == "sorted" && o.Condition().Kind == "":
		o.Order = spec.KeyOrder
	case plan == "spread":
		o.Skew = spec.SkewSpread
	}
	if o.Strategy == spec.ReduceSide {
		o.Reducers = rapid.IntRange(1, 8).Draw(t, "reducers")
	}
	example.Options = o
	return example
}

func addCondition(t *rapid.T, o *spec.Options) {
	kinds := []spec.ConditionKind{"", "", "", "", spec.NearestValue, spec.InRange, spec.InText, spec.Overlapping, spec.NearestPlace}
	ends := spec.TwoEach{Left: [2]string{"low", "high"}, Right: [2]string{"low", "high"}}
	switch rapid.SampledFrom(kinds).Draw(t, "condition") {
	case spec.Overlapping:
		o.Overlaps = ends
	case spec.NearestPlace:
		o.NearestPlace = ends
	case spec.NearestValue:
		o.Nearest = spec.KeyPair{Left: "high", Right: "low"}
		o.ExcludeEqual = rapid.Bool().Draw(t, "exclude equal")
	case spec.InRange:
		o.Between = spec.Range{Value: "low", Low: "low", High: "high"}
	case spec.InText:
		o.Contains = spec.KeyPair{Left: "value", Right: "value"}
		o.EachKey = o.How != spec.Compare && rapid.Bool().Draw(t, "each key")
	default:
		return
	}
	if rapid.Bool().Draw(t, "no equal key") {
		o.On = nil
	}
}

// AddSteps draws filters, totals and a sort for a SmallJoin.
func AddSteps(t *rapid.T, o *spec.Options) {
	without := func(label string) []spec.Test {
		if !rapid.Bool().Draw(t, label) {
			return nil
		}
		return []spec.Test{{Column: "2", Is: spec.NotEqual, Value: rapid.SampledFrom([]string{"v0", "v1", "v3"}).Draw(t, "value")}}
	}
	o.LeftWhere, o.RightWhere, o.Where = without("left filter"), without("right filter"), without("filter")
	if rapid.Bool().Draw(t, "totals") {
		o.Totals = []spec.Total{{Op: spec.Count}}
		o.GroupBy = rapid.SampledFrom([][]string{nil, {"key"}}).Draw(t, "groups")
	}
	if rapid.Bool().Draw(t, "sort") {
		o.Sort = []spec.SortKey{{Column: "1"}}
	}
}
