package interpret

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"mrjoin/joincore/human"
)

// A value travels as bytes, so the receiver gets a copy. Each starts with one of these letters, and a number.
const (
	noneTag, boolTag, intTag, bigTag, floatTag, textTag = 'n', 'b', 'i', 'I', 'f', 's'
	tupleTag, listTag, dictTag                          = 't', 'l', 'd'
)

const maxValueSize, maxValueDepth = 1 << 20, 16

func appendHead(dst []byte, tag byte, number int64) []byte {
	return binary.AppendVarint(append(dst, tag), number)
}

func appendText(dst []byte, tag byte, text string) []byte {
	return append(appendHead(dst, tag, int64(len(text))), text...)
}

func appendValue(dst []byte, value starlark.Value, depth int) ([]byte, error) {
	if len(dst) > maxValueSize || depth > maxValueDepth {
		return nil, &refusal{problem: fmt.Sprintf("a value may have %s and %d levels, and this one has more", human.Size(maxValueSize), maxValueDepth), isLimit: true}
	}
	var tag byte
	var items []starlark.Value
	switch value := value.(type) {
	case starlark.NoneType:
		return appendHead(dst, noneTag, 0), nil
	case starlark.Bool:
		return appendHead(dst, boolTag, map[starlark.Bool]int64{true: 1}[value]), nil
	case starlark.Int:
		if small, fits := value.Int64(); fits {
			return appendHead(dst, intTag, small), nil
		}
		return appendText(dst, bigTag, value.BigInt().Text(16)), nil
	case starlark.Float:
		return appendHead(dst, floatTag, int64(math.Float64bits(float64(value)))), nil
	case starlark.String:
		return appendText(dst, textTag, string(value)), nil
	case starlark.Tuple:
		tag, items = tupleTag, value
	case *starlark.List:
		tag = listTag
		for item := range value.Elements() {
			items = append(items, item)
		}
	case *starlark.Dict:
		tag = dictTag
		for key, item := range value.Entries() {
			items = append(items, key, item)
		}
	default:
		return nil, &refusal{problem: "a value of the type " + value.Type() + " cannot travel to another machine",
			advice: "Emit texts, numbers and None, or tuples, lists and dicts of them."}
	}
	dst = appendHead(dst, tag, int64(len(items)))
	for _, item := range items {
		var err error
		dst, err = appendValue(dst, item, depth+1)
		if err != nil {
			return nil, err
		}
	}
	return dst, nil
}

// cutValue undoes appendValue.
func cutValue(src []byte) (value starlark.Value, rest []byte) {
	number, size := binary.Varint(src[1:])
	tag, rest := src[0], src[1+size:]
	switch tag {
	case noneTag:
		return starlark.None, rest
	case boolTag:
		return starlark.Bool(number == 1), rest
	case intTag:
		return starlark.MakeInt64(number), rest
	case bigTag:
		wide, _ := new(big.Int).SetString(string(rest[:number]), 16)
		return starlark.MakeBigInt(wide), rest[number:]
	case floatTag:
		return starlark.Float(math.Float64frombits(uint64(number))), rest
	case textTag:
		return starlark.String(rest[:number]), rest[number:]
	}
	items := make([]starlark.Value, number)
	for i := range items {
		items[i], rest = cutValue(rest)
	}
	switch tag {
	case tupleTag:
		return starlark.Tuple(items), rest
	case listTag:
		return starlark.NewList(items), rest
	}
	dict := starlark.NewDict(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		_ = dict.SetKey(items[i], items[i+1]) // It was a key before.
	}
	return dict, rest
}

// show spells a value as the code would.
func show(value starlark.Value) string { return human.Clip(value.String(), 200) }
