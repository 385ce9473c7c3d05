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
	// julian1970 is the day from which the old timestamps of 96 bits count 1 January 1970.
	julian1970 = 2440588
)

func appendDate(dst []byte, days int64) []byte {
	year, month, day := time.Unix(days*secondsPerDay, 0).UTC().Date()
	if year < 0 {
		dst, year = append(dst, '-'), -year
	}
	dst = appendTwoDigits(appendTwoDigits(dst, int64(year/100)), int64(year%100))
	return appendTwoDigits(append(appendTwoDigits(append(dst, '-'), int64(month)), '-'), int64(day))
}

// appendTimestamp takes ticks with scale digits for a second, and further nanoseconds. As in a sheet, midnight is left out.
func appendTimestamp(dst []byte, ticks int64, scale int, more int64) []byte {
	days, rest := floorDivide(ticks, secondsPerDay*powers[scale])
	dst = appendDate(dst, days)
	if nanos := rest*powers[9-scale] + more; nanos != 0 {
		dst = appendClock(append(dst, ' '), nanos)
	}
	return dst
}

func floorDivide(a, b int64) (quotient, rest int64) {
	if a%b < 0 {
		return a/b - 1, a%b + b
	}
	return a / b, a % b
}

// appendInt96 counts in microseconds, whose overflow undoes the one with which Spark wrote its far dates.
func appendInt96(dst, value []byte) []byte {
	micros, nanos := floorDivide(signed(value[:8]), 1000)
	return appendTimestamp(dst, (signed(value[8:])-julian1970)*secondsPerDay*1e6+micros, 6, nanos)
}

// appendClock gives a second's fraction in groups of three digits.
func appendClock(dst []byte, nanos int64) []byte {
	if nanos < 0 {
		dst, nanos = append(dst, '-'), max(-nanos, 0)
	}
	seconds, fraction := nanos/1e9, nanos%1e9
	dst = appendTwoDigits(append(appendTwoDigits(dst, seconds/3600), ':'), seconds/60%60)
	dst = appendTwoDigits(append(dst, ':'), seconds%60)
	if fraction > 0 {
		dst = append(dst, '.')
	}
	for ; fraction > 0; fraction = fraction % 1e6 * 1e3 {
		dst = appendTwoDigits(append(dst, byte('0'+fraction/1e8)), fraction/1e6%100)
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

// appendInterval gives a duration of ISO 8601.
func appendInterval(dst, value []byte) []byte {
	months, days, millis := binary.LittleEndian.Uint32(value), binary.LittleEndian.Uint32(value[4:]), binary.LittleEndian.Uint32(value[8:])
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

func parseClock(text string) (nanos int64) {
	if rest, isNegative := strings.CutPrefix(text, "-"); isNegative {
		return -parseClock(strings.TrimLeft(rest, "-"))
	}
	hours, text, _ := strings.Cut(text, ":")
	minutes, text, _ := strings.Cut(text, ":")
	seconds, fraction, _ := strings.Cut(text, ".")
	return ((number(hours)*60+number(minutes))*60+number(seconds))*1e9 + number(fraction)*powers[max(9-len(fraction), 0)]
}

func parseTimestamp(text string) (days, nanos int64) {
	date, clock, _ := strings.Cut(text, " ")
	return parseDate(date), parseClock(clock)
}

func appendParsedInterval(dst []byte, text string) []byte {
	var months, days, seconds, millis uint32
	_, _ = fmt.Sscanf(text, intervalLayout, &months, &days, &seconds, &millis)
	for _, n := range []uint32{months, days, seconds*1000 + millis} {
		dst = binary.LittleEndian.AppendUint32(dst, n)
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
