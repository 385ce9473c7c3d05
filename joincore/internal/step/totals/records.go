package totals

import (
	"bytes"
	"encoding/binary"

	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// A combiner shuffles two kinds of record. Both keys start with the group's key: a hash, a length, and so many bytes
// of the compared form. That is the text of a single cell, or a plain row of several. Without cells, the key is one byte.
//
// A group's record has nothing more in its key. Its value is the position of its first row, its rows,
// the figure of each total but a count, and its cells as they stood, unless the key has just those.
//
// A record for a distinct total goes on with the total's number and one value.
// Sorting so brings each group's records together, with equal values side by side.
const groupKeyHead = 8

// groupKeyIn returns the start of a record's key.
func (p *Plan) groupKeyIn(key []byte) []byte {
	if len(p.GroupBy) == 0 {
		return key[:1]
	}
	return key[:groupKeyHead+word.Load32(key, 4)]
}

// hashedPart is what chooses a group's reducer: its compared form, which for one cell is its text, as in Hadoop.
func hashedPart(groupKey []byte) []byte { return groupKey[min(groupKeyHead, len(groupKey)):] }

// appendTo starts the value of a group's record.
func (g groupCount) appendTo(dst []byte, keyHasCells bool) []byte {
	rows := uint64(g.rows) << 1
	if keyHasCells {
		rows++
	}
	return binary.AppendUvarint(binary.LittleEndian.AppendUint64(dst, uint64(g.first)), rows)
}

func readCount(value []byte) (_ groupCount, keyHasCells bool, rest []byte) {
	rows, size := binary.Uvarint(value[8:])
	return groupCount{first: int64(word.Load(value, 0)), rows: int64(rows >> 1)}, rows&1 != 0, value[8+size:]
}

// flush shuffles all that the combiner holds.
func (c *Combiner) flush() {
	c.makeKeys()
	for group := range c.counts {
		c.sendGroup(group)
	}
	for number := range c.values.Len() {
		held := c.values.Text(number)
		c.sendValue(int(word.Load32(held, 0)), int(word.Load32(held, 4)), held[8:])
	}
	c.forget()
}

func (c *Combiner) sendGroup(group int) {
	key, cells := c.keys.At(group), c.cellsOf(group)
	keyHasCells := bytes.Equal(hashedPart(key), cells)
	slice := int(c.slices[group])
	record := append(c.out.Begin(slice), key...)
	keyEnd := len(record)
	record = c.counts[group].appendTo(record, keyHasCells)
	for i := range c.plan.Totals {
		switch c.plan.Totals[i].Op {
		case spec.Count:
		case spec.Distinct:
			record = new(figure).encode(record)
		default:
			record = c.figures[i][group].encode(record)
		}
	}
	if !keyHasCells {
		record = append(record, cells...)
	}
	c.out.End(slice, record, keyEnd)
	if c.plan.Traced {
		c.traceGroup(group)
	}
}

// sendValue passes over a blank.
func (c *Combiner) sendValue(group, total int, cell []byte) {
	compared := c.compared(c.totalKeys[total], cell)
	if len(compared) == 0 {
		return
	}
	slice := int(c.slices[group])
	if len(c.plan.GroupBy) == 0 {
		slice = sorting.SliceOf(word.Hash(c.plan.Seed, compared, 0, len(compared)), c.plan.Reducers*c.plan.Slices)
	}
	record := append(c.out.Begin(slice), c.keys.At(group)...)
	record = append(binary.AppendUvarint(record, uint64(total)), compared...)
	c.out.End(slice, record, len(record))
}

// compared returns a cell's compared form, which holds until the next call.
func (c *Combiner) compared(normalizer *keys.Normalizer, cell []byte) []byte {
	if normalizer.Keeps(cell) {
		return cell
	}
	c.scratch = word.Room(normalizer.Append(c.scratch[:0], c.unquoter.Text(cell)), 0)
	return c.scratch
}

// makeKeys gives each group that has none its key and its slice.
func (c *Combiner) makeKeys() {
	buf := c.keys.Buf
	for group := len(c.slices); group < len(c.counts); group++ {
		start, slice := len(buf), 0
		if len(c.groupKeys) == 0 {
			buf = append(buf, 0)
		} else {
			compared := c.comparedRow(c.cellsOf(group))
			hash := word.Hash(c.plan.Seed, compared, 0, len(compared))
			buf = binary.LittleEndian.AppendUint32(binary.BigEndian.AppendUint32(buf, hash), uint32(len(compared)))
			buf = append(buf, compared...)
			slice = keys.Reducer(compared, c.plan.Reducers)*c.plan.Slices + sorting.SliceOf(hash, c.plan.Slices)
		}
		c.keys.Cells = append(c.keys.Cells, scan.Cell{Start: uint32(start), End: uint32(len(buf))})
		c.slices = append(c.slices, uint32(slice))
	}
	c.keys.Buf = buf
}

// comparedRow is the like of compared for all of a group's cells.
func (c *Combiner) comparedRow(cells []byte) []byte {
	if len(c.groupKeys) == 1 {
		return c.compared(c.groupKeys[0], cells)
	}
	row, start := c.row[:0], 0
	for _, normalizer := range c.groupKeys {
		end := scan.CellEnd(cells, start, len(cells))
		if cell := cells[start:end]; normalizer.Keeps(cell) {
			row = append(row, cell...)
		} else {
			row = scan.AppendCell(row, c.compared(normalizer, cell), ',')
		}
		row = append(row, ',')
		start = end + 1
	}
	c.row = word.Room(row, 0)
	return c.row[:len(row)-1]
}
