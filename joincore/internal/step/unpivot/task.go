package unpivot

import (
	"bytes"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
)

type args struct {
	input.Args
	Turning *Layout
}

type result struct {
	input.SplitResult
	Part table.Part
	// EmptyRows counts those that gave no row.
	EmptyRows int64
}

var op = task.Define("unpivot", func(env *task.Env, args *args, result *result) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	reader.SetBadRowsAside(env)
	t := newTurner(args.Turning, args.Width())
	out := task.Cached[table.Writer](env.Own)
	out.Reset(env.Create(env.Out), env.Chunk)
	for reader.Next() {
		for _, row := range reader.Rows {
			before := out.Rows
			t.split(reader.Buf, row)
			t.write(out)
			if out.Rows == before {
				result.EmptyRows++
			}
		}
	}
	result.Part = out.Finish()
	return reader.Finish(&result.SplitResult)
})

// turner is a layout at work.
type turner struct {
	*Layout
	// labels has each name as a cell, between two commas.
	labels [][]byte
	blanks *keys.Normalizer
	// cells are those of the present row, and start and end what each of its new rows begins and ends with.
	cells      [][]byte
	start, end []byte
	unquoter   scan.Unquoter
}

func newTurner(layout *Layout, width int) *turner {
	t := &turner{Layout: layout, cells: make([][]byte, width), blanks: keys.Form{}.Normalizer(layout.BlankWords)}
	for _, name := range layout.Names {
		t.labels = append(t.labels, append(scan.AppendCell([]byte{','}, []byte(name), ','), ','))
	}
	return t
}

func (t *turner) split(buf []byte, row scan.Row) {
	start := int(row.Start)
	for i := range t.cells {
		end := scan.CellEnd(buf, start, int(row.End))
		t.cells[i] = buf[start:end]
		start = end + 1
	}
	t.start = t.joined(t.start[:0], t.Kept)
	t.end = append(t.joined(t.end[:0], t.Hidden), '\n')
}

// joined appends some cells, each after a comma.
func (t *turner) joined(dst []byte, columns []int) []byte {
	for _, column := range columns {
		dst = append(dst, ',')
		dst = append(dst, t.cells[column]...)
	}
	return dst
}

func (t *turner) write(out *table.Writer) {
	for i, column := range t.Turned {
		cell := t.cells[column]
		// Most cells start with a digit or a letter.
		if len(cell) == 0 || (cell[0] <= '"' || cell[0] > '~' || t.BlankWords != nil) && t.isBlank(cell) {
			continue
		}
		buf := append(out.Buf, t.start[1:]...)
		buf = append(buf, t.labels[i]...)
		buf = append(buf, cell...)
		if t.Twins != nil {
			buf = t.joined(buf, t.Twins[i:i+1])
		}
		out.Buf = append(buf, t.end...)
		out.Rows++
		out.Drain()
	}
}

func (t *turner) isBlank(cell []byte) bool {
	text := t.unquoter.Text(cell)
	return len(bytes.TrimSpace(text)) == 0 || t.blanks.IsBlankWord(text)
}
