package jsonfile

import (
	"bytes"
	"errors"
	"testing"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// FuzzRows demands the same rows whatever the size of the window.
func FuzzRows(f *testing.F) {
	for _, seed := range []string{`{"a":1}` + "\n" + `{"b":{"c":[1]}}`, `[["k","n"],["a",1],["k","n"]]`, "[1,2]\n[3]", `[{"page":1},[{"k":1}]]`,
		`[{"next":1,"data":[{"k":1}]},{"data":[]}]`, `[[{"k":1}],[]]`, `{"k":{"0":"a"},"n":{"1":2}}`, `{"7":{"k":1}}`,
		`{"columns":["k"],"index":[3],"data":[[1]]}`, `{"data":{"k":1},"errors":[]}`} {
		f.Add([]byte(seed), false)
	}
	f.Fuzz(func(t *testing.T, text []byte, noHeader bool) {
		blob := storage.Bytes(text)
		d, err := Search{Name: "t.json", NoHeader: noHeader}.Find(blob)
		if d == nil || err != nil || d.Doubt != nil {
			return
		}
		job := Job{Document: d, Split: scan.Split{From: d.Start, To: d.End, Exact: true}}
		var small, large bytes.Buffer
		_, bySmall := job.Convert(t.Context(), blob, 3, &small)
		_, byLarge := job.Convert(t.Context(), blob, 1<<20, &large)
		if errors.Is(bySmall, errShort) || byLarge == nil && (bySmall != nil || small.String() != large.String()) {
			t.Errorf("got %q, %v and %q, %v", &small, bySmall, &large, byLarge)
		}
	})
}
