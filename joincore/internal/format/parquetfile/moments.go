package parquetfile

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"time"
)

const (
	secondsPerDay = 24 * 60 * 60
	millisPerDay  = 1000 * secondsPerDay
	// julian1970 is the day from which the old timestamps of 96 bits count 1 January 1970.
	julian1970 = 2440588
)

func appendYear(dst []byte, year int64) []byte {
	if year < 0 {
		dst = append(dst, '-')
		year = max(-year, 0)
	}
	return appendTwoDigits(appendTwoDigits(dst, year/100), year%100)
}

func appendDate(dst []byte, days int64) []byte {
	year, month, day := time.Unix(days*secondsPerDay, 0).UTC().Date()
	dst = appendYear(dst, int64(year))
	return appendTwoDigits(append(appendTwoDigits(append(dst, '-'), int64(month)), '-'), int64(day))
}

// timestampAppender returns what spells the timestamps of a type, given as seconds since 1970 and further nanoseconds.
func timestampAppender(t *dataType) func(dst []byte, seconds, nanos int64) []byte {
	if t.HasOffset {
		clock := &wallClock{zone: findZone(t.Zone)}
		return clock.append
	}
	return appendTimestamp
}

// appendTimestamp leaves midnight out, as a sheet does.
func appendTimestamp(dst []byte, seconds, nanos int64) []byte {
	days, rest := floorDivide(seconds, secondsPerDay)
	dst = appendDate(dst, days)
	if rest != 0 || nanos != 0 {
		dst = appendClock(append(dst, ' '), uint64(rest), nanos)
	}
	return dst
}

func floorDivide(a, b int64) (quotient, rest int64) {
	if a%b < 0 {
		return a/b - 1, a%b + b
	}
	return a / b, a % b
}

// splitTicks takes ticks with scale digits for a second.
func splitTicks(ticks int64, scale int) (seconds, nanos int64) {
	seconds, rest := floorDivide(ticks, powers[scale])
	return seconds, rest * powers[9-scale]
}

// splitInt96 counts in microseconds, whose overflow undoes the one with which Spark wrote its far dates.
func splitInt96(value []byte) (seconds, nanos int64) {
	micros, finer := floorDivide(signed(value[:8]), 1000)
	seconds, nanos = splitTicks((signed(value[8:])-julian1970)*secondsPerDay*1e6+micros, 6)
	return seconds, nanos + finer
}

// appendDuration also serves for a time of day.
func appendDuration(dst []byte, ticks int64, scale int) []byte {
	size := uint64(ticks)
	if ticks < 0 {
		dst = append(dst, '-')
		size = -size
	}
	perSecond := uint64(powers[scale])
	return appendClock(dst, size/perSecond, int64(size%perSecond)*powers[9-scale])
}

// appendClock gives a second's fraction in groups of three digits.
func appendClock(dst []byte, seconds uint64, nanos int64) []byte {
	dst = appendTwoDigits(append(appendTwoDigits(dst, int64(seconds/3600)), ':'), int64(seconds/60%60))
	dst = appendTwoDigits(append(dst, ':'), int64(seconds%60))
	if nanos > 0 {
		dst = append(dst, '.')
	}
	for ; nanos > 0; nanos = nanos % 1e6 * 1e3 {
		dst = appendTwoDigits(append(dst, byte('0'+nanos/1e8)), nanos/1e6%100)
	}
	return dst
}

func appendTwoDigits(dst []byte, n int64) []byte {
	if n >= 100 {
		return strconv.AppendInt(dst, n, 10)
	}
	return append(dst, byte('0'+n/10), byte('0'+n%10))
}

const intervalLayout = "P%dM%dDT%d.%03dS"

// appendInterval gives a duration, which is how DuckDB stores one. Months have no length in hours, so with those it follows ISO 8601.
func appendInterval(dst, value []byte) []byte {
	months := binary.LittleEndian.Uint32(value)
	days := binary.LittleEndian.Uint32(value[4:])
	millis := binary.LittleEndian.Uint32(value[8:])
	if months == 0 {
		return appendDuration(dst, int64(days)*millisPerDay+int64(millis), 3)
	}
	return fmt.Appendf(dst, intervalLayout, months, days, millis/1000, millis%1000)
}

// The parsers undo those. They take other texts for some value too, so a text in doubt is spelled again and compared.

func parseDate(text string) (days int64) {
	if len(text) < len(time.DateOnly) {
		return 0
	}
	year, month, day := number(text[:len(text)-6]), number(text[len(text)-5:len(text)-3]), number(text[len(text)-2:])
	return time.Date(int(year), time.Month(month), int(day), 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay
}

func parseDuration(text string, scale int) (ticks int64) {
	text, isNegative := strings.CutPrefix(text, "-")
	hours, text, _ := strings.Cut(text, ":")
	minutes, text, _ := strings.Cut(text, ":")
	seconds, fraction, _ := strings.Cut(text, ".")
	nanos := number(fraction) * powers[max(9-len(fraction), 0)]
	ticks = ((number(hours)*60+number(minutes))*60+number(seconds))*powers[scale] + nanos/powers[9-scale]
	if isNegative {
		return -ticks
	}
	return ticks
}

func parseTimestamp(text string, scale int) (ticks int64) {
	date, clock, _ := strings.Cut(text, " ")
	ticks = parseDate(date) * secondsPerDay * powers[scale]
	if sign := len(clock) - len("+01:00"); sign > 0 && (clock[sign] == '+' || clock[sign] == '-') {
		ticks -= parseDuration(clock[sign:], scale)
		clock = clock[:sign]
	}
	return ticks + parseDuration(clock, scale)
}

func appendParsedInt96(dst []byte, text string) []byte {
	date, clock, _ := strings.Cut(text, " ")
	dst = binary.LittleEndian.AppendUint64(dst, uint64(parseDuration(clock, 9)))
	return binary.LittleEndian.AppendUint32(dst, uint32(parseDate(date)+julian1970))
}

func appendParsedInterval(dst []byte, text string) []byte {
	var months, days, seconds, millis int64
	if strings.HasPrefix(text, "P") {
		_, _ = fmt.Sscanf(text, intervalLayout, &months, &days, &seconds, &millis)
	} else {
		days, millis = floorDivide(parseDuration(text, 3), millisPerDay)
	}
	for _, n := range []int64{months, days, seconds*1000 + millis} {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(n))
	}
	return dst
}

// number is 0 for a text that is none.
func number(text string) int64 {
	if text == "" {
		return 0
	}
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}
