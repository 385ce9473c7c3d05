package reshape

import (
	"strings"

	"mrjoin/joincore/internal/step/join/hint"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// head is the first rows of a table.
type head struct{ rows [][]string }

// head reads them when they are first needed. Rows that cannot be read suggest nothing.
func (s *search) head(side spec.Side) *head {
	if s.heads[side] == nil {
		rows, err := hint.Head(s.runner, s.Tables[side])
		if err != nil {
			rows = nil
		}
		s.heads[side] = &head{rows}
	}
	return s.heads[side]
}

// cells is those of one column that are not blank, without outer spaces.
type cells []string

func (h *head) cells(column int) cells { return hint.FilledCells(h.rows, column) }

func (c cells) count(test func(string) bool) (passed int) {
	for _, cell := range c {
		if test(cell) {
			passed++
		}
	}
	return passed
}

// mostly and all are false of no cells.
func (c cells) mostly(test func(string) bool) bool { return 2*c.count(test) > len(c) }

func (c cells) all(test func(string) bool) bool { return len(c) > 0 && c.count(test) == len(c) }

// set has the cells in lower case.
func (c cells) set() map[string]bool {
	set := map[string]bool{}
	for _, cell := range c {
		set[strings.ToLower(cell)] = true
	}
	return set
}

// readAmount takes what is unsettled in one way, which will do for a glance.
func readAmount(cell string) (_ float64, ok bool) {
	for _, decimal := range []spec.Decimal{spec.DecimalPoint, spec.DecimalComma} {
		if amount, outcome := value.ReadAmount([]byte(cell), decimal); outcome == value.Read {
			return amount.Float(), true
		}
	}
	return 0, false
}

func isAmount(cell string) bool {
	_, ok := readAmount(cell)
	return ok
}

func isNegative(cell string) bool {
	amount, _ := readAmount(cell)
	return amount < 0
}
