package engine_test

import (
	"context"
	"fmt"
	"testing"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

func TestTasksAllocateNothingPerRow(t *testing.T) {
	const rows = 20_000
	keyForms := []string{"k%d", " k%d", "é%d", "e\u0301%d", `"k,%d"`, "%07d", "Āṁ%d"}
	table := func(step int) string {
		return lines("k,a,b", rows, func(i int) string {
			return fmt.Sprintf(keyForms[i%len(keyForms)], i/step) + []string{",x,y", `,"x","y"`, ",\"x\n\",é"}[i%3]
		})
	}
	for _, options := range []spec.Options{
		{}, {Reducers: 1, How: spec.FullJoin}, {Order: spec.KeyOrder}, {Select: []string{"right.b", "left.a"}, On: []spec.KeyPair{{Left: "1", Right: "1"}, {Left: "2", Right: "2"}}},
		{Keys: []spec.Rule{spec.IgnoreCase, spec.CollapseSpace, spec.Number, spec.Date}},
	} {
		r := newRig(t)
		options.Mappers, options.SplitSize = 1, 1<<30
		inner, op := r.Executor, ""
		r.Executor = executorFunc(func(ctx context.Context, worker int, request executor.Request) (reply []byte, err error) {
			// The run that warms the worker up is not counted.
			allocations := testing.AllocsPerRun(1, func() { reply, err = inner.Run(ctx, worker, request) })
			if (op == "map" || op == "probe" || op == "reduce" || op == "weave") && allocations > rows/25 {
				t.Errorf("%v: a %s task allocates %.0f times for %d rows", options.Args(), op, allocations, rows)
			}
			return reply, err
		})
		r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
			op = t.Op
			return work()
		})
		r.run(r.job(table(1), table(2), options))
	}
}
