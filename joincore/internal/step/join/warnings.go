package join

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// tableWarner gives one warning for each kind of oddity in a table, at its first line.
type tableWarner struct {
	*input.Table
	log  *remark.Log
	read []*splitResult
}

func warnAboutTable(r *run, found *findings, side spec.Side) error {
	w := tableWarner{r.tables[side], &r.Log, found.read[side]}
	w.warnAboutRows()
	if err := w.warnAboutKeys(r.Runner, partsForRules(w.Key.Forms, slices.Concat(found.read[:]...))); err != nil {
		return err
	}
	var filtered filter.Stats
	var kept int64
	for _, split := range w.read {
		filtered.Add(split.Filtered)
		kept += split.Read.Rows
	}
	w.Where.Warn(w.log, filtered, kept, w.Label)
	return refuseClash(r.Runner, w.Where, filtered.Clash, w.Named)
}

// refuseClash stops a job in which a test met an amount in another currency than its own.
func refuseClash(r *task.Runner, tests filter.Filter, clash *filter.Clash, columns *table.Columns) error {
	if clash == nil {
		return nil
	}
	test := tests[clash.Test]
	place, err := locate.First(r, columns.Origins[test.Index], locate.NewExcerpt([]byte(clash.Text)), nil)
	if err != nil {
		return err
	}
	return fault.New(fault.Value, "%s in the column %s is in %s, so it cannot be compared with %s, which is in %s",
		human.Quote(clash.Text), human.Quote(columns.Name(test.Index)), clash.Found, human.Quote(test.Value), clash.Wanted).
		In(place.File).At(place.Line).
		Try("Keep one currency with another test. To compare the numbers alone, leave the currency out of this one.")
}

// first adds up a finding over the splits. It returns the first split that has it, or nil, with the place and the count in words.
func (w *tableWarner) first(pick func(*splitResult) scan.Finding) (first *splitResult, place, inAll string) {
	var all scan.Finding
	for i, split := range w.Splits {
		all.Add(pick(w.read[i]), split.Line)
		if first == nil && all.Count > 0 {
			first, place = w.read[i], locate.Place{File: split.File.Name, Line: all.Line}.Prefix()
		}
	}
	return first, place, " (" + human.Count(all.Count, "row") + " in all)."
}

func (w *tableWarner) warnAboutRows() {
	warn := func(pick func(*scan.Stats) scan.Finding, what, advice string, remedies ...fault.Remedy) {
		if first, place, inAll := w.first(func(split *splitResult) scan.Finding { return pick(&split.Read) }); first != nil {
			file := w.Splits[slices.Index(w.read, first)].File
			for i, remedy := range remedies {
				remedies[i] = file.Member.Aim(remedy)
			}
			w.log.Warnings = append(w.log.Warnings, fault.Warning{Text: place + what + inAll + advice, Remedies: remedies})
		}
	}
	warn(func(s *scan.Stats) scan.Finding { return s.Short }, "a short row was padded with empty cells", "")
	warn(func(s *scan.Stats) scan.Finding { return s.Stray }, "text follows a closing quote, so the cell's quotes were kept as text", "")
	warn(func(s *scan.Stats) scan.Finding { return s.Merged }, "quotes join several lines into one row, but each looks like a row of its own",
		" If this file never quotes its cells, read its quotes as text.", scan.NoQuotes.For(w.Role))
	warn(func(s *scan.Stats) scan.Finding { return s.Escaped }, "a backslash seems to escape a quote, a separator or a line break",
		" "+scan.EscapesAdvice, scan.Escapes.For(w.Role))
	warn(func(s *scan.Stats) scan.Finding { return s.Skipped }, "a row with too many cells was skipped", "")
	headers := func(s *scan.Stats) scan.Finding { return s.Headers }
	if w.Count > 1 {
		warn(headers, "the header comes again, as where files were put together, and was left out", "")
	} else {
		warn(headers, "a value is the same as the header, and was kept as a row", " If files were put together here, remove it.")
	}
}

// oddKey is one kind of key to warn of.
type oddKey struct {
	pick         func(*keys.Stats) keys.Finding
	what, advice string
}

