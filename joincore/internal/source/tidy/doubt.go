package tidy

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// DoubtKind says what some rows may be instead of data.
type DoubtKind int

// The kinds.
const (
	// OddTotals are labelled as totals, but nothing proves them to be.
	OddTotals DoubtKind = iota
	// UnlabelledSums are thin, and add up the rows above them.
	UnlabelledSums
	// Balances are labelled as a balance or a profit. Only those at the file's ends are known.
	Balances
	// Headings hold nothing but a label that is filled down.
	Headings
)

// Doubt is some rows that are read, though they may be no data.
type Doubt struct {
	Kind  DoubtKind
	Lines Lines
	// Tests would leave them out. It is nil if that takes too many.
	Tests []Test `json:",omitempty"`
}

// Test passes the rows whose cell in a column is not the text.
type Test struct {
	Column int
	Text   string
}

// addTest adds one against a row's label, and reports whether there are still few enough.
func (d *Doubt) addTest(row *scan.Record, column int) bool {
	const mostTests = 12
	if test := (Test{column, string(row.Cell(column))}); !slices.Contains(d.Tests, test) {
		d.Tests = append(d.Tests, test)
	}
	if len(d.Tests) > mostTests {
		d.Tests = nil
	}
	return d.Tests != nil
}

// A balance's label has one of balanceWords, and otherwise only besideBalance and a date.
var (
	balanceWords = setOf("balance bal saldo solde kontostand übertrag vortrag остаток сальдо b/f c/f " +
		"profit loss ebit ebitda gewinn rohertrag betriebsergebnis jahresüberschuss")
	// wholeLabels say in one word what "opening balance" says in two.
	wholeLabels = setOf("anfangssaldo endsaldo schlusssaldo saldovortrag anfangsbestand endbestand beginsaldo eindsaldo " +
		"期初余额 期末余额 前月繰越 次月繰越")
	besideBalance = setOf("opening closing beginning ending starting previous brought carried b/d c/d as of at on " +
		"alter neuer vom am per ancien nouveau initial final au inicial anterior iniziale finale начальный конечный " +
		"gross net operating before after tax or")
	// secondWords make such a label only after another, as in "Net income".
	secondWords = setOf("forward income earnings margin")
)

// balanceColumn returns where a row is labelled as a balance or a profit, or -1.
func balanceColumn(row *scan.Record) int {
	return slices.IndexFunc(row.Cells, func(cell []byte) bool {
		hasWord := false
		for i, word := range bytes.Fields(cell) {
			isWord := isIn(balanceWords, word) || isIn(wholeLabels, word) || i > 0 && isIn(secondWords, word)
			if !isWord && !isIn(besideBalance, word) && isWording(word) {
				return false
			}
			hasWord = hasWord || isWord
		}
		return hasWord
	})
}

// isFullLabel tells "Opening balance" from a lone "Balance" or "Loss", which may be a name or a category.
func isFullLabel(label []byte) bool {
	return slices.ContainsFunc(bytes.Fields(label), func(word []byte) bool { return isIn(besideBalance, word) || isIn(wholeLabels, word) })
}

// doubtBalances looks at the rows of a file's two ends. A balance has an amount. Unless its label is a full one,
// it is also thin, or follows a blank line or a total.
func (p *Plan) doubtBalances(ends ...[]scan.Record) {
	doubt := Doubt{Kind: Balances}
	isTestable := true
	seen := int64(-1)
	for _, rows := range ends {
		for i := 0; i < len(rows) && rows[i].Start < p.file.end(); i++ {
			row := &rows[i]
			standsOut := p.usual.blanksOf(row) != 0 || i > 0 && (isBlank(&rows[i-1]) || p.isOmitted(&rows[i-1]))
			if row.Start <= seen || p.isOmitted(row) || !slices.ContainsFunc(row.Cells, isAmount) {
				continue
			}
			if column := balanceColumn(row); column >= 0 && (standsOut || isFullLabel(row.Cell(column))) {
				seen = row.Start
				doubt.Lines.add(0, textOf(row))
				isTestable = isTestable && doubt.addTest(row, column)
			}
		}
	}
	if doubt.Lines.Count > 0 {
		p.Doubts = append(p.Doubts, doubt)
	}
}

func (p *Plan) isOmitted(row *scan.Record) bool {
	_, found := slices.BinarySearch(p.omitted, row.Start)
	return found
}
