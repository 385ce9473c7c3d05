package scan

import (
	"bytes"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
)

// openingTags are those with which a web page, or a piece of one, starts. A header such as "<DATE>,<TIME>" has none of them.
var openingTags = strings.Fields("!doctype !-- html head body meta link title style script table thead tbody tr div span p br center font form h1 h2 h3")

// markupFault refuses what banks and web shops save under the name .xls. It is nil for any other text.
func markupFault(text []byte) *fault.Error {
	start := string(bytes.ToLower(bytes.TrimSpace(text[:min(len(text), 4<<10)])))
	tag, isTag := strings.CutPrefix(start, "<")
	tag = tag[:max(strings.IndexAny(tag, "> \t\r\n/["), 0)]
	isPage := strings.Contains(start, "<table") || strings.Contains(start, "<html") || strings.Contains(start, "<style") || strings.Contains(start, "<meta")
	var format string
	switch {
	case strings.HasPrefix(start, "mime-version:"):
		format = "a saved web page (MHTML)"
	case isTag && isPage && (tag == "?xml" || strings.HasPrefix(tag, "!--") || slices.Contains(openingTags, tag)), isTag && tag == "!doctype":
		format = "a web page (HTML)"
	case isTag && (tag == "?xml" || tag == "workbook"):
		format = "an XML document"
	default:
		return nil
	}
	return fault.New(fault.Input, "whatever its name, this is %s, not a table that mrjoin reads", format).At(1).
		Try("Open it in a spreadsheet, and save it as xlsx or CSV.")
}

// binaryFault refuses a file whose first line is no text in UTF-8, nor in any encoding like it.
func (s *sniffer) binaryFault() *fault.Error {
	first := s.buf[s.pos:min(nextLine(s.window, s.pos)+1, s.filled)]
	if bytes.Count(first, []byte{0}) <= 1 {
		return nil
	}
	// Every other byte of UTF-16 may be a NUL, but a run of them is no character.
	if bytes.Contains(first, []byte{0, 0, 0, 0}) {
		return fault.New(fault.Input, "this is no text, and not a table that mrjoin reads").At(1).Try("Save the table as CSV or xlsx.")
	}
	err := NotEncoded("UTF-8", 1, first[:min(len(first)&^1, 120)])
	err.Problem = "the first line is full of NUL bytes, as UTF-16 without a BOM is"
	return err.Try("Name the file's encoding, such as utf-16le, or save it as UTF-8.")
}
