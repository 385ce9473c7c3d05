package join

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// comparison is what a step that compares two versions has planned, beside its inputs' Compared.
type comparison struct {
	match.Comparison
	// alone names each side's columns that the other lacks.
	alone [2][]string
}

// planComparison pairs the columns that are no key by their names. visible are the tables' own.
func (s *Step) planComparison(visible [2]*table.Columns, own input.OwnRules) error {
	leftOut, err := s.columnsLeftOut(visible)
	if err != nil {
		return err
	}
	s.comparison = &comparison{Comparison: match.Comparison{Only: -1, Tolerance: s.options.Tolerance.Plain()}}
	partners := table.PairByName(visible, leftOut)
	for column, partner := range partners[spec.Left] {
		if partner < 0 {
			continue
		}
		s.comparison.Names = append(s.comparison.Names, visible[spec.Left].Name(column))
		pair := input.Pair{Named: s.named, Columns: [2]int{column, partner}}
		forms := pair.ComparedForms(own[column])
		needsAmounts := s.options.Tolerance != "" && own[column] == nil && !forms[spec.Left].Has(spec.Amount)
		if needsAmounts {
			forms = pair.ComparedForms(append(slices.Clone(forms[spec.Left].Rules), spec.Amount))
		}
		s.comparison.MayBeCodes = append(s.comparison.MayBeCodes, needsAmounts)
		for side, form := range forms {
			compared := &s.inputs[side].Compared
			compared.Columns = append(compared.Columns, pair.Columns[side])
			compared.Forms = append(compared.Forms, form)
		}
	}
	for side, columns := range visible {
		for column := columns.Margin; column < columns.Shown(); column++ {
			if partners[side][column] < 0 && !leftOut[side][column] {
				s.comparison.alone[side] = append(s.comparison.alone[side], columns.Name(column))
			}
		}
	}
	return s.planOnlyChanged(visible[spec.Left])
}

// columnsLeftOut marks the equal keys, the margins, the hidden columns and what the user has named.
func (s *Step) columnsLeftOut(visible [2]*table.Columns) (leftOut [2][]bool, err error) {
	for side, columns := range visible {
		leftOut[side] = make([]bool, s.named[side].Count)
		hidden := table.Every(columns.Count)[columns.Shown():]
		for _, column := range slices.Concat(table.Every(columns.Margin), s.inputs[side].Key.EqualColumns(), hidden) {
			leftOut[side][column] = true
		}
	}
	partners := table.PairByName(visible, leftOut)
	for _, ref := range s.options.Ignore {
		side := spec.Left
		if !visible[spec.Left].Has(ref) && visible[spec.Right].Has(ref) {
			side = spec.Right
		}
		column, err := visible[side].FindFor(ref, "to ignore")
		if err != nil {
			return leftOut, err
		}
		if partner := partners[side][column]; partner >= 0 {
			leftOut[side.Other()][partner] = true
		}
		leftOut[side][column] = true
	}
	return leftOut, nil
}

func (s *Step) planOnlyChanged(left *table.Columns) error {
	if s.options.Changed == "" {
		return nil
	}
	column, err := left.FindFor(s.options.Changed, "to look for changes in")
	if err != nil {
		return err
	}
	s.comparison.Only = slices.Index(s.inputs[spec.Left].Compared.Columns, column)
	if s.comparison.Only < 0 {
		return fault.New(fault.Column, "the column %s is not compared, so it cannot have changed", human.Quote(left.Name(column))).
			Try("The compared columns are: " + human.List(s.comparison.Names) + ".").Offer(fault.Set("Show all changes", "changed", ""))
	}
	return nil
}

// addChangeColumns puts a comparison's own two columns first. A left column of such a name gives way, as a right one does.
func (s *Step) addChangeColumns() {
	own := []table.Column{s.workedOut(spec.Left, table.Change, spec.ChangeColumn), s.workedOut(spec.Left, table.ChangedColumns, spec.ChangedColumnsColumn)}
	for _, made := range own {
		name := made.Name
		for i := range s.Listed {
			if column := &s.Listed[i]; column.Side == spec.Left && column.Name == name {
				column.Name += "_left"
			}
		}
	}
	s.Listed = append(own, s.Listed...)
}

// ComparedColumns returns the name of each compared column, and its identity in each table.
func (s *Step) ComparedColumns() (names []string, ids [2][]table.ID) {
	if s.comparison == nil {
		return nil, ids
	}
	for side, named := range s.named {
		for _, column := range s.inputs[side].Compared.Columns {
			ids[side] = append(ids[side], named.ID(column))
		}
	}
	return s.comparison.Names, ids
}

func (s *Step) reportComparison(log *remark.Log, told *report.Step, found *findings) {
	c, counts := s.comparison, found.differences
	told.Compare = &report.Comparison{Added: told.Right.Unmatched, Removed: told.Left.Unmatched, Changed: counts.Changed, Same: counts.Same,
		Columns: []report.ComparedColumn{}, LeftOnly: c.alone[spec.Left], RightOnly: c.alone[spec.Right]}
	for i, column := range s.inputs[spec.Left].Compared.Columns {
		told.Compare.Columns = append(told.Compare.Columns, report.ComparedColumn{Name: c.Names[i], Ref: s.named[spec.Left].Ref(column), Changed: counts.Columns[i]})
	}
	s.adviseOnChanges(log, told, counts.Spellings)
	if c.Names == nil && c.alone[spec.Left] != nil && c.alone[spec.Right] != nil {
		log.Warn("Beside the key, no column has the same name in both tables, so no row can count as changed.")
	}
	for _, side := range spec.Sides {
		if worst := found.tally.MostRepeated[side]; told.Table(side).RepeatedKeys > 0 && c.Names != nil {
			log.Warn("The key %s is on %s of %s (%s in all). Rows that are the same paired first, and the others in file order. "+
				"To tell them apart, add a column to the key.",
				human.Quote(keys.Show(worst.Key)), human.Count([2]int64{worst.Left, worst.Right}[side], "row"), told.Table(side).Name,
				human.Count(told.Table(side).RepeatedKeys, "repeated key"))
		}
	}
}
