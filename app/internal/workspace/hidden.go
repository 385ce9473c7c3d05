package workspace

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// arrangement is the columns that were kept, and those that they were picked from.
type arrangement struct{ Keep, Seen []string }

// hidden lists the columns that the user saw and did not keep.
func (a arrangement) hidden() []string {
	isKept := map[string]bool{}
	for _, ref := range a.Keep {
		isKept[ref] = true
	}
	return only(a.Seen, func(ref string) bool { return !isKept[ref] })
}

// arrangementUnder is the choice of columns that holds with the options that are in force.
func (j *join) arrangementUnder(inForce *spec.Options) arrangement {
	if j.Keep == nil && j.HasTotals() && !inForce.HasTotals() {
		return j.Untotalled
	}
	return arrangement{j.Keep, j.Seen}
}

// showAll takes back the choice of columns that holds with those options.
func (j *join) showAll(inForce *spec.Options) {
	j.Keep, j.Seen = nil, nil
	if !inForce.HasTotals() {
		j.Untotalled = arrangement{}
	}
}

// setTotals puts the choice of the joined columns by while there are totals, so that no hidden one comes back without them.
func (j *join) setTotals(groupBy []string, totals []spec.Total) {
	if !j.HasTotals() {
		j.Untotalled = arrangement{j.Keep, j.Seen}
	}
	j.GroupBy, j.Totals, j.Keep, j.Seen = groupBy, totals, nil, nil
	if !j.HasTotals() {
		j.Keep, j.Seen = j.Untotalled.Keep, j.Untotalled.Seen
		j.Untotalled = arrangement{}
	}
}

// missing lists those of some columns that Final lacks.
func (j *PlannedJoin) missing(refs []string) []string {
	return only(refs, func(ref string) bool { return j.Final.Index(ref) < 0 })
}

// arrange keeps the chosen columns that are still there, and those that the user has not seen.
// While a hidden column is missing, a table's new ones are withheld, as it may be among them under another name.
func (j *PlannedJoin) arrange(chosen arrangement) *fault.Error {
	isNew := slices.Repeat([]bool{true}, len(j.Final.Columns))
	for _, index := range indexesIn(j.Final, chosen.Seen) {
		isNew[index] = false
	}
	j.lost = j.missing(chosen.hidden())
	// The user has named each group of totals.
	isWary := j.lost != nil && len(j.Options.GroupBy) == 0
	order := indexesIn(j.Final, chosen.Keep)
	for index := range j.Final.Columns {
		switch {
		case !isNew[index]:
		case isWary && j.sources[index].made == "":
			j.withheld = append(j.withheld, index)
		default:
			order = append(order, index)
		}
	}
	if order == nil {
		return fault.New(fault.Usage, "none of the columns that were shown is there now").
			Try("Pick others under Columns, or remove that step.")
	}
	if isInOrderOf(chosen.Seen, chosen.Keep) {
		slices.Sort(order)
	}
	j.Options.Keep = nil
	if !slices.Equal(order, every(j.Final)) {
		j.Options.Keep = refsOf(j.Final, order)
	}
	return nil
}

func isInOrderOf(all, some []string) bool {
	for _, ref := range all {
		if len(some) > 0 && some[0] == ref {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// Withholding says which new columns are hidden without the user's word, and why. It is "" if none is.
func (j *PlannedJoin) Withholding() string {
	if j.withheld == nil || j.Fault != nil {
		return ""
	}
	return "You hid " + someNames(j.lost) + ", which the tables no longer have. To be safe, " +
		human.Count(len(j.withheld), "new column") + " will stay out of downloads: " + someNames(refsOf(j.Final, j.withheld)) + "."
}

// ShowWithheld adds those columns to the ones that a join gives.
func (w *Workspace) ShowWithheld(number int) {
	planned := &w.Plan.Joins[number]
	shown := slices.Concat(planned.Shown(), planned.withheld)
	if slices.IsSorted(planned.Shown()) {
		slices.Sort(shown)
	}
	w.Arrange(number, shown)
}

// hidesColumns reports whether the user, or a recipe, has taken a column out.
func (w *Workspace) hidesColumns() bool {
	hidBeforeTotals := func(j join) bool { return j.Untotalled.hidden() != nil }
	return slices.ContainsFunc(w.state.Joins, hidBeforeTotals) || slices.ContainsFunc(w.Plan.Joins, func(j PlannedJoin) bool {
		return j.Options.Select != nil || j.lost != nil || j.Final != nil && len(j.Shown()) < len(j.Final.Columns)
	})
}
