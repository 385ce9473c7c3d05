package index

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/word"
)

// cachedSlots is the size up to which a table stays in the cache without help.
const cachedSlots = 1 << 15

// Find sets found[i] to the offset of the first record with the key of
// records[i], or to 0. It only reads the index. Its result has no meaning.
func (x *Index) Find(buf []byte, records []shuffle.Record, found []uint32) (touched uint64) {
	found = found[:len(records)]
	touched = x.findHashes(records, found)
	for i := x.confirm(buf, records, found, 0); i < len(records); i = x.confirm(buf, records, found, i+1) {
		found[i] = x.FindOne(buf, &records[i])
	}
	return touched
}

// findHashes finds the first record with each hash, and starts to load it.
func (x *Index) findHashes(records []shuffle.Record, found []uint32) (touched uint64) {
	arena, slots, found := x.Arena, x.slots, found[:len(records)]
	for i := 0; i < len(records) && len(slots) > cachedSlots; i++ {
		touched += slots[home(records[i].Hash(), len(slots))]
	}
	for i := range records {
		hash := uint64(records[i].Hash())
		at := home(uint32(hash), len(slots))
		slot, next := slots[at], slots[at+1]
		// The second slot is taken without a branch, which would be mispredicted for every few keys.
		slot ^= (slot ^ next) & holdsAnother(slot, hash)
		for at++; holdsAnother(slot, hash) != 0; {
			at++
			if at == len(slots) {
				at = 0
			}
			slot = slots[at]
		}
		found[i] = uint32(slot)
	}
	for _, at := range found {
		touched += word.Load(arena, int(at)) + word.Load(arena, min(int(at)+48, len(arena)))
	}
	return touched
}

// holdsAnother has all bits set if a slot is taken by another hash, and otherwise none.
func holdsAnother(slot, hash uint64) uint64 {
	return uint64(-int64(slot>>32^hash) & -int64(uint32(slot)) >> 63)
}

// confirm returns the place of the first record, from a place on, that has found another key with its hash.
func (x *Index) confirm(buf []byte, records []shuffle.Record, found []uint32, i int) int {
	arena, found := x.Arena, found[:len(records)]
	for ; i < len(records); i++ {
		at, theirs := int(found[i]), int(records[i].Key.Start)
		ours, size := at+shuffle.HeaderSize, int(records[i].Key.End)-theirs
		diff := uint64(word.Load32(arena, at)&shuffle.KeyLength) ^ uint64(size)
		for ; size >= 16 && diff == 0; ours, theirs, size = ours+8, theirs+8, size-8 {
			diff = word.Load(arena, ours) ^ word.Load(buf, theirs)
		}
		if size >= 8 {
			diff |= word.Load(arena, ours) ^ word.Load(buf, theirs)
			ours, theirs = ours+8, theirs+8
		}
		diff |= word.Head(word.Load(arena, ours)^word.Load(buf, theirs), size)
		// A record that found nothing is compared too, and let off here, to spare a branch.
		if diff&uint64(-int64(at)>>63) != 0 {
			break
		}
	}
	return i
}

// FindOne is Find for one record.
func (x *Index) FindOne(buf []byte, record *shuffle.Record) uint32 {
	for i := home(record.Hash(), len(x.slots)); x.slots[i] != 0; i = (i + 1) % len(x.slots) {
		at := uint32(x.slots[i])
		if hasKey(x.Arena, int(at), buf, int(record.Key.Start), record.Key.End-record.Key.Start) {
			return at
		}
	}
	return 0
}

func hasKey(arena []byte, at int, buf []byte, key int, size uint32) bool {
	return word.Load32(arena, at)&shuffle.KeyLength == size && word.Same(arena, at+shuffle.HeaderSize, buf, key, int(size))
}
