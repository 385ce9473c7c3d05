package classroom

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// reading is a step as the learner sees it, with the run that it is about.
type reading struct {
	*lesson.Outcome
	t        *testing.T
	link     string
	words    string
	question *lesson.Question
}

func (r reading) holds(claim bool, what string) {
	r.t.Helper()
	if !claim {
		r.t.Errorf("%s: it is not so that %s.\n%s", r.link, what, r.words)
	}
}

func (r reading) says(format string, args ...any) {
	r.t.Helper()
	r.saysIf(true, format, args...)
}

// saysIf demands some words if something is so, and forbids them if it is not.
func (r reading) saysIf(isSo bool, format string, args ...any) {
	r.t.Helper()
	if text := fmt.Sprintf(format, args...); strings.Contains(r.words, text) != isSo {
		r.t.Errorf("%s: saying %q should be %t.\n%s", r.link, text, isSo, r.words)
	}
}

func (r reading) marks(choice string) {
	r.t.Helper()
	r.holds(r.question != nil && r.question.Choices[r.question.Right] == choice, "the right choice is "+choice)
}

type rowTest func(report.Record) bool

func (r reading) rows(side spec.Side, tests ...rowTest) []report.Record {
	return slices.DeleteFunc(slices.Clone(r.Trace.Records), func(row report.Record) bool {
		return row.Side != side || slices.ContainsFunc(tests, func(test rowTest) bool { return !test(row) })
	})
}

// quoted is the first row of a side that the question shows.
func (r reading) quoted(side spec.Side) report.Record {
	return r.rows(side, func(row report.Record) bool { return strings.Contains(r.question.Text, replay.Quote(row.Cells)) })[0]
}

func isAlone(row report.Record) bool { return !row.Matched }

func withKey(key string) rowTest { return func(row report.Record) bool { return row.Key == key } }

// loads adds up the flows of a run: all records, all bytes, and the records of each reducer.
func loads(run *lesson.Run) (records, bytes int64, each []int64) {
	each = make([]int64, max(run.Report.Plan.Reducers, 1))
	for _, flow := range run.Trace.Flows {
		records, bytes = records+flow.Records, bytes+flow.Bytes
		each[flow.To] += flow.Records
	}
	return records, bytes, each
}

func busiest(run *lesson.Run) int64 {
	_, _, each := loads(run)
	return slices.Max(each)
}

func (r reading) lastPair() (broadcast, shuffle *lesson.Run) {
	return r.Runs[len(r.Runs)-2], r.Runs[len(r.Runs)-1]
}

func broadcastWins(broadcast, shuffle *lesson.Run) bool {
	_, shuffled, _ := loads(shuffle)
	return broadcast.Report.Counters.HeldBytes*int64(broadcast.Report.Plan.Mappers) <= shuffled
}

func fewerBytesClaims(r reading) {
	broadcast, shuffle := r.lastPair()
	_, shuffled, _ := loads(shuffle)
	r.marks(map[bool]string{true: "The map-side join", false: "The reduce-side join"}[broadcastWins(broadcast, shuffle)])
	r.says("both tables once, %s.", human.Size(shuffled))
	r.says("to each mapper, %s in all", human.Size(broadcast.Report.Counters.HeldBytes*int64(broadcast.Report.Plan.Mappers)))
	r.holds(broadcast.Report.ResultRows == shuffle.Report.ResultRows, "the result is the same")
}

func busiestClaims(r reading) {
	if r.question == nil {
		return
	}
	_, _, each := loads(r.Run)
	r.marks(human.Count(slices.Max(each), "record"))
	r.saysIf(slices.Contains(each, 0), "got nothing")
	hot := r.Trace.Heavy[0].Key
	r.says("%d of them have the key %s", len(r.rows(spec.Left, withKey(hot)))+len(r.rows(spec.Right, withKey(hot))), replay.Quote([]string{hot}))
	for _, row := range r.rows(spec.Left) {
		r.holds(row.Reducer == r.rows(spec.Left, withKey(row.Key))[0].Reducer || row.Blank && strings.Contains(r.words, "Blank keys are the exception"), "a key's records stay together")
	}
}

