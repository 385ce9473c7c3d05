package match

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
)

// Bits marks the unmatched ones among the rows that a task took, by their
// places from 0. It is all that is needed to pick those rows out again.
type Bits []byte

// Set marks a place.
func (b *Bits) Set(place int64) {
	if missing := int(place>>3) + 1 - len(*b); missing > 0 {
		*b = append(*b, make([]byte, missing)...)
	}
	(*b)[place>>3] |= 1 << (place & 7)
}

// Has reports whether a place is marked.
func (b Bits) Has(place int64) bool { return place>>3 < int64(len(b)) && b[place>>3]>>(place&7)&1 != 0 }

// StoredBits is Bits in a blob. There is none if no place is marked.
type StoredBits struct {
	Blob string `json:",omitempty"`
	Size int64  `json:",omitempty"`
}

// Store writes the bits to a file.
func (b Bits) Store(file *shuffle.File) StoredBits {
	for len(b) > 0 && b[len(b)-1] == 0 {
		b = b[:len(b)-1]
	}
	if len(b) == 0 {
		return StoredBits{}
	}
	file.Put(b)
	return StoredBits{file.Name, file.Size}
}

// UnmatchedIn marks the records of an index whose group no left row has hit.
func UnmatchedIn(right *index.Index, counts []uint32, records int64) Bits {
	bits := make(Bits, (records+7)/8)
	// If every record is a group of its own, the counts are in the order of the records.
	if int64(right.Groups) == records {
		for place, count := range counts {
			bits[place>>3] |= byte((uint64(count)-1)>>63) << (place & 7)
		}
		return bits
	}
	for at, place := index.First, int64(0); place < records; place++ {
		if group := right.Group(at); group == index.NoGroup || counts[group] == 0 {
			bits.Set(place)
		}
		at += shuffle.SizeAt(right.Arena, at)
	}
	return bits
}
