package engine

import (
	"context"
	"fmt"
	"slices"

	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Warm runs a few small joins on made-up rows, until they are done or a real
// job comes. A browser compiles wasm only once it has run, and compiles it well
// only once it has run often, which would otherwise happen after the click.
func (e *Engine) Warm(ctx context.Context) error {
	e.warming.Lock()
	defer e.warming.Unlock()
	runner := e.newRunner(ctx)
	defer runner.Remove(task.Everything)
	var rows [2][]byte
	for i := range 2000 {
		rows[spec.Left] = fmt.Appendf(rows[spec.Left], "key%06d,%s,%d\n", i, [4]string{"plain", `"a, b"`, "plain", "é"}[i%4], i)
		rows[spec.Right] = fmt.Appendf(rows[spec.Right], "key%06d,text\n", i+200)
	}
	var tables [2]Table
	for side, copies := range [2]int{20, 1} {
		blob, err := runner.Put(spec.Side(side).String(), slices.Repeat(rows[side], copies))
		if err != nil {
			return err
		}
		tables[side].Files = []File{{Blob: blob}}
	}
	mapSide := spec.Options{Strategy: spec.MapSide}
	totals := spec.Options{GroupBy: []string{"4"}, Totals: []spec.Total{{Op: spec.Sum, Column: "3"}}}
	for _, options := range []spec.Options{mapSide, totals, {Strategy: spec.ReduceSide}, mapSide} {
		if e.wanted.Load() {
			break
		}
		options.On = []spec.KeyPair{{Left: "1", Right: "1"}}
		result, err := e.run(ctx, Job{Left: tables[spec.Left], Right: tables[spec.Right], Options: options}, nil)
		if err != nil {
			return err
		}
		result.Close()
	}
	return nil
}
