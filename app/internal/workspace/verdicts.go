package workspace

import (
	"context"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// verdicts is what one key press or one file has added to a join.
type verdicts struct {
	spec.Pairs
	// Dropped counts those that were too many to outlast a reload.
	Dropped int `json:",omitempty"`
	// Filed says that they came from a file.
	Filed bool `json:",omitempty"`

	// id stands for them in signatures.
	id int
}

// Give adds verdicts to a join's, if there are any.
func (w *Workspace) Give(number int, pairs spec.Pairs) { w.give(number, verdicts{Pairs: pairs}) }

func (w *Workspace) give(number int, given verdicts) {
	if len(given.Verdicts) == 0 {
		return
	}
	w.verdictSets++
	given.id = w.verdictSets
	w.change(func(s *state) {
		j := &s.Joins[number]
		if given.Filed {
			j.Verdicts = only(j.Verdicts, func(old verdicts) bool { return old.Dropped == 0 })
		}
		// The history shares this list, or it would grow with the square of the key presses. Its states only hold shorter ones.
		j.Verdicts = append(j.Verdicts, given)
	})
}

// CanTakeBack reports whether Undo would take back verdicts of a join.
func (w *Workspace) CanTakeBack(number int) bool {
	if !w.CanUndo() {
		return false
	}
	before := w.past[len(w.past)-1].Joins
	return number < len(before) && len(before[number].Verdicts) < len(w.state.Joins[number].Verdicts)
}

// LoadPairs adds the verdicts in a file to a join's.
func (w *Workspace) LoadPairs(number int, file *Table) {
	plan := w.Plan
	w.host.Background(func() func() {
		pairs, err := w.host.Engine.ReadPairs(context.Background(), file.Table)
		return func() {
			w.host.Release(file.Table)
			switch {
			case err != nil:
				w.Fail(err)
			case len(pairs.Verdicts) == 0:
				w.Fail(fault.New(fault.Value, "no pair has a verdict").In(file.Name).Try("Write yes or no in the column verdict."))
			case len(w.Plan.Joins) == len(plan.Joins):
				w.give(number, verdicts{Pairs: pairs, Filed: true})
			}
		}
	})
}

// SavePairs saves the verdicts that are in force in a join, under the names that the command has for them.
func (w *Workspace) SavePairs(number int) {
	planned := &w.Plan.Joins[number]
	for i, pairs := range spec.MergePairs(planned.Options.Pairs) {
		var text strings.Builder
		_ = engine.WritePairs(&text, pairs) // A builder takes all.
		w.downloadText(spec.PairsFileName(number, i), text.String())
	}
	for _, id := range planned.verdictIDs {
		w.savedVerdicts[id] = true
	}
}

func (w *Workspace) hasUnsavedVerdicts() bool {
	isUnsaved := func(given verdicts) bool { return !given.Filed && !w.savedVerdicts[given.id] }
	return slices.ContainsFunc(w.state.Joins, func(j join) bool { return slices.ContainsFunc(j.Verdicts, isUnsaved) })
}

// follows reports whether verdicts on some columns can be followed under the join's key.
func (j *PlannedJoin) follows(columns []spec.KeyPair) bool {
	isLacking := func(wanted spec.KeyPair) bool {
		return !slices.ContainsFunc(j.Pairs, func(pair Pair) bool {
			return sameColumn(j.Tables[spec.Left], pair.Left, wanted.Left) && sameColumn(j.Tables[spec.Right], pair.Right, wanted.Right)
		})
	}
	return !slices.ContainsFunc(j.Pairs, Pair.IsCondition) && !slices.ContainsFunc(columns, isLacking)
}

func (j *PlannedJoin) settleVerdicts(all []verdicts) {
	var columns []spec.KeyPair
	isInForce := false
	for _, given := range all {
		if !slices.Equal(given.Columns, columns) {
			columns, isInForce = given.Columns, j.follows(given.Columns)
		}
		if isInForce && given.Dropped == 0 {
			j.Options.Pairs, j.verdictIDs = append(j.Options.Pairs, given.Pairs), append(j.verdictIDs, given.id)
		}
	}
}

// verdictLines has a line for the verdicts on each set of columns, and one for those that a reload has dropped.
func verdictLines(all []verdicts, number int, planned *PlannedJoin) (lines []Line) {
	for len(all) > 0 {
		first, count := all[0], 0
		isAlike := func(other verdicts) bool {
			return slices.Equal(other.Columns, first.Columns) && (other.Dropped > 0) == (first.Dropped > 0)
		}
		for _, given := range only(all, isAlike) {
			count += len(given.Verdicts) + given.Dropped
		}
		isOther := func(other verdicts) bool { return !isAlike(other) }
		pairInWords := func(pair spec.KeyPair) string { return columnInWords(pair.Left) + " ≈ " + columnInWords(pair.Right) }
		line := Line{Text: "Follow " + human.Count(count, "verdict") + " on " + inWords(first.Columns, " and ", pairInWords), Form: VerdictsForm,
			remove: func(w *Workspace) {
				w.change(func(s *state) { s.Joins[number].Verdicts = only(s.Joins[number].Verdicts, isOther) })
			}}
		switch {
		case first.Dropped > 0:
			line.Paused = "Not applied: they were too many to outlast the reload. Load their file again."
		case slices.ContainsFunc(planned.Pairs, Pair.IsCondition):
			line.Paused = "Not applied: verdicts are for equal or similar keys."
		case !planned.follows(first.Columns):
			line.Paused = "Not applied: those columns are no pair of the key now."
		}
		lines, all = append(lines, line), only(all, isOther)
	}
	return lines
}

// turn has the verdicts speak of swapped tables.
func (v *verdicts) turn() {
	v.Columns = changed(v.Columns, turnPair)
	v.Verdicts = changed(v.Verdicts, func(verdict *spec.Verdict) { verdict.Left, verdict.Right = verdict.Right, verdict.Left })
}

// mostVerdictsKept keeps a keepsake quick to write, which is done after each verdict.
const mostVerdictsKept = 5000

// keptVerdicts has the latest, which are the least likely to be in a file.
func keptVerdicts(all []verdicts) []verdicts {
	all, room := slices.Clone(all), mostVerdictsKept
	for i, given := range slices.Backward(all) {
		room -= len(given.Verdicts)
		if room < 0 {
			all[i] = verdicts{Pairs: spec.Pairs{Columns: given.Columns}, Dropped: given.Dropped + len(given.Verdicts), Filed: true}
		}
	}
	return all
}
