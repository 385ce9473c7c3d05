// Package syntax reads a formula as Excel writes it. It knows the functions by name, and nothing of columns or values.
package syntax

import (
	"fmt"
	"iter"
	"strings"
)

// The limits on a formula: its characters, and how deep its brackets and functions lie in each other.
const (
	MaxLength = 2000
	MaxDepth  = 64
)

// Kind is what a node is.
type Kind int

// The kinds. A Call is also an operator, under its sign. A minus before one value is Negate.
const (
	Number Kind = iota
	Text
	Truth
	Column
	Call
)

// Negate names that operator.
const Negate = "negate"

// Span is some bytes of a formula.
type Span struct{ Start, End int }

// Node is a part of a formula.
type Node struct {
	Kind Kind
	// Text is a literal's value, a column's name, or a function's in capitals.
	Text string
	Args []*Node
	Span
}

// Mistake is what is wrong with a part of a formula.
type Mistake struct {
	Span
	Problem, Advice string
}

// Mistake returns one about this part.
func (s Span) Mistake(advice, problem string, args ...any) *Mistake {
	return &Mistake{s, fmt.Sprintf(problem, args...), advice}
}

// Columns yields the nodes that name one, in the order in which they are written.
func (n *Node) Columns() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visitColumns(yield) }
}

func (n *Node) visitColumns(yield func(*Node) bool) bool {
	if n.Kind == Column {
		return yield(n)
	}
	for _, arg := range n.Args {
		if !arg.visitColumns(yield) {
			return false
		}
	}
	return true
}

// EditColumns returns a formula in which edit has had its say on each name of a column. One with a mistake stays as it is.
func EditColumns(formula string, edit func(name *string)) string {
	root, mistake := Parse(formula)
	if mistake != nil {
		return formula
	}
	var edited strings.Builder
	done := 0
	for column := range root.Columns() {
		name := column.Text
		if edit(&name); name != column.Text {
			edited.WriteString(formula[done:column.Start] + SpellColumn(name))
			done = column.End
		}
	}
	return edited.String() + formula[done:]
}

// SpellColumn is how a formula names one.
func SpellColumn(name string) string {
	if name != "" && wordLength(name) == len(name) && !isTruth(name) {
		return name
	}
	return "[" + strings.ReplaceAll(name, "]", "]]") + "]"
}

// SpellText is how a formula has a text.
func SpellText(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

func isTruth(word string) bool {
	return strings.EqualFold(word, "TRUE") || strings.EqualFold(word, "FALSE")
}
