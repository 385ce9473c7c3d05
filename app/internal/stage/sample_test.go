package stage

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
	"pgregory.net/rapid"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/scene"
	"mrjoin/app/internal/stage/stagetest"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// orders has 100,000 of them. Every third is by "mall", customers from c900 on are unknown, and c7 has two cities.
func orders(options spec.Options) examples.Example {
	var left, right strings.Builder
	left.WriteString("customer,order\n")
	for i := range 100_000 {
		customer := fmt.Sprint("c", i%1000)
		if i%3 == 0 {
			customer = "mall"
		}
		fmt.Fprintf(&left, "%s,o%d\n", customer, i)
	}
	right.WriteString("customer,city\nmall,Oslo\n")
	for i := range 900 {
		fmt.Fprintf(&right, "c%d,city%d\n", i, i)
	}
	right.WriteString("c7,Bern\n")
	options.On = []spec.KeyPair{{Left: "customer", Right: "customer"}}
	return examples.Example{Options: options, Tables: [2]examples.Table{{Name: "orders.csv", Text: left.String()}, {Name: "customers.csv", Text: right.String()}}}
}

// visible lists the texts of a picture's shapes of one class, with those of their children run together.
func visible(shapes []picture.Shape, class string) (texts []string) {
	for _, shape := range shapes {
		switch {
		case shape.Hidden:
		case slices.Contains(strings.Fields(shape.Class), class):
			texts = append(texts, textOf(shape))
		default:
			texts = append(texts, visible(shape.Children, class)...)
		}
	}
	return texts
}

func textOf(shape picture.Shape) string {
	texts := []string{shape.Text}
	for _, child := range shape.Children {
		texts = append(texts, textOf(child))
	}
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

// wantPictureOf checks a board's last picture against a run of the same job, whose rows are followed one by one.
func wantPictureOf(t *testing.T, b *board, run *engine.Result) {
	t.Helper()
	script := b.script
	if script.Plan.Strategy != run.Report.Plan.Strategy || script.Counters != run.Report.Counters {
		t.Errorf("the sample is %s with %+v, and the job %s with %+v", script.Plan.Strategy, script.Counters, run.Report.Plan.Strategy, run.Report.Counters)
	}
	b.seek(b.player.Last - 1)
	shapes := b.picture(scene.View{}, nil).Shapes
	chips, panels := visible(shapes, "chip"), visible(shapes, "fades")
	wantAmong := func(texts []string, format string, args ...any) {
		t.Helper()
		want := fmt.Sprintf(format, args...)
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, want) }) {
			t.Errorf("the picture lacks %q: %q", want, texts)
		}
	}
	for _, row := range script.Rows {
		traced, err := run.Follow(t.Context(), row.Side, row.Row)
		if err != nil {
			t.Fatal(err)
		}
		if row.Split != traced.Split || row.Reducer != traced.Reducer || row.Met != traced.Met || row.Wrote != traced.Wrote || row.Line != traced.Line {
			t.Errorf("the sample has %+v, and the job %+v", *row.Record, traced)
		}
		wantAmong(chips, "%s", strings.Join(traced.Cells, ","))
		if row.Side == spec.Left {
			wantAmong(panels, "split %d", traced.Split)
			wantAmong(chips, "%s", strings.Join(traced.Meetings[0].Output, ","))
		}
		if traced.Reducer >= 0 {
			wantAmong(chips, "%s %s →%d", traced.Key, replay.Value(&run.Trace, &traced), traced.Reducer)
			wantAmong(panels, "Reducer %d ", traced.Reducer)
		}
	}
	for _, lane := range run.Trace.Reducers {
		if lane.Count == 1 && slices.ContainsFunc(script.Rows, func(row replay.Row) bool { return row.Reducer == lane.First }) {
			wantAmong(panels, "Reducer %d %s", lane.First, human.Count(lane.Records, "record"))
			wantAmong(panels, "Part %d %s", lane.First, human.Count(lane.Output, "row"))
		}
	}

	// Each row is at each station once: as a chip, or within a bar.
	c, drawn := run.Report.Counters, int64(len(chips))
	for _, label := range visible(shapes, "volume") {
		var count int64
		if _, err := fmt.Sscanf(strings.ReplaceAll(label, ",", ""), "+ %d", &count); err != nil {
			t.Fatal(label, err)
		}
		drawn += count
	}
	want := run.Report.Left.Rows + run.Report.Right.Rows + c.MapInputRecords + c.ReduceInputRecords + run.Count
	if script.MapSide() {
		want += int64(len(script.Mappers)) * run.Report.Right.Rows
	}
	if drawn != want {
		t.Errorf("chips and bars add up to %d, want %d", drawn, want)
	}
}

