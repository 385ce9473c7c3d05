package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// rate is that of a job's last step on its own key.
func (r *rig) rate(job engine.Job) report.Rate {
	r.t.Helper()
	last := len(job.Options.Stages()) - 1
	rates := must(r.MatchRates(r.t.Context(), job, last, [][]spec.KeyPair{job.Options.Step(last).On}))(r.t)
	r.wantEmptyStore()
	return rates[0]
}

// wantTrueRate compares the estimate with a run.
func (r *rig) wantTrueRate(name string, job engine.Job, exact bool) {
	r.t.Helper()
	got, result := r.rate(job), r.run(job)
	defer result.Close()
	want := float64(result.Report.Left.Matched) / float64(result.Report.Left.Rows)
	r.t.Logf("%s: %.4f for %.4f", name, got.Share, want)
	if off := math.Abs(got.Share - want); off > 0.02 || got.Exact != exact || exact && off > 1e-9 {
		r.t.Errorf("%s: got %+v, want %.4f", name, got, want)
	}
}

func TestRatesOfSmallChainsAgreeWithTheOracle(t *testing.T) {
	for seed := range uint64(300) {
		r, c := newRig(t), newChainSample(seed, 30)
		c.options = c.choices()
		for number, step := range c.steps {
			got := must(r.MatchRates(t.Context(), c.job(r), number, [][]spec.KeyPair{step.choices.On}))(t)[0]
			want := report.Rate{Share: -1}
			if rows := float64(step.kept[spec.Left].count()); number == 0 && rows > 0 {
				want = report.Rate{Share: 1 - float64(step.unmatched(spec.Left).count())/rows, Exact: true}
			}
			if got.Exact != want.Exact || !(math.Abs(got.Share-want.Share) < 1e-9) {
				t.Errorf("seed %d, step %d: got %+v, want %+v, for %q", seed, number, got, want, c.options.Args())
			}
		}
		r.wantEmptyStore()
	}
}

func TestRatesComeFromTheWholeOfBothTables(t *testing.T) {
	const rows = 100_000
	r := newRig(t)
	// The rows without a partner come first and are the longest, and the right table runs backwards.
	row := func(i int) string {
		return fmt.Sprintf("K%d,%d,\"%s\"", i, i, strings.Repeat("pad\n", 30*max(1-i/10_000, 0)))
	}
	left := lines("k,n,pad", rows, row)
	right := lines("k", rows*9/10, func(i int) string { return fmt.Sprint("K", rows-1-i) })
	r.wantTrueRate("sorted", r.chain("on:k", left, right), false)
	r.wantTrueRate("a narrow filter", r.chain("on:k left-where:n<15000 left-where:n>=5000", left, right), false)
	r.wantTrueRate("a narrower filter", r.chain("on:k left-where:n<12000 left-where:n>=9000", left, right), true)
	r.wantTrueRate("a rule", r.chain("on:k keys:ignore-case right-where:k~7", left, strings.ToLower(right)), false)
	job := r.chain("on:k", "", right)
	job.Left = r.months(lines("k,n,pad", 9000, row), lines("k,n,pad", 30_000, func(i int) string { return row(i + 50_000) }))
	r.wantTrueRate("two files", job, false)
}

func TestRatesAreKnownForTablesThatAreAtMostFiltered(t *testing.T) {
	r := newRig(t)
	const left, right = "k,n\na,1\nb,2\nc,3\nd,4\n", "k,m\na,1\nb,5\nd,6\n"
	for _, choices := range []string{"alone where:n>1 then on:k", "[ where:m>1 ] on:k", "alone rename:k=id then alone where:n<4 then [ where:m<6 ] on:id=k"} {
		r.wantTrueRate(choices, r.chain(choices, left, right), true)
	}
	for _, choices := range []string{"alone group-by:k then on:k", "[ sort:m ] on:k"} {
		if got := r.rate(r.chain(choices, left, right)); got != (report.Rate{Share: -1}) {
			t.Errorf("%s: got %+v", choices, got)
		}
	}
}

