package replay_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/stagetest"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func TestReplayWritesTheRealResultAndCountsUpToTheRealCounters(t *testing.T) {
	h, _ := hosttest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		result := stagetest.Run(t, h, stagetest.SmallJoin(t))
		script := replay.New(ran.Last(&result.Report, &result.Trace))
		if script == nil {
			t.Fatal("a small join has no replay")
		}
		var shown [][]string
		for i, inFileOrder := range script.InFileOrder() {
			if !script.InParts() {
				i = inFileOrder
			}
			shown = append(shown, script.Written[i].Cells)
		}
		rows, err := result.Rows(t.Context(), 0, 1000)
		if err != nil || !slices.EqualFunc(shown, rows, slices.Equal) {
			t.Fatalf("the replay writes %q, the engine %q (%v)", shown, rows, err)
		}

		// The last frame takes the report's counters, so the one before must have got there by counting.
		counted, reported := replay.Counters(script.Frames[len(script.Frames)-2].Counters, script.Shuffles, false), replay.Counters(result.Report.Counters, script.Shuffles, false)
		if !slices.Equal(counted, reported) {
			t.Fatalf("the replay counts %v, the engine %v", counted, reported)
		}

		for at, frame := range script.Frames {
			mapper, reducer := script.Code(at)
			lit := frame.Line == 0 || slices.ContainsFunc(slices.Concat(mapper, reducer), func(line replay.Line) bool { return line.Action == frame.Line })
			if !lit || !strings.HasSuffix(frame.Sentence, ".") || strings.Contains(frame.Sentence, "%!") {
				t.Fatalf("a frame lacks its line of code or its sentence: %+v", frame)
			}
		}
	})
}

func TestLargeRunsHaveNoReplay(t *testing.T) {
	h, _ := hosttest.New(t)
	for name, change := range map[string]func(*examples.Example){
		"rows":     func(e *examples.Example) { e.Tables[spec.Left].Text += strings.Repeat("jd,x\n", 40) },
		"splits":   func(e *examples.Example) { e.Options.SplitSize = 4 },
		"reducers": func(e *examples.Example) { e.Options.Reducers = 9 },
	} {
		example := examples.Employees()
		change(&example)
		if result := stagetest.Run(t, h, example); replay.New(ran.Last(&result.Report, &result.Trace)) != nil {
			t.Errorf("a run with too many %s has a replay", name)
		}
	}
}

func TestWaySaysWhatCameOutOrWhyNothingDid(t *testing.T) {
	h, _ := hosttest.New(t)
	for _, c := range []struct {
		how  spec.Kind
		row  int
		want []string
	}{
		{spec.LeftJoin, 2, []string{"Line 4 of employees.csv", "tb → a:mike", "4655 mod 3 = 2", "tb,1800", "tb,mike,1800"}},
		{spec.LeftJoin, 8, []string{"No right row has its key", "xxx,aaa,null"}},
		{spec.InnerJoin, 8, []string{"the inner join drops a left row without a partner"}},
		{spec.AntiJoin, 0, []string{"keeps only rows without a partner"}},
		{spec.LeftJoin, 9, []string{"jd → b:1600", "It meets 2 left rows", "jd,david,1600", "jd,mike,1600"}},
	} {
		example := examples.Employees()
		example.Options.How = c.how
		result := stagetest.Run(t, h, example)
		told := ""
		for _, stop := range replay.Way(ran.Last(&result.Report, &result.Trace), &result.Trace.Records[c.row]) {
			told += stop.Sentence + " " + strings.Join(stop.Rows, " ") + "\n"
		}
		for _, want := range c.want {
			if !strings.Contains(told, want) {
				t.Errorf("%s join, record %d: no %q in\n%s", c.how, c.row, want, told)
			}
		}
	}
}

func TestWayShowsWideRowsWholeAndAsTheFileHasThem(t *testing.T) {
	h, _ := hosttest.New(t)
	const left, right = "2026-03-01,a rather long description of an order,Springfield,blue,17,jd", "a long street name in some town,jd,1600"
	example := examples.Employees()
	example.Tables[spec.Left].Text, example.Tables[spec.Right].Text = "day,text,town,colour,n,company\n"+left+"\n", "street,company,salary\n"+right+"\n"
	example.Options = spec.Options{On: []spec.KeyPair{{Left: "company", Right: "company"}}}
	result := stagetest.Run(t, h, example)
	var shown []string
	for _, stop := range replay.Way(ran.Last(&result.Report, &result.Trace), &result.Trace.Records[0]) {
		shown = append(shown, stop.Rows...)
	}
	for _, want := range []string{left, right, left + ",a long street name in some town,1600"} {
		if !slices.Contains(shown, want) {
			t.Errorf("no %q among %q", want, shown)
		}
	}
}

