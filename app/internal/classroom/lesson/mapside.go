package lesson

import (
	"fmt"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func mapSide() *Lesson {
	example := examples.Companies()
	return &Lesson{
		Title: "The map-side join", Short: "Map-side", Tables: tablesOf(example), Key: example.Options.On[0], Sorted: true,
		Knobs: Knobs{Strategy: "map", Kind: "inner", Mappers: "2", Reducers: "2", SplitSize: "auto"},
		Steps: []Step{{
			Title: "A large table and a small one", From: replay.Files, To: replay.Split,
			Text: "Each company has the number of an address, and a short list says which city that is. " +
				"Think of millions of companies and a few hundred cities. When one table fits in memory, there is a shortcut.",
		}, {
			Title: "Broadcast", From: replay.Split, To: replay.Broadcast, Ask: askBroadcast, Needs: mapSideJoin,
			Text: "Before it reads a row, each mapper loads addresses into a hash table. Hadoop delivers them through its distributed cache.",
		}, {
			Title: "Probe", From: replay.Broadcast, To: replay.Output, Ask: askShuffleBytes, Needs: mapSideJoin,
			Text: "Now each mapper reads its companies and looks each key up in its hash table.",
		}, {
			Title: "What it cannot do", From: replay.Output, To: replay.Output, Ask: askFullJoin, Needs: mapSideJoin,
			Text: "A full join must also write the addresses that no company uses, each exactly once.",
			Jobs: func(job Job) []Job {
				full := job
				full.how = spec.FullJoin
				return []Job{job, full}
			},
		}, {
			Title: "The full join needs the shuffle", Sets: Knobs{Strategy: "reduce", Kind: "full"}, From: replay.Output, To: replay.Output,
			Needs:  &Premise{"a reduce-side full join of two tables that have rows", func(o *Outcome) bool { return o.shuffled() && o.Report.Plan.How == spec.FullJoin }},
			Follow: func(o *Outcome) *report.Record { return o.find(spec.Right, unmatched) }, Tell: tellFullJoin,
			Text: "Here are the same tables in a reduce-side full join. All rows of a key meet in one reducer, so that reducer knows when an address has no company.",
		}},
	}
}

func askBroadcast(o *Outcome) *Question {
	c := o.Report.Counters
	return &Question{Text: "Which addresses does one mapper get?",
		Choices: []string{"An equal share", "Those that its companies need", "All of them"}, Right: 2,
		Answer: fmt.Sprintf("Nobody knows which keys a split holds until it is read. So the whole table went to %s. "+
			"Its file has %s, which become %s once each row is encoded as a record.",
			human.Count(o.Report.Plan.MappersRun, "mapper"), human.Size(int64(len(o.Job.Tables[spec.Right].Text))), human.Size(c.HeldBytes))}
}

func askShuffleBytes(o *Outcome) *Question {
	r := &o.Report
	return askCount(fmt.Sprintf("The tables have %s together. How many will be shuffled?", human.Count(r.Left.Rows+r.Right.Rows, "row")), "row",
		fmt.Sprintf("A shuffle exists to bring partners together, and here every possible partner is already in the mapper's memory. "+
			"The mappers wrote %s themselves, and REDUCE_SHUFFLE_BYTES stayed at %d.", human.Count(r.ResultRows, "result row"), r.Counters.ReduceShuffleBytes),
		r.Counters.ReduceInputRecords, r.Left.Rows, r.Left.Rows+r.Right.Rows)
}

func askFullJoin(o *Outcome) *Question {
	refusal := o.Runs[1].Err
	q := &Question{Text: "Suppose each mapper ends by writing the addresses that it never looked up. With several mappers, what can go wrong?",
		Choices: []string{"Nothing", "An unused address can be missed", "An address can be written twice, or though it is used"}, Right: 2}
	if c := o.Report.Counters; c.BroadcastBytes == c.HeldBytes {
		q.Answer = "This run's lone mapper could, but the method would break as soon as there were two. "
	} else if row := o.find(spec.Right, unmatched); row != nil {
		q.Answer = fmt.Sprintf("Every mapper would write %s, and none can tell whether another has used it. ", replay.Quote(row.Cells))
	}
	q.Answer += "Asked for a full join just now, the engine refused: “" + fault.From(refusal).Problem + "”."
	return q
}

func tellFullJoin(o *Outcome) string {
	row := o.find(spec.Right, unmatched)
	if row == nil {
		return ""
	}
	return fmt.Sprintf("Reducer %d wrote %s, once. The price was a shuffle of %s.", row.Reducer, replay.Quote(row.Meetings[0].Output),
		human.Size(o.Report.Counters.ReduceShuffleBytes))
}
