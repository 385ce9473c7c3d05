package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// chainSample is a random chain. Each choice is made by looking at the oracle's table so far.
type chainSample struct {
	*sample
	sources []sourceTable
	// uses indexes sources, for each table of the job.
	uses  []int
	steps []stepOracle
	// keyOrderReducers is set if the order of the rows depends on their number.
	keyOrderReducers int
	// refused says that the last step totals text.
	refused bool
}

// stepOracle is a step's choices, and its table after each part of it.
type stepOracle struct {
	joinOracle
	choices                          spec.Options
	inputs                           [2]relation
	joined, filtered, sorted, result relation
}

func newChainSample(seed uint64, maxRows int) *chainSample {
	c := &chainSample{sample: &sample{Rand: rand.New(rand.NewPCG(seed, 4)), seed: seed}}
	variety := 1 + c.IntN(maxRows)
	c.keyOrderReducers = pick(c.sample, 0, 0, 0, 0, 1, 3)
	for range 2 + c.IntN(3) {
		if len(c.sources) > 0 && c.IntN(5) == 0 {
			c.uses = append(c.uses, c.IntN(len(c.sources)))
			continue
		}
		c.uses, c.sources = append(c.uses, len(c.sources)), append(c.sources, c.newSource(maxRows, variety))
	}
	left := c.sources[0].relation
	for _, use := range c.uses[1:] {
		step := stepOracle{inputs: [2]relation{left, c.sources[use].relation}, choices: spec.Options{Right: c.sources[use].reading}}
		if len(c.steps) == 0 {
			step.choices.Left = c.sources[0].reading
			c.mayReadByFile(&step.choices, spec.Left, 0)
		}
		c.mayReadByFile(&step.choices, spec.Right, use)
		c.chooseJoin(&step, 3*maxRows)
		c.chooseColumns(&step)
		c.chooseFollowers(&step)
		left, c.steps = step.result, append(c.steps, step)
		if c.refused {
			c.uses = c.uses[:len(c.steps)+1]
			break
		}
	}
	return c
}

// mayReadByFile moves a table's reading to its files, which all have its name, and leaves the table a wrong one.
func (c *chainSample) mayReadByFile(o *spec.Options, side spec.Side, source int) {
	if c.oneIn(6) {
		*o.FileReadings(side) = []spec.FileReading{{File: fmt.Sprint("table", source), Reading: *o.Reading(side)}}
		*o.Reading(side) = spec.Reading{Separator: "k", Skip: new(1), NoQuotes: true}
	}
}

func (c *chainSample) oneIn(n int) bool { return c.IntN(n) == 0 }

// ref names a column by position, or by a name that is clear.
func (c *chainSample) ref(t relation, column int) string {
	name := t.names[column]
	if t.headerless || c.oneIn(4) || slices.Contains(slices.Delete(slices.Clone(t.names), column, column+1), name) {
		return fmt.Sprint(column + 1)
	}
	return name
}

func (c *chainSample) anyColumn(t relation) string { return c.ref(t, c.IntN(len(t.names))) }

// columnWith picks a column whose cells suit. If there is none, ok is false and the column is any.
func (c *chainSample) columnWith(t relation, suit func(cells []string) bool) (ref string, ok bool) {
	for _, column := range c.Perm(len(t.names)) {
		if ref := c.ref(t, column); suit(t.column(ref)) {
			return ref, true
		}
	}
	return c.anyColumn(t), false
}

func (c *chainSample) keyColumn(t relation) string {
	ref, _ := c.columnWith(t, func(cells []string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { return strings.HasPrefix(cell, "k") })
	})
	return ref
}

func (c *chainSample) tests(t relation) (tests []spec.Test) {
	for range pick(c.sample, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2) {
		test := spec.Test{Column: c.anyColumn(t), Is: pick(c.sample, spec.NotEqual, spec.NotEqual, spec.Equal, spec.Contains)}
		cells := t.column(test.Column)
		test.Value = strings.TrimSpace(pick(c.sample, append(cells, "")...))
		switch {
		case test.Value != "" && kindOf(test.Value) != report.Text && !c.oneIn(4):
			test.Is = pick(c.sample, spec.Less, spec.AtMost, spec.Greater, spec.AtLeast)
		case test.Is == spec.Contains:
			test.Value = pick(c.sample, "K", "k", "A", "0", ",", "O", `"`, "É")
		}
		tests = append(tests, test)
	}
	return tests
}

func (c *chainSample) chooseJoin(step *stepOracle, mostRows int) {
	s, o := c.sample, &step.choices
	o.How, o.Match = pick(s, joinKinds...), pick(s, "", spec.MatchAll, spec.MatchFirst, spec.MatchLast)
	o.Keys, o.MatchBlank = pick(s, nil, nil, []spec.Rule{spec.Exact}, []spec.Rule{spec.IgnoreCase}), c.oneIn(3)
	o.Null = new(pick(s, "", "", "", "0", "null", `n,"a`))
	if c.keyOrderReducers > 0 && c.oneIn(2) {
		o.Order = spec.KeyOrder
	}
	o.LeftWhere, o.RightWhere = c.tests(step.inputs[spec.Left]), c.tests(step.inputs[spec.Right])
	for part := range pick(s, 1, 1, 1, 1, 1, 2) {
		var refs [2]string
		for side, combinations := range []*[]spec.Combination{&o.LeftCombine, &o.RightCombine} {
			t := step.inputs[side]
			refs[side] = c.keyColumn(t)
			if c.oneIn(6) {
				combination := spec.Combination{Name: fmt.Sprint("hidden", part), Columns: []string{refs[side], c.keyColumn(t)}}
				refs[side], *combinations = combination.Name, append(*combinations, combination)
			}
		}
		o.On = append(o.On, spec.KeyPair{Left: refs[0], Right: refs[1]})
	}
	step.joinOracle = newJoinOracle(step.inputs, *o, c.keyOrderReducers)
	if len(step.pairs) > mostRows {
		o.Match = spec.MatchFirst
		step.joinOracle = newJoinOracle(step.inputs, *o, c.keyOrderReducers)
	}
}

