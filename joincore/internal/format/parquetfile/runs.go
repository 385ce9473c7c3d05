package parquetfile

import (
	"encoding/binary"

	"mrjoin/joincore/internal/text/word"
)

// runs reads levels and dictionary indexes, which come in runs of one number or of packed ones.
// It takes as many as are asked for, where parquet-go unpacks whatever a run claims to hold.
type runs struct {
	// data has word.Slack.
	data  []byte
	width int
	// left counts the present run's numbers. bit is where the next one starts in packed, which is nil in a run of repeated.
	left, bit int
	packed    []byte
	repeated  uint32
}

// read fills dst, and reports whether there were enough.
func (r *runs) read(dst []uint32) bool {
	for len(dst) > 0 {
		if r.left == 0 && !r.next() {
			return false
		}
		now := dst[:min(len(dst), r.left)]
		if r.packed == nil {
			for i := range now {
				now[i] = r.repeated
			}
		} else {
			packed, bit, width, mask := r.packed, r.bit, r.width, uint64(1)<<r.width-1
			for i := range now {
				now[i] = uint32(word.Load(packed, bit>>3) >> (uint(bit) & 7) & mask)
				bit += width
			}
			r.bit = bit
		}
		dst, r.left = dst[len(now):], r.left-len(now)
	}
	return true
}

func (r *runs) next() bool {
	header, n := binary.Uvarint(r.data)
	if n <= 0 || header > 1<<32 || r.width > 32 {
		return false
	}
	count, rest := int(header>>1), r.data[n:]
	if header&1 == 1 && r.width == 0 {
		r.left, r.packed, r.repeated, r.data = 8*count, nil, 0, rest
		return true
	}
	if header&1 == 1 {
		// Some writers leave out the padding of their last run.
		size := min(count*r.width, len(rest))
		r.left, r.packed, r.bit, r.data = 8*size/r.width, rest[:size], 0, rest[size:]
		return true
	}
	size := (r.width + 7) / 8
	if size > len(rest) {
		return false
	}
	r.left, r.packed, r.repeated, r.data = count, nil, uint32(word.Head(word.Load(rest, 0), size)), rest[size:]
	return true
}
