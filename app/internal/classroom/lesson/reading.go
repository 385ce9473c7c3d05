package lesson

import (
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/spec"
)

// Form is how a table's text is cut into cells: by one of Forms' separators, or in one of two other ways.
type Form string

const (
	// Lines makes one cell of each line of prose.
	Lines Form = "lines"
	// Plain is CSV that mrjoin wrote.
	Plain Form = "plain"
)

// Forms lists those that a link may name.
var Forms = []Form{"", "comma", "semicolon", "tab", Lines, Plain}

// TableOfText takes a learner's file. One that is named .txt and has a sentence among its first lines, and no separator, is prose.
func TableOfText(name, text string) Table {
	const fewestWords, firstLines = 3, 6
	table := Table{Name: name, Text: strings.TrimPrefix(text, "\ufeff"), Private: true}
	lines := strings.SplitN(strings.TrimSpace(table.Text), "\n", firstLines+1)
	first := lines[0]
	hasSentence := slices.ContainsFunc(lines[:min(len(lines), firstLines)], func(line string) bool { return len(strings.Fields(line)) >= fewestWords })
	hasColumns := strings.ContainsAny(first, "\t;|") || strings.Count(first, ",") > strings.Count(first, ", ")
	if strings.EqualFold(path.Ext(name), ".txt") && hasSentence && !hasColumns {
		table.Form = Lines
	}
	return table
}

func (t Table) reading() (reading spec.Reading) {
	switch t.Form {
	case Plain:
		return spec.PlainReading()
	case Lines:
		const unitSeparator = "\x1f" // No prose has it.
		reading = spec.PlainReading()
		reading.Separator = unitSeparator
		reading.NoQuotes = true
		reading.NoHeader = t.IsFile
	default:
		reading.Separator = string(t.Form)
	}
	reading.Encoding = t.Encoding
	return reading
}

// IsShort reports whether it can be edited, and go into a link.
func (t Table) IsShort() bool { return !t.IsFile && len(t.Text) <= MaxText }
