package keys

import (
	"slices"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// TakesPlainValues reports whether the tail has values that, if they are written plainly, need no notation and no rule.
func (s *Spec) TakesPlainValues() bool {
	if s.Tail == nil || !s.Tail.HasNotation() || s.Tail.Kind == spec.AddsUp || s.Tail.As == report.Times || s.Tail.As == report.Addresses {
		return false
	}
	return len(s.BlankWords) == 0 && !s.Tail.Forms[0].Has(spec.Date)
}

// plainKeys is the fast path for keys with a tail: clean equal parts and plain values. It goes a column at a time, as
// the calls for each cell would cost more than its reading in wasm. Other rows are left with an empty span.
func (e *Extractor) plainKeys(buf []byte, found []Span) []byte {
	lows, highs := e.readPlainValues()
	equals, room := e.cells[:len(e.parts)], len(found)*(2*value.InstantKeySize+1)
	for part := range equals {
		if !e.parts[part].keepsClean {
			return buf
		}
		room += dropUnclean(lows, &equals[part])
	}
	buf = word.Room(buf, room)
	end, isHighHeld := len(buf), !e.spec.Tail.ExcludeHigh
	for i, low := range lows {
		if low.Size == 0 || highs != nil && (highs[i].Size == 0 || low.IsAbove(highs[i])) {
			continue
		}
		start := end
		for part := range equals {
			cell := equals[part].Cells[i]
			word.Copy(buf, end, buf, int(cell.Start), int(cell.End-cell.Start))
			end += int(cell.End-cell.Start) + 1
			word.Store32(buf, end-1, partSeparator)
		}
		end = storeKey(buf, end, low)
		if highs != nil {
			end = storeKey(buf, end, highs[i])
			if isHighHeld {
				word.Store32(buf, end, justAbove)
				end++
			}
		}
		found[i] = Span{uint32(start), uint32(end)}
	}
	return buf[:end]
}

func storeKey(buf []byte, at int, key value.PlainKey) (end int) {
	word.Store(buf, at, key.Head)
	word.Store32(buf, at+8, uint32(key.Last))
	return at + int(key.Size)
}

// readPlainValues reads the batch's values, or both ends of its ranges.
func (e *Extractor) readPlainValues() (lows, highs []value.PlainKey) {
	var ends [2][]value.PlainKey
	for end := range e.tails {
		column := &e.cells[len(e.parts)+end]
		e.plain[end] = slices.Grow(e.plain[end][:0], len(column.Cells))[:len(column.Cells)]
		ends[end] = e.plain[end]
		if !e.spec.Tail.HoldsInstants() {
			value.ReadPlainAmounts(ends[end], column)
		} else {
			value.ReadPlainInstants(ends[end], column, end == 1 && !e.spec.Tail.ExcludeHigh && e.tails[end].Ends != value.Moments)
		}
		for i, key := range ends[end] {
			if key.Size == 0 && column.Cells[i].End > column.Cells[i].Start {
				e.Stats.NotPlain++
			}
		}
	}
	return ends[0], ends[1]
}

// dropUnclean empties the key of each row whose cell is not its own compared form, has bytes to escape or may be damaged.
// It returns the room that the cells take in keys.
func dropUnclean(keys []value.PlainKey, column *scan.Column) (room int) {
	buf := column.Buf
	for i, cell := range column.Cells {
		start, end := int(cell.Start), int(cell.End)
		var seen, low uint64
		pos := start
		for ; end-pos >= 8; pos += 8 {
			w := word.Load(buf, pos)
			seen, low = seen|w, low|word.Below(w, partEscape+1)
		}
		w := word.Load(buf, pos)
		seen, low = seen|word.Head(w, end-pos), low|word.Head(word.Below(w, partEscape+1), end-pos)
		if low != 0 || end == start || !hasCleanEnds(buf, start, end) || seen&word.Tops != 0 && !isSettled(buf[start:end]) {
			keys[i].Size = 0
		}
		room += end - start + 1
	}
	return room
}
