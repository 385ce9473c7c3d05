package engine_test

import (
	"fmt"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// picked also counts the repeated keys.
func (j joinOracle) picked(side spec.Side, among engine.Among) (t relation, keys int64) {
	t = j.kept[side]
	t.rows = nil
	for i, row := range j.kept[side].rows {
		matched, twins := j.partners(side, i) != nil, j.having(side, side, i)
		switch {
		case among == engine.Matched && matched, among == engine.Unmatched && !matched, among == engine.BlankKeys && j.blank[side][i]:
			t.rows = append(t.rows, row)
		case among == engine.RepeatedKeys && len(twins) > 1 && twins[0] == i:
			keys++
			for _, twin := range twins {
				t.rows = append(t.rows, j.kept[side].rows[twin])
			}
		}
	}
	return t, keys
}

func TestPicksAgreeWithOracleAndReport(t *testing.T) {
	eachChain(t, func(r *rig, c *chainSample, result *engine.Result) {
		step, side := c.IntN(len(c.steps)), spec.Side(c.IntN(2))
		told := result.Report.Steps[step].Table(side)
		for among, count := range map[engine.Among]int64{engine.Matched: told.Matched, engine.Unmatched: told.Unmatched,
			engine.BlankKeys: told.BlankKeys, engine.RepeatedKeys: told.RepeatedKeys} {
			what := fmt.Sprintf("the %s rows on the %s of step %d", among, side, step+1)
			picked := must(result.Pick(t.Context(), step, side, among))(r.t)
			want, counted := c.steps[step].picked(side, among)
			if among != engine.RepeatedKeys {
				counted = want.count()
			}
			r.sameText(c.sample, what, r.export(picked, spec.CSV), want.csv())
			found := must(picked.Search(t.Context(), "", nil, nil))(r.t)
			r.same(c.sample, what, []int64{count, picked.Count, found.Count}, []int64{counted, want.count(), want.count()})
			picked.Close()
		}
	})
}

func TestRepeatedKeysBeyondMemory(t *testing.T) {
	const rows, keys = 30_000, 10_000
	r := newRig(t)
	r.Memory = 64 << 10
	// Half of the rows share one key, which no task can hold.
	key := func(i int) string { return fmt.Sprint("k", i%2*(i%(2*keys))) }
	result := r.run(r.job(lines("id,n", rows, func(i int) string { return fmt.Sprint(key(i), ",", i) }), "id,name\nk1,ann\n", spec.Options{}))
	got := must(must(result.Pick(t.Context(), 0, spec.Left, engine.RepeatedKeys))(t).Rows(t.Context(), rows/2-1, 4))(t)
	if want := "[[k0 29998] [k1 1] [k1 20001] [k3 3]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestPickRefusesWhatIsNotThere(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("id,a\n1,x\n", "id,b\n1,y\n", spec.Options{}))
	_, noRows := result.Pick(t.Context(), 0, spec.Left, "odd")
	_, noStep := result.Pick(t.Context(), 1, spec.Left, engine.Matched)
	alone := r.run(engine.NewJob(spec.Options{NoJoin: true}, r.table("left.csv", "id\n1\n")))
	_, noJoin := alone.Pick(t.Context(), 0, spec.Left, engine.Matched)
	for _, err := range []error{noRows, noStep, noJoin} {
		if err == nil || fault.From(err).Kind != fault.Usage {
			t.Errorf("got %v, want a fault of usage", err)
		}
	}
}
