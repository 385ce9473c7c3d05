package task

import (
	"cmp"
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/storage"
)

// Folder groups the blobs that are removed together.
type Folder string

// The folders under a runner's prefix.
const (
	Everything Folder = ""
	// Temporary holds the next three, and goes when a step ends.
	Temporary Folder = "tmp/"
	Mapped           = Temporary + "map/"
	Reduced          = Temporary + "reduce/"
	Scratch          = Temporary + "other/"
	// Rows holds the parts of a step's table, and Kept whatever else must last as long as the job's result.
	Rows Folder = "out/"
	Kept Folder = "kept/"
)

// Runner runs tasks whose blobs share a prefix. The runners of one job share a scheduler.
type Runner struct {
	*Scheduler
	Ctx    context.Context
	Prefix string
	// Stage is the one that the tasks belong to, from 0.
	Stage int
}

// Within returns a runner for a folder of its own.
func (r *Runner) Within(name string) *Runner {
	inner := *r
	inner.Prefix += name + "/"
	return &inner
}

// InStage returns a runner whose tasks belong to a stage.
func (r *Runner) InStage(stage int) *Runner {
	inner := *r
	inner.Stage = stage
	return &inner
}

// Aside returns a runner whose tasks show neither in the job's progress nor in its trace. done counts its lost attempts among the job's.
func (r *Runner) Aside() (_ *Runner, done func()) {
	aside := *r
	aside.Scheduler = &Scheduler{Executor: r.Executor, Store: r.Store, Budget: r.Budget}
	return &aside, func() {
		for _, span := range aside.Lost() {
			span.Step = r.Stage
			r.now.Lost = append(r.now.Lost, span)
		}
	}
}

// Remove frees a folder's blobs.
func (r *Runner) Remove(folder Folder) { r.Store.Remove(r.Prefix + string(folder)) }

// Discard frees what a call's latest attempt wrote.
func (r *Runner) Discard(call *Call) {
	for _, name := range []string{call.blobs.Out, call.blobs.Scratch, call.blobs.Kept} {
		r.Store.Remove(name)
	}
}

// Put stores a few bytes and returns their blob's name.
func (r *Runner) Put(name string, data []byte) (string, error) {
	w, err := r.Store.Create(r.Prefix + name)
	if err != nil {
		return "", err
	}
	return r.Prefix + name, cmp.Or(storage.WriteAll(w, data), w.Close())
}

// Budget is how a job shares out the machine.
type Budget struct {
	// Workers is how many tasks run at once.
	Workers int
	// Memory is for the whole job, and TaskMemory is one task's share, in bytes.
	Memory, TaskMemory int64
	// SharedMemory says that all workers are in one process.
	SharedMemory bool
	// Capacity is how many bytes the store can take, or 0 if that is not known.
	Capacity int64
}

// ShareOut gives three quarters of the memory to the workers. The rest is for
// blobs and slack. Unless a number of them is asked for, each gets at least 12 MB.
func (b *Budget) ShareOut(memory int64, asked int) {
	b.Workers = cmp.Or(asked, max(min(b.Workers, int(memory>>24)), 1))
	b.Memory = memory
	b.TaskMemory = memory * 3 / 4 / int64(b.Workers)
}

// CheckRoom refuses work that would store more than the store can take.
func (b *Budget) CheckRoom(work string, bytes int64) error {
	if b.Capacity == 0 || bytes <= b.Capacity {
		return nil
	}
	return fault.New(fault.Storage, "this %s needs about %s of room, and without storage on disk there is only %s of memory for it",
		work, human.Size(bytes), human.Size(b.Capacity)).
		Try("Browsers offer no storage over plain http or where site data is blocked, nor always in a private window or to a page that is a file. " +
			"Open the page over https in a normal window that allows site data, or use the mrjoin command.")
}