func TestAllKeysShareOneReadingOfEachTable(t *testing.T) {
	r := newRig(t)
	job := r.chain("keys:date left-combine:ab=a,b", "a,b,day,odd\nx,y,13/02/2025,03/02/2025\nx,z,03/02/2025,\n,y,,\nq,q,,\n", "a,b,c,day\nx,y,x z,2025-02-03\nw,q,,\n")
	var keys [][]spec.KeyPair
	for _, key := range []string{"on:a", "on:b", "on:a on:b", "on:a=b", "on:ab=c", "on:day", "on:odd=day"} {
		keys = append(keys, parseChoices(t, key).On)
	}
	counts := r.countTasks()
	got := fmt.Sprint(must(r.MatchRates(t.Context(), job, 0, keys))(t))
	if got != "[{0.5 true} {0.75 true} {0.25 true} {0.25 true} {0.25 true} {0.25 true} {-1 false}]" || counts["rate-sample"] != 1 || counts["rate-lookup"] != 1 {
		t.Errorf("got %s from %v", got, counts)
	}
}

func TestRatesReturnFaults(t *testing.T) {
	r := newRig(t)
	const plain = "k,v\n1,a\n2,b\n"
	for key, kind := range map[string]fault.Kind{"on:k": fault.BadRow, "on:gone": fault.Column, "": fault.Usage} {
		_, err := r.MatchRates(t.Context(), r.chain("alone then", plain, plain+"3,c,d\n4,e\n"), 1, [][]spec.KeyPair{parseChoices(t, key).On})
		if failure := fault.From(err); failure.Kind != kind || key != "" && failure.Step != 1 {
			t.Errorf("%q gives %+v", key, *failure)
		}
		r.wantEmptyStore()
	}
}

func TestCancelledRatesLetShortTasksFinish(t *testing.T) {
	r := newRig(t)
	table := lines("k", 100_000, func(i int) string { return fmt.Sprint("key", i) })
	job, inner := r.chain("on:k", table, table), r.Executor
	for stopAt := int32(1); ; stopAt++ {
		ctx, cancel := context.WithCancel(t.Context())
		var started atomic.Int32
		r.Executor = executorFunc(func(taskCtx context.Context, worker int, request executor.Request) ([]byte, error) {
			if started.Add(1) == stopAt {
				cancel()
				if taskCtx.Err() != nil {
					t.Error("a task was cancelled, which costs a page its worker")
				}
			}
			return inner.Run(taskCtx, worker, request)
		})
		_, err := r.MatchRates(ctx, job, 0, [][]spec.KeyPair{job.Options.On})
		cancel()
		r.wantEmptyStore()
		if started.Load() < stopAt {
			break
		}
		if err != nil && !errors.Is(err, context.Canceled) || started.Load() >= stopAt+int32(r.Workers)+1 {
			t.Errorf("cancelled at task %d, it ran %d and gave %v", stopAt, started.Load(), err)
		}
	}
}

func TestCancelledRatesEndALongTask(t *testing.T) {
	r := newRig(t)
	ctx, cancel := context.WithCancel(t.Context())
	r.Executor = executorFunc(func(taskCtx context.Context, _ int, _ executor.Request) ([]byte, error) {
		cancel()
		<-taskCtx.Done()
		return nil, taskCtx.Err()
	})
	job := r.chain("on:k", "k\n1\n", "k\n1\n")
	if _, err := r.MatchRates(ctx, job, 0, [][]spec.KeyPair{job.Options.On}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAJobDoesNotWaitForRates(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:k", "k\n1\n", "k\n1\n")
	var once sync.Once
	r.intercept(func(sent *task.Task, work func() ([]byte, error)) ([]byte, error) {
		if sent.Op == "rate-lookup" {
			once.Do(func() { r.run(job).Close() })
		}
		return work()
	})
	if got := r.rate(job); got.Share != 1 {
		t.Errorf("got %+v", got)
	}
}
