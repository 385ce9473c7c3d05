package engine

import (
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/source/tidy"
)

// ReportPreview is the part of a Preview on rows that are no data, and on values that stand once for several rows.
// Of a large file it knows only the head.
type ReportPreview struct {
	// HeaderRows counts those of the header, if they are several.
	HeaderRows int
	// LabelsLine is a line that may belong to the header too, or 0, and RowsWithLabels is the height that it would then have.
	LabelsLine, RowsWithLabels int
	// Totals and SmallPrint are left out. OddEnd is read, though it may be either.
	Totals, SmallPrint, OddEnd Lines
	// Merged names the columns whose merged cells are repeated, and Blocks those that may need filling down.
	Merged, Blocks []string
	// Hidden names a sheet's hidden rows and columns, or is "".
	Hidden string
}

// Lines counts some rows or lines of a file, and shows the first that hold anything.
type Lines struct {
	Count int
	Texts []string
}

func reportOf(text *source.Text) ReportPreview {
	shown := func(lines tidy.Lines) Lines { return Lines{lines.Count, lines.Texts} }
	found := &text.Tidied
	return ReportPreview{
		HeaderRows:     text.HeaderRows,
		LabelsLine:     int(text.Labels.Line),
		RowsWithLabels: text.Labels.Rows,
		Totals:         shown(found.Totals),
		SmallPrint:     shown(found.SmallPrint),
		OddEnd:         shown(found.OddEnd),
		Merged:         text.RefsOf(found.Merged),
		Blocks:         text.RefsOf(found.Blocks),
		Hidden:         text.Hidden(),
	}
}
