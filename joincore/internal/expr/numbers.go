package expr

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/value"
)

// mostPlaces is how far ROUND goes, on either side of the point.
const mostPlaces = 100

func (v *Value) numberOrZero() value.Amount {
	if v.Type == 0 {
		return value.Amount{}
	}
	return v.amount
}

func (v *Value) currencyOrNone() value.Currency {
	if v.Type != Number {
		return 0
	}
	return v.currency
}

// refuseMixing reports whether two values are in different currencies, and then fails.
func (v *Value) refuseMixing(a, b *Value) bool {
	one, other := a.currencyOrNone(), b.currencyOrNone()
	if one == 0 || other == 0 || one.GoesWith(other) {
		return false
	}
	v.room = other.Append(append(one.Append(v.room[:0]), " and "...))
	v.fail(TwoCurrencies, v.room)
	return true
}

func add(out *Value, args []*Value) {
	out.setSum(args[0], args[1], args[0].numberOrZero().Add(args[1].numberOrZero()))
}

func subtract(out *Value, args []*Value) {
	out.setSum(args[0], args[1], args[0].numberOrZero().Minus(args[1].numberOrZero()))
}

func (v *Value) setSum(a, b *Value, sum value.Amount) {
	switch {
	case a.Type == 0 && b.Type == 0:
		v.setBlank()
	case !v.refuseMixing(a, b):
		v.setNumber(sum)
		v.currency = a.currencyOrNone().With(b.currencyOrNone())
	}
}

// multiply gives no currency, as a factor may be a rate of exchange.
func multiply(out *Value, args []*Value) {
	if args[0].Type == 0 || args[1].Type == 0 {
		out.setBlank()
		return
	}
	out.setChecked(args[0].amount.Times(args[1].amount))
}

func divide(out *Value, args []*Value) {
	if args[1].amount.Sign() == 0 {
		out.fail(ZeroDivisor, nil)
		return
	}
	out.setChecked(args[0].amount.Over(args[1].amount))
}

func (v *Value) setChecked(amount value.Amount) {
	v.setNumber(amount)
	if amount.IsTooLong() {
		v.fail(TooLong, nil)
	}
}

func negate(out *Value, args []*Value) {
	out.copyOf(args[0])
	out.amount = out.amount.Negated()
}

func absolute(out *Value, args []*Value) {
	out.copyOf(args[0])
	if out.amount.Sign() < 0 {
		out.amount = out.amount.Negated()
	}
}

func round(out *Value, args []*Value) {
	places := countAt(args, 1, 0)
	switch {
	case args[0].Type == 0 || args[len(args)-1].Type == 0:
		out.setBlank()
	case places > mostPlaces || places < -mostPlaces:
		out.fail(OutOfRange, nil)
	default:
		out.setNumber(args[0].amount.Round(places))
		out.currency = args[0].currency
	}
}

// countAt returns an argument without its fraction, or a default if it is left out.
func countAt(args []*Value, index, otherwise int) int {
	if index >= len(args) {
		return otherwise
	}
	return int(args[index].numberOrZero().Truncated())
}

// extreme passes over blanks, and takes the first of equal values.
func extreme(wanted int) application {
	return func(out *Value, args []*Value) {
		out.setBlank()
		var named *Value
		for _, arg := range args {
			if named != nil && out.refuseMixing(named, arg) {
				return
			}
			if arg.currencyOrNone() != 0 {
				named = arg
			}
			if out.Type == 0 || arg.Type != 0 && compareValues(arg, out) == wanted {
				out.copyOf(arg)
			}
		}
	}
}

// compareValues takes two numbers or two dates.
func compareValues(a, b *Value) int {
	if a.Type == Number {
		return a.amount.Compare(b.amount)
	}
	return compareMoments(a.moment, b.moment)
}

// unordered is how a blank compares with anything else.
const unordered = 2

// comparing makes a test that holds for some orders of its two sides. Texts compare in any letter case, without the spaces around them.
func comparing(holding ...int) func(*Term) application {
	return func(*Term) application {
		var rooms [2][]byte
		folded := func(side int, v *Value) []byte {
			rooms[side] = v.Append(rooms[side][:0])
			return foldCase(bytes.TrimSpace(rooms[side]))
		}
		return func(out *Value, args []*Value) {
			a, b := args[0], args[1]
			var order int
			switch {
			case a.isBlank() != b.isBlank():
				order = unordered
			case a.Type != b.Type || !a.Type.Has(Number|Date):
				order = bytes.Compare(folded(0, a), folded(1, b))
			case out.refuseMixing(a, b):
				return
			default:
				order = compareValues(a, b)
			}
			out.setTruth(slices.Contains(holding, order))
		}
	}
}
