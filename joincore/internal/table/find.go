package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/scan"
)

// looseName is the same for names that differ only in letter case and surrounding spaces.
func looseName(name string) string { return strings.ToLower(strings.ToUpper(strings.TrimSpace(name))) }

// named lists the columns of exactly that name or, if there is none, of that name in any case and spacing.
func (c *Columns) named(name string) []int {
	if c.exact == nil {
		c.exact, c.loose = map[string][]int{}, map[string][]int{}
	}
	for ; c.indexed < len(c.Names); c.indexed++ {
		if c.IsHidden(c.indexed) {
			continue
		}
		exact := c.Names[c.indexed]
		loose := looseName(c.Names[c.indexed])
		c.exact[exact] = append(c.exact[exact], c.indexed)
		c.loose[loose] = append(c.loose[loose], c.indexed)
	}
	if found := c.exact[name]; found != nil {
		return found
	}
	return c.loose[looseName(name)]
}

// Find returns the column that ref names: exactly, else in any case and spacing, else by position from 1.
func (c *Columns) Find(ref string) (int, *fault.Error) { return c.FindFor(ref, "") }

// FindFor is Find, and says in its error what the column was wanted for, such as "to sort by".
func (c *Columns) FindFor(ref, purpose string) (int, *fault.Error) {
	found := c.named(ref)
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		return 0, c.place(c.ambiguous(ref, found))
	}
	if position, err := strconv.Atoi(strings.TrimSpace(ref)); err == nil && position >= 1 && position <= c.Count {
		return position - 1, nil
	}
	return 0, c.place(c.missing(ref, purpose))
}

// Rename gives a column another name.
func (c *Columns) Rename(column int, name string) {
	c.Names = slices.Clone(c.Names)
	c.Names[column] = name
	c.exact = nil
	c.indexed = 0
}

// Has reports whether a column has that name, in any case and spacing.
func (c *Columns) Has(name string) bool { return c.named(name) != nil }

func (c *Columns) place(err *fault.Error) *fault.Error {
	if c.IsResult {
		return err
	}
	return err.In(c.Label).About(c.Role)
}

func (c *Columns) ambiguous(ref string, found []int) *fault.Error {
	err := fault.New(fault.Column, "several columns are named %s", human.Quote(ref))
	if c.NamesLookLikeData {
		return err.Try("The first row looks like data. If it is, say that the file has no header.").Offer(scan.NoHeader)
	}
	const shown = 10
	var positions []string
	for _, column := range found[:min(len(found), shown)] {
		positions = append(positions, c.position(column))
	}
	return err.Try("Name one by its position: " + strings.Join(positions, " or ") + ".")
}

func (c *Columns) missing(ref, purpose string) *fault.Error {
	err := fault.New(fault.Column, "there is no column %s", strings.TrimSpace(human.Quote(ref)+" "+purpose))
	joined := Columns{Names: c.Labels.Names, Count: len(c.Labels.Names)}
	advice := "Its columns are: " + human.List(c.Names) + "."
	switch {
	case c.IsResult:
		return err.Try("At that point the columns are: " + human.List(c.Names[:c.Shown()]) + ".")
	case c.NamesAreSure:
	case c.Names == nil && c.Count == 1:
		return err.Try("It was read as one column. If it has more, name the separator.").Offer(scan.AskSeparator)
	case c.Names == nil:
		return err.Try("Without a header, columns go by position, from 1 to " + strconv.Itoa(c.Count) + ".")
	case c.Labels.Line > 0 && len(joined.named(ref)) == 1:
		return err.Try(fmt.Sprintf("%s If line %d belongs to the header, read %d header rows.", advice, c.Labels.Line, c.Labels.Rows)).Offer(c.Labels.Remedy())
	case c.RivalHeader > 0:
		return err.Try(fmt.Sprintf("%s If the header is rather on line %d, skip the %s above it.", advice, c.RivalHeader, human.Count(c.RivalHeader-1, "line"))).
			Offer(scan.SkipTo(c.RivalHeader))
	case c.Count == 1 || slices.Contains(c.Names, ""):
		return err.Try(advice+" If that is not its header, name the lines to skip or the separator.").Offer(scan.AskSkip, scan.AskSeparator)
	case c.NamesLookLikeData:
		return err.Try(advice + " If that row is data, say that the file has no header, and name the column by its position.").Offer(scan.NoHeader)
	}
	return err.Try(advice)
}

// Ref is what Find takes for a column: its name if that is clear, else its position.
func (c *Columns) Ref(column int) string {
	if c.Names != nil && strings.TrimSpace(c.Names[column]) != "" && len(c.named(c.Names[column])) == 1 {
		return c.Names[column]
	}
	return c.position(column)
}

// position puts zeros in front to get past a column whose name is that number.
func (c *Columns) position(column int) string {
	ref := strconv.Itoa(column + 1)
	for found := c.named(ref); found != nil && !slices.Equal(found, []int{column}); found = c.named(ref) {
		ref = "0" + ref
	}
	return ref
}

// Refs returns every column's Ref.
func (c *Columns) Refs() []string {
	refs := make([]string, c.Count)
	for i := range refs {
		refs[i] = c.Ref(i)
	}
	return refs
}

// PairByName gives each column of two tables its partner in the other, or -1: the first free one
// of exactly its name, else of that name in any case and spacing. Columns that are left out get none.
func PairByName(tables [2]*Columns, leftOut [2][]bool) (partners [2][]int) {
	return pairBy(tables, leftOut, strings.Clone, looseName)
}

// Unite adds those of some names that have no partner here, and returns where each of them stands. Partners are found as by PairByName, or else only exactly.
func (c *Columns) Unite(names []string, exactly bool) []int {
	if len(names) <= c.Count && slices.Equal(names, c.Names[:len(names)]) {
		return Every(len(names))
	}
	spellings := []func(string) string{strings.Clone, looseName}
	if exactly {
		spellings = spellings[:1]
	}
	places := pairBy([2]*Columns{{Names: names, Count: len(names)}, c}, [2][]bool{make([]bool, len(names)), make([]bool, c.Count)}, spellings...)[0]
	for i, name := range names {
		if places[i] < 0 {
			places[i] = c.Count
			c.Names = append(c.Names, name)
			c.Count++
		}
	}
	return places
}

func pairBy(tables [2]*Columns, leftOut [2][]bool, spellings ...func(string) string) (partners [2][]int) {
	for side, t := range tables {
		partners[side] = slices.Repeat([]int{-1}, t.Count)
	}
	for _, spelling := range spellings {
		free := map[string][]int{}
		for column, partner := range partners[1] {
			if name := spelling(tables[1].Name(column)); partner < 0 && !leftOut[1][column] {
				free[name] = append(free[name], column)
			}
		}
		for column, partner := range partners[0] {
			if name := spelling(tables[0].Name(column)); partner < 0 && !leftOut[0][column] && len(free[name]) > 0 {
				partners[0][column] = free[name][0]
				partners[1][free[name][0]] = column
				free[name] = free[name][1:]
			}
		}
	}
	return partners
}
