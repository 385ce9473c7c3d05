package engine

import (
	"maps"
	"slices"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// omissions is the columns that a file of a job's result lacks, so that its report can lack them too.
type omissions struct {
	root *plan.Node
	// isShown has the columns that are not left out, and shown their names. hasAny says that some column is.
	isShown map[table.ID]bool
	shown   map[string]bool
	hasAny  bool
}

// withheld stands for a text that may be a cell of a column that was left out.
const withheld = "…"

// KeptOf lists the columns of picked rows that reach the result's columns in keep.
// They are those that ExportWithReport would write. The list may be empty, but is never the nil that keeps all.
func (r *Result) KeptOf(picked *RowSet, keep []int) ([]int, error) {
	if err := r.checkKeep(keep); err != nil {
		return nil, err
	}
	if keep == nil {
		keep = table.Every(len(r.Columns))
	}
	return append([]int{}, r.omissions(keep).keptOf(picked)...), nil
}

// omissions finds the columns that do not reach the file, whatever dropped them.
func (r *Result) omissions(keep []int) *omissions {
	o := &omissions{root: r.run.Root, isShown: map[table.ID]bool{}, shown: map[string]bool{}}
	for _, column := range keep {
		o.isShown[r.rows.ID(column)] = true
		o.shown[r.Columns[column].Name] = true
	}
	for _, node := range slices.Backward(o.root.Joins()) {
		node.Join().AddImplied(o.isShown)
	}
	for _, node := range o.root.Joins() {
		// A reason quotes the key's cells.
		isLeftOut := func(id table.ID) bool { return !o.isShown[id] }
		o.isShown[table.ID{Role: table.Reason, Maker: node.Step.Stage}] = !slices.ContainsFunc(node.Join().KeyIDs(), isLeftOut)
	}
	for node := range o.root.All() {
		for _, input := range node.Inputs {
			if input.Step == nil || node.Join() != nil {
				o.see(input)
			}
		}
	}
	return o
}

// see takes in a table that the report tells of.
func (o *omissions) see(node *plan.Node) {
	for _, column := range node.Shown() {
		if o.isShown[node.Columns.ID(column)] {
			o.shown[node.Columns.Name(column)] = true
		} else {
			o.hasAny = true
		}
	}
}

// keptOf lists the columns of picked rows that may be written.
func (o *omissions) keptOf(picked *RowSet) (keep []int) {
	for column := range picked.Columns {
		if o.isShown[picked.rows.ID(column)] {
			keep = append(keep, column)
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
	for node := range o.root.All() {
		switch planned := node.Planned.(type) {
		case *filter.Step:
			o.redactFilter(node, planned.Tests, &told.Steps[node.Step.Stage])
		case *join.Step:
			step := &told.Steps[node.Step.Stage]
			step.Compare = o.redactComparison(step.Compare)
			for _, side := range spec.Sides {
				isLeftOut := func(sums report.AmountSums) bool { return !o.shown[sums.Column] }
				step.Table(side).Amounts = slices.DeleteFunc(slices.Clone(step.Table(side).Amounts), isLeftOut)
			}
		}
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
func (o *omissions) redactFilter(node *plan.Node, tests filter.Filter, told *report.Step) {
	redacted := *told.Where
	redacted.Tests = slices.Clone(redacted.Tests)
	for i, test := range tests {
		id := node.Columns.ID(test.Index)
		if (node.Columns.Origins[test.Index] != nil || id.Role == table.Computed) && !o.isShown[id] {
			redacted.Tests[i].Value = withheld
		}
	}
	told.Where = &redacted
	told.Actions = slices.Clone(told.Actions)
	for i := range told.Actions {
		if action := &told.Actions[i]; action.Kind == spec.FilterStep {
			action.Sentence = run.FilterSentence(node, &redacted, action.RowsIn)
		}
	}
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
