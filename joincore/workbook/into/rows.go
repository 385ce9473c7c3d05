package into

import (
	"bytes"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// tableRows says where the table that was read lies in its sheet. Rows count from 0.
type tableRows struct {
	// top and bottom take in the header and the total rows.
	top, bottom int
	// header is the row for the names, or -1.
	header int
	// data has the sheet's row for each of the table's.
	data []int
}

// findRows reads the table as the job did.
func findRows(a *codec.Addition, o *original, files *shuffle.Files, reader *scan.Reader) (*tableRows, error) {
	heights, err := linesOfRows(o)
	if err != nil {
		return nil, err
	}
	text, err := files.Open(a.Text)
	if err != nil {
		return nil, err
	}
	lines, err := mapLines(scan.NewRecords(files.Ctx, text, &a.Layout, 0), a.Layout.Start, heights)
	if err != nil {
		return nil, err
	}
	rows := &tableRows{header: -1}
	reader.Chunk = files.Chunk
	reader.SkipBad = false
	reader.Reset(files.Ctx, text, a.Layout, scan.Split{From: a.Layout.Start, To: a.TextSize, Exact: true})
	for reader.Next() {
		for _, row := range reader.Rows {
			if int(row.Line) < len(lines.rows) {
				rows.data = append(rows.data, lines.rows[row.Line])
			}
		}
	}
	if err := reader.Err(); err != nil {
		return nil, err
	}
	if int64(len(rows.data)) != a.Added.Rows {
		return nil, refuse(fault.Usage, "", "the sheet has %s, and the result %s", human.Count(len(rows.data), "row"), human.Number(a.Added.Rows))
	}
	rows.enclose(lines.above[max(len(lines.above)-a.HeaderRows, 0):], lines.leftOut)
	// A total in the last row leaves no blank line, as the text ends before it.
	if a.LeftOut > len(lines.leftOut) {
		below := heights[min(rows.bottom+1, len(heights)):]
		rows.bottom += 1 + slices.IndexFunc(below, func(lines int) bool { return lines > 0 })
	}
	return rows, nil
}

// lineMap leads from a sheet's text to its rows. A reader tells lines, which are more than rows if cells hold line breaks.
type lineMap struct {
	// above has the filled rows above the data, and rows has the row of each line from there on.
	above, rows []int
	leftOut     []int
}

func mapLines(records *scan.Records, dataStart int64, heights []int) (m lineMap, _ error) {
	for row := 0; records.Next(); row++ {
		if records.Start < dataStart {
			if records.Filled() > 0 {
				m.above = append(m.above, row)
			}
			continue
		}
		lines := records.Lines
		// A row that was left out has a blank line for each of its own.
		if len(records.Raw) == 1 && row < len(heights) && heights[row] > 0 {
			m.leftOut = append(m.leftOut, row)
			for lines < heights[row] && records.Next() {
				lines++
			}
		}
		for range lines {
			m.rows = append(m.rows, row)
		}
	}
	return m, records.Err()
}

func (r *tableRows) enclose(header, leftOut []int) {
	if len(header) > 0 {
		r.header = header[len(header)-1]
	}
	if all := slices.Concat(header, r.data, leftOut); len(all) > 0 {
		r.top = slices.Min(all)
		r.bottom = slices.Max(all)
	}
}

// linesOfRows counts the lines that each row takes as text, or has 0 for an empty one.
func linesOfRows(o *original) (heights []int, _ error) {
	_, err := o.Rows(o.tab, func(row *book.Row) error {
		if row.Number <= len(heights) {
			return refuse(fault.Input, saveAsXLSX, "the sheet's file has row %d out of order", row.Number)
		}
		lines := 1
		for _, cell := range row.Cells {
			lines += bytes.Count(cell, []byte("\n")) + bytes.Count(cell, []byte("\r")) - bytes.Count(cell, []byte("\r\n"))
		}
		heights = append(heights, make([]int, row.Number-len(heights))...)
		heights[row.Number-1] = lines
		return nil
	})
	return heights, err
}
