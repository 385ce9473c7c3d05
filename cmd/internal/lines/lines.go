// Package lines blanks the source positions in a wasm file from Go's linker, which has no flag for that.
// They compress badly, and only a stack trace reads them. That still names its functions.
package lines

import (
	"bytes"
	"encoding/binary"
)

// tableStart begins runtime.pcHeader. Its first four bytes change whenever the layout does.
const tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// The words of the header that follow it.
const (
	functionsWord, unitsWord, valuesWord, entriesWord = 0, 4, 6, 7
)

// The offsets of fields in runtime._func. All but pcdataCount and unitField point among the values.
const (
	stackField, fileField, lineField, pcdataCount, unitField, pcdataFields = 16, 20, 24, 28, 32, 44
)

// Blank changes a module that has one data segment. It leaves one of another layout as it is, and reports which it did.
func Blank(module []byte) bool {
	start := bytes.Index(module, []byte(tableStart))
	if start < 0 || bytes.Count(module, []byte(tableStart)) > 1 {
		return false
	}
	table := module[start:]
	header := func(word int) int { return int(binary.LittleEndian.Uint64(table[len(tableStart)+8*word:])) }
	values, entries := table[header(valuesWord):header(entriesWord)], table[header(entriesWord):]
	// Functions share equal runs of values, so only those that no other field points at can go.
	kept := make([]byte, len(values))
	for i := range header(functionsWord) {
		function := entries[numberAt(entries, 8*i+4):]
		keepRun(kept, values, numberAt(function, stackField))
		for j := range numberAt(function, pcdataCount) {
			keepRun(kept, values, numberAt(function, pcdataFields+4*j))
		}
		clear(function[fileField : lineField+4])
		clear(function[unitField : unitField+8]) // The line of its start follows.
	}
	copy(values, kept)
	clear(table[header(unitsWord):header(valuesWord)]) // The files' names lie between.
	return true
}

func numberAt(data []byte, at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }

// keepRun copies pairs of varints up to a zero, which may only be first. Offset 0 stands for no run.
func keepRun(kept, values []byte, start int) {
	end := start
	for start > 0 && (end == start || values[end] != 0) {
		for range 2 {
			_, size := binary.Uvarint(values[end:])
			end += size
		}
	}
	copy(kept[start:], values[start:end])
}
