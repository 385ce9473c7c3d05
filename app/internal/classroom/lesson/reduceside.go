package lesson

import (
	"cmp"
	"fmt"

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
			Title: "Split", From: replay.Files, To: replay.Split, Ask: askSplit, Needs: reduceSideJoin,
			Text: "To share the work, each file is cut into splits, and each split goes to a mapper.",
		}, {
			Title: "Map and tag", From: replay.Split, To: replay.Map, Ask: askTag, Needs: reduceSideJoin,
			Text: "A mapper turns each row into a key and a value. It tags the value: “a:” for the left file, “b:” for the right one.",
		}, {
			Title: "Partition", From: replay.Map, To: replay.Partition, Ask: askReducer, Needs: reduceSideJoin,
			Text: "The mapper addresses each record to a reducer. It divides the key's hash by the number of reducers and takes the remainder.",
		}, {
			Title: "Shuffle", From: replay.Partition, To: replay.Shuffle, Ask: askShuffled, Needs: reduceSideJoin,
			Text: "Each reducer fetches its records from all mappers. On a cluster this crosses the network, and it is the costly part.",
		}, {
			Title: "Sort and group", From: replay.Shuffle, To: replay.Group, Ask: askGroups, Needs: reduceSideJoin,
			Text: "Before your reduce function is called, a reducer's records are put in key order. In Hadoop each mapper sorts its own output, and the reducer merges those sorted runs. " +
				"The order of a key's values is not promised.",
		}, {
			Title: "Reduce", From: replay.Group, To: replay.Output, Ask: askLoner, Needs: reduceSideJoin,
			Text: "For each key the reducer gathers the values tagged b in a list B. Then it takes each value tagged a, and the kind of join says what to write.",
			Tell: func(o *Outcome) string {
				return either(o.Report.Left.BlankKeys+o.Report.Right.BlankKeys > 0, "A blank key is the exception: mrjoin lets it match nothing, so its list B stays empty.", "")
			},
		}, {
			Title: "Follow a row", From: replay.Output, To: replay.Output,
			Needs: &Premise{"a row of the left table", func(o *Outcome) bool { return o.Report.Left.Rows > 0 }},
			Follow: func(o *Outcome) *report.Record {
				return cmp.Or(o.find(spec.Left, unmatched), o.find(spec.Left, anyRow))
			},
			Text: "One row's whole way is lit, and told below the stage. Click any other row to follow it. " +
				"Then turn the knobs: does an inner join lose a row? Do five reducers give other rows, or only other parts?",
		}},
	}
}

func askSplit(o *Outcome) *Question {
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
	row := o.find(spec.Right, func(r report.Record) bool { return r.Matched })
	if row == nil || o.Report.Plan.How.Filters() {
		return nil
	}
	return &Question{
		Text:    fmt.Sprintf("Suppose there were no tags. How could a reducer tell the salary of %s from the names of its employees?", replay.Key(row)),
		Choices: []string{"The salary arrives first", "The salary arrives last", "It could not"}, Right: 2,
		Answer: fmt.Sprintf("A key's values arrive in no promised order, and with no word of which file they came from. So the mapper of %s must say it, and emits %s.",
			replay.Quote(row.Cells), replay.Quote([]string{replay.Value(&o.Trace, row)})),
	}
}

func askReducer(o *Outcome) *Question {
	if o.Report.Plan.Reducers == 1 {
		return nil
	}
	row := cmp.Or(o.find(spec.Left, func(r report.Record) bool { return r.Reducer > 0 && r.Hash > 0 && r.Hash < 1e4 }), o.find(spec.Left, anyRow))
	q := &Question{Right: row.Reducer,
		Text: fmt.Sprintf("The hash of %s is %s, and there are %d reducers. Which gets it?", replay.Key(row), replay.Hash(row.Hash), o.Report.Plan.Reducers),
		Answer: replay.Route(&o.Report.Plan, row) +
			" Every mapper does the same sum, so equal keys meet although the mappers never talk. The hash is the one Hadoop uses."}
	for reducer := range o.Report.Plan.Reducers {
		q.Choices = append(q.Choices, fmt.Sprint("Reducer ", reducer))
	}
	return q
}

func askShuffled(o *Outcome) *Question {
	r, alone := &o.Report, o.Report.Left.Unmatched+o.Report.Right.Unmatched
	return askCount(fmt.Sprintf("There are %s and %s, and %s no partner. How many records must travel to the reducers?", human.Count(r.Left.Rows, "employee"),
		human.Count(r.Right.Rows, "salary row"), either(alone == 1, "1 of these rows has", human.Number(alone)+" of these rows have")), "record",
		fmt.Sprintf("All of them, %s as records. Even a row without a partner travels, as no mapper can know that it has none.", human.Size(r.Counters.ReduceShuffleBytes)),
		r.Counters.ReduceInputRecords, r.Right.Rows, r.Left.Matched+r.Right.Matched)
}

func askGroups(o *Outcome) *Question {
	c := o.Report.Counters
	return askCount(fmt.Sprintf("%s reached %s. How many calls of reduce will there be?", human.Count(c.ReduceInputRecords, "record"), human.Count(o.Report.Plan.Reducers, "reducer")),
		"call", fmt.Sprintf("One for each key. Sorting puts a key's values side by side, and such a group is one call: REDUCE_INPUT_GROUPS will end at %d.", c.ReduceInputGroups),
		c.ReduceInputGroups, int64(o.Report.Plan.Reducers), c.ReduceInputRecords)
}

func askLoner(o *Outcome) *Question {
	row := cmp.Or(o.find(spec.Left, func(r report.Record) bool { return !r.Matched && !r.Blank }), o.find(spec.Left, unmatched))
	if row == nil {
		return nil
	}
	how, premise := o.Report.Plan.How, either(row.Blank, "The key of %s is blank.", "No salary has the key of %s.")
	q := &Question{Text: fmt.Sprintf(premise+" What does the %s join write for it?", replay.Quote(row.Cells), how),
		Choices: []string{"Nothing", either(how.Filters(), "The row as it is", "The row, with null"), "An error"},
		Answer:  fmt.Sprintf("Reducer %d finds B empty, and the %s join drops such a row. A left join would keep it and write null.", row.Reducer, how)}
	if row.Wrote > 0 {
		q.Right, q.Answer = 1, fmt.Sprintf("Reducer %d finds B empty and writes %s.", row.Reducer, replay.Quote(row.Meetings[0].Output))
		q.Answer += either(how.Filters(), "", " That null is in neither file: the reducer makes it up.")
		q.Answer += either(how.Filters() || row.Blank, "", " It can, because any salary for that key would have come to it.")
	}
	return q
}
