package keys

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
)

// Spec says how one side's key is made.
type Spec struct {
	Columns []int
	// Forms has one entry for each column, or none for the default rule.
	Forms      []Form   `json:",omitempty"`
	MatchBlank bool     `json:",omitempty"`
	BlankWords []string `json:",omitempty"`
	Tail       *Tail    `json:",omitempty"`
	// KeepsRounded takes a key such as 1.23457E+17 as it stands, as MatchBlank does too.
	KeepsRounded bool `json:",omitempty"`
	// Loose counts the last columns, which need only be similar. The key is blank only if all of those are.
	Loose int `json:",omitempty"`
}

// Clone returns a spec whose columns and forms can be changed.
func (s Spec) Clone() Spec {
	s.Columns, s.Forms = slices.Clone(s.Columns), slices.Clone(s.Forms)
	if s.Tail != nil {
		s.Tail = new(*s.Tail)
		s.Tail.Columns, s.Tail.Forms = slices.Clone(s.Tail.Columns), slices.Clone(s.Tail.Forms)
	}
	return s
}

// AllColumns lists the columns of the equal parts, and then those of the tail.
func (s *Spec) AllColumns() []int {
	if s.Tail == nil {
		return s.Columns
	}
	return slices.Concat(s.Columns, s.Tail.Columns)
}

// CellColumns is AllColumns, with the twins that are read in place of some.
func (s *Spec) CellColumns() []int {
	columns := slices.Clone(s.AllColumns())
	for part, form := range s.AllForms() {
		columns[part] = cmp.Or(form.Twin, columns[part])
	}
	return columns
}

// AllForms has a form for each of AllColumns.
func (s *Spec) AllForms() []*Form {
	forms := make([]*Form, len(s.Columns))
	for part := range forms {
		forms[part] = &Form{}
		if s.Forms != nil {
			forms[part] = &s.Forms[part]
		}
	}
	for part := 0; s.Tail != nil && part < len(s.Tail.Forms); part++ {
		forms = append(forms, &s.Tail.Forms[part])
	}
	return forms
}

// EqualColumns lists the columns that must be equal.
func (s *Spec) EqualColumns() []int { return s.Columns[:len(s.Columns)-s.Loose] }

// EmptyMatches reports whether the empty key is a key like any other.
func (s *Spec) EmptyMatches() bool { return s.MatchBlank && s.Tail == nil }

// Span is a run of bytes in a buffer.
type Span struct{ Start, End uint32 }

// Extractor finds the keys of plain rows. A key that can match nothing comes out empty.
type Extractor struct {
	Stats Stats
	// Width, if set, is the number of cells in a row. Those near its end are then found sooner.
	Width int

	spec Spec
	// parts and tails have a normalizer for each column.
	parts, tails []*Normalizer
	columns      []int
	// inPlace says that a clean cell is its own key.
	inPlace  bool
	doubtful []int32
	unquoter scan.Unquoter
	part     []byte
	// Under a tail, cells has each of columns for the current batch, and plain its values.
	cells []scan.Column
	plain [2][]value.PlainKey
}

// NewExtractor prepares a spec.
func NewExtractor(s Spec) *Extractor {
	e := &Extractor{spec: s, columns: s.CellColumns()}
	for part, form := range s.AllForms()[:len(s.Columns)] {
		e.parts = append(e.parts, form.Normalizer(s.BlankWords))
		if e.parts[part].readsValues {
			e.Stats.Parts = make([]PartStats, len(s.Columns))
		}
	}
	if s.Tail == nil {
		e.inPlace = len(e.parts) == 1 && e.parts[0].keepsClean
		return e
	}
	for _, form := range s.Tail.Forms {
		e.tails = append(e.tails, form.Normalizer(s.BlankWords))
	}
	e.tails[0].marksGaps, e.cells = s.Tail.IsSearched, make([]scan.Column, len(e.columns))
	return e
}

// Keys fills found with the key of each row. Keys that are not in buf yet are appended to it.
func (e *Extractor) Keys(buf []byte, rows []scan.Row, found []Span) []byte {
	if e.spec.Tail != nil {
		return e.keysWithTails(buf, rows, found[:len(rows)])
	}
	found = found[:len(rows)]
	if !e.inPlace {
		for i, row := range rows {
			buf, found[i] = e.rewrite(buf, row)
		}
		return buf
	}
	column := e.columns[0]
	for i := 0; column > 0 && i < len(rows); i++ {
		found[i].Start = uint32(scan.SkipCells(buf, int(rows[i].Start), int(rows[i].End), column))
	}
	e.doubtful = slices.Grow(e.doubtful[:0], len(rows))
	doubtful := cutCells(buf, rows, found, column > 0, e.doubtful[:len(rows)])
	e.Stats.noteLongIDs(buf, rows, found)
	for _, i := range withoutSettled(buf, found, doubtful) {
		buf, found[i] = e.rewrite(buf, rows[i])
	}
	return buf
}

// KeyOf returns the key of one row.
func (e *Extractor) KeyOf(cells []string) []byte {
	var span [1]Span
	buf := word.Room(scan.AppendRow(nil, cells), 0)
	buf = e.Keys(buf, []scan.Row{{End: uint32(len(buf))}}, span[:])
	return buf[span[0].Start:span[0].End]
}

