package xlsx

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Find returns the worksheet with exactly that name, else with that name in
// any letter case and without surrounding space, else at that position in
// Sheets, from 1. The name "" asks for the first visible worksheet, or the
// first hidden one if none is visible.
func (w *Workbook) Find(name string) (Sheet, error) {
	sheets := w.Sheets()
	if len(sheets) == 0 {
		return Sheet{}, &Error{"the workbook has no worksheet", "Use a workbook that has a sheet of cells, not only charts."}
	}
	if name == "" {
		return sheets[max(0, slices.IndexFunc(sheets, func(s Sheet) bool { return !s.Hidden }))], nil
	}
	trimmed := strings.TrimSpace(name)
	index := w.tabIndex(name)
	if index < 0 {
		index = slices.IndexFunc(w.tabs, func(t tab) bool { return strings.EqualFold(strings.TrimSpace(t.Name), trimmed) })
	}
	if index >= 0 {
		found := w.tabs[index]
		if found.kind != worksheetKind {
			return Sheet{}, w.wrongSheet("%q is a %s, which holds no table", found.Name, describeKind(found.kind))
		}
		return found.Sheet, nil
	}
	if position, err := strconv.Atoi(trimmed); err == nil && position >= 1 && position <= len(sheets) {
		return sheets[position-1], nil
	}
	return Sheet{}, w.wrongSheet("the workbook has no sheet %q", name)
}

func (w *Workbook) tabIndex(name string) int {
	return slices.IndexFunc(w.tabs, func(t tab) bool { return t.Name == name })
}

func describeKind(kind string) string {
	switch kind {
	case "chartsheet":
		return "chart sheet"
	case "dialogsheet":
		return "dialog sheet"
	default:
		return "macro sheet"
	}
}

func (w *Workbook) wrongSheet(format string, args ...any) *Error {
	var names []string
	for _, sheet := range w.Sheets() {
		name := strconv.Quote(sheet.Name)
		if sheet.Hidden {
			name += " (hidden)"
		}
		names = append(names, name)
	}
	return &Error{fmt.Sprintf(format, args...), "Choose one of its sheets: " + strings.Join(names, ", ") + "."}
}
