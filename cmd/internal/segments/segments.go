// Package segments joins the data segments of a wasm file from Go's linker into one.
//
// The linker cuts the data at every run of zeros, into up to 100,000 segments.
// Zeros compress to nothing, and the segments' addresses hardly at all.
package segments

import (
	"errors"
	"math"

	"mrjoin/cmd/internal/wasmfile"
)

const (
	dataSection = 11
	// A segment of memory 0 has its address between these: i32.const and end.
	beforeAddress = "\x00\x41"
	afterAddress  = "\x0b"
)

var errOtherLayout = errors.New("the wasm file's data is not laid out as Go's linker does")

// Join returns the module with one data segment, which fills memory as its many did.
func Join(module []byte) ([]byte, error) {
	return wasmfile.RewriteSection(module, dataSection, joinSection)
}

func joinSection(in *wasmfile.Reader) []byte {
	var memory []byte
	for range in.Number() {
		before, address, after := in.Take(len(beforeAddress)), in.Number(), in.Take(len(afterAddress))
		if string(before) != beforeAddress || string(after) != afterAddress || address < 0 || address > math.MaxInt32 {
			in.Err = errOtherLayout
			return nil
		}
		data := in.Sized()
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	const oneSegmentAtZero = "\x01" + beforeAddress + "\x00" + afterAddress
	return wasmfile.AppendSized([]byte(oneSegmentAtZero), memory)
}