func (c *chainSample) chooseColumns(step *stepOracle) {
	s, o, number := c.sample, &step.choices, len(c.steps)
	left, right := "left."+c.anyColumn(step.inputs[spec.Left]), "right."+c.anyColumn(step.inputs[spec.Right])
	if o.How.Filters() {
		right = left
	}
	o.Select = pick(s, nil, nil, nil, nil, []string{"right.*", "left.*"}, []string{"left.*", right}, []string{left, "right.*"}, []string{right, left}, []string{right})
	o.RightPrefix, o.Status = pick(s, "", "", "", fmt.Sprint("r,", number)), pick(s, "", "", fmt.Sprint("status", number))
	step.options = *o
	before := relation{names: step.names()}
	switch first, last := before.names[0], before.names[len(before.names)-1]; {
	case c.oneIn(6):
		o.Rename = []spec.Renaming{{From: c.anyColumn(before), To: fmt.Sprintf("new \"%d\"\nname", number)}}
	case c.oneIn(6) && first != last && len(slices.Compact(slices.Sorted(slices.Values(before.names)))) == len(before.names):
		o.Rename = []spec.Renaming{{From: first, To: last}, {From: last, To: first}}
	}
	step.options = *o
	step.joined = step.joinOracle.joined()
}

func (c *chainSample) chooseFollowers(step *stepOracle) {
	s, o := c.sample, &step.choices
	o.Where = c.tests(step.joined)
	step.filtered = step.joined.where(o.Where)
	step.result = step.filtered
	if c.oneIn(3) {
		c.chooseTotals(o, step.filtered)
		result, ok := step.filtered.totalled(o.GroupBy, o.Totals)
		step.result, c.refused = result, !ok
	}
	for range pick(s, 0, 0, 0, 1, 2, 3) {
		o.Sort = append(o.Sort, spec.SortKey{Column: c.anyColumn(step.result), Descending: c.oneIn(2)})
	}
	step.sorted = step.result.sorted(o.Sort)
	step.result = step.sorted
	if !c.refused && c.oneIn(4) {
		columns := c.Perm(len(step.result.names))
		for _, column := range columns[c.IntN(len(columns)):] {
			o.Keep = append(o.Keep, c.ref(step.result, column))
		}
		step.result = step.result.kept(o.Keep)
	}
}

func (c *chainSample) chooseTotals(o *spec.Options, t relation) {
	for i := range pick(c.sample, 0, 1, 1, 1, 2, 3) {
		o.GroupBy = append(o.GroupBy, []string{c.keyColumn(t), c.anyColumn(t)}[min(i, 1)])
	}
	for count := c.IntN(5); len(o.Totals) < count || len(o.Totals)+len(o.GroupBy) == 0; {
		total := spec.Total{Op: pick(c.sample, spec.Sum, spec.Sum, spec.Mean, spec.Mean, spec.Min, spec.Max)}
		ref, ok := c.columnWith(t, func(cells []string) bool { return kindOf(cells...) == report.Amounts })
		total.Column = ref
		if !ok && !c.oneIn(25) || c.oneIn(4) {
			total = pick(c.sample, spec.Total{Op: spec.Count}, spec.Total{Op: spec.Distinct, Column: c.anyColumn(t)})
		}
		o.Totals = append(o.Totals, total)
	}
}

// choices has every step's, and none on the plan.
func (c *chainSample) choices() spec.Options {
	options := c.steps[0].choices
	for _, step := range c.steps[1:] {
		options.Then = append(options.Then, step.choices)
	}
	return options
}

// choosePlan sets options to the chain under a new random plan.
func (c *chainSample) choosePlan() {
	for s := c.sample; ; {
		o := c.choices()
		o.Strategy, o.Skew = pick(s, spec.Auto, spec.MapSide, spec.ReduceSide), pick(s, spec.SkewAuto, spec.SkewSpread, spec.SkewKeep)
		o.Mappers, o.Reducers, o.SplitSize = c.IntN(5), pick(s, 0, 0, 1, 2, 3, 7, 40), pick[int64](s, 0, 0, 100, 300, 1000)
		if c.keyOrderReducers > 0 {
			o.Reducers = c.keyOrderReducers
		}
		if _, err := o.Resolved(); err == nil {
			c.options = o
			return
		}
	}
}

func (c *chainSample) job(r *rig) engine.Job {
	var sources, tables []engine.Table
	for i, source := range c.sources {
		sources = append(sources, r.table(fmt.Sprint("table", i), source.files...))
	}
	for _, use := range c.uses {
		tables = append(tables, sources[use])
	}
	return engine.Job{Left: tables[0], Right: tables[1], Then: tables[2:], Options: c.options}
}
