// Package saving is the page's side of downloads.
package saving

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Saving draws the choice of a format, and what a download has to ask or to tell.
type Saving struct {
	bench *workbench.Workbench
	panel *panel.Panel
	// asked is the download that the panel asks about, or nil.
	asked *runner.Hazard
}

// New asks about nothing.
func New(bench *workbench.Workbench, dialog *panel.Panel) *Saving {
	return &Saving{bench: bench, panel: dialog}
}

// Format is an entry of the menu.
type Format struct {
	spec.Format
	Label, More string
}

// Formats lists all but plain CSV, which has buttons of its own.
var Formats = []Format{
	{spec.XLSX, "Excel workbook", "just these rows"},
	{spec.ExcelCSV, "CSV for Excel", "keeps accents and € signs, and runs no formula"},
	{spec.TSV, "TSV", "with tabs between the cells"},
	{spec.Parquet, "Parquet", "for DuckDB, pandas and Spark"},
	{spec.JSONL, "JSON lines", "an object on each line"},
	{spec.JSON, "JSON", "one array of objects"},
	{spec.Hadoop, "Hadoop parts", "a zip of part files"},
}

// Result saves that, if it is there.
func (s *Saving) Result(format spec.Format) {
	if s.bench.HasResult() {
		s.bench.Downloads.Result(s.bench.Plan, s.bench.Runs.Outcome, format)
	}
}

// Shown saves what the grid has.
func (s *Saving) Shown(format spec.Format) {
	if s.bench.Runs.HasRows() {
		s.bench.Downloads.Shown(s.bench.Plan, s.bench.Rows(), s.bench.Runs.Outcome, format)
	}
}

// OpenFormats offers the result in the other formats.
func (s *Saving) OpenFormats() {
	s.panel.Open("Save the result as", panel.PressedButton, func() ui.Node {
		withReport, workbook := s.bench.Document().Settings.WithReport, Formats[0]
		workbook.More = "just the result"
		if withReport {
			workbook.More = "the result, and sheets for the report"
		}
		report := ui.If(s.bench.Plan.HasJoin() || withReport, func() ui.Node {
			set := func(on bool) { s.bench.Change(func(d *document.Document) { d.SetWithReport(on) }) }
			return ui.TestID(ui.Check("With the unmatched rows and a summary", withReport, set), "with-report")
		})
		return ui.El("div", "menu", slices.Concat(s.intoWorkbook(), s.items(s.plainWorkbook, workbook), []ui.Node{report, ui.El("hr", "")}, s.items(s.Result, Formats[1:]...))...)
	})
	s.panel.LinkTo(topic.Saving)
}

// intoWorkbook has the menu's item for a copy of the first table's workbook, if that is one.
func (s *Saving) intoWorkbook() []ui.Node {
	o := s.bench.Runs.Outcome
	if !s.bench.HasResult() || !o.Result.StartsFromWorkbook() {
		return nil
	}
	more := "a copy with the added columns; all else stays"
	unfit := o.Result.CheckIntoWorkbook(o.Grid.Kept)
	if unfit != nil {
		more = unfit.Problem
	}
	item := s.panel.Item("Into your workbook", more, func() {
		s.chooseIntoWorkbook(true)
		s.bench.Downloads.IntoWorkbook(s.bench.Plan, o)
	})
	return []ui.Node{ui.TestID(ui.OffIf(item, unfit != nil, more), "download-into-workbook")}
}

func (s *Saving) plainWorkbook(format spec.Format) {
	s.chooseIntoWorkbook(false)
	s.Result(format)
}

// chooseIntoWorkbook has the recipe and the command write the kind of workbook that was saved last.
func (s *Saving) chooseIntoWorkbook(on bool) {
	if s.bench.Document().Settings.IntoWorkbook != on {
		s.bench.Change(func(d *document.Document) { d.SetIntoWorkbook(on) })
	}
}

// OpenFormatsOfShown offers them for what the grid has.
func (s *Saving) OpenFormatsOfShown() {
	s.panel.Open("Save these rows as", panel.PressedButton, func() ui.Node {
		all := append([]Format{{spec.CSV, "CSV", "with commas between the cells"}}, Formats...)
		return ui.El("div", "menu", s.items(s.Shown, all...)...)
	})
}

func (s *Saving) items(save func(spec.Format), formats ...Format) []ui.Node {
	return ui.Each(formats, func(_ int, f Format) ui.Node {
		return ui.TestID(s.panel.Item(f.Label, f.More, func() { save(f.Format) }), "download-"+string(f.Format))
	})
}

// Follow asks which file is wanted, with the guarded one first, when a download has come to wait for that.
func (s *Saving) Follow() {
	downloads := s.bench.Downloads
	hazard := downloads.Hazard
	if hazard == nil || hazard == s.asked {
		return
	}
	s.asked = hazard
	place := "A name in the header"
	if hazard.Row >= 0 {
		place = "Row " + human.Number(hazard.Row+1) + " of " + human.Quote(hazard.Column)
	}
	answer := func(class, label string, format spec.Format) ui.Element {
		return ui.Button(class, label, func() {
			downloads.AnswerHazard(format)
			s.panel.Close()
		})
	}
	s.panel.Close()
	s.panel.Open("A spreadsheet would run a cell", `[data-testid="download"]`, func() ui.Node {
		return ui.TestID(ui.El("div", "stack hazard",
			ui.Say("p", "", place+" would be taken for a formula:"),
			ui.Say("code", "", human.Visible(human.Clip(hazard.Text, 80))),
			ui.Say("p", "fine", "The guarded CSV has an apostrophe before each such cell. The plain one changes none, as programs need it."),
			ui.El("div", "row",
				ui.TestID(answer("primary small", "Download guarded", spec.ExcelCSV), "download-guarded"),
				ui.TestID(answer("small", "Download plain", spec.CSV), "download-plain"))), "hazard")
	})
	s.panel.OnClose(func() {
		if downloads.Hazard == hazard {
			downloads.DropHazard()
		}
	})
}

// Warnings say what the latest file could not hold.
func (s *Saving) Warnings() ui.Node {
	o := s.bench.Runs.Outcome
	if !s.bench.Runs.HasRows() || o.DownloadWarnings == nil {
		return ui.Text("")
	}
	title := "The file was saved, but not all is as it should be."
	if len(o.DownloadRemedies) > 0 {
		title = "The file was saved. For a better one, answer and save again."
	}
	dismiss := ui.Button("quiet small", "Dismiss", func() { o.DownloadWarnings = nil })
	lines := []ui.Node{ui.El("div", "row apart", ui.El("p", "", ui.Say("strong", "", title)), dismiss)}
	for i, warning := range o.DownloadWarnings {
		lines = append(lines, ui.El("div", "stack tight", ui.Say("p", "", warning), kit.Remedies("small", o.DownloadRemedies[i], kit.Taker(s.bench, o.Job.Stages))))
	}
	return ui.TestID(ui.El("div", "notice warn compact saved", lines...), "download-warnings").Attr("role", "status")
}
