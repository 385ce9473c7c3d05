package scan

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// The sample from which a layout is judged.
const (
	sampleSize = 64 << 10
	sampleRows = 500
)

// ErrEmpty is Sniff's answer for a file without any row.
var ErrEmpty = errors.New("no rows")

// Head is what the first lines of a file say about it.
type Head struct {
	Layout Layout
	// Names is nil without a header.
	Names []string
	// Skipped counts the lines above the header, and SkippedText shows those that hold anything.
	Skipped     int
	SkippedText []string
	// Titles says that Sniff chose to skip them, and TitlesInDoubt that they could be data.
	Titles, TitlesInDoubt bool
	// HeaderRows is how many rows make up the header, if they are several.
	HeaderRows int `json:",omitempty"`
	// HeaderText has the cells of each of those.
	HeaderText [][]string `json:"-"`
	Labels     Labels     `json:",omitzero"`
	// RowsAbove counts a sheet's rows above its first row of data.
	RowsAbove int `json:",omitempty"`
	// Margin counts the first columns that have no name and, in the sample, no value.
	Margin int
	// RowSize is the mean size of the sampled rows, in bytes.
	RowSize int
	// NamesLookLikeData says that the header may be a row like the others.
	NamesLookLikeData bool
	// LooksEscaped says that the sample has the null of a database's dump.
	LooksEscaped bool `json:",omitempty"`
}

// Clues is what is known about a file before it is sniffed.
type Clues struct {
	Reading spec.Reading
	// SheetWidth is 0 unless the file is a sheet written as plain rows with notes, whose separator is not in doubt.
	SheetWidth int
	// Keys are the key columns as the user named them. A row that holds such a name is likely the header.
	Keys []string
	// Merges are a sheet's merged cells.
	Merges []Area
}

// Sniff finds the layout of a UTF-8 file.
func Sniff(blob storage.Blob, clues Clues) (Head, error) {
	trailer, err := trailerSize(blob)
	if err != nil {
		return Head{}, err
	}
	end := blob.Size() - trailer
	for size := int64(sampleSize); ; size = min(size*8, MaxRowSize+3) {
		data := make([]byte, min(size, end))
		if err := ReadFull(blob, data, 0); err != nil {
			return Head{}, err
		}
		var bare *bareSheet
		if clues.SheetWidth > 0 {
			bare = withoutNotes(data)
			data = bare.text
		}
		s := sniffer{window: newWindow(data, size >= end), Clues: clues, sheet: bare, lastTry: size > MaxRowSize}
		if head, err := s.sniff(); !errors.Is(err, errNeedMore) {
			head.Layout.Trailer = trailer
			if bare != nil {
				bare.restore(&head)
			}
			return head, err
		}
	}
}

// trailerSize measures the Ctrl-Z with which DOS programs close a file, and what follows it.
func trailerSize(blob storage.Blob) (int64, error) {
	const recordSize = 128 // Some fill up their last record with it.
	tail := make([]byte, min(blob.Size(), recordSize))
	if err := ReadFull(blob, tail, blob.Size()-int64(len(tail))); err != nil {
		return 0, err
	}
	closing := tail[len(bytes.TrimRight(tail, "\x1a\r\n")):]
	if at := bytes.IndexByte(closing, '\x1a'); at >= 0 {
		return int64(len(closing) - at), nil
	}
	return 0, nil
}

var errNeedMore = errors.New("the sample ends before the first rows do")

type sniffer struct {
	window
	Clues
	// sheet is nil for any other file.
	sheet   *bareSheet
	lastTry bool
	// top is where the text begins, after a BOM and a "sep=" line.
	top int
	// pos and lines say where the rows begin.
	pos   int
	lines int64
}

// sampled is a row of the sample that is not blank.
type sampled struct {
	parsed
	start int
	// line counts the lines above the row.
	line int64
	// gap says that a blank row follows.
	gap bool
}

func (s *sniffer) sniff() (Head, error) {
	if bytes.HasPrefix(s.buf, []byte(bom)) {
		s.pos = len(bom)
	}
	if err := s.binaryFault(); err != nil {
		return Head{}, err
	}
	separator, err := s.Reading.SeparatorText()
	if err != nil {
		return Head{}, err
	}
	if err := markupFault(s.buf[s.pos:s.filled]); err != nil && s.SheetWidth == 0 {
		return Head{}, err
	}
	if s.SheetWidth > 0 {
		separator = ","
	} else {
		separator = cmp.Or(separator, s.takeSeparatorLine())
	}
	s.top = s.pos
	for s.Reading.Skip != nil && s.lines < int64(*s.Reading.Skip) && s.pos < s.filled {
		s.pos, s.lines = nextLine(s.window, s.pos), s.lines+1
	}
	dialect := s.dialect(cmp.Or(separator, s.guessSeparator()))
	rows, stop := s.sample(dialect)
	search := s.findHeader(dialect, rows)
	titles, rivalLine := search.titles, int64(0)
	if search.rival > 0 {
		rivalLine = rows[search.rival].line + 1
	}
	if dialect.Space && !allSpaced(rows[titles:]) {
		dialect.Space = false
		if titles > 0 {
			s.pos, s.lines = rows[titles].start, rows[titles].line
		}
		rows, stop = s.sample(dialect)
	} else {
		rows = rows[titles:]
	}
	if len(rows) <= search.height && !s.whole && !s.lastTry {
		return Head{}, errNeedMore
	}
	if len(rows) == 0 {
		return Head{}, stop
	}
	head, err := s.describe(dialect, rows, search)
	head.Titles, head.TitlesInDoubt, head.Layout.RivalHeader = titles > 0, titles > 0 && !search.sure, rivalLine
	return head, err
}

