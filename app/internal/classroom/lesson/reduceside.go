package lesson

import (
	"cmp"
	"fmt"
	"strings"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func reduceSide() *Lesson {
	example := examples.Employees()
	return &Lesson{
		Title: "The reduce-side left join", Short: "Reduce-side", Tables: tablesOf(example), Key: example.Options.On[0], Sorted: true,
		Knobs: Knobs{Strategy: "reduce", Kind: "left", Mappers: "2", Reducers: "3", SplitSize: "auto"},
		Steps: []Step{{
			Title: "Two tables, one key", From: replay.Files, To: replay.Files,
			Text: "One file says who works for which company, the other what each company pays. We want every employee with their salary. " +
				"Imagine files too large for one machine: rows of the same company must somehow end up in the same place.",
			Tell: func(*Outcome) string {
				return "This join has just run for real, in your browser. Press Play to see all of it, or Next to take it step by step."
			},
		}, {
			Title: "Split", From: replay.Files, To: replay.Split, Ask: askSplit,
			Text: "To share the work, each file is cut into splits, and each split goes to a mapper.",
		}, {
			Title: "Map and tag", From: replay.Split, To: replay.Map, Ask: askTag,
			Text: "A mapper turns each row into a key and a value. It tags the value: “a:” for the left file, “b:” for the right one.",
		}, {
			Title: "Partition", From: replay.Map, To: replay.Partition, Ask: askReducer,
			Text: "The mapper addresses each record to a reducer. It divides the key's hash by the number of reducers and takes the remainder.",
		}, {
			Title: "Shuffle", From: replay.Partition, To: replay.Shuffle, Ask: askShuffled,
			Text: "Each reducer fetches its records from all mappers. On a cluster this crosses the network, and it is the costly part.",
		}, {
			Title: "Sort and group", From: replay.Shuffle, To: replay.Group, Ask: askGroups,
			Text: "A reducer gets several keys, mixed up. It sorts them, and then calls your reduce function.",
		}, {
			Title: "Reduce", From: replay.Group, To: replay.Output, Ask: askLoner,
			Text: "For each key the reducer keeps the values tagged b in a list B, and pairs each value tagged a with all of them.",
		}, {
			Title: "Follow a row", From: replay.Output, To: replay.Output,
			Follow: func(o *Outcome) *report.Record {
				return cmp.Or(o.find(spec.Left, unmatched), o.find(spec.Left, anyRow))
			},
			Text: "One row's whole way is lit, and told below the stage. Click any other row to follow it. " +
				"Then turn the knobs: does an inner join lose a row? Do five reducers give other rows, or only other parts?",
		}},
	}
}

func askSplit(o *Outcome) *Question {
	if !o.shuffled() {
		return nil
	}
	q := &Question{Text: "How is it decided where to cut?", Choices: []string{"By key, so each company stays together", "By size, whatever the keys"}, Right: 1,
		Answer: fmt.Sprintf("A split ends after about %s, at the end of a row. ", human.Size(o.Report.Plan.SplitSize))}
	parted := o.find(spec.Left, func(a report.Record) bool {
		return o.find(spec.Left, func(b report.Record) bool { return a.Key == b.Key && a.Split != b.Split }) != nil
	})
	if parted != nil {
		q.Answer += fmt.Sprintf("The key %s now lies in more than one split. ", replay.Key(parted))
	}
	q.Answer += "No mapper sees both an employee and a salary, so none can join."
	return q
}

func askTag(o *Outcome) *Question {
	if !o.shuffled() {
		return nil
	}
	row := o.find(spec.Right, anyRow)
	value := replay.Value(&o.Trace, row)
	bare := strings.TrimPrefix(value, "b:")
	return &Question{
		Text:    fmt.Sprintf("What does a mapper emit for the row %s of %s?", replay.Quote(row.Cells), o.Report.Right.Name),
		Choices: []string{row.Key + " → " + bare, row.Key + " → a:" + bare, row.Key + " → " + value}, Right: 2,
		Answer: fmt.Sprintf("The values of %s will reach their reducer in one heap, with no word of which file they came from. "+
			"Only the tag tells it that %s is a salary and not a name.", replay.Key(row), replay.Quote([]string{bare})),
	}
}

func askReducer(o *Outcome) *Question {
	if !o.shuffled() || o.Report.Plan.Reducers == 1 {
		return nil
	}
	row := cmp.Or(o.find(spec.Left, func(r report.Record) bool { return r.Reducer > 0 && r.Hash > 0 && r.Hash < 1e4 }), o.find(spec.Left, anyRow))
	q := &Question{Right: row.Reducer,
		Text: fmt.Sprintf("The hash of %s is %s, and there are %d reducers. Which gets it?", replay.Key(row), replay.Hash(row), o.Report.Plan.Reducers),
		Answer: replay.Route(&o.Report.Plan, row) +
			" Every mapper does the same sum, so equal keys meet although the mappers never talk. The hash is the one Hadoop uses."}
	for reducer := range o.Report.Plan.Reducers {
		q.Choices = append(q.Choices, fmt.Sprint("Reducer ", reducer))
	}
	return q
}

func askShuffled(o *Outcome) *Question {
	if !o.shuffled() {
		return nil
	}
	r := &o.Report
	return askCount(fmt.Sprintf("The mappers emitted %s. How many must travel?", human.Count(r.Counters.MapOutputRecords, "record")), "record",
		fmt.Sprintf("All of them, %s in all. Even a row without a partner travels, as no mapper can know that it has none.", human.Size(r.Counters.ReduceShuffleBytes)),
		r.Counters.ReduceInputRecords, r.Right.Rows, r.Left.Matched+r.Right.Matched)
}

func askGroups(o *Outcome) *Question {
	if !o.shuffled() {
		return nil
	}
	c := o.Report.Counters
	return askCount(fmt.Sprintf("%s reached %s. How many calls of reduce will there be?", human.Count(c.ReduceInputRecords, "record"), human.Count(o.Report.Plan.Reducers, "reducer")),
		"call", fmt.Sprintf("One for each key. Sorting puts a key's values side by side, and such a group is one call: REDUCE_INPUT_GROUPS will end at %d.", c.ReduceInputGroups),
		c.ReduceInputGroups, int64(o.Report.Plan.Reducers), c.ReduceInputRecords)
}

func askLoner(o *Outcome) *Question {
	row := o.find(spec.Left, unmatched)
	if !o.shuffled() || row == nil {
		return nil
	}
	how := o.Report.Plan.How
	q := &Question{Text: fmt.Sprintf("No salary has the key of %s. What does the %s join write for it?", replay.Quote(row.Cells), how),
		Choices: []string{"Nothing", either(how.Filters(), "The row as it is", "The row, with null"), "An error"},
		Answer:  fmt.Sprintf("Reducer %d finds B empty, and the %s join drops such a row. A left join would keep it and write null.", row.Reducer, how)}
	if row.Wrote > 0 {
		q.Right, q.Answer = 1, fmt.Sprintf("Reducer %d finds B empty and writes %s.", row.Reducer, replay.Quote(row.Meetings[0].Output))
		q.Answer += either(how.Filters(), "", " The null is in neither file: the reducer makes it up. It can, because any salary for that key would have come to it.")
	}
	return q
}
