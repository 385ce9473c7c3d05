package value

import "mrjoin/joincore/spec"

const (
	maxDigits = 1000
	// maxExponent covers all that a float64 prints.
	maxExponent = 400
)

// number is the part of an amount from its first digit or mark to its last.
type number struct {
	// mantissa holds the digits with their separators.
	mantissa         []byte
	places, exponent int
	// mark is the decimal mark that the separators show, or "".
	mark spec.Decimal
	// eitherWay says that the one separator could as well be grouping. It is held as the mark.
	eitherWay bool
}

// groups sums up runs of digits and the separators between them.
type groups struct {
	// separator is the one kind that stands between the runs, or 0 if there is just one run.
	separator rune
	// These count the runs, the digits of all, and those of the first and the last.
	count, digits, first, last int
	// middle is the length of each run between those two, or 0 if there are none, or -1 if they differ.
	middle int
	// lead is the first character.
	lead rune
}

// cutNumber reads the number that text starts with.
func cutNumber(text []byte) (n number, rest []byte, ok bool) {
	whole, rest := cutGroups(text)
	mark, places, rest := cutFraction(rest)
	// A point or a comma that stands alone is the decimal mark, unless the column says otherwise.
	if mark == 0 && whole.count == 2 && markOf(whole.separator) != "" {
		n.eitherWay = whole.areWellFormed()
		mark, places = whole.separator, whole.last
		whole = groups{count: 1, digits: whole.first}
	}
	n.mantissa, n.places, n.mark = text[:len(text)-len(rest)], places, markOf(mark)
	if digits := whole.digits + places; digits == 0 || digits > maxDigits {
		return n, nil, false
	}
	if whole.count > 1 {
		if mark == 0 {
			n.mark = markBeside(whole.separator)
		}
		return n, rest, whole.areWellFormed() && mark != whole.separator
	}
	exponent, after := cutExponent(rest)
	// Nobody groups the digits before an exponent.
	n.exponent, n.eitherWay = exponent, n.eitherWay && len(after) == len(rest)
	return n, after, true
}

// cutGroups reads runs of digits for as long as the same kind of separator stands between them.
func cutGroups(text []byte) (g groups, rest []byte) {
	g.lead, _ = cutNarrow(text)
	g.first, rest = cutNarrowDigits(text)
	g.count, g.digits = 1, g.first
	for len(rest) > 0 {
		r, after := cutNarrow(rest)
		separator := separatorKind(r)
		length, after := cutNarrowDigits(after)
		if separator == 0 || length == 0 || g.count > 1 && separator != g.separator {
			break
		}
		if g.count == 2 {
			g.middle = g.last
		} else if g.last != g.middle {
			g.middle = -1
		}
		g.separator, g.count, g.digits, g.last, rest = separator, g.count+1, g.digits+length, length, after
	}
	return g, rest
}

// areWellFormed accepts 1,200,000 and the Indian 12,00,000.
func (g groups) areWellFormed() bool {
	indian := g.middle == 2 && g.first <= 2 && g.separator == ','
	return couldLeadGroups(g.lead, g.first) && g.last == 3 && (g.middle == 0 || g.middle == 3 || indian)
}

func couldLeadGroups(lead rune, length int) bool {
	return lead != '0' && length >= 1 && length <= 3
}

// separatorKind returns one character for all the forms of a separator, or 0 for what is none.
func separatorKind(r rune) rune {
	switch r {
	case '.', ',':
		return r
	case ' ', '\u00a0', '\u2009', '\u202f':
		return ' '
	case '\'', '’', 'ʼ':
		return '\''
	}
	return 0
}

func markOf(separator rune) spec.Decimal {
	switch separator {
	case '.':
		return spec.DecimalPoint
	case ',':
		return spec.DecimalComma
	}
	return ""
}

// markBeside returns the mark that is left when separator does the grouping.
func markBeside(separator rune) spec.Decimal {
	switch separator {
	case '.':
		return spec.DecimalComma
	case ',':
		return spec.DecimalPoint
	}
	return ""
}

// cutFraction reads a decimal mark and what belongs to it. Without one, it returns 0 and all of text.
func cutFraction(text []byte) (mark rune, places int, rest []byte) {
	mark, rest = cutNarrow(text)
	if mark != '.' && mark != ',' {
		return 0, 0, text
	}
	places, rest = cutNarrowDigits(rest)
	if places > 0 {
		return mark, places, rest
	}
	// The dash of a price such as 12,- must not be taken for a sign.
	if dash, after := cutNarrow(rest); dash == '-' || dash == '–' || dash == '—' {
		return mark, 0, after
	}
	if mark == ',' {
		return 0, 0, text
	}
	return mark, 0, rest
}

// cutExponent reads the likes of e-05. Without one that is in bounds, it returns 0 and all of text.
func cutExponent(text []byte) (exponent int, rest []byte) {
	letter, rest := cutNarrow(text)
	if letter != 'e' && letter != 'E' {
		return 0, text
	}
	sign, after := cutNarrow(rest)
	if sign == '+' || sign == '-' {
		rest = after
	}
	length, after := cutNarrowDigits(rest)
	if length == 0 || length > 4 {
		return 0, text
	}
	exponent = ToInt(appendDigits(new(digitRoom)[:0], rest[:len(rest)-len(after)]))
	switch {
	case exponent > maxExponent:
		return 0, text
	case sign == '-':
		return -exponent, after
	}
	return exponent, after
}
