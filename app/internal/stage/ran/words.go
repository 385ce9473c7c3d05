package ran

import (
	"fmt"
	"strings"
	"time"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Effort says how long the whole job took, with how many tasks and workers.
func Effort(r *report.Report, t *report.Trace) string {
	tasks, workers := 0, map[int]bool{}
	for _, span := range t.Spans {
		workers[span.Worker] = true
		if !span.Lost {
			tasks++
		}
	}
	counted := human.Count(tasks, "task")
	if len(t.Spans) == report.MaxSpans {
		counted = "At least " + counted
	}
	// A result that went on from another has that one's spans too.
	elapsed := time.Duration(r.Seconds * float64(time.Second))
	for _, span := range t.Spans {
		elapsed = max(elapsed, span.End)
	}
	took := Duration(elapsed)
	sentence := fmt.Sprintf("%s on %s made %s in %s.", counted, human.Count(len(workers), "worker"), human.Count(r.ResultRows, "row"), took)
	var lost int64
	for _, step := range r.Steps {
		lost += step.Counters.LostAttempts
	}
	if lost > 0 {
		sentence += fmt.Sprintf(" %s died with a worker and ran again.", human.Count(lost, "attempt"))
	}
	return sentence
}

// Duration spells a time as exactly as people care about.
func Duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprint(d.Milliseconds(), " ms")
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

// Before says what the filters on the two tables did, and the search for keys that are not equal.
func (j Join) Before() []string {
	var sentences []string
	for _, side := range spec.Sides {
		if t := j.Table(side); t.FilteredRows > 0 {
			sentences = append(sentences, fmt.Sprintf("Kept %s of %s of %s as they were read.",
				human.Number(t.Rows), human.Count(t.Rows+t.FilteredRows, "row"), j.Name(side)))
		}
	}
	if j.Similar != nil && j.Passes == nil {
		const search = "A first job shuffled both tables’ keys, to find the right key that each left one stands for. The join took that key in its place. "
		sentences = append(sentences, search+strings.Join(j.Similar.Sentences(), " "))
	}
	return sentences
}

// InPasses says how each of several passes ran, and what it matched.
func (j Join) InPasses() (sentences []string) {
	for i, pass := range j.Passes {
		sentences = append(sentences, fmt.Sprintf("Pass %d matched %s of %s. %s",
			i+1, human.Number(pass.Left.Matched), human.Count(pass.Left.Rows, "left row"), pass.Plan.Sentence()))
	}
	return sentences
}

// Outcome says what the join itself made, and of what.
func (j Join) Outcome() string {
	name := string(j.Plan.How) + " join"
	if j.Plan.How == spec.Compare {
		name = "comparison"
	}
	sentence := fmt.Sprintf("The %s made %s from %s and %s.", name, human.Count(j.JoinedRows, "row"),
		human.Count(j.Left.Rows, "left row"), human.Count(j.Right.Rows, "right row"))
	if len(j.Plan.HotKeys) > 0 && j.Passes == nil {
		sentence += " Spread over all reducers: " + human.List(j.Plan.HotKeys) + "."
	}
	return sentence
}
