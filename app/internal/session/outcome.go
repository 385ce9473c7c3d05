package session

import (
	"context"
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

// Outcome is a finished join, and what the user has made of it.
type Outcome struct {
	Result *engine.Result
	Grid   *Grid
	// Unmatched holds each side's rows without a partner, once they were asked for.
	Unmatched [2]*Grid

	// options are those that it ran with.
	options spec.Options
	// chained says that the result lives on as a table.
	chained bool
}

func (o *Outcome) close() {
	if !o.chained {
		o.Result.Close()
	}
	for _, grid := range o.Unmatched {
		if grid != nil {
			grid.result.Close()
		}
	}
}

// stem is a table's name without its extensions.
func (s *Session) stem(side spec.Side) string {
	name := strings.TrimSuffix(s.Slots[side].Table.Name, ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}

// FileName is what the result is saved as.
func (s *Session) FileName(format spec.Format) string {
	extension := map[spec.Format]string{spec.TSV: ".tsv", spec.XLSX: ".xlsx", spec.Hadoop: ".zip"}[format]
	if extension == "" {
		extension = ".csv"
	}
	return s.stem(spec.Left) + "-joined" + extension
}

// Choices are those that give the result as it is shown now, with its columns.
func (s *Session) Choices() spec.Options {
	if s.Outcome == nil {
		return s.Options
	}
	choices := s.Outcome.options
	choices.Select, choices.Format = s.Options.Select, s.Options.Format
	return choices
}

// Arrange picks and orders the result's columns, for the grid, the exports and the recipe.
func (s *Session) Arrange(keep []int) {
	if len(keep) == 0 {
		return
	}
	o := s.Outcome
	o.Grid.Keep, s.Options.Select = keep, o.options.Select
	if len(keep) < len(o.Result.Columns) || !slices.IsSorted(keep) {
		s.Options.Select = nil
		for _, column := range o.Result.Kept(keep) {
			s.Options.Select = append(s.Options.Select, column.Selector())
		}
	}
}

// ResetColumns brings back every column, running again if the last run left some out.
func (s *Session) ResetColumns() {
	if s.Options.Select = nil; s.Outcome.options.Select != nil {
		s.Run()
	} else {
		s.Outcome.Grid.keepAll()
	}
}

// Download saves the result.
func (s *Session) Download(format spec.Format) {
	if format == spec.Hadoop {
		s.downloadHadoop()
	} else {
		s.save(s.Outcome.Grid, format, s.FileName(format))
	}
}

func (s *Session) save(grid *Grid, format spec.Format, name string) {
	keep := grid.Keep
	s.do("Writing "+name, func(ctx context.Context, _ *Activity) (func(), func(), error) {
		outputs, err := grid.result.Export(ctx, format, keep)
		return func() { s.host.Download(name, outputs[0].Blobs) }, nil, err
	})
}

// downloadHadoop runs the join again, as that format has its own order and its own text for missing cells.
func (s *Session) downloadHadoop() {
	job, name := s.job(), s.FileName(spec.Hadoop)
	job.Options = s.Choices()
	job.Options.Format, job.Options.Order, job.Options.Skew = spec.Hadoop, "", ""
	s.do("Writing "+name, func(ctx context.Context, activity *Activity) (func(), func(), error) {
		job.Observe = s.observer(activity)
		result, err := s.host.Engine.Run(ctx, job)
		if err != nil {
			return nil, nil, err
		}
		var archive engine.Output
		parts, err := result.Export(ctx, spec.Hadoop, nil)
		if err == nil {
			archive, err = result.Zip(ctx, parts)
		}
		if err != nil {
			result.Close()
		}
		return func() { s.host.Download(name, archive.Blobs); result.Close() }, result.Close, err
	})
}

// FindUnmatched fills Outcome.Unmatched for a side.
func (s *Session) FindUnmatched(side spec.Side) {
	o := s.Outcome
	if o.Unmatched[side] != nil {
		return
	}
	s.do("Finding the unmatched rows", func(ctx context.Context, _ *Activity) (func(), func(), error) {
		unmatched, err := o.Result.Unmatched(ctx, side)
		return func() { o.Unmatched[side] = newGrid(s, unmatched) }, func() { unmatched.Close() }, err
	})
}

// DownloadUnmatched saves the rows that FindUnmatched found.
func (s *Session) DownloadUnmatched(side spec.Side) {
	s.save(s.Outcome.Unmatched[side], spec.CSV, s.stem(side)+"-unmatched.csv")
}

// DownloadSkipped saves the bad rows that were set aside.
func (s *Session) DownloadSkipped(side spec.Side) {
	s.host.Download(s.stem(side)+"-skipped.txt", s.Outcome.Result.BadRows(side).Blobs)
}

// Chain makes the result the left table of the next join.
func (s *Session) Chain() {
	o, name := s.Outcome, s.FileName(spec.CSV)
	keep := o.Grid.Keep
	s.do("Writing "+name, func(ctx context.Context, _ *Activity) (func(), func(), error) {
		outputs, err := o.Result.Export(ctx, spec.CSV, keep)
		return func() {
			blob := s.host.NewName()
			s.host.Compose(blob, outputs[0].Blobs)
			o.chained, s.fromExample, s.Suggested = true, false, false
			s.Clear(spec.Right)
			// How the result reads is known, so nothing is left to a guess.
			s.Options = spec.Options{Left: spec.Reading{Separator: ",", Skip: new(0), NoHeader: !o.Result.HasHeader}}
			s.Recipe = ""
			s.retired = append(s.retired, s.Slots[spec.Left])
			s.Slots[spec.Left] = Slot{Table: engine.Table{Name: name, Files: []engine.File{{Name: name, Blob: blob}}}, source: o.Result}
			s.read(spec.Left)
		}, nil, err
	})
}

// DownloadSpark saves the join as a PySpark job.
func (s *Session) DownloadSpark() {
	job := s.job()
	job.Options = s.Choices()
	job.Options.Format = ""
	s.do("Writing job.py", func(ctx context.Context, _ *Activity) (func(), func(), error) {
		var script []byte
		description, err := s.host.Engine.Describe(ctx, job)
		if err == nil {
			script, err = spark.Job(description)
		}
		return func() { s.downloadText("job.py", string(script)) }, nil, err
	})
}

func (s *Session) downloadText(name, text string) {
	if err := s.host.DownloadText(name, text); err != nil {
		s.Fail(err)
	}
}
