package parquetfile

import (
	"math"
	"math/bits"

	"mrjoin/joincore/internal/text/word"
)

// longestUsual is the most bytes that spellUsual gives a value.
const longestUsual = 32

// hasUsualValues reports whether spellUsual takes a type whose plain values have a size. One that is stored as bytes needs narrowDecimals first.
func hasUsualValues(t *dataType, size int, isBytes bool) bool {
	switch t.Kind {
	case decimalKind:
		return t.Scale < 8 && size > 0 && size <= 16
	case floatKind:
		return size == 8
	case intKind, dateKind, timestampKind:
		return !isBytes && !t.HasOffset
	default:
		return false
	}
}

// spellUsual appends the text that t's appender would, for a value of four bytes or eight for each of cells.
// It stops at the first that is unusual, and returns how many it has spelled. text must have room for all.
func spellUsual(text []byte, cells []span, t *dataType, plain []byte, size int) ([]byte, int) {
	switch t.Kind {
	case floatKind:
		return spellDecimals(text, cells, plain, size, doublePlaces, true)
	case dateKind, timestampKind:
		return spellMoments(text, cells, plain, size, t.Scale)
	default:
		return spellDecimals(text, cells, plain, size, t.Scale, false)
	}
}

// narrowDecimals gives those that have their highest byte first eight bytes, up to the first with more digits than spellDecimals takes.
func narrowDecimals(dst, plain []byte, size int) []byte {
	dst = word.Room(dst[:0], 8*len(plain)/size)
	for at := 0; at < len(plain); at += size {
		n := int64(bits.ReverseBytes64(word.Load(plain, at+max(size-8, 0)))) >> (8 * max(8-size, 0))
		if (word.Load(plain, at)^uint64(n>>63))&word.Cover(max(size-8, 0)) != 0 || uint64(max(n, -n)) >= 1e16 {
			break
		}
		word.Store(dst, len(dst), uint64(n))
		dst = dst[:len(dst)+8]
	}
	return dst
}

// doublePlaces is how many a double may have, to be spelled as a decimal without its last zeros.
const doublePlaces = 6

func spellDecimals(text []byte, cells []span, plain []byte, size, scale int, isDouble bool) ([]byte, int) {
	const zeros = word.Ones * '0'
	at := len(text)
	unused := uint(64-8*size) & 63
	for i := range cells {
		n := int64(word.Load(plain, i*size)<<unused) >> unused
		if isDouble {
			// Up to 15 digits, a decimal that gives the number is the only one.
			f := math.Float64frombits(uint64(n))
			scaled := math.RoundToEven(f * 1e6)
			if scaled/1e6 != f || math.Abs(scaled) >= 1e15 {
				return text[:at], i
			}
			n = int64(scaled)
		}
		units := uint64(max(n, -n))
		if units >= 1e16 {
			return text[:at], i
		}
		start := at
		word.Store32(text, at, '-')
		at -= int(n >> 63)
		var skipped int
		var digits uint64
		if units < 1e8 {
			digits = eightDigits(units)
			skipped = min(word.First(digits), 7-scale)
		} else {
			high := eightDigits(units / 1e8)
			word.Store(text, at, (high|zeros)>>(8*word.First(high)&63))
			at += 8 - word.First(high)
			digits = eightDigits(units % 1e8)
		}
		word.Store(text, at, (digits|zeros)>>(8*skipped&63))
		at += 8 - skipped - scale
		places := scale
		if isDouble {
			places -= min(bits.LeadingZeros64(digits)>>3, scale)
		}
		if places > 0 {
			word.Store(text, at, '.'|(digits|zeros)>>((64-8*scale)&63)<<8)
			at += 1 + places
		}
		cells[i] = span{uint32(start), uint32(at)}
	}
	return text[:at], len(cells)
}

// spellMoments takes the years from 1 to 9999. Values of four bytes count days, and the others ticks with scale digits for a second.
func spellMoments(text []byte, cells []span, plain []byte, size, scale int) ([]byte, int) {
	const (
		zeros = word.Ones * '0'
		// Days count from 1 March of the year 0, so that a leap day ends its year.
		daysTo1970, firstDay, lastDay = 719_468, 306, 3_652_364
	)
	at := len(text)
	for i := range cells {
		seconds := int64(int32(word.Load32(plain, i*size))) * secondsPerDay
		var nanos int64
		if size == 8 {
			seconds, nanos = floorDivide(int64(word.Load(plain, i*size)), powers[scale])
			nanos *= powers[9-scale]
		}
		since := uint64(seconds + daysTo1970*secondsPerDay)
		days, clock := since/secondsPerDay, uint32(since%secondsPerDay)
		if days < firstDay || days > lastDay {
			return text[:at], i
		}
		start := at
		date := eightDigits(civilDate(uint32(days))) | zeros
		word.Store(text, at, date&0xffffffff|date>>32&0xffff<<40|'-'<<32|'-'<<56)
		word.Store(text, at+8, date>>48|' '<<16)
		at += dateSize
		if clock != 0 || nanos != 0 {
			// The digits 0 that stand between the pairs become colons.
			spaced := uint64(clock/3600*1_000_000 + clock/60%60*1000 + clock%60)
			word.Store(text, at+1, eightDigits(spaced)|zeros|(':'-'0')*(1<<16|1<<40))
			at += timestampSize - dateSize
		}
		if nanos != 0 {
			word.Store(text, at, '.'|uint64('0'+nanos/1e8)<<8)
			rest := eightDigits(uint64(nanos % 1e8))
			word.Store(text, at+2, rest|zeros)
			at += 10 - bits.LeadingZeros64(rest)>>3/3*3
		}
		cells[i] = span{uint32(start), uint32(at)}
	}
	return text[:at], len(cells)
}

// civilDate returns the likes of 20250131, by the method of Neri and Schneider.
func civilDate(days uint32) uint64 {
	century, inCentury := (4*days+3)/146097, (4*days+3)%146097|3
	year, inYear := 100*century+inCentury/1461, inCentury%1461/4
	scaled := 2141*inYear + 197913
	month, day := scaled>>16, scaled&0xffff/2141+1
	// January and February are the months 13 and 14 of the year before.
	return uint64(year*10_000 + month*100 + day + (12-month)>>31*(10_000-1200))
}

// eightDigits gives each digit of a number below 10^8 a byte, the highest first. It halves all parts at once, thrice.
func eightDigits(n uint64) uint64 {
	fours := n/10_000 | n%10_000<<32
	high := fours * 10486 >> 20 & 0x7f_0000007f
	twos := high | (fours-100*high)<<16
	high = twos * 103 >> 10 & 0x000f_000f_000f_000f
	return high | (twos-10*high)<<8
}
