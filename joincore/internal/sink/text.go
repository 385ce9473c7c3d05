package sink

import (
	"bytes"
	"errors"
	"slices"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/formula"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Plain is the format that parts are in already.
var Plain = format.All[0].Text

// LineBreak is the error for a cell with one, in a format that has no way to write it.
type LineBreak struct {
	// Row counts from 0, and Column among the kept ones.
	Row    int64
	Column int
	Cell   locate.Excerpt
}

func (*LineBreak) Error() string { return "a cell has a line break" }

// Lines rewrites each of a sheet's parts in a text format. The first cell that does not fit gives a *LineBreak.
func Lines(r *task.Runner, sheet codec.Sheet, parts []table.Part, text *format.Text) ([]table.Part, error) {
	if *text == *Plain && slices.Equal(sheet.Keep, table.Every(sheet.Columns)) {
		return parts, nil
	}
	results := make([]converted, len(parts))
	var written []table.Part
	var rowsBefore int64
	inOrder := task.NewInOrder(len(parts), func(i int) error {
		if refused := results[i].Refused; refused != nil {
			refused.Row += rowsBefore
			return refused
		}
		written = append(written, results[i].Part)
		rowsBefore += parts[i].Rows
		return nil
	})
	calls := make([]*task.Call, len(parts))
	for i, part := range parts {
		sheet.Blobs = table.BlobsOf(part)
		calls[i] = inOrder.After(convertOp.Call(task.Named(report.Export, "export"), task.Rows, convertArgs{sheet, text}, &results[i]), i)
	}
	err := r.Run(calls...)
	return written, err
}

type converted struct {
	Part    table.Part
	Refused *LineBreak `json:",omitempty"`
}

type convertArgs struct {
	Sheet codec.Sheet
	Text  *format.Text
}

func (a convertArgs) Reads() []string { return a.Sheet.Blobs }

var convertOp = task.Define("convert", func(env *task.Env, args *convertArgs, result *converted) error {
	out := env.Create(env.Out)
	var buf []byte
	var row int64
	err := args.Sheet.EachRow(env.Files, env.Reader, func(cells [][]byte) error {
		start := len(buf)
		buf = appendLine(buf, cells, args.Text)
		if args.Text.KeyAndValue && hasLineBreak(buf[start:len(buf)-len(args.Text.End)]) {
			column := slices.IndexFunc(cells, hasLineBreak)
			result.Refused = &LineBreak{Row: row, Column: column, Cell: locate.NewExcerpt(cells[column])}
			return errFound
		}
		row++
		if len(buf) < env.Chunk {
			return nil
		}
		out.Put(buf)
		buf = buf[:0]
		return env.Err()
	})
	if errors.Is(err, errFound) {
		return nil
	}
	out.Put(buf)
	result.Part = table.Part{Blob: out.Name, Size: out.Size}
	return err
})

// hasLineBreak counts a lone CR too, as Hadoop's reader does.
func hasLineBreak(text []byte) bool {
	return bytes.IndexByte(text, '\n') >= 0 || bytes.IndexByte(text, '\r') >= 0
}

// Header is what comes before the rows in a text format. names may be nil.
func Header(names []string, text *format.Text) []byte {
	if names == nil || text.KeyAndValue {
		return []byte(text.Start)
	}
	cells := make([][]byte, len(names))
	for i, name := range names {
		cells[i] = []byte(name)
	}
	return appendLine([]byte(text.Start), cells, text)
}

func appendLine(dst []byte, cells [][]byte, text *format.Text) []byte {
	if text.KeyAndValue {
		return append(appendKeyAndValue(dst, cells, text.Separator), text.End...)
	}
	start := len(dst)
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, text.Separator)
		}
		if text.GuardsFormulas && formula.NeedsGuard(cell) {
			cell = append([]byte{formula.Guard}, cell...)
		}
		dst = scan.AppendCell(dst, cell, text.Separator)
	}
	if len(dst) == start {
		dst = append(dst, `""`...) // A blank line would read as no row.
	}
	return append(dst, text.End...)
}

func appendKeyAndValue(dst []byte, cells [][]byte, separator byte) []byte {
	dst = append(append(dst, cells[0]...), '\t')
	for i, cell := range cells[1:] {
		if i > 0 {
			dst = append(dst, separator)
		}
		dst = append(dst, cell...)
	}
	return dst
}
