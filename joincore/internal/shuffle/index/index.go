// Package index holds shuffled records in memory and finds them by key.
//
// The records stay as they were read. An open-addressing table of hash and
// offset points at the first of each key, so a lookup is two cache misses, and
// lookups go in batches so that those misses overlap.
package index

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/word"
)

// MaxSize keeps offsets within 32 bits.
const MaxSize = 1536 << 20

// NoGroup is the group of a record whose key is blank.
const NoGroup = ^uint32(0)

// First is the offset of the first record. Offset 0 means none, and the bytes up to First are zero.
const First = 8

// Footprint is the memory that an index of such records takes, with a count for each key.
func Footprint(size, records int64) int64 { return size + 20*records }

// Index groups records by key. Once loaded, each record has the number of
// its group, counted from 0 in order of appearance.
type Index struct {
	Arena  []byte
	Groups int

	slots []uint64
	// If any key repeats, members[starts[g]:starts[g+1]] are the offsets of group g.
	starts, members []uint32
	// touched keeps the compiler from dropping the loads that warm the cache.
	touched uint64
}

// home is the slot at which the search for a hash starts. It is never the last.
func home(hash uint32, slots int) int { return int(uint64(hash) * uint64(slots-1) >> 32) }

// Group is the group of the record at an offset.
func (x *Index) Group(at int) uint32 { return word.Load32(x.Arena, at+8) }

// Members lists a group's records in their order. It is nil if the group has just one.
func (x *Index) Members(group uint32) []uint32 {
	if len(x.starts) == 0 || x.starts[group+1]-x.starts[group] == 1 {
		return nil
	}
	return x.members[x.starts[group]:x.starts[group+1]]
}

// EachGroup calls visit with the first record and the size of every group, in order.
func (x *Index) EachGroup(visit func(first *shuffle.Record, size int64)) {
	var record shuffle.Record
	for at, next := First, uint32(0); at < len(x.Arena); {
		at = record.Decode(x.Arena, at)
		if record.Group() == next {
			size := int64(1)
			if record.Flags&shuffle.Repeated != 0 {
				size = int64(len(x.Members(next)))
			}
			visit(&record, size)
			next++
		}
	}
}
