package engine_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestLostDelayedAndRepeatedTasksChangeNoChain(t *testing.T) {
	var allLost []string
	for seed := range uint64(120) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, c := newRig(t), newChainSample(seed, 24)
			if seed%2 == 0 {
				r.isolate(256)
			}
			lost := r.disturb(seed)
			c.choosePlan()
			result := r.checkChain(c, seed%3 == 0)
			allLost = append(allLost, *lost...)
			if result == nil {
				return
			}
			var counted int64
			for _, step := range result.Report.Steps {
				counted += step.Counters.LostAttempts
			}
			duringJob := slices.DeleteFunc(*lost, func(op string) bool { return op == "unmatched" || op == "convert" })
			r.same(c.sample, "lost attempts", counted, int64(len(duringJob)))
		})
	}
	for _, op := range []string{"sort-survey", "sort-map", "sort-reduce", "total", "survey-values", "unmatched"} {
		if !slices.Contains(allLost, op) {
			t.Errorf("no %s task was lost", op)
		}
	}
}

// everyPhase is a chain of faultTable, otherTable and faultTable that has each kind of step twice.
const everyPhase = "on:k left-where:k>3 group-by:k,w total:sum:k sort:w:desc " +
	"then on:k how:full where:k>=5 group-by:v total:mean:sum_k total:distinct:w sort:v reducers:3 split-size:999"

func TestCancelAtEveryTaskOfTheLaterPhases(t *testing.T) {
	r := newRig(t)
	r.Workers = 1
	counts := r.countTasks()
	r.run(r.chain(everyPhase, faultTable, otherTable, faultTable)).Close()
	for _, op := range []string{"survey-values", "total", "sort-survey", "sort-map", "sort-reduce"} {
		// The first is in step 1, and the last in step 2.
		for _, at := range []int{1, counts[op]} {
			r := newRig(t)
			r.useDisk()
			r.Workers = 1
			ctx, cancel := context.WithCancel(t.Context())
			seen := 0
			r.onEach(func(running string) {
				if running == op {
					seen++
				}
				if running == op && seen == at {
					cancel()
				}
			})
			if _, err := r.Run(ctx, r.chain(everyPhase, faultTable, otherTable, faultTable)); !errors.Is(err, context.Canceled) {
				t.Errorf("%s task %d: got %v", op, at, err)
			}
			cancel()
			r.wantEmptyStore()
		}
	}
}

func TestStorageFillsUpInTheLaterPhases(t *testing.T) {
	for _, full := range []error{fault.StorageFull(errors.New("quota")), nil} {
		r := newRig(t)
		r.Memory = 16 << 10
		room := r.limitStore(1<<40, full)
		r.isolate(1 << 10)
		job := r.chain(everyPhase, faultTable, otherTable, faultTable)
		r.run(job).Close()
		needed := 1<<40 - room.Load()
		for twentieths := range int64(19) {
			room.Store(needed * twentieths / 20)
			r.refuses(job, fault.Storage, "no room")
		}
		for _, op := range []string{"total", "sort-map", "sort-reduce"} {
			r.isolate(1 << 10)
			r.onEach(func(running string) {
				if running == op {
					room.Store(0)
				}
			})
			room.Store(1 << 40)
			r.refuses(job, fault.Storage, "no room")
		}
	}
}

func TestUnmatchedRowsThatFailLeaveNothing(t *testing.T) {
	r := newRig(t)
	room := r.limitStore(1<<40, nil)
	r.isolate(1 << 10)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := r.run(r.chain(everyPhase, faultTable, otherTable, faultTable))
	blobs := r.store.Len()

	room.Store(0)
	if _, err := result.Pick(ctx, 0, spec.Left, engine.Unmatched); err == nil || fault.From(err).Kind != fault.Storage {
		t.Errorf("without room: got %v", err)
	}
	room.Store(1 << 40)
	r.onEach(func(string) { cancel() })
	if _, err := result.Pick(ctx, 0, spec.Right, engine.Unmatched); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	if r.store.Len() != blobs {
		t.Errorf("%d blobs became %d", blobs, r.store.Len())
	}
	result.Close()
	r.wantEmptyStore()
}
