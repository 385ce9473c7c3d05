package engine_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

func TestDropLeavesOutJustTheNamedColumns(t *testing.T) {
	const left, right = "k,a,b\n1,x,y\n", "k,c\n1,z\n"
	r := newRig(t)
	for choices, want := range map[string]string{"on:k drop:a,c": "k,b\n1,y\n", "on:k group-by:c total:count drop:count": "c\nz\n"} {
		if got := r.export(r.run(r.chain(choices, left, right)), spec.CSV); got != want {
			t.Errorf("%s gives %q", choices, got)
		}
	}
	for choices, want := range map[string]string{"on:k drop:k,a,b,c": "every column", "on:k drop:a keep:b": "only one", "on:k drop:d": `no column "d"`} {
		if _, err := r.Run(t.Context(), r.chain(choices, left, right)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", choices, err)
		}
	}
}
