// Package segments joins the data segments of a wasm file from Go's linker into one.
//
// The linker cuts the data at every run of zeros, into up to 100,000 segments.
// Zeros compress to nothing, and the segments' addresses hardly at all.
package segments

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
)

const (
	preambleSize = 8
	dataSection  = 11
	// A segment of memory 0 has its address between these: i32.const and end.
	beforeAddress = "\x00\x41"
	afterAddress  = "\x0b"
)

var errMalformed = errors.New("the wasm file's data is not laid out as Go's linker does")

// Join returns the module with one data segment, which fills memory as its many did.
func Join(module []byte) ([]byte, error) {
	in := bytes.NewBuffer(module)
	out := bytes.Clone(in.Next(preambleSize))
	for in.Len() > 0 {
		id := in.Next(1)[0]
		section, err := sized(in)
		if err == nil && id == dataSection {
			section, err = joinSection(section)
		}
		if err != nil {
			return nil, err
		}
		out = appendSized(append(out, id), section)
	}
	return out, nil
}

func joinSection(section []byte) ([]byte, error) {
	in := bytes.NewBuffer(section)
	count, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, errMalformed
	}
	var memory []byte
	for range count {
		address, data, err := readSegment(in)
		if err != nil {
			return nil, err
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	const oneSegmentAtZero = "\x01" + beforeAddress + "\x00" + afterAddress
	return appendSized([]byte(oneSegmentAtZero), memory), nil
}

func readSegment(in *bytes.Buffer) (address int, data []byte, err error) {
	before := string(in.Next(len(beforeAddress)))
	at, err := binary.ReadUvarint(in)
	if err != nil || at > math.MaxInt32 || before != beforeAddress || string(in.Next(1)) != afterAddress {
		return 0, nil, errMalformed
	}
	data, err = sized(in)
	return int(at), data, err
}

func sized(in *bytes.Buffer) ([]byte, error) {
	size, err := binary.ReadUvarint(in)
	if err != nil || size > uint64(in.Len()) {
		return nil, errMalformed
	}
	return in.Next(int(size)), nil
}

func appendSized(dst, content []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(content))), content...)
}
