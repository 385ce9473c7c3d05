package sink

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Plain is the format that parts are in already.
var Plain = format.All[0].Text

// Lines rewrites each of a sheet's parts in a text format.
func Lines(r *task.Runner, sheet codec.Sheet, parts []table.Part, text *format.Text) ([]table.Part, error) {
	if *text == *Plain && slices.Equal(sheet.Keep, table.Every(sheet.Columns)) {
		return parts, nil
	}
	converted, calls := make([]table.Part, len(parts)), make([]*task.Call, len(parts))
	for i, part := range parts {
		sheet.Blobs = table.BlobsOf(part)
		calls[i] = convertOp.Call(task.Named(report.Export, "export"), task.Rows, convertArgs{sheet, text}, &converted[i])
	}
	return converted, r.Run(calls...)
}

type convertArgs struct {
	Sheet codec.Sheet
	Text  *format.Text
}

func (a convertArgs) Reads() []string { return a.Sheet.Blobs }

var convertOp = task.Define("convert", func(env *task.Env, args *convertArgs, part *table.Part) error {
	out := env.Create(env.Out)
	var buf []byte
	err := args.Sheet.EachRow(env.Files, env.Reader, func(cells [][]byte) error {
		buf = appendLine(buf, cells, args.Text)
		if len(buf) < env.Chunk {
			return nil
		}
		out.Put(buf)
		buf = buf[:0]
		return env.Err()
	})
	out.Put(buf)
	*part = table.Part{Blob: out.Name, Size: out.Size}
	return err
})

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
		if text.GuardsFormulas && runsAsFormula(cell) {
			cell = append([]byte{'\''}, cell...)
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

func runsAsFormula(cell []byte) bool {
	if len(cell) == 0 {
		return false
	}
	switch cell[0] {
	case '=', '@', '\t', '\r':
		return true
	case '+', '-':
		return !isUnsignedNumber(cell[1:])
	}
	return false
}

func isUnsignedNumber(text []byte) bool {
	const digits = "0123456789"
	rest := bytes.TrimLeft(text, digits+".,")
	if !bytes.ContainsAny(text[:len(text)-len(rest)], digits) {
		return false
	}
	if len(rest) < 2 || rest[0]|0x20 != 'e' {
		return len(rest) == 0
	}
	rest = rest[1:]
	if rest[0] == '+' || rest[0] == '-' {
		rest = rest[1:]
	}
	return len(rest) > 0 && len(bytes.TrimLeft(rest, digits)) == 0
}
