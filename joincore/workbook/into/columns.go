package into

import (
	"fmt"
	"strconv"
	"strings"

	"mrjoin/joincore/internal/format/xmledit"
	"mrjoin/joincore/internal/format/xmlzip"
)

// columns is what a sheet says of the widths and styles of its columns. They count from 0.
type columns struct {
	runs       []columnRun
	usualWidth float64
}

// columnRun is neighbours that are alike.
type columnRun struct {
	xmledit.Element
	first, last int
}

func readColumns(list, defaults xmledit.Element) columns {
	const excelsWidth = 9.14
	c := columns{usualWidth: measure(defaults, "defaultColWidth", excelsWidth)}
	for run := range list.Children() {
		c.runs = append(c.runs, columnRun{run, run.Index("min", 0) - 1, run.Index("max", 0) - 1})
	}
	return c
}

func measure(e xmledit.Element, attribute string, fallback float64) float64 {
	if value, err := strconv.ParseFloat(e.Get(attribute), 64); err == nil && value >= 0 {
		return value
	}
	return fallback
}

func (c *columns) at(column int) xmledit.Element {
	for _, run := range c.runs {
		if run.first <= column && column <= run.last {
			return run.Element
		}
	}
	return xmledit.Element{}
}

// width counts digits. It is 0 for a hidden column.
func (c *columns) width(column int) float64 {
	run := c.at(column)
	if xmlzip.IsTrue(run.Get("hidden")) {
		return 0
	}
	return measure(run, "width", c.usualWidth)
}

func (c *columns) style(column int) int { return c.at(column).Index("style", 0) }

// neighbourOf returns the nearest column to the left that can be seen.
func (c *columns) neighbourOf(column int) int {
	for left := column - 1; left >= 0; left-- {
		if c.width(left) > 0 {
			return left
		}
	}
	return column - 1
}

// setWidths shows the added columns. Runs must stay in order and apart, so those that reach into the zone are cut.
func (s *sheet) setWidths(widths []float64) {
	var before, added, after strings.Builder
	for _, run := range s.columns.runs {
		before.WriteString(run.cutTo(run.first, min(run.last, s.zone.Left-1)))
		after.WriteString(run.cutTo(max(run.first, s.zone.Right+1), run.last))
	}
	prefix := s.data.Prefix()
	for i, width := range widths {
		column := s.zone.Left + i
		fmt.Fprintf(&added, `<%scol min="%d" max="%[2]d" width="%g" style="%d" customWidth="1"/>`, prefix, column+1, width, s.columns.style(column))
	}
	list := "<" + prefix + "cols>" + before.String() + added.String() + after.String() + "</" + prefix + "cols>"
	if old := s.section("cols"); old.Exists() {
		s.Replace(old.Start, old.End, list)
	} else {
		s.Replace(s.data.Start, s.data.Start, list)
	}
}

func (r columnRun) cutTo(first, last int) string {
	if first > last {
		return ""
	}
	cut := xmledit.New(r.Bytes())
	cut.Set(cut.Root, "min", strconv.Itoa(first+1))
	cut.Set(cut.Root, "max", strconv.Itoa(last+1))
	var text strings.Builder
	_ = cut.Write(&text) // A Builder takes all.
	return text.String()
}
