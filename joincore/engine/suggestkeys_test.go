package engine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestSuggestKeysForEachStep(t *testing.T) {
	r := newRig(t)
	orders := lines("no,customer", 60, func(i int) string { return fmt.Sprintf("N%d,C%d", i, i%20) })
	customers := lines("customer,land", 20, func(i int) string { return fmt.Sprintf("C%d,L%d", i, i%10) })
	lands := lines("code,name", 10, func(i int) string { return fmt.Sprintf("L%d,Name %d", i, i) })
	for _, c := range []struct {
		choices string
		step    int
		want    string
	}{
		{"on:gone select:left.gone total:wrong then on:gone", 0, "customer"},
		{"right-where:land!=L1 then", 0, "customer"},
		{"then on:gone keep:gone then", 1, "land=code"},
		{"on:customer rename:land=home then", 1, "home=code"},
		{"on:customer select:left.no,right.land,right.land group-by:2 total:count keep:count,1 then", 1, "land=code"},
	} {
		job := r.chain(c.choices, orders, customers, lands)
		before := job.Options.Args()
		candidates := must(r.SuggestKeys(t.Context(), job, c.step))(t)
		if len(candidates) == 0 || candidates[0].Pair.String() != c.want || !reflect.DeepEqual(job.Options.Args(), before) {
			t.Errorf("%s: got %+v, and the choices are now %q", c.choices, candidates, job.Options.Args())
		}
	}
	if _, err := r.SuggestKeys(t.Context(), r.chain("", orders, customers), 1); fault.From(err).Kind != fault.Usage {
		t.Errorf("a step too many gives %v", err)
	}
	r.wantEmptyStore()
}

func TestSuggestKeysDecodesOnlyHeads(t *testing.T) {
	r := newRig(t)
	// Decoding it all would meet the byte at the end, which Windows-1252 lacks.
	large := lines("code,name", 200_000, func(i int) string { return fmt.Sprintf("C%d,caf\xe9", i) }) + "\x81\n"
	job := r.chain("on:code right-encoding:windows-1252 then right-file:2025/feb.csv:encoding=windows-1252", "code\nC1\nC2\nC3\n", large, "")
	job.Then[0] = r.months("", large)
	counts := r.countTasks()
	if candidates := must(r.SuggestKeys(t.Context(), job, 1))(t); len(candidates) == 0 || counts["prepare"] > 0 {
		t.Errorf("got %+v from %v", candidates, counts)
	}
}

func TestSuggestedKeysCanBeJoinedOn(t *testing.T) {
	r, tried := newRig(t), 0
	for seed := range uint64(150) {
		c := newChainSample(seed, 30)
		c.options = c.choices()
		job, last := c.job(r), len(c.steps)-1
		for _, candidate := range must(r.SuggestKeys(t.Context(), job, last))(t) {
			o := job.Options.Step(last)
			*o = spec.Options{Left: o.Left, Right: o.Right, LeftFiles: o.LeftFiles, RightFiles: o.RightFiles, On: []spec.KeyPair{candidate.Pair}}
			if _, err := r.Describe(t.Context(), job); err != nil {
				t.Errorf("seed %d, %s: %v", seed, strings.Join(job.Options.Args(), " "), err)
			}
			tried++
		}
	}
	if tried < 50 {
		t.Errorf("only %d pairs were suggested", tried)
	}
}
