package value

import (
	"bytes"
	"time"
)

// ReadMoment is ReadInstant for those who count in calendar days. The time keeps an offset that was written, and is in UTC otherwise.
// A month alone, as in Jan 2025 or 2025-01, is its first day.
func (n *Notation) ReadMoment(text []byte) (time.Time, Outcome) {
	if instant, ok := ReadISO(text); ok {
		return time.Unix(instant.seconds, 0).UTC(), Read
	}
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return time.Time{}, Blank
	}
	day, rest, isDay := n.CutDay(text)
	if !isDay {
		return readMonth(text)
	}
	clock, isClock := parseClock(rest)
	switch {
	case !isClock:
		return time.Time{}, Unreadable
	case day.Evidence == EitherOrder && n.DateOrder == "":
		return time.Time{}, Unsettled
	}
	moment := day.midnight().Add(clock.sinceMidnight)
	if HasOffset(rest) {
		moment = moment.Add(-clock.offset).In(time.FixedZone("", int(clock.offset/time.Second)))
	}
	return moment, Read
}

// readMonth wants a year of four digits, as Jan 25 could also be a day. Jan-25 is how Excel writes a month.
func readMonth(text []byte) (time.Time, Outcome) {
	const yearDigits = 4
	var room [32]byte
	var whole []byte
	year, month := CutDigits(text)
	switch beforeYear := bytes.TrimRight(text, "0123456789"); {
	case len(year) == yearDigits && len(month) == len("-01") && month[0] == '-':
		whole = append(append(room[:0], text...), "-01"...)
	case len(year) == 0 && len(text)-len(beforeYear) == 2 && bytes.HasSuffix(beforeYear, []byte("-")):
		whole = append(append(room[:0], "1-"...), text...)
	case len(year) == 0 && len(text)-len(beforeYear) == yearDigits:
		whole = append(append(room[:0], "1 "...), text...)
	}
	if day, rest, isDay := CutDay(whole); isDay && len(rest) == 0 {
		return day.midnight(), Read
	}
	return time.Time{}, Unreadable
}
