package engine_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// eachChain runs random chains under random plans. check must close what it opens.
func eachChain(t *testing.T, check func(r *rig, c *chainSample, result *engine.Result)) {
	for seed := range uint64(chainSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, c := newRig(t), newChainSample(seed, []int{24, 24, 24, 150}[seed%4])
			if c.refused {
				return
			}
			if c.oneIn(3) {
				r.isolate(1 << c.IntN(13))
			}
			c.choosePlan()
			if seed%8 == 3 {
				r.Memory, c.options.Strategy, c.options.SplitSize = 4<<10, spec.Auto, 0
			}
			result := r.run(c.job(r))
			check(r, c, result)
			result.Close()
			r.wantEmptyStore()
		})
	}
}

// markedRows is the oracle's result with its marks. Each row takes its number through the filter and the sort in a last cell.
func (c *chainSample) markedRows() []engine.Row {
	var rows []engine.Row
	for number, step := range c.steps {
		left := withNumbers(step.inputs[spec.Left]).where(step.choices.LeftWhere)
		ordered := withNumbers(step.joined).where(step.choices.Where)
		before := rows
		rows = make([]engine.Row, len(step.result.rows))
		for i, cells := range step.result.rows {
			rows[i] = engine.Row{Number: int64(i), Cells: cells}
		}
		if step.hasTotals() {
			continue
		}
		for i, row := range ordered.sorted(step.choices.Sort).rows {
			pair := step.pairs[numberOf(row)]
			if number > 0 && pair[spec.Left] >= 0 {
				rows[i].Lacks = slices.Clone(before[numberOf(left.rows[pair[spec.Left]])].Lacks)
			}
			if side := slices.Index(pair[:], -1); side >= 0 && !step.choices.How.Filters() {
				rows[i].Lacks = append(rows[i].Lacks, engine.StepSide{Step: number, Side: spec.Side(side)})
			}
		}
	}
	return rows
}

func withNumbers(t relation) relation {
	t.rows = slices.Clone(t.rows)
	for i, row := range t.rows {
		t.rows[i] = append(slices.Clip(row), strings.Repeat("|", i))
	}
	return t
}

func numberOf(row []string) int { return len(row[len(row)-1]) }

func (r *rig) sameRows(what string, got, want []engine.Row) {
	r.t.Helper()
	if len(got) != len(want) {
		r.t.Fatalf("%s: got %d rows, want %d", what, len(got), len(want))
	}
	for i, row := range got {
		if row.Number != want[i].Number || !slices.Equal(row.Cells, want[i].Cells) || !slices.Equal(row.Lacks, want[i].Lacks) {
			r.t.Fatalf("%s, row %d:\n got %#v\nwant %#v", what, i, row, want[i])
		}
	}
}

func windowOf(rows []engine.Row, first, count int) []engine.Row {
	return rows[min(first, len(rows)):min(first+count, len(rows))]
}

func TestMarksAgreeWithOracle(t *testing.T) {
	reached := map[string]int{}
	eachChain(t, func(r *rig, c *chainSample, result *engine.Result) {
		tasks, want := r.countTasks(), c.markedRows()
		first, count := c.IntN(len(want)+2), c.IntN(9)
		r.sameRows(fmt.Sprint(c), must(result.Window(t.Context(), int64(first), count))(r.t), windowOf(want, first, count))
		r.sameRows(fmt.Sprint(c), must(result.Window(t.Context(), 0, len(want)+1))(r.t), want)
		for op := range tasks {
			reached[op]++
		}
	})
	if reached["survey-nulls"] < 10 || reached["store-statuses"] < 10 || reached["sort-map"] < 10 {
		t.Errorf("too few chains reach each way to the marks: %v", reached)
	}
}

func lacksOf(rows []engine.Row) string {
	var lacks [][]engine.StepSide
	for _, row := range rows {
		lacks = append(lacks, row.Lacks)
	}
	return fmt.Sprint(lacks)
}

func TestMarksCostOnlyWhatTheyMust(t *testing.T) {
	for _, test := range []struct {
		name, choices, right string
		surveys, reruns      int
	}{
		{"a lookup", "", "id,name,note\n1,ann,\n2,,late\n", 1, 0},
		{"a status column", "status:found", "id,name\n1,ann\n2,\n", 0, 0},
		{"a null text", "null:none", "id,name\n1,ann\n2,\n", 1, 0},
		{"a blank partner", "", "id,name\n1,ann\n2,\n", 1, 1},
		{"only a key", "", "id\n1\n2\n", 0, 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t)
			result := r.run(r.chain("on:id how:left "+test.choices, "id,item\n1,tea\n2,jam\n3,oil\n", test.right))
			tasks := r.countTasks()
			for range 2 {
				if got := lacksOf(must(result.Window(t.Context(), 0, 9))(t)); got != "[[] [] [{0 right}]]" {
					t.Errorf("got the marks %s", got)
				}
			}
			if tasks["survey-nulls"] != test.surveys || tasks["probe"] != test.reruns {
				t.Errorf("got the tasks %v, want %d surveys and %d joins", tasks, test.surveys, test.reruns)
			}
		})
	}
}

func TestWorkOnMarksOutlastsItsWindow(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:id how:left", "id,item\n1,tea\n3,oil\n", "id\n1\n"))
	ctx, cancel := context.WithCancel(t.Context())
	tasks, gaveUp := r.countTasks(), make(chan struct{})
	r.onEach(func(op string) {
		if op == "probe" {
			cancel()
			<-gaveUp
		}
	})
	if _, err := result.Window(ctx, 0, 9); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from a cancelled window", err)
	}
	close(gaveUp)
	if got := lacksOf(must(result.Window(t.Context(), 0, 9))(t)); got != "[[] [{0 right}]]" || tasks["probe"] != 1 {
		t.Errorf("got the marks %s after the tasks %v", got, tasks)
	}
}

func TestClosingEndsWorkOnMarks(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:id how:left", "id,item\n1,tea\n3,oil\n", "id\n1\n"))
	r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
		if t.Op == "store-statuses" {
			defer result.Close()
		}
		return work()
	})
	must(result.Window(t.Context(), 0, 9))(t)
	r.wantEmptyStore()
}

func TestRowsOutliveTheirInputs(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:id how:left", "id,item\n1,tea\n3,oil\n", "id,name\n1,\n2,bob\n")
	result := r.run(job)
	r.store.Add(job.Right.Files[0].Blob, func() (storage.Blob, error) { return nil, fault.InputChanged("right.csv") })
	rows := must(result.Window(t.Context(), 0, 9))(t)
	if got := lacksOf(rows); got != "[[] []]" {
		t.Errorf("got the marks %s, which cannot be known", got)
	}
	for _, row := range rows {
		if row.Unmarked == nil || row.Unmarked.File != "right.csv" {
			t.Errorf("row %d gives %v as the reason", row.Number, row.Unmarked)
		}
	}
}
