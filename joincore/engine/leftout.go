package engine

import (
	"maps"
	"slices"

	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// omissions is the columns that a file of a job's result lacks, so that its report can lack them too.
type omissions struct {
	chain *chain
	// steps has those of each join's tables.
	steps []join.Omission
	// hasAny says that some column was left out, and shown has the names of those that were not.
	hasAny bool
	shown  map[string]bool
}

// withheld stands for a text that may be a cell of a column that was left out.
const withheld = "…"

// KeptOf lists the columns of rows picked from one of a step's tables that reach the result's columns in keep.
// They are those that ExportWithReport would write. The list may be empty, but is never the nil that keeps all.
func (r *Result) KeptOf(picked *Result, from StepSide, keep []int) ([]int, error) {
	if _, err := r.joined(from.Step, from.Side); err != nil {
		return nil, err
	}
	if err := r.checkKeep(keep); err != nil {
		return nil, err
	}
	if keep == nil {
		keep = table.Every(len(r.Columns))
	}
	return append([]int{}, r.omissions(keep).keptOf(picked, from)...), nil
}

// omissions follows the kept columns back through the steps. A column that does not reach the file is left out, whatever dropped it.
func (r *Result) omissions(keep []int) *omissions {
	o := &omissions{chain: r.chain, steps: make([]join.Omission, len(r.chain.stages)), shown: map[string]bool{}}
	for _, name := range Names(r.Kept(keep)) {
		o.shown[name] = true
	}
	for step, s := range slices.Backward(r.chain.stages) {
		var written []table.Column
		for _, column := range keep {
			written = append(written, s.Sources[column])
		}
		o.steps[step] = s.Join.LeftOut(written)
		keep = o.shownIn(step, spec.Left, s.left)
		o.shownIn(step, spec.Right, r.chain.opened[step+1].Columns)
	}
	return o
}

// shownIn lists the columns of one of a step's tables that were not left out, and notes their names.
func (o *omissions) shownIn(step int, side spec.Side, columns *table.Columns) (indexes []int) {
	for column := range columns.Shown() {
		if o.steps[step][side][column] {
			o.hasAny = true
			continue
		}
		indexes = append(indexes, column)
		o.shown[columns.Name(column)] = true
	}
	return indexes
}

// keptOf lists the columns of rows from one of a step's tables that may be written.
func (o *omissions) keptOf(picked *Result, from StepSide) (keep []int) {
	for i, column := range picked.Columns {
		if !o.steps[from.Step][from.Side][column.Index] {
			keep = append(keep, i)
		}
	}
	return keep
}

// redact returns a copy of a report whose summary quotes no cell of a column that was left out.
func (o *omissions) redact(told report.Report) *report.Report {
	if !o.hasAny {
		return &told
	}
	quotable := o.quotable(&told)
	told.Warnings = slices.Clone(told.Warnings)
	for i, warning := range told.Warnings {
		told.Warnings[i] = withoutCells(warning, quotable)
	}
	told.Steps = slices.Clone(told.Steps)
	for number := range told.Steps {
		step := &told.Steps[number]
		step.Where = o.redactFilter(number, step.Where)
		step.Compare = o.redactComparison(step.Compare)
	}
	return &told
}

// quotable has the names of the shown columns, and of those whose tests the summary tells of anyway.
func (o *omissions) quotable(told *report.Report) map[string]bool {
	names := maps.Clone(o.shown)
	for _, step := range told.Steps {
		if step.Where == nil {
			continue
		}
		for _, test := range step.Where.Tests {
			names[test.Column] = true
		}
	}
	return names
}

// redactFilter withholds the values that columns were tested for, as the rows that passed may hold just those.
func (o *omissions) redactFilter(step int, filter *report.Filter) *report.Filter {
	if filter == nil {
		return nil
	}
	redacted := *filter
	redacted.Tests = slices.Clone(filter.Tests)
	joined := o.chain.stages[step].Join
	for i, column := range joined.Where.Reads() {
		if o.steps[step].Has(joined.Listed[column]) {
			redacted.Tests[i].Value = withheld
		}
	}
	return &redacted
}

func (o *omissions) redactComparison(comparison *report.Comparison) *report.Comparison {
	if comparison == nil {
		return nil
	}
	shownOf := func(names []string) (shown []string) {
		for _, name := range names {
			if o.shown[name] {
				shown = append(shown, name)
			}
		}
		return shown
	}
	redacted := *comparison
	redacted.LeftOnly = shownOf(comparison.LeftOnly)
	redacted.RightOnly = shownOf(comparison.RightOnly)
	redacted.Columns = slices.DeleteFunc(slices.Clone(comparison.Columns), func(c report.ComparedColumn) bool { return !o.shown[c.Name] })
	return &redacted
}
