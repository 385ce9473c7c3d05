// Package columns finds columns by what users call them.
package columns

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Set is a table's columns. Names is nil if it has no header.
type Set struct {
	File  string
	Names []string
	Count int
}

// Find returns the column that ref names: exactly, else in any case and
// spacing, else by position from 1.
func (s *Set) Find(ref string) (int, error) {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, looselySame} {
		var found []string
		column := 0
		for i, name := range s.Names {
			if same(name, ref) {
				column, found = i, append(found, strconv.Itoa(i+1))
			}
		}
		if len(found) == 1 {
			return column, nil
		}
		if len(found) > 1 {
			return 0, fault.New(fault.Column, "several columns are named %s", human.Quote(ref)).In(s.File).
				Try("Name one by its position: " + strings.Join(found, " or ") + ".")
		}
	}
	if position, err := strconv.Atoi(strings.TrimSpace(ref)); err == nil && position >= 1 && position <= s.Count {
		return position - 1, nil
	}
	err := fault.New(fault.Column, "there is no column %s", human.Quote(ref)).In(s.File)
	if s.Names == nil && s.Count == 1 {
		return 0, err.Try("It was read as one column. If it has more, name the separator.").With("--sep CHAR")
	}
	if s.Names == nil {
		return 0, err.Try("Without a header, columns go by position, from 1 to " + strconv.Itoa(s.Count) + ".")
	}
	advice := "Its columns are: " + human.List(s.Names) + "."
	if s.Count == 1 || slices.Contains(s.Names, "") {
		return 0, err.Try(advice + " If that is not its header, name the lines to skip or the separator.").With("--skip N or --sep CHAR")
	}
	return 0, err.Try(advice)
}

func looselySame(a, b string) bool {
	return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b))
}

// Ref is what Find takes for a column: its name if that is clear, else its position.
func (s *Set) Ref(column int) string {
	if s.Names != nil && strings.TrimSpace(s.Names[column]) != "" {
		if found, err := s.Find(s.Names[column]); err == nil && found == column {
			return s.Names[column]
		}
	}
	// A zero in front gets past a column whose name is that number.
	ref := strconv.Itoa(column + 1)
	for found, err := s.Find(ref); err != nil || found != column; found, err = s.Find(ref) {
		ref = "0" + ref
	}
	return ref
}

// Name is a column's name, made up if the table has no header.
func (s *Set) Name(column int) string {
	if s.Names == nil {
		return "column_" + strconv.Itoa(column+1)
	}
	return s.Names[column]
}

// Refs returns every column's Ref, without a search for each.
func (s *Set) Refs() []string {
	uses := map[string]int{}
	for _, name := range s.Names {
		uses[name]++
	}
	refs := make([]string, s.Count)
	for i := range refs {
		if s.Names != nil && uses[s.Names[i]] == 1 && strings.TrimSpace(s.Names[i]) != "" {
			refs[i] = s.Names[i]
		} else {
			refs[i] = s.Ref(i)
		}
	}
	return refs
}
