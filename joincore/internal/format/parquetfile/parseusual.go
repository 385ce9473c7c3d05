package parquetfile

import (
	"math"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
)

// parseUsual gives the values that appendParsed would, as far as they fit 64 bits. Its cells are not null.
// It stops at the first that is unusual, and returns how many it has parsed.
func parseUsual(numbers []uint64, t *dataType, buf []byte, cells []scan.Cell) int {
	switch {
	case t.isWideInt():
	case t.Kind == boolKind:
		return parseTruths(numbers, buf, cells)
	case t.Kind == intKind:
		return parseDecimals(numbers, buf, cells, decimalForm{most: 1<<(t.Bits-1) - 1, hasSign: true})
	case t.Kind == uintKind:
		return parseDecimals(numbers, buf, cells, decimalForm{most: 1<<t.Bits - 1})
	case t.Kind == decimalKind:
		return parseDecimals(numbers, buf, cells, decimalForm{most: uint64(powers[min(t.Precision, mostDigits)] - 1), scale: t.Scale, hasSign: true})
	case t.Kind == floatKind && t.Bits == 32:
		return parseDecimals(numbers, buf, cells, decimalForm{most: 1 << 24, scale: 10, hasSign: true, floatBits: 32})
	case t.Kind == floatKind:
		return parseDecimals(numbers, buf, cells, decimalForm{most: 1 << 53, scale: mostDigits, hasSign: true, floatBits: 64})
	case t.Kind == dateKind:
		return parseDates(numbers, buf, cells)
	case t.Kind == timestampKind:
		return parseTimestamps(numbers, buf, cells, t.Scale)
	}
	return 0
}

func parseTruths(numbers []uint64, buf []byte, cells []scan.Cell) int {
	for i, cell := range cells {
		switch string(buf[cell.Start:cell.End]) {
		case "true":
			numbers[i] = 1
		case "false":
			numbers[i] = 0
		default:
			return i
		}
	}
	return len(cells)
}

// mostDigits is how many always fit 63 bits.
const mostDigits = 18

// decimalForm is what a type takes of the likes of -12.50.
type decimalForm struct {
	// most is the greatest number that the digits may make, and scale the most places.
	// For a float, both are as far as it is exact, so that one division rounds as it should.
	most      uint64
	scale     int
	hasSign   bool
	floatBits int
}

func parseDecimals(numbers []uint64, buf []byte, cells []scan.Cell, form decimalForm) int {
	const zeros = word.Ones * '0'
	numbers = numbers[:len(cells)]
	for i, cell := range cells {
		var minus uint64
		if word.Byte(buf, int(cell.Start)) == '-' {
			minus = 1
		}
		pos, end := int(cell.Start)+int(minus), int(cell.End)
		size := end - pos
		if uint(size-1) >= mostDigits {
			return i
		}
		var units uint64
		digits, places := size, 0
		// Up to eight bytes at a time move to the top of a word, with zeros in front. The first word takes the odd ones.
		for take := (size-1)&7 + 1; pos < end; take = 8 {
			front := uint(8-take) * 8 & 63
			w := word.Load(buf, pos)<<front | zeros&(1<<front-1)
			pos += take
			factor := uint64(1e8)
			if point := word.Find(w, '.'); point != 0 {
				places = end - pos + 7 - word.First(point)
				if digits < size || places == 0 {
					return i
				}
				before := word.Before(point)
				w = w&before<<8 | w&^(before<<8|0xff) | '0'
				factor = 1e7
				digits--
			}
			w ^= zeros
			// A digit is now below 10, so adding 0x76 leaves its top bit clear.
			if (w|(w+word.Ones*0x76))&word.Tops != 0 {
				return i
			}
			w = (w*10 + w>>8) & 0x00ff00ff00ff00ff
			w = (w*100 + w>>16) & 0x0000ffff0000ffff
			units = units*factor + uint64(uint32(w*10000+w>>32))
		}
		lacking := form.scale - places
		if lacking < 0 || minus == 1 && !form.hasSign {
			return i
		}
		if form.floatBits == 0 && lacking > 0 {
			if digits+lacking > mostDigits {
				return i
			}
			units *= uint64(powers[lacking])
		}
		switch {
		case units > form.most:
			return i
		case form.floatBits == 0:
			numbers[i] = units ^ -minus + minus
		case form.floatBits == 64:
			numbers[i] = math.Float64bits(float64(int64(units))/float64(powers[places])) | minus<<63
		default:
			numbers[i] = uint64(math.Float32bits(float32(int64(units))/float32(powers[places]))) | minus<<31
		}
	}
	return len(cells)
}

const dateSize, timestampSize = len("2025-01-31"), len("2025-01-31 13:05:09")

func parseDates(numbers []uint64, buf []byte, cells []scan.Cell) int {
	for i, cell := range cells {
		text := buf[cell.Start:cell.End]
		instant, ok := value.ReadISO(text)
		if !ok || len(text) != dateSize {
			return i
		}
		numbers[i] = uint64(instant.Unix() / secondsPerDay)
	}
	return len(cells)
}

func parseTimestamps(numbers []uint64, buf []byte, cells []scan.Cell, scale int) int {
	for i, cell := range cells {
		text := buf[cell.Start:cell.End]
		instant, ok := value.ReadISO(text[:min(len(text), timestampSize)])
		if !ok || len(text) > dateSize && text[dateSize] != ' ' {
			return i
		}
		ticks := instant.Unix() * powers[scale]
		if len(text) > timestampSize {
			places := len(text) - timestampSize - 1
			if text[timestampSize] != '.' || places > scale {
				return i
			}
			var fraction int64
			for _, digit := range text[timestampSize+1:] {
				if digit-'0' > 9 {
					return i
				}
				fraction = 10*fraction + int64(digit-'0')
			}
			ticks += fraction * powers[scale-places]
		}
		numbers[i] = uint64(ticks)
	}
	return len(cells)
}
