package value

// The functions here are Times, Add, Minus and Round for a batch, without a call for each row.
// Where a result might not fit, it is no Short, and the row is left to those.

const (
	// Two factors up to mostFactor cannot overflow, nor can one that gains up to mostGained places.
	mostFactor = 1<<31 - 1
	mostGained = 9
)

func (s Short) isFactor() bool { return s.isRead && uint64(s.units+mostFactor) <= 2*mostFactor }

// AsShort returns the amount for the quick ways, which pass over it if it is too long.
func (a Amount) AsShort() Short {
	return Short{units: a.units, places: uint8(a.places), isRead: a.wide == nil && uint(a.places) <= smallDigits}
}

// Sign is -1, 0 or 1. It reports false where Amount does.
func (s Short) Sign() (int, bool) { return int(s.units>>63 | int64(uint64(-s.units)>>63)), s.isRead }

// MultiplyShorts fills out with a × b.
func MultiplyShorts(out, a, b []Short) {
	for i := range out {
		x, y := a[i], b[i]
		places := x.places + y.places
		out[i] = Short{units: x.units * y.units, places: places, isRead: x.isFactor() && y.isFactor() && places <= smallDigits}
	}
}

// AddShorts fills out with a + sign × b, where sign is 1 or -1.
func AddShorts(out, a, b []Short, sign int64) {
	for i := range out {
		x, y := a[i], b[i]
		places := max(x.places, y.places)
		if !x.isFactor() || !y.isFactor() || places-min(x.places, y.places) > mostGained {
			out[i] = Short{}
			continue
		}
		units := x.units*int64(powersOfTen[places-x.places]) + sign*y.units*int64(powersOfTen[places-y.places])
		out[i] = Short{units: units, places: places, isRead: true}
	}
}

// RoundShorts fills out with a, rounded to so many places.
func RoundShorts(out, a, places []Short) {
	for i := range out {
		x, wanted := a[i], places[i]
		switch dropped := int64(x.places) - wanted.units; {
		case !x.isRead || !wanted.isRead || wanted.places != 0 || uint64(wanted.units) > mostGained:
			out[i] = Short{}
		case dropped <= 0:
			out[i] = Short{units: x.units * int64(powersOfTen[-dropped]), places: uint8(wanted.units), isRead: x.isFactor()}
		default:
			out[i] = Short{units: roundedUnits(x.units, int(dropped)), places: uint8(wanted.units), isRead: true}
		}
	}
}
