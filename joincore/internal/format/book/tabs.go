package book

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Sheet is a worksheet. Chart, dialog and macro sheets are not listed as one.
type Sheet struct {
	Name   string
	Hidden bool
}

// Tab is a sheet of any kind.
type Tab struct {
	Sheet
	Kind TabKind
}

// TabKind says in words what a tab holds.
type TabKind string

// The kinds of tab.
const (
	Worksheet   TabKind = "worksheet"
	ChartSheet  TabKind = "chart sheet"
	DialogSheet TabKind = "dialog sheet"
	MacroSheet  TabKind = "macro sheet"
)

// Tabs are those of a workbook, in their order.
type Tabs []Tab

// Sheets lists the worksheets, hidden ones included.
func (tabs Tabs) Sheets() []Sheet {
	var sheets []Sheet
	for _, t := range tabs {
		if t.Kind == Worksheet {
			sheets = append(sheets, t.Sheet)
		}
	}
	return sheets
}

// IndexOf returns the place of a worksheet among the tabs.
func (tabs Tabs) IndexOf(sheet Sheet) (int, error) {
	index := slices.Index(tabs, Tab{sheet, Worksheet})
	if index < 0 {
		return 0, tabs.wrongSheet("the workbook has no sheet %q", sheet.Name)
	}
	return index, nil
}

// Find returns the worksheet with exactly that name, else with that name in
// any letter case and without surrounding space, else at that position in
// Sheets, from 1. The name "" asks for the first visible worksheet, or the
// first hidden one if none is visible.
func (tabs Tabs) Find(name string) (Sheet, error) {
	sheets := tabs.Sheets()
	if len(sheets) == 0 {
		return Sheet{}, &Error{"the workbook has no worksheet", "Use a workbook that has a sheet of cells, not only charts."}
	}
	if name == "" {
		return sheets[max(0, slices.IndexFunc(sheets, func(s Sheet) bool { return !s.Hidden }))], nil
	}
	trimmed := strings.TrimSpace(name)
	index := slices.IndexFunc(tabs, func(t Tab) bool { return t.Name == name })
	if index < 0 {
		index = slices.IndexFunc(tabs, func(t Tab) bool { return strings.EqualFold(strings.TrimSpace(t.Name), trimmed) })
	}
	if index >= 0 {
		found := tabs[index]
		if found.Kind != Worksheet {
			return Sheet{}, tabs.wrongSheet("%q is a %s, which holds no table", found.Name, found.Kind)
		}
		return found.Sheet, nil
	}
	if position, err := strconv.Atoi(trimmed); err == nil && position >= 1 && position <= len(sheets) {
		return sheets[position-1], nil
	}
	return Sheet{}, tabs.wrongSheet("the workbook has no sheet %q", name)
}

func (tabs Tabs) wrongSheet(format string, args ...any) *Error {
	var names []string
	for _, sheet := range tabs.Sheets() {
		name := strconv.Quote(sheet.Name)
		if sheet.Hidden {
			name += " (hidden)"
		}
		names = append(names, name)
	}
	return &Error{fmt.Sprintf(format, args...), "Choose one of its sheets: " + strings.Join(names, ", ") + "."}
}
