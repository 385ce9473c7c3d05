package match

import "mrjoin/joincore/internal/work/task"

// guard stops a task from writing an exploding result. The task then only
// counts, so that the job learns the exact size and can refuse it or run the
// task again unguarded.
type guard struct {
	lifted bool
	// inputs counts the rows taken so far, and extra the result rows of repeated keys.
	inputs, extra int64
	unwritten     int64
}

// Took counts input rows toward what the task may write.
func (g *guard) Took(rows int64) { g.inputs += rows }

// Allows reports whether a left row's n result rows may be written.
func (g *guard) Allows(n int64) bool {
	if n < 2 || g.lifted {
		return true
	}
	if g.extra += n; g.unwritten == 0 && g.extra <= task.ExplosionFactor*g.inputs+task.ExplosionRows/10 {
		return true
	}
	g.unwritten += n
	return false
}
