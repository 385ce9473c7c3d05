// Package kind says what a file itself states about its cells: that one is a number or a moment, and not just text.
//
// Rows are text throughout a job. A cell with a kind is spelled in one fixed way, so no notation applies to it.
package kind

// Set holds the kinds that some cells have. A blank cell has none.
type Set uint8

// The kinds, each with its spelling.
const (
	// Text is any cell that has none of the other kinds.
	Text Set = 1 << iota
	// Number has a point and no grouping: -1200.5.
	Number
	// Date is 2025-01-31.
	Date
	// Timestamp is 2025-01-31 13:05:09.500, and may end in an offset. Without an offset, midnight is left out.
	Timestamp
	// Time is a time of day or a duration: 13:05:09, 36:00:00.
	Time
	// Truth is true or false, in any letter case.
	Truth
)

// Has reports whether any cell has one of the other kinds.
func (s Set) Has(others Set) bool { return s&others != 0 }

// IsOnly reports whether there are cells, and each has one of the other kinds.
func (s Set) IsOnly(others Set) bool { return s != 0 && s&^others == 0 }
