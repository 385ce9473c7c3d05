package value

import (
	"bytes"
	"unicode"

	"mrjoin/joincore/spec"
)

// ReadAmount reads a cell as an amount. mark decides only a text that reads both ways.
func ReadAmount(text []byte, mark spec.Decimal) (Amount, Outcome) {
	if a, ok := readPlain(text, mark == spec.DecimalPoint); ok {
		return a, Read
	}
	s, outcome := parseSpelling(text)
	if outcome != Read {
		return Amount{}, outcome
	}
	places := s.places
	if s.eitherWay {
		if mark == "" {
			return Amount{}, Unsettled
		}
		if mark != s.mark {
			places = 0
		}
	}
	digits, negative := appendDigits(new(digitRoom)[:0], s.mantissa), s.sign == '-' || s.sign == ')'
	return fromDigits(digits, places-s.exponent, negative), Read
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
	s.affixes, text = s.cut(text, false)
	if len(text) > 0 || s.sign == '(' {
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

// isSpace leaves out tabs and line breaks, which part two things rather than group one.
func isSpace(r rune) bool {
	return r == ' ' || r > unicode.MaxASCII && unicode.Is(unicode.Zs, r)
}
