package document

import (
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/internal/few"
	"mrjoin/joincore/spec"
)

// Verdicts is what one key press or one file has added to a step.
type Verdicts struct {
	spec.Pairs
	// Dropped counts those that were too many to outlast a reload.
	Dropped int `json:",omitempty"`
	// Filed says that they came from a file.
	Filed bool `json:",omitempty"`
	// Overruling counts those of a file that took an earlier one's place.
	Overruling int `json:",omitempty"`
	// Version stands for them in signatures.
	Version int64 `json:"-"`
}

// Count is how many the user gave. One key press may refuse several candidates or remake a group, and is still one verdict.
func (v *Verdicts) Count() int {
	if !v.Filed && len(v.Verdicts) > 0 && (v.InOneTable || !v.Verdicts[0].Yes) {
		return 1
	}
	return len(v.Verdicts) + v.Dropped - v.Overruling
}

// Give adds verdicts to a step's, if there are any.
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

// TakeBack removes the latest verdicts.
func (s *Step) TakeBack() {
	// Without the clip, the next Give would write into a list that the history holds.
	s.Verdicts = slices.Clip(s.Verdicts[:len(s.Verdicts)-1])
}

// MoveVerdicts has those on some columns speak of others.
func (s *Step) MoveVerdicts(from, to []spec.KeyPair) {
	s.Verdicts = lists.Changed(s.Verdicts, func(given *Verdicts) {
		if slices.Equal(given.Columns, from) {
			given.Columns = to
			given.Verdicts = slices.Clone(given.Verdicts)
			given.Version = versions.Add(1)
		}
	})
}

// roomForVerdicts is in bytes. A browser stores about five million for a site, and a keepsake is written after each verdict.
const roomForVerdicts = 2 << 20

// size is about what they take in a keepsake.
func (v *Verdicts) size() int {
	const perSet, perVerdict, perCell = 40, 32, 3
	size := perSet
	for _, pair := range v.Columns {
		size += perVerdict + len(pair.Left) + len(pair.Right)
	}
	for _, verdict := range v.Verdicts {
		size += perVerdict
		for i := range verdict.Left {
			size += 2*perCell + len(verdict.Left[i]) + len(verdict.Right[i])
		}
	}
	return size
}

// TooManyToKeep has the verdicts that would not outlast a reload. The largest sets go first, as each single verdict took a look.
func (d *Document) TooManyToKeep() (dropped []*Verdicts) {
	var all []*Verdicts
	sizes := map[*Verdicts]int{}
	for _, step := range d.Steps() {
		for i := range step.Verdicts {
			given := &step.Verdicts[i]
			all = append(all, given)
			sizes[given] = given.size()
		}
	}
	few.Sort(all, func(a, b *Verdicts) int { return sizes[a] - sizes[b] })
	room := roomForVerdicts
	for i, given := range all {
		room -= sizes[given]
		if room < 0 {
			return all[i:]
		}
	}
	return nil
}

// dropVerdictsPastRoom leaves only the count of those that are too many to keep.
func (d *Document) dropVerdictsPastRoom() {
	for _, step := range d.Steps() {
		step.Verdicts = slices.Clone(step.Verdicts)
	}
	for _, given := range d.TooManyToKeep() {
		*given = Verdicts{Pairs: spec.Pairs{Columns: given.Columns}, Dropped: given.Dropped + len(given.Verdicts), Filed: true}
	}
}
