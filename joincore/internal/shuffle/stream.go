package shuffle

import (
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// Stream reads segments one after another through a reused buffer.
type Stream struct {
	// Buf[Pos:] is loaded and not yet taken.
	Buf []byte
	Pos int

	files    *Files
	segments []Segment
	// read is how much of segments[0] has been loaded.
	read  int64
	chunk int
}

// Reset starts on segments, reading about chunk bytes at once.
func (s *Stream) Reset(files *Files, segments []Segment, chunk int) {
	*s = Stream{Buf: s.Buf[:0], files: files, segments: segments, chunk: chunk}
}

// Need loads at least n bytes from Pos, which may move them. It is false at the end or on failure.
func (s *Stream) Need(n int) bool { return len(s.Buf)-s.Pos >= n || s.load(n) }

func (s *Stream) load(n int) bool {
	s.Buf, s.Pos = s.Buf[:copy(s.Buf, s.Buf[s.Pos:])], 0
	for len(s.Buf) < n {
		if len(s.segments) == 0 {
			return false
		}
		segment, loaded := s.segments[0], len(s.Buf)
		size := int(min(segment.Size-s.read, int64(max(s.chunk, n)-loaded)))
		s.Buf = word.Room(s.Buf, size)
		if !s.files.ReadAt(s.Buf[loaded:loaded+size], segment.Blob, segment.Offset+s.read) {
			return false
		}
		s.Buf = s.Buf[:loaded+size]
		s.read += int64(size)
		if s.read == segment.Size {
			s.segments, s.read = s.segments[1:], 0
		}
	}
	return true
}

// Shrink lets go of the room that a long record needed.
func (s *Stream) Shrink() {
	s.Buf, s.Pos = append(word.Room(nil, len(s.Buf)-s.Pos), s.Buf[s.Pos:]...), 0
}

// Next decodes one record, which lies in Buf until the next call.
func (s *Stream) Next(record *Record) bool {
	if !s.Need(HeaderSize) || !s.Need(SizeAt(s.Buf, s.Pos)) {
		return false
	}
	s.Pos = record.Decode(s.Buf, s.Pos)
	return true
}

// Batch decodes up to cap(records) records that lie in Buf together. It returns none at the end.
func (s *Stream) Batch(records []Record) []Record {
	records = records[:cap(records)]
	if !s.Next(&records[0]) {
		return records[:0]
	}
	var n int
	n, s.Pos = decodeLoaded(records[1:], s.Buf, s.Pos)
	return records[:1+n]
}

// decodeLoaded is Decode for as many untraced records as lie whole in buf, without a call for each.
func decodeLoaded(records []Record, buf []byte, at int) (n, next int) {
	for ; n < len(records) && at+HeaderSize <= len(buf); n++ {
		head := word.Load(buf, at)
		value := at + HeaderSize + int(uint32(head)&KeyLength)
		end := value + int(head>>32)
		if end > len(buf) || uint32(head)&Traced != 0 {
			break
		}
		r := &records[n]
		r.Key, r.Value = keys.Span{Start: uint32(at + HeaderSize), End: uint32(value)}, keys.Span{Start: uint32(value), End: uint32(end)}
		r.number, r.Flags, r.ID = word.Load32(buf, at+8), uint32(head)&^KeyLength, 0
		at = end
	}
	return n, at
}
