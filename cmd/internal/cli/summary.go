package cli

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// visible keeps a file's text from steering the terminal.
func visible(text string) string { return human.Visible(strings.ReplaceAll(text, "\t", " ")) }

func (j *join) printSummary(r *report.Report, exported []engine.Output) {
	j.printWarnings(r, exported)
	if j.quiet {
		return
	}
	for _, note := range r.Notes {
		say(j.Stderr, "%s", note)
	}
	for i := range r.Steps {
		indent := ""
		if len(r.Steps) > 1 {
			title := fmt.Sprint("Step ", i+1)
			if r.Steps[i].HasJoin() {
				title += fmt.Sprintf(", %s join", r.Steps[i].Plan.How)
			}
			say(j.Stderr, "%s:", title)
			indent = "  "
		}
		for _, line := range describeStep(&r.Steps[i]) {
			say(j.Stderr, "%s%s", indent, line)
		}
	}
	var what string
	switch {
	case len(r.Steps) > 1:
		what = " (" + human.Count(len(r.Steps), "step") + ")"
	case r.Compare != nil:
		what = " (comparison)"
	case r.Steps[0].HasJoin():
		what = " (" + string(r.Plan.How) + " join)"
	}
	say(j.Stderr, "Wrote %s%s in %.2f s.", human.Count(r.ResultRows, "row"), what, r.Seconds)
	for i := range r.Steps {
		j.printHints(&r.Steps[i])
	}
}

func (j *join) printWarning(text string, remedies []fault.Remedy) {
	if remedies != nil {
		text += " " + j.flags.sentence(remedies)
	}
	say(j.Stderr, "Warning: %s", text)
}

func (j *join) printWarnings(r *report.Report, exported []engine.Output) {
	for i, warning := range r.Warnings {
		j.printWarning(warning, r.Remedies[i])
	}
	if j.hasIdleReasons {
		j.printWarning("The reasons stand beside the unmatched rows, which were not saved. "+
			"Add --left-unmatched FILE, --right-unmatched FILE, or --with-report for a workbook.", nil)
	}
	for _, file := range exported {
		for _, table := range file.Incomplete {
			say(j.Stderr, "  To save them, use --%s-unmatched FILE%s.", table.Side, j.flags.placeOf(table.Step))
		}
	}
}

func describeStep(step *report.Step) []string {
	if !step.HasJoin() {
		return append([]string{fmt.Sprintf("%s: %s.", step.Left.Name, human.Count(step.Left.Rows, "row"))}, step.Sentences()...)
	}
	lines := []string{step.Plan.Sentence()}
	if condition := step.Plan.Condition; condition != nil && step.Passes == nil {
		lines = append(lines, "Rows match where "+condition.Words()+".")
	}
	for number, pass := range step.Passes {
		lines = append(lines, pass.Sentence(number))
	}
	if len(step.Plan.HotKeys) > 0 {
		lines = append(lines, "Spread over all reducers: "+human.List(step.Plan.HotKeys)+".")
	}
	for _, side := range spec.Sides {
		t := step.Table(side)
		rows := human.Count(t.Rows, "row")
		if t.FilteredRows > 0 {
			rows += " kept of " + human.Number(t.Rows+t.FilteredRows)
		}
		line := fmt.Sprintf("%s: %s, %s matched, %s unmatched", t.Name, rows, human.Number(t.Matched), human.Number(t.Unmatched))
		if step.Passes == nil {
			line += ", " + human.Count(t.BlankKeys, "blank key") + ", " + human.Count(t.RepeatedKeys, "repeated key")
		}
		lines = append(lines, line+".")
		for _, sums := range t.Amounts {
			lines = append(lines, "  "+sums.Sentence())
		}
	}
	return slices.Concat(lines, step.Similar.Sentences(), step.Compare.Sentences(), step.Sentences())
}

func (j *join) printHints(step *report.Step) {
	if none := step.NoMatch; none != nil {
		say(j.Stderr, "Nothing matched%s. Some left keys: %s. Some right keys: %s.", j.inTable(step), human.List(none.LeftKeys), human.List(none.RightKeys))
		if none.Blank != "" {
			say(j.Stderr, "%s", none.Blank)
		}
		if none.Better != nil {
			say(j.Stderr, "Other columns do share values. Try %s", j.flags.advice(none.Remedy))
		} else if none.Remedy.Changes != nil {
			say(j.Stderr, "Try %s", j.flags.advice(none.Remedy))
		}
	}
	if found := step.Similar; found != nil && found.Keys+found.UnsureKeys > 0 && len(j.pairs)+len(j.candidates) == 0 {
		say(j.Stderr, "To check the similar keys%s, add --candidates pairs.csv, edit its verdicts, and give it back as --pairs pairs.csv.", j.inTable(step))
	}
	if found := step.Duplicates; found != nil && found.Groups+found.UnsurePairs > 0 && len(j.pairs)+len(j.candidates) == 0 {
		say(j.Stderr, "To check the duplicates, add --candidates pairs.csv, edit its verdicts, and give it back as --pairs pairs.csv.")
	}
	for _, reason := range step.Reasons {
		say(j.Stderr, "No partner%s: %s", j.inTable(step), reason.Sentence())
	}
	for _, miss := range step.NearMisses {
		say(j.Stderr, "Hint: %s Try %s", miss.Sentence(), j.flags.advice(miss.Remedy))
		for _, pair := range miss.Examples {
			say(j.Stderr, "  %s  ~  %s", human.Quote(pair.Left), human.Quote(pair.Right))
		}
	}
}

// inTable tells the steps of a chain apart.
func (j *join) inTable(step *report.Step) string {
	if len(joinsOf(j.flags.layout.chain)) <= 1 {
		return ""
	}
	return " in " + step.Right.Name
}
