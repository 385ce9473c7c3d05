package similar

import (
	"strings"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Subject is what the keys of a table are, which decides how they are judged.
type Subject uint8

const (
	// Names are judged by the network.
	Names Subject = iota
	// Records have several columns, or are titles with model numbers. The job itself shows what their parts are worth.
	Records
	// Codes, such as postcodes, are judged as names, but one that is nearly another is just another.
	Codes
)

// makeup counts the keys of a table by what they are made of.
type makeup struct {
	Keys, Titles, Codes int64
	// Filled and Fractions are by column. A fraction is an amount with decimal places.
	Filled, Fractions [maxColumns]int64
}

func (m *makeup) add(key Key, f *folded) {
	m.Keys++
	m.Titles += int64(oneIf(f.isTitle()))
	m.Codes += int64(oneIf(f.isBareCode()))
	for column, cell := range key[:min(len(key), maxColumns)] {
		amount, isAmount := readAmount(cell)
		m.Filled[column] += int64(oneIf(cell != ""))
		m.Fractions[column] += int64(oneIf(isAmount && amount.Places() > 0))
	}
}

func (m *makeup) merge(other *makeup) {
	m.Keys += other.Keys
	m.Titles += other.Titles
	m.Codes += other.Codes
	for column := range maxColumns {
		m.Filled[column] += other.Filled[column]
		m.Fractions[column] += other.Fractions[column]
	}
}

// holdsAmounts tells prices, which may be near each other, from the likes of years and phone numbers.
func (m *makeup) holdsAmounts(column int) bool { return 2*m.Fractions[column] > m.Filled[column] }

// Subject says what the counted keys are.
func (c *Census) Subject() Subject {
	switch {
	case c.columns > 1 || 2*c.makeup.Titles > c.makeup.Keys:
		return Records
	case 2*c.makeup.Codes > c.makeup.Keys:
		return Codes
	}
	return Names
}

// isTitle is true of a few words with a model number, as in "Denon Disc Player DVD3800".
func (f *folded) isTitle() bool { return f.codes.hasMixed && f.longWords() >= 2 }

// isBareCode is true of digits with no word beside them, as in "LS6 2QT".
func (f *folded) isBareCode() bool { return f.codes.hasDigit && f.longWords() == 0 }

func (f *folded) longWords() (n int) {
	for i := range f.words {
		w := &f.words[i]
		n += oneIf(w.role != number && (w.size() > 3 || f.letters[w.from] > 0x7f))
	}
	return n
}

// longestValue spares long texts the readers of amounts and dates.
const longestValue = 32

func readAmount(cell string) (value.Amount, bool) {
	if len(cell) > longestValue || !strings.ContainsAny(cell, "0123456789") {
		return value.Amount{}, false
	}
	amount, outcome := value.ReadAmount([]byte(cell), spec.DecimalPoint)
	return amount, outcome == value.Read
}

// readDay has the lesser of day and month first, as a cell may not show which is which.
func readDay(cell string) (day [3]int, isDay bool) {
	if len(cell) > longestValue {
		return day, false
	}
	d, isDay := value.CompactDay([]byte(cell))
	if !isDay {
		d, _, isDay = value.CutDay([]byte(cell))
	}
	return [3]int{d.Year, min(d.Month, d.Day), max(d.Month, d.Day)}, isDay
}
