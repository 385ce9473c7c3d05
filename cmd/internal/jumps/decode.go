package jumps

import (
	"encoding/binary"
	"fmt"

	"mrjoin/cmd/internal/wasmfile"
)

// The opcodes that matter here.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opConst        = 0x41
	opIsZero       = 0x45
	opSubtract     = 0x6b
	noResult       = 0x40
)

type instruction struct {
	op byte
	// arg is the first immediate. It is only right if that is not negative.
	arg   int
	table []int
	raw   []byte
}

func (i instruction) is(op byte, arg int) bool { return i.op == op && i.arg == arg }

func (i instruction) opens() bool { return i.op == opBlock || i.op == opLoop || i.op == opIf }

func decodeBody(body []byte) (locals []byte, code []instruction, err error) {
	in := &wasmfile.Reader{Data: body}
	for range in.Number() {
		in.Number()
		in.Byte()
	}
	locals = body[:len(body)-len(in.Data)]
	for len(in.Data) > 0 && in.Err == nil {
		code = append(code, readInstruction(in))
	}
	return locals, code, in.Err
}

// readInstruction knows the opcodes that Go emits. Any other is an error, as its length is unknown.
func readInstruction(r *wasmfile.Reader) instruction {
	start := r.Data
	i := instruction{op: r.Byte()}
	switch op := i.op; {
	case op == opBrTable:
		for range r.Number() + 1 {
			i.table = append(i.table, r.Number())
		}
	case i.opens(), op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= 0x42:
		i.arg = r.Number()
	case op == opCallIndirect, op >= 0x28 && op <= 0x3e:
		i.arg = r.Number()
		r.Number()
	case op == 0x43:
		r.Take(4)
	case op == 0x44:
		r.Take(8)
	case op == 0xfc:
		// Saturating conversions have no immediate; memory.copy has two and memory.fill one.
		i.arg = r.Number()
		if i.arg == 10 || i.arg == 11 {
			r.Take(12 - i.arg)
		} else if i.arg > 7 {
			r.Err = fmt.Errorf("unknown opcode 0xfc %d", i.arg)
		}
	case op <= opNop, op == 0x05, op == opEnd, op == opReturn, op == 0x1a, op == 0x1b, op >= 0x45 && op <= 0xc4:
	default:
		r.Err = fmt.Errorf("unknown opcode %#x", op)
	}
	i.raw = start[:len(start)-len(r.Data)]
	return i
}

func appendIndexed(dst []byte, op byte, index int) []byte {
	return binary.AppendUvarint(append(dst, op), uint64(index))
}

// appendConst appends i32.const for a value that is not negative.
func appendConst(dst []byte, value int) []byte {
	for dst = append(dst, opConst); value >= 0x40; value >>= 7 {
		dst = append(dst, byte(value)|0x80)
	}
	return append(dst, byte(value))
}
