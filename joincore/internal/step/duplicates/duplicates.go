// Package duplicates finds the rows of one table that are the same thing, and numbers each group by its first row.
//
// Package alike scores the table's different keys against each other. One task then holds the links that are worth a look,
// makes groups of them, and leaves each split the groups of its keys. A last pass adds those to the rows.
//
// The links are stored with the result, so that engine.Grouping can group them again under other verdicts.
package duplicates

import (
	"fmt"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/project"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Step is planned for a table's columns.
type Step struct {
	// Judged pairs each column of the key with itself, as a list of pairs names them.
	Judged []spec.KeyPair

	key            keys.Spec
	verdicts       []alike.VerdictSet
	taken, columns *table.Columns
}

// Plan finds the columns that are judged, and adds the step's own.
func Plan(chosen *spec.Step, taken *table.Columns) (*Step, error) {
	if len(chosen.Duplicates) == 0 {
		return nil, fault.New(fault.Usage, "a column for the rows' numbers is named, but none to find duplicates by").
			Try("Say which columns tell that two rows are the same thing.")
	}
	key, err := input.PlanOwnKey(&chosen.Options, chosen.Duplicates, taken, "to find duplicates by")
	if err != nil {
		return nil, err
	}
	key.Loose = len(key.Columns)
	// Two rows that both say N/A have nothing in common.
	for _, form := range key.AllForms() {
		form.SkipsPlaceholders = !form.Has(spec.Exact)
	}
	s := &Step{key: key, taken: taken}
	for _, column := range key.Columns {
		s.Judged = append(s.Judged, spec.KeyPair{Left: taken.Ref(column), Right: taken.Ref(column)})
	}
	if s.verdicts, err = s.planVerdicts(chosen.Pairs); err != nil {
		return nil, err
	}
	return s, s.addColumns(chosen)
}

func (s *Step) planVerdicts(pairs []spec.Pairs) ([]alike.VerdictSet, error) {
	sets, failure := alike.PlanVerdicts(pairs, [2]keys.Spec{s.key, s.key}, [2]*table.Columns{s.taken, s.taken})
	if failure != nil {
		return nil, failure
	}
	return sets, nil
}

func (s *Step) addColumns(chosen *spec.Step) error {
	if s.taken.Has(spec.GroupColumn) {
		return fault.New(fault.Column, "the table has a column %s already", human.Quote(spec.GroupColumn)).
			Try("Rename it first.").With("--rename " + spec.GroupColumn + "=earlier_group")
	}
	names := []string{spec.GroupColumn}
	if name := chosen.RowColumn; name != "" {
		if s.taken.Has(name) || strings.EqualFold(name, spec.GroupColumn) {
			return project.NameIsTaken(name, "the column of the rows' numbers")
		}
		names = []string{name, spec.GroupColumn}
	}
	wider := s.taken
	order := table.Every(s.taken.Shown())
	for i, name := range names {
		wider = wider.With(table.ID{Role: table.Grouped, Maker: chosen.Stage, Index: len(names) - 1 - i, Kinds: kind.Number}, name, nil)
		order = append(order, wider.Count-1)
	}
	for column := s.taken.Shown(); column < s.taken.Count; column++ {
		order = append(order, column)
	}
	s.columns = wider.Pick(order)
	s.columns.Headerless = false
	return nil
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Run implements step.Standalone.
func (s *Step) Run(c *step.Context, in *table.Table, out *table.Collector) error {
	// The keys are written with their index, their ratings and their scores.
	if err := c.CheckRoom("step", 10*in.Size); err != nil {
		return err
	}
	t, err := input.CutByOwnKey(c, input.Source{Table: in}, s.key)
	if err != nil {
		return err
	}
	scored, err := alike.Within(c, t)
	if err != nil {
		return err
	}
	least := c.Options.Confidence.Least(alike.DefaultConfidence)
	var grouped groupResult
	args := groupArgs{scored, t.Key, s.verdicts, least, len(t.Splits)}
	if err := c.Run(groupOp.Call(task.Named(report.Prepare, "make groups"), task.Scratch, args, &grouped)); err != nil {
		return err
	}
	if err := s.label(c, t, grouped.Aliases, out); err != nil {
		return err
	}
	c.Linked = &step.Linked{Key: t.Key, Members: grouped.Members}
	c.Report.Duplicates = &grouped.Counts
	tell(c, &grouped.Counts)
	grouped.Judged.WarnOfLapsed(c, t)
	return nil
}

func (s *Step) label(c *step.Context, t *input.Table, aliases []shuffle.Segment, out *table.Collector) error {
	// The splits are proved by now, so each knows the number of its first row.
	bySplit := shuffle.ByPartition(len(t.Splits), aliases)
	pass := table.Pass[labelArgs, labelResult]{Op: labelOp, Phase: report.Map, Verb: "number groups", Folder: task.Rows,
		Args: func(split *table.Split) labelArgs {
			return labelArgs{input.Args{Input: split.Input, Plan: &t.Plan}, bySplit[split.Index], split.Row,
				s.taken.Count - s.taken.Shown(), c.Options.RowColumn != ""}
		},
		Proved: func(_ *table.Split, result *labelResult) error { return out.Add(result.Part) }}
	return pass.Run(c.Runner, t.Splits, make([]labelResult, len(t.Splits)))
}

func tell(c *step.Context, counts *report.Duplicates) {
	sentence := fmt.Sprintf("Found %s of duplicates, with %s in all, at a confidence of %g.",
		human.Count(counts.Groups, "group"), human.Count(counts.Rows, "row"), counts.Confidence)
	if counts.UnsurePairs > 0 {
		sentence += fmt.Sprintf(" %s may be worth a look.", human.Count(counts.UnsurePairs, "further pair"))
	}
	c.Tell(sentence)
	if counts.OverruledPairs > 0 {
		c.Warn("The list of pairs has a yes for %s that a no keeps apart through other rows. The no holds; take one of them back.",
			human.Count(counts.OverruledPairs, "pair"))
	}
}
