// Package remark gathers what a step has to tell its user beside the counts.
package remark

import (
	"fmt"
	"slices"

	"mrjoin/joincore/fault"
)

// Log holds notes, which say what was decided for the user, and warnings, which say what may be wrong.
type Log struct {
	Notes    []string
	Warnings []fault.Warning
}

// Note adds a note.
func (l *Log) Note(format string, args ...any) {
	l.Notes = append(l.Notes, fmt.Sprintf(format, args...))
}

// Warn adds a warning.
func (l *Log) Warn(format string, args ...any) {
	l.Warnings = append(l.Warnings, fault.Warning{Text: fmt.Sprintf(format, args...)})
}

// Advise adds a warning with its remedy, unless the log has both already.
func (l *Log) Advise(remedy fault.Remedy, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	isSame := func(w fault.Warning) bool {
		return w.Text == text && w.Remedies != nil && w.Remedies[0].Table == remedy.Table
	}
	if !slices.ContainsFunc(l.Warnings, isSame) {
		l.Warnings = append(l.Warnings, fault.Warning{Text: text, Remedies: []fault.Remedy{remedy}})
	}
}
