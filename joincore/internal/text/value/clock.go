package value

import (
	"bytes"
	"time"
)

// maxOffset is that of the furthest zone. It also keeps 9:00-17:00 from reading as a time with a zone.
const maxOffset = 14 * time.Hour

// clock is what follows a day.
type clock struct {
	// sinceMidnight is on the clock as it is written, which is ahead of UTC by offset.
	sinceMidnight, offset time.Duration
}

// parseClock reads what follows a day.
func parseClock(text []byte) (c clock, ok bool) {
	if len(text) == 0 {
		return c, true
	}
	timed := text
	for len(timed) > 0 && (timed[0] == ' ' || timed[0] == ',' || timed[0]|0x20 == 't') {
		timed = timed[1:]
	}
	if len(timed) == len(text) {
		return c, false
	}
	sinceMidnight, rest, ok := cutTimeOfDay(timed)
	if !ok {
		return c, false
	}
	offset, ok := parseZone(skipSpaces(rest))
	return clock{sinceMidnight, offset}, ok
}

// cutTimeOfDay reads the likes of 14:05 and 2:05:09.5 PM.
func cutTimeOfDay(text []byte) (sinceMidnight time.Duration, rest []byte, ok bool) {
	hourDigits, rest := CutDigits(text)
	if len(hourDigits) == 0 || len(hourDigits) > 2 {
		return 0, nil, false
	}
	pastHour, rest, ok := cutPastHour(rest)
	if !ok {
		return 0, nil, false
	}
	hour, rest, ok := cutHalfOfDay(ToInt(hourDigits), skipSpaces(rest))
	return time.Duration(hour)*time.Hour + pastHour, rest, ok
}

// HasOffset reports whether what follows a day ends in an offset from UTC, such as +01:00.
func HasOffset(clock []byte) bool { return bytes.ContainsAny(clock, "+-") }

// cutPastHour reads ":05", ":05:09" or ":05:09.25".
func cutPastHour(text []byte) (past time.Duration, rest []byte, ok bool) {
	minutes, rest, ok := cutSixtieths(text)
	if !ok {
		return 0, nil, false
	}
	seconds, rest, hasSeconds := cutSixtieths(rest)
	past = time.Duration(60*minutes+seconds) * time.Second
	if !hasSeconds || len(rest) == 0 || rest[0] != '.' {
		return past, rest, true
	}
	const nanoDigits = 9
	digits, rest := CutDigits(rest[1:])
	fraction := bytes.TrimRight(digits, "0")
	if len(digits) == 0 || len(fraction) > nanoDigits {
		return 0, nil, false
	}
	return past + time.Duration(ToInt(fraction))*time.Duration(powersOfTen[nanoDigits-len(fraction)]), rest, true
}

// cutSixtieths reads ":00" to ":59". Otherwise it returns 0 and all of text.
func cutSixtieths(text []byte) (count int, rest []byte, ok bool) {
	if len(text) < 3 || text[0] != ':' || text[1]-'0' > 5 || !isDigit(text[2]) {
		return 0, text, false
	}
	return ToInt(text[1:3]), text[3:], true
}

// cutHalfOfDay reads an optional AM or PM, and returns the hour from 0 to 23.
func cutHalfOfDay(written int, text []byte) (hour int, rest []byte, ok bool) {
	if len(text) == 0 || text[0]|0x20 != 'a' && text[0]|0x20 != 'p' {
		return written, text, written < 24
	}
	hour = written % 12
	if text[0]|0x20 == 'p' {
		hour += 12
	}
	for _, ending := range [...]string{"m", ".m."} {
		if end := 1 + len(ending); end <= len(text) && isOneOf(text[1:end], ending) {
			return hour, text[end:], written >= 1 && written <= 12
		}
	}
	return 0, nil, false
}

// parseZone returns how far ahead of UTC the zone is.
func parseZone(text []byte) (time.Duration, bool) {
	if len(text) == 0 || len(text) == 1 && text[0]|0x20 == 'z' {
		return 0, true
	}
	text, named := cutUniversal(text)
	if named && len(text) == 0 {
		return 0, true
	}
	offset, rest, ok := cutOffset(skipSpaces(text), named)
	// Some programs write both, as in +0000 UTC.
	if offset == 0 && !named {
		rest, _ = cutUniversal(skipSpaces(rest))
	}
	return offset, ok && len(rest) == 0
}

func cutUniversal(text []byte) (rest []byte, found bool) {
	if bytes.HasPrefix(text, []byte("UTC")) || bytes.HasPrefix(text, []byte("GMT")) {
		return text[3:], true
	}
	return text, false
}

// cutOffset reads +08:00, +0800 or +08. After a name, as in GMT+8, one digit will do for the hours.
func cutOffset(text []byte, named bool) (offset time.Duration, rest []byte, ok bool) {
	if len(text) == 0 || text[0] != '+' && text[0] != '-' {
		return 0, nil, false
	}
	digits, rest := CutDigits(text[1:])
	var minutes int
	switch {
	case len(digits) == 4:
		digits, minutes = digits[:2], ToInt(digits[2:])
	case len(digits) == 2, len(digits) == 1 && named:
		minutes, rest, _ = cutSixtieths(rest)
	default:
		return 0, nil, false
	}
	offset = time.Duration(60*ToInt(digits)+minutes) * time.Minute
	ok = minutes < 60 && offset <= maxOffset
	if text[0] == '-' {
		offset = -offset
	}
	return offset, rest, ok
}

// skipSpaces also skips the narrow no-break space that newer systems put before AM and PM.
func skipSpaces(text []byte) []byte {
	return bytes.TrimLeft(text, " \u202f")
}
