package join

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// keyWarner gives one warning for each kind of odd key in a table, at its first line.
type keyWarner struct {
	*input.Table
	log  *remark.Log
	read []*record.SplitResult
}

func warnAboutTable(r *run, found *findings, side spec.Side) error {
	t, account := r.tables[side], found.account(r, side)
	t.WarnAboutRows(&r.Log, found.splitsOf(side))
	w := keyWarner{t, &r.Log, found.read[side]}
	if err := w.warnAboutKeys(r.Runner, partsForRules(t.Key.Forms, slices.Concat(found.read[:]...))); err != nil {
		return err
	}
	t.OwnTests().Warn(&r.Log, account.Own, account.Rows, t.Label)
	return input.RefuseClash(r.Runner, t.OwnTests(), account.Own.Clash, t.Named)
}

// oddKey is one kind of key to warn of.
type oddKey struct {
	pick         func(*keys.Stats) keys.Finding
	what, advice string
}

func (w *keyWarner) warnAboutKeys(r *task.Runner, partsForRules []int) error {
	const lostDigits = " Its lost digits cannot be brought back: export the column again as text."
	oddities := []oddKey{
		{func(s *keys.Stats) keys.Finding { return s.Damaged }, "looks like a long number that a spreadsheet has rounded", lostDigits},
		{func(s *keys.Stats) keys.Finding { return s.Timed }, "was compared by its date alone, without its time of day",
			" If the time matters, compare the keys as instants rather than dates."},
		{func(s *keys.Stats) keys.Finding { return s.Backwards }, "starts a range that ends before it, and so matches nothing",
			" The column with the lower ends is named first."},
		{func(s *keys.Stats) keys.Finding { return s.Emptied }, "has nothing left under its rules, and so counts as blank", ""},
	}
	if !slices.ContainsFunc(w.read, func(split *record.SplitResult) bool { return split.Keys.HasWholeID }) {
		oddities = append(oddities, oddKey{func(s *keys.Stats) keys.Finding { return s.Cut },
			"looks like a long number that a spreadsheet has rounded to 15 digits", lostDigits})
	}
	for _, part := range partsForRules {
		oddities = append(oddities, oddKey{func(s *keys.Stats) keys.Finding { return s.Part(part).Unread },
			"cannot be read as " + ruleWords(&w.Key.Forms[part]) + ", so it was compared as text", ""})
	}
	for _, odd := range oddities {
		first := w.First(func(split int) scan.Finding { return odd.pick(&w.read[split].Keys).Finding })
		if first == nil {
			continue
		}
		key := odd.pick(&w.read[first.Split].Keys).Key
		inFile, err := w.placeInFile(r, key)
		if err != nil {
			return err
		}
		w.log.Warn("%sthe key %s %s%s%s", cmp.Or(inFile.Prefix(), first.Place), human.Quote(key), odd.what, first.InAll, odd.advice)
	}
	return nil
}

// placeInFile traces a key of a result back to the file that it came from, where the user can mend it.
func (w *keyWarner) placeInFile(r *task.Runner, key string) (locate.Place, error) {
	var origins []table.Origin
	for _, column := range w.Key.AllColumns() {
		if w.IsStored {
			origins = append(origins, w.Named.Origins[column]...)
		}
	}
	return locate.First(r, origins, locate.NewExcerpt([]byte(key)), nil)
}

// partsForRules lists the parts of the key that their value rules are meant for. Where a
// date and a shop's name have the same rules, that is the one in which they read any value.
func partsForRules(forms []keys.Form, splits []*record.SplitResult) []int {
	wasRead := func(part int) bool {
		return slices.ContainsFunc(splits, func(split *record.SplitResult) bool { return split.Keys.Part(part).Read })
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
