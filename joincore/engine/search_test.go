package engine_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/executor"
	"mrjoin/joincore/spec"
)

func containing(rows []engine.Row, text string, keep []int) []engine.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row engine.Row) bool {
		for column, cell := range row.Cells {
			if (keep == nil || slices.Contains(keep, column)) && passes(cell, spec.Test{Is: spec.Contains, Value: text}) {
				return false
			}
		}
		return true
	})
}

// checkSearch compares a search, a window of it from first, and its collected rows with those wanted.
func (r *rig) checkSearch(result *engine.Result, text string, keep []int, first int, want []engine.Row) {
	r.t.Helper()
	ctx, what := r.t.Context(), fmt.Sprintf("%q in the columns %v", text, keep)
	var calls int
	found := must(result.Search(ctx, text, keep, func(early []engine.Row) {
		calls++
		r.sameRows(what+", early", early, windowOf(want, 0, min(max(len(early), 1), 100)))
	}))(r.t)
	defer found.Close()
	if found.Count != int64(len(want)) || calls > 2 || (calls == 0) != (len(want) == 0) {
		r.t.Fatalf("%s: got %d hits and %d early calls, want %d hits", what, found.Count, calls, len(want))
	}
	r.sameRows(what, must(found.Window(ctx, int64(first), 150))(r.t), windowOf(want, first, 150))
	collected := must(found.Collect(ctx))(r.t)
	defer collected.Close()
	rows := must(collected.Rows(ctx, 0, len(want)+1))(r.t)
	sameCells := func(cells []string, row engine.Row) bool { return slices.Equal(cells, row.Cells) }
	if !slices.EqualFunc(rows, want, sameCells) || !slices.Equal(collected.Columns, result.Columns) || collected.Count != found.Count {
		r.t.Fatalf("%s: collected %d rows that are not the %d hits", what, len(rows), len(want))
	}
}

func TestSearchAgreesWithOracle(t *testing.T) {
	eachChain(t, func(r *rig, c *chainSample, result *engine.Result) {
		rows, written := c.markedRows(), []rune(r.export(result, spec.CSV)+"k")
		for range 4 {
			// A piece of the CSV may be part of a cell, or reach into its quoting or the next cell.
			start := c.IntN(len(written))
			text := string(written[start:min(start+c.IntN(6), len(written))])
			text = pick(c.sample, text, strings.ToUpper(text))
			keep := pick(c.sample, nil, c.Perm(len(result.Columns))[c.IntN(len(result.Columns)):])
			want := containing(rows, text, keep)
			r.checkSearch(result, text, keep, pick(c.sample, 0, c.IntN(len(want)+2)), want)
		}
	})
}

func TestSearchSeesCellsAsUsersDo(t *testing.T) {
	r := newRig(t)
	left := "id,a,b\n0,Straße,x\n1,\"say \"\"hi\"\"\",y\n2,\"one,two\",z\n3,one,two\n4,\"up\ndown\",ÉCOLE\n5,e\u0301cole,Σοφός\n6,ecole,\n"
	result := r.run(r.job(left, "id\n0\n", spec.Options{How: spec.LeftJoin}))
	for text, want := range map[string][]int64{"STRASSE": {0}, "ß": {0}, `"`: {1}, `""`: nil, `y "HI"`: {1}, "e,t": {2}, ",": {2}, "p\nd": {4}, "x\n1": nil,
		"école": {4, 5}, "ecole": {6}, "ΣΟΦΌΣ": {5}, " two ": {2, 3}, "": {0, 1, 2, 3, 4, 5, 6}} {
		var got []int64
		for _, row := range must(must(result.Search(t.Context(), text, nil, nil))(t).Window(t.Context(), 0, 9))(t) {
			got = append(got, row.Number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got the rows %v, want %v", text, got, want)
		}
	}
}

// longResult has parts of several megabytes, and so many stretches.
func (r *rig) longResult() *engine.Result {
	left := lines("id,n,note", 60_000, func(i int) string {
		return fmt.Sprintf("k%d,n%d,\"%s\"", i%7, i, strings.Repeat([]string{"plain ", "a,\"\"b\"\"\n", "Ünï "}[i%3], i%50))
	})
	return r.run(r.job(left, "id\nk1\nk2\n", spec.Options{How: spec.LeftJoin, SplitSize: 5 << 20}))
}

func TestSearchOfLongResult(t *testing.T) {
	r := newRig(t)
	result := r.longResult()
	rows := must(result.Window(t.Context(), 0, 1<<20))(t)
	for _, row := range rows {
		if matched := row.Cells[0] == "k1" || row.Cells[0] == "k2"; matched != (row.Lacks == nil) {
			t.Fatalf("row %d has the marks %v", row.Number, row.Lacks)
		}
	}
	for _, text := range []string{"K3", "999", "n59999", `"b"`, "ünÏ", "none"} {
		want := containing(rows, text, nil)
		r.checkSearch(result, text, nil, len(want)*2/3, want)
	}
}

func TestCancelledSearchLeavesOnlyBriefTasks(t *testing.T) {
	r := newRig(t)
	result := r.longResult()
	ctx, cancel := context.WithCancel(t.Context())
	inner, blobs := r.Executor, r.store.Len()
	var started atomic.Int64
	r.Executor = executorFunc(func(ctx context.Context, worker int, request executor.Request) ([]byte, error) {
		if !request.Brief {
			t.Error("a task would cost its worker")
		}
		started.Add(1)
		cancel()
		return inner.Run(ctx, worker, request)
	})
	if _, err := result.Search(ctx, "k", nil, nil); !errors.Is(err, context.Canceled) || started.Load() > int64(r.Workers) || r.store.Len() != blobs {
		t.Errorf("got %v after %d tasks, and %d more blobs", err, started.Load(), r.store.Len()-blobs)
	}
}

func TestHitsExportInEveryFormat(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("id,a\n1,x\n2,y\n", "id,b\n1,z\n", spec.Options{How: spec.LeftJoin}))
	for text, want := range map[string]string{"Y": "id,a,b\n2,y,\n", "none": "id,a,b\n"} {
		collected := must(must(result.Search(t.Context(), text, nil, nil))(t).Collect(t.Context()))(t)
		if got := r.export(collected, spec.CSV); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		for _, format := range spec.Choices["format"] {
			r.export(collected, spec.Format(format))
		}
	}
}

func TestSearchRefusesWhatIsNotThere(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("id,a\n1,x\n", "id,b\n1,y\n", spec.Options{}))
	_, noColumn := result.Search(t.Context(), "x", []int{3}, nil)
	found := must(result.Search(t.Context(), "x", nil, nil))(t)
	_, negative := found.Window(t.Context(), -1, 1)
	found.Close()
	_, closed := found.Window(t.Context(), 0, 1)
	if errs := []error{noColumn, negative, closed}; slices.Contains(errs, nil) {
		t.Errorf("got %v, want three faults", errs)
	}
}
