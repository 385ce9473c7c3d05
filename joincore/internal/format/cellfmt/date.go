package cellfmt

import (
	"math"
	"strconv"
	"time"
)

const (
	secondsPerDay      = 24 * 60 * 60
	millisecondsPerDay = secondsPerDay * 1000

	// The serial numbers of 1970-01-01 in the two date systems.
	unixEpoch1900 = 25569
	unixEpoch1904 = 24107

	// Excel counts a 29 February 1900, which never was.
	phantomLeapDay = 60
	// Well past the year 9999, and far from overflowing in milliseconds.
	maxSerial = 1e7
	// Under a time format, less than a year is a sum of hours, not a day in 1900.
	maxDaysAsHours = 366
)

// appendSerial appends a count of days as a date, time or duration. It reports
// false for a value outside the calendar.
func appendSerial(dst []byte, serial float64, format formatSection, date1904 bool) ([]byte, bool) {
	if math.Abs(serial) > maxSerial {
		return dst, false
	}
	milliseconds := format.round(int64(math.Round(serial * millisecondsPerDay)))
	day, clock := milliseconds/millisecondsPerDay, milliseconds%millisecondsPerDay
	if clock < 0 {
		day, clock = day-1, clock+millisecondsPerDay
	}
	// The 1900 system has no day 0, so such a value is a time under any format.
	if format.kind == durationFormat || format.kind == timeFormat && day < maxDaysAsHours || day == 0 && !date1904 {
		return appendClock(dst, milliseconds), true
	}
	switch {
	case date1904:
		day -= unixEpoch1904
	case day == phantomLeapDay:
		return appendTimeOfDay(append(dst, "1900-02-29"...), clock), true
	case day > 0 && day < phantomLeapDay:
		day -= unixEpoch1900 - 1
	default:
		day -= unixEpoch1900
	}
	date := time.Unix(day*secondsPerDay, 0).UTC()
	if year := date.Year(); year < 1 || year > 9999 {
		return dst, false
	}
	return appendTimeOfDay(appendDate(dst, date), clock), true
}

// round drops the parts of a second that a format does not show. It never moves a moment into the next day.
func (f formatSection) round(milliseconds int64) int64 {
	if f.milliseconds {
		return milliseconds
	}
	rounded := int64(math.Round(float64(milliseconds)/1000)) * 1000
	if rounded > milliseconds && rounded%millisecondsPerDay == 0 && f.kind != durationFormat {
		return rounded - 1000
	}
	return rounded
}

var isoLayouts = []string{"2006-01-02T15:04:05", time.RFC3339, time.DateOnly, "2006-01-02T15:04", time.TimeOnly, "T15:04:05", "15:04:05Z07:00"}

// appendISODate appends a cell of type "d" as its serial number would read. A
// sheet knows no time zones, so the clock time stands. Other text is kept.
func appendISODate(dst, stored []byte, format numberFormat) []byte {
	for _, layout := range isoLayouts {
		moment, err := time.Parse(layout, string(stored))
		if err != nil {
			continue
		}
		section := format.sectionFor(0)
		moment = moment.Round(time.Millisecond)
		hour, minute, second := moment.Clock()
		clock := section.round(int64((hour*60+minute)*60+second)*1000 + int64(moment.Nanosecond())/1e6)
		// A bare time is stored without a day, or on day 0 at the end of 1899.
		if moment.Year() == 0 || moment.Year() == 1899 && section.kind >= timeFormat {
			return appendClock(dst, clock)
		}
		return appendTimeOfDay(appendDate(dst, moment), clock)
	}
	return append(dst, stored...)
}

func appendDate(dst []byte, date time.Time) []byte {
	year, month, day := date.Date()
	dst = appendTwoDigits(appendTwoDigits(dst, int64(year/100)), int64(year%100))
	dst = appendTwoDigits(append(dst, '-'), int64(month))
	return appendTwoDigits(append(dst, '-'), int64(day))
}

// appendTimeOfDay leaves out midnight, as many writers give plain dates a
// format with a time.
func appendTimeOfDay(dst []byte, milliseconds int64) []byte {
	if milliseconds == 0 {
		return dst
	}
	return appendClock(append(dst, ' '), milliseconds)
}

func appendClock(dst []byte, milliseconds int64) []byte {
	if milliseconds < 0 {
		dst, milliseconds = append(dst, '-'), -milliseconds
	}
	seconds := milliseconds / 1000
	dst = appendTwoDigits(dst, seconds/3600)
	dst = appendTwoDigits(append(dst, ':'), seconds/60%60)
	dst = appendTwoDigits(append(dst, ':'), seconds%60)
	if part := milliseconds % 1000; part != 0 {
		dst = appendTwoDigits(append(dst, '.', byte('0'+part/100)), part%100)
	}
	return dst
}

// appendTwoDigits appends n with at least two digits.
func appendTwoDigits(dst []byte, n int64) []byte {
	if n >= 100 {
		return strconv.AppendInt(dst, n, 10)
	}
	return append(dst, byte('0'+n/10), byte('0'+n%10))
}
