package parquetfile

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// mostEntries lets an entry's number fit 16 bits.
const mostEntries = 1<<16 - 1

// dictionary numbers the different texts of a chunk from 1, in the order in which they come. Only the first of each is then parsed.
type dictionary struct {
	// keys and starts go by number. A text that is longer than its key lies in long, at its start.
	keys   []key
	starts []uint32
	long   []byte
	// slots is a hash table of numbers, with 0 where it is free.
	slots []uint16
	seed  uint64
}

// key is a text of up to keyRoom bytes, with its size in the last byte. Of a longer one, it has the hash and the size, and then longMark.
type key struct{ head, tail uint64 }

const keyRoom, longMark = 15, 0xff << 56

// noKey is that of the number 0, and of no text.
var noKey = key{tail: 0xfe << 56}

func (k key) hash(seed uint64) int {
	return int(word.Mix(bits.RotateLeft64((seed^k.tail)*(seed|1), 32)^k.head) >> 40)
}

func (d *dictionary) reset() {
	*d = dictionary{keys: append(d.keys[:0], noKey), starts: append(d.starts[:0], 0), long: d.long[:0], slots: d.slots[:0], seed: rand.Uint64()}
}

func (d *dictionary) count() int { return len(d.keys) - 1 }

func (d *dictionary) size() int { return 20*len(d.keys) + len(d.long) + 2*len(d.slots) }

// reserve makes room in the table for so many more entries.
func (d *dictionary) reserve(entries int) {
	// A sparse table seldom needs a second look, which the processor would not foresee.
	const sparseness, mostSlots = 8, 1 << 18
	wanted := min(sparseness*(len(d.keys)+entries), mostSlots)
	if len(d.slots) >= wanted {
		return
	}
	size := 64
	for size < wanted {
		size *= 2
	}
	d.slots = slices.Grow(d.slots[:0], size)[:size]
	clear(d.slots)
	for number := 1; number < len(d.keys); number++ {
		slot := d.keys[number].hash(d.seed)
		for d.slots[slot&(size-1)] != 0 {
			slot++
		}
		d.slots[slot&(size-1)] = uint16(number)
	}
}

// lookups is scratch for a batch.
type lookups struct {
	keys [scan.BatchSize]key
	// differences is 0 for each cell whose first slot has its entry.
	differences [scan.BatchSize]uint64
}

// index sets the index of each cell, which is its number less one. It returns the cells that are new, in the place of the first of cells.
// Each loop takes one step for the whole batch, so that the waits for memory overlap.
func (d *dictionary) index(indexes []uint16, buf []byte, cells []scan.Cell, scratch *lookups) (fresh []scan.Cell) {
	d.reserve(len(cells))
	indexes = indexes[:len(cells)]
	keys, differences := scratch.keys[:len(cells)], scratch.differences[:len(cells)]
	hasLong := makeShortKeys(keys, buf, cells) > keyRoom
	if hasLong {
		d.makeLongKeys(keys, buf, cells)
	}
	d.guess(indexes, differences, keys)
	if hasLong {
		d.doubtLong(indexes, differences, buf, cells)
	}
	fresh = cells[:0]
	for i, difference := range differences {
		if difference != 0 {
			known := len(d.keys)
			indexes[i] = d.find(keys[i], buf, cells[i])
			if len(d.keys) > known {
				fresh = append(fresh, cells[i])
			}
		}
		indexes[i]--
	}
	return fresh
}

// makeShortKeys returns more than keyRoom if some cell has.
func makeShortKeys(keys []key, buf []byte, cells []scan.Cell) (sizes uint32) {
	keys = keys[:len(cells)]
	for i, cell := range cells {
		size := cell.End - cell.Start
		cover := &keyCovers[size&keyRoom]
		keys[i] = key{word.Load(buf, int(cell.Start)) & cover.head, word.Load(buf, int(cell.Start)+8)&cover.tail | uint64(size)<<56}
		sizes |= size
	}
	return sizes
}

// keyCovers has the bytes that a text of each size takes.
var keyCovers = func() (covers [keyRoom + 1]key) {
	for size := range covers {
		covers[size] = key{word.Cover(size), word.Cover(max(size-8, 0))}
	}
	return covers
}()

func (d *dictionary) makeLongKeys(keys []key, buf []byte, cells []scan.Cell) {
	for i, cell := range cells {
		if size := cell.End - cell.Start; size > keyRoom {
			keys[i] = key{uint64(size)<<32 | uint64(word.Hash(d.seed, buf, int(cell.Start), int(cell.End))), longMark}
		}
	}
}

// guess takes the number in each key's first slot.
func (d *dictionary) guess(numbers []uint16, differences []uint64, keys []key) {
	slots, known, seed := d.slots, d.keys, d.seed
	for i, k := range keys {
		numbers[i] = slots[k.hash(seed)&(len(slots)-1)]
	}
	for i, k := range keys {
		other := known[numbers[i]]
		differences[i] = (other.head ^ k.head) | (other.tail ^ k.tail)
	}
}

// doubtLong checks the guesses for which an equal key is no proof.
func (d *dictionary) doubtLong(numbers []uint16, differences []uint64, buf []byte, cells []scan.Cell) {
	for i, cell := range cells {
		if differences[i] == 0 && !d.hasText(numbers[i], buf, cell) {
			differences[i] = 1
		}
	}
}

// hasText takes an entry with the cell's key.
func (d *dictionary) hasText(number uint16, buf []byte, cell scan.Cell) bool {
	size := int(cell.End - cell.Start)
	return size <= keyRoom || word.Same(d.long, int(d.starts[number]), buf, int(cell.Start), size)
}

// find returns a cell's number, after adding it if it is new.
func (d *dictionary) find(k key, buf []byte, cell scan.Cell) uint16 {
	for slot := k.hash(d.seed); ; slot++ {
		number := &d.slots[slot&(len(d.slots)-1)]
		if *number == 0 {
			*number = uint16(len(d.keys))
			d.keys = append(d.keys, k)
			d.starts = append(d.starts, uint32(len(d.long)))
			if k.tail == longMark {
				d.long = word.Room(append(d.long, buf[cell.Start:cell.End]...), 0)
			}
			return *number
		}
		if d.keys[*number] == k && d.hasText(*number, buf, cell) {
			return *number
		}
	}
}
