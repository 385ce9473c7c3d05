package engine_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

// The contract is what every kind of step owes to the rest of the engine. Its example takes the rows of the two tables below,
// joined on who. They are hard on a step: only a replay tells "" from null, and Cy's blank city from that of Di, who has no partner.
const (
	contractOrders = `{"order":"o1","who":"Bo","note":"","sum":5}
{"order":"o2","who":"Di","note":null,"sum":7}
{"order":"o3","who":"Bo","note":"x","sum":1}
{"order":"o4","who":"Cy","note":null,"sum":3}
`
	contractPeople = "who,city\nBo,Oslo\nCy,\nEd,Rome\n"
	contractJoined = "order,who,note,sum,city\no1,Bo,,5,Oslo\no2,Di,,7,\no3,Bo,x,1,Oslo\no4,Cy,,3,\n"
	contractCities = "city,land\nOslo,NO\nOslo,US\n"
)

// stepExample has a stage's choices, as parseChoices reads them, and its rows.
// Those keep the column who and, unless the step merges rows, order and note.
type stepExample struct{ choices, want string }

var stepExamples = map[spec.StepKind]stepExample{
	spec.JoinStep: {"on:city how:inner",
		"order,who,note,sum,city,land\no1,Bo,,5,Oslo,NO\no1,Bo,,5,Oslo,US\no3,Bo,x,1,Oslo,NO\no3,Bo,x,1,Oslo,US\n"},
	spec.RenameStep: {"alone rename:city=town", strings.Replace(contractJoined, "city", "town", 1)},
	spec.UnpivotStep: {"alone unpivot-except:order,who,note",
		"order,who,note,name,value\no1,Bo,,sum,5\no1,Bo,,city,Oslo\no2,Di,,sum,7\no3,Bo,x,sum,1\no3,Bo,x,city,Oslo\no4,Cy,,sum,3\n"},
	spec.AddStep:    {"alone add:twice=sum*2", "order,who,note,sum,city,twice\no1,Bo,,5,Oslo,10\no2,Di,,7,,14\no3,Bo,x,1,Oslo,2\no4,Cy,,3,,6\n"},
	spec.FilterStep: {"alone where:sum>1", "order,who,note,sum,city\no1,Bo,,5,Oslo\no2,Di,,7,\no4,Cy,,3,\n"},
	spec.DuplicatesStep: {"alone duplicates:who,city",
		"order,who,note,sum,city,duplicate_group\no1,Bo,,5,Oslo,1\no2,Di,,7,,2\no3,Bo,x,1,Oslo,1\no4,Cy,,3,,4\n"},
	spec.TotalsStep: {"alone group-by:who total:sum:sum", "who,sum_sum\nBo,6\nDi,7\nCy,3\n"},
	spec.SortStep:   {"alone sort:sum", "order,who,note,sum,city\no3,Bo,x,1,Oslo\no4,Cy,,3,\no1,Bo,,5,Oslo\no2,Di,,7,\n"},
	spec.UniqueStep: {"alone unique:who", "order,who,note,sum,city\no1,Bo,,5,Oslo\no2,Di,,7,\no4,Cy,,3,\n"},
	spec.KeepStep:   {"alone keep:note,order,who", "note,order,who\n,o1,Bo\n,o2,Di\nx,o3,Bo\n,o4,Cy\n"},
	spec.ReadStep:   {"alone", contractJoined},
}

// contract is one kind of step under test.
type contract struct {
	*rig
	spec.StepType
	stepExample
}

func TestEveryStepKeepsTheContract(t *testing.T) {
	var kinds []spec.StepKind
	for _, stepType := range spec.AllStepTypes {
		kinds = append(kinds, stepType.Kind)
	}
	if slices.Sort(kinds); !slices.Equal(kinds, slices.Sorted(maps.Keys(stepExamples))) {
		t.Fatalf("each of the steps %v needs an example, and each example a step", kinds)
	}
	for name, check := range map[string]func(*contract){
		"declares its effects": (*contract).declaresItsEffects,
		"runs under any plan":  (*contract).runsUnderAnyPlan,
		"stands anywhere":      (*contract).standsAnywhere,
		"keeps marks":          (*contract).keepsMarks,
		"keeps types":          (*contract).keepsTypes,
		"can be followed":      (*contract).canBeFollowed,
		"survives a recipe":    (*contract).survivesARecipe,
		"gives no false rate":  (*contract).givesNoFalseRate,
		"reaches Spark":        (*contract).reachesSpark,
	} {
		for _, stepType := range spec.AllStepTypes {
			t.Run(string(stepType.Kind)+" "+name, func(t *testing.T) { check(&contract{newRig(t), stepType, stepExamples[stepType.Kind]}) })
		}
	}
}