// withoutSettled takes the spans off a list that go beyond ASCII, but are keys as they stand.
func withoutSettled(buf []byte, spans []Span, doubtful []int32) []int32 {
	n := 0
	for _, i := range doubtful {
		start, end := int(spans[i].Start), int(spans[i].End)
		if end == start || !hasCleanEnds(buf, start, end) || !isSettled(buf[start:end]) {
			doubtful[n] = i
			n++
		}
	}
	return doubtful[:n]
}

// cutCells ends each span at the next comma. It starts where its row does, unless hasStarts.
// It lists in room the spans that are not clean ASCII. It calls nothing, so wasm keeps its variables in registers.
func cutCells(buf []byte, rows []scan.Row, spans []Span, hasStarts bool, room []int32) (doubtful []int32) {
	spans, n := spans[:len(rows)], 0
	for i := range rows {
		start, end := int(rows[i].Start), int(rows[i].End)
		if hasStarts {
			start = int(spans[i].Start)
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
		spans[i] = Span{uint32(start), uint32(end)}
		if end == start || seen&word.Tops != 0 || !hasCleanEnds(buf, start, end) {
			room[n] = int32(i)
			n++
		}
	}
	return room[:n]
}

// rewrite appends a row's key to buf.
func (e *Extractor) rewrite(buf []byte, row scan.Row) ([]byte, Span) {
	start := len(buf)
	buf = word.Room(e.appendKey(buf, row), 0)
	return buf, Span{uint32(start), uint32(len(buf))}
}

// hasCleanEnds reports that a cell that is not empty has no quotes, no outer ASCII spaces and no exponent such as E+11.
func hasCleanEnds(buf []byte, start, end int) bool {
	return word.Byte(buf, start) > '"' && word.Byte(buf, end-1) > ' ' && word.Byte(buf, max(end-3, start)) != '+'
}

// Parts are joined by a 0 byte. Their own 0 and 1 bytes are escaped, so parts
// never run together and keys sort part by part.
const (
	partSeparator = 0
	partEscape    = 1
)

func (e *Extractor) appendKey(buf []byte, row scan.Row) []byte {
	start, blank, looseBlanks := len(buf), false, 0
	for i := range e.spec.Columns {
		if len(e.columns) == 1 {
			buf = e.appendPart(buf, buf, row, i)
			blank = len(buf) == start
			break
		}
		if i > 0 {
			buf = roomy(append(buf, partSeparator))
		}
		size := len(buf)
		buf = e.appendEscaped(buf, row, i)
		if len(buf) == size && i >= len(e.spec.Columns)-e.spec.Loose {
			looseBlanks++
		}
		blank = blank || len(buf) == size && (looseBlanks == 0 || looseBlanks == e.spec.Loose)
	}
	if blank {
		e.Stats.Blank++
	}
	if blank && !e.spec.MatchBlank {
		return buf[:start]
	}
	return buf
}

// appendEscaped appends one of several parts.
func (e *Extractor) appendEscaped(buf []byte, row scan.Row, part int) []byte {
	e.part = e.appendPart(e.part[:0], buf, row, part)
	for _, c := range e.part {
		if c <= partEscape {
			buf, c = append(buf, partEscape), c+1
		}
		buf = append(buf, c)
	}
	return buf
}

// roomy restores the slack that the scanner needs after the rows in a buffer.
func roomy(buf []byte) []byte { return word.Room(buf, 0) }

// appendPart appends the compared form of one key cell of a row in buf.
func (e *Extractor) appendPart(dst, buf []byte, row scan.Row, part int) []byte {
	text, start := e.Text(buf, row, part), len(dst)
	normalizer := e.parts[part]
	if IsDamaged(text) {
		// Many different ids round to one such text. An amount may be meant so, and blanks that match would pair even more.
		if !normalizer.exact && !normalizer.amount && !e.spec.MatchBlank && !e.spec.KeepsRounded {
			e.Stats.Voided.Note(text, row)
			return dst
		}
		e.Stats.Damaged.Note(text, row)
	}
	e.Stats.noteLongID(text, row)
	dst = normalizer.Append(dst, text)
	if normalizer.readsValues && len(dst) > start {
		e.Stats.noteReading(part, normalizer.read, text, row)
	}
	if normalizer.drops && len(dst) == start && normalizer.wasEmptied(text) {
		e.Stats.Emptied.Note(text, row)
	}
	return dst
}

// Text returns one of a row's key cells, counted as in AllColumns, as it stands in the file. It is valid until the next call.
func (e *Extractor) Text(buf []byte, row scan.Row, part int) []byte {
	return e.unquoter.Text(scan.CellAt(buf, int(row.Start), int(row.End), e.columns[part]))
}

// AppendCells appends a row's key cells, as a plain row of their own.
func (e *Extractor) AppendCells(dst, buf []byte, row scan.Row) []byte {
	for part, column := range e.columns {
		if part > 0 {
			dst = append(dst, ',')
		}
		dst = append(dst, scan.CellAt(buf, int(row.Start), int(row.End), column)...)
	}
	return dst
}

// Show spells a key for people.
func Show(key string) string {
	return strings.NewReplacer("\x00", " + ", "\x01\x01", "\x00", "\x01\x02", "\x01").Replace(key)
}

// ShowParts spells a key's cells for people.
func ShowParts(cells []string) string {
	parts := slices.Clone(cells)
	for i, part := range parts {
		if len(parts) > 1 && strings.TrimSpace(part) == "" {
			parts[i] = "(blank)"
		}
	}
	return strings.Join(parts, " + ")
}