func TestASampleIsTrueOfAJobOf100000RowsUnderBothStrategies(t *testing.T) {
	for name, options := range map[string]spec.Options{
		"few tasks":         {SplitSize: 200_000, Reducers: 7},
		"hundreds of tasks": {SplitSize: 5500, Reducers: 101, Skew: spec.SkewSpread},
	} {
		t.Run(name, func(t *testing.T) {
			h, _ := hosttest.New(t)
			var runs []*engine.Result
			for _, options.Strategy = range []spec.Strategy{spec.MapSide, spec.ReduceSide} {
				runs = append(runs, stagetest.Run(t, h, orders(options)))
			}
			for i, run := range runs {
				before := fmt.Sprint(run.Report, run.Trace)
				e := NewExplorer(h, run)
				e.runOther()
				wantShown(t, e, "<strong>Heaviest</strong>", "33,334 left rows and 1 right row", "<strong>Repeated</strong>", "67 left rows and 2 right rows",
					"<strong>Matched</strong>", "<strong>Unmatched</strong>", "67 left rows and 0 right rows")
				wantPictureOf(t, &e.board, run)
				wantPictureOf(t, &e.other.board, runs[1-i])
				if fmt.Sprint(run.Report, run.Trace) != before {
					t.Error("the job's report or trace has changed")
				}
				e.Close()
			}
		})
	}
}

func TestAnyKeyCanBeNamed(t *testing.T) {
	h, _ := hosttest.New(t)
	pair := func(column string) spec.KeyPair { return spec.KeyPair{Left: column, Right: column} }
	tables := [2]examples.Table{
		{Name: "a.csv", Text: "shop,n,name\nUlm,1,Acme Trading Ltd\nHof,2,Zenith Works\nHof,2,Zenith Works\n"},
		{Name: "b.csv", Text: "shop,n,name\nULM,1,Acme Trading Limited\nHof,1,Zenith Works\nGap,3,Orbit\n"}}
	for _, c := range []struct {
		options spec.Options
		typed   []string
		want    string
	}{
		{spec.Options{On: []spec.KeyPair{pair("shop")}}, []string{"Gap"}, "Gap: 0 left rows and 1 right row"},
		{spec.Options{On: []spec.KeyPair{pair("shop"), pair("n")}}, []string{"Hof", "2"}, "Hof + 2: 2 left rows and 0 right rows"},
		{spec.Options{On: []spec.KeyPair{pair("shop")}, Keys: []spec.Rule{spec.IgnoreCase}}, []string{" uLm"}, "ulm: 1 left row and 1 right row"},
		{spec.Options{On: []spec.KeyPair{pair("shop")}, Nearest: pair("n")}, []string{"Hof"}, "Hof + 2: 2 left rows with all of this, all drawn. Row 2 meets 1 right row."},
		{spec.Options{Nearest: pair("n")}, []string{"3"}, "3: 1 right row"},
		{spec.Options{Similar: []spec.KeyPair{pair("name")}}, []string{"Acme Trading Ltd"}, "1 left row and 1 right row"},
		{spec.Options{On: []spec.KeyPair{pair("shop")}}, []string{"<b>Rom"}, `No row of a.csv or b.csv has the key "<b>Rom".`},
		{spec.Options{On: []spec.KeyPair{pair("shop")}}, []string{" "}, "Type a key"},
		{spec.Options{On: []spec.KeyPair{pair("shop")}, LeftWhere: []spec.Test{{Column: "n", Is: spec.NotEqual, Value: "1"}}}, []string{"Ulm"}, "a filter dropped"},
	} {
		e := NewExplorer(h, stagetest.Run(t, h, examples.Example{Tables: tables, Options: c.options}))
		e.sample.typed = c.typed
		e.watchTyped()
		got := e.sample.problem
		if got == "" {
			caption := e.script.Legend()[0]
			got = caption.Roles + " " + caption.Key + ": " + caption.Sentence
		}
		if !strings.Contains(got, c.want) || e.sample.problem == "" && !strings.HasPrefix(got, "Named") {
			t.Errorf("%q gives %q, want %q", c.typed, got, c.want)
		}
		e.Close()
	}
}

