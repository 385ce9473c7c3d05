package engine

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/sink/rerun"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// lineage says how a result's rows were made, so that their cells can have their types back.
type lineage struct {
	chain *chain
	// stages are those that the rows went through.
	stages []*stage
	// tag makes the rows again, each followed by the tags of those of some tables that it can have. It is nil if there are none.
	tag func(*task.Runner, []*table.Table) (parts []table.Part, tagged []*table.Table, err error)
}

// fills lists the texts that stand for a table's cells in rows that have none.
func (l *lineage) fills(t *table.Table) (texts []string) {
	for _, s := range l.stages {
		if l.chain.mayHaveFilled(s, t) {
			texts = append(texts, *s.Options.Null)
		}
	}
	return texts
}

// wordsForNoValue lists the job's fills and its blank words. They keep no column of a workbook from being numbers.
func (l *lineage) wordsForNoValue() (words []string) {
	if l.chain == nil {
		return nil
	}
	for _, s := range l.stages {
		words = append(words, strings.TrimSpace(*s.Options.Null))
	}
	for _, s := range l.chain.stages {
		for _, word := range s.Options.BlankKeys {
			words = append(words, strings.TrimSpace(word))
		}
	}
	return words
}

// context is for settling the notation of the rows' columns after the job, by the choices of its last stage.
func (l *lineage) context(runner *task.Runner) *step.Context {
	at := &step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: &spec.Options{}}
	if l.chain != nil {
		at.Options = l.chain.last().Options
	}
	return at
}

// tagRows is lineage.tag for a job's result. No tag gets through totals.
func (c *chain) tagRows(runner *task.Runner, wanted []*table.Table) (_ []table.Part, tagged []*table.Table, _ error) {
	extras := make([]join.Extras, len(c.stages))
	for i, s := range c.stages {
		for side, t := range [2]*table.Table{c.opened[0].Table, c.opened[i+1].Table} {
			if (i == 0 || spec.Side(side) == spec.Right) && slices.Contains(wanted, t) {
				extras[i].Tags[side], tagged = true, append(tagged, t)
			}
		}
		if s.Report.Totals != nil {
			clear(extras)
			tagged = nil
		}
	}
	if tagged == nil {
		return nil, nil, nil
	}
	rows, err := rerun.Run(runner, c.finished(), extras)
	if err != nil {
		return nil, nil, err
	}
	return rows.Parts, tagged, nil
}

// lineageOfPick is that of rows from one side of a step. pickTagged picks them again with their tags.
func (c *chain) lineageOfPick(step int, side spec.Side, pickTagged func(*task.Runner) ([]table.Part, error)) lineage {
	if side == spec.Left && step > 0 {
		return lineage{chain: c, stages: c.stages[:step]}
	}
	return lineage{chain: c, tag: func(runner *task.Runner, _ []*table.Table) ([]table.Part, []*table.Table, error) {
		parts, err := pickTagged(runner)
		return parts, []*table.Table{c.opened[step+int(side)].Table}, err
	}}
}
