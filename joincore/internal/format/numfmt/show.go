package numfmt

import (
	"bytes"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/nfp"

	"mrjoin/joincore/internal/text/value"
)

// Format shows cells as a spreadsheet in English would. Where it cannot, as with fractions and conditions, it leaves them as they are.
type Format struct{ sections [][]nfp.Token }

// Parse reads a format's code.
func Parse(code string) *Format {
	parser := nfp.NumberFormatParser()
	f := &Format{}
	for _, section := range parser.Parse(code) {
		if section.Type != nfp.TokenSectionText {
			f.sections = append(f.sections, section.Items)
		}
	}
	return f
}

// Marks returns what a format says of a number beside its digits, such as a currency or a percent sign.
func (f *Format) Marks() string { return strings.Trim(f.Number("1"), "0123456789., ") }

// literalOf returns the text of a token that shows the same for all values. ok is false for the others.
func literalOf(token nfp.Token) (text string, ok bool) {
	switch token.TType {
	case nfp.TokenTypeLiteral, nfp.TokenTypePercent:
		return token.TValue, true
	case nfp.TokenTypeCurrencyLanguage:
		for _, part := range token.Parts {
			if part.Token.TType == nfp.TokenSubTypeCurrencyString {
				text = part.Token.TValue
			}
		}
		return text, true
	case nfp.TokenTypeAlignment, nfp.TokenTypeRepeatsChar, nfp.TokenTypeColor:
		return "", true
	}
	return "", false
}

// Number shows a plain decimal.
func (f *Format) Number(decimal string) string {
	number, ok := new(big.Rat).SetString(decimal)
	if !ok || len(f.sections) == 0 {
		return decimal
	}
	section, sign := f.sections[0], ""
	switch {
	case number.Sign() < 0 && len(f.sections) > 1:
		section = f.sections[1]
	case number.Sign() < 0:
		sign = "-"
	case number.Sign() == 0 && len(f.sections) > 2:
		section = f.sections[2]
	}
	layout, ok := layOut(section)
	if !ok || slices.ContainsFunc(f.sections[0], func(t nfp.Token) bool { return t.TType == nfp.TokenTypeCondition }) {
		return decimal
	}
	shown := strings.TrimSpace(layout.before + layout.digits(number.Abs(number), decimal) + layout.after)
	// What a sheet hides, or shows in a colour alone, must still be seen.
	if shown == "" {
		return decimal
	}
	if number.Sign() != 0 && decimal[0] == '-' && !strings.ContainsAny(shown, "-−(DS") {
		sign = "-"
	}
	return sign + shown
}

// numberLayout is a section of a format for numbers.
type numberLayout struct {
	before, after string
	// whole and fraction hold the placeholders.
	whole, fraction               string
	isGeneral, isGrouped, percent bool
}

func layOut(section []nfp.Token) (l numberLayout, ok bool) {
	placeholders := &l.whole
	for i, token := range section {
		text, isLiteral := literalOf(token)
		l.percent = l.percent || token.TType == nfp.TokenTypePercent
		switch {
		case isLiteral && l.whole == "" && placeholders == &l.whole:
			l.before += text
		case isLiteral:
			l.after += text
		case l.after != "":
			return l, false
		case token.TType == nfp.TokenTypeGeneral:
			l.isGeneral, l.whole = true, "0"
		case token.TType == nfp.TokenTypeDecimalPoint:
			placeholders = &l.fraction
		case isPlaceholder(token):
			*placeholders += token.TValue
		case token.TType == nfp.TokenTypeThousandsSeparator && i+1 < len(section) && isPlaceholder(section[i+1]):
			l.isGrouped = true
		default:
			return l, false
		}
	}
	return l, true
}

func isPlaceholder(token nfp.Token) bool {
	return token.TValue != "" && strings.Trim(token.TValue, "0#?") == ""
}