func noFigures(r reading) {
	r.holds(!strings.ContainsAny(r.words, "0123456789"), "the words hold for any run, as they have no figures")
}

func numberIn(row report.Record) float64 {
	number, _ := strconv.ParseFloat(row.Cells[1], 64)
	return number
}

// ratesBefore lists the rates of an order's currency, up to its day.
func (r reading) ratesBefore(order report.Record) []report.Record {
	return r.rows(spec.Right, func(rate report.Record) bool {
		return rate.Cells[0] == order.Cells[0] && !rate.Blank && numberIn(rate) <= numberIn(order)
	})
}

// claims checks what each step says, by its lesson's short name and its title, in other ways than the step works it out.
var claims = map[string]func(reading){
	"Reduce-side/Two tables, one key": noFigures,
	"Reduce-side/Split": func(r reading) {
		r.saysIf(slices.ContainsFunc(r.rows(spec.Left), func(a report.Record) bool { return r.rows(spec.Left, withKey(a.Key))[0].Split != a.Split }), "more than one split")
		r.says("about %s,", human.Size(r.Report.Plan.SplitSize))
	},
	"Reduce-side/Map and tag": func(r reading) {
		if r.question != nil {
			r.marks("It could not")
			r.holds(len(r.rows(spec.Right, func(row report.Record) bool {
				return row.Matched && strings.Contains(r.words, "“b:"+row.Cells[1]+"”")
			})) > 0, "a mapper emitted that")
		}
	},
	"Reduce-side/Partition": func(r reading) {
		if r.holds((r.question == nil) == (r.Report.Plan.Reducers == 1), "there is a choice of reducers"); r.question != nil {
			row := r.rows(spec.Left, func(row report.Record) bool { return strings.Contains(r.question.Text, replay.Key(&row)) })[0]
			r.marks(fmt.Sprint("Reducer ", int(row.Hash&math.MaxInt32)%len(r.Trace.Reducers)))
			r.marks(fmt.Sprint("Reducer ", row.Reducer))
		}
	},
	"Reduce-side/Shuffle": func(r reading) {
		records, bytes, _ := loads(r.Run)
		r.marks(human.Count(records, "record"))
		r.holds(records == int64(len(r.Trace.Records)), "all rows travel")
		r.says("All of them, %s", human.Size(bytes))
		r.says("and %d of these rows ha", len(r.rows(spec.Left, isAlone))+len(r.rows(spec.Right, isAlone)))
	},
	"Reduce-side/Sort and group": func(r reading) {
		keys := map[string]bool{}
		for _, row := range r.Trace.Records {
			keys[row.Key] = true
		}
		r.marks(human.Count(len(keys), "call"))
		r.says("order of a key's values is not promised")
	},
	"Reduce-side/Reduce": func(r reading) {
		r.saysIf(slices.ContainsFunc(r.Trace.Records, func(row report.Record) bool { return row.Blank }), "A blank key is the exception")
		if r.question != nil {
			row := r.quoted(spec.Left)
			r.holds(row.Met == 0 && (row.Wrote > 0) == (r.question.Right == 1), "that is what came of the row")
			r.saysIf(row.Blank, "is blank")
			r.saysIf(len(r.rows(spec.Right, withKey(row.Key))) == 0 && !row.Blank, "No salary has the key")
			r.says("Reducer %d finds B empty", row.Reducer)
		}
	},
	"Reduce-side/Follow a row": noFigures,

	"Map-side/A large table and a small one": noFigures,
	"Map-side/Broadcast": func(r reading) {
		workers := map[int]bool{}
		for _, span := range r.Trace.Spans {
			if span.Phase == report.Map {
				workers[span.Worker] = true
			}
		}
		r.says("went to %s.", human.Count(len(workers), "mapper"))
		r.says("Its file has %s, which become %s once each row is encoded", human.Size(int64(len(r.Job.Tables[spec.Right].Text))), human.Size(r.Report.Counters.HeldBytes))
	},
	"Map-side/Probe": func(r reading) {
		r.marks("0 rows")
		r.holds(len(r.Trace.Reducers) == 0, "nothing is shuffled")
		r.says("have %s together", human.Count(len(r.Trace.Records), "row"))
		r.says("wrote %s", human.Count(len(r.Output), "result row"))
	},
	"Map-side/What it cannot do": func(r reading) {
		r.holds(r.Runs[1].Err != nil, "the engine refuses")
		r.saysIf(r.Report.Plan.MappersRun == 1, "lone mapper")
		r.saysIf(r.Report.Plan.MappersRun > 1 && len(r.rows(spec.Right, isAlone)) > 0, "Every mapper would write")
	},
	"Map-side/The full join needs the shuffle": func(r reading) {
		alone := r.rows(spec.Right, isAlone)
		if r.saysIf(len(alone) > 0, ", once."); len(alone) > 0 {
			r.says("Reducer %d wrote", alone[0].Reducer)
			r.holds(alone[0].Wrote == 1, "it was written once")
		}
	},

	"Which to choose/A tiny right table":    fewerBytesClaims,
	"Which to choose/The small table grows": fewerBytesClaims,
	"Which to choose/Fewer mappers":         fewerBytesClaims,
	"Which to choose/Memory": func(r reading) {
		broadcast, shuffle := r.lastPair()
		r.marks("Those of one key")
		r.holds(shuffle.Report.Counters.HeldBytes*broadcast.Report.Right.Rows <= 2*broadcast.Report.Counters.HeldBytes, "a reducer holds about one customer")
	},
	"Which to choose/The rule": func(r reading) {
		for i := 0; i < len(r.Runs); i += 2 {
			if !broadcastWins(r.Runs[i], r.Runs[i+1]) {
				r.says("first won at %s", human.Count(r.Runs[i].Report.Right.Rows, "customer"))
				return
			}
		}
		r.says("the broadcast won at every size")
	},

	"Skew/One customer orders the most": busiestClaims,
	"Skew/More reducers":                busiestClaims,
	"Skew/Spread the hot key": func(r reading) {
		partner, reached := r.quoted(spec.Right), map[int]bool{}
		for _, order := range r.rows(spec.Left, withKey(partner.Key)) {
			reached[order.Reducer] = true
		}
		records, _, _ := loads(r.Run)
		r.holds(partner.Reducer == report.AllReducers, "the partner goes to every reducer")
		r.says("went to %d of the %d reducers", len(reached), len(r.Trace.Reducers))
		r.says("add %s to", human.Count(records-int64(len(r.Trace.Records)), "record"))
		r.says("load is %d, against %d", busiest(r.Run), busiest(r.Runs[1]))
	},
	"Skew/Is it still the same join?": func(r reading) {
		r.marks(human.Count(len(r.Runs[1].Output), "row"))
		r.says("they are the same")
	},
	"Skew/At scale": func(r reading) {
		if r.saysIf(r.Report.Plan.Reducers == 1, "nowhere to spread"); r.Report.Plan.Reducers > 1 {
			a, b := busiest(r.Runs[0]), busiest(r.Runs[1])
			r.says("gets %s with the key kept together, and %s with it spread", human.Count(max(a, b), "record"), human.Number(min(a, b)))
		}
	},

	"Failure/Tasks and workers": func(r reading) {
		r.says("took %s and wrote %s", human.Count(len(r.Spans), "task"), human.Count(len(r.Output), "row"))
	},
	"Failure/Kill a mapper":    func(r reading) { r.holds(r.question.Right == lesson.Open, "only a run settles it") },
	"Failure/Kill a reducer":   func(r reading) { r.holds(r.question.Right == lesson.Open, "only a run settles it") },
	"Failure/Why that is safe": noFigures,

	"Combiner/A mean for each city": func(r reading) { r.holds(r.Report.Plan.Strategy == spec.MapSide, "the join is map-side") },
	"Combiner/The combiner": func(r reading) {
		var emitted int
		sent := map[string]bool{}
		for _, call := range r.Trace.Calls.Calls {
			for i := 0; call.Function == report.MapFunction && i < len(call.Made); i++ {
				emitted, sent[fmt.Sprint(call.Task, " ", r.Trace.Calls.Made[call.Made[i]].Key)] = emitted+1, true
			}
		}
		r.marks(human.Count(len(sent), "record"))
		r.says("emitted %s with %s", human.Count(emitted, "record"), human.Count(len(r.Output), "different key"))
	},
	"Combiner/A mean of means": func(r reading) {
		if r.question == nil {
			return
		}
		row := r.Output[slices.IndexFunc(r.Output, func(row []string) bool { return strings.Contains(r.question.Text, replay.Quote(row[:1])) })]
		mean, _ := strconv.ParseFloat(row[1], 64)
		r.says("= %g.", math.Round(mean*100)/100)
		r.saysIf(false, "mean of the means is %g,", math.Round(mean*100)/100)
	},
	"Combiner/At scale": func(r reading) {
		r.marks(human.Count(r.Report.ResultRows*int64(len(r.Trace.Totals.Splits)), "record"))
	},

	"Secondary sort/The rate in force": noFigures,
	"Secondary sort/A key in two parts": func(r reading) {
		order, rate := r.quoted(spec.Left), r.quoted(spec.Right)
		r.holds(order.Reducer == rate.Reducer && order.Hash == rate.Hash, "the currency alone is hashed")
		r.says("goes to reducer %d", order.Reducer)
	},
	"Secondary sort/The sort does the work": func(r reading) {
		r.holds(r.Trace.Swept, "the reducers sorted by day")
		r.marks(human.Count(len(r.ratesBefore(r.quoted(spec.Left))), "rate"))
	},
	"Secondary sort/One pass": func(r reading) {
		orders := r.rows(spec.Left)
		r.says("a rate to %d of %s", len(r.rows(spec.Left, func(order report.Record) bool { return !order.Blank && len(r.ratesBefore(order)) > 0 })), human.Count(len(orders), "order"))
	},
}

