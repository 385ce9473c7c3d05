package spec

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Distance is a plain number, for amounts. For instants and times it is followed by ms, s, m or min, h, d or w,
// and for places by m, km or mi.
type Distance string

var (
	distancePattern = regexp.MustCompile(`^(\d{1,40}(?:\.\d{1,40})?|\.\d{1,40}) ?(ms|min|km|mi|[smhdw]?)$`)
	timeUnits       = map[string]time.Duration{"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "min": time.Minute,
		"h": time.Hour, "d": 24 * time.Hour, "w": 7 * 24 * time.Hour}
	kilometresIn = map[string]float64{"m": 0.001, "km": 1, "mi": 1.609344}
)

// Cut returns the number and the unit as they are written. The number is "" if the distance is not valid.
func (d Distance) Cut() (number, unit string) {
	parts := distancePattern.FindStringSubmatch(strings.TrimSpace(string(d)))
	if parts == nil {
		return "", ""
	}
	return parts[1], parts[2]
}

// Parts returns the number and its unit of time, which is 0 if it has none.
func (d Distance) Parts() (number string, unit time.Duration) {
	number, name := d.Cut()
	return number, timeUnits[name]
}

// Kilometres returns the distance as one between places. ok is false if it is none.
func (d Distance) Kilometres() (length float64, ok bool) {
	number, unit := d.Cut()
	length, err := strconv.ParseFloat(number, 64)
	return length * kilometresIn[unit], err == nil && kilometresIn[unit] > 0
}

func (d Distance) check() *fault.Error {
	if number, _ := d.Cut(); number == "" {
		return fault.New(fault.Usage, "%s is not a distance", human.Quote(string(d))).
			Try("Write a number such as 0.05, a time such as 3d, with ms, s, min, h, d or w, or a length such as 5km, with m, km or mi.")
	}
	return nil
}

// checkFor refuses a length between values, and anything else between places.
func (d Distance) checkFor(kind ConditionKind) *fault.Error {
	number, unit := d.Cut()
	_, isLength := d.Kilometres()
	switch {
	case kind == NearestPlace && d != "" && !isLength:
		return fault.New(fault.Usage, "the distance %s between places needs a unit of length", d).
			Try("Write m, km or mi after it.").Offer(fault.Set("Within "+number+" km", "within", number+"km"))
	case kind != NearestPlace && isLength && timeUnits[unit] == 0:
		return fault.New(fault.Usage, "the distance %s is a length, which only places have between them", d).
			Try("Write a plain number, or a time.").Offer(fault.Set("Within "+number, "within", number))
	}
	return nil
}
