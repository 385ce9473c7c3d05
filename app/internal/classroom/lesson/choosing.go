package lesson

import (
	"fmt"

	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

const shopOrders = 4000

// ladder lists the sizes that the right table grows through.
var ladder = []int{50, 500, 2000, 8000}

func choosing() *Lesson {
	unlike := []string{replay.OwnCopies, replay.OwnBytes}
	// Under the step before the last, this would answer its question.
	unlikeInMemory := append([]string{"mrjoin's reducer holds only the customers of a key. The classic one holds the key's orders too."}, unlike...)
	return &Lesson{
		Title: "Which to choose", Short: "Which to choose", Key: spec.KeyPair{Left: "customer", Right: "customer"}, Sorted: true,
		Knobs: Knobs{Mappers: "4", Reducers: "3"},
		Steps: []Step{{
			Title: "A tiny right table", Jobs: bothWays(1), Charts: movedCharts, Ask: askMoved, Unlike: unlike,
			Text: "Orders are joined with their customers twice, once each way. The result is the same; the cost is not.",
		}, {
			Title: "The small table grows", Jobs: bothWays(3), Charts: movedCharts, Ask: askMoved, Unlike: unlike,
			Text: "The orders stay as they are, and the shop gains customers. A shuffle sends each of them once. A broadcast sends each to every mapper.",
		}, {
			Title: "Fewer mappers", Sets: Knobs{Mappers: "2"}, Jobs: bothWays(3), Charts: movedCharts, Ask: askMoved, Unlike: unlike,
			Text: "The same tables again. What if the cluster has another size?",
		}, {
			Title: "Memory", Jobs: bothWays(4), Ask: askHeld, Unlike: unlike,
			Charts: memoryCharts,
			Text:   "Moving bytes only takes time. Memory is a hard limit: a table that does not fit cannot be broadcast at all.",
		}, {
			Title: "The rule", Jobs: bothWays(4), Tell: tellCrossing, Unlike: unlikeInMemory,
			Charts: func(o *Outcome, _ bool) []chart.Chart { return memoryCharts(o, true) },
			Text: "Broadcast while the small table fits in memory and its copies weigh less than both tables together. " +
				"Otherwise shuffle, and always shuffle for a full join. By default Spark broadcasts a table of up to 10 MiB.",
		}},
	}
}

// bothWays runs a map-side and then a reduce-side join for each of the ladder's first rungs.
func bothWays(rungs int) func(Job) []Job {
	return func(job Job) (jobs []Job) {
		for _, customers := range ladder[:rungs] {
			job.Tables = shop(shopOrders, customers, false)
			for _, job.strategy = range []spec.Strategy{spec.MapSide, spec.ReduceSide} {
				jobs = append(jobs, job)
			}
		}
		return jobs
	}
}

// largest returns the reports on the largest right table.
func (o *Outcome) largest() (broadcast, shuffle *report.Report) {
	return &o.Runs[len(o.Runs)-2].Report, &o.Runs[len(o.Runs)-1].Report
}

func bytesMoved(r *report.Report) int64 {
	return r.Counters.BroadcastBytes + r.Counters.ReduceShuffleBytes
}

// routes draws both ways for the largest right table, to one scale once that gives nothing away.
func routes(o *Outcome, revealed bool) (charts []chart.Chart) {
	broadcast, shuffle := o.largest()
	for i, run := range o.Runs[len(o.Runs)-2:] {
		c := chart.Flows(&run.Report, &run.Trace, either(revealed, max(bytesMoved(broadcast), bytesMoved(shuffle)), 0))
		c.Heading = [2]string{"Map-side, ", "Reduce-side, "}[i] + human.Count(run.Report.Right.Rows, "customer")
		if !revealed {
			c.Sentence = [2]string{"Every mapper gets all customers.", "Orders and customers each go to one reducer."}[i] + " Not yet to scale."
		}
		charts = append(charts, c)
	}
	return charts
}

func movedCharts(o *Outcome, revealed bool) []chart.Chart {
	bars := moved(o, revealed)
	bars.Wide = true
	return append(routes(o, revealed), bars)
}

func memoryCharts(o *Outcome, revealed bool) []chart.Chart {
	return append(routes(o, true), moved(o, true), held(o, revealed))
}

func moved(o *Outcome, revealed bool) chart.Chart {
	return chart.Bars("Bytes moved", fmt.Sprintf("Broadcast or shuffled, for %s on %s.", human.Count(o.Report.Left.Rows, "order"),
		human.Count(o.Report.Plan.Mappers, "mapper")), sideBySide(o, revealed, bytesMoved))
}

func held(o *Outcome, revealed bool) chart.Chart {
	bars := sideBySide(o, true, func(r *report.Report) int64 { return r.Counters.HeldBytes })
	for i := 1; i < len(bars) && !revealed; i += 2 {
		bars[i].Value, bars[i].Figure = 0, "?"
	}
	return chart.Bars("Memory held", "The most customers that one mapper or one reducer held at a time.", bars)
}

// sideBySide keeps the last pair of bars back until it is revealed.
func sideBySide(o *Outcome, revealed bool, measure func(*report.Report) int64) (bars []chart.Bar) {
	for i, run := range o.Runs {
		bar := chart.Bar{Label: "reduce-side", Paint: picture.Accent, Figure: "?"}
		if run.Report.Plan.Strategy == spec.MapSide {
			bar.Label, bar.Paint, bar.Section = "map-side", picture.RightTable, human.Count(run.Report.Right.Rows, "customer")
		}
		if revealed || i < len(o.Runs)-2 {
			bar.Value = measure(&run.Report)
			bar.Figure = human.Size(bar.Value)
		}
		bars = append(bars, bar)
	}
	return bars
}

var strategyChoices = []string{"The map-side join", "The reduce-side join"}

func askMoved(o *Outcome) *Question {
	broadcast, shuffle := o.largest()
	return &Question{
		Text: fmt.Sprintf("With %s, %s and %s, which moves fewer bytes?", human.Count(broadcast.Left.Rows, "order"),
			human.Count(broadcast.Right.Rows, "customer"), human.Count(broadcast.Plan.Mappers, "mapper")),
		Choices: strategyChoices, Right: either(bytesMoved(broadcast) <= bytesMoved(shuffle), 0, 1),
		Answer: fmt.Sprintf("The broadcast sent %s of customers to each mapper, %s in all. The shuffle sent both tables once, %s.",
			human.Size(broadcast.Counters.HeldBytes), human.Size(bytesMoved(broadcast)), human.Size(bytesMoved(shuffle))),
	}
}

func askHeld(o *Outcome) *Question {
	broadcast, shuffle := o.largest()
	whole, share := broadcast.Counters.HeldBytes, shuffle.Counters.HeldBytes
	return &Question{
		Text: fmt.Sprintf("A mapper of the map-side join holds all %s. With %s, how many does a reducer hold at a time?",
			human.Count(broadcast.Right.Rows, "customer"), human.Count(shuffle.Plan.Reducers, "reducer")),
		Choices: []string{"All of them", "All whose keys go to that reducer", "Those of one key"}, Right: 2,
		Answer: fmt.Sprintf("A Hadoop reducer holds one key's list: it merges the mappers' sorted runs from disk, and reduce gets one key after another. "+
			"Here that list took %s, against %s in every mapper. The number of reducers makes no difference.", human.Size(share), human.Size(whole)),
	}
}

func tellCrossing(o *Outcome) string {
	mappers := human.Count(o.Report.Plan.Mappers, "mapper")
	for i := 0; i < len(o.Runs); i += 2 {
		if broadcast := &o.Runs[i].Report; bytesMoved(broadcast) > bytesMoved(&o.Runs[i+1].Report) {
			return fmt.Sprintf("With %s, the shuffle first won at %s. Turn the mappers knob and watch that point move.", mappers, human.Count(broadcast.Right.Rows, "customer"))
		}
	}
	return fmt.Sprintf("With %s, the broadcast won at every size. Add mappers and watch that change.", mappers)
}
