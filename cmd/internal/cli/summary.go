package cli

import (
	"io"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// visible keeps a file's text from steering the terminal.
func visible(text string) string { return human.Visible(strings.ReplaceAll(text, "\t", " ")) }

func printSummary(w io.Writer, r *report.Report, quiet bool) {
	for _, warning := range r.Warnings {
		if flag := r.WarningFlags[warning]; flag != "" {
			warning += " Use " + flag + "."
		}
		say(w, "Warning: %s", warning)
	}
	if quiet {
		return
	}
	for _, note := range r.Notes {
		say(w, "%s", note)
	}
	say(w, "%s", r.Plan.Sentence())
	if len(r.Plan.HotKeys) > 0 {
		say(w, "Spread over all reducers: %s.", human.List(r.Plan.HotKeys))
	}
	for _, side := range spec.Sides {
		t := r.Table(side)
		say(w, "%s: %s, %s matched, %s unmatched, %s, %s.", t.Name, human.Count(t.Rows, "row"), human.Number(t.Matched),
			human.Number(t.Unmatched), human.Count(t.BlankKeys, "blank key"), human.Count(t.RepeatedKeys, "repeated key"))
	}
	say(w, "Wrote %s (%s join) in %.2f s.", human.Count(r.ResultRows, "row"), r.Plan.How, r.Seconds)
	if none := r.NoMatch; none != nil {
		say(w, "Nothing matched. Some left keys: %s. Some right keys: %s.", human.List(none.LeftKeys), human.List(none.RightKeys))
		if none.Better != nil {
			say(w, "Other columns do share values. Try --on %s", spec.ShellQuote(none.Better.String()))
		}
	}
	for _, miss := range r.NearMisses {
		flag := "--keys " + spec.JoinRules(miss.Rules)
		if len(miss.Rules) == 0 {
			flag = "it without --keys exact"
		}
		if miss.DateOrder != "" {
			flag += " --date-order " + string(miss.DateOrder)
		}
		say(w, "Hint: %s Try %s", miss.Sentence(), flag)
		for _, pair := range miss.Examples {
			say(w, "  %s  ~  %s", human.Quote(pair.Left), human.Quote(pair.Right))
		}
	}
}
