package xls

import (
	"unicode/utf16"
	"unicode/utf8"
)

// The flags before a string's characters.
const (
	isWide      = 0x01
	hasPhonetic = 0x04
	hasRuns     = 0x08
)

// appendString appends as UTF-8 a string whose length has been read. It leaves out its fonts and reading aids.
func (r *records) appendString(dst []byte, length int) []byte {
	// Some writers end an empty string without its flags.
	if length == 0 && len(r.unread) == 0 && !r.nextIs(recordContinue) {
		return dst
	}
	flags := r.uint8()
	trailer := 0
	if flags&hasRuns != 0 {
		trailer += 4 * r.uint16()
	}
	if flags&hasPhonetic != 0 {
		trailer += r.uint32()
	}
	r.readUnits(length, flags)
	r.skip(trailer)
	for _, character := range utf16.Decode(r.units) {
		dst = utf8.AppendRune(dst, character)
	}
	return dst
}

// readUnits reads a string's UTF-16. Each record that continues it says anew whether it leaves out the high bytes.
func (r *records) readUnits(length, flags int) {
	r.units = r.units[:0]
	for len(r.units) < length && r.err == nil {
		if len(r.unread) == 0 {
			flags = r.uint8()
			continue
		}
		r.units = append(r.units, uint16(r.uint(1+flags&isWide)))
	}
}

// sharedStrings packs the workbook's strings end to end.
type sharedStrings struct {
	text []byte
	ends []uint32
}

// read takes the strings that an SST record has, as some writers miscount them.
func (s *sharedStrings) read(r *records) {
	r.skip(8)
	for r.err == nil && (len(r.unread) > 0 || r.nextIs(recordContinue)) {
		if len(r.unread) == 0 {
			r.next()
			continue
		}
		s.text = r.appendString(s.text, r.uint16())
		if r.err == nil {
			s.ends = append(s.ends, uint32(len(s.text)))
		}
	}
}

func (s *sharedStrings) lookUp(index int) ([]byte, bool) {
	if index >= len(s.ends) {
		return nil, false
	}
	if index == 0 {
		return s.text[:s.ends[0]], true
	}
	return s.text[s.ends[index-1]:s.ends[index]], true
}
