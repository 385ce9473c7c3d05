package interpret

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mrjoin/joincore/human"
)

// The limits on the user's code.
const (
	// One call may take so many steps of the interpreter, more for each value that it is given, and so long.
	maxSteps, stepsPerValue = 2_000_000, 500
	maxTime                 = 10 * time.Second
	// One task may hold so many bytes. It may put out so many, and more for each byte that it reads.
	maxMemory                = 128 << 20
	maxOutput, outputPerByte = 1 << 20, 100
	// A built-in function cannot be stopped, so none gets a longer range to walk.
	maxRange = 10_000_000
)

// guard stops code that runs away.
type guard struct {
	thread *starlark.Thread
	// lastStep and deadline are those of the present call.
	lastStep uint64
	deadline time.Time
	// alertUntil is the step up to which it looks after each one.
	alertUntil uint64
	// heapBefore is what the process held when the task began, and heapSeen at the last look.
	heapBefore, heapSeen int64
	sample               [1]metrics.Sample
	input, output        int64
	stopped              *refusal
	// isEndless says that it was stopped for running too long.
	isEndless bool
}

func (g *guard) watch(thread *starlark.Thread) {
	g.thread, g.sample[0].Name = thread, "/memory/classes/heap/objects:bytes"
	g.heapBefore = g.heap()
	g.heapSeen = g.heapBefore
	thread.OnMaxSteps = g.look
	thread.SetMaxExecutionSteps(1)
}

func (g *guard) heap() int64 {
	metrics.Read(g.sample[:])
	return int64(g.sample[0].Value.Uint64())
}

// begin starts the limits of a call that gets so many values.
func (g *guard) begin(values int) {
	g.lastStep, g.deadline = g.thread.Steps+maxSteps+stepsPerValue*uint64(values), time.Time{}
}

// look runs every few steps, and after each one while the heap grows fast, as a text can double in a step.
func (g *guard) look(thread *starlark.Thread) {
	const calmSteps, fastGrowth = 64, 256 << 10
	heap, now := g.heap(), time.Now()
	if g.deadline.IsZero() {
		g.deadline = now.Add(maxTime)
	}
	if heap-g.heapSeen > fastGrowth {
		g.alertUntil = thread.Steps + calmSteps
	}
	next := uint64(calmSteps)
	if thread.Steps < g.alertUntil {
		next = 1
	}
	// Garbage counts in the heap until it is collected. The margin keeps that from happening at every look.
	isFull := false
	if heap-g.heapBefore > maxMemory {
		runtime.GC()
		heap = g.heap()
		isFull = heap-g.heapBefore > maxMemory*3/4
	}
	switch g.heapSeen = heap; {
	case isFull:
		g.stop(fmt.Sprintf("it held about %s of memory, which is the limit", human.Size(maxMemory)), "Look for a list or a text that grows without end.")
	case thread.Steps > g.lastStep:
		g.stopEndless(human.Number(maxSteps) + " steps")
	case now.After(g.deadline):
		g.stopEndless(fmt.Sprintf("%.0f seconds", maxTime.Seconds()))
	}
	thread.SetMaxExecutionSteps(thread.Steps + next)
}

func (g *guard) stop(why, advice string) {
	if g.stopped == nil {
		g.stopped = &refusal{"your code was stopped here, as " + why, advice, true}
		g.thread.Cancel(why)
	}
}

func (g *guard) stopEndless(limit string) {
	g.stop("one call ran for more than "+limit, "Look for a loop that never ends.")
	g.isEndless = true
}

// loopAt is the line of the while loop around a line, if there is one. In a loop that
// does nothing, the interpreter names a line before it, so such a loop is found too.
func loopAt(file *syntax.File, line int) int {
	found := 0
	syntax.Walk(file, func(node syntax.Node) bool {
		if loop, isWhile := node.(*syntax.WhileStmt); isWhile && found == 0 {
			start, end := loop.Span()
			_, isIdle := loop.Body[0].(*syntax.BranchStmt)
			if line <= int(end.Line) && (int(start.Line) <= line || isIdle) {
				found = int(start.Line)
			}
		}
		return found == 0
	})
	return cmp.Or(found, line)
}

// made counts a record, a row or a printed line of so many bytes.
func (g *guard) made(size int) error {
	const overhead = 16
	g.output += int64(size) + overhead
	if g.output <= maxOutput+outputPerByte*g.input {
		return nil
	}
	g.stop(fmt.Sprintf("one task put out more than the limit of %s and %d times what it read", human.Size(maxOutput), outputPerByte),
		"Look for emit, write or print in a loop that runs too often.")
	return g.stopped
}
