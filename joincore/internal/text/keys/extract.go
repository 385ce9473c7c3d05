package keys

import (
	"bytes"
	"strings"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Spec says how one side's key is made.
type Spec struct {
	Columns []int
	Rules   []spec.Rule `json:",omitempty"`
	// DateOrders has one entry for each column, or none.
	DateOrders []spec.DateOrder `json:",omitempty"`
	MatchBlank bool             `json:",omitempty"`
}

// Span is a run of bytes in a buffer.
type Span struct{ Start, End uint32 }

// Extractor finds the keys of plain rows. A key that can match nothing comes out empty.
type Extractor struct {
	Stats Stats

	spec       Spec
	normalizer *Normalizer
	// inPlace says that a clean cell is its own key.
	inPlace    bool
	text, part []byte
}

// NewExtractor prepares a spec.
func NewExtractor(s Spec) *Extractor {
	n := NewNormalizer(s.Rules)
	e := &Extractor{spec: s, normalizer: n, inPlace: len(s.Columns) == 1 && (len(s.Rules) == 0 || n.exact)}
	if n.number || n.date {
		e.Stats.Parts = make([]PartStats, len(s.Columns))
	}
	return e
}

// Keys fills found with the key of each row. Keys that are not in buf yet are appended to it.
func (e *Extractor) Keys(buf []byte, rows []scan.Row, found []Span) []byte {
	column, inPlace := e.spec.Columns[0], e.inPlace
	found = found[:len(rows)]
	for i, row := range rows {
		if start, end := int(row.Start), int(row.End); inPlace {
			if column > 0 {
				start = scan.SkipCells(buf, start, end, column)
			}
			var seen uint64
			pos := start
			for ; pos < end; pos += 8 {
				w := word.Load(buf, pos)
				marks := word.Find(w, ',')
				seen |= w & word.Before(marks)
				if marks != 0 {
					pos += word.First(marks)
					break
				}
			}
			end = min(pos, end)
			if end > start && word.Byte(buf, start) > '"' && word.Byte(buf, end-1) > ' ' && word.Byte(buf, max(end-3, start)) != '+' &&
				(seen&word.Tops == 0 || isSettled(buf[start:end])) {
				found[i] = Span{uint32(start), uint32(end)}
				continue
			}
		}
		start := len(buf)
		buf = word.Room(e.appendKey(buf, row), 0)
		found[i] = Span{uint32(start), uint32(len(buf))}
	}
	return buf
}

// Parts are joined by a 0 byte. Their own 0 and 1 bytes are escaped, so parts
// never run together and keys sort part by part.
const (
	partSeparator = 0
	partEscape    = 1
)

func (e *Extractor) appendKey(buf []byte, row scan.Row) []byte {
	start, blank := len(buf), false
	for i := range e.spec.Columns {
		if len(e.spec.Columns) == 1 {
			buf = e.appendPart(buf, buf, row, i)
			blank = len(buf) == start
			break
		}
		e.part = e.appendPart(e.part[:0], buf, row, i)
		blank = blank || len(e.part) == 0
		if i > 0 {
			buf = append(buf, partSeparator)
		}
		for _, c := range e.part {
			if c <= partEscape {
				buf, c = append(buf, partEscape), c+1
			}
			buf = append(buf, c)
		}
		buf = word.Room(buf, 0)
	}
	if blank {
		e.Stats.Blank++
		if !e.spec.MatchBlank {
			return buf[:start]
		}
	}
	return buf
}

// appendPart appends the compared form of one key cell of a row in buf.
func (e *Extractor) appendPart(dst, buf []byte, row scan.Row, part int) []byte {
	text, start := e.Text(buf, row, part), len(dst)
	if IsDamaged(text) {
		e.Stats.Damaged.note(text, row)
	}
	var order spec.DateOrder
	if e.spec.DateOrders != nil {
		order = e.spec.DateOrders[part]
	}
	dst = e.normalizer.Append(dst, text, order)
	if e.Stats.Parts != nil && len(dst) > start {
		e.Stats.noteReading(part, e.normalizer.read, text, row)
	}
	return dst
}

func (e *Extractor) cell(buf []byte, row scan.Row, part int) []byte {
	start := scan.SkipCells(buf, int(row.Start), int(row.End), e.spec.Columns[part])
	return buf[start:scan.CellEnd(buf, start, int(row.End))]
}

// Text returns one part of a row's key as it stands in the file. It is valid until the next call.
func (e *Extractor) Text(buf []byte, row scan.Row, part int) []byte {
	cell := e.cell(buf, row, part)
	if !bytes.HasPrefix(cell, []byte{'"'}) {
		return cell
	}
	e.text = scan.AppendText(e.text[:0], cell)
	return e.text
}

// AppendCells appends a row's key cells, as a plain row of their own.
func (e *Extractor) AppendCells(dst, buf []byte, row scan.Row) []byte {
	for part := range e.spec.Columns {
		if part > 0 {
			dst = append(dst, ',')
		}
		dst = append(dst, e.cell(buf, row, part)...)
	}
	return dst
}

// Show spells a key for people.
func Show(key string) string {
	return strings.NewReplacer("\x00", " + ", "\x01\x01", "\x00", "\x01\x02", "\x01").Replace(key)
}

// ShowParts spells a key's cells for people.
func ShowParts(cells []string) string { return strings.Join(cells, " + ") }