func (l *numberLayout) digits(size *big.Rat, decimal string) string {
	switch {
	case l.isGeneral:
		return strings.TrimPrefix(decimal, "-")
	case l.whole+l.fraction == "":
		return ""
	case l.percent:
		size = new(big.Rat).Mul(size, big.NewRat(100, 1))
	}
	whole, fraction, _ := strings.Cut(size.FloatString(len(l.fraction)), ".")
	if size.Sign() == 0 && !strings.Contains(l.whole+l.fraction, "0") {
		return ""
	}
	whole = strings.Repeat("0", max(strings.Count(l.whole, "0")-len(whole), 0)) + whole
	for at := len(whole) - 3; l.isGrouped && at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	fraction = fraction[:max(len(strings.TrimRight(fraction, "0")), strings.LastIndexByte(l.fraction, '0')+1)]
	return strings.TrimSuffix(whole+"."+fraction, ".")
}

// Moment shows a date, a timestamp or a time, as package kind spells them.
func (f *Format) Moment(text string) string {
	m, ok := parseMoment(text)
	if !ok || len(f.sections) == 0 {
		return text
	}
	section := f.sections[0]
	m.hasHalves = slices.ContainsFunc(section, isHalfOfDay)
	var shown strings.Builder
	for i, token := range section {
		part, ok := literalOf(token)
		if !ok {
			part, ok = m.show(token, isBesideClock(section, i))
		}
		if !ok {
			return text
		}
		shown.WriteString(part)
	}
	return strings.TrimSpace(shown.String())
}

type moment struct {
	// day is zero for a time.
	day       time.Time
	clock     time.Duration
	hasHalves bool
}

func parseMoment(text string) (m moment, ok bool) {
	rest := []byte(text)
	if day, after, isDay := value.CutDay(rest); isDay {
		m.day = time.Date(day.Year, time.Month(day.Month), day.Day, 0, 0, 0, 0, time.UTC)
		rest = bytes.TrimSpace(after)
	}
	clock, rest := CutClock(rest)
	m.clock = clock.Duration
	return m, len(rest) == 0
}

func isHalfOfDay(token nfp.Token) bool {
	return token.TType == nfp.TokenTypeDateTimes && strings.Contains(token.TValue, "/")
}

// isBesideClock reports whether an m at this place means minutes: it follows hours, or seconds follow it.
func isBesideClock(section []nfp.Token, place int) bool {
	nearest := func(step int) byte {
		for i := place + step; i >= 0 && i < len(section); i += step {
			if token := section[i]; token.TType == nfp.TokenTypeDateTimes || token.TType == nfp.TokenTypeElapsedDateTimes {
				return token.TValue[0] | 0x20
			}
		}
		return 0
	}
	return nearest(-1) == 'h' || nearest(1) == 's'
}

var (
	dayLayouts = map[string]string{"yy": "06", "yyyy": "2006", "m": "1", "mm": "01", "mmm": "Jan", "mmmm": "January",
		"d": "2", "dd": "02", "ddd": "Mon", "dddd": "Monday"}
	clockUnits = map[byte]time.Duration{'h': time.Hour, 'm': time.Minute, 's': time.Second}
)

func (m *moment) show(token nfp.Token, isMinutes bool) (text string, ok bool) {
	letters := strings.ToLower(token.TValue)
	switch {
	case token.TType == nfp.TokenTypeDecimalPoint, token.TType == nfp.TokenTypeThousandsSeparator:
		return letters, true
	case token.TType == nfp.TokenTypeZeroPlaceHolder:
		return padded(int64(m.clock%time.Second), 9)[:min(len(letters), 9)], true
	case token.TType != nfp.TokenTypeDateTimes && token.TType != nfp.TokenTypeElapsedDateTimes, letters == "":
		return "", false
	case isHalfOfDay(token):
		return time.Time{}.Add(m.clock).Format("PM"), true
	}
	unit, isClock := clockUnits[letters[0]]
	switch {
	case isClock && token.TType == nfp.TokenTypeElapsedDateTimes:
		return padded(int64(m.clock/unit), len(letters)), true
	case !isClock, unit == time.Minute && (!isMinutes || len(letters) > 2):
		return m.day.Format(dayLayouts[letters]), dayLayouts[letters] != "" && !m.day.IsZero()
	case unit == time.Hour && m.hasHalves:
		return padded((int64(m.clock/unit)+11)%12+1, len(letters)), true
	case unit == time.Hour:
		return padded(int64(m.clock/unit), len(letters)), true
	}
	return padded(int64(m.clock/unit)%60, len(letters)), true
}

func padded(number int64, digits int) string {
	text := strconv.FormatInt(number, 10)
	return strings.Repeat("0", max(digits-len(text), 0)) + text
}
