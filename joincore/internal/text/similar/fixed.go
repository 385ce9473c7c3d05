package similar

import (
	"math"
	"math/bits"
)

const (
	// Unit stands for 1 in measures and weights.
	Unit = 1024
	// bit stands for a factor of two in logarithms.
	bit = 256
)

// ratio is part/whole in Units, and 0 for no whole.
func ratio(part, whole int) int32 {
	if whole <= 0 {
		return 0
	}
	return int32(uint32(part*Unit) / uint32(whole))
}

// upTo is n/limit in Units, and no more than one.
func upTo(n, limit int) int32 { return ratio(min(n, limit), limit) }

// oneIf compiles without a branch, for tests that cannot be predicted.
func oneIf(isSet bool) int {
	if isSet {
		return 1
	}
	return 0
}

func flag(isSet bool) int32 { return int32(oneIf(isSet)) * Unit }

// log2 is right to a fiftieth of a bit. n must be positive.
func log2(n uint64) int {
	whole := bits.Len64(n) - 1
	fraction := int(n << (63 - whole) >> 55 & 0xff)
	return whole*bit + fraction + fraction*(bit-fraction)*88>>16
}

// coarseLog2 counts sixteenths of a bit, and is right to three of them. n must be positive.
func coarseLog2(n uint32) int {
	whole := bits.Len32(n|1) - 1
	return whole*16 + int(uint64(n)<<4>>(whole&31)&15)
}

// certain is what exp2 gives for 0.
const certain = 1 << 30

// exp2 undoes log2, for logarithms of at most 0.
func exp2(logarithm int) uint64 {
	fraction := uint64(logarithm & (bit - 1))
	return (certain + fraction<<22 - fraction*(bit-fraction)*88<<6) >> -(logarithm >> 8)
}

// logSum is the logarithm of the sum of two numbers, given theirs.
func logSum(a, b int) int {
	return max(a, b) + log2(certain+exp2(min(a, b)-max(a, b))) - log2(certain)
}

// root is the square root, rounded down.
func root(n uint32) uint32 {
	// IEEE 754 lets no machine round a square root in its own way.
	return uint32(math.Sqrt(float64(n)))
}

// mix spreads every bit of h over all the others.
func mix(h uint32) uint32 {
	h = (h ^ h>>16) * 0x7feb352d
	h = (h ^ h>>15) * 0x846ca68b
	return h ^ h>>16
}

func hashOf(letters []rune) uint32 {
	h := uint32(0x811c9dc5)
	for _, r := range letters {
		h = (h ^ uint32(r)) * 0x9e3779b1
		h ^= h >> 15
	}
	return h
}
