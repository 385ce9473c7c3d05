package jumps

import (
	"encoding/binary"
	"slices"
)

// emitter writes a function as nested loops. pc is 0 unless a dispatch is under
// way; it then passes from loop head to loop head until it reaches its entry.
type emitter struct {
	*function
	out []byte
	// open lists the blocks and loops around the code being written, innermost last.
	open []label
}

// label is a block that ends before the item first..last, or a loop whose head is first.
type label struct {
	first, last int
	loop        bool
}

func (f *function) emit(locals []byte) []byte {
	e := &emitter{function: f, out: locals}
	for _, i := range f.before {
		e.out = append(e.out, i.raw...)
	}
	e.region(0, len(f.segments)-1, false)
	for _, i := range f.after {
		e.out = append(e.out, i.raw...)
	}
	return e.out
}

func (e *emitter) any(item label, test func(segment) bool) bool {
	return slices.ContainsFunc(e.segments[item.first:item.last+1], test)
}

func isEntry(s segment) bool { return s.entry }

// region writes the whole function, or the inside of a loop, as a row of items: segments and inner loops.
func (e *emitter) region(first, last int, inLoop bool) {
	var items []label
	for i := first; i <= last; i = items[len(items)-1].last + 1 {
		if end := e.segments[i].loopEnd; end >= 0 && (i > first || !inLoop) {
			items = append(items, label{i, end, true})
		} else {
			items = append(items, label{i, i, false})
		}
	}
	dispatches := e.any(label{first: first, last: last}, isEntry)
	needsBlock := func(item label) bool {
		if item.first == first {
			return dispatches
		}
		return e.any(item, isEntry) || e.segments[item.first].target
	}
	for _, item := range slices.Backward(items) {
		if needsBlock(item) {
			e.begin(opBlock, label{first: item.first, last: item.last})
		}
	}
	if dispatches {
		e.dispatch(items)
	}
	for _, item := range items {
		if needsBlock(item) {
			e.end()
		}
		if !item.loop {
			e.segment(item.first)
			continue
		}
		e.begin(opLoop, item)
		e.region(item.first, item.last, true)
		e.end()
	}
}

func (e *emitter) begin(op byte, l label) {
	e.out, e.open = append(e.out, op, noResult), append(e.open, l)
}

func (e *emitter) end() { e.out, e.open = append(e.out, opEnd), e.open[:len(e.open)-1] }

// dispatch traps on a pc that is no entry, so that a wrong assumption cannot go unseen.
// It takes a jump table, which compresses better than a row of tests.
func (e *emitter) dispatch(items []label) {
	// The depths count from within the block that ends at the trap.
	const trap = 0
	lowest := e.segments[items[0].first].firstPC
	var depths []int
	for _, item := range items {
		if e.any(item, isEntry) {
			low, high := e.segments[item.first].firstPC-lowest, e.segments[item.last].lastPC-lowest
			depths = append(depths, slices.Repeat([]int{trap}, low-len(depths))...)
			depths = append(depths, slices.Repeat([]int{1 + e.level(item.first, false)}, high+1-low)...)
		}
	}
	e.out = append(e.out, opLocalGet, pcLocal, opIsZero, opBrIf, 0)
	e.out = append(e.out, opBlock, noResult, opLocalGet, pcLocal)
	e.out = append(appendConst(e.out, lowest), opSubtract)
	e.out = appendIndexed(e.out, opBrTable, len(depths))
	for _, depth := range depths {
		e.out = binary.AppendUvarint(e.out, uint64(depth))
	}
	e.out = append(e.out, trap, opEnd, opUnreachable)
}

// level is the branch depth of the loop that starts at a segment, or of the block that ends before it.
func (e *emitter) level(to int, loop bool) int {
	for i, l := range slices.Backward(e.open) {
		if l.loop == loop && (to == l.first || !loop && to > l.first && to <= l.last) {
			return len(e.open) - 1 - i
		}
	}
	panic("jumps: no label leads to the segment")
}

func (e *emitter) segment(i int) {
	if e.segments[i].entry {
		e.out = append(e.out, opConst, 0, opLocalSet, pcLocal)
	}
	direct := func(s step) bool { return s.jump >= 0 && (s.jump <= i || !e.entersLoop(i, s.jump)) }
	steps := e.segments[i].steps
	for n := 0; n < len(steps); n++ {
		switch s := steps[n]; {
		case s.is(opIf, noResult) && direct(steps[n+1]) && steps[n+2].op == opEnd:
			to := steps[n+1].jump
			e.out = appendIndexed(e.out, opBrIf, s.depth+e.level(to, to <= i))
			n += 2
		case s.jump >= 0:
			if !direct(s) {
				e.out = append(appendConst(e.out, e.segments[s.jump].firstPC), opLocalSet, pcLocal)
			}
			e.out = appendIndexed(e.out, opBr, s.depth+e.level(s.jump, s.jump <= i))
		case s.exit == 0 && s.op == opBrIf && e.exitOnlyUnwinds():
			// This follows nearly every call. The same bytes each time compress far better than a branch's depth.
			e.out = append(e.out, opIf, noResult, opConst, unwinding, opReturn, opEnd)
		case s.exit >= 0:
			e.out = appendIndexed(e.out, s.op, s.depth+len(e.open)+s.exit)
		default:
			e.out = append(e.out, s.raw...)
		}
	}
}