// edits change a table's rows, given without the header.
var edits = map[string]func(rows [][]string) [][]string{
	"one row": func(rows [][]string) [][]string { return rows[:1] },
	"no row":  func([][]string) [][]string { return nil },
	"twice":   func(rows [][]string) [][]string { return slices.Concat(rows, rows[:2]) },
	"blank keys": func(rows [][]string) [][]string {
		for _, row := range rows[len(rows)-2:] {
			row[0] = ""
		}
		return append(rows, make([]string, len(rows[0])))
	},
}

// grid lists the places of a step: each value of each knob, the corners of mappers and reducers, and each edit under a few knobs.
func grid(start lesson.Place) (places []lesson.Place) {
	turned := func(place lesson.Place, knobs lesson.Knobs) lesson.Place {
		for knob, value := range knobs {
			if place.Lesson().Knobs[knob] != "" {
				place.Turn(knob, value)
			}
		}
		return place
	}
	corners := []lesson.Knobs{{}, {lesson.Mappers: "1", lesson.Reducers: "7"}, {lesson.Mappers: "3", lesson.Reducers: "1", lesson.Kind: "anti"}}
	for _, dial := range start.Lesson().Dials() {
		for _, value := range dial.Values {
			places = append(places, turned(start, lesson.Knobs{dial.Knob: value}))
		}
	}
	for _, corner := range corners {
		places = append(places, turned(start, corner))
		for _, edit := range edits {
			for _, sides := range [][]spec.Side{{spec.Left}, {spec.Right}, spec.Sides[:]} {
				place := turned(start, corner)
				for _, side := range sides {
					if rows := place.Jobs()[0].Tables[side].Cells(); rows != nil {
						place.Edit(side, append(rows[:1], edit(rows[1:])...))
					}
				}
				if place.Link() != new(turned(start, corner)).Link() {
					places = append(places, place)
				}
			}
		}
	}
	return places
}

