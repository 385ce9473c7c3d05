package value

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"

	"mrjoin/joincore/internal/text/word"
)

// digitRoom holds the digits of any int64, and so keeps those of ordinary amounts on the stack.
type digitRoom [32]byte

// digits returns the digits of the units, without a sign.
func (a Amount) digits(room *digitRoom) []byte {
	if a.wide != nil {
		return bytes.TrimPrefix(a.wide.Append(nil, 10), []byte("-"))
	}
	return strconv.AppendUint(room[:0], magnitude(a.units), 10)
}

// Append appends the amount with a point and all its places, as in 120.00 and -0.5. Zero has no sign.
func (a Amount) Append(dst []byte) []byte {
	if a.units < 0 || a.wide != nil && a.wide.Sign() < 0 {
		dst = append(dst, '-')
	}
	if units := magnitude(a.units); a.wide == nil && units < 1e8 && uint(a.places) < 8 {
		return appendShort(dst, units, a.places)
	}
	digits := a.digits(new(digitRoom))
	whole := len(digits) - a.places
	switch {
	case a.places == 0:
		return append(dst, digits...)
	case whole > 0:
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
	}
	dst = append(dst, "0."...)
	for range -whole {
		dst = append(dst, '0')
	}
	return append(dst, digits...)
}

// appendShort makes up to eight digits at once.
func appendShort(dst []byte, units uint64, places int) []byte {
	// The number is halved three times: into ten thousands, hundreds and digits. The products stand in for divisions.
	high := units * 109951163 >> 40
	w := high | (units-high*10000)<<32
	high = w * 5243 >> 19 & 0x0000007f0000007f
	w = high | (w-high*100)<<16
	high = w * 103 >> 10 & 0x000f000f000f000f
	w = high | (w-high*10)<<8
	zeros := min(word.First(w), 7-places)
	w |= word.Ones * '0'
	point := len(dst) + 8 - zeros - places
	dst = binary.LittleEndian.AppendUint64(dst, w>>(8*zeros&63))[:point]
	if places == 0 {
		return dst
	}
	return binary.LittleEndian.AppendUint64(dst, w>>(8*(8-places)&63)<<8|'.')[:point+1+places]
}

// AppendShortest is Append without zeros at the end of a fraction, so that equal amounts have one spelling.
func (a Amount) AppendShortest(dst []byte) []byte {
	dst = a.Append(dst)
	if a.places == 0 {
		return dst
	}
	return bytes.TrimSuffix(bytes.TrimRight(dst, "0"), []byte("."))
}

// Pack appends the amount as Unpack reads it.
func (a Amount) Pack(dst []byte) []byte {
	if a.wide == nil {
		return binary.AppendVarint(binary.AppendVarint(dst, int64(a.places)), a.units)
	}
	text := a.Append(nil)
	return append(binary.AppendVarint(dst, -int64(len(text))), text...)
}

// Unpack reads a packed amount, and returns what follows it.
func Unpack(src []byte) (_ Amount, rest []byte) {
	head, size := binary.Varint(src)
	src = src[size:]
	if head < 0 {
		return ParsePlain(src[:-head]), src[-head:]
	}
	units, size := binary.Varint(src)
	return Amount{units: units, places: int(head)}, src[size:]
}

// ParsePlain gives back the amount that Append wrote, at any length. It checks
// nothing, so it is not for cells.
func ParsePlain(text []byte) Amount {
	if a, ok := readPlain(text, true); ok {
		return a
	}
	_, fraction, _ := bytes.Cut(text, []byte("."))
	return fromDigits(appendDigits(new(digitRoom)[:0], text), len(fraction), bytes.HasPrefix(text, []byte("-")))
}

// The first byte of a sort key. That of a positive amount says where the point
// stands, counted from the first digit that is not 0.
const (
	zeroKey = 0x80
	// middleKey is for a point just before that digit, and the bytes around it for up to keyReach digits away.
	middleKey = 0xc0
	keyReach  = 62
	// After tinyKey and hugeKey, four more bytes say where the point stands.
	tinyKey = middleKey - keyReach - 1
	hugeKey = middleKey + keyReach + 1
)

// AppendSortKey appends bytes that sort as the amounts do, and that are equal
// for equal amounts. No key is a prefix of another, so keys can be concatenated
// or inverted. Seven bytes hold twelve significant digits.
func (a Amount) AppendSortKey(dst []byte) []byte {
	sign := a.sign()
	if sign == 0 {
		return append(dst, zeroKey)
	}
	start := len(dst)
	if units := magnitude(a.units); a.wide == nil && units < powersOfTen[smallDigits] {
		count := countDigits(units)
		dst = appendSmallPairs(appendPoint(dst, count-a.places), units*powersOfTen[smallDigits-count])
	} else {
		digits := a.digits(new(digitRoom))
		dst = appendDigitPairs(appendPoint(dst, len(digits)-a.places), bytes.TrimRight(digits, "0"))
	}
	if sign < 0 {
		for i := start; i < len(dst); i++ {
			dst[i] = ^dst[i]
		}
	}
	return dst
}

func countDigits(units uint64) int {
	count := bits.Len64(units) * 1233 >> 12 // 1233/4096 is just below the logarithm of 2.
	if units >= powersOfTen[count] {
		count++
	}
	return count
}

func appendPoint(dst []byte, point int) []byte {
	switch {
	case point < -keyReach:
		return binary.BigEndian.AppendUint32(append(dst, tinyKey), uint32(point))
	case point > keyReach:
		return binary.BigEndian.AppendUint32(append(dst, hugeKey), uint32(point))
	}
	return append(dst, byte(middleKey+point))
}

// appendSmallPairs is appendDigitPairs for a number of exactly smallDigits digits, without its zeros at the end.
func appendSmallPairs(dst []byte, units uint64) []byte {
	const firstPair = 1e16
	for {
		pair := units / firstPair
		units = (units - pair*firstPair) * 100
		if units == 0 {
			return append(dst, byte(pair)<<1)
		}
		dst = append(dst, byte(pair)<<1|1)
	}
}

// appendDigitPairs packs two digits into each byte, whose lowest bit says that more follow.
func appendDigitPairs(dst, digits []byte) []byte {
	for ; len(digits) > 2; digits = digits[2:] {
		dst = append(dst, (10*(digits[0]-'0')+digits[1]-'0')<<1|1)
	}
	last := 10 * (digits[0] - '0')
	if len(digits) == 2 {
		last += digits[1] - '0'
	}
	return append(dst, last<<1)
}
