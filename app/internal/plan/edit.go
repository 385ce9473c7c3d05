package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Edit changes a document. Those below are the changes that need to know its columns.
type Edit func(*document.Document)

// Choose changes the step's choices. edit replaces a list, and does not write into it.
func (s *Step) Choose(edit func(*spec.Options)) Edit {
	return func(d *document.Document) { edit(&d.Step(s.ID).Options) }
}

// Swap exchanges a join's two tables.
func (s *Step) Swap() Edit {
	return func(d *document.Document) { d.Swap(s.ID, s.In) }
}

// SetAside chooses whether a join's tables have their rows with too many cells set aside.
func (s *Step) SetAside(on bool) Edit {
	return func(d *document.Document) {
		for _, b := range []*Branch{s.Branch, s.Right} {
			if b.Table != nil && (b == s.Right || s.Before().LastJoin() == nil) {
				d.Revise(b.ID, func(t *document.Table) { t.Aside = on })
			}
		}
	}
}

// For returns the rows that a new step of a kind is to take. Totals come after a last choice of columns, so that
// no hidden one comes back without them. Other steps come before it, where they need no run of their own.
func (r Rows) For(kind spec.StepKind) Rows {
	if slices.Contains([]spec.StepKind{spec.TotalsStep, spec.JoinStep, spec.UniqueStep, spec.UnpivotStep}, kind) {
		return r
	}
	return r.Unhidden()
}

// Add puts a new step here.
func (r Rows) Add(kind spec.StepKind, options spec.Options) Edit {
	return func(d *document.Document) { d.Insert(r.Point(), kind, options) }
}

// Latest returns the step of a kind among Trailing, or nil.
func (r Rows) Latest(kind spec.StepKind) *Step {
	for _, s := range r.Trailing() {
		if s.Kind == kind {
			return s
		}
	}
	return nil
}

// RefAt returns what a step calls one of the rows' columns. It is "" if the step does not have it.
func (r Rows) RefAt(s *Step, ref string) string {
	column := r.Heading().Identities[r.Heading().Index(ref)]
	if at := slices.Index(s.In[spec.Left].Identities, column); at >= 0 {
		return s.In[spec.Left].Columns[at].Ref
	}
	return ""
}

// SortBy makes a column the only sort key of the rows, or their last one.
func (r Rows) SortBy(by spec.SortKey, afterOthers bool) Edit {
	sort := r.Latest(spec.SortStep)
	if sort == nil {
		return r.Add(spec.SortStep, spec.Options{Sort: []spec.SortKey{by}})
	}
	by.Column = r.RefAt(sort, by.Column)
	others := lists.Only(sort.Sort, func(other spec.SortKey) bool { return afterOthers && other.Column != by.Column })
	return sort.Choose(func(o *spec.Options) { o.Sort = append(others, by) })
}

// Rename gives a column of the rows a new name, or returns why it cannot. Names that are given one after another make one step.
func (r Rows) Rename(ref, name string) (Edit, *fault.Error) {
	last := r.Last()
	if last == nil || last.Kind != spec.RenameStep || !last.IsInForce() {
		options := spec.Options{Rename: []spec.Renaming{{From: ref, To: name}}}
		return r.Add(spec.RenameStep, options), r.Check(spec.RenameStep, options)
	}
	before, index := last.In[spec.Left], r.Heading().Index(ref)
	renamings := lists.Only(last.Rename, func(other spec.Renaming) bool { return before.Index(other.From) != index })
	if name != before.Columns[index].Name {
		renamings = append(renamings, spec.Renaming{From: before.Columns[index].Ref, To: name})
	}
	if renamings == nil {
		return func(d *document.Document) { d.Remove(last.ID) }, nil
	}
	return last.Choose(func(o *spec.Options) { o.Rename = renamings }), last.Before().Check(spec.RenameStep, spec.Options{Rename: renamings})
}