func TestEveryStepsWordsFitItsRun(t *testing.T) {
	for number, l := range lesson.All {
		for step := range l.Steps {
			name := l.Short + "/" + l.Steps[step].Title
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				c, checked := open(t, ""), 0
				for _, place := range grid(lesson.Place{LessonNumber: number, StepNumber: step}) {
					if c.enter(place); c.failure != nil && !strings.Contains(c.failure.Error(), "a map-side join cannot") {
						t.Fatal(place.Link(), c.failure)
					}
					if c.failure == nil && c.misfit() == "" {
						claims[name](c.read(t))
						checked++
					}
					if c.explorer != nil && c.explorer.Script() != nil {
						stageClaims(c.read(t), c.explorer.Script())
					}
				}
				if checked < 5 {
					t.Errorf("the step's words were shown only %d times", checked)
				}
			})
		}
	}
}

// Each phrase answers its step's question. It must come later, or its absence would prove nothing.
func TestNothingGivesAnAnswerAwayBeforeTheGuess(t *testing.T) {
	for _, c := range []struct {
		lesson, step int
		phrase       string
	}{
		{1, 3, "Hadoop promises no order"},
		{1, 7, "write(a, null)"},
		{2, 2, "table = right rows by key"},
		{2, 3, "zero reducers"},
		{3, 4, "only the customers of a key"},
		{4, 3, "emit each partner once"},
		{5, 2, "loses only the attempt"},
		{5, 3, "loses only the attempt"},
		{7, 2, "hash(equal part)"},
		{7, 2, "reduce(equal part"},
		{7, 4, "B = b, and go on"},
	} {
		room := open(t, "")
		room.enter(lesson.Place{LessonNumber: c.lesson - 1})
		room.goTo(c.step - 1)
		if room.question() == nil || strings.Contains(app.HTMLString(room.Render()), c.phrase) {
			t.Errorf("lesson %d, step %d has no question, or shows %q with it", c.lesson, c.step, c.phrase)
		}
		if room.explorer != nil {
			room.explorer.Show(replay.Output)
		} else {
			room.goTo(len(room.place.Lesson().Steps) - 1)
		}
		if !strings.Contains(app.HTMLString(room.Render()), c.phrase) {
			t.Errorf("lesson %d never shows %q", c.lesson, c.phrase)
		}
	}
}

