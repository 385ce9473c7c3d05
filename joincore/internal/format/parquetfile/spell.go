package parquetfile

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// speller turns a leaf's plain values into plain cells or, within a list or a map, into JSON.
type speller struct {
	column string
	*dataType
	isJSON bool
	// isText says that a value may be its own plain cell.
	isText  bool
	append  func(dst, value []byte) []byte
	scratch []byte
}

func (s *speller) spell(dst, value []byte) ([]byte, error) {
	switch {
	case s.append != nil && !s.isJSON:
		return s.append(dst, value), nil
	case s.append != nil:
		s.scratch = s.append(s.scratch[:0], value)
		value = s.scratch
	case s.Kind == binaryKind:
		s.scratch = appendBinary(s.scratch[:0], value)
		value = s.scratch
	case s.Kind == decimalKind:
		if len(value) > maxPrecision/2 {
			return nil, damaged("a decimal has too many digits")
		}
		s.scratch = appendBigDecimal(s.scratch[:0], value, s.Scale)
		value = s.scratch
	case !utf8.Valid(value):
		return nil, fault.New(fault.Input, "the column %s holds bytes that are no UTF-8, though its type says so", human.Quote(s.column)).
			Try(rewrite + "with that column as valid text or as binary.")
	}
	switch {
	case !s.isJSON:
		return scan.AppendCell(dst, value, ','), nil
	case s.isBare() && codec.IsLiteral(value):
		return append(dst, value...), nil
	}
	return codec.AppendString(dst, value), nil
}

// appenderOf returns what spells values whose text never needs quotes, or nil.
func appenderOf(t *dataType, isBytes bool) func(dst, value []byte) []byte {
	scale := t.Scale
	if t.isWideInt() {
		return func(dst, value []byte) []byte { return appendWideInt(dst, value, t.Kind == intKind) }
	}
	switch t.Kind {
	case boolKind:
		return func(dst, value []byte) []byte { return strconv.AppendBool(dst, value[0] != 0) }
	case intKind:
		return func(dst, value []byte) []byte { return appendScaled(dst, signed(value), 0) }
	case uintKind:
		return func(dst, value []byte) []byte {
			return strconv.AppendUint(dst, uint64(signed(value))&(math.MaxUint64>>(64-8*len(value))), 10)
		}
	case floatKind:
		return appendFloat
	case decimalKind:
		if !isBytes {
			return func(dst, value []byte) []byte { return appendScaled(dst, signed(value), scale) }
		}
	case dateKind:
		return func(dst, value []byte) []byte { return appendDate(dst, signed(value)) }
	case timeKind, durationKind:
		return func(dst, value []byte) []byte { return appendDuration(dst, signed(value), scale) }
	case periodKind:
		p, _ := periodOf(t.Frequency)
		return func(dst, value []byte) []byte { return p.append(dst, signed(value)) }
	case timestampKind:
		spell := timestampAppender(t)
		return func(dst, value []byte) []byte {
			seconds, nanos := splitTicks(signed(value), scale)
			return spell(dst, seconds, nanos)
		}
	case int96Kind:
		spell := timestampAppender(t)
		return func(dst, value []byte) []byte {
			seconds, nanos := splitInt96(value)
			return spell(dst, seconds, nanos)
		}
	case intervalKind:
		return appendInterval
	case uuidKind:
		return appendUUID
	case nullKind:
		return func(dst, _ []byte) []byte { return dst }
	default:
	}
	return nil
}

var powers = [...]int64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// signed takes four bytes or eight.
func signed(value []byte) int64 {
	if len(value) == 4 {
		return int64(int32(word.Load32(value, 0)))
	}
	return int64(word.Load(value, 0))
}

// appendFloat gives the fewest digits that read back as the same number, and no exponent.
func appendFloat(dst, value []byte) []byte {
	var f float64
	switch len(value) {
	case 2:
		f = halfToFloat(binary.LittleEndian.Uint16(value))
	case 4:
		f = float64(math.Float32frombits(word.Load32(value, 0)))
	default:
		f = math.Float64frombits(word.Load(value, 0))
	}
	switch {
	case f == 0:
		return append(dst, '0')
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, max(8*len(value), 32))
}

func halfToFloat(half uint16) float64 {
	sign, exponent, fraction := 1-2*float64(half>>15), int(half>>10&31), float64(half&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

func appendScaled(dst []byte, unscaled int64, scale int) []byte {
	return placePoint(strconv.AppendInt(dst, unscaled, 10), len(dst), scale)
}

// appendBigDecimal takes a number in two's complement, with its highest byte first.
func appendBigDecimal(dst, value []byte, scale int) []byte {
	if len(value) == 0 {
		return appendScaled(dst, 0, scale)
	}
	n, fits := int64(int8(value[0])), true
	for _, b := range value[1:] {
		n, fits = n<<8|int64(b), fits && n<<8>>8 == n
	}
	if fits {
		return appendScaled(dst, n, scale)
	}
	wide := new(big.Int).SetBytes(value)
	if value[0] >= 0x80 {
		wide.Sub(wide, new(big.Int).Lsh(big.NewInt(1), uint(8*len(value))))
	}
	return placePoint(wide.Append(dst, 10), len(dst), scale)
}

// placePoint divides the whole number at text[start:] by ten, scale times.
func placePoint(text []byte, start, scale int) []byte {
	if scale == 0 {
		return text
	}
	if text[start] == '-' {
		start++
	}
	for len(text)-start <= scale {
		text = append(text, 0)
		copy(text[start+1:], text[start:])
		text[start] = '0'
	}
	text = append(text, 0)
	point := len(text) - 1 - scale
	for i := len(text) - 1; i > point; i-- {
		text[i] = text[i-1]
	}
	text[point] = '.'
	return text
}

func appendUUID(dst, value []byte) []byte {
	dst = hex.AppendEncode(dst, value[:4])
	for _, part := range [][]byte{value[4:6], value[6:8], value[8:10], value[10:]} {
		dst = hex.AppendEncode(append(dst, '-'), part)
	}
	return dst
}

// appendBinary keeps what is text, as older writers store their strings so, and gives \xNN for any other byte.
func appendBinary(dst, value []byte) []byte {
	const digits = "0123456789ABCDEF"
	for len(value) > 0 {
		r, size := utf8.DecodeRune(value)
		if r < ' ' || r == 0x7f || r == utf8.RuneError && size == 1 || bytes.HasPrefix(value, []byte(`\x`)) {
			dst = append(dst, '\\', 'x', digits[value[0]>>4], digits[value[0]&15])
		} else {
			dst = append(dst, value[:size]...)
		}
		value = value[size:]
	}
	return dst
}
