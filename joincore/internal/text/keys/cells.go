package keys

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// KeysOf makes the keys of rows that have only the key's cells.
func (s Spec) KeysOf(rows [][]string) [][]byte {
	extractor := NewExtractor(s.ForOwnCells())
	found := make([][]byte, len(rows))
	for i, cells := range rows {
		var row []byte
		for part, cell := range cells {
			if part > 0 {
				row = append(row, ',')
			}
			row = scan.AppendCell(row, []byte(cell), ',')
		}
		var span [1]Span
		buf := extractor.Keys(word.Room(row, 0), []scan.Row{{End: uint32(len(row))}}, span[:])
		found[i] = buf[span[0].Start:span[0].End]
	}
	return found
}

// ForOwnCells moves a key to rows that have only its cells.
func (s Spec) ForOwnCells() Spec {
	s = s.Clone()
	for part := range s.Columns {
		s.Columns[part] = part
	}
	for part := 0; s.Tail != nil && part < len(s.Tail.Columns); part++ {
		s.Tail.Columns[part] = len(s.Columns) + part
	}
	for _, form := range s.AllForms() {
		form.Twin = 0
	}
	return s
}
