package totals

import (
	"bytes"
	"cmp"
	"encoding/binary"

	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// date is the earliest or the latest of some cells. Its text has the day as 2025-01-31, and any time of day as it was written.
type date struct {
	moment value.Instant
	text   []byte
}

// beats takes the longer spelling of one moment, so that the order of the rows makes no difference.
func (d *date) beats(op spec.Operation, other *date) bool {
	order := d.moment.Compare(other.moment)
	if op == spec.Min {
		order = -order
	}
	return cmp.Or(order, len(d.text)-len(other.text), bytes.Compare(d.text, other.text)) > 0
}

// addDate copies the date if it is the best so far.
func (f *figure) addDate(op spec.Operation, other *date) {
	if f.date == nil {
		f.date = &date{}
	} else if !other.beats(op, f.date) {
		return
	}
	f.date.moment = other.moment
	f.date.text = append(f.date.text[:0], other.text...)
}

func (d *date) encode(dst []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(d.text))), d.text...)
}

func decodeDate(src []byte) (_ *date, rest []byte) {
	size, start := binary.Uvarint(src)
	end := start + int(size)
	moment, _ := value.ReadInstant(src[start:end], "")
	return &date{moment, src[start:end]}, src[end:]
}

// addDates is addAmounts for a column of dates.
func (c *Combiner) addDates(number int, column *scan.Column, groups []int) int {
	for row, group := range groups {
		if !c.addDateCell(&c.figures[number][group], number, column.At(row)) {
			return row
		}
	}
	return len(groups)
}

// addDateCell reports false at a stop.
func (c *Combiner) addDateCell(to *figure, number int, cell []byte) bool {
	text, total := bytes.TrimSpace(c.unquoter.Text(cell)), &c.plan.Totals[number]
	if len(text) == 0 || c.totalKeys[number].IsBlankWord(text) {
		return true
	}
	notation := value.Notation{DateOrder: total.DateOrder}
	moment, outcome := notation.ReadInstant(text)
	if outcome != value.Read {
		c.partial.Stop = &Stop{number, locate.NewExcerpt(text), outcome == value.Unsettled}
		return false
	}
	day, clock, _ := notation.CutDay(text)
	c.scratch = append(day.Append(c.scratch[:0]), clock...)
	to.addDate(total.Op, &date{moment, c.scratch})
	to.cells++
	return true
}

func isDate(text []byte) bool {
	_, outcome := value.ReadInstant(text, spec.DayFirst)
	return outcome == value.Read
}
