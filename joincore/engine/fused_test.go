package engine_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

func TestAGroupOfBlanksIsWrittenAsOtherBlanksAre(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:k group-by:team total:count", "k,team\n1,\n2,red\n", "k\n1\n"))
	if got, want := r.export(result, spec.CSV), "team,count\n,1\nred,1\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The rows of a fused step are read a word at a time, up to the very end of the task's buffer.
func TestFusedStepsTakeRowsThatFillTheBuffer(t *testing.T) {
	for size := range 70 {
		for _, choices := range []string{"where:v!=y", "group-by:k,v"} {
			r := newRig(t)
			r.isolate(1)
			table := "k,v\n1," + strings.Repeat("x", size) + "\n"
			if got := r.export(r.run(r.chain("on:k order:key "+choices, table, "k\n1\n")), spec.CSV); got != table {
				t.Errorf("%s: got %q, want %q", choices, got, table)
			}
		}
	}
}
