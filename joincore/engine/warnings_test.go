package engine_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

func TestWarningsAboutKeysAndPairs(t *testing.T) {
	dates, twoColumns := []spec.Rule{spec.Date}, []spec.KeyPair{{Left: "1", Right: "1"}, {Left: "2", Right: "2"}}
	// Among many keys, most are counted without a look at their text.
	filler := lines("id", 50, func(i int) string { return strings.Repeat("k", i+1) + "\n" + strings.Repeat("k", i+1) })
	for name, c := range map[string]struct {
		left, right string
		options     spec.Options
		// want is the start of the one warning, or "".
		want string
	}{
		"multiplied":          {"k\na\nb\nz\n", "k\na\na\nb\nc\nc\nc\n", spec.Options{}, `2 matched left rows became 3 rows, because keys repeat in right.csv: "a" is on 2 rows`},
		"multiplied, full":    {"k\na\nz\n", "k\na\na\nc\n", spec.Options{How: spec.FullJoin}, "1 matched left row became 2 rows"},
		"first match":         {"k\na\n", "k\na\na\n", spec.Options{Match: spec.MatchFirst}, ""},
		"one to many":         {"k\na\n", "k\na\na\n", spec.Options{Expect: spec.OneToMany}, ""},
		"unmatched repeats":   {"k\na\n", "k\na\nc\nc\n", spec.Options{}, ""},
		"NULL":                {"k\nNULL\nNULL\na\n", "k\nNULL\na\n", spec.Options{}, `The key "NULL" paired 2 left rows with 1 right row.`},
		"#N/A among many":     {filler + "#N/A\n", lines("id", 50, func(i int) string { return strings.Repeat("k", i+1) }) + "#N/A\n", spec.Options{}, `The key "#N/A" paired`},
		"a part is n/a":       {"k,l\n7,n/a\n", "k,l\n7,n/a\n", spec.Options{On: twoColumns}, `The key "7 + n/a" paired`},
		"NULL on one side":    {"k\nNULL\na\n", "k\na\nnone\n", spec.Options{}, ""},
		"time of day":         {"k\n2025-01-31\n2025-01-31 04:00\n", "k\n2025-01-31\n", spec.Options{Keys: dates}, `left.csv, line 3: the key "2025-01-31 04:00" was compared by its date alone`},
		"midnight":            {"k\n2025-01-31T00:00:00+01:00\n", "k\n2025-01-31\n", spec.Options{Keys: dates}, ""},
		"no date":             {"k\n2025-01-31\n", "k\n2025-01-31\n31 Maj 2025\n\"\"\n2025-02-30\n", spec.Options{Keys: dates}, `right.csv, line 3: the key "31 Maj 2025" cannot be read as a date, so it was compared as text (2 rows in all).`},
		"no number":           {"k\n7\n\"1,200\"\n", "k\n7\n", spec.Options{Keys: []spec.Rule{spec.Number}}, `left.csv, line 3: the key "1,200" cannot be read as a number`},
		"a date and its shop": {"k,l\n2025-01-31,Ulm\n", "k,l\n31.1.2025,Ulm\n", spec.Options{Keys: dates, On: twoColumns}, ""},
	} {
		for _, plan := range []spec.Options{{}, {Reducers: 2, SplitSize: 9}, {Order: spec.KeyOrder}} {
			r, options := newRig(t), c.options
			options.Reducers, options.SplitSize, options.Order = plan.Reducers, plan.SplitSize, plan.Order
			got := r.run(r.job(c.left, c.right, options)).Report.Warnings
			if len(got) != min(len(c.want), 1) || !strings.HasPrefix(strings.Join(got, ""), c.want) {
				t.Errorf("%s, %v: got %q", name, options.Args(), got)
			}
		}
	}
}

func TestATestAgainstAColumnsNameIsPointedOut(t *testing.T) {
	r := newRig(t)
	r.gives(r.chain("alone where:a!=b", "a,b\n1,1\n1,2\n"), spec.CSV, "a,b\n1,1\n1,2\n", `"a" was tested against the text "b"`)
}
