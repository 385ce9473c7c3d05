package spark

import (
	"cmp"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// job is a description whose steps are planned as the engine plans them, so that the two find the same columns.
type job struct {
	// inputs is by the number of a table.
	inputs   []input
	root     *plan.Node
	settings *spec.Options
	// joins has, by stage, each join as the engine would narrow it.
	joins map[int]*join.Step
	// names are those of the result's columns in JSON and Parquet.
	names []string
}

// input is a table that is read from files.
type input struct {
	*engine.TableDescription
	source *spec.Source
	// opener is a step of the stage that names it.
	opener *spec.Step
}

// newJob refuses what Spark cannot do.
func newJob(d *engine.Description) (*job, error) {
	given, err := d.Options.Tree()
	if err != nil {
		return nil, err
	}
	tree, err := given.Resolved()
	if err != nil {
		return nil, err
	}
	if wanted := d.Options.TableCount(); wanted != len(d.Tables) {
		return nil, fault.New(fault.Usage, "the job takes %d tables, and %d are described", wanted, len(d.Tables))
	}
	j := &job{settings: &tree.Settings, joins: map[int]*join.Step{}, names: d.DistinctNames}
	openers := map[int]*spec.Step{}
	for step := range tree.AllSteps() {
		openers[step.Stage] = step
	}
	var tables []*table.Table
	for number, source := range tree.Tables() {
		in := input{&d.Tables[number], source, openers[source.Stage]}
		j.inputs = append(j.inputs, in)
		tables = append(tables, &table.Table{Columns: in.columns()})
	}
	if j.root, err = plan.New(&tree.Branch, tables, plan.NoKey); err != nil {
		return nil, err
	}
	last, err := plan.Fuse(j.root, j.root.Shown(), nil)
	if err != nil {
		return nil, err
	}
	j.noteJoins(last)
	if refusal := j.refusal(&d.Options); refusal != nil {
		return nil, refusal
	}
	return j, nil
}

func (j *job) noteJoins(unit *plan.Unit) {
	if unit.Join != nil {
		j.joins[unit.Head.Step.Stage] = unit.Join
	}
	for _, in := range unit.Inputs {
		if in.From != nil {
			j.noteJoins(in.From)
		}
	}
}

func (in input) reading() *spec.Reading { return &in.source.Reading }

// delimited is the script's word for CSV and its like.
const delimited = "text"

func (in input) format() string { return formatOf(in.Files[0]) }

// formatOf takes a file with a single object for JSON lines, as Spark names its own parts *.json.
func formatOf(file engine.FileDescription) string {
	if file.Format == spec.JSON {
		return string(spec.JSONL)
	}
	return cmp.Or(string(file.Format), delimited)
}

func (in input) columns() *table.Columns {
	columns := &table.Columns{Label: in.Name, Number: in.source.Number, Count: len(in.Columns), Origins: make([][]table.Origin, len(in.Columns)), Margin: in.Margin}
	if in.Files[0].HasHeader {
		for _, column := range in.Columns {
			columns.Names = append(columns.Names, column.Name)
		}
	}
	return columns
}

// linesToSkip leaves out the sample's leading blank lines where no header
// would show that a larger file has rows in their place.
func (in input) linesToSkip(file engine.FileDescription) int {
	switch given := in.reading().Skip; {
	case given != nil && (!file.HasHeader || *given > 0):
		return *given
	case file.HasHeader:
		return file.Skipped
	}
	return 0
}
