package value

import (
	"bytes"
	"unicode"

	"mrjoin/joincore/spec"
)

// Money is an amount, and what its cell says beside the number.
type Money struct {
	Amount
	Currency Currency
	// IsBooked says that its sign is a bank's DR or CR, or S or H.
	IsBooked bool
}

// ReadAmount reads a cell as an amount. mark decides only a text that reads both ways.
func ReadAmount(text []byte, mark spec.Decimal) (Amount, Outcome) {
	if a, ok := readPlain(text, mark == spec.DecimalPoint); ok {
		return a, Read
	}
	s, outcome := parseSpelling(text)
	if outcome != Read {
		return Amount{}, outcome
	}
	return s.amount(mark)
}

// ReadMoney is ReadAmount for those who mind the currency.
func ReadMoney(text []byte, mark spec.Decimal) (Money, Outcome) {
	if a, ok := readPlain(text, mark == spec.DecimalPoint); ok {
		return Money{Amount: a}, Read
	}
	s, outcome := parseSpelling(text)
	if outcome != Read {
		return Money{}, outcome
	}
	amount, outcome := s.amount(mark)
	return Money{amount, s.currency(), s.booking != 0}, outcome
}

func (s *spelling) amount(mark spec.Decimal) (Amount, Outcome) {
	places := s.places
	if s.eitherWay {
		if mark == "" {
			return Amount{}, Unsettled
		}
		if mark != s.mark {
			places = 0
		}
	}
	if s.isPercentage {
		places += 2
	}
	digits := appendDigits(new(digitRoom)[:0], s.mantissa)
	return fromDigits(digits, places-s.exponent, s.hasMinus() || s.booking == '-'), Read
}

// readPlain is the short way for -?digits[.digits]. It takes the likes of 1.200 only if the mark is a point.
func readPlain(text []byte, markIsPoint bool) (Amount, bool) {
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	if len(text) == 0 || len(text) > smallDigits+len(".") {
		return Amount{}, false
	}
	var units int64
	places := 0
	for i, c := range text {
		switch {
		case isDigit(c):
			units = units*10 + int64(c-'0')
		case c == '.' && places == 0 && i < len(text)-1:
			places = len(text) - 1 - i
		default:
			return Amount{}, false
		}
	}
	if places == 0 && len(text) > smallDigits {
		return Amount{}, false
	}
	if places == 3 && !markIsPoint && couldLeadGroups(rune(text[0]), len(text)-len(".000")) {
		return Amount{}, false
	}
	if negative {
		units = -units
	}
	return Amount{units: units, places: places}, true
}

// spelling is a cell taken apart: a number, and what stands around it.
type spelling struct {
	number
	affixes
}

type affixes struct {
	// sign is 0, '+' or '-', or '(' until its parenthesis closes and ')' from then on.
	sign rune
	// symbol is a currency such as $, and name one such as USD.
	symbol, name []byte
	// booking is '-' for a debit and '+' for a credit, or 0.
	booking      rune
	isPercentage bool
}

func (a *affixes) hasMinus() bool { return a.sign == '-' || a.sign == ')' }

// areSound refuses what contradicts itself, such as -5 CR and $5%.
func (a *affixes) areSound() bool {
	switch {
	case a.isPercentage:
		return a.sign != '(' && a.symbol == nil && a.name == nil && a.booking == 0
	case a.booking == '+':
		return a.sign == 0 || a.sign == '+'
	case a.booking == '-':
		return a.sign == 0 || a.hasMinus()
	}
	return a.sign != '('
}

// parseSpelling returns Read also for a text that reads both ways.
func parseSpelling(text []byte) (s spelling, outcome Outcome) {
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return s, Blank
	}
	s.affixes, text = affixes{}.cut(text, true)
	var ok bool
	s.number, text, ok = cutNumber(text)
	if !ok {
		return s, Unreadable
	}
	afterNumber := len(text)
	s.affixes, text = s.cut(text, false)
	// Letters that touch a whole number make it an identifier, as in 4H and 12CR.
	if len(text) > 0 && (len(text) < afterNumber || s.places > 0) {
		s.booking, text = cutBooking(text)
	}
	if len(text) > 0 || !s.areSound() {
		return s, Unreadable
	}
	return s, Read
}

// cut adds the signs and currencies on one side of the number, and stops at what cannot be added.
// It works on a copy, as a store through a pointer would move the caller's text to the heap.
func (a affixes) cut(text []byte, leading bool) (affixes, []byte) {
	for len(text) > 0 && !isDigit(text[0]) {
		r, rest := cutNarrow(text)
		switch {
		case a.sign == 0 && (r == '+' || r == '-' || r == '(' && leading), a.sign == '(' && r == ')' && !leading:
			a.sign = r
		case isSpace(r):
		case r == '%' && !a.isPercentage:
			a.isPercentage = true
		case a.symbol == nil && isCurrencySymbol(r):
			a.symbol = text[:len(text)-len(rest)]
		default:
			size := currencyNameSize(text)
			if size == 0 || a.name != nil {
				return a, text
			}
			a.name, rest = text[:size], text[size:]
		}
		text = rest
	}
	return a, text
}

// cutBooking reads the word with which a statement ends a debit or a credit: in English, or as Soll and Haben.
func cutBooking(text []byte) (sign rune, rest []byte) {
	switch {
	case string(text) == "S" || isOneOf(text, "dr", "dr."):
		return '-', nil
	case string(text) == "H" || isOneOf(text, "cr", "cr."):
		return '+', nil
	}
	return 0, text
}

// isSpace leaves out tabs and line breaks, which part two things rather than group one.
func isSpace(r rune) bool {
	return r == ' ' || r > unicode.MaxASCII && unicode.Is(unicode.Zs, r)
}
