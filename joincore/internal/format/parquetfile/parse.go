package parquetfile

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// appendParsed appends the plain value that a text was spelled from. size is that of the type's values, or 0.
// Some other texts give a value too, so one in doubt is spelled again and compared.
func appendParsed(dst []byte, t *dataType, size int, cell []byte) (_ []byte, ok bool) {
	if t.isWideInt() {
		return appendParsedWideInt(dst, string(cell))
	}
	var bits uint64
	var err error
	switch start := len(dst); t.Kind {
	case boolKind:
		bits = uint64(min(bytes.Count(cell, []byte("true")), 1))
	case intKind:
		var n int64
		n, err = strconv.ParseInt(string(cell), 10, t.Bits)
		bits = uint64(n)
	case uintKind:
		bits, err = strconv.ParseUint(string(cell), 10, t.Bits)
	case floatKind:
		var f float64
		f, err = strconv.ParseFloat(string(cell), t.Bits)
		bits = math.Float64bits(f)
		if t.Bits == 32 {
			bits = uint64(math.Float32bits(float32(f)))
		}
	case decimalKind:
		whole, fraction, _ := strings.Cut(string(cell), ".")
		return appendUnscaled(dst, t, size, whole+fraction+strings.Repeat("0", max(t.Scale-len(fraction), 0)))
	case dateKind:
		bits = uint64(parseDate(string(cell)))
	case timeKind, durationKind:
		bits = uint64(parseDuration(string(cell), t.Scale))
	case periodKind:
		p, _ := periodOf(t.Frequency)
		bits = uint64(p.parse(string(cell)))
	case timestampKind:
		bits = uint64(parseTimestamp(string(cell), t.Scale))
	case int96Kind:
		return appendParsedInt96(dst, string(cell)), true
	case intervalKind:
		return appendParsedInterval(dst, string(cell)), true
	case uuidKind:
		dst, err = hex.AppendDecode(dst, bytes.ReplaceAll(cell, []byte("-"), nil))
		return dst, err == nil && len(dst)-start == size
	case binaryKind:
		dst, err = appendUnescaped(dst, cell)
		return dst, err == nil && (size == 0 || len(dst)-start == size)
	default:
		return append(dst, cell...), true
	}
	return binary.LittleEndian.AppendUint64(dst, bits)[:len(dst)+size], err == nil
}

func appendUnscaled(dst []byte, t *dataType, size int, digits string) (_ []byte, ok bool) {
	if len(strings.TrimLeft(digits, "-0")) > t.Precision {
		return dst, false
	}
	if t.Precision <= mostDigits {
		n, err := strconv.ParseInt(digits, 10, 64)
		return binary.LittleEndian.AppendUint64(dst, uint64(n))[:len(dst)+size], err == nil
	}
	n, ok := new(big.Int).SetString(digits, 10)
	if !ok {
		return dst, false
	}
	if n.Sign() < 0 {
		n.Add(n, new(big.Int).Lsh(big.NewInt(1), uint(8*size)))
	}
	return append(dst, n.FillBytes(make([]byte, size))...), true
}

func appendUnescaped(dst, text []byte) (_ []byte, err error) {
	for {
		before, after, isEscaped := bytes.Cut(text, []byte(`\x`))
		dst = append(dst, before...)
		if !isEscaped {
			return dst, nil
		}
		if len(after) < 2 {
			return dst, hex.ErrLength
		}
		dst, err = hex.AppendDecode(dst, after[:2])
		if err != nil {
			return dst, err
		}
		text = after[2:]
	}
}
