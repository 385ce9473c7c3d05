package keys

import (
	"bytes"

	"mrjoin/joincore/internal/text/value"
)

// day is what the date rule makes of a text.
type day struct {
	date value.Day
	// timed says that a time other than midnight followed.
	timed bool
	// clock is what followed the day.
	clock []byte
}

func (d day) traits(text []byte) Traits {
	var spelling [len("2025-01-31")]byte
	switch {
	case d.timed:
		return Date | OddDate | TimedDate
	case !bytes.Equal(d.date.Append(spelling[:0]), text):
		return Date | OddDate
	}
	return Date
}

// parseDay reads a day and an optional time of day, which need only look like one.
func parseDay(text []byte, notation *value.Notation) (day, bool) {
	date, clock, ok := notation.CutDay(text)
	if !ok || !isTimeOfDay(clock) {
		return day{}, false
	}
	return day{date: date, timed: !isMidnight(clock), clock: clock}, true
}

// isTimeOfDay accepts nothing, or such as "T13:05:09Z" and ", 1:05 PM".
func isTimeOfDay(text []byte) bool {
	if len(text) == 0 {
		return true
	}
	clock := bytes.TrimLeft(text, " ,Tt")
	hour, rest := value.CutDigits(clock)
	return len(clock) < len(text) && len(hour) >= 1 && len(hour) <= 2 && len(rest) >= 3 && rest[0] == ':' &&
		len(bytes.Trim(rest, "0123456789:.+- \u202fAPMapmZzUTCG")) == 0
}

// isMidnight judges what isTimeOfDay accepts. The zone makes no difference.
func isMidnight(clock []byte) bool {
	clock = bytes.TrimLeft(clock, " ,Tt")
	if rest, ok := bytes.CutPrefix(clock, []byte("12:")); ok && bytes.ContainsAny(rest, "Aa") {
		clock = rest
	}
	rest := bytes.TrimLeft(clock, "0:.")
	return len(rest) == 0 || rest[0]-'0' > 9
}
