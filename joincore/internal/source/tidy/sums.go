package tidy

import (
	"math"
	"slices"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// figure is a cell's amount with a decimal point and with a decimal comma, as a column's notation is not settled yet.
// Floats will do, as the sums only recognise a total.
type figure struct {
	isAmount bool
	readings [2]float64
	// unit is the worth of its last digit.
	unit float64
}

func readFigure(text []byte) figure {
	amount, outcome := value.ReadAmount(text, "")
	withComma := amount
	if outcome == value.Unsettled {
		amount, outcome = value.ReadAmount(text, spec.DecimalPoint)
		withComma, _ = value.ReadAmount(text, spec.DecimalComma)
	}
	if outcome != value.Read {
		return figure{}
	}
	return figure{true, [2]float64{amount.Float(), withComma.Float()}, math.Pow10(-min(amount.Places(), withComma.Places()))}
}

func isAmount(text []byte) bool { return readFigure(text).isAmount }

// sums adds up each column, from the first row on. Those of a block are the difference between two.
type sums struct {
	// rows counts those with an amount.
	rows    int
	columns [][2]float64
}

func newSums(columns int) sums { return sums{columns: make([][2]float64, columns)} }

// add takes a row in, or out again if sign is -1.
func (s *sums) add(figures []figure, sign int) {
	hasAmount := false
	for column := range figures {
		if cell := &figures[column]; cell.isAmount {
			hasAmount = true
			s.columns[column][0] += float64(sign) * cell.readings[0]
			s.columns[column][1] += float64(sign) * cell.readings[1]
		}
	}
	if hasAmount {
		s.rows += sign
	}
}

func (s *sums) clone() sums { return sums{s.rows, slices.Clone(s.columns)} }

// fit says how a row's amounts compare with the sums of a block.
type fit struct {
	rows, equal, unequal int
	// zeros counts the sums that are rightly 0, which proves little.
	zeros int
}

// since compares some figures with the sums of the rows after an earlier point.
func (s *sums) since(start *sums, figures []figure, isNeutral []bool) fit {
	found := fit{rows: s.rows - start.rows}
	for column := range figures {
		cell := &figures[column]
		if !cell.isAmount {
			continue
		}
		isEqual := false
		for notation, total := range cell.readings {
			sum := s.columns[column][notation] - start.columns[column][notation]
			// Each row may have been rounded after the total was made.
			rounding := min(float64(found.rows+1)*cell.unit/2, math.Abs(total)/1000)
			isEqual = isEqual || math.Abs(sum-total) <= rounding+math.Abs(s.columns[column][notation])*1e-12
		}
		switch {
		case isEqual && cell.readings[0] != 0:
			found.equal++
		case isEqual:
			found.zeros++
		case !isNeutral[column]:
			found.unequal++
		}
	}
	return found
}

// isSum allows for means and shares beside the sums, where there are rows enough to rule out chance.
func (f fit) isSum(hasBareLabel bool) bool {
	switch {
	case f.rows <= 0:
		return false
	case f.equal == 0:
		return hasBareLabel && f.rows > 1 && f.zeros > 0 && f.unequal == 0
	case f.rows == 1:
		return f.unequal == 0
	}
	return f.equal >= f.unequal || f.rows > 2 && 3*f.equal >= f.unequal
}
