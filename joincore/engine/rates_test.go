package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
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
	last := len(job.Options.Then)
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
	known := map[bool]int{}
	for seed := range uint64(600) {
		r, c := newRig(t), newChainSample(seed, 30)
		c.options = c.choices()
		for number, step := range c.steps {
			got := must(r.MatchRates(t.Context(), c.job(r), number, [][]spec.KeyPair{step.choices.On}))(t)[0]
			rows := float64(step.kept[spec.Left].count())
			if got.Share == -1 && (number > 0 || rows == 0) {
				continue
			}
			known[number > 0]++
			if want := 1 - float64(step.unmatched(spec.Left).count())/rows; !got.Exact || !(math.Abs(got.Share-want) < 1e-9) {
				t.Errorf("seed %d, step %d: got %+v, want %v, for %q", seed, number, got, want, c.options.Args())
			}
		}
		r.wantEmptyStore()
	}
	if known[true] < 50 {
		t.Errorf("only %d rates of later steps were known", known[true])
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

func TestRatesFollowEarlierSteps(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	// Most orders are from the first few customers, whose lands and items are the known ones.
	orders := lines("customer,item", 60_000, func(int) string {
		customer := random.IntN(1 + random.IntN(1000))
		return fmt.Sprintf("C%d,I%d", customer, customer/10)
	})
	customers := lines("customer,land", 900, func(i int) string { return fmt.Sprintf("C%d,L%d", i%700, i%700/10) })
	known := lines("item,land", 20, func(i int) string { return fmt.Sprintf("I%d,L%d", i, i) })
	for _, choices := range []string{"then on:item", "then on:land", "how:inner then on:item", "match:last where:land!=L0 then on:land", "how:semi sort:item then on:item"} {
		r.wantTrueRate(choices, r.chain("on:customer "+choices, orders, customers, known), false)
	}
	for _, choices := range []string{
		"then on:item on:land", "status:s then on:s=item", "group-by:item then on:item", "how:full then on:item",
		"null:L1 then on:land", "where:land=L60 then on:item", "status:s where:s=both then on:item",
	} {
		if got := r.rate(r.chain("on:customer "+choices, orders, customers, known)); got != (report.Rate{Share: -1}) {
			t.Errorf("%s: got %+v", choices, got)
		}
	}
	if got := r.rate(r.chain("on:customer then on:item", orders, orders, known)); got.Share != -1 {
		t.Errorf("an exploding join gives %+v", got)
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
		_, err := r.MatchRates(t.Context(), r.chain("on:k then", plain, plain, plain+"3,c,d\n4,e\n"), 1, [][]spec.KeyPair{parseChoices(t, key).On})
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
