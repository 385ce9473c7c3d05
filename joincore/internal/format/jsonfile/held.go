package jsonfile

import (
	"context"
	"io"
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/scan"
)

// held is a file whose rows can only be put together from all of it. It has places in the window, which is the whole file.
type held struct {
	*converter
	rows []heldRow
	// cells are those of ByColumn, and names its columns.
	cells []heldCell
	names []string
	// hasLabels says that the labels are more than the rows' numbers, and areIntegers that all are keys which spell one.
	hasLabels, areIntegers bool
}

type heldRow struct {
	label, line int32
	// first is where its value is. In ByColumn, first and last are among the cells.
	first, last int32
}

type heldCell struct{ at, column, next int32 }

// convertHeld gives all rows to the first split, and none to the others.
func (c *converter) convertHeld(ctx context.Context, piece *Piece, w io.Writer) error {
	d := c.Document
	c.columns.start(nil)
	if c.Split.From != d.Start || !c.Split.Exact {
		c.base = d.End
		piece.Read.Begin = d.End
		return nil
	}
	piece.Read.Begin = d.Start
	if err := d.checkHeldSize(); err != nil {
		return fault.From(err).At(1)
	}
	if err := c.load(int(d.End - d.Start)); err != nil {
		return err
	}
	h := &held{converter: c, names: d.Names, areIntegers: d.Shape != Labelled}
	gather := map[Shape]func() error{ByColumn: h.gatherColumns, ByRow: h.gatherRows, Labelled: h.gatherArrays}[d.Shape]
	if err := gather(); err != nil {
		return err
	}
	lines := c.lines
	if err := h.write(ctx, piece, w); err != nil {
		return err
	}
	c.pos = c.filled
	c.lines = lines
	return nil
}

// addRow starts a row whose value is at pos.
func (h *held) addRow(label []byte, at int) {
	h.hasLabels = h.hasLabels || string(label) != strconv.Itoa(len(h.rows))
	h.areIntegers = h.areIntegers && isInteger(string(label))
	h.rows = append(h.rows, heldRow{label: int32(at), line: int32(h.lines), first: int32(h.pos)})
}

func (h *held) gatherRows() error {
	return h.members(func(label []byte, at int) error {
		h.addRow(label, at)
		return h.skip()
	})
}

func (h *held) gatherColumns() error {
	byLabel := map[string]int{}
	inFirst := 0
	err := h.members(func(name []byte, _ int) error {
		h.names = append(h.names, string(name))
		switch {
		case len(name) > maxNameSize:
			return h.nameTooLong(string(name))
		case len(h.names) >= scan.MaxColumns:
			return h.tooWide()
		}
		err := h.members(func(label []byte, at int) error {
			cell := int32(len(h.cells))
			row, isKnown := byLabel[string(label)]
			if isKnown {
				h.cells[h.rows[row].last].next = cell
			} else {
				row = len(h.rows)
				byLabel[string(label)] = row
				h.addRow(label, at)
				h.rows[row].first = cell
			}
			h.rows[row].last = cell
			h.cells = append(h.cells, heldCell{at: int32(h.pos), column: int32(len(h.names) - 1), next: -1})
			return h.skip()
		})
		if len(h.names) == 1 {
			inFirst = len(h.rows)
		}
		return err
	})
	if h.hasLabels && inFirst < len(h.rows) {
		h.orderByNumber(byLabel)
	}
	return err
}

// orderByNumber is for labels that only seem out of order, as the first column lacks some.
func (h *held) orderByNumber(byLabel map[string]int) {
	ordered := make([]heldRow, len(h.rows))
	var line int32
	for i := range ordered {
		row, isKnown := byLabel[strconv.Itoa(i)]
		if !isKnown {
			return
		}
		ordered[i] = h.rows[row]
		line = max(line, ordered[i].line)
		ordered[i].line = line
	}
	h.rows = ordered
	h.hasLabels = false
}

func (h *held) gatherArrays() error {
	var labels []int32
	err := h.members(func([]byte, int) error {
		switch h.offset() {
		case h.Document.Labels:
			return h.elements(func() error {
				labels = append(labels, int32(h.pos))
				return h.skip()
			})
		case h.Document.Data:
			return h.elements(func() error {
				h.addRow(nil, 0)
				return h.skip()
			})
		}
		return h.skip()
	})
	if err != nil {
		return err
	}
	if len(labels) != len(h.rows) {
		return h.failure(fault.Input, "the JSON has %s in its index, but %s", human.Count(len(labels), "label"), human.Count(len(h.rows), "row")).
			Try("Save the file again.")
	}
	for i, label := range labels {
		h.rows[i].label = label
	}
	return nil
}

func (h *held) write(ctx context.Context, piece *Piece, w io.Writer) error {
	if h.hasLabels {
		name := "index"
		if slices.Contains(h.names, name) {
			name = "level_0" // As pandas has it.
		}
		h.names = slices.Concat([]string{name}, h.names)
	}
	h.columns.start(h.names)
	var out []byte
	var written int64
	for i, row := range h.rows {
		if i == 0 {
			piece.Lead = int64(row.line)
		}
		if err := h.takeRow(row); err != nil {
			return err
		}
		out = h.appendRow(out, int64(h.rows[min(i+1, len(h.rows)-1)].line-row.line))
		piece.Read.Rows++
		if h.IsHead && written+int64(len(out)) > h.Split.To-h.Split.From {
			break
		}
		if len(out) >= h.chunk {
			if err := h.flush(w, out, piece); err != nil {
				return err
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			written += int64(len(out))
			out = out[:0]
		}
	}
	_, err := w.Write(out)
	return err
}

func (h *held) takeRow(row heldRow) (err error) {
	h.lines = int64(row.line)
	h.startRow()
	first := 0
	if h.hasLabels {
		first = 1
		if err := h.takeLabel(int(row.label)); err != nil {
			return err
		}
	}
	h.pos = int(row.first)
	switch {
	case h.Document.Shape == ByColumn:
		for cell := row.first; cell >= 0 && err == nil; cell = h.cells[cell].next {
			h.pos = int(h.cells[cell].at)
			err = h.value(h.columns.at(first+int(h.cells[cell].column)), 1)
		}
	case h.Document.Shape == Labelled:
		err = h.array(first)
	case h.skipSpace() == '{':
		err = h.object(&h.columns.root, 1)
	default:
		err = h.notARow()
	}
	if h.size > scan.MaxRowSize {
		return h.rowTooLong()
	}
	return err
}

func (h *held) takeLabel(at int) error {
	h.pos = at
	// A key is a string, whatever the label was.
	if h.areIntegers && h.buf[at+1] != '\\' {
		h.pos++
	}
	if h.skipSpace() == '{' {
		return h.putCompact(h.columns.at(0), 1)
	}
	return h.value(h.columns.at(0), 1)
}
