package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Preview shows how the head of a table reads.
type Preview struct {
	// Columns is empty if the table cannot be read at all.
	Columns []Column
	Rows    [][]string
	// Fault is the first trouble in the head. Columns and Rows hold what came before it.
	Fault *fault.Error

	Separator string
	// SpaceAfter says that a space after each separator belongs to it.
	SpaceAfter bool
	HasHeader  bool
	// HeaderLooksLikeData says that the first row may be no header.
	HeaderLooksLikeData bool
	// Skipped counts the lines above the header, and SkippedText shows the first hundred that hold anything.
	Skipped     int
	SkippedText []string
	// SkippedInDoubt says that they were taken for a title, but could be data.
	SkippedInDoubt bool
	// RivalHeader is a later line that could be the real header, or 0.
	RivalHeader int
	Encoding    string
	Gzip        bool
	// Sheets lists a workbook's sheets, and Sheet is the one that was read.
	Sheets []string
	Sheet  string

	// file is the one that was read: the first that has rows.
	file File
}

// Column is a column of one of the two tables.
type Column struct {
	Side spec.Side
	// Index counts from 0.
	Index int
	// Name is the header's text, or a made-up one.
	Name string
	// Ref is how spec.Options names it.
	Ref string
}

func listColumns(side spec.Side, set *table.Set) []Column {
	list := make([]Column, set.Count)
	refs := set.Refs()
	for i := range list {
		list[i] = Column{side, i, set.Name(i), refs[i]}
	}
	return list
}

// Preview reads the head of one of a job's tables. Trouble in the file is in the preview, not in the error.
func (e *Engine) Preview(ctx context.Context, job Job, side spec.Side) (*Preview, error) {
	s, given := e.newScope(), job.table(side)
	for _, file := range given.Files {
		var result *task.Result
		t := task.Task{Op: task.Preview, Sources: []task.Source{job.source(side, file)},
			Plan: &task.Plan{SkipBad: job.Options.BadRows == spec.SkipBadRows, Memory: DefaultMemory}}
		err := s.Run(ctx, []*task.Task{s.task(t, report.Prepare, "preview", scratch)}, func(_ *task.Task, r *task.Result) ([]*task.Task, error) {
			result = r
			return nil, nil
		})
		if err != nil {
			return nil, err
		}
		read := result.File
		p := &Preview{Rows: result.Rows, Fault: result.Fault, Separator: read.Layout.Separator, SpaceAfter: read.Layout.Space,
			HasHeader: read.Names != nil, HeaderLooksLikeData: read.NamesLookLikeData, Skipped: read.Skipped,
			SkippedText: read.SkippedText, SkippedInDoubt: read.TitlesInDoubt, RivalHeader: int(read.Layout.RivalHeader),
			Encoding: read.Encoding, Gzip: read.Gzip, Sheets: read.Sheets, Sheet: read.Sheet, file: file,
			Columns: listColumns(side, &table.Set{Names: read.Names, Count: read.Layout.Columns})}
		if read.Empty {
			if file != given.Files[len(given.Files)-1] {
				continue
			}
			p.Fault = emptyTable(given.Name, read)
		}
		return p, nil
	}
	return &Preview{Fault: emptyTable(given.Name, &task.File{})}, nil
}

func (j *Job) source(side spec.Side, file File) task.Source {
	source := task.Source{Blob: file.Blob, Name: file.Name, Reading: *j.Options.Reading(side), Known: file.known}
	for _, pair := range j.Options.On {
		source.Keys = append(source.Keys, pair.Of(side))
	}
	return source
}

// Suggest ranks the pairs of columns that could be the key, best first.
func (e *Engine) Suggest(ctx context.Context, job Job, left, right *Preview) ([]report.Candidate, error) {
	return e.newScope().suggest(ctx, job.source(spec.Left, left.file), job.source(spec.Right, right.file))
}

func (s *scope) suggest(ctx context.Context, sources ...task.Source) ([]report.Candidate, error) {
	results, err := s.All(ctx, s.task(task.Task{Op: task.Suggest, Sources: slices.Clone(sources)}, report.Prepare, "suggest a key", scratch))
	if err != nil {
		return nil, err
	}
	return results[0].Candidates, nil
}