func TestTheOtherStrategyRunsBesideASmallJobOrIsRefused(t *testing.T) {
	h, _ := hosttest.New(t)
	example := examples.Companies()
	e := NewExplorer(h, stagetest.Run(t, h, example))
	defer e.Close()
	e.runOther()
	wantShown(t, e, "Your job: map-side", "The same join, reduce-side", "other-phase-Shuffle")
	if other := e.other.script; other.IsSample || len(other.Rows) != len(e.script.Rows) || len(other.Written) != len(e.script.Written) {
		t.Error("the other run lacks some rows")
	}

	example.Options.Strategy = spec.ReduceSide
	example.Options.How = spec.FullJoin
	full := NewExplorer(h, stagetest.Run(t, h, example))
	defer full.Close()
	full.runOther()
	wantShown(t, full, "a map-side join cannot do a full join")

	large := orders(spec.Options{Memory: 16 << 20})
	large.Tables[spec.Right].Text = "customer,note\n" + strings.Repeat("nobody,"+strings.Repeat("x", 200)+"\n", 100_000)
	tight := NewExplorer(h, stagetest.Run(t, h, large))
	defer tight.Close()
	tight.runOther()
	wantShown(t, tight, "the table is too large for a map-side join")
}

// The trace of a small job has every row, so it can vouch for all that a sample says.
func TestASampleOfAnyJoinAgreesWithItsWholeTrace(t *testing.T) {
	h, _ := hosttest.New(t)
	rapid.Check(t, func(t *rapid.T) {
		example := stagetest.SmallJoin(t)
		stagetest.AddSteps(t, &example.Options)
		e := NewExplorer(h, stagetest.Run(t, h, example))
		defer e.Close()
		all := e.join.Trace.Records
		e.watchSample(nil, e.runOther)
		if e.sample.script == nil {
			if len(all) > 0 {
				t.Fatal(e.sample.problem)
			}
			return
		}
		for _, row := range e.script.Rows {
			got, want := *row.Record, *e.whole.Rows[e.whole.Index(row.Side, row.Row)].Record
			got.Meetings, want.Meetings = nil, nil
			got.Rank = want.Rank
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("the sample has %+v, and the trace %+v", got, want)
			}
		}
		var roles []report.KeyRole
		for _, key := range e.script.Keys {
			wantRolesEarned(t, e.script, key, all)
			roles = append(roles, key.Roles...)
		}
		if slices.Contains(roles, report.MatchedKey) != (e.join.Left.Matched > 0) ||
			slices.Contains(roles, report.UnmatchedKey) != (e.join.Left.Unmatched+e.join.Right.Unmatched > 0) {
			t.Fatalf("the sample has the roles %v", roles)
		}
		if e.other.script == nil && !strings.Contains(e.other.refusal, "a map-side join") {
			t.Fatal(e.other.refusal)
		}
		if page := app.HTMLString(e.Render()); strings.Contains(page, "%!") {
			t.Fatal("a sentence is broken")
		}
	})
}

func wantRolesEarned(t *rapid.T, script *replay.Script, key report.SampledKey, all []report.Record) {
	first, isPlain := script.FirstOf(key), script.Plan.Condition == nil
	var rows [2]int64
	weights, heaviest := map[string]int64{}, int64(0)
	for _, record := range all {
		if record.Key == key.Key && (isPlain || record.Side == first.Side) {
			rows[record.Side]++
		}
		if !record.Blank {
			weights[record.Key]++
			heaviest = max(heaviest, weights[record.Key])
		}
	}
	isDrawn := func(matched bool) bool {
		if !script.Plan.PairsOff {
			return first.Matched == matched
		}
		return slices.ContainsFunc(script.Rows, func(row replay.Row) bool { return row.Key == key.Key && row.Matched == matched })
	}
	isEarned := map[report.KeyRole]bool{report.MatchedKey: isDrawn(true), report.UnmatchedKey: isDrawn(false),
		report.RepeatedKey: max(rows[0], rows[1]) > 1, report.HeaviestKey: !isPlain || rows[0]+rows[1] == heaviest}
	if key.Rows != rows || slices.ContainsFunc(key.Roles, func(role report.KeyRole) bool { return !isEarned[role] }) {
		t.Fatalf("%+v has %v rows, and its first is %+v", key, rows, *first.Record)
	}
}
