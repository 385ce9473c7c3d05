package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestPlainLeftValuesAreReadOnce(t *testing.T) {
	surveys := func(last string) int {
		r := newRig(t)
		counts := r.countTasks()
		r.run(r.chain("nearest:day=since split-size:200", "day\n"+strings.Repeat("2024-02-29\n", 100)+last, "since\n2024-01-01\n")).Close()
		return counts["survey-keys"]
	}
	if plain, odd := surveys("2024-03-01\n"), surveys("1 March 2024\n"); plain != 1 || odd != 2 {
		t.Errorf("got %d and %d surveys, want 1 and 2", plain, odd)
	}
}

func TestLateValuesSettleTheNotation(t *testing.T) {
	const dates, amounts = "since,name\n2024-01-01,a\n2024-02-01,b\n", "since,name\n1,a\n1000,b\n"
	for _, c := range []struct {
		plain, late, right string
		// want is the first late row of the result or, if the job fails with that kind, words of the fault.
		want string
		kind fault.Kind
	}{
		{"2024-01-15", "01/02/2024\n13/02/2024", dates, "01/02/2024,2024-02-01,b", ""},
		{"2024-01-15", "01/02/2024\n02/13/2024", dates, "01/02/2024,2024-01-01,a", ""},
		{"2024-01-15", "01/02/2024", dates, "01/02/2024", fault.DateOrder},
		{"2024-01-15", "soon", dates, "line 102", fault.Value},
		{"12", "1.200\n1.000.000", amounts, "1.200,1000,b", ""},
		{"12.5", "1.200", amounts, "1.200,1,a", ""},
		{"12", "2024-01-15", amounts, "not an amount", fault.Value},
	} {
		for _, strategy := range []spec.Strategy{spec.MapSide, spec.ReduceSide} {
			r := newRig(t)
			plain := strings.Repeat(c.plain+"\n", 100)
			job := r.chain(fmt.Sprint("nearest:value=since split-size:100 strategy:", strategy), "value\n"+plain+c.late+"\n"+plain, c.right)
			if c.kind != "" {
				r.refuses(job, c.kind, c.want)
				continue
			}
			result := r.run(job)
			rows := strings.Split(r.export(result, spec.CSV), "\n")
			if rows[101] != c.want || len(rows) != 203+strings.Count(c.late, "\n") || result.Report.Left.Unmatched != 0 {
				t.Errorf("%q, %s: got %q among %d rows, want %q", c.late, strategy, rows[101], len(rows), c.want)
			}
			result.Close()
			r.wantEmptyStore()
		}
	}
}
