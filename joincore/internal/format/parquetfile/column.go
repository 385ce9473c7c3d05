package parquetfile

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
)

// columnWriter turns the cells of one column of a row group into the values of its leaves, a batch at a time.
type columnWriter struct {
	*shredder
	typing  *codec.Typing
	encoder *encoder
	// tags is scratch for those of a row.
	tags [][]byte
}

func newColumnWriter(t *dataType, typing *codec.Typing, e *encoder) *columnWriter {
	return &columnWriter{shredder: newShredder(t, 1, 0, e), typing: typing, encoder: e}
}

// add takes the texts of up to scan.BatchSize cells.
func (c *columnWriter) add(buf []byte, cells []scan.Cell, tags tagCells) (err error) {
	switch {
	case c.isNested() || c.typing.HasMadeTruths():
		err = c.addEach(buf, cells, tags)
	case c.Kind == stringKind || c.Kind == jsonKind:
		c.chunk.addTexts(buf, c.chunk.index(buf, c.addLevels(buf, cells, tags)))
	default:
		err = c.addParsed(buf, c.chunk.index(buf, c.addLevels(buf, cells, tags)))
	}
	if err != nil {
		return err
	}
	return c.endRows()
}

// addEach is the way for any type.
func (c *columnWriter) addEach(buf []byte, cells []scan.Cell, tags tagCells) error {
	for row, cell := range cells {
		text := c.typing.AsLiteral(buf[cell.Start:cell.End])
		if len(text) == 0 && c.isBlankNull(buf, tags, row) {
			c.addAbsent(0, 0)
		} else if !c.addCell(text, 0) {
			return c.misfit(text)
		}
	}
	return nil
}

func (c *columnWriter) hasEmptyValue() bool {
	return c.Kind == stringKind || c.Kind == binaryKind && c.Bits == 0
}

func (c *columnWriter) isBlankNull(buf []byte, tags tagCells, row int) bool {
	if !c.hasEmptyValue() {
		return true
	}
	c.tags = tags.appendOf(c.tags[:0], buf, row)
	return c.typing.KindOf(nil, c.tags) == codec.Null
}

// addLevels notes which cells of a leaf are null, and returns the others.
func (c *columnWriter) addLevels(buf []byte, cells []scan.Cell, tags tagCells) []scan.Cell {
	chunk := c.chunk
	chunk.defs = slices.Grow(chunk.defs, len(cells))[:len(chunk.defs)+len(cells)]
	defs := chunk.defs[len(chunk.defs)-len(cells):]
	present := c.encoder.cells[:len(cells)]
	count := 0
	if c.hasEmptyValue() && (c.typing.Tags != nil || !c.isBlankNull(buf, tags, 0)) {
		for row, cell := range cells {
			defs[row] = 0
			if cell.End > cell.Start || !c.isBlankNull(buf, tags, row) {
				defs[row] = 1
				present[count] = cell
				count++
			}
		}
	} else {
		count = dropBlanks(present, defs, cells)
	}
	chunk.pageNulls += len(cells) - count
	return present[:count]
}

// dropBlanks has no branch, as nulls come at random.
func dropBlanks(present []scan.Cell, defs []uint16, cells []scan.Cell) (count int) {
	defs = defs[:len(cells)]
	for i, cell := range cells {
		isFilled := (cell.Start - cell.End) >> 31
		defs[i] = uint16(isFilled)
		present[count] = cell
		count += int(isFilled)
	}
	return count
}

// addParsed takes cells that are not null.
func (c *columnWriter) addParsed(buf []byte, cells []scan.Cell) error {
	numbers := c.encoder.numbers[:]
	for {
		usual := parseUsual(numbers, c.dataType, buf, cells)
		c.chunk.addNumbers(numbers[:usual])
		if usual == len(cells) {
			return nil
		}
		text := buf[cells[usual].Start:cells[usual].End]
		var ok bool
		c.plain, ok = appendParsed(c.plain[:0], c.dataType, c.size, text)
		if !ok {
			return c.misfit(text)
		}
		c.chunk.addValue(c.plain)
		cells = cells[usual+1:]
	}
}

func (c *columnWriter) misfit(text []byte) error {
	return fault.New(fault.Value, "%s does not fit the type that the column %s has in its Parquet file", human.Quote(string(text)), human.Quote(c.Name)).
		Try("Save the result as CSV or JSON.")
}
