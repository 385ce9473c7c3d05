// Package shuffle carries tagged records from task to task: it partitions them
// into blobs, streams them back, and sorts them on storage when it must.
//
// Records always pass through the store, as handing them from one Web Worker to another in memory is no faster.
// No Bloom filter comes first: a left join must still read and write the rows that it would spare.
package shuffle

import (
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// An encoded record is three 32-bit words (key length with flags, value
// length, hash), the key, the value and, if Traced, a 64-bit ID.
const HeaderSize = 12

// The flags of a record.
const (
	Traced   uint32 = 1 << 31
	Hot      uint32 = 1 << 30 // a right row that every reducer gets
	Repeated uint32 = 1 << 29 // set by an index on the first row of a repeated key
	Right    uint32 = 1 << 28 // the tag: which table the row is from
	// KeyLength masks the flags away.
	KeyLength = Right - 1
)

// Record is a key and a value somewhere in a buffer.
type Record struct {
	Key, Value keys.Span
	// number is the third word of the header. It starts as the hash, and an index or a sort reuses its room.
	number uint32
	Flags  uint32
	// ID is that of a traced row, or 0.
	ID uint64
}

// Hash is the seeded hash of the key, in a record that came from a mapper.
func (r *Record) Hash() uint32 { return r.number }

// SetHash sets Hash.
func (r *Record) SetHash(hash uint32) { r.number = hash }

// Group numbers the key, in a record that came from an index.
func (r *Record) Group() uint32 { return r.number }

// Place is where the record stood before it was sorted, if SetPlace has said so.
func (r *Record) Place() uint32 { return r.number }

// SetPlace sets Place.
func (r *Record) SetPlace(place uint32) { r.number = place }

// Whole returns the record whose key is buf[:keySize], and whose value is the rest of buf.
func Whole(buf []byte, keySize int) Record {
	return Record{Key: keys.Span{End: uint32(keySize)}, Value: keys.Span{Start: uint32(keySize), End: uint32(len(buf))}}
}

// FromRows makes a record of each row and its key. It hashes the spans in hashed as word.Hash
// does, but without a call for each, which in wasm would cost as much as the hashing.
func FromRows(records []Record, buf []byte, rows []scan.Row, spans, hashed []keys.Span, flags uint32, seed uint64) {
	records, spans, hashed = records[:len(rows)], spans[:len(rows)], hashed[:len(rows)]
	for i := range rows {
		from, to := int(hashed[i].Start), int(hashed[i].End)
		h := seed + uint64(to-from)
		for ; to-from >= 8; from += 8 {
			h = word.Mix(h ^ word.Load(buf, from))
		}
		r := &records[i]
		r.Key, r.Value, r.Flags, r.ID = spans[i], keys.Span{Start: rows[i].Start, End: rows[i].End}, flags, 0
		r.number = uint32(word.Mix(h^word.Head(word.Load(buf, from), to-from)) >> 32)
	}
}

// KeyIn returns the record's key.
func (r *Record) KeyIn(buf []byte) []byte { return buf[r.Key.Start:r.Key.End] }

// ValueIn returns the record's value.
func (r *Record) ValueIn(buf []byte) []byte { return buf[r.Value.Start:r.Value.End] }

// Size is the length of the record once encoded.
func (r *Record) Size() int {
	return HeaderSize + int(r.Key.End-r.Key.Start+r.Value.End-r.Value.Start+r.Flags>>31*8)
}

// SizeAt is the length of the record encoded at buf[at].
func SizeAt(buf []byte, at int) int {
	head := word.Load(buf, at)
	return HeaderSize + int(uint32(head)&KeyLength+uint32(head>>32)+uint32(head)>>31*8)
}

// Decode reads the record at buf[at] and returns where the next one starts.
func (r *Record) Decode(buf []byte, at int) int {
	head := word.Load(buf, at)
	key := uint32(at + HeaderSize)
	value := key + uint32(head)&KeyLength
	end := value + uint32(head>>32)
	r.Key, r.Value = keys.Span{Start: key, End: value}, keys.Span{Start: value, End: end}
	r.number, r.Flags, r.ID = word.Load32(buf, at+8), uint32(head)&^KeyLength, 0
	if r.Flags&Traced != 0 {
		r.ID = word.Load(buf, int(end))
		end += 8
	}
	return int(end)
}

// encode writes the record, whose bytes are in src, at dst[at]. There must be room.
func (r *Record) encode(dst []byte, at int, src []byte) {
	keySize, valueSize := int(r.Key.End-r.Key.Start), int(r.Value.End-r.Value.Start)
	word.Store(dst, at, uint64(keySize)|uint64(r.Flags)|uint64(valueSize)<<32)
	word.Store32(dst, at+8, r.number)
	at += HeaderSize
	word.Copy(dst, at, src, int(r.Key.Start), keySize)
	word.Copy(dst, at+keySize, src, int(r.Value.Start), valueSize)
	word.Store(dst, at+keySize+valueSize, r.ID)
}

// Append appends the encoded record, whose bytes are in src.
func (r *Record) Append(dst, src []byte) []byte {
	size := r.Size()
	dst = word.Room(dst, size)
	r.encode(dst, len(dst), src)
	return dst[:len(dst)+size]
}

// Segment is a run of whole records in a blob.
type Segment struct {
	Blob      string `json:"b"`
	Partition int    `json:"p"`
	Offset    int64  `json:"o"`
	Size      int64  `json:"s"`
	Records   int64  `json:"r"`
	// Slice numbers a share of the partition that can be sorted by itself.
	Slice int `json:"c,omitempty"`
}

// Reducers returns which of so many reducers get the segment: from first up to but
// not including end. The partition after the last reducer's goes to them all.
func (s *Segment) Reducers(reducers int) (first, end int) {
	if s.Partition == reducers {
		return 0, reducers
	}
	return s.Partition, s.Partition + 1
}

// BlobsOf lists the blobs that segments lie in.
func BlobsOf(segments ...[]Segment) []string {
	var blobs []string
	for _, segment := range slices.Concat(segments...) {
		blobs = append(blobs, segment.Blob)
	}
	return blobs
}

// ByPartition sorts segments out, and keeps their order within each of so many partitions.
func ByPartition(partitions int, segments ...[]Segment) [][]Segment {
	sorted := make([][]Segment, partitions)
	for _, segment := range slices.Concat(segments...) {
		sorted[segment.Partition] = append(sorted[segment.Partition], segment)
	}
	return sorted
}

// Total adds up segments.
func Total(segments []Segment) (size, records int64) {
	for _, segment := range segments {
		size, records = size+segment.Size, records+segment.Records
	}
	return size, records
}
