package sink

import (
	"bytes"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/spec"
)

// Convert writes a sheet's rows in a text format.
func Convert(t *task.Task, files *shuffle.Files, reader *scan.Reader, result *task.Result) error {
	out := files.Create(t.Out)
	var buf []byte
	err := EachRow(&t.Sheets[0], files, reader, func(cells [][]byte) error {
		if buf = AppendLine(buf, cells, t.Format); len(buf) >= files.Chunk {
			out.Put(buf)
			buf = buf[:0]
			return files.Err()
		}
		return nil
	})
	out.Put(buf)
	result.Part = task.Part{Blob: out.Name, Size: out.Size}
	return err
}

// Header is what comes before the rows in a text format. names may be nil.
func Header(names []string, format spec.Format) []byte {
	var start []byte
	if format == spec.ExcelCSV {
		start = []byte("\ufeff")
	}
	if names == nil || format == spec.Hadoop {
		return start
	}
	cells := make([][]byte, len(names))
	for i, name := range names {
		cells[i] = []byte(name)
	}
	return AppendLine(start, cells, format)
}

// AppendLine appends one row in a text format.
func AppendLine(dst []byte, cells [][]byte, format spec.Format) []byte {
	if format == spec.Hadoop {
		dst = append(append(dst, cells[0]...), '\t')
		for i, cell := range cells[1:] {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = append(dst, cell...)
		}
		return append(dst, '\n')
	}
	separator, start := byte(','), len(dst)
	if format == spec.TSV {
		separator = '\t'
	}
	for i, cell := range cells {
		if i > 0 {
			dst = append(dst, separator)
		}
		if format == spec.ExcelCSV && runsAsFormula(cell) {
			cell = append([]byte{'\''}, cell...)
		}
		dst = scan.AppendCell(dst, cell, separator)
	}
	if len(dst) == start {
		dst = append(dst, `""`...) // A blank line would read as no row.
	}
	if format == spec.ExcelCSV {
		dst = append(dst, '\r')
	}
	return append(dst, '\n')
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
	if rest = rest[1:]; rest[0] == '+' || rest[0] == '-' {
		rest = rest[1:]
	}
	return len(rest) > 0 && len(bytes.TrimLeft(rest, digits)) == 0
}
