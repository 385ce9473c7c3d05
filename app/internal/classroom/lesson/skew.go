package lesson

import (
	"cmp"
	"fmt"
	"slices"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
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
			Title: "One customer orders the most", From: replay.Partition, To: replay.Shuffle, Ask: askBusiest,
			Text: "Real keys are rarely even. A job ends only when its slowest reducer does, so the largest load is the one that counts.",
		}, {
			Title: "More reducers", Sets: Knobs{Reducers: "6"}, From: replay.Partition, To: replay.Shuffle, Ask: askBusiest,
			Text: "The obvious cure is more machines. Here is the same job with more reducers.",
		}, {
			Title: "Spread the hot key", Sets: Knobs{HotKeys: "spread"}, From: replay.Map, To: replay.Shuffle, Ask: askPartner,
			Jobs: bothSkews,
			Text: "The engine samples the left table and finds the hot key. The mappers then ignore its hash, and deal its orders to the reducers in turn.",
		}, {
			Title: "Is it still the same join?", Sets: Knobs{HotKeys: "spread"}, From: replay.Shuffle, To: replay.Output, Ask: askDuplicates,
			Jobs: bothSkews,
			Text: "The hot key is now on several reducers, and so is its customer.",
		}, {
			Title: "At scale", Sets: Knobs{Reducers: "7"}, Tell: tellSpread,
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
	if !o.shuffled() || o.spread() || len(o.Trace.Heavy) == 0 {
		return nil
	}
	hot, busiest := o.Trace.Heavy[0], o.busiest()
	records, reducers := o.Report.Counters.ReduceInputRecords, int64(o.Report.Plan.Reducers)
	even := (records + reducers - 1) / reducers
	answer := fmt.Sprintf("Reducer %d got %d, where an even share is %d. A key has one hash, so its %s stay together however many reducers there are.",
		busiest.First, busiest.Records, even, human.Count(hot.Left+hot.Right, "record"))
	if idle := len(slices.DeleteFunc(slices.Clone(o.Trace.Reducers), func(r report.Reducer) bool { return r.Records > 0 })); idle > 0 {
		answer += fmt.Sprintf(" Meanwhile %s got nothing.", human.Count(idle, "reducer"))
	}
	return askCount(fmt.Sprintf("%s go to %s, and %d of them have the key %s. How many does the busiest reducer get?", human.Count(records, "record"),
		human.Count(reducers, "reducer"), hot.Left+hot.Right, replay.Quote([]string{hot.Key})), "record", answer, busiest.Records, even, records)
}

func askPartner(o *Outcome) *Question {
	row := o.find(spec.Right, func(r report.Record) bool { return r.Reducer == report.AllReducers })
	if row == nil {
		return nil
	}
	c := o.Report.Counters
	return &Question{Text: fmt.Sprintf("Where must their partner %s go?", replay.Quote(row.Cells)),
		Choices: []string{"To the reducer of its hash", "To the next reducer in turn", "To every reducer"}, Right: 2,
		Answer: fmt.Sprintf("Each reducer has some of its orders, so each needs a copy. The copies add %s to the shuffle, and the largest load goes from %d to %d.",
			human.Count(c.ReduceInputRecords-c.MapInputRecords, "record"), o.Runs[1].busiest().Records, o.busiest().Records)}
}

func askDuplicates(o *Outcome) *Question {
	if !o.spread() {
		return nil
	}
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
	return fmt.Sprintf("For %s, the busiest reducer gets %s with the key kept together, and %s with it spread.",
		human.Count(o.Report.Left.Rows, "order"), human.Count(kept.busiest().Records, "record"), human.Number(spread.busiest().Records))
}
