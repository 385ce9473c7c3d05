package value

import (
	"math"
	"math/big"
	"math/bits"
)

// Whole returns an amount without places.
func Whole(n int64) Amount { return Amount{units: n} }

// Sign is -1, 0 or 1.
func (a Amount) Sign() int { return a.sign() }

// Negated returns -a.
func (a Amount) Negated() Amount { return Amount{}.Minus(a) }

// IsTooLong reports whether a cell with this amount would be unreadable for its digits.
func (a Amount) IsTooLong() bool {
	const mostBits = maxDigits * 332 / 100
	return a.places >= maxDigits || a.wide != nil && a.wide.BitLen() > mostBits
}

// Times returns a × b, with the places of both together.
func (a Amount) Times(b Amount) Amount {
	high, low := bits.Mul64(magnitude(a.units), magnitude(b.units))
	if a.wide == nil && b.wide == nil && high == 0 && low <= math.MaxInt64 {
		return Amount{units: a.units * b.units, places: a.places + b.places}
	}
	return fromBig(new(big.Int).Mul(a.bigAt(a.places), b.bigAt(b.places)), a.places+b.places)
}

// Over returns a / b as Mean would write it. b must not be 0.
func (a Amount) Over(b Amount) Amount {
	if b.sign() < 0 {
		return a.Negated().Over(b.Negated())
	}
	// Both are multiplied by the power of ten that makes b whole.
	scaled := a.Add(Amount{places: a.places + b.places})
	scaled.places = a.places
	if b.wide == nil {
		return scaled.Mean(b.units)
	}
	return scaled.wideQuotient(b.wide)
}

// Round goes half away from zero, and gives just so many places. Negative ones round to tens, hundreds and so on.
func (a Amount) Round(places int) Amount {
	dropped := a.places - places
	switch {
	case dropped <= 0:
		return a.Add(Amount{places: places})
	case a.wide != nil || dropped > smallDigits || places < 0:
		return a.wideRound(places)
	}
	return Amount{units: roundedUnits(a.units, dropped), places: places}
}

func roundedUnits(units int64, dropped int) int64 {
	unit := powersOfTen[dropped]
	rounded := int64((magnitude(units) + unit/2) / unit)
	if units < 0 {
		return -rounded
	}
	return rounded
}

func (a Amount) wideRound(places int) Amount {
	unit := Whole(1).bigAt(a.places - places)
	// A sum has the places of its longer term, so negative ones become zeros.
	return fromBig(roundedQuotient(a.bigAt(a.places), unit), places).Add(Amount{})
}

// roundedQuotient goes half away from zero. The divisor must be positive.
func roundedQuotient(dividend, divisor *big.Int) *big.Int {
	quotient := new(big.Int).Rsh(divisor, 1)
	if dividend.Sign() < 0 {
		quotient.Neg(quotient)
	}
	quotient.Add(quotient, dividend)
	return quotient.Quo(quotient, divisor)
}

// Truncated drops the fraction. What does not fit becomes the nearest number that does.
func (a Amount) Truncated() int32 {
	units := a.units
	if a.places > 0 || a.wide != nil {
		whole := new(big.Int).Quo(a.bigAt(a.places), Whole(1).bigAt(a.places))
		units = int64(whole.Sign()) * math.MaxInt32
		if whole.IsInt64() {
			units = whole.Int64()
		}
	}
	return int32(max(min(units, math.MaxInt32), -math.MaxInt32))
}
