package jumps

import "slices"

// Go's locals: where to go on, and a copy of the stack pointer.
const (
	pcLocal = 0
	spLocal = 1
)

// unwinding is what a function returns when its goroutine gives way to another.
const unwinding = 1

// function is a body of the shape
//
//	before  loop block…block (local.get pc; br_table) end  segment end … segment  end  after
type function struct {
	before, after []instruction
	segments      []segment
}

// segment is the code between two places that the jump table leads to.
type segment struct {
	steps []step
	// firstPC to lastPC are the values of pc that lead here.
	firstPC, lastPC int
	// target says that a jump leads here; entry, that a dispatch does.
	target, entry bool
	// loopEnd is the last segment of the loop that starts here, or -1.
	loopEnd int
}

// step is an instruction, a jump, or a branch out of the whole loop.
type step struct {
	instruction
	// jump is the segment that it leads to, or -1.
	jump int
	// exit counts the levels outside the loop that it leaves, or is -1.
	exit int
	// depth counts the segment's own blocks around it.
	depth int
}

func recognise(code []instruction) (*function, bool) {
	loop := slices.IndexFunc(code, func(i instruction) bool { return i.op == opLoop })
	blocks := 0
	for loop >= 0 && code[loop+1+blocks].op == opBlock {
		blocks++
	}
	rest := code[loop+1+blocks:]
	if blocks == 0 || len(rest) < 3 || !rest[0].is(opLocalGet, pcLocal) || rest[1].op != opBrTable || rest[2].op != opEnd {
		return nil, false
	}
	f := &function{before: code[:loop], segments: make([]segment, blocks)}
	table := rest[1].table
	for pc, to := range table {
		if to >= blocks || pc > 0 && to < table[pc-1] {
			return nil, false
		}
		f.segments[to].lastPC = pc
		if pc > 0 && table[pc-1] != to {
			f.segments[to].firstPC = pc
		}
	}
	rest = rest[3:]
	for i := range f.segments {
		var ok bool
		rest, ok = f.readSegment(i, rest, table)
		if !ok {
			return nil, false
		}
	}
	f.after = rest
	f.findLoops()
	return f, f.findEntries()
}

// readSegment takes the code up to the end of the block that encloses segment i.
func (f *function) readSegment(i int, code []instruction, table []int) (rest []instruction, ok bool) {
	s, depth := &f.segments[i], 0
	for n := 0; n < len(code); n++ {
		next := step{code[n], -1, -1, depth}
		loopLevel := depth + len(f.segments) - 1 - i
		switch {
		case next.op == opEnd && depth == 0:
			return code[n+1:], true
		case next.op == opEnd:
			depth--
		case next.opens():
			depth++
		case next.op == opConst && n+2 < len(code) && code[n+1].is(opLocalSet, pcLocal) && code[n+2].is(opBr, loopLevel):
			next.jump, n = table[min(next.arg, len(table)-1)], n+2
			f.segments[next.jump].target = true
		case (next.op == opBr || next.op == opBrIf) && next.arg > loopLevel:
			next.exit = next.arg - loopLevel - 1
		case (next.op == opBr || next.op == opBrIf) && next.arg >= depth, next.op == opBrTable:
			return nil, false
		}
		s.steps = append(s.steps, next)
	}
	return nil, false
}

// findLoops gives each backward jump a loop, and stretches loops until they nest.
func (f *function) findLoops() {
	for i := range f.segments {
		f.segments[i].loopEnd = -1
	}
	for i, s := range f.segments {
		for _, step := range s.steps {
			if step.jump >= 0 && step.jump <= i {
				f.segments[step.jump].loopEnd = i
			}
		}
	}
	for head := len(f.segments) - 1; head >= 0; head-- {
		end := &f.segments[head].loopEnd
		for inner := head + 1; inner <= *end; inner++ {
			*end = max(*end, f.segments[inner].loopEnd)
		}
	}
}

// findEntries marks where a goroutine can resume, and where a jump lands in the middle of a loop.
func (f *function) findEntries() bool {
	f.segments[0].entry = true
	for i := range f.segments {
		s := &f.segments[i]
		// A goroutine resumes after a call. A recovered panic resumes before the call that runs its defers.
		called := s.endsWithCall() && i+1 < len(f.segments)
		if called {
			f.segments[i+1].entry = true
		}
		s.entry = s.entry || s.startsWithCall()
		for _, step := range s.steps {
			if step.jump > i && f.entersLoop(i, step.jump) {
				f.segments[step.jump].entry = true
			}
			// An indirect call uses pc as scratch. The entry after it sets that right.
			if !called && (step.is(opLocalSet, pcLocal) || step.is(opLocalTee, pcLocal)) {
				return false
			}
		}
	}
	return true
}

// exitOnlyUnwinds reports whether a branch out of the block around the loop does nothing but return unwinding.
func (f *function) exitOnlyUnwinds() bool {
	after := f.after
	return len(after) == 4 && after[0].op == opUnreachable && after[1].op == opEnd && after[2].is(opConst, unwinding)
}

// entersLoop reports whether a forward jump passes the head of a loop that holds its target.
func (f *function) entersLoop(from, to int) bool {
	return slices.ContainsFunc(f.segments[from+1:to], func(s segment) bool { return s.loopEnd >= to })
}

func (s *segment) endsWithCall() bool {
	for i := len(s.steps) - 1; i >= 0 && s.steps[i].depth == 0; i-- {
		if op := s.steps[i].op; op == opCall || op == opCallIndirect {
			return slices.ContainsFunc(s.steps[i:], func(after step) bool { return after.exit >= 0 })
		}
	}
	return false
}

// startsWithCall looks for the push of a return address.
func (s *segment) startsWithCall() bool {
	steps := s.steps
	for len(steps) > 0 && steps[0].op == opNop {
		steps = steps[1:]
	}
	return len(steps) > 2 && steps[0].is(opLocalGet, spLocal) && steps[1].is(opConst, 8) && steps[2].op == opSubtract
}
