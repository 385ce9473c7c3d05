package estimate

import (
	"encoding/binary"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// reading is part of the arguments of a task that hashes some keys of each row.
type reading struct {
	input.Args
	Keys []key
}

// key is one half of a key. The two halves share a seed, which keeps their hashes apart from those of other keys.
type key struct {
	keys.Spec
	Seed uint64
}

// noKey stands for the hash of a key that can match nothing.
const noKey = 0

// hasher is a key at work in one task.
type hasher struct {
	key
	extractor *keys.Extractor
	spans     [scan.BatchSize]keys.Span
	hashes    [scan.BatchSize]uint64
}

func newHashers(all []key) []hasher {
	hashers := make([]hasher, len(all))
	for i, k := range all {
		hashers[i].key = k
		hashers[i].extractor = keys.NewExtractor(k.Spec)
	}
	return hashers
}

// hash returns the hashes of some rows of the reader's batch. They are valid until the next call.
func (h *hasher) hash(reader *input.Reader, rows []scan.Row) []uint64 {
	// With 32 bits, a large right table would match by chance. Seeds that are close would give like hashes.
	high, low := h.Seed*0x9e3779b97f4a7c15, h.Seed*0xd6e8feb86659fd93
	reader.Buf = h.extractor.Keys(reader.Buf, rows, h.spans[:])
	for i, span := range h.spans[:len(rows)] {
		start, end := int(span.Start), int(span.End)
		h.hashes[i] = uint64(word.Hash(high, reader.Buf, start, end))<<32 | uint64(word.Hash(low, reader.Buf, start, end)) | 1
		if start == end && !h.MatchBlank {
			h.hashes[i] = noKey
		}
	}
	return h.hashes[:len(rows)]
}

// words is numbers packed as bytes, which JSON carries far faster than a list.
type words []byte

const wordSize = 8

func (w words) len() int { return len(w) / wordSize }

func (w words) at(i int) uint64 { return binary.LittleEndian.Uint64(w[i*wordSize:]) }

func (w words) set(i int, value uint64) { binary.LittleEndian.PutUint64(w[i*wordSize:], value) }

func (w words) grown(count int) words { return append(w, make(words, count*wordSize)...) }

// setHashes puts each key's hash for one row of the reader's batch into w, from first on.
func (w words) setHashes(first int, hashers []hasher, reader *input.Reader, row int) {
	for i := range hashers {
		w.set(first+i, hashers[i].hash(reader, reader.Rows[row:row+1])[0])
	}
}

// hashSet is an open-addressed table, which a task can use just as it was stored.
type hashSet struct{ words }

func newHashSet(hashes words) hashSet {
	slots := 1
	for slots <= 2*hashes.len() {
		slots *= 2
	}
	set := hashSet{words{}.grown(slots)}
	for i := range hashes.len() {
		slot, _ := set.find(hashes.at(i))
		set.set(slot, hashes.at(i))
	}
	return set
}

// find returns the slot that holds a hash, or else the one that would.
func (s hashSet) find(hash uint64) (slot int, found bool) {
	mask := s.len() - 1
	for slot = int(hash>>33) & mask; s.at(slot) != noKey; slot = (slot + 1) & mask {
		if s.at(slot) == hash {
			return slot, true
		}
	}
	return slot, false
}
