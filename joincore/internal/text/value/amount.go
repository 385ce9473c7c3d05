package value

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// Amount is an exact decimal that remembers its number of decimal places.
// The zero value is 0, and copying is safe. Use Compare rather than ==.
type Amount struct {
	// units is the amount times ten to the power of places.
	units  int64
	places int
	// wide stands in for units where they do not fit. It is never changed, so copies can share it.
	wide *big.Int
}

const (
	// smallDigits is how many digits always fit an int64.
	smallDigits = 18
	// meanPlaces is how many places a mean may have beyond those of its sum.
	meanPlaces = 10
)

var powersOfTen = func() (powers [smallDigits + 1]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 10 * powers[i-1]
	}
	return powers
}()

// Places is the number of decimal places.
func (a Amount) Places() int { return a.places }

// Float returns a number close to the amount.
func (a Amount) Float() float64 {
	units := float64(a.units)
	if a.wide != nil {
		units, _ = a.wide.Float64()
	}
	return units / math.Pow10(a.places)
}

// Add returns a + b, with as many places as the longer of them. It never overflows.
func (a Amount) Add(b Amount) Amount {
	sum, fits := addUnits(a.units, b.units)
	if fits && a.places == b.places && a.wide == nil && b.wide == nil {
		return Amount{units: sum, places: a.places}
	}
	return a.addScaled(b)
}

func (a Amount) addScaled(b Amount) Amount {
	places := max(a.places, b.places)
	x, xFits := a.unitsAt(places)
	y, yFits := b.unitsAt(places)
	if sum, fits := addUnits(x, y); fits && xFits && yFits {
		return Amount{units: sum, places: places}
	}
	return fromBig(new(big.Int).Add(a.bigAt(places), b.bigAt(places)), places)
}

func addUnits(x, y int64) (sum int64, fits bool) {
	sum = x + y
	// An overflow gives the sum a sign that neither term has.
	return sum, (x^sum)&(y^sum) >= 0
}

// Compare returns -1, 0 or 1 as a is less than, equal to or greater than b.
func (a Amount) Compare(b Amount) int {
	places := max(a.places, b.places)
	x, xFits := a.unitsAt(places)
	y, yFits := b.unitsAt(places)
	switch {
	case xFits && yFits:
		return cmp.Compare(x, y)
	case xFits:
		// The one that does not fit is further from zero.
		return -b.sign()
	case yFits:
		return a.sign()
	}
	return a.bigAt(places).Cmp(b.bigAt(places))
}

// Mean returns a / count, rounded half away from zero. It has the places of a,
// and up to ten more where it needs them. It is 0 if count is not positive.
func (a Amount) Mean(count int64) Amount {
	if count <= 0 {
		return Amount{}
	}
	if a.wide == nil && a.units%count == 0 {
		return Amount{units: a.units / count, places: a.places}
	}
	places := a.places + meanPlaces
	high, low := bits.Mul64(magnitude(a.units), powersOfTen[meanPlaces])
	// Adding half the divisor makes the division round.
	low, carry := bits.Add64(low, uint64(count/2), 0)
	high += carry
	if a.wide != nil || high >= uint64(count/2) {
		return a.wideQuotient(big.NewInt(count))
	}
	units, _ := bits.Div64(high, low, uint64(count))
	for places > a.places && units%10 == 0 {
		units, places = units/10, places-1
	}
	return Amount{units: int64(a.sign()) * int64(units), places: places}
}

func (a Amount) wideQuotient(divisor *big.Int) Amount {
	places := a.places + meanPlaces
	units := roundedQuotient(a.bigAt(places), divisor)
	ten, lastDigit := big.NewInt(10), new(big.Int)
	for places > a.places && lastDigit.Rem(units, ten).Sign() == 0 {
		units.Quo(units, ten)
		places--
	}
	return fromBig(units, places)
}

func (a Amount) sign() int {
	if a.wide != nil {
		return a.wide.Sign()
	}
	return cmp.Compare(a.units, 0)
}

func magnitude(units int64) uint64 {
	if units < 0 {
		return -uint64(units)
	}
	return uint64(units)
}

// unitsAt returns the units that a has with at least as many places as its own.
func (a Amount) unitsAt(places int) (units int64, fits bool) {
	shift := places - a.places
	switch {
	case a.wide != nil:
		return 0, false
	case shift == 0 || a.units == 0:
		return a.units, true
	case shift > smallDigits:
		return 0, false
	}
	high, low := bits.Mul64(magnitude(a.units), powersOfTen[shift])
	return a.units * int64(powersOfTen[shift]), high == 0 && low <= math.MaxInt64
}

// bigAt is unitsAt for any size. The result may be shared, and must not be changed.
func (a Amount) bigAt(places int) *big.Int {
	units := a.wide
	if units == nil {
		units = big.NewInt(a.units)
	}
	if places == a.places {
		return units
	}
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places-a.places)), nil)
	return scale.Mul(scale, units)
}

func fromBig(units *big.Int, places int) Amount {
	if units.IsInt64() {
		return Amount{units: units.Int64(), places: places}
	}
	return Amount{wide: units, places: places}
}

// fromDigits makes an amount of ASCII digits. Negative places stand for zeros after them.
func fromDigits(digits []byte, places int, negative bool) Amount {
	for len(digits) > 0 && digits[0] == '0' {
		digits = digits[1:]
	}
	a := Amount{places: places}
	if len(digits) > smallDigits {
		units, _ := new(big.Int).SetString(string(digits), 10)
		if negative {
			units.Neg(units)
		}
		a = fromBig(units, places)
	} else {
		for _, c := range digits {
			a.units = a.units*10 + int64(c-'0')
		}
		if negative {
			a.units = -a.units
		}
	}
	if places < 0 {
		// A sum has the places of its longer term, here none.
		return a.Add(Amount{})
	}
	return a
}
