package reshape

import (
	"math"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/spec"
)

// signMarks lists the words for a debit and for a credit.
var signMarks = [][2]string{{"dr", "cr"}, {"d", "c"}, {"s", "h"}, {"debit", "credit"}, {"soll", "haben"}, {"dbit", "crdt"}, {"db", "cr"}, {"af", "bij"}}

// amount is one way in which a table holds a signed amount.
type amount struct {
	// columns hold the figures, and sizes has those of the first rows without their signs.
	columns []int
	sizes   map[float64]bool
	// formulas give it with either direction as the positive one. A column that has its signs needs none.
	formulas []string
	words    string
	// mark is the column that has the sign, or -1.
	mark int
}

// amounts lists those of one table.
func (s *search) amounts(side spec.Side) (found []amount) {
	h := s.head(side)
	figures := slices.DeleteFunc(s.ownColumns(side), func(column int) bool { return !h.cells(column).all(isAmount) })
	mark, debit := s.markColumn(side)
	for i, column := range figures {
		switch {
		case i > 0 && h.areNeverBothFilled(figures[i-1], column):
			found = append(found, s.fromTwoColumns(side, figures[i-1], column))
		case slices.ContainsFunc(h.cells(column), isNegative):
			found = append(found, amount{columns: []int{column}, mark: -1})
		case mark >= 0:
			found = append(found, s.fromMarks(side, column, mark, debit))
		}
	}
	for i := range found {
		found[i].sizes = h.sizes(found[i].columns)
	}
	return found
}

// areNeverBothFilled takes a zero for a blank. Each must have some figures, and most rows one.
func (h *head) areNeverBothFilled(first, second int) bool {
	var filled [2]int
	for _, row := range h.rows {
		a, _ := readAmount(row[first])
		b, _ := readAmount(row[second])
		switch {
		case a != 0 && b != 0:
			return false
		case a != 0:
			filled[0]++
		case b != 0:
			filled[1]++
		}
	}
	return min(filled[0], filled[1]) > 0 && 2*(filled[0]+filled[1]) > len(h.rows)
}

func (h *head) sizes(columns []int) map[float64]bool {
	sizes := map[float64]bool{}
	for _, column := range columns {
		for _, cell := range h.cells(column) {
			if figure, _ := readAmount(cell); figure != 0 {
				sizes[math.Abs(figure)] = true
			}
		}
	}
	return sizes
}

// markColumn finds one that holds just the two marks, and the debit's as it is written there. The column is -1 if there is none.
func (s *search) markColumn(side spec.Side) (column int, debit string) {
	for _, column := range s.ownColumns(side) {
		written := s.head(side).cells(column)
		set := written.set()
		for _, pair := range signMarks {
			if len(set) == 2 && set[pair[0]] && set[pair[1]] {
				return column, written[slices.IndexFunc(written, func(cell string) bool { return strings.ToLower(cell) == pair[0] })]
			}
		}
	}
	return -1, ""
}

func (s *search) fromTwoColumns(side spec.Side, first, second int) amount {
	h := s.head(side)
	named := s.Tables[side].Named
	a, b := syntax.SpellColumn(named.Ref(first)), syntax.SpellColumn(named.Ref(second))
	formulas := []string{b + " - " + a, a + " - " + b}
	// Some banks write the minus too.
	if h.cells(first).leanNegative() != h.cells(second).leanNegative() {
		formulas = []string{a + " + " + b, "-(" + a + " + " + b + ")"}
	}
	return amount{columns: []int{first, second}, formulas: formulas, mark: -1,
		words: "The " + side.String() + " columns " + human.Quote(named.Name(first)) + " and " + human.Quote(named.Name(second)) + " are never both filled."}
}

func (c cells) leanNegative() bool {
	isPositive := func(cell string) bool {
		figure, _ := readAmount(cell)
		return figure > 0
	}
	return c.count(isNegative) > c.count(isPositive)
}

func (s *search) fromMarks(side spec.Side, column, mark int, debit string) amount {
	named := s.Tables[side].Named
	figure := syntax.SpellColumn(named.Ref(column))
	test := "IF(" + syntax.SpellColumn(named.Ref(mark)) + " = " + syntax.SpellText(debit)
	formulas := []string{test + ", -" + figure + ", " + figure + ")", test + ", " + figure + ", -" + figure + ")"}
	return amount{columns: []int{column}, formulas: formulas, mark: mark,
		words: "The sign of " + s.named(side, column) + " stands in " + human.Quote(named.Name(mark)) + "."}
}
