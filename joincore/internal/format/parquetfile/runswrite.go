package parquetfile

import (
	"encoding/binary"
	"math/bits"

	"mrjoin/joincore/internal/text/word"
)

// appendLevels undoes cutLevels.
func appendLevels(dst []byte, levels []uint16, highest int) []byte {
	if highest == 0 {
		return dst
	}
	start := len(dst)
	dst = appendRuns(append(dst, 0, 0, 0, 0), levels, bits.Len(uint(highest)))
	binary.LittleEndian.PutUint32(dst[start:], uint32(len(dst)-start-4))
	return dst
}

// appendRuns encodes numbers of a width from 1 to 16 as runs reads them. Only the last run of packed ones may end amid a group of eight.
func appendRuns(dst []byte, numbers []uint16, width int) []byte {
	// A run of one number must save more than the two headers that it costs.
	worthwhile := max(64/width, 8)
	packFrom := 0
	for at := 0; at+worthwhile <= len(numbers); {
		repeats := countRepeats(numbers[at:])
		if repeats < worthwhile {
			at += repeats&^7 + 8
			continue
		}
		dst = appendPacked(dst, numbers[packFrom:at], width)
		dst = binary.AppendUvarint(dst, uint64(repeats)<<1)
		dst = binary.LittleEndian.AppendUint16(dst, numbers[at])[:len(dst)+(width+7)/8]
		at += repeats
		packFrom = at
	}
	return appendPacked(dst, numbers[packFrom:], width)
}

func countRepeats(numbers []uint16) int {
	for i, number := range numbers {
		if number != numbers[0] {
			return i
		}
	}
	return len(numbers)
}

func appendPacked(dst []byte, numbers []uint16, width int) []byte {
	if len(numbers) == 0 {
		return dst
	}
	groups := (len(numbers) + 7) / 8
	dst = word.Room(binary.AppendUvarint(dst, uint64(groups)<<1|1), groups*width)
	var last [8]uint16
	copy(last[:], numbers[8*(groups-1):])
	w := uint(width)
	for i := range groups {
		n := &last
		if i < groups-1 {
			n = (*[8]uint16)(numbers[8*i:])
		}
		low := uint64(n[0]) | uint64(n[1])<<(w&63) | (uint64(n[2])|uint64(n[3])<<(w&63))<<(2*w&63)
		high := uint64(n[4]) | uint64(n[5])<<(w&63) | (uint64(n[6])|uint64(n[7])<<(w&63))<<(2*w&63)
		word.Store(dst, len(dst)+i*width, low|high<<(4*w))
		word.Store(dst, len(dst)+i*width+8, high>>(64-4*w))
	}
	return dst[:len(dst)+groups*width]
}

// appendBits packs booleans that have a byte each.
func appendBits(dst, booleans []byte) []byte {
	for i, boolean := range booleans {
		if i%8 == 0 {
			dst = append(dst, 0)
		}
		dst[len(dst)-1] |= boolean << (i % 8)
	}
	return dst
}
