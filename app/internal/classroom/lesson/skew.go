package lesson

import (
	"cmp"
	"fmt"
	"slices"

	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var (
	keptTogether = &Premise{"a key whose rows are kept together", func(o *Outcome) bool { return o.shuffled() && !o.spread() }}
	spreadOut    = &Premise{"a hot key that has a partner and is spread over several reducers", func(o *Outcome) bool { return o.copiedRow() != nil }}
)

func skew() *Lesson {
	return &Lesson{
		Title: "Skew: one hot key", Short: "Skew", Key: spec.KeyPair{Left: "customer", Right: "customer"},
		Tables: [2]Table{
			{Name: "orders.csv", Text: "customer,item\nmall,rice\nmall,tea\nmall,salt\nmall,oil\nmall,jam\nmall,nuts\n" +
				"cafe,milk\nmall,beans\ninn,coffee\nmall,flour\nmall,noodles\n"},
			{Name: "customers.csv", Text: "customer,city\nmall,Beijing\ncafe,Xian\ninn,Wuhan\n"},
		},
		Knobs: Knobs{Kind: "left", Mappers: "2", Reducers: "3", SplitSize: "auto", HotKeys: "keep"},
		Steps: []Step{{
			Title: "One customer orders the most", From: replay.Partition, To: replay.Shuffle, Ask: askBusiest, Needs: keptTogether,
			Text: "Real keys are rarely even. A job ends only when its slowest reducer does, so the largest load is the one that counts.",
		}, {
			Title: "More reducers", Sets: Knobs{Reducers: "6"}, From: replay.Partition, To: replay.Shuffle, Ask: askBusiest, Needs: keptTogether,
			Text: "The obvious cure is more machines. Does the number of reducers help?",
		}, {
			Title: "Spread the hot key", Sets: Knobs{HotKeys: "spread"}, From: replay.Map, To: replay.Shuffle, Ask: askPartner, Needs: spreadOut,
			Jobs: bothSkews,
			Text: "The engine samples the left table and finds the hot key. Each mapper then ignores its hash, and deals its orders to the reducers in turn.",
		}, {
			Title: "Is it still the same join?", Sets: Knobs{HotKeys: "spread"}, From: replay.Shuffle, To: replay.Output, Ask: askDuplicates, Needs: spreadOut,
			Jobs: bothSkews,
			Text: "The hot key's orders are now dealt out, and every reducer has a copy of its customer.",
		}, {
			Title: "At scale", Sets: Knobs{Reducers: "7"}, Tell: tellSpread,
			Charts: func(o *Outcome, _ bool) []chart.Chart { return chart.AtScale(ran.Last(&o.Report, &o.Trace)) },
			Unlike: []string{replay.OwnGroups, replay.OwnSpreading, replay.OwnBytes},
			Jobs: func(job Job) []Job {
				job.Tables, job.splitSize = shop(30_000, 500, true), 0
				return bothSkews(job)
			},
			Text: "These are generated tables with one hot customer. Turn the knob “Hot keys” and watch the ribbons. " +
				"mrjoin spreads hot keys by itself when your own large join has them. Done by hand, this is called salting.",
		}},
	}
}

// bothSkews adds the same job with the other treatment of hot keys.
func bothSkews(job Job) []Job {
	other := job
	other.skew = either(job.skew == spec.SkewKeep, spec.SkewSpread, spec.SkewKeep)
	return []Job{job, other}
}

func (r *Run) busiest() report.Reducer {
	return slices.MaxFunc(r.Trace.Reducers, func(a, b report.Reducer) int { return cmp.Compare(a.Records, b.Records) })
}

func (r *Run) spread() bool { return r.shuffled() && len(r.Report.Plan.HotKeys) > 0 }

func askBusiest(o *Outcome) *Question {
	if len(o.Trace.Heavy) == 0 {
		return nil
	}
	hot, busiest := o.Trace.Heavy[0], o.busiest()
	records, reducers := o.Report.Counters.ReduceInputRecords, int64(o.Report.Plan.Reducers)
	even := (records + reducers - 1) / reducers
	answer := fmt.Sprintf("Reducer %d got %d, where an even share is %d. A key has one hash, so its records stay together however many reducers there are.",
		busiest.First, busiest.Records, even)
	if slices.ContainsFunc(o.Trace.Records, func(r report.Record) bool { return r.Spread }) {
		answer += " Blank keys are the exception: they match nothing, so mrjoin deals them out."
	}
	if idle := len(slices.DeleteFunc(slices.Clone(o.Trace.Reducers), func(r report.Reducer) bool { return r.Records > 0 })); idle > 0 {
		answer += fmt.Sprintf(" Meanwhile %s got nothing.", human.Count(idle, "reducer"))
	}
	return askCount(fmt.Sprintf("%s go to %s, and %d of them have the key %s. How many does the busiest reducer get?", human.Count(records, "record"),
		human.Count(reducers, "reducer"), hot.Left+hot.Right, replay.Quote([]string{hot.Key})), "record", answer, busiest.Records, even, records)
}

// copiedRow is the first partner of a hot key, or nil.
func (r *Run) copiedRow() *report.Record {
	return r.find(spec.Right, func(row report.Record) bool { return row.Reducer == report.AllReducers })
}

func askPartner(o *Outcome) *Question {
	row, c, reached := o.copiedRow(), o.Report.Counters, map[int]bool{}
	for _, order := range o.Trace.Records {
		if order.Side == spec.Left && order.Key == row.Key {
			reached[order.Reducer] = true
		}
	}
	before, after := o.Runs[1].busiest().Records, o.busiest().Records
	return &Question{Text: fmt.Sprintf("Where must their partner %s go?", replay.Quote(row.Cells)),
		Choices: []string{"To the reducer of its hash", "To the next reducer in turn", "To every reducer"}, Right: 2,
		Answer: fmt.Sprintf("Its orders went to %d of the %d reducers, and the mapper that reads the customer cannot know to which. So each gets a copy. "+
			"The copies add %s to the shuffle. The largest load is %d, against %d without spreading.",
			len(reached), o.Report.Plan.Reducers, human.Count(c.ReduceInputRecords-c.MapInputRecords, "record"), after, before)}
}

func askDuplicates(o *Outcome) *Question {
	kept := o.Runs[1]
	return askCount(fmt.Sprintf("Without spreading, the result had %s. How many now?", human.Count(kept.Report.ResultRows, "row")), "row",
		"Only the partner was copied. Each order still went to one reducer and met it once. Both results were just compared row by row, and they "+
			either(o.sameRows(kept), "are the same.", "differ."),
		o.Report.ResultRows, kept.Report.ResultRows+int64(o.Report.Plan.Reducers)-1, kept.Report.ResultRows*int64(o.Report.Plan.Reducers))
}

func tellSpread(o *Outcome) string {
	kept, spread := o.Runs[0], o.Runs[1]
	if kept.spread() {
		kept, spread = spread, kept
	}
	if !spread.spread() {
		return "With one reducer there is nowhere to spread a key to."
	}
	return fmt.Sprintf("For %s, the busiest reducer gets %s with the key kept together, and %s with it spread.",
		human.Count(o.Report.Left.Rows, "order"), human.Count(kept.busiest().Records, "record"), human.Number(spread.busiest().Records))
}
