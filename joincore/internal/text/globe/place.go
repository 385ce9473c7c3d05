// Package globe reads latitudes and longitudes, measures between places, and finds the nearest of many.
package globe

import (
	"bytes"
	"encoding/binary"
	"math"
	"strconv"
)

// Radius is the Earth's mean radius, in kilometres.
const Radius = 6371.0088

// Axis is a latitude or a longitude.
type Axis int

// The axes.
const (
	Latitude Axis = iota
	Longitude
)

// ReadDegrees reads decimal degrees, such as -33.87, 48,137 or 74.006° W. No coordinate has thousands, so either mark is the decimal one.
// Longitudes may also run from 0 to 360.
func (a Axis) ReadDegrees(text []byte) (degrees float64, ok bool) {
	degrees, ok = readShort(text)
	if !ok {
		degrees, ok = a.readSpelled(text)
	}
	if a == Latitude {
		return degrees, ok && math.Abs(degrees) <= 90
	}
	return degrees, ok && degrees >= -180 && degrees <= 360
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// readShort is the fast path: few enough digits for one division to round as strconv does.
func readShort(text []byte) (degrees float64, ok bool) {
	sign := 1.0
	if len(text) > 0 && text[0] == '-' {
		sign = -1
		text = text[1:]
	}
	if len(text) == 0 || len(text) > len(powersOfTen)-1 || text[len(text)-1] == '.' {
		return 0, false
	}
	var digits int64
	places := 0
	for i, c := range text {
		switch {
		case c >= '0' && c <= '9':
			digits = 10*digits + int64(c-'0')
		case c == '.' && places == 0:
			places = len(text) - i - 1
		default:
			return 0, false
		}
	}
	return sign * float64(digits) / powersOfTen[places], true
}

func (a Axis) readSpelled(text []byte) (degrees float64, ok bool) {
	letters := [...]string{Latitude: "NS", Longitude: "EW"}[a]
	text = bytes.ToUpper(bytes.TrimSpace(text))
	number := bytes.Trim(text, letters+"° ")
	number = bytes.Replace(number, []byte(","), []byte("."), 1)
	number = bytes.Replace(number, []byte("−"), []byte("-"), 1)
	degrees, err := strconv.ParseFloat(string(number), 64)
	if err != nil || bytes.ContainsAny(number, "XNI_") {
		return 0, false
	}
	if bytes.HasSuffix(text, []byte(letters[1:])) || bytes.HasPrefix(text, []byte(letters[1:])) {
		return -degrees, degrees >= 0
	}
	return degrees, true
}

// Place is a latitude and a longitude.
type Place [2]float64

// KeySize is the length of a place in a key.
const KeySize = 16

// AppendKey appends bytes that are equal for equal coordinates.
func (p Place) AppendKey(dst []byte) []byte {
	for _, degrees := range p {
		dst = binary.BigEndian.AppendUint64(dst, math.Float64bits(degrees+0)) // The sum turns -0 into 0.
	}
	return dst
}

// PlaceIn returns the place with which a key ends.
func PlaceIn(key []byte) Place {
	key = key[len(key)-KeySize:]
	return Place{math.Float64frombits(binary.BigEndian.Uint64(key)), math.Float64frombits(binary.BigEndian.Uint64(key[8:]))}
}

// Append spells the place for people.
func (p Place) Append(dst []byte) []byte {
	dst = strconv.AppendFloat(dst, p[Latitude], 'f', -1, 64)
	return strconv.AppendFloat(append(dst, ", "...), p[Longitude], 'f', -1, 64)
}

// Point is a place on a sphere of radius 1. The straight line between two, their chord, grows with the way over the surface.
type Point [3]float64

// Point returns the place in space.
func (p Place) Point() Point {
	sinLat, cosLat := math.Sincos(p[Latitude] * (math.Pi / 180))
	sinLon, cosLon := math.Sincos(p[Longitude] * (math.Pi / 180))
	return Point{cosLat * cosLon, cosLat * sinLon, sinLat}
}

func (p *Point) squaredChord(q *Point) float64 {
	x, y, z := p[0]-q[0], p[1]-q[1], p[2]-q[2]
	return x*x + y*y + z*z
}

// Kilometres is the way over the surface to another point.
func (p *Point) Kilometres(q *Point) float64 {
	opposite := Point{-q[0], -q[1], -q[2]}
	return 2 * Radius * math.Atan2(math.Sqrt(p.squaredChord(q)), math.Sqrt(p.squaredChord(&opposite)))
}

// AppendKilometres appends a distance with three places.
func AppendKilometres(dst []byte, length float64) []byte {
	metres := int64(length*1000 + 0.5)
	dst = strconv.AppendInt(dst, metres/1000, 10)
	return append(dst, '.', byte('0'+metres/100%10), byte('0'+metres/10%10), byte('0'+metres%10))
}

// Anywhere is a chord that is longer than all.
const Anywhere = 3.0

// Chord returns the chord of a way over the surface.
func Chord(kilometres float64) float64 { return 2 * math.Sin(min(kilometres/Radius, math.Pi)/2) }
