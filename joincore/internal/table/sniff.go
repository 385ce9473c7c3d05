package table

import (
	"bytes"
	"cmp"
	"errors"
	"io"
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
	// Skipped counts the lines above the header; Titles says that Sniff chose to skip them.
	Skipped int
	Titles  bool
	// RowSize is the mean size of the sampled rows, in bytes.
	RowSize int
	// NamesLookLikeData says that the header may be a row like the others.
	NamesLookLikeData bool
}

// Sniff finds the layout of a UTF-8 file. sheetWidth is 0 unless the file is a
// sheet written as CSV, whose separator is not in doubt.
func Sniff(blob storage.Blob, reading spec.Reading, sheetWidth int) (Head, error) {
	for size := int64(sampleSize); ; size = min(size*8, MaxRowSize+3) {
		data := make([]byte, min(size, blob.Size()))
		if n, err := blob.ReadAt(data, 0); n < len(data) {
			if errors.Is(err, io.EOF) {
				err = shrank()
			}
			return Head{}, err
		}
		s := sniffer{window: newWindow(data, size >= blob.Size()), reading: reading, sheetWidth: sheetWidth, lastTry: size > MaxRowSize}
		if head, err := s.sniff(); !errors.Is(err, errNeedMore) {
			return head, err
		}
	}
}

var errNeedMore = errors.New("the sample ends before the first rows do")

