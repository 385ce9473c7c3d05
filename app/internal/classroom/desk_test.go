package classroom

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host/hosttest"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	_ "mrjoin/joincore/starlark"
)

func openExercise(t *testing.T, name spec.Exercise) *Classroom {
	number := slices.IndexFunc(lesson.Exercises, func(l *lesson.Lesson) bool { return l.Exercise.Name == name })
	return open(t, fmt.Sprintf("lesson=write&step=%d&v=2", number+1))
}

func (c *Classroom) verdictOn(code string) *report.Verdict {
	c.desk.write(code)
	c.desk.check()
	return c.desk.verdict
}

func (c *Classroom) html() string { return app.HTMLString(c.Render()) }

func TestWorkedAnswersPassAndStartingPointsRun(t *testing.T) {
	for _, l := range lesson.Exercises {
		c := openExercise(t, l.Exercise.Name)
		if c.failure != nil || c.explorer.Script() == nil {
			t.Fatalf("%s: the starting point is not on the stage: %v", l.Short, c.failure)
		}
		if verdict := c.verdictOn(l.Exercise.Start); verdict.Passed != l.TakesFiles() {
			t.Errorf("%s: the starting point gets %+v", l.Short, verdict)
		}
		if verdict := c.verdictOn(l.Exercise.Answer); !verdict.Passed || c.explorer.Script() == nil {
			t.Errorf("%s: the worked answer gets %+v", l.Short, verdict)
		}
	}
}

// slip is the worked answer with some of its texts replaced.
type slip struct {
	name     string
	replaced []string
	// want are parts of the message, and rows is the size of the smallest failing input.
	want []string
	rows int
}

const (
	listOfNames = `[cell for tag, cell in values if tag == "a"]`
	listOfPay   = `[cell for tag, cell in values if tag == "b"]`
	anyOrder    = "depends on the order of a key's values"
)

