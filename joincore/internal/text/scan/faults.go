package scan

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Remedies for a table that was read in the wrong way.
var (
	AskSeparator = fault.Ask("Name the separator", "sep")
	AskSkip      = fault.Ask("Name the lines to skip", "skip")
	NoHeader     = fault.Set("Read the first row as data", "no-header", "true")
	NoQuotes     = fault.Set("Read its quotes as text", "no-quotes", "true")
	setAside     = fault.Set("Set such rows aside and join", "bad-rows", "skip")
)

// SkipTo is the remedy that takes a later line for the header.
func SkipTo(line int64) fault.Remedy {
	return fault.Set("Start at line "+human.Number(line), "skip", strconv.FormatInt(line-1, 10))
}

// skipControlRecord is the remedy for rows without a header that start below so many lines.
func skipControlRecord(lines int64) fault.Remedy {
	remedy := fault.Set("Skip it, and read the rest as data", "skip", strconv.FormatInt(lines, 10))
	remedy.Changes = append(remedy.Changes, NoHeader.Changes...)
	return remedy
}

func unclosedQuote(line int64) *fault.Error {
	return fault.New(fault.Quote, "a quote opens here and is never closed").At(line).
		Try("Add the closing quote, or remove the opening one. If this file never quotes its cells, read its quotes as text.").
		Offer(NoQuotes)
}

// extraCells offers to set the row aside only where that would leave a table.
func extraCells(line int64, cells int, layout *Layout) *fault.Error {
	err := fault.New(fault.BadRow, "this row has %s, but the table has %s", human.Count(cells, "cell"), human.Count(layout.Columns, "column")).At(line)
	switch above := layout.RivalHeader - 1; {
	case above > 0:
		return err.Try(fmt.Sprintf("If line %d is the header of the table that you want, skip the %s above it. Otherwise set the longer rows aside.",
			layout.RivalHeader, human.Count(above, "line"))).
			Offer(SkipTo(layout.RivalHeader), setAside)
	case layout.AllRowsLong:
		err.Kind = fault.Input
		err.Problem += ", and the rows after it are too long as well"
		if layout.Header == "" {
			return err.Try(fmt.Sprintf("Line %d holds a number or a date. If it is a control record above rows without a header, skip it.", layout.Lines)).
				Offer(skipControlRecord(layout.Lines), AskSeparator)
		}
		if cells == layout.Columns+1 && layout.Columns > 1 {
			return err.Try("R writes its row names so, without a name for them. Add one at the start of the header, or save the table with row.names = FALSE.")
		}
		return err.Try("Give the header a name for each column, or check the separator and the lines to skip.").Offer(AskSeparator, AskSkip)
	}
	return err.Try("Put quotes around a cell that holds the separator, check the separator and the lines to skip, or set such rows aside.").
		Offer(setAside)
}

func tooLong(line int64, cut *parsed) *fault.Error {
	if cut.outcome == cutQuoted {
		err := unclosedQuote(line + int64(cut.breaks))
		err.Problem += " within " + human.Size(MaxRowSize) + ", the limit for a row"
		return err
	}
	return fault.New(fault.Limit, "this row is longer than the limit of %s", human.Size(MaxRowSize)).At(line).
		Try("Check that the file is a table, with one row on each line.")
}

// shrank has no file name, as the reader knows none.
func shrank() *fault.Error { return fault.InputChanged("") }

// InvalidText reports the first byte of text that is not UTF-8. text starts on the given line.
func InvalidText(text []byte, line int64) *fault.Error {
	bad := 0
	for {
		r, size := utf8.DecodeRune(text[bad:])
		if r == utf8.RuneError && size <= 1 {
			break
		}
		bad += size
	}
	return NotEncoded("UTF-8", line+CountLines(text[:bad]), lineAround(text, bad))
}

// NotEncoded reports bytes that the encoding does not allow.
func NotEncoded(encoding string, line int64, sample []byte) *fault.Error {
	err := fault.New(fault.Encoding, "these bytes are not valid %s", encoding).At(line).
		Try("Name the file's encoding, such as windows-1252, gbk or shift_jis, or save it as UTF-8.").
		Offer(fault.Ask("Name the encoding", "encoding"))
	err.Bytes = bytes.Clone(sample)
	return err
}

// lineAround cuts a short stretch of the line that holds text[at].
func lineAround(text []byte, at int) []byte {
	const reach = 60
	start := bytes.LastIndexAny(text[:at], "\r\n") + 1
	// Bytes below '0' are never the second half of a character, in any encoding.
	for i := at - reach/2; i > start; i-- {
		if text[i] < '0' {
			start = i + 1
		}
	}
	text = text[start:min(len(text), at+reach)]
	if end := bytes.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// CountLines counts line ends as an editor does.
func CountLines(text []byte) int64 {
	return int64(bytes.Count(text, []byte("\n")) + bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n")))
}
