package engine

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// input is a table whose files are ready to be split.
type input struct {
	table.Set
	side  spec.Side
	files []*inputFile
	// size counts the bytes of its rows, and estimatedRows those rows by the sample.
	size, estimatedRows int64
	// margin counts its first columns that have no name and no value.
	margin int
	// splits are those of the latest pass over it.
	splits []*split
}

type inputFile struct {
	*task.File
	source task.Source
}

func (r *run) prepareTables() error {
	var tasks []*task.Task
	for _, side := range spec.Sides {
		for _, file := range r.job.table(side).Files {
			t := task.Task{Op: task.Prepare, Sources: []task.Source{r.job.source(side, file)}}
			tasks = append(tasks, r.task(t, report.Prepare, "open "+side.String(), scratch))
		}
	}
	results, err := r.All(r.ctx, tasks...)
	if err != nil {
		return err
	}
	for _, side := range spec.Sides {
		given := r.job.table(side)
		in := &input{Set: table.Set{File: given.Name}, side: side}
		last := &task.File{}
		for range given.Files {
			if last = results[0].File; !last.Empty {
				in.files = append(in.files, &inputFile{last, tasks[0].Sources[0]})
			}
			tasks, results = tasks[1:], results[1:]
		}
		if len(in.files) == 0 {
			return emptyTable(given.Name, last)
		}
		if err := in.unite(); err != nil {
			return err
		}
		r.tables[side], r.report.Table(side).Name = in, given.Name
		r.sayHowRead(in)
	}
	return nil
}

func emptyTable(name string, file *task.File) *fault.Error {
	if file.Sheet != "" {
		return fault.New(fault.Input, "the sheet %s is empty", human.Quote(file.Sheet)).In(name).
			Try("Choose another of its sheets: " + human.List(file.Sheets) + ".").With("--sheet NAME")
	}
	return fault.New(fault.Input, "the file is empty: it has no rows to read").In(name).
		Try("Check that its export finished, and that not too many lines are skipped.")
}

// unite checks that the files have the same columns, and gives them one width.
func (in *input) unite() error {
	widest := slices.MaxFunc(in.files, func(a, b *inputFile) int { return a.Layout.Columns - b.Layout.Columns })
	in.Names, in.Count = widest.Names, widest.Layout.Columns
	in.NamesLookLikeData, in.RivalHeader, in.margin = widest.NamesLookLikeData, widest.Layout.RivalHeader, widest.Margin
	for _, file := range in.files {
		in.margin = min(in.margin, file.Margin)
		if !sameColumns(file, widest) {
			err := fault.New(fault.Input, "its columns are not those of %s", widest.source.Name).In(file.source.Name)
			if in.Names == nil {
				return err.Try("One has " + human.Count(file.Layout.Columns, "column") + ", the other " + human.Number(in.Count) + ".")
			}
			return err.Try("It has " + human.List(file.Names) + " instead of " + human.List(in.Names) +
				". The files of one table need the same header, or none.")
		}
		size := file.Size - file.Layout.Start
		in.size, in.estimatedRows = in.size+size, in.estimatedRows+size/int64(max(file.RowSize, 1))
	}
	in.widen(in.Count)
	return nil
}

func sameColumns(file, widest *inputFile) bool {
	if file.Names == nil {
		return file.Layout.Columns+file.Layout.Unnamed >= widest.Layout.Columns
	}
	for i, name := range widest.Names {
		other := ""
		if i < len(file.Names) {
			other = file.Names[i]
		}
		if !strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(other)) {
			return false
		}
	}
	return true
}

// widen turns unnamed last columns into real ones.
func (in *input) widen(count int) {
	if in.Count = count; in.Names != nil {
		in.Names = append(slices.Clone(in.Names), make([]string, count-len(in.Names))...)
	}
	for _, file := range in.files {
		layout := &file.Layout
		layout.Columns, layout.Unnamed = count, max(layout.Columns+layout.Unnamed-count, 0)
	}
}
