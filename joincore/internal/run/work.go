package run

import (
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/reading"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// work is a unit whose inputs are at hand.
type work struct {
	*Run
	*plan.Unit
	sources []input.Source
}

func (w *work) attempt(runner *task.Runner, out *table.Collector) error {
	switch {
	case w.Totals != nil:
		err := w.Totals.Planned.(*totals.Step).Run(w.context(w.Totals, runner), &mappers{w}, out)
		w.counts[w.Totals] = out.Rows()
		return inStepOf(w.Totals, err)
	case w.Head != nil && w.Join == nil:
		err := w.standAlone(runner, out)
		w.counts[w.Head] = out.Rows()
		return inStepOf(w.Head, err)
	}
	return w.makeRows(runner, fused.Steps{Keep: w.Keeps()}, func(written *fused.Written) error { return out.Add(written.Part) })
}

// standAlone runs a head that is no join.
func (w *work) standAlone(runner *task.Runner, out *table.Collector) error {
	c := w.context(w.Head, runner)
	reader, reads := w.Head.Planned.(reading.Step)
	if !reads {
		return w.Head.Planned.(step.Standalone).Run(c, w.sources[0].Table, out)
	}
	account, err := reader.Read(c, w.sources[0], out)
	// A unit that stored the rows has accounted for them, and has seen those that were set aside.
	if err != nil || w.Inputs[0].From != nil {
		return err
	}
	return w.noteInput(runner, &w.Inputs[0], account)
}

// makeRows runs the join or the reading, with its filters and some further steps.
func (w *work) makeRows(runner *task.Runner, further fused.Steps, deliver func(*fused.Written) error) error {
	var filtered filter.Stats
	later := make([]fused.LaterStats, len(w.Later))
	out := &fused.Output{Steps: further, Deliver: func(written *fused.Written) error {
		if written.Stop != nil {
			return written.Stop
		}
		filtered.Add(written.Filtered)
		for i, stats := range written.Later {
			later[i].Add(stats)
		}
		return deliver(written)
	}}
	out.Where = w.Filters.Tests()
	out.Columns = w.Made().Count
	for _, step := range w.Later {
		out.Later = append(out.Later, step.Later)
	}
	var err error
	if w.Join == nil {
		err = w.read(runner, out)
	} else {
		err = w.join(runner, out, &filtered)
	}
	if err != nil {
		return err
	}
	return w.tellOfLater(runner, later)
}

func (w *work) read(runner *task.Runner, out *fused.Output) error {
	first := w.First()
	account, err := reading.Run(w.context(first, runner), w.sources[0], out)
	if err != nil {
		return inStepOf(first, err)
	}
	return w.noteInput(runner, &w.Inputs[0], account)
}

// join takes the stats that out fills in.
func (w *work) join(runner *task.Runner, out *fused.Output, filtered *filter.Stats) error {
	finished, err := w.Join.Run(w.context(w.Head, runner), [2]input.Source(w.sources), out)
	if err != nil {
		return inStepOf(w.Head, err)
	}
	w.Joins[w.Head.Step.Stage] = finished
	w.counts[w.Head] = finished.Rows
	for side, account := range finished.Accounts {
		if err := w.noteInput(runner, &w.Inputs[side], account); err != nil {
			return err
		}
	}
	return w.tellOfFilters(runner, w.Filters, *filtered, finished.Rows)
}

func (w *work) noteInput(runner *task.Runner, in *plan.Input, account *input.Account) error {
	rows := account.AllRows()
	w.counts[in.Node] = rows
	if t := in.Node.Table; t != nil && !t.IsStored {
		w.Accounts[t.Number] = account
	}
	return w.tellOfFilters(runner, in.Filters, account.Earlier, rows)
}

// tellOfFilters gives each of some fused steps its share of what they met in so many rows.
func (w *work) tellOfFilters(runner *task.Runner, filters plan.Filters, stats filter.Stats, rows int64) error {
	for _, one := range filters {
		var own filter.Stats
		own, stats = stats.Cut(len(one.Tests))
		c := w.context(one.Node, runner)
		tests := one.Planned.(*filter.Step).Tests
		// A replay may run apart the filters that ran as one, where a later one dropped the row in question.
		if own.Clash != nil && !c.IsReplay {
			return inStepOf(one.Node, input.RefuseClash(c.Runner, tests, own.Clash, one.Columns))
		}
		told := &report.Filter{Tests: one.Step.Where, KeptRows: rows - own.Dropped()}
		tests.Warn(&c.Log, own, told.KeptRows, whoseRows(one.Inputs[0]))
		if told.KeptRows == 0 || told.KeptRows == rows {
			filter.WarnAboutNames(&c.Log, one.Step.Where, one.Columns)
		}
		c.Report.Where = told
		c.Tell(FilterSentence(one.Node, told, rows))
		rows = told.KeptRows
		w.counts[one.Node] = rows
	}
	return nil
}

func whoseRows(node *plan.Node) string {
	switch {
	case node.Join() != nil:
		return "the join"
	case node.Step == nil:
		return node.Label()
	}
	return "the result so far"
}

// FilterSentence tells of a filter that took so many rows.
func FilterSentence(node *plan.Node, told *report.Filter, rows int64) string {
	if node.Inputs[0].Join() != nil {
		return told.Sentence(rows, "joined row")
	}
	return told.Sentence(rows, "row")
}
