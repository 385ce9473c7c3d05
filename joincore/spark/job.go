package spark

import (
	"cmp"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// job is a description whose steps are planned as the engine plans them, so that the two find the same columns.
type job struct {
	// inputs has the left table, and then the right one of each stage.
	inputs []input
	stages []stage
	// names are those of the result's columns in JSON and Parquet.
	names []string
}

// input is a table that is read from files.
type input struct {
	*engine.TableDescription
	// options are those of the step that reads it, as that side.
	options *spec.Options
	side    spec.Side
}

type stage struct {
	*plan.Stage
	*join.Outline
	options *spec.Options
}

// newJob refuses what Spark cannot do.
func newJob(d *engine.Description) (*job, error) {
	steps, err := d.Options.Steps()
	if err != nil {
		return nil, err
	}
	if err := d.Options.CheckTables(len(d.Tables) + len(d.Then)); err != nil {
		return nil, err
	}
	if !steps[0].NamesKey() {
		steps[0].On = keyPairs(d)
	}
	j := &job{inputs: []input{{&d.Tables[spec.Left], &steps[0], spec.Left}}, names: d.DistinctNames}
	left := j.inputs[0].columns()
	for i, right := range slices.Concat(d.Tables[spec.Right:], d.Then) {
		options := &steps[i]
		j.inputs = append(j.inputs, input{&right, options, spec.Right})
		planned, err := plan.New(options, options, left, &table.Table{Columns: j.inputs[i+1].columns()})
		if err != nil {
			return nil, err
		}
		j.stages, left = append(j.stages, stage{planned, planned.Join.Outline(), options}), planned.Columns()
	}
	if refusal := j.refusal(); refusal != nil {
		return nil, refusal
	}
	return j, nil
}

// keyPairs names the key of a description that has it only in its tables.
func keyPairs(d *engine.Description) (pairs []spec.KeyPair) {
	left, right := input{TableDescription: &d.Tables[spec.Left]}, input{TableDescription: &d.Tables[spec.Right]}
	for part, column := range left.Key {
		pairs = append(pairs, spec.KeyPair{Left: left.columns().Ref(column), Right: right.columns().Ref(right.Key[part])})
	}
	return pairs
}

func (j *job) last() *stage { return &j.stages[len(j.stages)-1] }

func (in input) reading() *spec.Reading { return in.options.Reading(in.side) }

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
	columns := &table.Columns{Label: in.Name, Count: len(in.Columns), Origins: make([][]table.Origin, len(in.Columns)), Margin: in.Margin}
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