var slips = map[spec.Exercise][]slip{
	spec.JoinExercise: {
		{"takes the first value for the salary", []string{listOfPay, "[values[0][1]]", listOfNames, "[cell for tag, cell in values[1:]]"}, []string{"which is no row of the result"}, 2},
		{"expects the salary before the names", []string{listOfPay, `[c for t, c in values[:1] if t == "b"]`}, []string{"1 employee and 1 salary row, and your reducer wrote nothing", anyOrder}, 2},
		{"expects the salary last", []string{listOfPay, `[c for t, c in values[-1:] if t == "b"]`}, []string{anyOrder}, 2},
		{"keeps only one salary", []string{"for salary in pay:", "for salary in pay[:1]:"}, []string{"has 1 employee and 2 salary rows", "left out"}, 3},
		{"keeps the salaries in a set", []string{listOfPay, "set(" + listOfPay + ")"}, []string{"2 salary rows", "left out"}, 3},
		{"sends all to one key", []string{`emit(row["company"], (`, `emit("all", (row["company"], `, listOfNames, `[v for v in values if v[1] == "a"]`,
			listOfPay, `[v for v in values if v[1] == "b"]`, "write(key, name, salary)", "write(name[0], name[2], salary[2]) if name[0] == salary[0] else None"},
			[]string{"all records went to 1 key"}, 4},
		{"keys by the employee", []string{`emit(row["company"], ("a"`, `emit(row["employee"], ("a"`}, []string{"wrote nothing for it"}, 2},
		{"swaps two cells", []string{"write(key, name, salary)", "write(name, key, salary)"}, []string{"in this order: company, employee, salary"}, 2},
		{"keeps its list from key to key", []string{"def map", "pay = []\ndef map", "pay = " + listOfPay, "pay.extend(" + listOfPay + ")"}, []string{"kept from one key to the next"}, 2},
	},
	spec.LeftExercise: {
		{"drops those without a salary", []string{"pay = [None]", "pass"}, []string{"xxx has no salary row, and your reducer wrote nothing for it"}, 1},
		{"always adds null", []string{"if len(pay) == 0:", "if True:", "pay = [None]", "pay.append(None)"}, []string{"1 salary row, yet your reducer wrote", ",null”"}, 2},
		{"keeps only one of them", []string{"pay = [None]", "pay, names = [None], names[:1]"}, []string{"has no salary row, and your reducer left out"}, 2},
		{"leaves the cell out", []string{"pay = [None]", "write(key, names[0]) if names else None"}, []string{"A row should have 3 cells"}, 1},
	},
	spec.MapSideExercise: {
		{"takes every address for known", []string{"if id in cities:", "if True:"}, []string{"line 10", "not in dict", "The call of map had the row"}, 1},
		{"writes companies without an address", []string{"if id in cities:", "if True:", "cities[id])", "cities.get(id))"}, []string{"no row in addresses.csv, yet your mapper wrote"}, 1},
		{"files the ids as numbers", []string{`cities[row["id"]]`, `cities[int(row["id"])]`}, []string{"your mapper wrote nothing for it"}, 2},
		{"uses an address up", []string{"cities[id])", "cities.pop(id))"}, []string{"has 2 rows in companies.csv", "left out"}, 3},
		{"shuffles", []string{"def setup", "def reduce(key, values):\n    pass\ndef setup"}, []string{"the map-side join does without that"}, 0},
	},
	spec.TotalsExercise: {
		{"takes a mean of means", []string{"total = sum([amount for amount, n in values])", "total = sum([amount for amount, n in values]) / len(values)", "total / count", "total"},
			[]string{"a mean of means is not the mean"}, 3},
		{"counts the values", []string{"count = sum([n for amount, n in values])", "count = len(values)"}, []string{"has 2 sales, and your reducer wrote"}, 2},
		{"needs the combiner to run", []string{`(float(row["amount"]), 1)`, `float(row["amount"])`, "emit(key, add_up(values))", "emit(key, (sum(values), len(values)))"},
			[]string{"combine was skipped"}, 1},
		{"combines nothing", []string{"emit(key, add_up(values))", "[emit(key, value) for value in values]"}, []string{"one mapper sent 2 records for 1 key"}, 2},
		{"only joins lists", []string{`(float(row["amount"]), 1)`, `[(float(row["amount"]), 1)]`, "emit(key, add_up(values))", "emit(key, [pair for pairs in values for pair in pairs])",
			"= add_up(values)", "= add_up([pair for pairs in values for pair in pairs])"}, []string{"only packs the values together"}, 0},
		{"adds texts", []string{`float(row["amount"])`, `row["amount"]`}, []string{"line 5", "Cells are text"}, 1},
	},
	spec.OpenExercise: {
		{"takes the first value", []string{"{table: 1}", "{row.values()[1]: 1}", "sorted(counts.keys())", "counts.keys()[:1]"}, []string{anyOrder}, 2},
		{"counts what the combiners sent", []string{"sum(counts.values())", "len(values)"}, []string{"combine was skipped"}, 2},
		{"numbers the rows in a global", []string{"def map", "seen = []\ndef map", "emit(row.values()[0], {table: 1})", "seen.append(1)\n    emit(str(len(seen)), {\"t\": 1})"},
			[]string{"Each has its own copy of the code's variables"}, 3},
	},
}

func TestTypicalMistakesGetTheSmallestInputAndTheirCause(t *testing.T) {
	for _, l := range lesson.Exercises {
		if len(slips[l.Exercise.Name]) < 3 {
			t.Errorf("%s has fewer than three mistakes to try", l.Short)
		}
		for _, s := range slips[l.Exercise.Name] {
			t.Run(string(l.Exercise.Name)+" "+s.name, func(t *testing.T) {
				c := openExercise(t, l.Exercise.Name)
				verdict, rows := c.verdictOn(strings.NewReplacer(s.replaced...).Replace(l.Exercise.Answer)), 0
				for _, table := range verdict.Tables {
					rows += len(table.Rows)
				}
				t.Log(verdict.Problem)
				if verdict.Passed || rows != s.rows || slices.ContainsFunc(s.want, func(part string) bool { return !strings.Contains(verdict.Problem, part) }) {
					t.Errorf("got %+v, want %q on %d rows", verdict, s.want, s.rows)
				}
				if c.desk.onFailing && c.failure == nil && !slices.EqualFunc(c.outcome.Output, verdict.Got, slices.Equal) {
					t.Errorf("the stage shows %q, and the verdict %q", c.outcome.Output, verdict.Got)
				}
			})
		}
	}
}

func TestAPlainRunBreaksCodeThatLeansOnTheOrder(t *testing.T) {
	c := openExercise(t, spec.JoinExercise)
	for _, end := range []string{"values[:1]", "values[-1:]"} {
		c.desk.write(strings.Replace(c.place.Lesson().Exercise.Answer, listOfPay, `[c for t, c in `+end+` if t == "b"]`, 1))
		if c.desk.run(); len(c.outcome.Output) >= 8 {
			t.Errorf("looking for the salary in %s gives all rows", end)
		}
	}
}

