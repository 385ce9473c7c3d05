package interpret

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"go.starlark.net/starlark"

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
	// heapBefore is what the process held when the task began, and heapSeen at the last look.
	heapBefore, heapSeen int64
	sample               [1]metrics.Sample
	input, output        int64
	stopped              *refusal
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
	next := uint64(calmSteps)
	if heap-g.heapSeen > fastGrowth {
		next = 4
	}
	if heap-g.heapBefore > maxMemory {
		runtime.GC()
		heap = g.heap()
	}
	switch g.heapSeen = heap; {
	case heap-g.heapBefore > maxMemory*3/4:
		g.stop(fmt.Sprintf("it held about %s of memory, which is the limit", human.Size(maxMemory)), "Look for a list or a text that grows without end.")
	case thread.Steps > g.lastStep:
		g.stop(fmt.Sprintf("one call ran for more than %s steps", human.Number(maxSteps)), "Look for a loop that never ends.")
	case now.After(g.deadline):
		g.stop(fmt.Sprintf("one call ran for more than %.0f seconds", maxTime.Seconds()), "Look for a loop that never ends.")
	}
	thread.SetMaxExecutionSteps(thread.Steps + next)
}

func (g *guard) stop(why, advice string) {
	if g.stopped == nil {
		g.stopped = &refusal{"your code was stopped here, as " + why, advice, true}
		g.thread.Cancel(why)
	}
}

// made counts a record, a row or a printed line of so many bytes.
func (g *guard) made(size int) error {
	const overhead = 16
	if g.output += int64(size) + overhead; g.output <= maxOutput+outputPerByte*g.input {
		return nil
	}
	g.stop(fmt.Sprintf("one task put out more than the limit of %s and %d times what it read", human.Size(maxOutput), outputPerByte),
		"Look for emit, write or print in a loop that runs too often.")
	return g.stopped
}
