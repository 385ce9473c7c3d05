package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func joinTasks(counts map[string]int) int { return counts["map"] + counts["probe"] + counts["reduce"] }

func TestAMistakeInAnyStepStopsTheJobBeforeItRuns(t *testing.T) {
	for mistake, words := range map[string]string{
		"on:nope=k": `"nope"`, "on:k=nope": `"nope"`, "left-where:nope=1": `"nope"`, "right-where:nope=1": `"nope"`,
		"left-where:k<soon": `"soon"`, "right-where:k<soon": `"soon"`, "where:k<soon": `"soon"`, "where:nope=1": `"nope"`,
		"left-combine:c=k,nope": `"nope"`, "right-combine:c=k,nope": `"nope"`, "left-combine:c=k,v sort:c": `"c"`,
		"select:left.nope": `"nope"`, "select:right.nope": `"nope"`, "select:v": "which table", "how:semi select:right.k": "left columns only",
		"rename:nope=x": `"nope"`, "rename:v=k": "cannot be named", "rename:v=a rename:v=b": "renamed twice", "status:k": "cannot be named",
		"group-by:nope": `"nope"`, "total:sum:nope": `"nope"`, "total:median:k": "not a total", "sort:nope": `"nope"`,
		"select:left.k where:v=1": `"v"`, "rename:v=x group-by:v": `"v"`, "group-by:k sort:v": `"v"`,
		"how:outer": `"outer"`, "keys:exact,number": "cannot be combined", "right-encoding:nope": `"nope"`, "right-sep:ab": "cannot separate",
		"how:full strategy:map": "map-side",
	} {
		for step, choices := range []string{"on:k %s then on:k", "on:k then on:k %s"} {
			t.Run(fmt.Sprintf(choices, mistake), func(t *testing.T) {
				r := newRig(t)
				counts := r.countTasks()
				_, err := r.Run(t.Context(), r.chain(fmt.Sprintf(choices, mistake), faultTable, otherTable, otherTable))
				if err == nil || !strings.Contains(err.Error(), words) || fault.From(err).Step != step || strings.Contains(err.Error(), "--") {
					t.Errorf("got %v, want %s in step %d, and no flag", err, words, step+1)
				}
				if joinTasks(counts) > 0 {
					t.Errorf("these tasks ran first: %v", counts)
				}
				r.wantEmptyStore()
			})
		}
	}
}

func TestUnmatchedRowsAndWorkbooksCostNoJoin(t *testing.T) {
	for _, plan := range []string{"strategy:map", "strategy:reduce", "order:key"} {
		r := newRig(t)
		result := r.run(r.chain("on:k how:inner match:first then on:k where:k>150 sort:k:desc "+plan, faultTable, otherTable, "k,x\n100,a\n999,b\n"))
		counts := r.countTasks()
		for step, told := range result.Report.Steps {
			for _, side := range spec.Sides {
				rows := must(result.Pick(t.Context(), step, side, engine.Unmatched))(t).Count
				if rows == 0 || rows != told.Table(side).Unmatched {
					t.Errorf("%s: step %d has %d unmatched %s rows, and its report says %d", plan, step+1, rows, side, told.Table(side).Unmatched)
				}
			}
		}
		if book := r.export(result, spec.XLSX); book == "" || counts["unmatched"] == 0 || joinTasks(counts) > 0 {
			t.Errorf("%s: these tasks ran: %v", plan, counts)
		}
	}
}

func TestAHeldBackJoinIsFilteredAndTotalledOnce(t *testing.T) {
	const rows = 400
	left := lines("k,a", rows, func(i int) string { return fmt.Sprint("x,", i) })
	right := lines("k,b", rows, func(i int) string { return fmt.Sprint("x,", i) })
	for choices, want := range map[string]string{
		"where:b=7":                               lines("k,a,b", rows, func(i int) string { return fmt.Sprint("x,", i, ",7") }),
		"total:count total:sum:a":                 "count,sum_a\n160000,31920000\n",
		"where:a>=398 group-by:a total:mean:b":    "a,mean_b\n398,199.5\n399,199.5\n",
		"group-by:b total:distinct:a sort:b:desc": lines("b,distinct_a", rows, func(i int) string { return fmt.Sprint(rows-1-i, ",400") }),
	} {
		for _, plan := range []string{"strategy:map", "strategy:reduce", "order:key"} {
			tasks := map[bool]int{}
			for _, allowLarge := range []bool{false, true} {
				r := newRig(t)
				counts := r.countTasks()
				job := r.chain(fmt.Sprint("on:k ", choices, " ", plan, " allow-large:", allowLarge), left, right)
				job.Untraced = true // Tracing every row would take most of the time.
				result := r.run(job)
				if got := r.export(result, spec.CSV); got != want || result.Report.Steps[0].JoinedRows != rows*rows {
					t.Errorf("%s %s: got %.200q of %d joined rows", choices, plan, got, result.Report.Steps[0].JoinedRows)
				}
				tasks[allowLarge] = joinTasks(counts)
				result.Close()
				r.wantEmptyStore()
			}
			if tasks[false] <= tasks[true] {
				t.Errorf("%s %s: no task was held back and run again", choices, plan)
			}
		}
	}
}
