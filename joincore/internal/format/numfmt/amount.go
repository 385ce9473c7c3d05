// Package numfmt deals in the number formats of spreadsheets. It finds the one
// that shows a value as it was typed, and shows a value as a format has it.
package numfmt

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Limits of Excel.
const (
	// Digits is how many digits of a number it keeps.
	Digits = 15
	// GeneralWidth is how many digits and points the General format shows before it rounds or turns to an exponent.
	GeneralWidth = 11
	// MaxPlaces is how many a format can show.
	MaxPlaces = 30

	// maxTyped keeps a code within its 255 characters.
	maxTyped = 60
)

// Typed is a text as a spreadsheet's number. Its memory is reused by the next reading.
type Typed struct {
	// Number is a plain decimal, and Code the format that shows it as the text. An empty one is General.
	Number, Code []byte
	// OnlyJudges spares the work for them where the verdict is all that is wanted.
	OnlyJudges bool
}

// Verdict says whether a text may become a number.
type Verdict uint8

// The verdicts. Those from Doubtful on come with a number.
const (
	// Refused is no such value, or one that would lose a leading zero, a plus sign or a whole digit.
	Refused Verdict = iota
	// TooPrecise would lose a digit of its fraction.
	TooPrecise
	// Unsettled reads in two ways.
	Unsettled
	// Doubtful could as well be an identifier: 12-, 612 345 678, 192.168.100.200.
	Doubtful
	// Fits is a bare whole number, or a date.
	Fits
	// Sure is written as only amounts are.
	Sure
)

// HasNumber reports whether the text has been read.
func (v Verdict) HasNumber() bool { return v >= Doubtful }

// AppendPlaces appends the code for a number without grouping.
func AppendPlaces(code []byte, places int) []byte {
	return appendFraction(append(code, '0'), places)
}

func appendFraction(code []byte, places int) []byte {
	if places > 0 {
		code = append(code, '.')
	}
	for range places {
		code = append(code, '0')
	}
	return code
}

// ReadAmount reads a text as an amount. mark decides only one that reads both ways.
func (t *Typed) ReadAmount(text []byte, mark spec.Decimal) Verdict {
	t.Code = t.Code[:0]
	if verdict := t.readPlain(text, mark); verdict != Refused {
		return verdict
	}
	text = bytes.TrimSpace(text)
	amount, outcome := value.ReadAmount(text, mark)
	switch {
	case outcome == value.Unsettled && t.ReadAmount(text, spec.DecimalPoint).HasNumber():
		return Unsettled
	case outcome != value.Read || len(text) > maxTyped:
		return Refused
	}
	parts, ok := splitAmount(text, amount.Places())
	if !ok {
		return Refused
	}
	verdict := parts.judge()
	if verdict.HasNumber() && !t.OnlyJudges {
		t.Number = amount.Append(t.Number[:0])
		t.Code = parts.appendCode(t.Code, t.Number[0] == '-')
	}
	return verdict
}

// readPlain is the short way for the likes of -12.5 and 1,402.14. What it refuses may still be an amount.
func (t *Typed) readPlain(text []byte, mark spec.Decimal) Verdict {
	unsigned := bytes.TrimPrefix(text, []byte("-"))
	first, rest := value.CutDigits(unsigned)
	t.Number = append(t.Number[:0], text[:len(text)-len(rest)]...)
	groups := 0
	for len(first) <= 3 && len(rest) > 1 && rest[0] == ',' {
		var group []byte
		if group, rest = value.CutDigits(rest[1:]); len(group) != 3 {
			return Refused
		}
		t.Number = append(t.Number, group...)
		groups++
	}
	t.Number = append(t.Number, rest...)
	var fraction []byte
	if len(rest) > 1 && rest[0] == '.' {
		fraction, rest = value.CutDigits(rest[1:])
	}
	whole := len(first) + 3*groups
	mayReadBothWays := groups == 0 && len(fraction) == 3 || groups == 1 && len(fraction) == 0
	switch {
	case len(rest) > 0, len(first) == 0, whole+len(fraction) > Digits, mayReadBothWays && mark != spec.DecimalPoint:
		return Refused
	case first[0] == '0' && (whole > 1 || text[0] == '-'):
		return Refused
	case groups > 0:
		t.Code = AppendPlaces(append(t.Code, "#,##"...), len(fraction))
		return Sure
	case len(fraction) > 0:
		t.Code = AppendPlaces(t.Code, len(fraction))
		return Sure
	case whole > GeneralWidth:
		t.Code = append(t.Code, '0')
	}
	return Fits
}

