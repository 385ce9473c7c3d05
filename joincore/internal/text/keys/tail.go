package keys

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"mrjoin/joincore/internal/text/globe"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Tail is the part of a key that a condition reads. It follows the equal parts, each of which then ends with a 0.
//
// A value is its sort key, so keys sort by their equal parts and then by value. A range is two of those: the least
// that it holds, and the least that lies above it. A text is in its compared form. A part of a sum is its amount,
// followed by the value that limits its reach, if there is one.
type Tail struct {
	Kind spec.ConditionKind
	// Columns has one column, or two as in spec.Condition.
	Columns []int
	Forms   []Form
	// As is the kind of their values, once that is settled. For a sum it is that of the last column.
	As report.ValueKind `json:",omitempty"`
	// IsSearched marks the text in which keys are sought, as against those keys.
	IsSearched  bool `json:",omitempty"`
	ExcludeHigh bool `json:",omitempty"`
}

const (
	// These sort before and after every sort key.
	openLow, openHigh = "\x00\x00", "\xff\xff"
	// justAbove makes a sort key greater, but not as great as the next.
	justAbove = 1
)

// The sort keys of the times 00:00 and 24:00.
var (
	startOfDay = string(value.Seconds(0).AppendSortKey(nil))
	endOfDay   = string(value.Seconds(24 * time.Hour).AppendSortKey(nil))
)

// IsRange reports whether the columns are the two ends of a range.
func (t *Tail) IsRange() bool { return t.Kind.HasRanges() && len(t.Columns) == 2 }

// HasNotation reports whether its cells are values that a file may write in several ways.
func (t *Tail) HasNotation() bool { return t.Kind != spec.InText && t.Kind != spec.NearestPlace }

// HoldsInstants reports whether the sort keys are those of instants. All others are those of amounts.
func (t *Tail) HoldsInstants() bool { return t.As == report.Instants }

// HasTimeUnit reports whether the distance between two values is a time.
func (t *Tail) HasTimeUnit() bool { return t.As == report.Instants || t.As == report.Times }

func (e *Extractor) keysWithTails(buf []byte, rows []scan.Row, found []Span) []byte {
	for i, column := range e.columns {
		e.cells[i].Take(buf, rows, column, e.Width)
	}
	clear(found)
	if e.spec.TakesPlainValues() {
		buf = e.plainKeys(buf, found)
	}
	for i, key := range found {
		if key.End == 0 {
			start := len(buf)
			buf = roomy(e.appendKeyWithTail(buf, rows[i], i))
			found[i] = Span{uint32(start), uint32(len(buf))}
		}
	}
	return buf
}

// appendKeyWithTail is for the row at place i of its batch.
func (e *Extractor) appendKeyWithTail(buf []byte, row scan.Row, i int) []byte {
	start, blank := len(buf), false
	for part := range e.parts {
		size := len(buf)
		buf = e.appendEscaped(buf, row, part)
		blank = blank || len(buf) == size
		if part == len(e.parts)-1 {
			buf = e.appendTailCurrency(buf, i)
		}
		buf = roomy(append(buf, partSeparator))
	}
	size := len(buf)
	buf = e.appendTail(buf, row, i)
	if blank || len(buf) == size {
		e.Stats.Blank++
	}
	if blank && !e.spec.MatchBlank || len(buf) == size {
		return buf[:start]
	}
	return buf
}

// appendTailCurrency ends the equal parts with the currency of the value, where amounts are told apart by theirs.
func (e *Extractor) appendTailCurrency(buf []byte, i int) []byte {
	for end, form := range e.tails {
		if form.Currencies == nil {
			break
		}
		money, _ := value.ReadMoney(e.unquoter.Text(e.cells[len(e.parts)+end].At(i)), form.Decimal)
		if money.Currency != 0 {
			return form.Currencies.Find(money.Currency).Append(append(buf, ' '))
		}
	}
	return buf
}

// appendTail appends nothing for a row that can match nothing.
func (e *Extractor) appendTail(buf []byte, row scan.Row, i int) []byte {
	tail, start, cells := e.spec.Tail, len(buf), e.cells[len(e.parts):]
	text := e.unquoter.Text(cells[0].At(i))
	switch tail.Kind {
	case spec.InText:
		return e.tails[0].Append(buf, text)
	case spec.NearestPlace:
		return e.appendPlace(buf, row, i)
	case spec.AddsUp:
		return e.appendPartOfSum(buf, i)
	}
	buf = e.tails[0].appendSortKey(buf, tail.As, text, false)
	if len(cells) == 1 {
		return buf
	}
	if len(buf) == start {
		buf = append(buf, openLow...)
	}
	middle := len(buf)
	buf = e.tails[1].appendSortKey(buf, tail.As, e.unquoter.Text(cells[1].At(i)), !tail.ExcludeHigh)
	if tail.As == report.Times && string(buf[middle:]) == startOfDay && string(buf[start:middle]) > startOfDay {
		buf = append(buf[:middle], endOfDay...) // The shift from 16:00 to 00:00 ends at 24:00.
	}
	switch {
	case len(buf) == middle:
		return append(buf, openHigh...)
	case bytes.Compare(buf[start:middle], buf[middle:]) > 0:
		e.Stats.Backwards.Note(e.unquoter.Text(cells[0].At(i)), row)
	}
	if !tail.ExcludeHigh {
		buf = append(buf, justAbove)
	}
	return buf
}

