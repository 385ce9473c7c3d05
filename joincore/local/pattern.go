package local

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/litter"
)

func hasWildcard(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// openPattern takes the reason why no file has the pattern as its name.
func (m *Machine) openPattern(pattern string, notFound error) (engine.Table, error) {
	table := engine.Table{Name: pattern}
	patterns, err := atEachDepth(pattern)
	if err != nil {
		return table, err
	}
	var members []string
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // What is no pattern matches nothing.
		for _, match := range matches {
			if found := litterMatched(pattern, match); found != "" {
				table.LeftOut = append(table.LeftOut, found)
			} else if len(patterns) == 1 || !isFolder(match) {
				members = append(members, match)
			}
		}
	}
	if members == nil && table.LeftOut == nil {
		return table, cannotRead(pattern, notFound)
	}
	if len(patterns) > 1 {
		slices.Sort(members)
		slices.Sort(table.LeftOut)
	}
	table.LeftOut = slices.Compact(table.LeftOut)
	return m.openMembers(table, members)
}

// atEachDepth spells out a folder "**", which stands for any number of them, as a pattern for each number.
func atEachDepth(pattern string) ([]string, error) {
	parts := strings.Split(filepath.Clean(pattern), separator)
	at := slices.Index(parts, "**")
	if at < 0 {
		return []string{pattern}, nil
	}
	above := strings.Join(append(parts[:at:at], ""), separator)
	below := cmp.Or(filepath.Join(parts[at+1:]...), "*")
	if hasWildcard(above) || slices.Contains(parts[at+1:], "**") {
		return nil, fault.New(fault.Usage, "a pattern may have ** only once, and no wildcard before it").In(pattern).Try("Spell those folders out.")
	}
	found, err := listBelow(cmp.Or(above, "."), "")
	deepest := 0
	for _, path := range found {
		deepest = max(deepest, strings.Count(path, "/"))
	}
	var patterns []string
	for depth := range deepest + 1 {
		patterns = append(patterns, above+strings.Repeat("*"+separator, depth)+below)
	}
	return patterns, err
}

// litterMatched returns a match as far as the first litter that a wildcard brought in, or "". A folder ends in a slash.
func litterMatched(pattern, match string) string {
	wanted := strings.Split(filepath.Clean(pattern), separator)
	parts := strings.Split(filepath.Clean(match), separator)
	for i, part := range parts[:min(len(parts), len(wanted))] {
		if i+1 < len(parts) || litter.Is(part) && isFolder(match) {
			part += "/"
		}
		// Whoever writes _*.csv asks for such names, but not for _SUCCESS.
		isAskedFor := strings.IndexAny(wanted[i], "_.") == 0 && litter.MayBeTable(part)
		if hasWildcard(wanted[i]) && !isAskedFor && litter.In(part) != "" {
			return strings.Join(append(parts[:i], part), separator)
		}
	}
	return ""
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
