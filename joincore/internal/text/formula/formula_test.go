package formula

import (
	"math/rand/v2"
	"testing"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

func TestWhichCellsRun(t *testing.T) {
	for _, c := range []struct {
		cells            []string
		needsGuard, runs bool
	}{
		{[]string{"", "a=b", "'=1", "-4.5", "+1e3", "-1,5", "-1E-7", "2025-01-31"}, false, false},
		{[]string{"-", "=", "-$5.00", "-12%", "-1,50 €"}, true, false},
		{[]string{"=1", "=$5", "@a", "\t=1", "\r=1", "-2+3", "+49 30 123", "-1e", "-$A$1", "-.", "-1,5+cmd"}, true, true},
	} {
		for _, cell := range c.cells {
			if NeedsGuard([]byte(cell)) != c.needsGuard || Runs([]byte(cell)) != c.runs {
				t.Errorf("%q: want a guard %v, and to run %v", cell, c.needsGuard, c.runs)
			}
		}
	}
}

func TestRawRowsHideNoFormula(t *testing.T) {
	const letters = "=@+-\t\r\n\",.15aaaaaaaaaaaa"
	dice := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		cells, runs := make([]string, 1+dice.IntN(4)), false
		for i := range cells {
			for range dice.IntN(6) {
				cells[i] += string(letters[dice.IntN(len(letters))])
			}
			runs = runs || Runs([]byte(cells[i]))
		}
		rows := word.Room(append(scan.AppendRow(nil, cells), '\n'), 0)
		if runs && !MayBeIn(rows) {
			t.Fatalf("missed the formula in %q", rows)
		}
	}
}

func TestUsualRowsNeedNoSecondLook(t *testing.T) {
	rows := word.Room([]byte("-5,2025-01-31,a@b.org,\"-1,5\",x - y,\"a, -b\",-,\n,-12%\n"), 0)
	if MayBeIn(rows) {
		t.Errorf("%q is in doubt", rows)
	}
}
