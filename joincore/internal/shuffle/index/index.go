// Package index holds shuffled records in memory and finds them by key.
//
// The records stay as they were read. An open-addressing table of hash and
// offset points at the first of each key, so a lookup is two cache misses, and
// lookups go in batches so that those misses overlap.
package index

import (
	"cmp"
	"io"

	"mrjoin/joincore/internal/huge"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// MaxSize keeps offsets within 32 bits.
const MaxSize = 1536 << 20

// cachedSlots is the size up to which a table stays in the cache without help.
const cachedSlots = 1 << 15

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

// Load reads and indexes the records. With matchBlank, the empty key is a key like any other.
func (x *Index) Load(files *shuffle.Files, segments []shuffle.Segment, matchBlank bool) error {
	size, records := shuffle.Total(segments)
	x.Arena = resize(x.Arena, First+int(size)+word.Slack)[:First+int(size)]
	// Where there is a second core, it reads while this one indexes.
	loaded := make(chan int, 2)
	go read(files, segments, x.Arena, loaded)
	// Small tables can afford to be sparse, which spares probes.
	x.slots = resize(x.slots, int(records*3/2+min(records*2, 1<<17)+2))
	clear(x.slots)
	x.Groups, x.starts, x.members = 0, x.starts[:0], x.members[:0]
	at, repeats := First, false
	for end := range loaded {
		for to := x.touchBatch(at, end); to > at; at, to = to, x.touchBatch(to, end) {
			repeats = x.insert(at, to, matchBlank) || repeats
		}
	}
	if at < len(x.Arena) {
		return cmp.Or(files.Err(), io.ErrUnexpectedEOF)
	}
	if repeats {
		x.listMembers(int(records))
	}
	return nil
}

// read fills an arena from First on. It tells from time to time up to where records may be used.
func read(files *shuffle.Files, segments []shuffle.Segment, arena []byte, loaded chan<- int) {
	defer close(loaded)
	at := First
	for _, segment := range segments {
		// Large reads would need as large a buffer on the browser's side.
		for done := int64(0); done < segment.Size; {
			n := int(min(segment.Size-done, 4<<20))
			if !files.ReadAt(arena[at:at+n], segment.Blob, segment.Offset+done) {
				return
			}
			at, done = at+n, done+int64(n)
			loaded <- at - word.Slack
		}
	}
	loaded <- at
}

// resize reuses old if it is large enough. Its content is undefined.
func resize[T byte | uint32 | uint64](old []T, length int) []T {
	if cap(old) >= length {
		return old[:length]
	}
	return huge.Make[T](length, length+length/16)
}

// home is the slot at which the search for a hash starts. It is never the last.
func home(hash uint32, slots int) int { return int(uint64(hash) * uint64(slots-1) >> 32) }

// touchBatch starts to load the slots of some records that lie whole between from and end, and returns where those end.
func (x *Index) touchBatch(from, end int) (to int) {
	arena, slots := x.Arena, x.slots
	var touched uint64
	to = from
	for n := 0; n < scan.BatchSize && to < end; n++ {
		next := to + shuffle.SizeAt(arena, to)
		if next > end {
			break
		}
		touched += slots[home(word.Load32(arena, to+8), len(slots))]
		to = next
	}
	x.touched = touched
	return to
}

func (x *Index) insert(from, to int, matchBlank bool) (repeats bool) {
	arena, slots, groups := x.Arena, x.slots, uint32(x.Groups)
	for at := from; at < to; at += shuffle.SizeAt(arena, at) {
		keySize, hash := word.Load32(arena, at)&shuffle.KeyLength, word.Load32(arena, at+8)
		if keySize == 0 && !matchBlank {
			word.Store32(arena, at+8, NoGroup)
			continue
		}
		for i := home(hash, len(slots)); ; i++ {
			if i == len(slots) {
				i = 0
			}
			slot := slots[i]
			if slot == 0 {
				slots[i] = uint64(hash)<<32 | uint64(at)
				word.Store32(arena, at+8, groups)
				groups++
				break
			}
			if uint32(slot>>32) != hash {
				continue
			}
			// This is hasKey, spelled out: with a call in the loop, wasm would keep nothing in registers.
			first, same := int(uint32(slot)), shuffle.HeaderSize
			diff, end := uint64(word.Load32(arena, first)&shuffle.KeyLength^keySize), shuffle.HeaderSize+int(keySize)
			for ; diff == 0 && same < end; same += 8 {
				diff = (word.Load(arena, first+same) ^ word.Load(arena, at+same)) & word.Cover(end-same)
			}
			if diff == 0 {
				word.Store32(arena, first, word.Load32(arena, first)|shuffle.Repeated)
				word.Store32(arena, at+8, word.Load32(arena, first+8))
				repeats = true
				break
			}
		}
	}
	x.Groups = int(groups)
	return repeats
}

func hasKey(arena []byte, at int, buf []byte, key int, size uint32) bool {
	return word.Load32(arena, at)&shuffle.KeyLength == size && word.Same(arena, at+shuffle.HeaderSize, buf, key, int(size))
}

// listMembers is a counting sort of the records' offsets by group.
func (x *Index) listMembers(records int) {
	x.starts, x.members = resize(x.starts, x.Groups+2), resize(x.members, records)
	clear(x.starts)
	for at := First; at < len(x.Arena); at += shuffle.SizeAt(x.Arena, at) {
		if group := x.Group(at); group != NoGroup {
			x.starts[group+2]++
		}
	}
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	for at := First; at < len(x.Arena); at += shuffle.SizeAt(x.Arena, at) {
		if group := x.Group(at); group != NoGroup {
			x.members[x.starts[group+1]] = uint32(at)
			x.starts[group+1]++
		}
	}
}

// Group is the group of the record at an offset.
func (x *Index) Group(at int) uint32 { return word.Load32(x.Arena, at+8) }

// Members lists a group's records in their order. It is nil if the group has just one.
func (x *Index) Members(group uint32) []uint32 {
	if len(x.starts) == 0 || x.starts[group+1]-x.starts[group] == 1 {
		return nil
	}
	return x.members[x.starts[group]:x.starts[group+1]]
}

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
