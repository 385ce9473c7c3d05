package source

import (
	"slices"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// widen gives all files so many columns, turning unnamed last ones into real ones.
func (t *Table) widen(count int) {
	t.Count = count
	t.Files = nil
	if t.Names != nil {
		t.Names = append(slices.Clone(t.Names), make([]string, count-len(t.Names))...)
	}
	for position, file := range t.Opened {
		layout := &file.Layout
		layout.Columns, layout.Unnamed = count, max(layout.Columns+layout.Unnamed-count, 0)
		own := file.asTableFile()
		own.Position = position
		if layout.Sheet {
			file.addStyles(&own, table.Every(count), count)
		}
		t.Files = append(t.Files, &own)
	}
}

// settleWidth makes sure that a first or last column without a name has no value anywhere before it is left out.
func (t *Table) settleWidth(r *task.Runner) error {
	if t.Margin == 0 && !slices.ContainsFunc(t.Opened, func(file *Opened) bool { return file.Layout.Unnamed > 0 }) {
		return nil
	}
	width := t.Count
	splits := t.CutEvenly(&r.Budget)
	pass := table.Pass[table.Input, widthResult]{Op: widthOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
		Args: func(s *table.Split) table.Input { return s.Input },
		Proved: func(s *table.Split, result *widthResult) error {
			width = max(width, s.Read.Widest)
			if s.Read.Widest > 0 {
				t.Margin = 0 // The rows that widen the table were not looked at.
			} else if s.Read.Rows > 0 {
				t.Margin = min(t.Margin, result.Margin)
			}
			return nil
		}}
	if err := pass.Run(r, splits, make([]widthResult, len(splits))); err != nil {
		return err
	}
	t.widen(width)
	return nil
}

type widthResult struct {
	table.Progress
	// Margin is the fewest empty cells with which a row starts.
	Margin int
}

var widthOp = task.Define("survey-width", func(env *task.Env, in *table.Input, result *widthResult) error {
	result.Margin = in.Layout.Columns
	return in.EachRow(env, &result.Progress, func(buf []byte, row scan.Row) bool {
		result.Margin = min(result.Margin, scan.EmptyCells(buf[row.Start:row.End]))
		return result.Margin > 0
	})
})
