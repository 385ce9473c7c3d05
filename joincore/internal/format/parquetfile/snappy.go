package parquetfile

import (
	"encoding/binary"

	"mrjoin/joincore/internal/text/word"
)

// inflateSnappy takes buffers with word.Slack. A library's decoder calls copy for each
// few bytes, which in wasm makes it the largest cost of reading a typical file.
func inflateSnappy(dst, src []byte) bool {
	size, from := binary.Uvarint(src)
	if from <= 0 || size != uint64(len(dst)) {
		return false
	}
	to := 0
	for from < len(src) {
		element := word.Load(src, from)
		length := int(element&0xff>>2) + 1
		var distance int
		switch element & 3 {
		case 0: // The bytes follow as they are. A long run has its length in further bytes.
			from++
			if length > 60 {
				from, length = from+length-60, int(word.Head(element>>8, length-60))+1
			}
			if length > len(src)-from || length > len(dst)-to {
				return false
			}
			if length <= 16 {
				word.CopyPair(dst, to, src, from)
			} else {
				word.Copy(dst, to, src, from, length)
			}
			from, to = from+length, to+length
			continue
		case 1:
			from, length, distance = from+2, int(element>>2&7)+4, int(element&0xe0<<3|element>>8&0xff)
		case 2:
			from, distance = from+3, int(uint16(element>>8))
		default:
			from, distance = from+5, int(uint32(element>>8))
		}
		if distance == 0 || distance > to || length > len(dst)-to {
			return false
		}
		// Of each word that is moved, only the bytes that were there before are right.
		for i, step := to, min(distance, 8); i < to+length; i += step {
			word.Store(dst, i, word.Load(dst, i-distance))
		}
		to += length
	}
	return from == len(src) && to == len(dst)
}
