package spec

import (
	"slices"
	"strconv"
)

// Condensed returns the branch with neighbouring steps made one, where that gives the same rows. Its command line is then shorter.
func (b *Branch) Condensed() Branch {
	condensed := Branch{Table: b.Table}
	for _, step := range b.Steps {
		if step.With != nil {
			step.With = new(step.With.Condensed())
		}
		if last := len(condensed.Steps) - 1; last < 0 || !condensed.Steps[last].absorb(&step) {
			condensed.Steps = append(condensed.Steps, step)
		}
	}
	return condensed
}

// absorb reports whether the step now also does what the next one did.
func (s *Step) absorb(next *Step) bool {
	switch {
	case s.Kind == FilterStep && next.Kind == FilterStep && s.readsValuesAs(next):
		s.Where = slices.Concat(s.Where, next.Where)
	case (s.Kind == RenameStep || s.Kind == JoinStep) && next.Kind == RenameStep && !slices.ContainsFunc(next.Rename, s.mayClashWith):
		s.Rename = slices.Concat(s.Rename, next.Rename)
	default:
		return false
	}
	return true
}

func (s *Step) readsValuesAs(other *Step) bool {
	return slices.Equal(s.BlankKeys, other.BlankKeys) && s.DateOrder == other.DateOrder && s.Decimal == other.Decimal
}

// mayClashWith is false if a later renaming has nothing to do with the names that the step gives.
func (s *Step) mayClashWith(later Renaming) bool {
	_, err := strconv.Atoi(later.From)
	isByPosition := err == nil
	return isByPosition || isSameName(s.Status, later.From) ||
		slices.ContainsFunc(s.Rename, func(own Renaming) bool { return isSameName(own.To, later.From) })
}
