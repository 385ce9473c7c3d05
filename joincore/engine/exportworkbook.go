package engine

import (
	"fmt"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// book is a file of sheets that is being put together.
type book struct {
	Output
	sheets []codec.Sheet
	// unmatched says whose rows each of the sheets after the first holds, and picked has those rows.
	unmatched []StepSide
	picked    []*Result
	summary   [][]string
}

// exportEncoded has a codec write the result. A format with sheets also gets each join's unmatched
// rows and the summary. A result that fits its limits is not refused for the sake of those.
func (r *Result) exportEncoded(runner *task.Runner, chosen *format.Format, result codec.Sheet) ([]Output, error) {
	b := &book{sheets: []codec.Sheet{result}, summary: r.Report.Summary()}
	defer b.closePicked()
	if chosen.SheetRows > 0 {
		if err := r.addSheets(runner, b, chosen.SheetRows); err != nil {
			return nil, err
		}
	}
	file, err := sink.Encode(runner, chosen, b.sheets)
	if err != nil {
		return nil, err
	}
	b.Blobs = []string{file.Blob}
	for _, cut := range file.Cuts {
		b.Warnings = append(b.Warnings, cut.Warning)
		if cut.Sheet <= len(b.unmatched) {
			b.Incomplete = append(b.Incomplete, b.unmatched[cut.Sheet-1])
		}
	}
	return []Output{b.Output}, nil
}

func (r *Result) addSheets(runner *task.Runner, b *book, sheetRows int64) error {
	if r.chain == nil {
		return b.addSummary(runner) // Picked and collected rows have no join to ask.
	}
	for step, told := range r.Report.Steps {
		for _, side := range spec.Sides {
			whose := side.String()
			if len(r.Report.Steps) > 1 {
				whose = fmt.Sprintf("step %d %s", step+1, side)
			}
			saveAsCSV := fmt.Sprintf("To have them whole, save the unmatched %s rows as CSV.", whose)
			if told.Table(side).Unmatched >= sheetRows {
				warning := fmt.Sprintf("The unmatched %s rows are more than a sheet holds, so the workbook leaves them out. %s", whose, saveAsCSV)
				b.summary, b.Warnings = append(b.summary, []string{"Left out", warning}), append(b.Warnings, warning)
				b.Incomplete = append(b.Incomplete, StepSide{step, side})
				continue
			}
			unmatched, err := r.UnmatchedOf(runner.Ctx, step, side)
			if err != nil {
				return err
			}
			sheet := unmatched.sheet("Unmatched "+whose, nil)
			sheet.WholeCells = saveAsCSV
			b.sheets, b.unmatched, b.picked = append(b.sheets, sheet), append(b.unmatched, StepSide{step, side}), append(b.picked, unmatched)
		}
	}
	return b.addSummary(runner)
}

func (b *book) addSummary(runner *task.Runner) error {
	var rows []byte
	for _, line := range b.summary {
		rows = append(scan.AppendRow(rows, append(line, "")[:3]), '\n')
	}
	blob, err := runner.Put("summary", rows)
	b.sheets = append(b.sheets, codec.Sheet{Name: "Summary", Header: []string{"Summary of the join", "Left", "Right"}, Blobs: []string{blob},
		Columns: 3, Keep: table.Every(3), WholeCells: "The report has them whole."})
	return err
}

func (b *book) closePicked() {
	for _, unmatched := range b.picked {
		unmatched.Close()
	}
}
