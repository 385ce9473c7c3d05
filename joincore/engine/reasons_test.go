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
		{"on:k nearest:v direction:after", "a,20.5", sizes, `no "v" for "a" is higher; the nearest is 0.5 lower`},
		{"on:k nearest:v", "b,2025-03-19", days, `right.csv has no "v" for "b"`},
		{"nearest:v", "a,5", "k,v\n", `right.csv has no "v"`},
		{"nearest:v", "a,", sizes, `its "v" is blank`},
		{"on:k nearest:v", ",15", sizes, `its "k" is blank`},
		{"nearest:v match:once", "a,10\na,11", sizes, "the rows of right.csv that are near enough have other partners"},
		{"between:v=v,to", "a,5", ranges, "the first range starts at 10"},
		{"between:v=v,to", "a,25", ranges, "one range ends at 20, and the next starts at 30"},
		{"on:k between:v=v,to", "a,41", ranges, `the last range for "a" ends at 40`},
		{"between:v=v,to exclude-high:true", "a,40", ranges, "the last range ends just before 40"},
		{"between:v=v,v", "a,2025-03-31", "k,v\na,2025-03-30\n", "the last range ends at 2025-03-30"},
		{"on:k between:v=v,to", "b,5", ranges, `right.csv has no range for "b" that could hold a value`},
		{"between:v=v,to match:once", "a,11\na,12", ranges, "the one row of right.csv that fits it has another partner"},
		{"contains:v", "a,paid INV-12", names, `it names no "v" of right.csv`},
		{"on:k contains:v", "a,paid INV-2", names, `it names no "v" of right.csv for "a"`},
		{"on:k contains:v", "c,paid INV-2", names, `"c" is not in right.csv`},
		{"contains:v match:once", "a,INV-1\na,INV-1 and INV-2", names, `each "v" that it would take has another partner`},
		{"on:k match:once", "a,1\na,2\na,3", sizes, "the 2 rows of right.csv that fit it have other partners"},
		{"on:k match:once", "c,1", sizes, `"c" is not in right.csv`},
		{"nearest:v exclude-equal:true", "a,10", sizes, `no "v" is lower; the nearest is 10 higher`},
		{"on:k overlaps:v,v=v,to", "a,25", ranges, `no row of right.csv for "a" overlaps it`},
		{"nearest-place:v,v within:5mi", "a,15", sizes, "no row of right.csv lies within 5 mi"},
		{"on:k or on:v", "c,", sizes, `"c" is not in right.csv; its "v" is blank`},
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

func TestEveryRightLeftoverHasAReason(t *testing.T) {
	// The last right row is the only one without a partner.
	for _, c := range []struct{ choices, left, right, want string }{
		{"on:k", "a,1", "a,1,\nLegal,2,", `"Legal" is not in left.csv`},
		{"on:k on:v", "a,1", "a,1,\na,2,", `"a" with "2" is not in left.csv`},
		{"on:k match:once", "a,1", "a,1,\na,2,", "the one row of left.csv that fits it has another partner"},
		{"on:k nearest:v within:2 match:once", "a,9", "a,9,\na,4,", `the nearest "v" for "a" is 5 higher, and the limit is 2`},
		{"between:v=v,to", "a,2", "a,1,3\na,5,6", "no row of left.csv lies in its range"},
		{"between:v=v,to match:first", "a,2", "a,1,3\na,0,6", "no row of left.csv lies in its range, or those that do have other partners"},
		{"contains:v each-key:true", "a,paid I1", "a,I1,\na,I2,", "no row of left.csv names it"},
		{"on:k or on:v", "a,1", "a,2,\nb,1,", `"b" is not in left.csv; the one row of left.csv that fits it has another partner`},
	} {
		r := newRig(t)
		result := r.run(r.chain(c.choices+" reasons:true", "k,v\n"+c.left+"\n", "k,v,to\n"+c.right+"\n"))
		unmatched := must(result.Unmatched(t.Context(), spec.Right))(t)
		rows := must(unmatched.Window(t.Context(), 0, 2))(t)
		if len(rows) != 1 || rows[0].Cells[3] != c.want || unmatched.Columns[3].Name != "reason" {
			t.Errorf("%s: got %+v, want %s", c.choices, rows, c.want)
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
