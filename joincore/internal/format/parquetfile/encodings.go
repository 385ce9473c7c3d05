package parquetfile

import (
	"encoding/binary"

	"github.com/parquet-go/parquet-go/encoding/bytestreamsplit"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/format"
)

// toPlain rewrites up to count values in the plain encoding, with a byte for each boolean.
func (c *cursor) toPlain(dst, src []byte, encoding format.Encoding, count int) ([]byte, error) {
	switch physical := c.leaf.Type.V; {
	case len(src) == 0:
		return dst[:0], nil
	case physical == format.Boolean && (encoding == format.Plain || encoding == format.RLE):
		return c.unpackBooleans(dst, src, encoding, count)
	case encoding == format.ByteStreamSplit && c.size > 0:
		dst, err := c.resize(dst, len(src))
		if err == nil {
			dst, err = new(bytestreamsplit.Encoding).DecodeFixedLenByteArray(dst, src, c.size)
			if err != nil {
				err = unreadablePage()
			}
		}
		return dst, err
	case encoding == format.DeltaBinaryPacked && (physical == format.Int32 || physical == format.Int64):
		return c.addUpDeltas(dst, src, count)
	case encoding == format.DeltaLengthByteArray, encoding == format.DeltaByteArray:
		return c.joinPieces(dst, src, encoding == format.DeltaByteArray, count)
	}
	return nil, unknownEncoding(encoding)
}

func (c *cursor) unpackBooleans(dst, src []byte, encoding format.Encoding, count int) ([]byte, error) {
	bits := runs{width: 1, packed: src, left: 8 * len(src)}
	if encoding == format.RLE {
		bits = runs{width: 1, data: src[min(4, len(src)):]}
	}
	dst, err := c.resize(dst, count)
	var bit [1]uint32
	for i := range dst {
		if !bits.read(bit[:]) {
			return dst[:i], nil // The rest of count are nulls.
		}
		dst[i] = byte(bit[0])
	}
	return dst, err
}

func (c *cursor) addUpDeltas(dst, src []byte, count int) ([]byte, error) {
	numbers, _, err := decodeDeltas(src, count)
	if err == nil {
		dst, err = c.resize(dst, len(numbers)*c.size)
	}
	if err != nil {
		return nil, err
	}
	for i, n := range numbers {
		binary.LittleEndian.PutUint64(dst[i*c.size:][:8], uint64(n))
	}
	return dst, nil
}

// joinPieces takes values whose lengths come first. With hasPrefixes, each also starts with a part of the one before.
func (c *cursor) joinPieces(dst, src []byte, hasPrefixes bool, count int) (_ []byte, err error) {
	var prefixes []int64
	if hasPrefixes {
		prefixes, src, err = decodeDeltas(src, count)
		if err != nil {
			return nil, err
		}
	}
	lengths, src, err := decodeDeltas(src, count)
	if err != nil {
		return nil, err
	}
	if !hasPrefixes {
		prefixes = make([]int64, len(lengths))
	}
	if len(prefixes) != len(lengths) {
		return nil, unreadablePage()
	}
	size := 0
	for i := range lengths {
		size += 4 + int(uint32(prefixes[i])) + int(uint32(lengths[i]))
	}
	dst, err = c.resize(dst, size)
	if err != nil {
		return nil, err
	}
	var previous []byte
	dst = dst[:0]
	for i := range lengths {
		prefix, length := int(uint32(prefixes[i])), int(uint32(lengths[i]))
		if prefix > len(previous) || length > len(src) || c.size > 0 && prefix+length != c.size {
			return nil, unreadablePage()
		}
		if c.size == 0 {
			dst = binary.LittleEndian.AppendUint32(dst, uint32(prefix+length))
		}
		dst = append(append(dst, previous[:prefix]...), src[:length]...)
		previous, src = dst[len(dst)-prefix-length:], src[length:]
	}
	return dst, nil
}

// decodeDeltas also returns the bytes after the numbers. Those of 32 bits are right in their lower half.
func decodeDeltas(src []byte, most int) (numbers []int64, rest []byte, err error) {
	rest = src
	take := func() int {
		value, n := binary.Uvarint(rest)
		if n <= 0 {
			err = unreadablePage()
		}
		rest = rest[max(n, 0):]
		return int(min(value, 1<<32))
	}
	// The blocks are walked first, so that no count is believed that the bytes do not bear out.
	blockSize, miniBlocks, count, _ := take(), take(), take(), take()
	if count > most || miniBlocks == 0 || blockSize < miniBlocks {
		return nil, nil, unreadablePage()
	}
	if 8*count > MaxPage {
		return nil, nil, tooLarge("a page of the Parquet file inflates to", MaxPage)
	}
	for left := count - 1; left > 0 && err == nil; {
		take()
		if miniBlocks > len(rest) {
			return nil, nil, unreadablePage()
		}
		widths := rest[:miniBlocks]
		rest = rest[miniBlocks:]
		for i := 0; i < len(widths) && left > 0; i, left = i+1, left-blockSize/miniBlocks {
			if widths[i] > 64 {
				return nil, nil, unreadablePage()
			}
			rest = rest[min(blockSize/miniBlocks*int(widths[i])/8, len(rest)):]
		}
	}
	if err == nil {
		numbers, err = new(delta.BinaryPackedEncoding).DecodeInt64(nil, src)
		if err != nil {
			err = unreadablePage()
		}
	}
	return numbers, rest, err
}
