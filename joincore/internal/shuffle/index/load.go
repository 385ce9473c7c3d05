package index

import (
	"cmp"
	"io"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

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

type element interface{ byte | uint32 | uint64 }

// resize reuses old if it is large enough. Its content is undefined.
func resize[T element](old []T, length int) []T {
	if cap(old) >= length {
		return old[:length]
	}
	array := make([]T, length, length+length/16)
	preferHugePages(array)
	return array
}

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