// jobOf gives a job these tables first and, if the step is a join, its right table next.
func (c *contract) jobOf(choices string, tables ...engine.Table) engine.Job {
	if c.Kind == spec.JoinStep {
		tables = append(tables, c.table("cities.csv", contractCities))
	}
	return engine.NewJob(parseChoices(c.t, choices), tables...)
}

// afterJoin has the step in stage 1.
func (c *contract) afterJoin() engine.Job {
	return c.jobOf("on:who then "+c.choices, c.table("orders.jsonl", contractOrders), c.table("people.csv", contractPeople))
}

func (c *contract) wantRows(job engine.Job, want string) {
	c.t.Helper()
	result := c.run(job)
	if got := c.export(result, spec.CSV); got != want {
		c.t.Errorf("%s gave\n%swant\n%s", job.Options.Args(), got, want)
	}
	result.Close()
	c.wantEmptyStore()
}

// column lists the cells of a text that has no quotes.
func column(text, name string) (cells []string) {
	rows := strings.Fields(text)
	at := slices.Index(strings.Split(rows[0], ","), name)
	for _, row := range rows[1:] {
		cells = append(cells, strings.Split(row, ",")[at])
	}
	return cells
}

func (c *contract) declaresItsEffects() {
	actions := c.run(c.afterJoin()).Report.Steps[1].Actions
	if len(actions) != 1 || actions[0].Kind != c.Kind || actions[0].RowsIn != 4 || int(actions[0].RowsOut) != len(column(c.want, "who")) {
		c.t.Errorf("the report has %+v", actions)
	}
	if changes := strings.Fields(c.want)[0] != strings.Fields(contractJoined)[0]; changes != c.ChangesColumns {
		c.t.Errorf("the example changes columns: %t", changes)
	}
	if c.Rows.Has(spec.Merges) {
		return
	}
	orders := column(c.want, "order")
	different := slices.Compact(slices.Sorted(slices.Values(orders)))
	for effect, isShown := range map[spec.Effect]bool{
		spec.Drops: len(different) < 4, spec.Reorders: !slices.IsSorted(orders), spec.Multiplies: len(different) < len(orders),
	} {
		if isShown && !c.Rows.Has(effect) {
			c.t.Errorf("the effect %d is not declared", effect)
		}
	}
}

func (c *contract) runsUnderAnyPlan() {
	c.wantRows(c.afterJoin(), c.want)
	c.isolate(16)
	c.Memory = 2 << 10
	lost := c.disturb(1)
	for _, strategy := range []spec.Strategy{spec.Auto, spec.ReduceSide} {
		job := c.afterJoin()
		job.Options.Strategy = strategy
		job.Options.Reducers = 3
		job.Options.SplitSize = 1
		c.wantRows(job, c.want)
	}
	if len(*lost) == 0 {
		c.t.Error("no worker was lost")
	}
}

func (c *contract) standsAnywhere() {
	c.wantRows(c.jobOf(c.choices, c.table("joined.csv", contractJoined)), c.want)

	// No row has a partner, so a right join gives them all as they are.
	asRight := " on:nobody=who how:right select:right." + strings.ReplaceAll(strings.Fields(c.want)[0], ",", ",right.")
	inBracket := strings.Replace(c.choices, "alone", "", 1)
	if c.Kind == spec.JoinStep {
		inBracket = "then " + inBracket
	}
	job := c.jobOf("[ "+inBracket+" ]"+asRight, c.table("nobody.csv", "nobody\nx\n"), c.table("joined.csv", contractJoined))
	c.wantRows(job, c.want)
}

func (c *contract) keepsMarks() {
	result := c.run(c.afterJoin())
	people := column(c.want, "who")
	for i, row := range must(result.Window(c.t.Context(), 0, 10))(c.t) {
		var want []engine.StepSide
		if people[i] == "Di" && !c.Rows.Has(spec.Merges) {
			want = []engine.StepSide{{Step: 0, Side: spec.Right}}
		}
		if !slices.Equal(row.Lacks, want) || row.Unmarked != nil {
			c.t.Errorf("the row %v lacks %v, %v", row.Cells, row.Lacks, row.Unmarked)
		}
	}
}

