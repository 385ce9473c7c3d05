package kit

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

// MostListed is how many columns a list of them has at first.
const MostListed = 200

// ColumnList picks one of a heading's columns. ref may name none of them.
func ColumnList(heading *engine.Heading, columns []engine.Column, ref string, choose func(ref string)) ui.Element {
	current, choices := ListedColumns(heading, columns, ref)
	return ui.Select(current, choices, choose)
}

// ListedColumns has the entries of that list, and the one that ref stands for.
func ListedColumns(heading *engine.Heading, columns []engine.Column, ref string) (current string, choices []TextChoice) {
	switch found := heading.Index(ref); {
	case found >= 0:
		ref = heading.Columns[found].Ref
	case ref == "":
		choices = []TextChoice{{Label: "Choose a column…"}}
	case heading != nil:
		choices = []TextChoice{{Value: ref, Label: "Choose a column for " + human.Quote(ref) + "…"}}
	}
	return ref, append(choices, ColumnChoices(columns)...)
}

// ColumnChoices has an entry for each column.
func ColumnChoices(columns []engine.Column) []TextChoice {
	choices := make([]TextChoice, len(columns))
	for i, column := range columns {
		choices[i] = TextChoice{Value: column.Ref, Label: ColumnName(column)}
		if column.Ref != column.Name && column.Name != "column_"+column.Ref {
			choices[i].Label += fmt.Sprintf(" (column %d)", i+1)
		}
	}
	return choices
}

// ColumnName is what a column is called on the screen.
func ColumnName(column engine.Column) string {
	if strings.TrimSpace(column.Name) == "" {
		return "(no name)"
	}
	return human.Clip(column.Name, 80)
}
