package goal

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/formula"
	"mrjoin/joincore/spec"
)

// The words of headers and cells that say what an amount is.
var (
	outWords = strings.Fields("out debit debits dr d withdrawal withdrawals payment payments spent expense soll s ausgang ausgaben af débit")
	inWords  = strings.Fields("in credit credits cr c deposit deposits receipt receipts received income haben h eingang einnahmen bij crédit")
	// These two mark numbers that are no entry's amount.
	balanceWords = strings.Fields("balance saldo solde kontostand")
	numberWords  = strings.Fields("id no nr num number ref reference cheque check chq code iban")
	// noAmountMarks stand in the column that an entry does not use.
	noAmountMarks = []string{"-", "–", "—"}
)

// movement is one way to read each entry of a table as a single amount with a sign.
type movement struct {
	// ref is the column that has just that, or "" if it takes a formula.
	ref string
	// formula gives the amount, and opposite gives it with the other sign.
	formula, opposite string
	// cents is 0 for a row without an amount.
	cents []int64
	// isSigned says that it is known to tell money in from money out.
	isSigned bool
	// marks lists those of noAmountMarks that its columns have.
	marks []string
}

// amountColumn is a movement that stands in one column.
type amountColumn struct {
	movement
	positive, negative int
}

// movementsOf lists the likelier ways first.
func movementsOf(s sample) (ways []movement) {
	var columns []amountColumn
	for _, c := range s {
		if amounts, isAmounts := readAmounts(c); isAmounts {
			columns = append(columns, amounts)
		}
	}
	for i, second := range columns {
		for _, first := range columns[:i] {
			if first.alternatesWith(second) {
				ways = append(ways, inLessOut(first, second))
			}
		}
	}
	used := lists.Only(columns, amountColumn.isUsed)
	var signed []movement
	for _, amounts := range used {
		ways = append(ways, amounts.movement)
		for _, c := range s {
			if way, isSigned := amounts.signedBy(c); isSigned {
				signed = append(signed, way)
			}
		}
	}
	return append(ways, signed...)
}

// readAmounts also takes a column that is all blank, as "Paid in" may be.
func readAmounts(c column) (a amountColumn, isAmounts bool) {
	if saysAny(c.ref, balanceWords) || saysAny(c.ref, numberWords) || daysOf(c) != nil {
		return a, false
	}
	a.movement = movement{ref: c.ref, formula: formula.Column(c.ref), opposite: "-" + formula.Column(c.ref), cents: make([]int64, len(c.cells))}
	unread := 0
	for row, forms := range c.forms(spec.Amount) {
		amount, err := strconv.ParseFloat(forms[0], 64)
		switch cell := c.cells[row]; {
		case slices.Contains(noAmountMarks, cell):
			a.marks = lists.Distinct(append(a.marks, cell))
		case cell == "":
		case err != nil || !strings.ContainsAny(cell, "0123456789"):
			unread++
		case amount > 0:
			a.positive++
			a.cents[row] = int64(math.Round(100 * amount))
		case amount < 0:
			a.negative++
			a.cents[row] = int64(math.Round(100 * amount))
		}
	}
	a.isSigned = a.negative > 0
	return a, 10*unread <= a.positive+a.negative
}

func (a amountColumn) isUsed() bool { return a.positive+a.negative > 0 }

func (a amountColumn) namesDirection() bool {
	return saysAny(a.ref, outWords) || saysAny(a.ref, inWords)
}

// alternatesWith reports whether entries use one column or the other, and hardly ever both.
func (a amountColumn) alternatesWith(b amountColumn) bool {
	both := lists.Only(lists.Indexes(len(a.cents)), func(row int) bool { return a.cents[row] != 0 && b.cents[row] != 0 })
	areNamed := a.namesDirection() && b.namesDirection() && (a.isUsed() || b.isUsed())
	return (areNamed || a.isUsed() && b.isUsed()) && 20*len(both) < len(a.cents)
}

// inLessOut takes the first column for the money that goes out, unless the names say otherwise.
func inLessOut(out, in amountColumn) movement {
	if saysAny(out.ref, inWords) && !saysAny(in.ref, inWords) {
		out, in = in, out
	}
	net := movement{formula: in.formula + " - " + out.formula, opposite: out.formula + " - " + in.formula, marks: lists.Distinct(slices.Concat(out.marks, in.marks))}
	net.isSigned = true
	sign := int64(-1)
	if out.negative > out.positive {
		sign = 1
		net.formula = in.formula + " + " + out.formula
		net.opposite = "-(" + net.formula + ")"
	}
	net.cents = lists.Map(lists.Indexes(len(in.cents)), func(row int) int64 { return in.cents[row] + sign*out.cents[row] })
	return net
}

// signedBy gives amounts without a sign theirs from a column of two values, such as DR and CR.
func (a amountColumn) signedBy(c column) (_ movement, isSigned bool) {
	values := lists.Distinct(c.filled())
	if a.negative > 0 || len(values) != 2 || c.ref == a.ref {
		return movement{}, false
	}
	outward := values[0]
	if saysAny(values[0], inWords) || saysAny(values[1], outWords) {
		outward = values[1]
	}
	choice := "IF(" + formula.Column(c.ref) + " = " + formula.Text(outward) + ", "
	net := movement{formula: choice + a.opposite + ", " + a.formula + ")", opposite: choice + a.formula + ", " + a.opposite + ")", marks: a.marks}
	net.isSigned = saysAny(outward, outWords)
	net.cents = slices.Clone(a.cents)
	for row, cell := range c.cells {
		if cell == outward {
			net.cents[row] = -net.cents[row]
		}
	}
	return net, true
}

func (m movement) negated() movement {
	return movement{formula: m.opposite, opposite: m.formula, isSigned: m.isSigned, marks: m.marks, cents: lists.Map(m.cents, func(cents int64) int64 { return -cents })}
}

// rowsByAmount leaves out those that have none.
func (m movement) rowsByAmount() map[int64][]int {
	rows := map[int64][]int{}
	for row, cents := range m.cents {
		if cents != 0 {
			rows[cents] = append(rows[cents], row)
		}
	}
	return rows
}
