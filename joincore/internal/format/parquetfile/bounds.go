package parquetfile

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/text/word"
)

// bounds finds the least and the greatest value of a chunk, by which a reader can pass over it.
type bounds struct {
	size                       int
	isOrdered, isWord, isFloat bool
	// sign is the bit that says so in a key, or 0.
	sign uint64

	isSet bool
	// low and high are keys: the values as unsigned numbers that sort alike or, unless isWord, the start of those.
	low, high       uint64
	least, greatest []byte
}

func boundsFor(leaf *shredder) bounds {
	b := bounds{size: leaf.size, isFloat: leaf.Kind == floatKind, low: math.MaxUint64}
	b.isOrdered = leaf.Kind != int96Kind && leaf.Kind != intervalKind && !leaf.isWideInt()
	b.isWord = leaf.isWord()
	switch {
	case b.isWord && leaf.Kind != uintKind:
		b.sign = 1 << (8*b.size - 1)
	case leaf.Kind == decimalKind:
		b.sign = 1 << 63
	}
	return b
}

// see takes values in the plain encoding, with word.Slack.
func (b *bounds) see(plain []byte) {
	switch {
	case !b.isOrdered:
	case b.isWord:
		b.seeWords(plain)
	default:
		b.seeBytes(plain)
	}
}

func (b *bounds) seeWords(plain []byte) {
	low, high, cover := b.low, b.high, word.Cover(b.size)
	for at := 0; at < len(plain); at += b.size {
		key := word.Load(plain, at)&cover ^ b.sign
		if b.isFloat && key < b.sign {
			key ^= b.sign - 1
		}
		low = min(low, key)
		high = max(high, key)
	}
	b.low = low
	b.high = high
	b.isSet = low <= high
}

func (b *bounds) seeBytes(plain []byte) {
	for at := 0; at < len(plain); {
		size := b.size
		if size == 0 {
			size = int(word.Load32(plain, at))
			at += 4
		}
		key := bits.ReverseBytes64(word.Load(plain, at)&word.Cover(size)) ^ b.sign
		value := plain[at : at+size]
		at += size
		if !b.isSet || key < b.low || key == b.low && bytes.Compare(value, b.least) < 0 {
			b.low = key
			b.least = append(b.least[:0], value...)
		}
		if !b.isSet || key > b.high || key == b.high && bytes.Compare(value, b.greatest) > 0 {
			b.high = key
			b.greatest = append(b.greatest[:0], value...)
		}
		b.isSet = true
	}
}

// statistics has no bounds if they would mislead, as beside NaN, or swell the footer.
func (b *bounds) statistics() format.Statistics {
	const longest = 1 << 10
	switch {
	case !b.isSet || len(b.least) > longest || len(b.greatest) > longest:
		return format.Statistics{}
	case !b.isWord:
		// An empty value is not one that is missing.
		return format.Statistics{MinValue: append([]byte{}, b.least...), MaxValue: append([]byte{}, b.greatest...)}
	case !b.isFloat:
		return format.Statistics{MinValue: b.plainOf(b.low ^ b.sign), MaxValue: b.plainOf(b.high ^ b.sign)}
	}
	infinity := math.Float64bits(math.Inf(1))
	if b.size == 4 {
		infinity = uint64(math.Float32bits(float32(math.Inf(1))))
	}
	least, greatest := b.floatOf(b.low), b.floatOf(b.high)
	if least&^b.sign > infinity || greatest&^b.sign > infinity {
		return format.Statistics{}
	}
	// The format asks that the bounds take in both zeros.
	if least == 0 {
		least = b.sign
	}
	if greatest == b.sign {
		greatest = 0
	}
	return format.Statistics{MinValue: b.plainOf(least), MaxValue: b.plainOf(greatest)}
}

// floatOf returns the bits that a key was made from.
func (b *bounds) floatOf(key uint64) uint64 {
	if key < b.sign {
		key ^= b.sign - 1
	}
	return key ^ b.sign
}

func (b *bounds) plainOf(value uint64) []byte {
	return binary.LittleEndian.AppendUint64(nil, value)[:b.size]
}
