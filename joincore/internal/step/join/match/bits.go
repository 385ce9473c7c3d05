package match

import (
	"math/bits"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/spec"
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

// Others marks those of so many places that are not marked.
func (b Bits) Others(places int64) Bits {
	others := make(Bits, (places+7)/8)
	copy(others, b)
	for i := range others {
		others[i] = ^others[i]
	}
	if rest := places & 7; rest > 0 {
		others[len(others)-1] &= 1<<rest - 1
	}
	return others
}

// StoredBits is Bits in a blob. There is none if no place is marked.
type StoredBits struct {
	Blob string `json:",omitempty"`
	Size int64  `json:",omitempty"`
	// Marked counts the places.
	Marked int64 `json:",omitempty"`
}

// Segment is where the bits lie.
func (s StoredBits) Segment() shuffle.Segment { return shuffle.Segment{Blob: s.Blob, Size: s.Size} }

// LoadBits reads what Store wrote.
func LoadBits(files *shuffle.Files, stored shuffle.Segment) Bits {
	loaded := make(Bits, stored.Size)
	if stored.Size > 0 {
		files.ReadAt(loaded, stored.Blob, 0)
	}
	return loaded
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
	stored := StoredBits{Blob: file.Name, Size: file.Size}
	for _, eight := range b {
		stored.Marked += int64(bits.OnesCount8(eight))
	}
	return stored
}

// UnmatchedIn marks the records of an index whose group no left row has hit, or too few to pair them off.
func UnmatchedIn(plan *Plan, right *index.Index, counts []uint32, records int64) Bits {
	marks := make(Bits, (records+7)/8)
	// If every record is a group of its own, the counts are in the order of the records.
	if int64(right.Groups) == records {
		for place, count := range counts {
			marks[place>>3] |= byte((uint64(count)-1)>>63) << (place & 7)
		}
		return marks
	}
	rule := plan.Rule()
	for at, place := index.First, int64(0); place < records; place++ {
		if group := right.Group(at); group == index.NoGroup || counts[group] == 0 || isLeftOver(&rule, right.Members(group), counts[group], at) {
			marks.Set(place)
		}
		at += shuffle.SizeAt(right.Arena, at)
	}
	return marks
}

// isLeftOver reports whether the row at an offset stays unmatched, although so many left rows have come to its group.
func isLeftOver(rule *partner.Rule, members []uint32, lefts uint32, at int) bool {
	switch {
	case members == nil:
		return false
	case rule.Match == spec.MatchOnce:
		return int(lefts) < len(members) && at >= int(members[lefts])
	}
	first, _ := rule.Used(int64(len(members)))
	return rule.LeavesUnused() && at != int(members[first])
}
