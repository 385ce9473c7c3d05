package engine_test

import (
	"context"
	"fmt"
	"testing"

	"mrjoin/joincore/executor"
)

var opsOverRows = []string{"map", "probe", "reduce", "weave", "survey-values", "sort-map", "sort-reduce", "total"}

// mostAllocations runs a job, and returns the allocations of the costliest task of each operation.
func mostAllocations(t *testing.T, choices string, tables ...string) map[string]int {
	r := newRig(t)
	r.Workers = 1 // Allocations are counted for the whole process.
	most := map[string]int{}
	var op string
	inner := r.Executor
	r.Executor = executorFunc(func(ctx context.Context, worker int, request executor.Request) (reply []byte, err error) {
		// The run that warms the worker up is not counted.
		allocations := testing.AllocsPerRun(1, func() { reply, err = inner.Run(ctx, worker, request) })
		most[op] = max(most[op], int(allocations))
		return reply, err
	})
	r.onEach(func(running string) { op = running })
	r.run(r.chain("mappers:1 split-size:1GB "+choices, tables...))
	return most
}

// wantNoAllocationPerRow compares two sizes of a job. That cancels what a task
// allocates once, which is hundreds of objects and varies under the race detector. It returns the counts of the larger.
func wantNoAllocationPerRow(t *testing.T, choices string, tables func(rows int) []string) map[string]int {
	t.Helper()
	const fewRows, moreRows = 2_000, 20_000
	const allowance = (moreRows - fewRows) / 50
	few := mostAllocations(t, choices, tables(fewRows)...)
	more := mostAllocations(t, choices, tables(moreRows)...)
	if more["map"] == 0 && more["probe"] == 0 {
		t.Fatalf("%s: no task of the join was counted: %v", choices, more)
	}
	for _, op := range opsOverRows {
		if more[op]-few[op] > allowance {
			t.Errorf("%s: a %s task allocates %d times for %d rows, and %d times for %d", choices, op, few[op], fewRows, more[op], moreRows)
		}
	}
	return more
}

func TestJoinsAllocateNothingPerRow(t *testing.T) {
	keyForms := []string{"k%d", " k%d", "é%d", "e\u0301%d", `"k,%d"`, "%07d", "Āṁ%d"}
	table := func(rows, step int) string {
		return lines("k,a,b", rows, func(i int) string {
			return fmt.Sprintf(keyForms[i%len(keyForms)], i/step) + []string{",x,y", `,"x","y"`, ",\"x\n\",é"}[i%3]
		})
	}
	tables := func(rows int) []string { return []string{table(rows, 1), table(rows, 2)} }
	for _, choices := range []string{
		"on:k", "on:k reducers:1 how:full", "on:k order:key", "on:k on:a select:right.b,left.a",
		"on:k keys:ignore-case,collapse-space,number,date",
	} {
		most := wantNoAllocationPerRow(t, choices, tables)
		for _, op := range []string{"map", "probe", "reduce", "weave"} {
			if most[op] > 800 {
				t.Errorf("%s: a %s task allocates %d times in all", choices, op, most[op])
			}
		}
	}
}

func TestStepsAllocateNothingPerRow(t *testing.T) {
	tables := func(rows int) []string {
		left := lines("k,group,price,when,note", rows, func(i int) string {
			return fmt.Sprintf(`k%d,%s,%s,2025-01-%02d 10:00,%s`, i, []string{"a", " É", `"x,y"`}[i%3],
				[]string{"12", "-0.5", `"$1,200.50"`, "", "(3.25)"}[i%5], 1+i%28, []string{"Zoe", "e\u0301", "\"x\n\"\"\""}[i%3])
		})
		right := lines("k,w", rows/2, func(i int) string { return fmt.Sprint("k", i, ",", i%7) })
		return []string{left, right}
	}
	for _, choices := range []string{
		"sort:price,when:desc,note", "where:price>-9 where:when<2025-01-20 where:note~É where:group!=b",
		"left-where:price>-9 right-where:w!=3 left-combine:both=group,note on:both=w status:status",
		"group-by:group,w total:count total:sum:price total:mean:price total:min:price total:max:price total:distinct:note",
		"where:price>-9 group-by:group total:sum:price strategy:reduce", "group-by:group total:sum:price order:key",
	} {
		wantNoAllocationPerRow(t, "on:k "+choices, tables)
	}
}