func TestTheLineThatMadeARecordIsLit(t *testing.T) {
	c := openExercise(t, spec.LeftExercise)
	c.desk.write(c.place.Lesson().Exercise.Answer)
	c.desk.run()
	code := strings.Split(c.place.Code(), "\n")
	for _, frame := range c.explorer.Script().Frames {
		for sign, want := range map[string]string{`value ("a"`: `emit(row["company"], ("a"`, `value ("b"`: `emit(row["company"], ("b"`, " writes “": "write(", "calls reduce": "def reduce"} {
			if strings.Contains(frame.Sentence, sign) && (frame.CodeLine == 0 || !strings.Contains(code[frame.CodeLine-1], want)) {
				t.Errorf("%s lights line %d", frame.Sentence, frame.CodeLine)
			}
		}
	}
	c.desk.write(strings.Replace(c.place.Code(), `row["salary"]`, `row["pay"]`, 1))
	c.desk.run()
	if line, class := (editor{c}).markedLine(); line != 5 || class != "wrong" || !strings.Contains(fault.From(c.failure).Message(), `"jd,1600", which is line 2 of salaries.csv`) {
		t.Errorf("line %d is marked %q for %v", line, class, c.failure)
	}
}

func TestCodeFromALinkWaitsForAClick(t *testing.T) {
	c := open(t, "lesson=write&step=1&v=2&code="+url.QueryEscape("def map(table, row):\n    write(table)\n"))
	c.turn(lesson.Mappers, "3")
	c.edit(spec.Left, func(rows [][]string) [][]string { return rows[:3] })
	c.visit(0)
	c.visit(len(lesson.All))
	if c.outcome != nil || len(c.runs.kept) > 0 || !strings.Contains(c.html(), "Code runs only when you ask") {
		t.Fatal("the code has run")
	}
	if c.desk.run(); len(c.outcome.Output) != 6 {
		t.Errorf("it wrote %q", c.outcome.Output)
	}
}

func TestCheckAlsoRunsOnTheTablesOnScreen(t *testing.T) {
	c := openExercise(t, spec.JoinExercise)
	answer := c.place.Lesson().Exercise.Answer
	c.edit(spec.Right, func(rows [][]string) [][]string { return append(rows, []string{"jd", "unpaid"}, []string{"", "Total"}) })
	c.edit(spec.Left, func(rows [][]string) [][]string { return append(rows, []string{"", "nobody"}) })
	if verdict := c.verdictOn(answer); !verdict.Passed {
		t.Errorf("the worked answer gets %+v", verdict)
	}
	if verdict := c.verdictOn(strings.Replace(answer, `row["salary"]`, `int(row["salary"])`, 1)); verdict.Passed {
		t.Error("code passes that fails on screen")
	}

	c = openExercise(t, spec.MapSideExercise)
	c.edit(spec.Right, func(rows [][]string) [][]string { return append(rows, []string{"1", "Ulm"}) })
	if verdict := c.verdictOn(c.place.Lesson().Exercise.Answer); !verdict.Passed || !strings.Contains(verdict.Note, "an id repeats") {
		t.Errorf("the worked answer gets %+v", verdict)
	}
}

func TestOwnFilesStayOutOfTheAddress(t *testing.T) {
	h, downloads := hosttest.New(t)
	c := New(h)
	t.Cleanup(c.Close)
	c.Open(Address{Fragment: "lesson=write&step=5&v=2"})
	c.Put(spec.Left, lesson.Table{Name: "pay.tsv", Text: "name\tpay\nsecret\t1\nsecret\t2\n", Private: true})
	c.desk.downloadResult()
	if got := string(downloads["result.csv"]); got != "secret,2\n" {
		t.Errorf("the result is %q", got)
	}
	address := c.Address()
	if strings.Contains(address.Fragment+c.Keepsake(), "secret") || !strings.Contains(c.place.Link(), "secret") {
		t.Errorf("the address is %s, and the link %s", address, c.place.Link())
	}
	if c.Open(address); c.place.Table(spec.Left).Name != "pay.tsv" {
		t.Error("going back to the address loses the file")
	}
}
