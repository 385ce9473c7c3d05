package spark

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/internal/format/litter"
	"mrjoin/joincore/spec"
)

// settings writes the constants that make the script this join.
func settings(d *engine.Description, needed map[string]bool) string {
	o := &d.Options
	lines := []string{
		"LEFT = " + table(d, spec.Left),
		"RIGHT = " + table(d, spec.Right),
		"HOW = " + literal(string(o.How)),
		"MISSING = " + literal(*o.Null) + "  # Fills the cells of a missing partner.",
	}
	if needed[string(spec.Date)] {
		order := "None"
		if o.DateOrder != "" {
			order = literal(string(o.DateOrder))
		}
		lines = append(lines, "DATE_ORDER = "+order+"  # For a column whose values do not settle it.")
	}
	if needed["reducers"] {
		lines = append(lines, "REDUCERS = "+strconv.Itoa(o.Reducers))
	}
	lines = append(lines, "LITTER = "+list(litter.Patterns, literal)+"  # No part of a folder's table.")
	lines = append(lines, "COLUMNS = [  # The result: a name, its left column, its right column.")
	for i, name := range engine.Names(d.Columns) {
		left, right := sources(d, d.Columns[i])
		lines = append(lines, fmt.Sprintf("    (%s, %s, %s),", literal(name), left, right))
	}
	return strings.Join(lines, "\n") + "\n]\n"
}

func table(d *engine.Description, side spec.Side) string {
	t := &d.Tables[side]
	file, header := t.Files[0], "None"
	if file.HasHeader {
		header = list(t.Columns, func(c engine.Column) string { return literal(c.Name) })
	}
	text := fmt.Sprintf("Table(width=%d, header=%s, key=%s", len(t.Columns), header, list(t.Key, strconv.Itoa))
	if !file.DropsHeaders {
		text += ", drops_headers=False"
	}
	if file.Separator != "," {
		text += ", separator=" + literal(file.Separator)
	}
	if file.SpaceAfter {
		text += ", spaced=True"
	}
	if d.Options.Reading(side).NoQuotes {
		text += ", quoted=False"
	}
	if file.Encoding != "utf-8" {
		text += ", encoding=" + literal(codec(file.Encoding))
	}
	if skip := linesToSkip(file, d.Options.Reading(side)); skip > 0 {
		text += ", skip=" + strconv.Itoa(skip)
	}
	if t.Margin > 0 {
		text += ", margin=" + strconv.Itoa(t.Margin)
	}
	return text + ")"
}

// linesToSkip leaves out the sample's leading blank lines where no header
// would show that a larger file has rows in their place.
func linesToSkip(file engine.FileDescription, reading *spec.Reading) int {
	switch {
	case reading.Skip != nil && (!file.HasHeader || *reading.Skip > 0):
		return *reading.Skip
	case file.HasHeader:
		return file.Skipped
	}
	return 0
}

// sources returns where a result column's cells come from. A right-only row fills the left key.
func sources(d *engine.Description, column engine.Column) (left, right string) {
	if column.Side == spec.Right {
		return "None", strconv.Itoa(column.Index)
	}
	right = "None"
	if part := slices.Index(d.Tables[spec.Left].Key, column.Index); part >= 0 && d.Options.How.KeepsUnmatched(spec.Right) {
		right = strconv.Itoa(d.Tables[spec.Right].Key[part])
	}
	return strconv.Itoa(column.Index), right
}

// literal is text as a Python string on one line. For valid UTF-8, each of Go's escapes means the same in Python.
func literal(text string) string { return strconv.Quote(text) }

func list[T any](items []T, spell func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
