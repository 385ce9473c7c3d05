package numfmt

import (
	"bytes"
	"strconv"
	"strings"
	"time"
	"unicode"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

const (
	// firstSureDay is the serial number of 1 March 1900. Spreadsheets disagree on earlier days, and Excel has none before that year.
	firstSureDay = 61
	// unixEpoch is the serial number of 1970-01-01.
	unixEpoch = 25569
)

// Serial returns the number of a day in a spreadsheet. ok is false for one that not all of them have.
func Serial(day value.Day) (serial int64, ok bool) {
	const secondsPerDay = 24 * 60 * 60
	serial = time.Date(day.Year, time.Month(day.Month), day.Day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + unixEpoch
	return serial, serial >= firstSureDay
}

// AppendSerial appends the number for a time after the start of a day.
func AppendSerial(dst []byte, day int64, clock time.Duration) []byte {
	if clock == 0 {
		return strconv.AppendInt(dst, day, 10)
	}
	return strconv.AppendFloat(dst, float64(day)+float64(clock)/float64(24*time.Hour), 'f', -1, 64)
}

// Clock is a time of day or a duration, and how it was written.
type Clock struct {
	time.Duration
	HourDigits int
	HasSeconds bool
	// Places counts the digits after the seconds.
	Places int
}

// CutClock reads the 13:05, 13:05:09 or 13:05:09.25 that text starts with.
func CutClock(text []byte) (c Clock, rest []byte) {
	hours, rest := value.CutDigits(text)
	c.HourDigits = len(hours)
	c.Duration = time.Duration(value.ToInt(hours)) * time.Hour
	for unit := time.Minute; unit >= time.Second && len(rest) >= 3 && rest[0] == ':'; unit /= 60 {
		c.Duration += time.Duration(value.ToInt(rest[1:3])) * unit
		c.HasSeconds = unit == time.Second
		rest = rest[3:]
	}
	if !c.HasSeconds || len(rest) == 0 || rest[0] != '.' {
		return c, rest
	}
	fraction, rest := value.CutDigits(rest[1:])
	c.Places = len(fraction)
	unit := time.Second
	for _, digit := range fraction {
		unit /= 10
		c.Duration += time.Duration(digit-'0') * unit
	}
	return c, rest
}

// AppendCode appends the code for all but the hours.
func (c Clock) AppendCode(code []byte) []byte {
	const mostPlaces = 3
	code = append(code, ":mm"...)
	if c.HasSeconds {
		code = appendFraction(append(code, ":ss"...), min(c.Places, mostPlaces))
	}
	return code
}

// ReadDate reads a text as a day with an optional time. order decides only one that reads both ways.
// A spreadsheet knows no zones, so the number has the text's own clock, and the code shows the zone.
func (t *Typed) ReadDate(text []byte, order spec.DateOrder) Verdict {
	if t.readISO(text) {
		return Fits
	}
	text = bytes.TrimSpace(text)
	switch _, outcome := value.ReadInstant(text, order); {
	case outcome == value.Unsettled && t.ReadDate(text, spec.DayFirst).HasNumber():
		return Unsettled
	case outcome != value.Read || len(text) > maxTyped:
		return Refused
	}
	day, rest, ok := value.CutDay(text)
	day = day.In(order)
	serial, isSure := Serial(day)
	if !ok || !isSure {
		return Refused
	}
	t.Code = t.Code[:0]
	if !t.OnlyJudges {
		t.Code = appendDayCode(t.Code, text[:len(text)-len(rest)], day, order)
	}
	var clock time.Duration
	if at := bytes.IndexFunc(rest, isDigit); at >= 0 {
		t.Code, clock = appendClockCode(appendLiteral(t.Code, rest[:at]), rest[at:])
	} else {
		t.Code = appendLiteral(t.Code, rest)
	}
	if clock%time.Millisecond != 0 {
		return TooPrecise
	}
	t.Number = AppendSerial(t.Number[:0], serial, clock)
	return Fits
}

// readISO is the short way for 2025-01-31.
func (t *Typed) readISO(text []byte) bool {
	if _, ok := value.ReadISO(text); !ok || len(text) != len(time.DateOnly) {
		return false
	}
	serial, ok := Serial(ISODay(text))
	t.Number = AppendSerial(t.Number[:0], serial, 0)
	t.Code = append(t.Code[:0], "yyyy-mm-dd"...)
	return ok
}

// ISODay returns the day of a text that starts like 2025-01-31.
func ISODay(text []byte) value.Day {
	return value.Day{Year: value.ToInt(text[:4]), Month: value.ToInt(text[5:7]), Day: value.ToInt(text[8:10])}
}

func appendClockCode(code, text []byte) ([]byte, time.Duration) {
	clock, rest := CutClock(text)
	code = clock.AppendCode(append(code, "hh"[:clock.HourDigits]...))
	half := bytes.TrimLeft(rest, " \u202f")
	if len(half) == 0 || half[0]|0x20 != 'a' && half[0]|0x20 != 'p' {
		return appendLiteral(code, rest), clock.Duration
	}
	clock.Duration %= 12 * time.Hour
	if half[0]|0x20 == 'p' {
		clock.Duration += 12 * time.Hour
	}
	code = append(appendLiteral(code, rest[:len(rest)-len(half)]), "AM/PM"...)
	return appendLiteral(code, bytes.TrimLeft(half[1:], ".mM")), clock.Duration
}

// dayField is a number or a word in the text of a day, with the marks before it.
type dayField struct{ gap, text []byte }

func (f dayField) isWord() bool { return !isDigit(rune(f.text[0])) }

func isLatin(r rune) bool { return r < 0x250 && unicode.IsLetter(r) }

// splitDay returns the numbers and words of a day, without those that no format can show: the "st" of 31st, the "de" of Spanish.
func splitDay(fields []dayField, text []byte) (_ []dayField, end []byte) {
	for from := 0; ; {
		at := bytes.IndexFunc(text[from:], func(r rune) bool { return isDigit(r) || isLatin(r) })
		if at < 0 {
			return fields, text
		}
		at += from
		field, rest := value.CutDigits(text[at:])
		if len(field) == 0 {
			rest = bytes.TrimLeftFunc(text[at:], isLatin)
			field = text[at : len(text)-len(rest)]
		}
		switch {
		case isDigit(rune(field[0])), len(field) > 2:
			fields = append(fields, dayField{text[:at], field})
			text, from = rest, 0
		case at == 0:
			text, from = rest, 0
		default:
			from = at + len(field)
		}
	}
}

func appendDayCode(code, text []byte, day value.Day, order spec.DateOrder) []byte {
	var room [5]dayField
	fields, end := splitDay(room[:0], text)
	if len(fields) < 3 {
		return append(code, "yyyy-mm-dd"...)
	}
	weekday, fields := fields[:len(fields)-3], fields[len(fields)-3:]
	roles := rolesOf(fields, day, order)
	month := fields[strings.IndexByte(roles, 'm')]
	locale, isWhole := "", false
	if month.isWord() {
		locale, isWhole = languageOf(month.text, day.Month)
	}
	code = append(code, locale...)
	for _, name := range weekday {
		code = append(appendLiteral(code, name.gap), "dddd"[:min(len(name.text), 4)]...)
	}
	for i, field := range fields {
		letters := len(field.text)
		if field.isWord() && isWhole {
			letters = len("mmmm")
		} else if field.isWord() {
			letters = len("mmm")
		}
		code = appendLiteral(code, field.gap)
		for range letters {
			code = append(code, roles[i])
		}
	}
	return appendLiteral(code, end)
}

// rolesOf returns the order of a day's three fields.
func rolesOf(fields []dayField, day value.Day, order spec.DateOrder) string {
	switch first := fields[0]; {
	case first.isWord():
		return "mdy"
	case len(first.text) == len("2025"):
		return "ymd"
	case fields[1].isWord():
		return "dmy"
	case value.ToInt(first.text) != day.Day, day.Day == day.Month && order == spec.MonthFirst:
		return "mdy"
	}
	return "dmy"
}

var languages = []struct {
	locale string
	months []string
}{
	{"[$-409]", strings.Fields("january february march april may june july august september october november december")},
	{"[$-407]", strings.Fields("januar februar märz april mai juni juli august september oktober november dezember")},
	{"[$-40C]", strings.Fields("janvier février mars avril mai juin juillet août septembre octobre novembre décembre")},
	{"[$-C0A]", strings.Fields("enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre")},
	{"[$-410]", strings.Fields("gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre")},
	{"[$-413]", strings.Fields("januari februari maart april mei juni juli augustus september oktober november december")},
	{"[$-816]", strings.Fields("janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro")},
}

// languageOf returns the locale that has this name for a month, and whether it is the whole name.
func languageOf(name []byte, month int) (locale string, isWhole bool) {
	lower := strings.ToLower(string(name))
	for _, language := range languages {
		whole := language.months[month-1]
		if whole == lower {
			return language.locale, true
		}
		if locale == "" && strings.HasPrefix(whole, lower) {
			locale = language.locale
		}
	}
	return locale, false
}
