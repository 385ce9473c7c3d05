package parquetfile

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// stride is a cell of each row, and the commas up to the next that is read.
type stride struct {
	// cursor is nil for a cell that is not read.
	cursor *cursor
	commas int
	text   []byte
	cells  []span
}

// blanks stand in for the cells of a column that is not read.
var blanks [batchSize]span

// planStrides leaves none if a column that is read is no leaf.
func (r *rows) planStrides() {
	r.strides = r.strides[:0]
	for i, c := range r.flat {
		last := len(r.strides) - 1
		switch {
		case c == nil && (r.columns[i].IsRangeIndex || r.cursors[r.columns[i].first] != nil):
			r.strides = nil
			return
		case c == nil && last >= 0 && r.strides[last].commas < 8:
			r.strides[last].commas++
		default:
			r.strides = append(r.strides, stride{cursor: c, commas: 1, cells: blanks[:]})
		}
	}
}

// AppendReady implements scan.Source. It leaves to AppendRow each row at which a batch or a row group ends, or dst must grow.
func (r *rows) AppendReady(dst []byte, ends []uint32) (_ []byte, count int) {
	if r.strides == nil || r.Only != nil || r.left <= 1 {
		return dst, 0
	}
	count = int(min(int64(min(len(ends), batchSize)), r.left-1))
	for i := range r.strides {
		s := &r.strides[i]
		if c := s.cursor; c != nil {
			s.text = c.text
			s.cells = c.cells[c.at:c.count]
			count = min(count, len(s.cells))
		}
	}
	count = putRows(dst, ends[:count], r.strides)
	if count == 0 {
		return dst, 0
	}
	for i := range r.strides {
		if c := r.strides[i].cursor; c != nil {
			c.at += count
		}
	}
	size := int(ends[count-1]) + 1
	r.left -= int64(count)
	r.row += int64(count)
	r.made += int64(size - len(dst))
	return dst[:size], count
}

// putRows writes rows into the spare capacity of dst, and returns how many it had room for.
func putRows(dst []byte, ends []uint32, strides []stride) int {
	at := len(dst)
	limit := min(cap(dst)-word.Slack, at+scan.MaxRowSize)
	for row := range ends {
		for i := range strides {
			s := &strides[i]
			cell := s.cells[row]
			size := int(cell.end - cell.start)
			if at+size+8 > limit {
				return row
			}
			for k := 0; k < size; k += 16 {
				word.CopyPair(dst, at+k, s.text, int(cell.start)+k)
			}
			word.Store(dst, at+size, word.Ones*',')
			at += size + s.commas
		}
		word.Store32(dst, at-1, '\n')
		ends[row] = uint32(at - 1)
	}
	return len(ends)
}
