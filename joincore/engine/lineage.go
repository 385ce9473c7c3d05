package engine

import (
	"strings"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// lineage says how rows were made, so that their cells can have their types back. That of a program's rows is empty.
type lineage struct {
	run *run.Run
	// node has the rows, or those from which they were picked.
	node *plan.Node
	// tag makes the rows again, each followed by the tags of those of some tables that it can have. It is nil if there are none.
	tag func(*task.Runner, []*table.Table) (parts []table.Part, tagged []*table.Table, err error)
}

// fills lists the texts that stand for a table's cells in rows that have none.
func (l *lineage) fills(t *table.Table) (texts []string) {
	if l.run == nil {
		return nil
	}
	for _, join := range l.run.Fillers(l.node, t) {
		texts = append(texts, *join.Step.Null)
	}
	return texts
}

// wordsForNoValue lists the rows' fills and the job's blank words. They keep no column of a workbook from being numbers.
func (l *lineage) wordsForNoValue() (words []string) {
	if l.run == nil {
		return nil
	}
	for _, join := range l.node.Joins() {
		words = append(words, strings.TrimSpace(*join.Step.Null))
	}
	for node := range l.run.Root.All() {
		if node.Step == nil {
			continue
		}
		for _, word := range node.Step.BlankKeys {
			words = append(words, strings.TrimSpace(word))
		}
	}
	return words
}

// lastStep is the job's. Its choices settle the notation of the rows' columns once the job has run.
func (l *lineage) lastStep() *spec.Step {
	if l.run == nil {
		return &spec.Step{}
	}
	return l.run.Root.Step
}

// tagRows is lineage.tag for a job's result. No tag gets through a step that merges rows.
func (r *Result) tagRows(runner *task.Runner, wanted []*table.Table) (_ []table.Part, tagged []*table.Table, _ error) {
	again, err := r.run.WithCarried(run.Carried{Tags: wanted})
	if err != nil {
		return nil, nil, err
	}
	columns, places := again.Shown(), again.Columns.Places()
	for _, t := range wanted {
		if place, isThere := places[t.TagID()]; isThere {
			columns = append(columns, place)
			tagged = append(tagged, t)
		}
	}
	if tagged == nil {
		return nil, nil, nil
	}
	rows, err := r.run.Replay(runner, r.run.Root, again, columns)
	if err != nil {
		return nil, nil, err
	}
	return rows.Parts, tagged, nil
}
