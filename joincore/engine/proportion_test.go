package engine_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// awkwardJobs make two tables of a given size, which a careless join would take the square of.
var awkwardJobs = map[string]func(size int) (left, right string){
	"timestamps of one day": func(size int) (string, string) {
		stamp := func(ms int) string {
			return fmt.Sprintf("2025-01-05 %02d:%02d:%02d.%03d", ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
		}
		return lines("t", size, func(i int) string { return stamp(200*i + 1) }), lines("t", 10*size, func(i int) string { return stamp(20 * i) })
	},
	"spellings of one key": func(size int) (string, string) {
		spelling := func(n int) string {
			return strings.NewReplacer("0", "a", "1", "A").Replace(fmt.Sprintf("%020b", n))
		}
		return lines("k", size, func(i int) string { return spelling(2*i + 1) }), lines("k", 10*size, func(i int) string { return spelling(2 * i) })
	},
	"a stray cell in the last column": func(size int) (string, string) {
		commas := strings.Repeat(",", size)
		return "k\n1\n", "k,v" + commas + "\n1,a" + commas + "\n2,b" + commas + "stray\n"
	},
	"columns of one name": func(size int) (string, string) {
		return "k,v\n1,a\n", "k" + strings.Repeat(",v", size) + "\n1" + strings.Repeat(",b", size) + "\n"
	},
	"long unmatched keys": func(size int) (string, string) {
		return lines("k", size, func(i int) string { return fmt.Sprint(i, strings.Repeat("x", 10_000)) }), "k\nX\n"
	},
}

func BenchmarkAwkwardJobs(b *testing.B) {
	for name, tables := range awkwardJobs {
		for _, size := range []int{1_000, 10_000} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				r := newRig(b)
				left, right := tables(size)
				job := r.job(left, right, spec.Options{Memory: 32 << 20})
				b.SetBytes(int64(len(left) + len(right)))
				b.ReportAllocs()
				for b.Loop() {
					result := r.run(job)
					r.export(result, spec.CSV)
					result.Close()
				}
			})
		}
	}
}

// Allocations stand in for work here: unlike time, they are the same on every machine.
func TestAwkwardJobsCostInProportionToTheirSize(t *testing.T) {
	for name, tables := range awkwardJobs {
		var objects, bytes [2]uint64
		for i, size := range []int{500, 2_000} {
			r := newRig(t)
			left, right := tables(size)
			job := r.job(left, right, spec.Options{Memory: 32 << 20, Mappers: 1})
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			r.export(r.run(job), spec.CSV)
			runtime.ReadMemStats(&after)
			objects[i], bytes[i] = after.Mallocs-before.Mallocs, after.TotalAlloc-before.TotalAlloc
		}
		if objects[1] > 6*objects[0] || bytes[1] > 6*bytes[0] {
			t.Errorf("%s: four times the size takes %d allocations for %d, and %d bytes for %d", name, objects[1], objects[0], bytes[1], bytes[0])
		}
	}
}

func TestLongKeysDoNotPileUp(t *testing.T) {
	const budget = 8 << 20
	r := newRig(t)
	var tried, tallied atomic.Int64
	r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
		reply, err := work()
		switch t.Op {
		case "try-rules":
			size, _ := shuffle.Total(argsOf[struct{ Sample []shuffle.Segment }](t).Sample)
			tried.Store(size)
		case "count-misses":
			tallied.Add(int64(len(reply)))
		}
		return reply, err
	})
	left, right := awkwardJobs["long unmatched keys"](2_000)
	r.run(r.job(left, right, spec.Options{Memory: budget}))
	if tried.Load() == 0 || tried.Load() > budget/4 || tallied.Load() > budget/100 {
		t.Errorf("a task tried %d bytes of keys for a hint, and the tallies took %d", tried.Load(), tallied.Load())
	}
}

func TestTidyKeysAreNotReadAgainForHints(t *testing.T) {
	for _, form := range []string{"%d", "K-%04d", "user%d@example.com", "NEW YORK %d", "2025-01-%02d"} {
		r := newRig(t)
		r.intercept(func(sent *task.Task, work func() ([]byte, error)) ([]byte, error) {
			if sent.Op == "try-rules" {
				t.Errorf("keys such as %q were tried with %s", form, sent.Args)
			}
			return work()
		})
		r.run(r.job(lines("k", 20, func(i int) string { return fmt.Sprintf(form, i+1) }), lines("k", 10, func(i int) string { return fmt.Sprintf(form, i+1) }), spec.Options{}))
	}
}

func TestAnUnnamedFirstColumnWithValuesCostsNoSurvey(t *testing.T) {
	r := newRig(t)
	r.intercept(func(sent *task.Task, work func() ([]byte, error)) ([]byte, error) {
		if sent.Op == "survey-width" {
			t.Error("the table was read once more")
		}
		return work()
	})
	r.run(r.job(",k\n0,a\n1,b\n", "k\n0\n", spec.Options{}))
}

func TestTakenNamesAreNumberedAfterTheFirstFew(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:k select:left.*,right.v,right.v,right.v,right.v,right.v", "k,v,v_right_4\n1,a,b\n", "k,v\n1,c\n")
	header, _, _ := strings.Cut(r.export(r.run(job), spec.CSV), "\n")
	if header != "k,v,v_right_4,v_right,v_right_right,v_right_right_right,v_right_5,v_right_6" {
		t.Errorf("got %s", header)
	}
}
