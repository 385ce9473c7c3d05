//go:build js

package tables

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// reportNotices show what a report has beside its rows, each with the way to change it.
func (src source) reportNotices() ui.Node {
	report := src.Report
	side := src.side.String()
	skipLast := func(lines int) func() { return func() { src.reread(func(r *spec.Reading) { r.SkipLast = &lines }) } }
	var notices []ui.Node
	if report.LabelsLine > 0 {
		join := func() { src.reread(func(r *spec.Reading) { r.HeaderRows = report.RowsWithLabels }) }
		notices = append(notices, ask("Is line "+human.Number(report.LabelsLine)+" a part of the header?", "Read a header of "+human.Count(report.RowsWithLabels, "row"), join))
	}
	if report.Blocks != nil {
		fill := func() {
			src.reread(func(r *spec.Reading) { r.FillDown = spec.ListOf(append(r.FillDown.Names(), report.Blocks...)) })
		}
		notices = append(notices, ui.TestID(ask("Does each label in "+human.List(report.Blocks)+" hold for the rows below it?", "Fill down", fill), side+"-fill-down"))
	}
	if report.Totals.Count > 0 {
		keep := ui.Button("quiet small", "Keep the total rows", func() { src.reread(func(r *spec.Reading) { r.KeepTotals = true }) })
		caption := "Left out: " + human.Count(report.Totals.Count, "total row")
		notices = append(notices, ui.TestID(leftOut("skipped", caption, keep, report.Totals.Texts, "Total rows of the "+side+" table"), side+"-totals"))
	}
	if report.OddEnd.Count > 0 {
		skip := ui.Button("small", "Skip it", skipLast(report.OddEnd.Count))
		notice := leftOut("skipped notice warn", "Is this a total or small print?", skip, report.OddEnd.Texts, "Last rows of the "+side+" table")
		notices = append(notices, ui.TestID(notice, side+"-odd-end"))
	}
	if report.SmallPrint.Count > 0 {
		read := ui.Button("quiet small", "Read the last lines too", skipLast(0))
		notice := leftOut("skipped", "Skipped below the table", read, report.SmallPrint.Texts, "Skipped last lines of the "+side+" table")
		notices = append(notices, ui.TestID(notice, side+"-skipped-last"))
	}
	if report.Merged != nil {
		notices = append(notices, ui.Say("p", "fine", "Cells that are merged down count in each of their rows: "+human.List(report.Merged)+"."))
	}
	if report.Hidden != "" {
		notices = append(notices, ui.Say("p", "fine", "What the sheet hides is read too: "+report.Hidden+"."))
	}
	return ui.If(notices != nil, func() ui.Node { return ui.El("div", "stack tight", notices...) })
}

func (src source) skipLastField() ui.Node {
	lines := src.Report.SmallPrint.Count
	if chosen := src.table.Of(src.member).SkipLast; chosen != nil {
		lines = *chosen
	}
	set := src.rereader(func(r *spec.Reading, value string) { r.SkipLast = lineCount(value) })
	return ui.If(src.Format == "", func() ui.Node {
		return ui.Field("Lines to skip at the end", ui.Input("number", strconv.Itoa(lines), set).Attr("min", 0))
	})
}

func (src source) headerRowsField() ui.Node {
	set := src.rereader(func(r *spec.Reading, value string) {
		rows, _ := strconv.Atoi(value)
		r.HeaderRows = min(max(rows, 0), spec.MaxHeaderRows)
	})
	return ui.If(src.Format == "" && src.HasHeader, func() ui.Node {
		rows := strconv.Itoa(max(src.Report.HeaderRows, 1))
		return ui.Field("Rows of the header", ui.Input("number", rows, set).Attr("min", 1).Attr("max", spec.MaxHeaderRows))
	})
}

// fillDownChoice has a button for each column that is filled down, or could be.
func (src source) fillDownChoice() ui.Node {
	chosen := src.table.Of(src.member)
	filled := chosen.FillDown.Names()
	columns := slices.DeleteFunc(slices.Clone(src.Columns[:min(len(src.Columns), previewColumns)]), func(column engine.Column) bool {
		return chosen.FileColumn != "" && column.Name == chosen.FileColumn
	})
	buttons := ui.Each(columns, func(_ int, column engine.Column) ui.Node {
		isColumn := func(ref string) bool {
			index, err := src.Find(ref)
			return err == nil && index == column.Index
		}
		isFilled := slices.ContainsFunc(filled, isColumn)
		toggle := func() {
			names := slices.DeleteFunc(slices.Clone(filled), isColumn)
			if !isFilled {
				names = append(names, column.Ref)
			}
			src.reread(func(r *spec.Reading) { r.FillDown = spec.ListOf(names) })
		}
		return ui.Button("small", kit.ColumnName(column), toggle).Attr("aria-pressed", isFilled)
	})
	const label = "Fill blank cells from above, in"
	return ui.El("div", "stack tight", ui.Say("span", "fine", label), ui.El("div", "row chips", buttons...).Attr("role", "group").Attr("aria-label", label))
}