func (e *Extractor) appendPlace(buf []byte, row scan.Row, i int) []byte {
	var place globe.Place
	isWhole := true
	for axis := range place {
		text := e.unquoter.Text(e.cells[len(e.parts)+axis].At(i))
		degrees, ok := globe.Axis(axis).ReadDegrees(text)
		if len(e.spec.BlankWords) > 0 && e.tails[axis].IsBlankWord(text) {
			ok = false
		} else if !ok && len(bytes.TrimSpace(text)) > 0 {
			e.Stats.NoDegrees[axis].Note(text, row)
		}
		place[axis] = degrees
		isWhole = isWhole && ok
	}
	if !isWhole {
		return buf
	}
	return place.AppendKey(buf)
}

func (e *Extractor) appendPartOfSum(buf []byte, i int) []byte {
	start := len(buf)
	for column, as := range []report.ValueKind{report.Amounts, e.spec.Tail.As}[:len(e.tails)] {
		size := len(buf)
		buf = e.tails[column].appendSortKey(buf, as, e.unquoter.Text(e.cells[len(e.parts)+column].At(i)), false)
		if len(buf) == size {
			return buf[:start]
		}
	}
	return buf
}

// appendSortKey appends nothing for a blank. With toDaysEnd, a date without a time stands for its last moment.
func (n *Normalizer) appendSortKey(dst []byte, as report.ValueKind, text []byte, toDaysEnd bool) []byte {
	if n.IsBlankWord(text) {
		return dst
	}
	if as != report.Instants {
		scale := value.Scale{Kind: as, Notation: n.Notation}
		dst, _ = scale.AppendSortKey(dst, text)
		return dst
	}
	instant, outcome := n.ReadInstant(text)
	if outcome != value.Read {
		return dst
	}
	if n.date {
		day, _, _ := n.CutDay(bytes.TrimSpace(text))
		instant = day.Start()
	}
	if toDaysEnd && (n.date || n.CoversDay(text)) {
		instant = instant.DaysEnd()
	}
	return instant.AppendSortKey(dst)
}

// EqualSize is the length of a key's equal parts, with the 0 that ends them, in a spec that has a tail.
func (s *Spec) EqualSize(key []byte) (size int) {
	for parts := len(s.Columns); parts > 0 && size < len(key); size++ {
		if key[size] == partSeparator {
			parts--
		}
	}
	return size
}

// TailStart is EqualSize for a key in a buffer with word.Slack, and counts from the buffer's start.
func (s *Spec) TailStart(buf []byte, key Span) uint32 {
	at := int(key.Start)
	for parts := len(s.Columns); parts > 0 && at < int(key.End); {
		marks := word.Find(word.Load(buf, at), partSeparator)
		at += word.First(marks)
		if marks != 0 {
			at, parts = at+1, parts-1
		}
	}
	return min(uint32(at), key.End)
}

// EqualPart is the key that the equal pairs alone would make. It chooses the reducer.
func (s *Spec) EqualPart(key []byte) []byte {
	if s.Tail == nil {
		return key
	}
	return key[:max(s.EqualSize(key)-1, 0)]
}

// Spelled is as much of a key as is text, to which key rules apply.
func (s *Spec) Spelled(key []byte) []byte {
	if s.Tail == nil || s.Tail.Kind == spec.InText {
		return key
	}
	return s.EqualPart(key)
}

// LowSize is the length of the lower end with which the tail of a range starts.
func (t *Tail) LowSize(tail []byte) int {
	switch {
	case len(tail) >= len(openLow) && string(tail[:len(openLow)]) == openLow:
		return len(openLow)
	case t.HoldsInstants():
		return value.InstantKeySize
	}
	return value.AmountKeySize(tail)
}

// Readable returns a key with text in place of its sort keys, for Show. It is the key itself unless there is a tail.
func (s *Spec) Readable(key []byte) []byte {
	if s.Tail == nil || len(key) == 0 {
		return key
	}
	size := s.EqualSize(key)
	readable, tail := slices.Clone(key[:size]), key[size:]
	switch {
	case s.Tail.Kind == spec.InText:
		return append(readable, bytes.TrimSpace(bytes.ReplaceAll(tail, []byte{Gap}, []byte(" ")))...)
	case s.Tail.Kind == spec.NearestPlace:
		return globe.PlaceIn(tail).Append(readable)
	case s.Tail.Kind == spec.AddsUp:
		return value.AppendKey(readable, report.Amounts, tail[:value.AmountKeySize(tail)])
	case !s.Tail.IsRange():
		return s.Tail.AppendValue(readable, tail)
	}
	low := s.Tail.LowSize(tail)
	return s.Tail.AppendValue(append(s.Tail.AppendValue(readable, tail[:low]), " to "...), tail[low:])
}

// ShowCells spells the cells of a key for people.
func (s *Spec) ShowCells(cells []string) string {
	if s.Tail == nil || !s.Tail.IsRange() {
		return ShowParts(cells)
	}
	end := func(part int) string { return cmp.Or(strings.TrimSpace(cells[part]), "…") }
	low := len(s.Columns)
	return ShowParts(append(slices.Clone(cells[:low]), end(low)+" to "+end(low+1)))
}

// AppendValue spells a sort key, or an open end.
func (t *Tail) AppendValue(dst, key []byte) []byte {
	if string(key) == openLow || string(key) == openHigh {
		return append(dst, "…"...)
	}
	return value.AppendKey(dst, t.As, key)
}

// Distance is how far one sort key lies above another. Between instants it counts seconds.
func Distance(low, high []byte, areInstants bool) value.Amount {
	if areInstants {
		return value.InstantFromKey(high).Since(value.InstantFromKey(low))
	}
	from, _ := value.AmountFromKey(low)
	to, _ := value.AmountFromKey(high)
	return to.Minus(from)
}
