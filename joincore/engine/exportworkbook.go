package engine

import (
	"context"
	"fmt"
	"strconv"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/sink/typing"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// ExportWithReport is Export as a workbook that also has each join's unmatched rows and the summary, whatever the job's
// WithReport says. Those lack every column that does not reach the result, or that keep leaves out.
func (r *Result) ExportWithReport(ctx context.Context, keep []int) ([]Output, error) {
	return r.export(ctx, format.Named(string(spec.XLSX)), keep, r.exportReported)
}

// book is a file of sheets that is being put together.
type book struct {
	Output
	sheets []codec.Sheet
	// unmatched says whose rows each of the sheets after the first holds, and picked has those rows.
	unmatched []StepSide
	picked    []*RowSet
	summary   [][]string
	asText    leftAsText
	// tagged holds the rows that were made again with their tags.
	tagged *task.Runner
}

// add appends a sheet of a result's rows.
func (b *book) add(rows *RowSet, sheet codec.Sheet) error {
	err := rows.typeCells(b.tagged.Within(strconv.Itoa(len(b.sheets))), &sheet, b)
	b.sheets = append(b.sheets, sheet)
	return err
}

// exportEncoded has a codec write the result alone.
func (r *RowSet) exportEncoded(runner *task.Runner, chosen *format.Format, result codec.Sheet) ([]Output, error) {
	b := &book{tagged: runner.Within("tagged")}
	defer b.close()
	if err := b.add(r, result); err != nil {
		return nil, err
	}
	return b.encode(runner, chosen)
}

// exportReported adds the report. A result that fits the format's limits is not refused for the sake of that.
func (r *Result) exportReported(runner *task.Runner, chosen *format.Format, result codec.Sheet) ([]Output, error) {
	leftOut := r.omissions(result.Keep)
	b := &book{tagged: runner.Within("tagged"), summary: leftOut.redact(r.Report).Summary()}
	defer b.close()
	if err := b.add(r.RowSet, result); err != nil {
		return nil, err
	}
	if leftOut.hasAny {
		b.summary = append(b.summary, []string{"Left out", "The columns that the result lacks are on no sheet, and are not quoted here."})
	}
	for _, join := range r.run.Root.Joins() {
		for _, side := range spec.Sides {
			if err := r.addUnmatched(runner.Ctx, b, StepSide{join.Step.Stage, side}, leftOut, chosen.SheetRows); err != nil {
				return nil, err
			}
		}
	}
	if err := b.addSummary(runner); err != nil {
		return nil, err
	}
	return b.encode(runner, chosen)
}

func (r *Result) addUnmatched(ctx context.Context, b *book, from StepSide, leftOut *omissions, sheetRows int64) error {
	whose := from.Side.String()
	if len(r.Report.Steps) > 1 {
		whose = fmt.Sprintf("step %d %s", from.Step+1, from.Side)
	}
	saveAsCSV := fmt.Sprintf("To have them whole, save the unmatched %s rows as CSV.", whose)
	if r.Report.Steps[from.Step].Table(from.Side).Unmatched >= sheetRows {
		warning := fmt.Sprintf("The unmatched %s rows are more than a sheet holds, so the workbook leaves them out. %s", whose, saveAsCSV)
		b.summary = append(b.summary, []string{"Left out", warning})
		b.warn(warning)
		b.Incomplete = append(b.Incomplete, from)
		return nil
	}
	unmatched, err := r.UnmatchedOf(ctx, from.Step, from.Side)
	if err != nil {
		return err
	}
	b.picked = append(b.picked, unmatched)
	keep := leftOut.keptOf(unmatched)
	if keep == nil {
		note := fmt.Sprintf("The unmatched %s rows have no sheet, as the result has none of their columns.", whose)
		b.summary = append(b.summary, []string{"Left out", note})
		return nil
	}
	sheet := unmatched.sheet("Unmatched "+whose, keep)
	sheet.WholeCells = saveAsCSV
	b.unmatched = append(b.unmatched, from)
	return b.add(unmatched, sheet)
}

func (b *book) addSummary(runner *task.Runner) error {
	var rows []byte
	for _, line := range b.summary {
		rows = append(scan.AppendRow(rows, append(line, "")[:3]), '\n')
	}
	blob, err := runner.Put("summary", rows)
	b.sheets = append(b.sheets, codec.Sheet{Name: "Summary", Header: []string{"Summary of the join", "Left", "Right"}, Blobs: []string{blob},
		Columns: 3, Keep: table.Every(3), Cells: []codec.Cells{{}, {Untagged: typing.Figures}, {Untagged: typing.Figures}},
		WholeCells: "The report has them whole."})
	return err
}

func (b *book) encode(runner *task.Runner, chosen *format.Format) ([]Output, error) {
	file, err := sink.Encode(runner, chosen, b.sheets)
	if err != nil {
		return nil, err
	}
	b.take(file.Blob)
	for _, cut := range file.Cuts {
		b.warn(cut.Warning)
		if cut.Sheet <= len(b.unmatched) {
			b.Incomplete = append(b.Incomplete, b.unmatched[cut.Sheet-1])
		}
	}
	return []Output{b.Output}, nil
}

// take makes a written file the output.
func (b *book) take(blob string) {
	b.Blobs = []string{blob}
	for _, columns := range b.asText {
		b.warn(columns.sentence(), columns.remedies...)
	}
}

func (b *book) close() {
	b.tagged.Remove(task.Everything)
	for _, unmatched := range b.picked {
		unmatched.Close()
	}
}
