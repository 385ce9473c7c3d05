// Package scan reads delimited UTF-8 text as rows of bytes.
//
// Whatever the file's dialect, a row is handed on in one plain form: exactly
// Layout.Columns cells, separated by commas, quoted only if they hold a comma,
// a quote, CR or LF, with no line end. That is also the form of the result, so
// most rows of most files are never rewritten, only pointed at.
//
// LF, CRLF and CR end a row, and are data inside quotes. A quote opens a cell
// only as its first byte. A cell whose closing quote is followed by more text
// on the same line is text, quotes and all. A row of unquoted, blank cells is
// no row, and neither is one that repeats a header of several columns. Short
// rows are padded; a row with an extra, non-blank cell is bad.
package scan

import "bytes"

// Limits on a table.
const (
	MaxRowSize = 32 << 20
	MaxColumns = 16384
)

// Dialect is how cells are separated.
type Dialect struct {
	Separator string
	// Space says that one space after a separator belongs to it.
	Space bool `json:",omitempty"`
	// NoQuotes says that every quote is text.
	NoQuotes bool `json:",omitempty"`
	// Escapes says that a backslash escapes the next character, as in a database's dump.
	Escapes bool `json:",omitempty"`
}

// Layout is what Sniff learns from the head of a file.
type Layout struct {
	Dialect
	Columns int
	// Unnamed counts further last columns with no name and, so far, no value.
	Unnamed int `json:",omitempty"`
	// Start is the offset of the first data row, and Lines the lines before it.
	Start, Lines int64
	// Trailer counts the last bytes of the file, which are no text.
	Trailer int64 `json:",omitempty"`
	// Header is the header as a plain row, to know it by where it comes again.
	Header string `json:",omitempty"`
	// RivalHeader is a later line that may be the real header, or 0.
	RivalHeader int64 `json:",omitempty"`
	// AllRowsLong says that every sampled row has more cells than the header.
	AllRowsLong bool `json:",omitempty"`
	// Multiline says that line breaks were seen inside quotes.
	Multiline bool `json:",omitempty"`
	// Ragged says that short rows are normal, as in a sheet.
	Ragged bool `json:",omitempty"`
	// Verbatim marks rows that mrjoin wrote itself: blank ones count.
	Verbatim bool `json:",omitempty"`
	// Noted says that each row starts with a note; see AppendNote.
	Noted bool `json:",omitempty"`
	// Sheet says that the notes are those of a sheet; see AppendStyle.
	Sheet bool `json:",omitempty"`
	// File is the file's place among those of its table, for the tags of its rows.
	File int `json:",omitempty"`
	// Arrangement is set if the file does not have the table's columns in their order.
	Arrangement *Arrangement `json:",omitempty"`
	Columnar    *Columnar    `json:",omitempty"`
}

// Plain is the layout of rows that mrjoin wrote.
func Plain(columns int) Layout {
	return Layout{Dialect: Dialect{Separator: ","}, Columns: columns, Verbatim: true}
}

// firstCellAt steps over the BOM that a row has where files were put together.
func (l *Layout) firstCellAt(w window, pos int) int {
	if !l.Verbatim && pos+len(bom) <= w.filled && startsWithBOM(w.buf, pos) {
		return pos + len(bom)
	}
	return pos
}

// mayBeMerged reports whether a row with quoted line breaks could as well be a row on each
// line. Tabs and bars are often written without quoting, so two chance quotes can merge rows.
func (l *Layout) mayBeMerged(raw []byte, breaks int) bool {
	return (l.Separator == "\t" || l.Separator == "|") && l.Columns > 1 &&
		bytes.Count(raw, []byte(l.Separator)) == (breaks+1)*(l.Columns-1)
}

// Split owns the rows that start after From and up to and including To. If
// Exact, a row is known to start at From, and it owns that one too.
type Split struct {
	From, To int64
	Exact    bool `json:",omitempty"`
}

// Finding counts something odd and remembers the first line that had it.
type Finding struct{ Count, Line int64 }

func (f *Finding) note(line int64) { f.Add(Finding{1, line}, 0) }

// Add takes in a later finding, whose lines count from base.
func (f *Finding) Add(later Finding, base int64) {
	if f.Count == 0 {
		f.Line = base + later.Line
	}
	f.Count += later.Count
}

// Stats is what a Reader met. Its lines count from 1 at Begin.
type Stats struct {
	// Begin and End let the scheduler prove that no row was cut or lost.
	Begin, End  int64
	Rows, Lines int64
	Short       Finding `json:",omitzero"`
	Stray       Finding `json:",omitzero"`
	Skipped     Finding `json:",omitzero"`
	// Merged counts rows of several lines, each of which would be a full row without the quotes.
	Merged Finding `json:",omitzero"`
	// Escaped counts the odd rows that would be sound if backslashes were escapes.
	Escaped Finding `json:",omitzero"`
	// Headers counts the rows that repeat the header.
	Headers Finding `json:",omitzero"`
	// Widest is the last of the Unnamed columns in which a skipped row had a value, from 1.
	Widest int `json:",omitempty"`
}
