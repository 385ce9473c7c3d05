// Package jumps rewrites a wasm file from Go's linker so that its jumps are direct.
//
// A goroutine must be able to resume in the middle of a function, so Go wraps
// each function in one loop around a jump table, and sends every jump through
// that table. Each taken branch is then an indirect one, and the browser cannot
// keep values in registers across it. This package gives functions their loops
// and forward branches back, and dispatches only where one really resumes.
// Nothing else changes, and a function of any other shape is left alone.
package jumps

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	preamble    = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
)

var errMalformed = errors.New("the wasm file is malformed")

// Straighten returns the module with its functions rewritten, and how many were.
func Straighten(module []byte) (out []byte, rewritten int, err error) {
	if !bytes.HasPrefix(module, []byte(preamble)) {
		return nil, 0, errMalformed
	}
	out = []byte(preamble)
	for in := (&reader{data: module[len(preamble):]}); len(in.data) > 0; {
		id := in.byte()
		section := in.take(in.number())
		if id == codeSection && in.err == nil {
			section, rewritten, in.err = straightenCode(section)
		}
		if in.err != nil {
			return nil, 0, in.err
		}
		out = appendSized(append(out, id), section)
	}
	return out, rewritten, nil
}

func appendSized(dst, content []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(content))), content...)
}

func straightenCode(section []byte) (out []byte, rewritten int, err error) {
	in := &reader{data: section}
	count := in.number()
	out = binary.AppendUvarint(nil, uint64(count))
	for i := range count {
		body := in.take(in.number())
		locals, code, err := decodeBody(body)
		if err != nil {
			return nil, 0, fmt.Errorf("function %d: %w", i, err)
		}
		if f, ok := recognise(code); ok {
			body = f.emit(bytes.Clone(locals))
			rewritten++
		}
		out = appendSized(out, body)
	}
	return out, rewritten, in.err
}
