package library

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/spell"
)

var operators = map[string]syntax.Token{
	"+": syntax.PLUS, "-": syntax.MINUS, "*": syntax.STAR, "/": syntax.SLASH, "//": syntax.SLASHSLASH, "%": syntax.PERCENT, "**": syntax.STARSTAR,
	"&": syntax.AMP, "|": syntax.PIPE, "^": syntax.CIRCUMFLEX, "<<": syntax.LTLT, ">>": syntax.GTGT,
}

func binaryFunction(op syntax.Token) function {
	return func(c call) (starlark.Value, error) {
		if _, isText := c.args[0].(starlark.String); isText && op == syntax.PERCENT {
			return binary(op, c.args[0], c.tipped(c.args[1]))
		}
		return binary(op, c.args[0], c.args[1])
	}
}

// number makes 0 or 1 of a bool, and leaves any other value.
func number(value starlark.Value) starlark.Value {
	switch truth, isBool := value.(starlark.Bool); {
	case !isBool:
		return value
	case bool(truth):
		return starlark.MakeInt(1)
	}
	return starlark.MakeInt(0)
}

func is[T starlark.Value](value starlark.Value) bool {
	_, isT := value.(T)
	return isT
}

func binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if template, isText := x.(starlark.String); isText && op == syntax.PERCENT {
		return asText(spell.Percent(string(template), y))
	}
	if (op == syntax.AMP || op == syntax.PIPE || op == syntax.CIRCUMFLEX) && is[starlark.Bool](x) && is[starlark.Bool](y) {
		bit, err := starlark.Binary(op, number(x), number(y))
		return bit.Truth(), err
	}
	x, y = number(x), number(y)
	switch op {
	case syntax.STARSTAR:
		return power(x, y)
	case syntax.STAR:
		if isProductTooLarge(x, y) || isProductTooLarge(y, x) {
			return nil, spell.ErrTooLarge
		}
	case syntax.SLASH:
		if is[starlark.Int](x) && is[starlark.Int](y) && bool(y.Truth()) && max(bitsOf(x), bitsOf(y)) > floatBits {
			quotient, _ := new(big.Rat).SetFrac(x.(starlark.Int).BigInt(), y.(starlark.Int).BigInt()).Float64()
			return finite(quotient)
		}
	case syntax.SLASHSLASH, syntax.PERCENT:
		if is[starlark.Float](x) || is[starlark.Float](y) {
			return divideFloats(op, x, y)
		}
	}
	return starlark.Binary(op, x, y)
}

func isProductTooLarge(x, y starlark.Value) bool {
	const bytesPerItem = 16
	count, isInt := y.(starlark.Int)
	if !isInt {
		return false
	}
	switch x := x.(type) {
	case starlark.Int:
		return bitsOf(x)+bitsOf(count) > maxBits
	case starlark.String:
		return float64(len(x))*float64(count.Float()) > maxBytes
	}
	return float64(max(starlark.Len(x), 0))*bytesPerItem*float64(count.Float()) > maxBytes
}

// divideFloats finds the quotient from the remainder, so that 1 // 0.1 is 9.
func divideFloats(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if _, err := starlark.Binary(op, x, y); err != nil {
		return nil, err
	}
	dividend, _ := starlark.AsFloat(x)
	divisor, _ := starlark.AsFloat(y)
	remainder := math.Mod(dividend, divisor)
	quotient := math.Round((dividend - remainder) / divisor)
	if remainder != 0 && (remainder < 0) != (divisor < 0) {
		remainder += divisor
		quotient--
	}
	if op == syntax.PERCENT {
		return starlark.Float(math.Copysign(remainder, divisor)), nil
	}
	return starlark.Float(math.Copysign(quotient, dividend/divisor)), nil
}

// updateFunction is x += y and its like, which change a list, a dict or a set in place.
func updateFunction(op syntax.Token) function {
	return func(c call) (starlark.Value, error) {
		x, y := c.args[0], c.args[1]
		var grow string
		switch x.(type) {
		case *starlark.List:
			grow = "extend"
		case *starlark.Dict, *starlark.Set:
			grow = "update"
		default:
			return binary(op, x, y)
		}
		if isGrowth := op == syntax.PLUS && grow == "extend" || op == syntax.PIPE && grow == "update"; !isGrowth {
			result, err := binary(op, x, y)
			if err != nil {
				return nil, err
			}
			if _, err := inStarlark(call{thread: c.thread, name: "clear", receiver: x}); err != nil {
				return nil, err
			}
			y = result
		} else if set, isSet := x.(*starlark.Set); isSet && y == starlark.Value(set) {
			return x, nil
		}
		_, err := overTexts(call{thread: c.thread, name: grow, receiver: x, args: starlark.Tuple{y}})
		return x, err
	}
}

func equal(x, y starlark.Value) (bool, error) {
	if fraction, isFloat := x.(starlark.Float); isFloat && math.IsNaN(float64(fraction)) {
		return false, nil
	}
	return starlark.Equal(number(x), number(y))
}

func isEqual(c call) (starlark.Value, error) {
	same, err := equal(c.args[0], c.args[1])
	return starlark.Bool(same), err
}

func isSame(c call) (starlark.Value, error) {
	x, y := c.args[0], c.args[1]
	switch x.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		return starlark.Bool(x == y), nil
	}
	same, err := starlark.Equal(x, y)
	return starlark.Bool(same && x.Type() == y.Type()), err
}

func isIn(c call) (starlark.Value, error) {
	wanted, container := c.args[0], c.args[1]
	switch container.(type) {
	case *starlark.List, starlark.Tuple, *iterator:
	default:
		// Starlark's range would cut a fraction off.
		if container.Type() != "range" || is[starlark.Int](wanted) {
			return starlark.Binary(syntax.IN, wanted, container)
		}
	}
	for item := range starlark.Elements(container.(starlark.Iterable)) {
		if same, err := equal(item, wanted); same || err != nil {
			return starlark.True, err
		}
	}
	return starlark.False, nil
}
