// Package table finds columns by what users call them.
package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Set is a table's columns. Names is nil if it has no header, and may only grow once the set is in use.
type Set struct {
	File  string
	Names []string
	Count int
	// NamesLookLikeData says that the header may be a row like the others.
	NamesLookLikeData bool
	// RivalHeader is a later line that may be the real header, or 0.
	RivalHeader int64

	// exact and loose list the first indexed columns by name, so that a wide table costs no search.
	exact, loose map[string][]int
	indexed      int
}

// looseName is the same for names that differ only in letter case and surrounding spaces.
func looseName(name string) string { return strings.ToLower(strings.ToUpper(strings.TrimSpace(name))) }

// named lists the columns of exactly that name or, if there is none, of that name in any case and spacing.
func (s *Set) named(name string) []int {
	if s.exact == nil {
		s.exact, s.loose = map[string][]int{}, map[string][]int{}
	}
	for ; s.indexed < len(s.Names); s.indexed++ {
		exact, loose := s.Names[s.indexed], looseName(s.Names[s.indexed])
		s.exact[exact] = append(s.exact[exact], s.indexed)
		s.loose[loose] = append(s.loose[loose], s.indexed)
	}
	if found := s.exact[name]; found != nil {
		return found
	}
	return s.loose[looseName(name)]
}

// Find returns the column that ref names: exactly, else in any case and
// spacing, else by position from 1.
func (s *Set) Find(ref string) (int, error) {
	found := s.named(ref)
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		return 0, s.ambiguous(ref, found)
	}
	if position, err := strconv.Atoi(strings.TrimSpace(ref)); err == nil && position >= 1 && position <= s.Count {
		return position - 1, nil
	}
	return 0, s.missing(ref)
}

const noHeaderFlags = "--no-header (or --left-no-header, --right-no-header)"

func (s *Set) ambiguous(ref string, found []int) *fault.Error {
	err := fault.New(fault.Column, "several columns are named %s", human.Quote(ref)).In(s.File)
	if s.NamesLookLikeData {
		return err.Try("The first row looks like data. If it is, say that the file has no header.").With(noHeaderFlags)
	}
	const shown = 10
	var positions []string
	for _, column := range found[:min(len(found), shown)] {
		positions = append(positions, s.position(column))
	}
	return err.Try("Name one by its position: " + strings.Join(positions, " or ") + ".")
}

func (s *Set) missing(ref string) *fault.Error {
	err := fault.New(fault.Column, "there is no column %s", human.Quote(ref)).In(s.File)
	advice := "Its columns are: " + human.List(s.Names) + "."
	switch {
	case s.Names == nil && s.Count == 1:
		return err.Try("It was read as one column. If it has more, name the separator.").With("--sep CHAR")
	case s.Names == nil:
		return err.Try("Without a header, columns go by position, from 1 to " + strconv.Itoa(s.Count) + ".")
	case s.RivalHeader > 0:
		return err.Try(fmt.Sprintf("%s If the header is rather on line %d, skip the %s above it.", advice, s.RivalHeader, human.Count(s.RivalHeader-1, "line"))).
			With("--skip N (or --left-skip, --right-skip)")
	case s.Count == 1 || slices.Contains(s.Names, ""):
		return err.Try(advice + " If that is not its header, name the lines to skip or the separator.").With("--skip N or --sep CHAR")
	case s.NamesLookLikeData:
		return err.Try(advice + " If that row is data, say that the file has no header, and name the column by its position.").With(noHeaderFlags)
	}
	return err.Try(advice)
}

// Ref is what Find takes for a column: its name if that is clear, else its position.
func (s *Set) Ref(column int) string {
	if s.Names != nil && strings.TrimSpace(s.Names[column]) != "" && len(s.named(s.Names[column])) == 1 {
		return s.Names[column]
	}
	return s.position(column)
}

// position puts zeros in front to get past a column whose name is that number.
func (s *Set) position(column int) string {
	ref := strconv.Itoa(column + 1)
	for found := s.named(ref); found != nil && !slices.Equal(found, []int{column}); found = s.named(ref) {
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

// Refs returns every column's Ref.
func (s *Set) Refs() []string {
	refs := make([]string, s.Count)
	for i := range refs {
		refs[i] = s.Ref(i)
	}
	return refs
}
