package engine_test

import (
	"fmt"
	"testing"

	"mrjoin/joincore/spec"
)

func TestReasonsForUnmatchedRows(t *testing.T) {
	const days, sizes = "k,v\na,2025-03-10\na,2025-03-30\nb,\n", "k,v\na,10\na,20\n"
	const ranges, names = "k,v,to\na,10,20\na,30,40\na,26,22\nb,9,1\n", "k,v\na,INV-1\nb,INV-2\n"
	// The last row of left is the only one without a partner.
	for _, c := range []struct{ choices, left, right, want string }{
		{"nearest:v within:3d", "a,2025-03-19", days, `the nearest "v" is 9 days earlier, and the limit is 3 days`},
		{"nearest:v within:1h direction:either", "a,2025-03-29 21:58:30", days, `the nearest "v" is 2 hours 1 minute 30 seconds later, and the limit is 1 hour`},
		{"nearest:v within:0", "a,2025-03-10 00:00:00.25", days, `the nearest "v" is 0.25 seconds earlier, and the limit is 0`},
		{"nearest:v", "a,2025-03-09", days, `no "v" is earlier; the nearest is 1 day later`},
		{"on:k nearest:v direction:after", "a,20.5", sizes, `no "v" for its "k" is higher; the nearest is 0.5 lower`},
		{"on:k nearest:v", "b,2025-03-19", days, `no right row with any "v" has its "k"`},
		{"nearest:v", "a,5", "k,v\n", `no right row has any "v"`},
		{"nearest:v", "a,", sizes, "a cell of its key is blank"},
		{"on:k nearest:v", ",15", sizes, "a cell of its key is blank"},
		{"nearest:v match:once", "a,10\na,11", sizes, "the right rows within its reach were paired with closer or earlier rows"},
		{"between:v=v,to", "a,5", ranges, "the first range starts at 10"},
		{"between:v=v,to", "a,25", ranges, "one range ends at 20, and the next starts at 30"},
		{"on:k between:v=v,to", "a,41", ranges, `the last range for its "k" ends at 40`},
		{"between:v=v,to exclude-high:true", "a,40", ranges, "the last range ends just before 40"},
		{"between:v=v,v", "a,2025-03-31", "k,v\na,2025-03-30\n", "the last range ends at 2025-03-30"},
		{"on:k between:v=v,to", "b,5", ranges, `there is no range for its "k" that could hold a value`},
		{"between:v=v,to match:once", "a,11\na,12", ranges, "the one right row that fits it was paired with another row"},
		{"contains:v", "a,paid INV-12", names, `it holds no "v" as whole words`},
		{"on:k contains:v", "a,paid INV-2", names, `it holds no "v" for its "k" as whole words`},
		{"on:k contains:v", "c,paid INV-2", names, `no right row with any "v" has its "k"`},
		{"contains:v match:once", "a,INV-1\na,INV-1 and INV-2", names, `the longest "v" that it holds was paired with an earlier row`},
		{"on:k match:once", "a,1\na,2\na,3", sizes, "the 2 right rows that fit it were paired with other rows"},
		{"on:k match:once", "c,1", sizes, `no right row has its "k"`},
	} {
		for _, plan := range []string{"", " strategy:reduce split-size:8"} {
			r := newRig(t)
			got := r.run(r.chain(c.choices+plan, "k,v\n"+c.left+"\n", c.right)).Report.Reasons
			if len(got) != 1 || got[0].Why != c.want {
				t.Errorf("%s%s, %q: got %+v, want %s", c.choices, plan, c.left, got, c.want)
			}
		}
	}
}

func TestAReasonNamesItsLineOrElseItsRow(t *testing.T) {
	const left, right = "v,note\n1,left out\n7,\"two\nlines\"\n\n2,x\n", "v\n5\n"
	for choices, want := range map[string]string{
		"nearest:v left-where:v>1":                    `left.csv, line 6 ("2")`,
		"nearest:v left-where:v>1 split-size:8":       `left.csv, line 6 ("2")`,
		"on:v how:anti left-where:v>1 then nearest:v": `Row 2 ("2")`,
	} {
		r := newRig(t)
		job := r.chain(choices, left, right, right)
		job.Then = job.Then[:len(job.Options.Then)]
		if got := r.run(job).Report.Reasons; len(got) != 1 || got[0].Sentence() != want+`: no "v" is lower; the nearest is 3 higher.` {
			t.Errorf("%s: got %+v", choices, got)
		}
	}
}

func TestOnlyTheFirstReasonsAreReported(t *testing.T) {
	r := newRig(t)
	var rows []int64
	for _, reason := range r.run(r.chain("nearest:v within:0 split-size:8", lines("v", 50, func(i int) string { return fmt.Sprint(i) }), "v\n0\n2\n")).Report.Reasons {
		rows = append(rows, reason.Row)
	}
	if fmt.Sprint(rows) != "[1 3 4]" {
		t.Errorf("got the rows %v", rows)
	}
	if got := r.run(r.job("v\n1\n", "v\n2\n", spec.Options{})).Report.Reasons; got != nil {
		t.Errorf("a join by equal keys has the reasons %+v", got)
	}
}
