package engine

import (
	"fmt"
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/spec"
)

// warnAtFirst adds up a finding over a table's splits, and gives one warning, at its first line.
func (r *run) warnAtFirst(in *input, pick func(*task.Result) scan.Finding, text func(count int64, first *task.Result) string) {
	var all scan.Finding
	var first *split
	for _, s := range in.splits {
		all.Add(pick(s.result), s.line)
		if first == nil && all.Count > 0 {
			first = s
		}
	}
	if first != nil {
		r.warn("%s, line %d: %s", first.file.source.Name, all.Line, text(all.Count, first.result))
	}
}

func inAll(rows int64) string { return " (" + human.Count(rows, "row") + " in all)." }

func (r *run) warnAboutRows(in *input) {
	warn := func(pick func(*scan.Stats) scan.Finding, what, advice string) {
		r.warnAtFirst(in, func(result *task.Result) scan.Finding { return pick(&result.Read) },
			func(n int64, _ *task.Result) string { return what + inAll(n) + advice })
	}
	warn(func(s *scan.Stats) scan.Finding { return s.Short }, "a short row was padded with empty cells", "")
	warn(func(s *scan.Stats) scan.Finding { return s.Stray }, "text follows a closing quote, so the cell's quotes were kept as text", "")
	warn(func(s *scan.Stats) scan.Finding { return s.Merged }, "quotes join several lines into one row, but each looks like a row of its own",
		" If this file never quotes its cells, read its quotes as text.")
	warn(func(s *scan.Stats) scan.Finding { return s.Skipped }, "a row with too many cells was skipped", "")
	headers := func(s *scan.Stats) scan.Finding { return s.Headers }
	if in.Count > 1 {
		warn(headers, "the header comes again, as where files were put together, and was left out", "")
	} else {
		warn(headers, "a value is the same as the header, and was kept as a row", " If files were put together here, remove it.")
	}
}

func (r *run) warnAboutKeys(in *input) {
	warn := func(pick func(*keys.Stats) keys.Finding, format string) {
		r.warnAtFirst(in, func(result *task.Result) scan.Finding { return pick(&result.KeyStats).Finding },
			func(n int64, first *task.Result) string {
				return fmt.Sprintf(format, human.Quote(pick(&first.KeyStats).Key), inAll(n))
			})
	}
	warn(func(s *keys.Stats) keys.Finding { return s.Damaged }, "the key %s looks like a long number that a spreadsheet has rounded%s"+
		" Its lost digits cannot be brought back: export the column again as text.")
	warn(func(s *keys.Stats) keys.Finding { return s.Timed }, "the key %s was compared by its date alone, without its time of day%s"+
		" If the time matters, do not compare the keys as dates.")
	for _, part := range r.partsForRules() {
		warn(func(s *keys.Stats) keys.Finding { return s.Part(part).Unread }, "the key %s cannot be read as "+r.ruleWords()+", so it was compared as text%s")
	}
}

// partsForRules lists the parts of the key that the number or date rule is meant
// for. In a key of a date and a shop's name, that is the one in which it read any value.
func (r *run) partsForRules() []int {
	all := allColumns(len(r.plan.Keys[spec.Left].Columns))
	splits := slices.Concat(r.tables[spec.Left].splits, r.tables[spec.Right].splits)
	read := slices.DeleteFunc(slices.Clone(all), func(part int) bool {
		return !slices.ContainsFunc(splits, func(s *split) bool { return s.result.KeyStats.Part(part).Read })
	})
	if len(read) == 0 {
		return all
	}
	return read
}

func (r *run) ruleWords() string {
	switch {
	case !slices.Contains(r.options.Keys, spec.Date):
		return "a number"
	case !slices.Contains(r.options.Keys, spec.Number):
		return "a date"
	}
	return "a number or a date"
}

// warnAboutPairs tells of pairs that are right by the rules, but may not be what was meant.
func (r *run) warnAboutPairs() {
	for _, key := range r.tally.Placeholders {
		r.warn("The key %s paired %s with %s. If it stands for no value, those pairs are false: empty such cells, as a blank key matches nothing.",
			human.Quote(keys.Show(key.Key)), human.Count(key.Left, "left row"), human.Count(key.Right, "right row"))
	}
	// Whoever asks for every match, for one to many or for a large result knows that rows multiply.
	how, asked := r.options.How, &r.job.Options
	if how.Filters() || how == spec.RightJoin || asked.Match != "" || asked.Expect == spec.OneToMany || asked.AllowLarge {
		return
	}
	pairs := r.report.ResultRows
	for _, side := range spec.Sides {
		if how.KeepsUnmatched(side) {
			pairs -= r.report.Table(side).Unmatched
		}
	}
	r.report.ExtraRows = pairs - r.report.Left.Matched
	if r.report.ExtraRows == 0 {
		return
	}
	worst := r.tally.MostPartners
	r.advise("--match first", "%s became %s, because keys repeat in %s: %s is on %s there. For one result row each, use only the first match.",
		human.Count(r.report.Left.Matched, "matched left row"), human.Count(pairs, "row"), r.report.Right.Name,
		human.Quote(keys.Show(worst.Key)), human.Count(worst.Right, "row"))
}
