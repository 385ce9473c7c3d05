//go:build js

package joinscreen

import (
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// openFormats offers the result in the formats other than CSV.
func (s *Screen) openFormats() {
	s.openPanel("Save the result as", pressedButton, func() ui.Node {
		more := "just the result"
		if s.WithReport() {
			more = "the result, and sheets for the report"
		}
		report := ui.TestID(ui.Check("With the unmatched rows and a summary", s.WithReport(), s.SetWithReport), "with-report")
		return s.formats(s.Download, more, report)
	})
}

// openFormatsOfShown offers them for the rows behind a count, or those that a search found.
func (s *Screen) openFormatsOfShown() {
	s.openPanel("Save these rows as", pressedButton, func() ui.Node { return s.formats(s.DownloadShown, "just these rows", nil) })
}

// formats lists them. workbookChoice may be nil.
func (s *Screen) formats(save func(spec.Format), aboutWorkbook string, workbookChoice ui.Node) ui.Node {
	item := func(label, more string, format spec.Format) ui.Node {
		return ui.TestID(s.menuItem(label, more, func() { save(format) }), "download-"+string(format))
	}
	return ui.El("div", "menu",
		item("Excel workbook", aboutWorkbook, spec.XLSX),
		ui.If(workbookChoice != nil, func() ui.Node { return workbookChoice }),
		ui.If(workbookChoice != nil, func() ui.Node { return ui.El("hr", "") }),
		item("CSV for Excel", "opens with the right letters, and runs no formula", spec.ExcelCSV),
		item("TSV", "with tabs between the cells", spec.TSV),
		item("Parquet", "for DuckDB, pandas and Spark", spec.Parquet),
		item("JSON lines", "an object on each line", spec.JSONL),
		item("JSON", "one array of objects", spec.JSON),
		item("Hadoop parts", "a zip of part files", spec.Hadoop))
}

// openHazard asks which file is wanted, with the guarded one first.
func (s *Screen) openHazard() {
	hazard := s.Hazard
	place := "A name in the header"
	if hazard.Row >= 0 {
		place = "Row " + human.Number(hazard.Row+1) + " of " + human.Quote(hazard.Column)
	}
	answer := func(class, label string, format spec.Format) ui.Element {
		return ui.Button(class, label, func() {
			s.AnswerHazard(format)
			s.ClosePanel()
		})
	}
	s.ClosePanel()
	s.openPanel("A spreadsheet would run a cell", `[data-testid="download"]`, func() ui.Node {
		return ui.TestID(ui.El("div", "stack hazard",
			ui.Say("p", "", place+" would be taken for a formula:"),
			ui.Say("code", "", human.Visible(human.Clip(hazard.Text, 80))),
			ui.Say("p", "fine", "The guarded CSV has an apostrophe before each such cell. The plain one changes none, as programs need it."),
			ui.El("div", "row",
				ui.TestID(answer("primary small", "Download guarded", spec.ExcelCSV), "download-guarded"),
				ui.TestID(answer("small", "Download plain", spec.CSV), "download-plain"))), "hazard")
	})
	s.panel.hazard = hazard
}

// followHazard keeps a download that waits and its panel together.
func (s *Screen) followHazard() {
	if s.Hazard != nil && (s.panel == nil || s.panel.hazard != s.Hazard) {
		s.openHazard()
	}
}

// downloadWarnings say what the latest file could not hold. They stand above every view, as a file can be saved from any.
func (s *Screen) downloadWarnings() ui.Node {
	o := s.Outcome
	title := "The file was saved, but not all is as it should be."
	if len(o.DownloadRemedies) > 0 {
		title = "The file was saved. For a better one, answer and save again."
	}
	dismiss := ui.Button("quiet small", "Dismiss", func() { o.DownloadWarnings = nil })
	lines := []ui.Node{ui.El("div", "row apart", ui.El("p", "", ui.Say("strong", "", title)), dismiss)}
	for i, warning := range o.DownloadWarnings {
		lines = append(lines, ui.El("div", "stack tight", ui.Say("p", "", warning), remedies("small", o.DownloadRemedies[i], s.Take)))
	}
	return ui.TestID(ui.El("div", "notice warn compact saved", lines...), "download-warnings").Attr("role", "status")
}
