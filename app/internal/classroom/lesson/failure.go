package lesson

import (
	"fmt"
	"slices"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/stage/chart"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

func failure() *Lesson {
	example := examples.Employees()
	unlike := []string{"Tasks that open the files and check the matches are mrjoin's own."}
	// This waits for the last step, as it answers the questions before.
	const lostOutput = "A killed worker loses only the attempt that it was running. A lost machine of Hadoop also loses the output of its finished map tasks."
	return &Lesson{
		Title: "Failure: kill a worker", Short: "Failure", Tables: tablesOf(example), Key: example.Options.On[0], Sorted: true,
		Knobs: Knobs{Kind: "left", Mappers: "3", Reducers: "3"},
		Steps: []Step{{
			Title: "Tasks and workers", Charts: timelines, Unlike: unlike,
			Text: "A job is a list of tasks, and a scheduler hands each to a free worker. Here a worker is a Web Worker, a real thread of your browser. " +
				"Among a thousand machines, one dying during a job is normal.",
			Tell: func(o *Outcome) string {
				return fmt.Sprintf("Left in peace, the join of employees and salaries took %s and wrote %s.",
					human.Count(len(o.Trace.Spans), "task"), human.Count(o.Report.ResultRows, "row"))
			},
		}, {
			Title: "Kill a mapper", Drill: true, Charts: timelines, Unlike: unlike, Ask: askSurvival,
			Text: "The same job runs again, with each task held for a few seconds. Predict, then press Kill on a worker that has a map task.",
		}, {
			Title: "Kill a reducer", Drill: true, Charts: timelines, Unlike: unlike, Ask: askRepeated,
			Text: "This time let the mappers finish. Then kill a worker that has a reduce task.",
		}, {
			Title: "Why that is safe", Drill: true, Charts: timelines, Unlike: append([]string{lostOutput}, unlike...),
			Text: "A task's input never changes, and the same input gives the same output. Each attempt writes to a place of its own, " +
				"which counts only once the attempt has finished. As in Hadoop, a task gets four attempts. Kill the same one four times and the job gives up.",
			Tell: func(o *Outcome) string {
				if o.Drill == nil {
					return ""
				}
				return aftermath(o)
			},
		}},
	}
}

func timelines(o *Outcome, _ bool) []chart.Chart {
	timeline := chart.Timeline("The job left in peace", o.Trace.Spans)
	if o.Drill != nil {
		timeline = chart.Timeline(either(o.Drill.Err == nil, "Your run", "Your run, which gave up"), o.Drill.Spans)
	}
	timeline.Wide = true
	return []chart.Chart{timeline}
}

// killed returns the first lost attempt in a phase, if the drill came to its end all the same.
func (o *Outcome) killed(phase report.Phase) (report.Span, bool) {
	if o.Drill == nil || o.Drill.Err != nil {
		return report.Span{}, false
	}
	for _, span := range o.Drill.Spans {
		if span.Lost && span.Phase == phase {
			return span, true
		}
	}
	return report.Span{}, false
}

// Survived reports whether the drill gave the very rows of the run left in peace.
func (o *Outcome) Survived() bool { return o.Drill != nil && o.Drill.Err == nil && o.sameRows(o.Drill) }

func (o *Outcome) gaveUp() bool { return o.Drill != nil && o.Drill.Err != nil }

func aftermath(o *Outcome) string {
	if o.gaveUp() {
		for _, span := range slices.Backward(o.Drill.Spans) {
			if span.Lost {
				return fmt.Sprintf("The task “%s” lost its worker %d times, so the job gave up. It wrote no result at all, rather than a part of one.", span.Task, span.Attempt)
			}
		}
		return "The job failed: " + fault.From(o.Drill.Err).Problem + "."
	}
	return fmt.Sprintf("The job lost %s and wrote %s. Compared with the run left in peace, they %s.", human.Count(o.Drill.Report.Counters.LostAttempts, "attempt"),
		human.Count(o.Drill.Report.ResultRows, "row"), either(o.Survived(), "are the same, in the same order", "differ"))
}

func askSurvival(o *Outcome) *Question {
	q := &Question{Text: "A worker dies in the middle of a map task. What becomes of the result?", Right: Open,
		Choices: []string{"That split's rows are missing", "Some rows appear twice", "It is the same"},
		Answer:  "No mapper has died yet. Press Kill while a worker has a map task."}
	if o.gaveUp() {
		q.Answer = aftermath(o) + " Start again, and kill a task just once."
	}
	if span, ok := o.killed(report.Map); ok {
		q.Right = either(o.Survived(), 2, either(o.Drill.Report.ResultRows < o.Report.ResultRows, 0, 1))
		q.Answer = fmt.Sprintf("Worker %d died during “%s”. The scheduler threw that attempt away and ran the task again. %s", span.Worker+1, span.Task, aftermath(o))
	}
	return q
}

func askRepeated(o *Outcome) *Question {
	q := &Question{Text: "A reducer dies. What must run again?", Right: Open,
		Choices: []string{"Only that reduce task", "That task and all map tasks", "The whole job"},
		Answer:  "No reducer has died yet. Press Kill while a worker has a reduce task."}
	if o.gaveUp() {
		q.Answer = aftermath(o) + " Start again, and kill a task just once."
	}
	if span, ok := o.killed(report.Reduce); ok {
		remapped := slices.ContainsFunc(o.Drill.Spans, func(later report.Span) bool { return later.Phase == report.Map && later.Start > span.End })
		q.Right = either(remapped, 1, 0)
		q.Answer = fmt.Sprintf("The mappers' output was still stored, so a new attempt at “%s” fetched it again. %s", span.Task, aftermath(o))
	}
	return q
}
