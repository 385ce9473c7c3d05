package plan

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// hiding is how a choice of columns fares with those that are there now.
type hiding struct {
	// lost are the hidden columns that are missing, and withheld the new ones that are hidden for that reason.
	lost     []string
	withheld []int
}

// hidden lists the columns that the user saw and did not keep.
func (s *Step) hidden() []string {
	if s.Drop != nil {
		return s.Drop
	}
	isKept := map[string]bool{}
	for _, ref := range s.Keep {
		isKept[ref] = true
	}
	return lists.Only(s.Seen, func(ref string) bool { return !isKept[ref] })
}

// settleHiding keeps the chosen columns that are still there, and those that the user has not seen.
// While a hidden column is missing, a table's new ones are withheld, as it may be among them under another name.
func (s *Step) settleHiding() {
	in := s.In[spec.Left]
	isSeen := make([]bool, len(in.Columns))
	for _, index := range IndexesIn(in, s.Seen) {
		isSeen[index] = true
	}
	s.hiding.lost = lists.Only(s.hidden(), func(ref string) bool { return in.Index(ref) < 0 })
	// The user has named each group of totals.
	isWary := s.hiding.lost != nil && s.Before().Latest(spec.TotalsStep) == nil
	order := IndexesIn(in, s.Keep)
	for _, index := range Every(in) {
		switch {
		case isSeen[index]:
		case isWary && s.plan.SideOf(in.Identities[index]) != "":
			s.hiding.withheld = append(s.hiding.withheld, index)
		default:
			order = append(order, index)
		}
	}
	if isInOrderOf(s.Seen, s.Keep) {
		slices.Sort(order)
	}
	s.InForce.Keep = RefsOf(in, order)
	switch {
	case order == nil:
		s.Fault = fault.New(fault.Usage, "none of the columns that were shown is there now").Try("Pick others under Columns, or remove that step.")
	case slices.Equal(order, Every(in)):
		s.Paused = lacksColumn
	}
}

func isInOrderOf(all, some []string) bool {
	for _, ref := range all {
		if len(some) > 0 && some[0] == ref {
			some = some[1:]
		}
	}
	return len(some) == 0
}

// Arrange picks and orders the columns of the rows, by their indexes in Unhidden. One at least must stay.
func (r Rows) Arrange(shown []int) Edit {
	all := r.Unhidden()
	return func(d *document.Document) {
		heading := all.Heading()
		if heading == nil || len(shown) == 0 {
			return
		}
		var id document.ID
		var lost []string
		if all != r {
			id, lost = r.Last().ID, r.Last().hiding.lost
		}
		switch isWhole := slices.Equal(shown, Every(heading)); {
		case isWhole && id != 0:
			d.Remove(id)
			return
		case isWhole:
			return
		case id == 0:
			id = d.Insert(r.Point(), spec.KeepStep, spec.Options{})
		}
		d.Step(id).Keep = RefsOf(heading, shown)
		d.Step(id).Drop = nil
		// A hidden column stays hidden when it comes back.
		d.Step(id).Seen = slices.Concat(RefsOf(heading, Every(heading)), lost)
	}
}

// Hide takes some columns out of the rows, by their indexes in Unhidden.
func (r Rows) Hide(hidden ...int) Edit {
	return r.Arrange(lists.Only(r.Shown(), func(index int) bool { return !slices.Contains(hidden, index) }))
}

// Withholding says which new columns are hidden without the user's word, and why. It is "" if none is.
func (s *Step) Withholding() string {
	withheld := s.hiding.withheld
	if withheld == nil || s.Fault != nil {
		return ""
	}
	return "You hid " + SomeNames(s.hiding.lost) + ", which the tables no longer have. To be safe, " +
		human.Count(len(withheld), "new column") + " will stay out of downloads: " + SomeNames(RefsOf(s.In[spec.Left], withheld)) + "."
}

// ShowWithheld adds those columns to the ones that the step keeps.
func (s *Step) ShowWithheld() Edit {
	kept := s.After().Shown()
	shown := slices.Concat(kept, s.hiding.withheld)
	if slices.IsSorted(kept) {
		slices.Sort(shown)
	}
	return s.After().Arrange(shown)
}

// HidesColumns reports whether the user, or a recipe, has taken a column out.
func (p *Plan) HidesColumns() bool {
	return slices.ContainsFunc(p.Steps, func(s *Step) bool {
		isNarrower := s.Kind == spec.KeepStep && s.Out != nil && len(s.Out.Columns) < len(Every(s.In[spec.Left]))
		return s.InForce.Select != nil || s.hiding.lost != nil || isNarrower
	})
}

// Brought lists the right columns that a join adds. isSimple is false if its choice of columns does more than to pick among those.
func (s *Step) Brought() (brought, offered []int, isSimple bool) {
	right := s.In[spec.Right]
	plain := s.InForce
	plain.Select = nil
	plain.Rename = nil
	whole, _ := s.Try(plain)
	if whole == nil {
		return nil, nil, false
	}
	for _, column := range whole.Columns {
		if column.Side == spec.Right && column.Index >= 0 && column.Index < len(right.Columns) {
			offered = append(offered, column.Index)
		}
	}
	if s.InForce.Select == nil {
		return offered, offered, true
	}
	for _, selector := range s.InForce.Select[1:] {
		side, ref, _ := spec.CutSide(selector)
		if side == spec.Left || !slices.Contains(offered, right.Index(ref)) {
			return nil, offered, false
		}
		brought = append(brought, right.Index(ref))
	}
	return brought, offered, s.InForce.Select[0] == allLeft
}

const allLeft = "left.*"

// Bring chooses those columns.
func (s *Step) Bring(columns []int) Edit {
	_, offered, _ := s.Brought()
	selectors := append([]string{allLeft}, Selectors(spec.Right, s.In[spec.Right], columns)...)
	if slices.Equal(columns, offered) {
		selectors = nil
	}
	return s.Choose(func(o *spec.Options) { o.Select = selectors })
}

// Selectors names some columns of one of a join's tables, as Options.Select does.
func Selectors(side spec.Side, heading *engine.Heading, columns []int) []string {
	return lists.Map(RefsOf(heading, columns), func(ref string) string { return side.String() + "." + ref })
}