// amountParts is the text of an amount, taken apart.
type amountParts struct {
	// before and after hold signs and currencies. whole has its separators, and exponent its letter.
	before, whole, fraction, exponent, after []byte
	// mark and separator are 0 where there is none.
	mark      byte
	separator rune
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isNoDigit(r rune) bool { return !isDigit(r) }

// splitAmount takes apart a readable amount whose value has so many places. It refuses full-width digits and marks.
func splitAmount(text []byte, places int) (p amountParts, ok bool) {
	first, last := -1, -1
	for i, r := range string(text) {
		if r >= '，' && r <= '９' {
			return p, false
		}
		if isDigit(r) && first < 0 {
			first = i
		}
		if isDigit(r) {
			last = i
		}
	}
	if first < 0 {
		return p, false
	}
	p.before, p.whole, p.after = text[:first], text[first:last+1], text[last+1:]
	if p.isPercentage() {
		places -= 2
	}
	if at := bytes.IndexAny(p.whole, "eE"); at >= 0 {
		p.whole, p.exponent = p.whole[:at], p.whole[at:]
		places = max(len(p.whole)-len("1."), 0)
	}
	if places > 0 {
		at := first + len(p.whole) - places - 1
		if at < 0 || text[at] != '.' && text[at] != ',' {
			return p, false
		}
		p.mark = text[at]
		p.fraction = text[at+1:][:places]
		p.before = text[:min(at, first)]
		p.whole = text[min(at, first):at]
	}
	if at := bytes.IndexFunc(p.whole, isNoDigit); at >= 0 {
		p.separator, _ = utf8.DecodeRune(p.whole[at:])
	}
	return p, true
}

func (p *amountParts) isPercentage() bool { return bytes.IndexByte(p.after, '%') >= 0 }

func countDigits(text []byte) (count int) {
	for _, c := range text {
		if isDigit(rune(c)) {
			count++
		}
	}
	return count
}

func hasPlus(text []byte) bool {
	return bytes.IndexByte(text, '+') >= 0 || bytes.Contains(text, []byte("＋"))
}

func (p *amountParts) judge() Verdict {
	whole := countDigits(p.whole)
	significant := whole + len(bytes.TrimRight(p.fraction, "0"))
	if len(p.whole) == 0 || p.whole[0] == '0' {
		significant = len(bytes.Trim(p.fraction, "0"))
	}
	isBare := len(p.before)+len(p.fraction) == 0
	switch {
	case whole > 1 && p.whole[0] == '0', whole > Digits, hasPlus(p.before), hasPlus(p.after):
		return Refused
	case p.exponent != nil && !p.isScientific():
		return Refused
	case significant > Digits, len(p.fraction) > MaxPlaces:
		return TooPrecise
	case p.exponent != nil && len(p.fraction) == 0:
		return Doubtful
	case isBare && p.separator == 0 && string(p.after) == "-":
		return Doubtful
	case isBare && len(p.after) == 0 && p.separator != 0 && p.separator != ',' && whole >= len("612345678"):
		return Doubtful
	case len(p.fraction)+len(p.after) == 0 && p.separator == 0 && len(p.before) <= len("-"):
		return Fits
	}
	return Sure
}

// isScientific is true of 1.5E3 and 1e-05, as programs print them, but not of the codes 1E5 and 12E3.
func (p *amountParts) isScientific() bool {
	digits := bytes.TrimLeft(p.exponent[1:], "+-")
	hasSign := len(digits) < len(p.exponent)-1
	return len(p.whole) == 1 && p.whole[0] != '0' && len(digits) <= 2 && (hasSign || len(p.fraction) > 0)
}

// locale names one that has these marks. LibreOffice obeys it, while Excel always shows the computer's own.
func (p *amountParts) locale() string {
	switch {
	case p.separator == '\'' || p.separator == '’':
		return "[$-807]"
	case unicode.IsSpace(p.separator) && p.mark != '.':
		return "[$-40C]"
	case p.mark == ',' || p.separator == '.':
		return "[$-407]"
	case p.separator == ',' && bytes.Count(p.whole, []byte(",")) > 1 && p.whole[len(p.whole)-len(",00,000")] == ',':
		return "[$-4009]"
	}
	return ""
}

func (p *amountParts) appendCode(code []byte, isNegative bool) []byte {
	code = append(code, p.locale()...)
	if !isNegative {
		return p.appendSection(code, p.before, p.after)
	}
	if before, ok := bytes.CutPrefix(p.before, []byte("-")); ok {
		return p.appendSection(code, before, p.after)
	}
	// The second section is for this amount, and the first for a positive one that is typed over it.
	code = p.appendSection(code, withoutSign(p.before), withoutSign(p.after))
	return p.appendSection(append(code, ';'), p.before, p.after)
}

func withoutSign(text []byte) []byte {
	if bytes.ContainsFunc(text, unicode.IsLetter) {
		return nil // The letters may be the sign, as DR is.
	}
	return bytes.Trim(text, "-−() ")
}

func (p *amountParts) appendSection(code, before, after []byte) []byte {
	code = appendLiteral(code, before)
	switch {
	case p.separator != 0:
		code = append(code, "#,##0"...)
	case len(p.whole) == 0:
		code = append(code, '#')
	default:
		code = append(code, '0')
	}
	code = appendFraction(code, len(p.fraction))
	if p.exponent != nil {
		sign := byte('-')
		if !isDigit(rune(p.exponent[1])) {
			sign = '+'
		}
		code = append(append(code, p.exponent[0], sign), "00"[:countDigits(p.exponent)]...)
	}
	if gap, rest, found := bytes.Cut(after, []byte("%")); found {
		return appendLiteral(append(appendLiteral(code, gap), '%'), rest)
	}
	return appendLiteral(code, after)
}

// appendLiteral appends text that has no quote. Marks go bare, as Excel itself writes them.
func appendLiteral(code, text []byte) []byte {
	if len(text) == 1 && (text[0] == '.' || text[0] == '/' || text[0] == ',') {
		return append(code, '\\', text[0])
	}
	if !slices.ContainsFunc(text, func(c byte) bool { return c != '-' && c != ' ' && c != '(' && c != ')' }) {
		return append(code, text...)
	}
	return append(append(append(code, '"'), text...), '"')
}