// dialect takes a space after the separator to belong to it, until the sample says otherwise.
func (s *sniffer) dialect(separator string) Dialect {
	if s.SheetWidth > 0 {
		return Dialect{Separator: separator}
	}
	escapes := s.Reading.Escape == spec.Backslash
	return Dialect{Separator: separator, NoQuotes: s.Reading.NoQuotes, Escapes: escapes, Space: !escapes && separator != " " && separator != "\t"}
}

// sample parses the first rows. The error says why there are no more.
func (s *sniffer) sample(dialect Dialect) ([]sampled, error) {
	var rows []sampled
	for pos, line := s.pos, s.lines; pos < s.filled && len(rows) < sampleRows; {
		_, row := dialect.parse(s.window, pos, nil, 0)
		switch {
		case row.outcome == unclosed:
			return rows, dialect.orEscapes(unclosedQuote(line+1+int64(row.breaks)), s.window, pos, 0)
		case row.outcome != complete:
			return rows, tooLong(line+1, &row)
		case !row.blank():
			rows = append(rows, sampled{parsed: row, start: pos, line: line})
		case len(rows) > 0:
			rows[len(rows)-1].gap = true
		}
		pos, line = row.next, line+1+int64(row.breaks)
	}
	return rows, ErrEmpty
}

func (s *sniffer) texts(dialect Dialect, row sampled) []string {
	plain, _ := dialect.parse(s.window, row.start, nil, MaxColumns)
	return Strings(plain)
}

// describe settles the columns. rows starts with the header, if there is one.
func (s *sniffer) describe(dialect Dialect, rows []sampled, search headerSearch) (Head, error) {
	height := min(search.height, len(rows))
	first, last := rows[0], rows[height-1]
	if !utf8.Valid(s.buf[:last.next]) {
		return Head{}, InvalidText(s.buf[:last.next], 1)
	}
	width := s.SheetWidth
	for _, row := range rows[:height] {
		width = max(width, row.cells)
	}
	if common, counts := commonWidth(rows, 1); s.Reading.NoHeader && counts[common] > counts[first.cells] {
		width = max(width, common)
	}
	layout := Layout{Dialect: dialect, Columns: 1, Start: int64(first.start), Lines: first.line, Ragged: s.SheetWidth > 0}
	for _, row := range rows {
		layout.Columns = max(layout.Columns, min(row.used, width))
		layout.Multiline = layout.Multiline || row.breaks > 0
	}
	if layout.Columns > MaxColumns {
		return Head{}, fault.New(fault.Limit, "the table has %s, and the limit is %s", human.Count(layout.Columns, "column"), human.Number(MaxColumns)).
			At(first.line + 1).Try("Check the separator, or save fewer columns.")
	}
	layout.Unnamed = min(width, MaxColumns) - layout.Columns
	head := Head{Layout: layout, Skipped: int(first.line), SkippedText: s.skippedText(dialect, first.start),
		RowSize: (rows[len(rows)-1].next - first.start) / len(rows), LooksEscaped: s.SheetWidth == 0 && s.hasNullMark(dialect, rows)}
	// Without a header, only a sheet's first columns can be empty for the sake of its looks.
	if !s.Reading.NoHeader || s.SheetWidth > 0 {
		head.Margin = s.margin(dialect, rows, layout.Columns)
	}
	if s.Reading.NoHeader {
		return head, nil
	}
	names := s.texts(dialect, first)
	if height > 1 {
		names = search.names
		head.HeaderRows = height
		for _, row := range rows[:height] {
			head.HeaderText = append(head.HeaderText, s.texts(dialect, row))
		}
	}
	data := rows[height:]
	head.Names = append(names, make([]string, layout.Columns)...)[:layout.Columns]
	head.Labels = search.labels
	head.Layout.Start = int64(last.next)
	head.Layout.Lines = last.line + 1 + int64(last.breaks)
	head.NamesLookLikeData = height == 1 && (LooksLikeData(head.Names) || len(data) > 0 && startsList(head.Names, s.texts(dialect, data[0])))
	head.Layout.AllRowsLong = len(data) > 1 && !slices.ContainsFunc(data, func(row sampled) bool { return row.cells <= width })
	// A first row that may be data may also come again as data.
	if !head.NamesLookLikeData {
		head.Layout.Header = string(AppendRow(nil, head.Names))
	}
	return head, nil
}

// margin counts the first columns that are empty in all these rows. Unless it is 0, the whole file must be read to confirm it.
func (s *sniffer) margin(dialect Dialect, rows []sampled, columns int) int {
	margin := columns - 1
	for i := 0; i < len(rows) && margin > 0; i++ {
		// A row that is too long may be set aside, so its cells prove nothing.
		if rows[i].used <= columns {
			plain, _ := dialect.parse(s.window, rows[i].start, nil, columns)
			margin = min(margin, EmptyCells(plain))
		}
	}
	return margin
}

// skippedText returns the start of each line before end that holds anything.
func (s *sniffer) skippedText(dialect Dialect, end int) []string {
	var lines []string
	for pos := s.top; pos < end && len(lines) < maxTitles; pos = nextLine(s.window, pos) {
		line := strings.TrimRight(string(s.buf[pos:min(nextLine(s.window, pos), pos+1<<10)]), " \t\r\n"+dialect.Separator)
		line = strings.TrimLeft(line, dialect.Separator)
		if line != "" {
			lines = append(lines, human.Clip(line, 120))
		}
	}
	return lines
}
