package parquetfile

import (
	"math/big"
	"slices"
)

// wideBits is the width of Polars' widest integers. It stores them as bytes, with the lowest first.
const wideBits = 128

func (t *dataType) isWideInt() bool {
	return (t.Kind == intKind || t.Kind == uintKind) && t.Bits == wideBits
}

func appendWideInt(dst, value []byte, isSigned bool) []byte {
	// One more byte keeps the top bit of an unsigned number from reading as a sign.
	var highFirst [1 + wideBits/8]byte
	copy(highFirst[:], value)
	slices.Reverse(highFirst[:])
	if isSigned {
		return appendBigDecimal(dst, highFirst[1:], 0)
	}
	return appendBigDecimal(dst, highFirst[:], 0)
}

// appendParsedWideInt wraps a number that is out of range.
func appendParsedWideInt(dst []byte, text string) (_ []byte, ok bool) {
	n, ok := new(big.Int).SetString(text, 10)
	if !ok {
		return dst, false
	}
	n.Mod(n, new(big.Int).Lsh(big.NewInt(1), wideBits))
	value := n.FillBytes(make([]byte, wideBits/8))
	slices.Reverse(value)
	return append(dst, value...), true
}
