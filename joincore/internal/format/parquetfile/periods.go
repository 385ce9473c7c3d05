package parquetfile

import (
	"slices"
	"strings"
)

type periodUnit uint8

const (
	yearUnit periodUnit = iota
	quarterUnit
	monthUnit
	weekUnit
	businessDayUnit
	dayUnit
	hourUnit
	minuteUnit
	secondUnit
)

// period is a frequency of pandas, which numbers its periods from the one at the start of 1970.
type period struct {
	unit periodUnit
	// scale counts the digits of a second.
	scale int
	// lastDay is the day, from 1970, on which week 0 ends.
	lastDay int64
}

// periods has the names of pandas 2.2, and those before it.
var periods = map[string]period{
	"Y": {unit: yearUnit}, "A": {unit: yearUnit}, "Q": {unit: quarterUnit}, "M": {unit: monthUnit}, "W": {unit: weekUnit},
	"B": {unit: businessDayUnit}, "D": {unit: dayUnit},
	"h": {unit: hourUnit}, "H": {unit: hourUnit}, "min": {unit: minuteUnit}, "T": {unit: minuteUnit},
	"s": {unit: secondUnit}, "S": {unit: secondUnit},
	"ms": {unit: secondUnit, scale: 3}, "L": {unit: secondUnit, scale: 3},
	"us": {unit: secondUnit, scale: 6}, "U": {unit: secondUnit, scale: 6},
	"ns": {unit: secondUnit, scale: 9}, "N": {unit: secondUnit, scale: 9},
}

// periodOf reads the likes of 2M and W-SUN. Neither a multiple nor the month in which a year ends changes how a period is shown.
func periodOf(frequency string) (p period, ok bool) {
	const sundayOfWeek0 = -4
	name, end, hasEnd := strings.Cut(strings.TrimLeft(frequency, "0123456789"), "-")
	p, ok = periods[name]
	p.lastDay = sundayOfWeek0
	if p.unit == weekUnit && hasEnd {
		weekday := slices.Index([]string{"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"}, end)
		p.lastDay += int64(weekday)
		return p, weekday >= 0
	}
	return p, ok
}

func (p period) isDay() bool { return p.unit == businessDayUnit || p.unit == dayUnit }

// monday1970 is the Monday before 1 January 1970, both in days and in business days.
const monday1970 = -3

// append spells a period as pandas does.
func (p period) append(dst []byte, ordinal int64) []byte {
	switch p.unit {
	case yearUnit:
		return appendYear(dst, 1970+ordinal)
	case quarterUnit:
		year, quarter := floorDivide(ordinal, 4)
		return append(appendYear(dst, 1970+year), 'Q', byte('1'+quarter))
	case monthUnit:
		year, month := floorDivide(ordinal, 12)
		return appendTwoDigits(append(appendYear(dst, 1970+year), '-'), month+1)
	case weekUnit:
		last := 7*ordinal + p.lastDay
		return appendDate(append(appendDate(dst, last-6), '/'), last)
	case businessDayUnit:
		week, day := floorDivide(ordinal-monday1970, 5)
		return appendDate(dst, monday1970+7*week+day)
	case dayUnit:
		return appendDate(dst, ordinal)
	case hourUnit:
		return appendMinute(dst, 60*ordinal)
	case minuteUnit:
		return appendMinute(dst, ordinal)
	}
	minute, ticks := floorDivide(ordinal, 60*powers[p.scale])
	dst = append(appendMinute(dst, minute), ':')
	if ticks < 10*powers[p.scale] {
		dst = append(dst, '0')
	}
	return appendScaled(dst, ticks, p.scale)
}

func appendMinute(dst []byte, minute int64) []byte {
	day, rest := floorDivide(minute, 24*60)
	dst = appendTwoDigits(append(appendDate(dst, day), ' '), rest/60)
	return appendTwoDigits(append(dst, ':'), rest%60)
}

// parse undoes append.
func (p period) parse(text string) (ordinal int64) {
	switch p.unit {
	case yearUnit:
		return number(text) - 1970
	case quarterUnit:
		year, quarter, _ := strings.Cut(text, "Q")
		return 4*(number(year)-1970) + number(quarter) - 1
	case monthUnit:
		dash := max(strings.LastIndexByte(text, '-'), 0)
		return 12*(number(text[:dash])-1970) - number(text[dash:]) - 1
	case weekUnit:
		_, last, _ := strings.Cut(text, "/")
		return (parseDate(last) - p.lastDay) / 7
	case businessDayUnit:
		week, day := floorDivide(parseDate(text)-monday1970, 7)
		return monday1970 + 5*week + day
	case dayUnit:
		return parseDate(text)
	case hourUnit:
		return parseTimestamp(text, 0) / 3600
	case minuteUnit:
		return parseTimestamp(text, 0) / 60
	}
	return parseTimestamp(text, p.scale)
}
