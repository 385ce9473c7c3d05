package input

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// oddKey is one kind of key to warn of.
type oddKey struct {
	pick         func(*keys.Stats) keys.Finding
	what, advice string
}

// WarnAboutKeys gives one warning for each kind of odd key, at its first line.
// met has an entry for each of the table's splits, and elsewhere those of a table that it is joined with.
func (t *Table) WarnAboutKeys(c *step.Context, met, elsewhere []*keys.Stats) error {
	if err := t.refuseOddPlaces(c, met); err != nil {
		return err
	}
	const lostDigits = " Its lost digits cannot be brought back: export the column again as text."
	oddities := []oddKey{
		{func(s *keys.Stats) keys.Finding { return s.Damaged }, "looks like a long number that a spreadsheet has rounded", lostDigits},
		{func(s *keys.Stats) keys.Finding { return s.Voided }, "looks like a long number that a spreadsheet has rounded, and so counts as blank",
			lostDigits + " If the key is meant as it stands, compare it exactly."},
		{func(s *keys.Stats) keys.Finding { return s.Timed }, "was compared by its date alone, without its time of day",
			" If the time matters, compare the keys as instants rather than dates."},
		{func(s *keys.Stats) keys.Finding { return s.Backwards }, "starts a range that ends before it, and so matches nothing",
			" The column with the lower ends is named first."},
		{func(s *keys.Stats) keys.Finding { return s.Emptied }, "has nothing left under its rules, and so counts as blank", ""},
	}
	if !slices.ContainsFunc(met, func(s *keys.Stats) bool { return s.HasWholeID }) {
		oddities = append(oddities, oddKey{func(s *keys.Stats) keys.Finding { return s.Cut },
			"looks like a long number that a spreadsheet has rounded to 15 digits", lostDigits})
	}
	for _, part := range partsForRules(t.Key.Forms, slices.Concat(met, elsewhere)) {
		oddities = append(oddities, oddKey{func(s *keys.Stats) keys.Finding { return s.Part(part).Unread },
			"cannot be read as " + ruleWords(&t.Key.Forms[part]) + ", so it was compared as text", ""})
	}
	for _, odd := range oddities {
		first := t.First(func(split int) scan.Finding { return odd.pick(met[split]).Finding })
		if first == nil {
			continue
		}
		key := odd.pick(met[first.Split]).Key
		inFile, err := t.placeInFile(c.Runner, key)
		if err != nil {
			return err
		}
		c.Warn("%sthe key %s %s%s%s", cmp.Or(inFile.Prefix(), first.Place), human.Quote(key), odd.what, first.InAll, odd.advice)
	}
	return nil
}

// refuseOddPlaces stops a job at the first cell that should be degrees, and is not.
func (t *Table) refuseOddPlaces(c *step.Context, met []*keys.Stats) error {
	for axis, wanted := range []string{"latitude from -90 to 90", "longitude from -180 to 180"} {
		var all scan.Finding
		var first *table.Split
		for i, split := range t.Splits {
			all.Add(met[i].NoDegrees[axis].Finding, split.Line)
			if first == nil && all.Count > 0 {
				first = split
			}
		}
		if first == nil {
			continue
		}
		text := met[first.Index].NoDegrees[axis].Key
		inFile, err := t.placeInFile(c.Runner, text)
		if err != nil {
			return err
		}
		place := cmp.Or(inFile, locate.Place{File: first.File.Name, Line: all.Line})
		failure := fault.New(fault.Value, "%s in the column %s is no %s (%s in all)", human.Quote(text),
			human.Quote(t.Named.Name(t.Key.Tail.Columns[axis])), wanted, human.Count(all.Count, "row")).In(place.File).At(place.Line)
		if strings.ContainsAny(text, "0123456789") {
			return failure.Try("Name the latitude first and the longitude second, both in decimal degrees, such as 48.137.").About(t.Role)
		}
		return failure.Try("Mend or empty such cells, or count that text as blank.").Offer(c.Options.AlsoBlank(strings.TrimSpace(text))).About(t.Role)
	}
	return nil
}

// placeInFile traces a key of a result back to the file that it came from, where the user can mend it.
func (t *Table) placeInFile(r *task.Runner, key string) (locate.Place, error) {
	var origins []table.Origin
	for _, column := range t.Key.AllColumns() {
		if t.IsStored {
			origins = append(origins, t.Named.Origins[column]...)
		}
	}
	return locate.First(r, origins, locate.NewExcerpt([]byte(key)), nil)
}

// partsForRules lists the parts of the key that their value rules are meant for. Where a
// date and a shop's name have the same rules, that is the one in which they read any value.
func partsForRules(forms []keys.Form, met []*keys.Stats) []int {
	wasRead := func(part int) bool {
		return slices.ContainsFunc(met, func(s *keys.Stats) bool { return s.Part(part).Read })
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
