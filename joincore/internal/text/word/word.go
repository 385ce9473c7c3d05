// Package word looks at eight bytes at a time. Go has no portable SIMD, so a
// uint64 stands in for a vector; a byte is marked by its top bit.
//
// The native build keeps its bounds checks, although they cost about 6% of a join: only wasm has a sandbox,
// and the native tests check the same accesses for it. Wasm's own SIMD would gain under 3%.
package word

import "math/bits"

// Slack is how far past its data a buffer must reach for Load and Copy.
const Slack = 32

// Ones has 1 in every byte, and Tops has every byte marked.
const (
	Ones uint64 = 0x0101010101010101
	Tops        = Ones * 0x80
)

// Equal marks exactly the bytes that are c.
func Equal(w uint64, c byte) uint64 {
	x := w ^ (Ones * uint64(c))
	return ^((x&^Tops + ^Tops) | x) & Tops
}

// Below marks the first byte that is less than c, for c up to 128. Later marks may be false.
func Below(w uint64, c byte) uint64 { return (w - Ones*uint64(c)) &^ w & Tops }

// Find marks the first byte that is c. Later marks may be false.
func Find(w uint64, c byte) uint64 { return Below(w^(Ones*uint64(c)), 1) }

// First is the position of the first marked byte.
func First(marks uint64) int { return bits.TrailingZeros64(marks) >> 3 }

// Before covers the bytes ahead of the first marked one.
func Before(marks uint64) uint64 { return (marks&-marks)>>7 - 1 }

// Head keeps the first n bytes, for n up to 7.
func Head(w uint64, n int) uint64 { return w & (1<<(uint(n)&7*8) - 1) }

// Cover covers the first n bytes, for any n that is not negative.
func Cover(n int) uint64 { return 1<<(uint(n)*8) - 1 }

// Room returns b with capacity for n more bytes and the Slack.
func Room(b []byte, n int) []byte {
	if cap(b)-len(b) >= n+Slack {
		return b
	}
	return grow(b, n)
}

func grow(b []byte, n int) []byte {
	return append(make([]byte, 0, max(len(b)+n+Slack, cap(b)+cap(b)/2)), b...)
}

// Hash is the seeded hash of the in-memory tables, over b[from:to]. Two rounds
// for each word leave no difference that a later word could cancel.
func Hash(seed uint64, b []byte, from, to int) uint32 {
	h := seed + uint64(to-from)
	for ; to-from >= 8; from += 8 {
		h = Mix(h ^ Load(b, from))
	}
	return uint32(Mix(h^Head(Load(b, from), to-from)) >> 32)
}

// Mix is what Hash does for each word.
func Mix(h uint64) uint64 {
	h *= 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xd6e8feb86659fd93
}

// Same reports whether a[i:i+n] equals b[j:j+n].
func Same(a []byte, i int, b []byte, j, n int) bool {
	var diff uint64
	for ; n >= 8; i, j, n = i+8, j+8, n-8 {
		diff |= Load(a, i) ^ Load(b, j)
	}
	return diff|Head(Load(a, i)^Load(b, j), n) == 0
}
