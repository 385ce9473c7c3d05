// Package wasmfile takes a wasm file apart, for the tools that rewrite one of its sections.
package wasmfile

import (
	"bytes"
	"encoding/binary"
	"errors"
)

const preamble = "\x00asm\x01\x00\x00\x00"

var errMalformed = errors.New("the wasm file is malformed")

// RewriteSection returns the module with what rewrite makes of the section with that ID.
func RewriteSection(module []byte, id byte, rewrite func(*Reader) []byte) ([]byte, error) {
	sections, ok := bytes.CutPrefix(module, []byte(preamble))
	if !ok {
		return nil, errMalformed
	}
	out := []byte(preamble)
	for in := (&Reader{Data: sections}); len(in.Data) > 0; {
		found := in.Byte()
		section := in.Sized()
		if found == id && in.Err == nil {
			inner := &Reader{Data: section}
			section = rewrite(inner)
			in.Err = inner.Err
		}
		if in.Err != nil {
			return nil, in.Err
		}
		out = AppendSized(append(out, found), section)
	}
	return out, nil
}

// CapMemory returns the module with a memory that cannot grow past so many bytes.
func CapMemory(module []byte, size int) ([]byte, error) {
	const memorySection, pageSize, oneMemory, hasMaximum = 5, 64 << 10, 1, 1
	return RewriteSection(module, memorySection, func(in *Reader) []byte {
		_, _, pages := in.Number(), in.Byte(), in.Number()
		return binary.AppendUvarint(binary.AppendUvarint([]byte{oneMemory, hasMaximum}, uint64(pages)), uint64(size/pageSize))
	})
}

// AppendSized appends content after its length.
func AppendSized(dst, content []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(content))), content...)
}

// Reader remembers that it has failed, and reads zeros after that.
type Reader struct {
	Data []byte
	Err  error
}

// Take reads n bytes.
func (r *Reader) Take(n int) []byte {
	if n < 0 || n > len(r.Data) {
		r.Data, r.Err = nil, errMalformed
		return []byte{0}
	}
	taken := r.Data[:n]
	r.Data = r.Data[n:]
	return taken
}

// Byte reads one byte.
func (r *Reader) Byte() byte { return r.Take(1)[0] }

// Sized reads what AppendSized wrote.
func (r *Reader) Sized() []byte { return r.Take(r.Number()) }

// Number reads a LEB128 number. Go's linker pads some, which binary.Uvarint would refuse.
func (r *Reader) Number() int {
	value := 0
	for shift := 0; ; shift += 7 {
		b := r.Byte()
		value |= int(b&0x7f) << shift
		if b < 0x80 {
			return value
		}
	}
}