func (c *contract) keepsTypes() {
	result := c.run(c.afterJoin())
	for _, format := range []spec.Format{spec.Parquet, spec.XLSX} {
		saved := c.table("saved."+string(format), c.export(result, format))
		if got := c.export(c.run(engine.NewJob(spec.Options{NoJoin: true}, saved)), spec.CSV); got != c.want {
			c.t.Errorf("as %s, the rows are\n%s", format, got)
		}
	}
	notes := map[any]any{"o1": "", "o2": nil, "o3": "x", "o4": nil}
	for line := range strings.Lines(c.export(result, spec.JSONL)) {
		var row map[string]any
		if err := json.Unmarshal([]byte(line), &row); err != nil || row["note"] != notes[row["order"]] {
			c.t.Errorf("got %s, %v", line, err)
		}
	}
}

func (c *contract) canBeFollowed() {
	result, ctx := c.run(c.afterJoin()), c.t.Context()
	for row, who := range column(c.want, "who") {
		var want, got []string
		for i, order := range column(contractJoined, "order") {
			if c.Rows.Has(spec.Merges) && column(contractJoined, "who")[i] == who || !c.Rows.Has(spec.Merges) && column(c.want, "order")[row] == order {
				want = append(want, order)
			}
		}
		for _, origin := range must(result.WayBack(ctx, int64(row)))(c.t)[0].Rows {
			got = append(got, origin.Cells[0])
			way := must(result.WayForward(ctx, 0, origin.Number))(c.t)
			end := way[len(way)-1]
			if end.Kind != c.Kind || !slices.ContainsFunc(end.Rows, func(r engine.Row) bool { return r.Number == int64(row) }) {
				c.t.Errorf("%v ends in %+v, not in row %d", origin.Cells, end, row)
			}
		}
		if records := must(result.FollowOutput(ctx, int64(row)))(c.t); !slices.Equal(got, want) || len(records) == 0 {
			c.t.Errorf("row %d comes from %v and %d records, want %v", row, got, len(records), want)
		}
	}
}

func (c *contract) survivesARecipe() {
	job := c.afterJoin()
	result := c.run(job)
	saved := result.Recipe()
	result.Close()
	tables := job.Tables()
	slices.Reverse(tables)
	c.wantRows(engine.NewJob(must(spec.ParseRecipe(saved.Recipe()))(c.t), tables...), c.want)
}

// givesNoFalseRate asks for the rate of a join after the step. It may be unknown.
func (c *contract) givesNoFalseRate() {
	job := c.jobOf(c.choices+" then on:who", c.table("joined.csv", contractJoined))
	job = engine.NewJob(job.Options, append(job.Tables(), c.table("bo.csv", "who\nBo\n"))...)
	people := column(c.want, "who")
	want := float64(strings.Count(strings.Join(people, " "), "Bo")) / float64(len(people))
	rates := must(c.MatchRates(c.t.Context(), job, 1, [][]spec.KeyPair{job.Options.Step(1).On}))(c.t)
	if share := rates[0].Share; share != -1 && share != want {
		c.t.Errorf("the rate is %v, want %v", share, want)
	}
}

// reachesSpark demands that the step changes the script, or is refused. The cluster tests run such scripts.
func (c *contract) reachesSpark() {
	script := func(job engine.Job) (string, error) {
		text, err := spark.Job(must(c.Describe(c.t.Context(), job))(c.t))
		if inTask, taskErr := c.SparkJob(c.t.Context(), job); string(inTask) != string(text) || fmt.Sprint(taskErr) != fmt.Sprint(err) {
			c.t.Errorf("a task writes another script, or fails with %v for %v", taskErr, err)
		}
		return string(text), err
	}
	without := must(script(engine.NewJob(spec.Options{NoJoin: true}, c.table("joined.csv", contractJoined))))(c.t)
	with, err := script(c.jobOf(c.choices, c.table("joined.csv", contractJoined)))
	if err != nil && !strings.Contains(err.Error(), "a Spark job cannot") || (with == without) != (c.want == contractJoined) {
		c.t.Errorf("got %v, and the script is unchanged: %t", err, with == without)
	}
}
