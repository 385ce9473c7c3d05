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
	"fmt"

	"mrjoin/cmd/internal/wasmfile"
)

const codeSection = 10

// Straighten returns the module with its functions rewritten, and how many were.
func Straighten(module []byte) (out []byte, rewritten int, err error) {
	out, err = wasmfile.RewriteSection(module, codeSection, func(in *wasmfile.Reader) (section []byte) {
		section, rewritten = straightenCode(in)
		return section
	})
	return out, rewritten, err
}

func straightenCode(in *wasmfile.Reader) (out []byte, rewritten int) {
	count := in.Number()
	out = binary.AppendUvarint(nil, uint64(count))
	for i := range count {
		body := in.Sized()
		locals, code, err := decodeBody(body)
		if err != nil {
			in.Err = fmt.Errorf("function %d: %w", i, err)
			return nil, 0
		}
		if f, ok := recognise(code); ok {
			body = f.emit(bytes.Clone(locals))
			rewritten++
		}
		out = wasmfile.AppendSized(out, body)
	}
	return out, rewritten
}
