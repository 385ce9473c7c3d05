package totals

import (
	"encoding/binary"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// figure is one total of one group, so far.
type figure struct {
	amount value.Amount
	// date takes the amount's place in a column of dates.
	date *date
	// cells counts those that went into it.
	cells int64
	// currency is that of its amounts. clash is set to another once they differ in theirs.
	currency, clash value.Currency
}

// add takes in the figure of other cells. The order in which they come makes no difference.
func (f *figure) add(op spec.Operation, other *figure) {
	if other.currency != 0 {
		f.addCurrency(other)
	}
	switch {
	case other.cells == 0:
	case other.date != nil:
		f.addDate(op, other.date)
	case f.cells == 0:
		f.amount = other.amount
	case op == spec.Sum || op == spec.Mean:
		f.amount = f.amount.Add(other.amount)
	default:
		f.keepExtreme(op, other.amount)
	}
	f.cells += other.cells
}

func (f *figure) addCurrency(other *figure) {
	switch {
	case f.clash != 0:
	case other.clash != 0:
		f.currency = other.currency
		f.clash = other.clash
	case f.currency.GoesWith(other.currency):
		f.currency = f.currency.With(other.currency)
	default:
		f.clash = other.currency
	}
}

// keepExtreme takes the longer of equal amounts, such as 5 and 5.00.
func (f *figure) keepExtreme(op spec.Operation, other value.Amount) {
	order := other.Compare(f.amount)
	if order < 0 && op == spec.Min || order > 0 && op == spec.Max || order == 0 && other.Places() > f.amount.Places() {
		f.amount = other
	}
}

// encode appends the figure as decode reads it.
func (f *figure) encode(dst []byte) []byte {
	head := uint64(f.cells) << formBits
	switch {
	case f.cells == 0:
		return append(dst, 0)
	case f.date != nil:
		return f.date.encode(binary.AppendUvarint(dst, head|asDate))
	case f.currency == 0:
		return f.amount.Pack(binary.AppendUvarint(dst, head))
	}
	dst = f.amount.Pack(binary.AppendUvarint(dst, head|withCurrencies))
	dst = binary.BigEndian.AppendUint64(dst, uint64(f.currency))
	return binary.BigEndian.AppendUint64(dst, uint64(f.clash))
}

// An encoded figure starts with its cells, and so many bits that say what follows if that is not a bare amount.
const formBits, asDate, withCurrencies = 2, 1, 2

// decode reads a figure, and returns what follows it.
func (f *figure) decode(src []byte) (rest []byte) {
	head, size := binary.Uvarint(src)
	*f = figure{cells: int64(head >> formBits)}
	rest = src[size:]
	switch {
	case head&asDate != 0:
		f.date, rest = decodeDate(rest)
	case head != 0:
		f.amount, rest = value.Unpack(rest)
	}
	if head&withCurrencies == 0 {
		return rest
	}
	f.currency = value.Currency(binary.BigEndian.Uint64(rest))
	f.clash = value.Currency(binary.BigEndian.Uint64(rest[8:]))
	return rest[16:]
}

// appendCell writes the finished total of a group that has so many rows.
func (f *figure) appendCell(dst []byte, op spec.Operation, rows int64) []byte {
	switch {
	case op == spec.Count:
		return value.Whole(rows).Append(dst)
	case f.cells == 0:
		return dst
	case op == spec.Distinct:
		return value.Whole(f.cells).Append(dst)
	case f.date != nil:
		return scan.AppendCell(dst, f.date.text, ',')
	case op == spec.Mean:
		return f.amount.Mean(f.cells).Append(dst)
	}
	return f.amount.Append(dst)
}
