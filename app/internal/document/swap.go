package document

import (
	"maps"
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Swap exchanges the two tables of a join, each with the steps that prepare it. tables has their headings, which may be nil.
func (d *Document) Swap(id ID, tables [2]*engine.Heading) {
	d.handOverKeys(id, tables)
	left, index := d.Locate(id)
	right := d.Branch(left.Steps[index].With)
	if parent := d.JoinWith(left.ID); parent != nil {
		parent.With = right.ID
	}
	before, rest := left.Steps[:index:index], left.Steps[index:]
	left.ID, right.ID = right.ID, left.ID
	left.Table, right.Table = right.Table, left.Table
	left.Steps = slices.Concat(right.Steps, rest)
	right.Steps = before
	join := d.Step(id)
	join.With = right.ID
	join.turn(tables[spec.Left])
	key.TurnPasses(&d.Example, nil, nil)
}

// handOverKeys lets each right key column take over the choices on its left one, as only the left is in the result.
func (d *Document) handOverKeys(id ID, tables [2]*engine.Heading) {
	join := d.Step(id)
	partners := map[engine.Identity]engine.Identity{}
	for _, pair := range join.mergedKey() {
		if left, right := tables[spec.Left].Index(pair.Left), tables[spec.Right].Index(pair.Right); left >= 0 && right >= 0 {
			partners[tables[spec.Left].Identities[left]] = tables[spec.Right].Identities[right]
		}
	}
	later := d.after(join.With)
	for _, step := range later[slices.Index(later, join)+1:] {
		for side := range step.Meant {
			meant := maps.Clone(step.Meant[side])
			for ref, column := range meant {
				if partner, isKey := partners[column]; isKey {
					meant[ref] = partner
				}
			}
			step.Meant[side] = meant
		}
	}
}

// mergedKey lists the pairs of which a join's result has only the left column. With several passes, all right columns stay.
func (s *Step) mergedKey() []spec.KeyPair {
	if len(s.Or) > 0 {
		return nil
	}
	return s.On
}

func (s *Step) turn(left *engine.Heading) {
	s.LeftCombine, s.RightCombine = s.RightCombine, s.LeftCombine
	s.Meant[spec.Left], s.Meant[spec.Right] = s.Meant[spec.Right], s.Meant[spec.Left]
	s.Layouts = key.TurnPasses(&s.Options, s.Layouts, left)
	s.Verdicts = lists.Changed(s.Verdicts, (*Verdicts).turn)
	s.Select = turnSelectors(s.Select, s.mergedKey())
	if s.Expect != "" {
		s.Expect = s.Expect[2:] + ":" + s.Expect[:1]
	}
	// These speak of the right table, which is now another.
	s.Preset.Match = ""
	if s.Match != spec.MatchOnce {
		s.Match = ""
	}
}

// turnSelectors picks the same columns of swapped tables. All right columns are those beside the key, which the left must then give.
func turnSelectors(selectors []string, turnedKey []spec.KeyPair) []string {
	var bySide [2][]string
	for _, selector := range selectors {
		side, ref, _ := spec.CutSide(selector)
		bySide[side.Other()] = append(bySide[side.Other()], side.Other().String()+"."+ref)
	}
	hasAll := func(side spec.Side) bool { return slices.Contains(bySide[side], side.String()+".*") }
	for _, pair := range slices.Backward(turnedKey) {
		switch own := "left." + pair.Left; {
		case hasAll(spec.Left):
			bySide[spec.Right] = lists.Without(bySide[spec.Right], slices.Index(bySide[spec.Right], "right."+pair.Right))
		case hasAll(spec.Right) && !slices.Contains(bySide[spec.Left], own):
			bySide[spec.Left] = slices.Insert(bySide[spec.Left], 0, own)
		}
	}
	return slices.Concat(bySide[:]...)
}
