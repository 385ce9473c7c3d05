package workspace

import (
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// indexesIn finds each column once, and passes over those that are not there.
func indexesIn(heading *engine.Heading, refs []string) []int {
	var indexes []int
	found := map[int]bool{-1: true}
	for _, ref := range refs {
		if index := heading.Index(ref); !found[index] {
			indexes, found[index] = append(indexes, index), true
		}
	}
	return indexes
}

func refsOf(heading *engine.Heading, indexes []int) []string {
	var refs []string
	for _, index := range indexes {
		refs = append(refs, heading.Columns[index].Ref)
	}
	return refs
}

func every(heading *engine.Heading) []int {
	indexes := make([]int, len(heading.Columns))
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// Shown lists the columns of Final that are kept, in their order.
func (j *PlannedJoin) Shown() []int {
	if j.Options.Keep == nil {
		return every(j.Final)
	}
	return indexesIn(j.Final, j.Options.Keep)
}

// Arrange picks and orders the columns that a join gives, by their indexes in its Final. One at least must stay.
func (w *Workspace) Arrange(number int, shown []int) {
	final, lost := w.Plan.Joins[number].Final, w.Plan.Joins[number].lost
	if final == nil || len(shown) == 0 {
		return
	}
	w.change(func(s *state) {
		chosen := &s.Joins[number]
		chosen.Keep, chosen.Seen = refsOf(final, shown), refsOf(final, every(final))
		if slices.Equal(chosen.Keep, chosen.Seen) {
			chosen.showAll(&w.Plan.Joins[number].Options)
			return
		}
		// A hidden column stays hidden when it comes back.
		chosen.Seen = append(chosen.Seen, lost...)
	})
}

// Hide takes some columns out of the result.
func (w *Workspace) Hide(refs ...string) {
	if last := w.Plan.Last(); last.Final != nil {
		hidden := indexesIn(last.Final, refs)
		w.Arrange(len(w.Plan.Joins)-1, only(last.Shown(), func(index int) bool { return !slices.Contains(hidden, index) }))
	}
}

// asSelection returns the step with Select in place of Keep, if that gives the same file. The command is then the plainer one.
func (j *PlannedJoin) asSelection() (step spec.Options, ok bool) {
	step = j.Options
	bare := step.UpTo(spec.JoinStep)
	bare.Keep = step.Keep
	isWorkedOut := func(column engine.Column) bool { return column.Index < 0 }
	if j.given == nil || step.Keep == nil || step.Select != nil || !slices.Equal(bare.Args(), step.Args()) || slices.ContainsFunc(j.Final.Columns, isWorkedOut) {
		return j.Options, false
	}
	step.Keep = nil
	for _, column := range j.given.Columns {
		step.Select = append(step.Select, column.Side.String()+"."+j.Tables[column.Side].Columns[column.Index].Ref)
	}
	selected, failure := j.Tables[spec.Left].Join(j.Tables[spec.Right], step)
	sameName := func(a, b engine.Column) bool { return a.Name == b.Name }
	if failure != nil || !slices.EqualFunc(selected.Columns, j.given.Columns, sameName) {
		return j.Options, false
	}
	return step, true
}

// Rename gives a column of a join's Joined a new name, in all the choices that name it. It returns why it cannot.
func (w *Workspace) Rename(number int, ref, name string) *fault.Error {
	planned := &w.Plan.Joins[number]
	index := planned.Joined.Index(ref)
	if index < 0 || planned.Joined.Columns[index].Name == name {
		return nil
	}
	original := planned.unnamed.Columns[index]
	rename := func(o *spec.Options) {
		// The status column is added after the others are renamed.
		if original.Index < 0 && original.Role == engine.StatusRole {
			o.Status = name
			return
		}
		o.Rename = only(o.Rename, func(r spec.Renaming) bool { return planned.unnamed.Index(r.From) != index })
		if name != original.Name {
			o.Rename = append(o.Rename, spec.Renaming{From: original.Ref, To: name})
		}
	}
	trial := planned.Options.UpTo(spec.RenameStep)
	rename(&trial)
	if _, failure := planned.Tables[spec.Left].Join(planned.Tables[spec.Right], trial); failure != nil {
		return failure
	}
	w.Choose(number, rename)
	return nil
}

// keepsByName reports whether no kept column goes by its position, which is another in a narrower result.
func (j *PlannedJoin) keepsByName() bool {
	return !slices.ContainsFunc(j.Shown(), func(index int) bool { return j.Final.Columns[index].Ref != j.Final.Columns[index].Name })
}