type sniffer struct {
	window
	reading    spec.Reading
	sheetWidth int
	lastTry    bool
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
	if bytes.HasPrefix(s.buf, []byte("\ufeff")) {
		s.pos = 3
	}
	if first := s.buf[s.pos:min(nextLine(s.window, s.pos)+1, s.filled)]; bytes.Count(first, []byte{0}) > 1 {
		err := NotEncoded("UTF-8", 1, first[:min(len(first)&^1, 120)])
		err.Problem = "the first line is full of NUL bytes, as UTF-16 without a BOM is"
		return Head{}, err.Try("Name the file's encoding, such as utf-16le, or save it as UTF-8.")
	}
	separator, err := s.reading.SeparatorText()
	if err != nil {
		return Head{}, err
	}
	if s.sheetWidth > 0 {
		separator = ","
	} else {
		separator = cmp.Or(separator, s.takeSeparatorLine())
	}
	for s.reading.Skip != nil && s.lines < int64(*s.reading.Skip) && s.pos < s.filled {
		s.pos, s.lines = nextLine(s.window, s.pos), s.lines+1
	}
	dialect := Dialect{Separator: cmp.Or(separator, s.guessSeparator()), NoQuotes: s.reading.NoQuotes && s.sheetWidth == 0}
	dialect.Space = s.sheetWidth == 0 && dialect.Separator != " " && dialect.Separator != "\t"
	rows, stop := s.sample(dialect)
	titles := 0
	if s.reading.Skip == nil && !s.reading.NoHeader {
		titles = s.countTitles(dialect, rows)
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
	if len(rows) < 2 && !s.whole && !s.lastTry {
		return Head{}, errNeedMore
	}
	if len(rows) == 0 {
		return Head{}, stop
	}
	head, err := s.describe(dialect, rows)
	head.Titles = titles > 0
	return head, err
}

// takeSeparatorLine obeys Excel's "sep=;" first line.
func (s *sniffer) takeSeparatorLine() string {
	end := nextLine(s.window, s.pos)
	line := strings.TrimPrefix(strings.TrimRight(string(s.buf[s.pos:min(end, s.pos+MaxColumns)]), "\r\n"), `"`)
	if len(line) < 5 || !strings.EqualFold(line[:4], "sep=") {
		return ""
	}
	named, size := utf8.DecodeRuneInString(line[4:])
	if named == '"' || named == utf8.RuneError || strings.Trim(line[4+size:], `" `+string(named)) != "" {
		return ""
	}
	s.pos, s.lines = end, 1
	return string(named)
}

// sample parses the first rows. The error says why there are no more.
func (s *sniffer) sample(dialect Dialect) ([]sampled, error) {
	var rows []sampled
	for pos, line := s.pos, s.lines; pos < s.filled && len(rows) < sampleRows; {
		_, row := dialect.parse(s.window, pos, nil, 0)
		switch {
		case row.outcome == unclosed:
			return rows, unclosedQuote(line + 1 + int64(row.breaks))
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

// guessSeparator picks the candidate that gives most rows the same width. The
// comma loses a tie, as it is the one that also stands in numbers and names.
func (s *sniffer) guessSeparator() string {
	best, bestScore := ",", 0.0
	for _, separator := range []string{"\t", ";", "|", ","} {
		rows, _ := s.sample(Dialect{Separator: separator, Space: separator != "\t", NoQuotes: s.reading.NoQuotes})
		width, _ := commonWidth(rows, 2)
		// In a list of one column, the odd value may hold any of them.
		if isList(rows) {
			continue
		}
		score := 0.0
		for i, row := range rows {
			switch {
			case row.stray || row.cells < 2:
			case row.cells == width:
				score += 1 / float64(len(rows))
			default:
				score += 0.8 / float64(len(rows))
			}
			// A header with the separator outweighs rows that leave out their last cells.
			if i == 0 && row.cells > 1 && row.cells >= width {
				score += 0.3
			}
		}
		if score > bestScore+1e-9 {
			best, bestScore = separator, score
		}
	}
	return best
}

// isList reports whether the first row, and over two thirds of all, have one cell.
func isList(rows []sampled) bool {
	_, counts := commonWidth(rows, 1)
	return counts[1]*3 > len(rows)*2 && rows[0].cells == 1
}

// commonWidth returns the most frequent number of cells from least up, the larger in a tie.
func commonWidth(rows []sampled, least int) (width int, counts map[int]int) {
	counts = map[int]int{}
	for _, row := range rows {
		if row.cells < least {
			continue
		}
		counts[row.cells]++
		if n := counts[row.cells]; n > counts[width] || n == counts[width] && row.cells > width {
			width = row.cells
		}
	}
	return width, counts
}

func allSpaced(rows []sampled) bool {
	spaced := false
	for _, row := range rows {
		if row.tight > 0 {
			return false
		}
		spaced = spaced || row.spaced > 0
	}
	return spaced
}

// describe settles the columns. rows starts with the header, if there is one.
func (s *sniffer) describe(dialect Dialect, rows []sampled) (Head, error) {
	first := rows[0]
	if !utf8.Valid(s.buf[:first.next]) {
		return Head{}, InvalidText(s.buf[:first.next], 1)
	}
	width := max(first.cells, s.sheetWidth)
	if common, counts := commonWidth(rows, 1); s.reading.NoHeader && counts[common] > counts[first.cells] {
		width = max(width, common)
	}
	layout := Layout{Dialect: dialect, Columns: 1, Start: int64(first.start), Lines: first.line, Ragged: s.sheetWidth > 0}
	for _, row := range rows {
		layout.Columns = max(layout.Columns, min(row.used, width))
		layout.Multiline = layout.Multiline || row.breaks > 0
	}
	if layout.Columns > MaxColumns {
		return Head{}, fault.New(fault.Limit, "the table has %s, and the limit is %s", human.Count(layout.Columns, "column"), human.Number(MaxColumns)).
			At(first.line + 1).Try("Check the separator, or save fewer columns.")
	}
	layout.Unnamed = min(width, MaxColumns) - layout.Columns
	head := Head{Layout: layout, Skipped: int(first.line), RowSize: (rows[len(rows)-1].next - first.start) / len(rows)}
	if !s.reading.NoHeader {
		head.Names = append(s.texts(dialect, first), make([]string, layout.Columns)...)[:layout.Columns]
		head.Layout.Start, head.Layout.Lines = int64(first.next), first.line+1+int64(first.breaks)
		head.NamesLookLikeData = len(rows) > 1 && looksLikeData(head.Names)
	}
	return head, nil
}
