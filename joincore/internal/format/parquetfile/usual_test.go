package parquetfile

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

var usualTypes = []dataType{
	{Kind: intKind, Bits: 8}, {Kind: intKind, Bits: 32}, {Kind: intKind, Bits: 64}, {Kind: uintKind, Bits: 32}, {Kind: uintKind, Bits: 64},
	{Kind: decimalKind, Precision: 9, Scale: 2}, {Kind: decimalKind, Precision: 18}, {Kind: decimalKind, Precision: 18, Scale: 7},
	{Kind: decimalKind, Precision: 18, Scale: 12}, {Kind: floatKind, Bits: 32}, {Kind: floatKind, Bits: 64}, {Kind: dateKind},
	{Kind: timestampKind, Scale: 3}, {Kind: timestampKind, Scale: 6}, {Kind: timestampKind, Scale: 9},
}

// someValue is of any size, and often round.
func someValue(random *rand.Rand, t *dataType, size int) []byte {
	n := int64(random.Uint64()) >> random.IntN(64)
	if random.IntN(2) == 0 {
		n -= n % powers[random.IntN(12)]
	}
	bits := uint64(n)
	if f := float64(n) / float64(powers[random.IntN(9)]); t.Kind == floatKind && random.IntN(9) > 0 {
		bits = math.Float64bits(f)
		if size == 4 {
			bits = uint64(math.Float32bits(float32(f)))
		}
	}
	return word.Room(binary.LittleEndian.AppendUint64(nil, bits)[:size], 0)
}

func TestUsualValuesAreSpelledAndParsedAsAnyOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(35, 2))
	for _, of := range usualTypes {
		size := newTrial(&of).size
		spell := appenderOf(&of, false)
		var parsed int
		for range 20_000 {
			value := someValue(random, &of, size)
			text := word.Room(spell(nil, value), 0)
			if hasUsualValues(&of, size, false) {
				if got, taken := spellUsual(word.Room(nil, longestUsual), make([]span, 1), &of, value, size); taken == 1 && !bytes.Equal(got, text) {
					t.Fatalf("%+v: %s is spelled %s", of, text, got)
				}
			}
			if random.IntN(4) == 0 && of.isBare() {
				const strays = "0.-+e \xc3"
				text[random.IntN(len(text))] = strays[random.IntN(len(strays))]
			}
			var number [1]uint64
			if parseUsual(number[:], &of, text, []scan.Cell{{End: uint32(len(text))}}) == 0 {
				continue
			}
			parsed++
			want, ok := appendParsed(nil, &of, size, text)
			if !ok || !bytes.Equal(binary.LittleEndian.AppendUint64(nil, number[0])[:size], want) {
				t.Fatalf("%+v: %s is parsed as %x, want %x and %v", of, text, number[0], want, ok)
			}
		}
		if parsed == 0 {
			t.Errorf("%+v: no text was usual", of)
		}
	}
}

func TestDecimalsOfAnySizeAreNarrowed(t *testing.T) {
	random := rand.New(rand.NewPCG(35, 4))
	for range 5000 {
		size := 1 + random.IntN(16)
		value := word.Room(bytes.Repeat([]byte{byte(-random.IntN(2))}, size), 0)
		for i := random.IntN(size); i < size; i += 1 + random.IntN(2)*8 {
			value[i] = byte(random.Uint32())
		}
		narrow := narrowDecimals(nil, value, size)
		want := appendBigDecimal(nil, value, 0)
		if len(narrow) == 0 && len(want) < 16 || len(narrow) > 0 && !bytes.Equal(appendScaled(nil, signed(narrow), 0), want) {
			t.Fatalf("%s in %d bytes became %x", want, size, narrow)
		}
	}
}

func TestRunsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(35, 3))
	for range 500 {
		width := 1 + random.IntN(16)
		var numbers []uint16
		for range random.IntN(60) {
			numbers = append(numbers, slices.Repeat([]uint16{uint16(random.IntN(1 << width))}, 1+random.IntN(1<<random.IntN(8)))...)
		}
		got := make([]uint32, len(numbers))
		r := runs{data: word.Room(appendRuns(nil, numbers, width), 0), width: width}
		if !r.read(got) || !slices.EqualFunc(got, numbers, func(a uint32, b uint16) bool { return a == uint32(b) }) {
			t.Fatalf("%v of width %d came back as %v", numbers, width, got)
		}
	}
}
