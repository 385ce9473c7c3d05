package engine

import (
	"context"
	"fmt"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// sheetRows is xlsx.MaxRows. Importing that would put the xlsx code into the page.
const sheetRows = 1 << 20

// workbook writes the result, each side's unmatched rows and the summary. A result
// that fits Excel's limits is not refused for the sake of the other sheets.
func (r *Result) workbook(ctx context.Context, s *scope, result task.Sheet) (Output, error) {
	var output Output
	sheets, lines := []task.Sheet{result}, r.Report.Summary()
	for _, side := range spec.Sides {
		saveAsCSV := fmt.Sprintf("To have them whole, save the unmatched %[1]s rows as CSV (--%[1]s-unmatched FILE).", side)
		if r.Report.Table(side).Unmatched >= sheetRows {
			warning := fmt.Sprintf("The unmatched %s rows are more than a sheet holds, so the workbook leaves them out. %s", side, saveAsCSV)
			lines = append(lines, []string{"Left out", warning})
			output.Warnings = append(output.Warnings, warning)
			continue
		}
		unmatched, err := r.Unmatched(ctx, side)
		if err != nil {
			return Output{}, err
		}
		defer unmatched.Close()
		sheet := unmatched.sheet("Unmatched "+side.String(), nil)
		sheet.WholeCells = saveAsCSV
		sheets = append(sheets, sheet)
	}
	summary, err := s.summarySheet(lines)
	if err != nil {
		return Output{}, err
	}
	written, err := s.All(ctx, s.task(task.Task{Op: task.Workbook, Sheets: append(sheets, summary)}, report.Export, "export", delivered))
	if err != nil {
		s.remove("")
		return Output{}, err
	}
	output.Blobs = blobsOf(written[0].Part)
	output.Warnings = append(output.Warnings, written[0].CutCells...)
	return output, nil
}

func (s *scope) summarySheet(lines [][]string) (task.Sheet, error) {
	var rows []byte
	for _, line := range lines {
		rows = append(scan.AppendRow(rows, append(line, "")[:3]), '\n')
	}
	blob, err := s.put("summary", rows)
	return task.Sheet{Name: "Summary", Header: []string{"Summary of the join", "Left", "Right"}, Blobs: []string{blob}, Columns: 3, Keep: allColumns(3),
		WholeCells: "The report has them whole (--report FILE)."}, err
}
