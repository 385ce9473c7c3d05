package parquetfile

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// leafNode is the schema of a type that is not nested.
func leafNode(t *dataType) parquet.Node {
	unit := map[int]parquet.TimeUnit{3: parquet.Millisecond, 6: parquet.Microsecond, 9: parquet.Nanosecond}[t.Scale]
	switch {
	case t.Kind == boolKind:
		return parquet.Leaf(parquet.BooleanType)
	case t.isWideInt():
		return parquet.Leaf(parquet.FixedLenByteArrayType(wideBits / 8))
	case t.Kind == durationKind, t.Kind == periodKind:
		return parquet.Leaf(parquet.Int64Type)
	case t.Kind == intKind:
		return parquet.Int(t.Bits)
	case t.Kind == uintKind:
		return parquet.Uint(t.Bits)
	case t.Kind == floatKind && t.Bits == 32:
		return parquet.Leaf(parquet.FloatType)
	case t.Kind == floatKind:
		return parquet.Leaf(parquet.DoubleType)
	case t.Kind == decimalKind:
		return parquet.Decimal(t.Scale, t.Precision, decimalStorage(t.Precision))
	case t.Kind == dateKind:
		return parquet.Date()
	case t.Kind == timeKind:
		return parquet.TimeAdjusted(unit, t.UTC)
	case t.Kind == timestampKind:
		return parquet.TimestampAdjusted(unit, t.UTC)
	case t.Kind == int96Kind:
		return parquet.Leaf(parquet.Int96Type)
	case t.Kind == intervalKind:
		return parquet.IntervalNode()
	case t.Kind == uuidKind:
		return parquet.UUID()
	case t.Kind == jsonKind:
		return parquet.JSON()
	case t.Kind == binaryKind && t.Bits > 0:
		return parquet.Leaf(parquet.FixedLenByteArrayType(t.Bits / 8))
	case t.Kind == binaryKind:
		return parquet.Leaf(parquet.ByteArrayType)
	}
	return parquet.String()
}

func decimalStorage(precision int) parquet.Type {
	switch {
	case precision <= 9:
		return parquet.Int32Type
	case precision <= 18:
		return parquet.Int64Type
	}
	return parquet.FixedLenByteArrayType(int(math.Ceil((float64(precision)*math.Log2(10) + 1) / 8)))
}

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
		bits = uint64(bytes.Count(cell, []byte("true")))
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
	if t.Precision <= 18 {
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
