package engine_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

func (r *rig) checkTree(s *treeSample) *engine.Result {
	r.t.Helper()
	result, err := r.Run(r.t.Context(), s.job(r))
	if err != nil {
		r.t.Fatalf("%v: %v", s, err)
	}
	r.sameText(s.sample, "the result", r.export(result, spec.CSV), s.result.csv())
	return result
}

func TestTreesAgreeWithOracle(t *testing.T) {
	for seed := range uint64(400) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r, s := newRig(t), newTreeSample(seed, 24)
			if s.oneIn(3) {
				r.isolate(1 << s.IntN(13))
			}
			if s.oneIn(3) {
				r.disturb(seed)
			}
			r.checkTree(s).Close()

			var stream bytes.Buffer
			job := s.job(r)
			job.Stream = &stream
			r.run(job).Close()
			r.sameText(s.sample, "the stream", stream.String(), s.result.csv())
			r.wantEmptyStore()
		})
	}
}

func TestTreesInTinyMemory(t *testing.T) {
	for seed := range uint64(40) {
		r, s := newRig(t), newTreeSample(seed, []int{150, 600}[seed%2])
		r.Memory = 2 << 10 << s.IntN(4)
		r.checkTree(s).Close()
		r.wantEmptyStore()
	}
}

func TestTheWayBackAndTheWayForwardMeet(t *testing.T) {
	followed := 0
	for seed := range uint64(80) {
		r, s := newRig(t), newTreeSample(seed, 12)
		result := r.checkTree(s)
		if result.Count == 0 {
			continue
		}
		row := s.Int64N(result.Count)
		for _, visit := range must(result.WayBack(t.Context(), row))(t) {
			if visit.Kind != "" || visit.Rows == nil {
				continue
			}
			origin := pick(s.sample, visit.Rows...)
			r.same(s.sample, "a table's row", origin.Cells, s.sources[visit.Table].rows[origin.Number])
			way := must(result.WayForward(t.Context(), visit.Table, origin.Number))(t)
			if !slices.ContainsFunc(way[len(way)-1].Rows, func(end engine.Row) bool { return end.Number == row }) {
				t.Errorf("%v: row %d of table %d made row %d, but ends in %+v", s, origin.Number, visit.Table, row, way[len(way)-1])
			}
			followed++
		}
		result.Close()
		r.wantEmptyStore()
	}
	if followed < 50 {
		t.Errorf("only %d rows were followed", followed)
	}
}
