package library

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/spell"
)

const (
	// maxBits bounds a product or a power, and maxModularBits the operands of pow(x, y, m).
	maxBits        = 1 << 20
	maxModularBits = 1 << 12
	// floatBits is the size of the largest whole number that a float holds exactly.
	floatBits = 53
)

func bitsOf(whole starlark.Value) int {
	if small, fits := whole.(starlark.Int).Int64(); fits {
		return bits.Len64(uint64(max(small, -small)))
	}
	return whole.(starlark.Int).BigInt().BitLen()
}

func finite(x float64) (starlark.Value, error) {
	if math.IsInf(x, 0) {
		return nil, errors.New("the result is too large for a float")
	}
	return starlark.Float(x), nil
}

func power(x, y starlark.Value) (starlark.Value, error) {
	base, isBaseNumber := starlark.AsFloat(x)
	exponent, isExponentNumber := starlark.AsFloat(y)
	switch {
	case !isBaseNumber || !isExponentNumber:
		return nil, fmt.Errorf("unknown binary op: %s ** %s", x.Type(), y.Type())
	case is[starlark.Int](x) && is[starlark.Int](y) && exponent >= 0:
		if bitsOf(x) > 1 && float64(bitsOf(x))*exponent > maxBits {
			return nil, spell.ErrTooLarge
		}
		return starlark.MakeBigInt(new(big.Int).Exp(x.(starlark.Int).BigInt(), y.(starlark.Int).BigInt(), nil)), nil
	case is[starlark.Int](x) && math.IsInf(base, 0):
		return finite(base)
	case base == 0 && exponent < 0:
		return nil, errors.New("zero has no negative power")
	case base < 0 && exponent != math.Trunc(exponent):
		return nil, errors.New("a negative number has no root, as there are no complex numbers here")
	}
	rough := math.Pow(base, exponent)
	switch {
	case math.IsInf(base, 0), math.IsInf(exponent, 0), math.IsNaN(rough), rough == 0, math.Abs(base) == 1, exponent == 0, exponent == 0.5:
		return starlark.Float(rough), nil
	case math.IsInf(rough, 0):
		return finite(rough)
	}
	return finite(math.Copysign(nearestPower(math.Abs(base), exponent), rough))
}

// nearestPower is right in the last digit, as C's pow is and Go's is not. It multiplies the
// squares of the base for the exponent's whole bits, and its roots for those after the point.
func nearestPower(base, exponent float64) float64 {
	const precision = 160
	wide := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(precision) }
	whole, fraction := math.Modf(math.Abs(exponent))
	result := wide(1)
	for square := wide(base); whole > 0; whole = math.Floor(whole / 2) {
		if math.Mod(whole, 2) == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	for root := wide(base); fraction > 0; {
		root.Sqrt(root)
		var bit float64
		bit, fraction = math.Modf(fraction * 2)
		if bit == 1 {
			result.Mul(result, root)
		}
	}
	if exponent < 0 {
		result.Quo(wide(1), result)
	}
	nearest, _ := result.Float64()
	return nearest
}

func pow(c call) (starlark.Value, error) {
	if len(c.args)+len(c.named) < 3 {
		var base, exponent starlark.Value
		if err := c.unpack("base", &base, "exp", &exponent); err != nil {
			return nil, err
		}
		return binary(syntax.STARSTAR, base, exponent)
	}
	var base, exponent, modulus starlark.Int
	if err := c.unpack("base", &base, "exp", &exponent, "mod", &modulus); err != nil {
		return nil, err
	}
	if max(bitsOf(base), bitsOf(exponent), bitsOf(modulus)) > maxModularBits {
		return nil, spell.ErrTooLarge
	}
	if modulus.Sign() == 0 {
		return nil, errors.New("pow: the modulus is zero")
	}
	result := new(big.Int).Exp(base.Mod(modulus).BigInt(), exponent.BigInt(), modulus.BigInt())
	if result == nil {
		return nil, errors.New("pow: the base has no inverse")
	}
	return starlark.MakeBigInt(result).Mod(modulus), nil
}

func divmod(c call) (starlark.Value, error) {
	var x, y starlark.Value
	if err := c.unpack("x", &x, "y", &y); err != nil {
		return nil, err
	}
	quotient, err := binary(syntax.SLASHSLASH, x, y)
	if err != nil {
		return nil, err
	}
	remainder, err := binary(syntax.PERCENT, x, y)
	return starlark.Tuple{quotient, remainder}, err
}

func absolute(c call) (starlark.Value, error) {
	if len(c.args) == 1 {
		c.args = starlark.Tuple{number(c.args[0])}
	}
	return inStarlark(c)
}

func round(c call) (starlark.Value, error) {
	var value, digits starlark.Value
	if err := c.unpack("number", &value, "ndigits??", &digits); err != nil {
		return nil, err
	}
	places := 0
	if digits != nil {
		if err := starlark.AsInt(digits, &places); err != nil {
			return nil, wrongType(c, digits, "a small int for the places")
		}
	}
	switch value := c.tipped(number(value)).(type) {
	case starlark.Int:
		if places >= 0 {
			return value, nil
		}
		return starlark.MakeBigInt(roundToTens(new(big.Rat).SetInt(value.BigInt()), places)), nil
	case starlark.Float:
		if digits == nil {
			return starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(value))))
		}
		return roundFloat(float64(value), places)
	}
	return nil, wrongType(c, value, "a number")
}

// roundFloat rounds the exact value of x: 2.675 is a little less than it looks.
func roundFloat(x float64, places int) (starlark.Value, error) {
	const allPlaces = 324
	if math.IsInf(x, 0) || math.IsNaN(x) || places >= allPlaces {
		return starlark.Float(x), nil
	}
	if places >= 0 {
		rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'f', places, 64), 64)
		return starlark.Float(rounded), err
	}
	rounded, _ := roundToTens(new(big.Rat).SetFloat64(x), places).Float64()
	return finite(math.Copysign(rounded, x))
}

// roundToTens rounds to a negative number of places, and a half to the even side.
func roundToTens(x *big.Rat, places int) *big.Int {
	if places < -x.Num().BitLen() {
		return new(big.Int)
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(-places)), nil)
	divisor := new(big.Int).Mul(unit, x.Denom())
	units, remainder := new(big.Int).DivMod(x.Num(), divisor, new(big.Int))
	if side := remainder.Lsh(remainder, 1).Cmp(divisor); side > 0 || side == 0 && units.Bit(0) == 1 {
		units.Add(units, big.NewInt(1))
	}
	return units.Mul(units, unit)
}

func isInteger(c call) (starlark.Value, error) {
	x := float64(c.receiver.(starlark.Float))
	return starlark.Bool(x == math.Trunc(x) && !math.IsInf(x, 0)), c.unpack()
}
