package match

// A result explodes when it has over ExplosionFactor times the rows of its
// inputs, and at least ExplosionRows.
const (
	ExplosionFactor = 10
	ExplosionRows   = 1_000_000
)

// guard stops a task from writing an exploding result. The task is then held
// back: it only counts, so that the job learns the exact size and can refuse it or run the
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
	g.extra += n
	if g.unwritten == 0 && g.extra <= ExplosionFactor*g.inputs+ExplosionRows/10 {
		return true
	}
	g.unwritten += n
	return false
}
