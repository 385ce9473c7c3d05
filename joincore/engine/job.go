package engine

import (
	"io"
	"slices"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Table is one or more files with the same columns.
type Table struct {
	// Name is what messages call the table.
	Name  string
	Files []File
	// LeftOut names, as Files are named, the files and folders among them that were passed over. A folder ends in a slash.
	LeftOut []string
}

// File is a blob in the store, and its name for people.
type File struct {
	Name, Blob string
}

// Job is tables, and what to do with them.
type Job struct {
	// Left, Right and Then are the tables in the order in which a command line names them. One may come any number of times.
	// A job without a join has only Left. Those of a recipe may come in any order.
	Left, Right Table
	Then        []Table
	Options     spec.Options
	// Observe, if set, is told of progress on the goroutine that called Run.
	Observe func(report.Progress)
	// Stream, if set, takes the result as CSV while the job still runs, and the
	// Result keeps no rows. After an error, throw away what it got.
	Stream io.Writer
	// GivesWay is for a job that no one has asked for yet. Its tasks are short, and finish after a cancel, so that it costs no worker.
	GivesWay bool

	// Pace holds each map and reduce task back for so long, to let a learner watch or kill it.
	Pace time.Duration
	// Repeatable hands tasks to the workers in turn, so that the same job gives the same trace but for its times.
	Repeatable bool
	// SecondarySort has the reducers of a join under a condition sort, as they otherwise do only to pair rows off or to save memory.
	SecondarySort bool
	// Untraced follows no rows. It is there to measure what tracing costs.
	Untraced bool
}

// NewJob returns the job on some tables, of which there must be at least one.
func NewJob(options spec.Options, tables ...Table) Job {
	job := Job{Options: options}
	job.setTables(tables)
	return job
}

func (j *Job) setTables(tables []Table) {
	j.Left = tables[0]
	j.Right = Table{}
	j.Then = nil
	if len(tables) > 1 {
		j.Right = tables[1]
		j.Then = tables[2:]
	}
}

// Tables lists the job's.
func (j *Job) Tables() []Table {
	if j.Right.Name == "" && j.Right.Files == nil && len(j.Then) == 0 {
		return []Table{j.Left}
	}
	return append([]Table{j.Left, j.Right}, j.Then...)
}

// table returns one by its number. It has no files if the job lacks it.
func (j *Job) table(number int) Table {
	if tables := j.Tables(); number < len(tables) {
		return tables[number]
	}
	return Table{}
}

// place is what a job says about one of its tables.
type place struct {
	*spec.Source
	// steps are those of the stage that names the table, and named the columns that the job names of it.
	steps []*spec.Step
	named []string
}

func placesOf(branch *spec.Branch) []place {
	stages := map[int][]*spec.Step{}
	for step := range branch.AllSteps() {
		stages[step.Stage] = append(stages[step.Stage], step)
	}
	named := branch.NamedColumns()
	var places []place
	for i, source := range branch.Tables() {
		places = append(places, place{source, stages[source.Stage], named[i]})
	}
	return places
}

// firstTable returns one of the first two tables, as the job reads it.
func (j *Job) firstTable(side spec.Side) (*source.Given, error) {
	tree, err := j.Options.Tree()
	if err != nil {
		return nil, err
	}
	places := placesOf(&tree.Branch)
	if int(side) >= len(places) {
		return nil, fault.New(fault.Usage, "the job has no second table")
	}
	return places[side].given(j.table(int(side))), nil
}

// given returns a table as it is read in this place.
func (p place) given(t Table) *source.Given {
	g := &source.Given{Name: t.Name, Side: p.Side, Number: p.Number, Hidden: t.hiddenTables(), Refusal: t.Check(), TestOption: "where"}
	first := p.steps[0]
	for _, step := range p.steps {
		g.Tests = append(g.Tests, step.Where...)
	}
	g.Opening = table.Opening{Stage: p.Stage, As: p.Side.Table(), SkipsBad: p.BadRows == spec.SkipBadRows,
		Decimal: first.Decimal, DateOrder: first.DateOrder}
	g.IsTurned = slices.ContainsFunc(p.steps, func(s *spec.Step) bool { return s.Kind == spec.UnpivotStep && first.Kind != spec.JoinStep })
	// These names help to find the header.
	keys := p.named
	if first.Kind == spec.JoinStep {
		keys = first.KeyColumns(p.Side)
		g.Tests = first.InputTests(p.Side)
		g.TestOption = p.Side.String() + "-where"
	}
	own := ownReadings(p.Source)
	fileColumn := fileColumnOf(p.Source)
	for _, file := range t.Files {
		name := t.MemberName(file)
		reading, hasOwn := own[name]
		if !hasOwn {
			reading = p.Reading
		}
		reading.FileColumn = fileColumn
		member := table.Member{Name: name, HasSiblings: len(t.Files) > 1, HasOwnReading: hasOwn, IsTable: len(t.Files) == 1 && file.Name == t.Name}
		g.Files = append(g.Files, source.File{Blob: file.Blob, Name: file.Name, Role: p.Side.Table(), Member: member, Reading: reading, Keys: keys,
			DoubtsEncoding: reading.IsEncodingOld})
	}
	return g
}
