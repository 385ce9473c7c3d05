package document

import (
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// Verdicts is what one key press or one file has added to a join.
type Verdicts struct {
	spec.Pairs
	// Dropped counts those that were too many to outlast a reload.
	Dropped int `json:",omitempty"`
	// Filed says that they came from a file.
	Filed bool `json:",omitempty"`
	// Version stands for them in signatures.
	Version int64 `json:"-"`
}

// Give adds verdicts to a join's, if there are any.
func (s *Step) Give(given Verdicts) {
	if len(given.Verdicts) == 0 {
		return
	}
	given.Version = versions.Add(1)
	if given.Filed {
		s.Verdicts = lists.Only(s.Verdicts, func(old Verdicts) bool { return old.Dropped == 0 })
	}
	// The history shares this list, or it would grow with the square of the key presses. Its documents only hold shorter ones.
	s.Verdicts = append(s.Verdicts, given)
}

// turn has the verdicts speak of swapped tables.
func (v *Verdicts) turn() {
	v.Columns = lists.Changed(v.Columns, key.TurnPair)
	v.Verdicts = lists.Changed(v.Verdicts, func(verdict *spec.Verdict) { verdict.Left, verdict.Right = verdict.Right, verdict.Left })
}

// mostVerdictsKept keeps a keepsake quick to write, which is done after each verdict.
const mostVerdictsKept = 5000

// keptVerdicts has the latest, which are the least likely to be in a file.
func keptVerdicts(all []Verdicts) []Verdicts {
	all = slices.Clone(all)
	room := mostVerdictsKept
	for i, given := range slices.Backward(all) {
		room -= len(given.Verdicts)
		if room < 0 {
			all[i] = Verdicts{Pairs: spec.Pairs{Columns: given.Columns}, Dropped: given.Dropped + len(given.Verdicts), Filed: true}
		}
	}
	return all
}