func (c *Classroom) read(t *testing.T) reading {
	text, told := (stepView{c}).words()
	r := reading{Outcome: c.outcome, t: t, link: c.place.Link(), words: text + "\n" + told, question: c.question()}
	if r.question != nil {
		r.words += "\n" + r.question.Text + "\n" + r.question.Answer
	}
	return r
}

// stageClaims checks the figures in the replay's sentences against what it draws.
func stageClaims(r reading, script *replay.Script) {
	for at, frame := range script.Frames {
		r.words = frame.Sentence
		var reducer, count int
		if _, err := fmt.Sscanf(r.words, "Reducer %d fetches its partition from every mapper: %d", &reducer, &count); err == nil {
			r.holds(count == len(script.Reducers[reducer].Pairs), "so many are drawn")
		}
		if _, held, found := strings.Cut(r.words, "Its list B holds "); found && script.Frames[at+1].Phase == replay.Reduce {
			row := script.Rows[frame.Rows[len(frame.Rows)-1]]
			r.holds(row.Side == spec.Right || row.Matched == (held != "0 values."), "the rows of that key find those partners")
		}
		if frame.Phase == replay.Split {
			r.says("cut into %s", human.Count(len(script.Splits), "split"))
		}
	}
	r.holds(len(script.Written) == len(r.Output), "the stage shows every row of the result")
}
