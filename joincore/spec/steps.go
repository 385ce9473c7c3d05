package spec

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// The values of the status column.
const (
	Both      = "both"
	LeftOnly  = "left_only"
	RightOnly = "right_only"
)

// The first two columns of a comparison, and the values of the first.
const (
	ChangeColumn         = "change"
	ChangedColumnsColumn = "changed_columns"
	// ChangedColumnsGap stands between the names in the second.
	ChangedColumnsGap = "; "

	Added   = "added"
	Removed = "removed"
	Changed = "changed"
)

// Comparison is how a test compares a cell with its value.
type Comparison string

// The comparisons. The last four compare amounts if the value is one, and
// otherwise instants. A cell that is not of that kind does not pass.
const (
	Equal    Comparison = "=" // by the default key rule, so the value "" finds blanks
	NotEqual Comparison = "!="
	Contains Comparison = "~" // in any letter case
	Less     Comparison = "<"
	AtMost   Comparison = "<="
	Greater  Comparison = ">"
	AtLeast  Comparison = ">="
)

// comparisonMarks are the characters with which a comparison can start.
const comparisonMarks = "=!~<>"

// Test is a condition on one cell of a row.
type Test struct {
	Column string     `json:"column"`
	Is     Comparison `json:"is"`
	Value  string     `json:"value"`
}

// ParseTest reads "amount>=100". Spaces around the comparison do not count. In
// the column's name, each of = ! ~ < > is escaped as = is in ParseKeyPair.
func ParseTest(text string) (Test, error) {
	// Longer spellings come first. Those of other languages would otherwise be read as a test that no row passes.
	spellings := []struct {
		text string
		is   Comparison
	}{{"!=", NotEqual}, {"<>", NotEqual}, {"<=", AtMost}, {">=", AtLeast}, {"==", Equal}, {"=", Equal}, {"~", Contains}, {"<", Less}, {">", Greater}}
	column, rest, _ := cutUnescaped(text, comparisonMarks)
	isSlip := strings.HasPrefix(rest, "=>") || strings.HasPrefix(rest, "=<") && !strings.Contains(rest, ">")
	for _, spelling := range spellings {
		if value, ok := strings.CutPrefix(rest, spelling.text); ok && !isSlip {
			return Test{strings.TrimSpace(column), spelling.is, strings.TrimSpace(value)}, nil
		}
	}
	return Test{}, fault.New(fault.Usage, "%s is not a test", human.Quote(text)).
		Try("Write a column, then one of = != ~ < <= > >=, then a value. A value that starts with such a sign needs a space before it.")
}

// String is the test as ParseTest reads it.
func (t Test) String() string {
	gap := ""
	if strings.IndexAny(t.Value, comparisonMarks) == 0 {
		gap = " "
	}
	return beforeMark(t.Column, comparisonMarks) + string(t.Is) + gap + t.Value
}

func (t Test) check() *fault.Error {
	if !slices.Contains([]Comparison{Equal, NotEqual, Contains, Less, AtMost, Greater, AtLeast}, t.Is) {
		return fault.New(fault.Usage, "%s is not a comparison", human.Quote(string(t.Is))).Try("Choose from: = != ~ < <= > >=.")
	}
	return nil
}

// Combination is a hidden column: the cells of others that are not blank, joined by a space.
type Combination struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
}

// ParseCombination reads "full=first,last". A backslash escapes an = in the new name, and a comma in the others.
func ParseCombination(text string) (Combination, error) {
	name, rest, _ := cutUnescaped(text, "=")
	return Combination{name, parseNames(strings.TrimPrefix(rest, "="))}, nil
}

// String is the combination as ParseCombination reads it.
func (c Combination) String() string {
	return beforeMark(c.Name, "=") + "=" + joinNames(c.Columns)
}

func (c Combination) check() *fault.Error {
	if strings.TrimSpace(c.Name) == "" || len(c.Columns) == 0 {
		return fault.New(fault.Usage, "a combined column needs a name and the columns to combine, which %s lacks", human.Quote(c.String())).
			Try("Write NAME=A,B.")
	}
	return nil
}

// Renaming gives a column of the result a new name.
type Renaming struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// ParseRenaming reads "OLD=NEW". An = in the old name is escaped as in ParseKeyPair.
func ParseRenaming(text string) (Renaming, error) {
	from, rest, _ := cutUnescaped(text, "=")
	return Renaming{from, strings.TrimPrefix(rest, "=")}, nil
}

// String is the renaming as ParseRenaming reads it.
func (r Renaming) String() string { return beforeMark(r.From, "=") + "=" + r.To }

func (r Renaming) check() *fault.Error {
	if strings.TrimSpace(r.To) == "" {
		return fault.New(fault.Usage, "the column %s is given no new name", human.Quote(r.From)).Try("Write OLD=NEW.")
	}
	return nil
}

// Operation is what a total works out.
type Operation string

// The operations. All but Count pass over blank cells, and give a blank for a group that has only those.
const (
	Count    Operation = "count" // the group's rows; it takes no column
	Sum      Operation = "sum"
	Mean     Operation = "mean"
	Min      Operation = "min"
	Max      Operation = "max"
	Distinct Operation = "distinct" // how many different values there are, by the default key rule
)

// Total is one figure for each group of rows.
type Total struct {
	Op     Operation `json:"op"`
	Column string    `json:"column,omitempty"`
}

// ParseTotal reads "count" or "sum:amount".
func ParseTotal(text string) (Total, error) {
	op, column, _ := strings.Cut(text, ":")
	return Total{Operation(strings.ToLower(strings.TrimSpace(op))), column}, nil
}

// String is the total as ParseTotal reads it.
func (t Total) String() string {
	if t.Column == "" {
		return string(t.Op)
	}
	return string(t.Op) + ":" + t.Column
}

func (t Total) check() *fault.Error {
	takesColumn := slices.Contains([]Operation{Sum, Mean, Min, Max, Distinct}, t.Op)
	if takesColumn && t.Column != "" || t == (Total{Op: Count}) {
		return nil
	}
	return fault.New(fault.Usage, "%s is not a total", human.Quote(t.String())).
		Try("Write count alone, or sum, mean, min, max or distinct with a column, as in sum:amount. Give each total on its own.")
}

// SortKey is a column to sort by.
type SortKey struct {
	Column     string `json:"column"`
	Descending bool   `json:"descending,omitempty"`
}

// parseSort reads "a,b:desc".
func parseSort(text string) []SortKey {
	var keys []SortKey
	for _, name := range parseNames(text) {
		keys = append(keys, cutDirection(name))
	}
	return keys
}

func cutDirection(name string) SortKey {
	if at := strings.LastIndexByte(name, ':'); at >= 0 {
		if direction := strings.ToLower(strings.TrimSpace(name[at+1:])); direction == "asc" || direction == "desc" {
			return SortKey{name[:at], direction == "desc"}
		}
	}
	return SortKey{Column: name}
}

// joinSort spells sort keys as the option takes them.
func joinSort(keys []SortKey) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		switch {
		case key.Descending:
			names[i] = key.Column + ":desc"
		case cutDirection(key.Column) != key:
			names[i] = key.Column + ":asc"
		default:
			names[i] = key.Column
		}
	}
	return joinNames(names)
}
