package keys

import "mrjoin/joincore/internal/text/scan"

// Stats is what an Extractor met.
type Stats struct {
	Blank int64
	// NotPlain counts the values that may need a notation, under a spec that takes plain ones.
	NotPlain int64 `json:",omitempty"`
	// Damaged counts keys that a spreadsheet has rounded, and Timed those whose time of day the date rule dropped.
	Damaged, Timed Finding `json:",omitzero"`
	// Voided counts the rounded keys that were taken for blanks instead.
	Voided Finding `json:",omitzero"`
	// Cut counts ids of over 15 digits that end in zeros from there on. HasWholeID says that one does not, so Excel has not cut them.
	Cut        Finding `json:",omitzero"`
	HasWholeID bool    `json:",omitempty"`
	// Backwards counts ranges that end before they start, and Emptied keys of which the rules left nothing.
	Backwards, Emptied Finding `json:",omitzero"`
	// NoDegrees counts the cells that are no latitude, and those that are no longitude.
	NoDegrees [2]Finding `json:",omitzero"`
	// Parts has an entry for each key column, if any has a value rule.
	Parts []PartStats `json:",omitempty"`
}

// PartStats is how the value rules fared with one key column.
type PartStats struct {
	// Read says that they read at least one value.
	Read   bool
	Unread Finding `json:",omitzero"`
}

// Part returns the entry for a key column, which is empty if there is none.
func (s *Stats) Part(part int) PartStats {
	if part < len(s.Parts) {
		return s.Parts[part]
	}
	return PartStats{}
}

// Finding counts odd keys, and remembers the first with its line.
type Finding struct {
	scan.Finding
	Key string
}

// Note counts one more.
func (f *Finding) Note(text []byte, row scan.Row) {
	if f.Count == 0 {
		const enoughToShow = 512
		f.Key = string(text[:min(len(text), enoughToShow)])
	}
	f.Add(scan.Finding{Count: 1, Line: int64(row.Line) + 1}, 0)
}

// noteReading takes in what the rules made of a cell that is not blank.
func (s *Stats) noteReading(part int, read Traits, text []byte, row scan.Row) {
	switch read {
	case 0:
		s.Parts[part].Unread.Note(text, row)
		return
	case TimedDate:
		s.Timed.Note(text, row)
	}
	s.Parts[part].Read = true
}