func (w *tableWarner) warnAboutKeys(r *task.Runner, partsForRules []int) error {
	const lostDigits = " Its lost digits cannot be brought back: export the column again as text."
	oddities := []oddKey{
		{func(s *keys.Stats) keys.Finding { return s.Damaged }, "looks like a long number that a spreadsheet has rounded", lostDigits},
		{func(s *keys.Stats) keys.Finding { return s.Timed }, "was compared by its date alone, without its time of day",
			" If the time matters, compare the keys as instants rather than dates."},
		{func(s *keys.Stats) keys.Finding { return s.Backwards }, "starts a range that ends before it, and so matches nothing",
			" The column with the lower ends is named first."},
		{func(s *keys.Stats) keys.Finding { return s.Emptied }, "has nothing left under its rules, and so counts as blank", ""},
	}
	if !slices.ContainsFunc(w.read, func(split *splitResult) bool { return split.Keys.HasWholeID }) {
		oddities = append(oddities, oddKey{func(s *keys.Stats) keys.Finding { return s.Cut },
			"looks like a long number that a spreadsheet has rounded to 15 digits", lostDigits})
	}
	for _, part := range partsForRules {
		oddities = append(oddities, oddKey{func(s *keys.Stats) keys.Finding { return s.Part(part).Unread },
			"cannot be read as " + ruleWords(&w.Key.Forms[part]) + ", so it was compared as text", ""})
	}
	for _, odd := range oddities {
		first, place, inAll := w.first(func(split *splitResult) scan.Finding { return odd.pick(&split.Keys).Finding })
		if first == nil {
			continue
		}
		key := odd.pick(&first.Keys).Key
		inFile, err := w.placeInFile(r, key)
		if err != nil {
			return err
		}
		w.log.Warn("%sthe key %s %s%s%s", cmp.Or(inFile.Prefix(), place), human.Quote(key), odd.what, inAll, odd.advice)
	}
	return nil
}

// placeInFile traces a key of a result back to the file that it came from, where the user can mend it.
func (w *tableWarner) placeInFile(r *task.Runner, key string) (locate.Place, error) {
	var origins []table.Origin
	for _, column := range w.Key.AllColumns() {
		if w.IsResult {
			origins = append(origins, w.Named.Origins[column]...)
		}
	}
	return locate.First(r, origins, locate.NewExcerpt([]byte(key)), nil)
}

// partsForRules lists the parts of the key that their value rules are meant for. Where a
// date and a shop's name have the same rules, that is the one in which they read any value.
func partsForRules(forms []keys.Form, splits []*splitResult) []int {
	wasRead := func(part int) bool {
		return slices.ContainsFunc(splits, func(split *splitResult) bool { return split.Keys.Part(part).Read })
	}
	return slices.DeleteFunc(table.Every(len(forms)), func(part int) bool {
		isMeant := func(other int) bool { return slices.Equal(forms[other].Rules, forms[part].Rules) && wasRead(other) }
		return !wasRead(part) && slices.ContainsFunc(table.Every(len(forms)), isMeant)
	})
}

func ruleWords(form *keys.Form) string {
	var kinds []string
	if form.Has(spec.Amount) {
		kinds = append(kinds, "an amount")
	} else if form.Has(spec.Number) {
		kinds = append(kinds, "a number")
	}
	if form.Has(spec.Date, spec.Instant) {
		kinds = append(kinds, "a date")
	}
	return strings.Join(kinds, " or ")
}

func warnAboutPlaceholders(log *remark.Log, options *spec.Options, tally *match.Tally) {
	for _, key := range tally.Placeholders {
		log.Advise(options.AlsoBlank(string(keys.PlaceholderIn([]byte(key.Key)))),
			"The key %s paired %s with %s. If it stands for no value, those pairs are false: count it as blank, as a blank key matches nothing.",
			human.Quote(keys.Show(key.Key)), human.Count(key.Left, "left row"), human.Count(key.Right, "right row"))
	}
}

// warnAboutSwappedTexts goes by the first keys of a join in which nothing matched.
func warnAboutSwappedTexts(log *remark.Log, told *report.Step) {
	condition, none := told.Plan.Condition, told.NoMatch
	if condition == nil || condition.Kind != spec.InText || none == nil {
		return
	}
	meanLength := func(texts []string) int { return len(strings.Join(texts, "")) / max(len(texts), 1) }
	if meanLength(none.RightKeys) > meanLength(none.LeftKeys) {
		log.Warn("The keys sought from %s are longer than the texts in %s. To seek %s within %s, swap the two tables.",
			told.Right.Name, told.Left.Name, human.Quote(condition.Left), human.Quote(condition.Right[0]))
	}
}