func TestWayTellsOfConditionsPairingOffAndChanges(t *testing.T) {
	h, _ := hosttest.New(t)
	paidOut := examples.Bank()
	paidOut.Options.Or = nil
	for _, c := range []struct {
		example examples.Example
		row     int
		want    string
	}{
		{examples.Rates(), 2, `It meets 1 right row, where "date" takes the row in force since "day", within 3 days.`},
		{examples.Rates(), 5, "is 9 days earlier, and the limit is 3 days."},
		{paidOut, 0, "The hash of “1200”, the part of the key that must be equal, is"},
		{paidOut, 2, "have other partners"},
		{examples.Months(), 0, "they are written as changed"},
		{examples.Months(), 1, "there is no change to list"},
		{examples.Months(), 11, "it is written as added"},
	} {
		result := stagetest.Run(t, h, c.example)
		way := replay.Way(ran.Last(&result.Report, &result.Trace), &result.Trace.Records[c.row])
		if !slices.ContainsFunc(way, func(stop replay.Stop) bool { return strings.Contains(stop.Sentence, c.want) }) {
			t.Errorf("%s, record %d: no %q in %q", c.example.Title, c.row, c.want, way)
		}
	}
}

func TestARowTakesTheNearestNumberAndNotTheHighest(t *testing.T) {
	for direction, want := range map[spec.Direction]string{
		spec.Before: `"kg" takes the nearest "from" at or below it, passing over an equal one, within 5`,
		spec.After:  `"kg" takes the nearest "from" at or above it, passing over an equal one, within 5`,
		spec.Either: `"kg" is nearest to "from", passing over an equal one, within 5`,
	} {
		condition := &report.Condition{As: report.Amounts, Direction: direction, Within: "5", ExcludeEqual: true}
		condition.Condition = spec.Condition{Kind: spec.NearestValue, Left: "kg", Right: []string{"from"}}
		join := ran.Join{Step: &report.Step{Plan: report.Plan{Condition: condition}}}
		if got := replay.Met(join, &report.Record{Met: 1}); got != "It meets 1 right row, where "+want+"." {
			t.Errorf("%s: %s", direction, got)
		}
	}
}

func TestAValueLacksTheCellsThatWereNotSent(t *testing.T) {
	h, _ := hosttest.New(t)
	example := examples.Employees()
	example.Options = spec.Options{On: example.Options.On, Totals: []spec.Total{{Op: spec.Count}}}
	trace := &stagetest.Run(t, h, example).Trace
	if value := replay.Value(trace, &trace.Records[9]); value != "b:" {
		t.Errorf("a count needs no salary, yet the value is %q", value)
	}
}

func TestReplayOfAJoinWithOtherStepsShowsTheJoinedRows(t *testing.T) {
	h, _ := hosttest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		example := stagetest.SmallJoin(t)
		stagetest.AddSteps(t, &example.Options)
		result := stagetest.Run(t, h, example)
		join := ran.Last(&result.Report, &result.Trace)
		script := replay.New(join)
		if script == nil || int64(len(script.Written)) != join.JoinedRows {
			t.Fatalf("the replay lacks some of %d joined rows: %+v", join.JoinedRows, script)
		}
		for i, row := range script.Rows {
			if script.Index(row.Side, row.Row) != i {
				t.Fatalf("row %d of the %s table is at %d", row.Row, row.Side, i)
			}
		}
		for _, written := range script.Written {
			if len(written.From) == 2 && script.Rows[written.From[0]].KeyNumber != script.Rows[written.From[1]].KeyNumber {
				t.Fatalf("%q comes from rows with different keys", written.Cells)
			}
		}
		counted, reported := replay.Counters(script.Frames[len(script.Frames)-2].Counters, script.Shuffles, false), replay.Counters(join.Counters, script.Shuffles, false)
		if !slices.Equal(counted, reported) {
			t.Fatalf("the replay counts %v, the engine %v", counted, reported)
		}
		if len(script.Mappers) != join.Plan.MappersRun {
			t.Fatalf("the replay has %d mappers, the plan %d", len(script.Mappers), join.Plan.MappersRun)
		}
		for _, frame := range script.Frames {
			if !join.MakesResult() && strings.Contains(frame.Sentence, "result") {
				t.Fatalf("joined rows are called the result: %s", frame.Sentence)
			}
		}
	})
}
