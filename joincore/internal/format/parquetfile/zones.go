package parquetfile

import (
	"math"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Browsers and Windows have no database of zones.
)

var utcNames = []string{"UTC", "UCT", "GMT", "GMT0", "GMT+0", "GMT-0", "GREENWICH", "UNIVERSAL", "ZULU", "Z"}

func isUTC(zone string) bool {
	if offset, isFixed := fixedOffset(zone); isFixed {
		return offset == 0
	}
	return slices.Contains(utcNames, strings.TrimPrefix(strings.ToUpper(zone), "ETC/"))
}

// fixedOffset reads +05:30 and its like as seconds.
func fixedOffset(zone string) (offset int, ok bool) {
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, strings.TrimPrefix(zone, "UTC")); err == nil {
			_, offset = t.Zone()
			return offset, true
		}
	}
	return 0, false
}

// loadedZones spares each task and column the reading of a zone's file.
var loadedZones sync.Map

// findZone is nil for a zone that is unknown.
func findZone(name string) *time.Location {
	if offset, isFixed := fixedOffset(name); isFixed {
		return time.FixedZone(name, offset)
	}
	if zone, ok := loadedZones.Load(name); ok {
		return zone.(*time.Location)
	}
	place := strings.TrimPrefix(name, "dateutil/")
	// A local zone would be that of the machine that reads, not of the one that wrote.
	if place == "" || strings.HasPrefix(strings.ToLower(place), "local") {
		return nil
	}
	zone, err := time.LoadLocation(place)
	if err != nil {
		return nil
	}
	loadedZones.Store(name, zone)
	return zone
}

// stretchBits makes a stretch three days long. No zone has changed its offset and back within one.
const stretchBits = 18

// wallClock spells instants in a zone. It remembers the offsets of stretches of time, as a look-up costs more than the spelling.
type wallClock struct {
	zone   *time.Location
	recent [1024]stretch
}

type stretch struct {
	number  int64
	minutes int32
	isKnown bool
}

// append takes the seconds since 1970 in UTC.
func (c *wallClock) append(dst []byte, seconds, nanos int64) []byte {
	minutes := int64(c.offset(seconds))
	days, rest := floorDivide(seconds+60*minutes, secondsPerDay)
	dst = append(appendDate(dst, days), ' ')
	dst = appendClock(dst, uint64(rest), nanos)
	sign := byte('+')
	if minutes < 0 {
		sign = '-'
		minutes = -minutes
	}
	dst = appendTwoDigits(append(dst, sign), minutes/60)
	return appendTwoDigits(append(dst, ':'), minutes%60)
}

func (c *wallClock) offset(seconds int64) (minutes int32) {
	number := seconds >> stretchBits
	s := &c.recent[uint64(number)%uint64(len(c.recent))]
	if s.isKnown && s.number == number {
		return s.minutes
	}
	start := number << stretchBits
	minutes = c.lookUp(start)
	if minutes != c.lookUp(start+1<<stretchBits-1) {
		return c.lookUp(seconds)
	}
	*s = stretch{number: number, minutes: minutes, isKnown: true}
	return minutes
}

// lookUp rounds an old local mean time, as an offset in ISO 8601 has no seconds.
func (c *wallClock) lookUp(seconds int64) (minutes int32) {
	_, offset := time.Unix(seconds, 0).In(c.zone).Zone()
	return int32(math.Round(float64(offset) / 60))
}
