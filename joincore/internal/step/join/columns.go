package join

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/project"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// planColumns picks the result's columns and names them. visible are the tables' own.
func (s *Step) planColumns(visible [2]*table.Columns) error {
	if err := s.pickColumns(visible); err != nil {
		return err
	}
	for i := range s.Listed {
		if column := &s.Listed[i]; column.Side == spec.Right {
			column.Name = s.options.RightPrefix + column.Name
		}
	}
	if s.comparison != nil {
		s.addChangeColumns()
	}
	if !s.options.How.Filters() {
		s.addColumnsOnPairs()
	}
	names, err := project.Renamed(s.options.Rename, table.Named(table.Header(s.Listed)))
	if err != nil {
		return err
	}
	if status := s.options.Status; status != "" {
		if slices.Contains(names, status) {
			return project.NameIsTaken(status, "the status column")
		}
		s.Listed = append(s.Listed, s.workedOut(spec.Left, table.Status, status))
		names = append(names, status)
	}
	// Names that were given must be seen, even where no table has a header.
	namesGiven := len(s.options.Rename) > 0 || s.options.RightPrefix != "" || s.comparison != nil
	s.columns = &table.Columns{IsResult: true, Headerless: !visible[spec.Left].HasHeader() && !visible[spec.Right].HasHeader() && !namesGiven}
	for i, column := range s.Listed {
		s.columns.Add(column.ID, names[i], s.origins(column))
	}
	return nil
}

func (s *Step) addColumnsOnPairs() {
	if s.hasPasses() {
		s.Listed = append(s.Listed, s.workedOut(spec.Right, table.PassNumber, spec.PassColumn))
	}
	if slices.ContainsFunc(s.passes, func(p pass) bool { return len(p.similar) > 0 }) {
		s.Listed = append(s.Listed, s.workedOut(spec.Right, table.Score, spec.ScoreColumn))
	}
	if slices.ContainsFunc(s.passes, func(p pass) bool { return p.options.Condition().Kind == spec.NearestPlace }) {
		s.Listed = append(s.Listed, s.workedOut(spec.Right, table.Distance, spec.DistanceColumn))
	}
}

// repeatedKey lists the key columns of one side that hold what those of the other do. No key of a pass does, as it may not be the one that matched.
func (s *Step) repeatedKey(side spec.Side) []int {
	if s.hasPasses() {
		return nil
	}
	return s.inputs[side].Key.EqualColumns()
}

// workedOut is a column of neither table. Its side decides whose name gives way.
func (s *Step) workedOut(side spec.Side, role table.Role, name string) table.Column {
	return table.Column{Side: side, Index: table.WorkedOut, Name: name, ID: table.ID{Role: role, Maker: s.stage}}
}

// carryTwins ends the result's columns with the twins of those that have one.
func (s *Step) carryTwins() {
	for place, column := range s.Listed {
		if column.Index == table.WorkedOut {
			continue
		}
		twin := s.named[column.Side].TwinOf(column.Index)
		part := s.filledFrom(column)
		if twin == 0 || part >= 0 && s.named[spec.Right].TwinOf(s.inputs[spec.Right].Key.Columns[part]) == 0 {
			continue
		}
		s.carry(s.named[column.Side].At(column.Side, twin), table.TwinName(s.columns.Name(place)), s.columns.Origins[place])
		s.columns.SetTwin(place, s.columns.Count-1)
	}
}

// carryOthers goes on with the columns of a replay.
func (s *Step) carryOthers(isMarked bool) {
	for _, side := range spec.Sides {
		for _, column := range s.named[side].Carried() {
			if side == spec.Left || !s.options.How.Filters() {
				s.carry(s.named[side].At(side, column), "", nil)
			}
		}
	}
	if isMarked {
		s.carry(s.workedOut(spec.Left, table.CarriedStatus, ""), "", nil)
	}
}

func (s *Step) carry(column table.Column, name string, origins []table.Origin) {
	s.Listed = append(s.Listed, column)
	s.columns.Add(column.ID, name, origins)
}

func (s *Step) pickColumns(visible [2]*table.Columns) error {
	if len(s.options.Select) == 0 {
		s.Listed = slices.Concat(s.defaultColumns(spec.Left, visible[spec.Left]), s.defaultColumns(spec.Right, visible[spec.Right]))
	}
	for _, selector := range s.options.Select {
		side, ref, ok := spec.CutSide(selector)
		if !ok {
			return fault.New(fault.Usage, "%s does not say which table it is from", human.Quote(selector)).
				Try("Write left.NAME or right.NAME, a position such as right.2, or left.* for all.")
		}
		if side == spec.Right && s.options.How.Filters() && ref != "*" {
			return fault.New(fault.Usage, "a %s join gives the left columns only, so %s cannot be selected", s.options.How, human.Quote(selector)).
				Try("Leave it out, or choose another kind of join.")
		}
		if ref == "*" && !s.named[side].Has(ref) {
			s.Listed = append(s.Listed, s.defaultColumns(side, visible[side])...)
			continue
		}
		column, err := s.named[side].Find(ref)
		if err != nil {
			return err.Offer(fault.Set("Join with all columns", "select", ""))
		}
		s.Listed = append(s.Listed, s.named[side].At(side, column))
	}
	if len(s.Listed) == 0 {
		return fault.New(fault.Usage, "no column is selected, as the right table adds none to this join").Try("Select a left column too, or the right key by its name.")
	}
	return nil
}

// defaultColumns leaves out a margin without names or values, and the right key, which would repeat the left one.
func (s *Step) defaultColumns(side spec.Side, visible *table.Columns) []table.Column {
	key := s.repeatedKey(side)
	switch {
	case side == spec.Left:
		return visible.List(side)[FirstShown(visible, s.inputs[side].Key.AllColumns()):]
	case s.options.How.Filters():
		return nil
	}
	var repeated []int
	for part, column := range key {
		// A combined left key cannot stand in for the right one on a right-only row.
		if !s.options.How.KeepsUnmatched(spec.Right) || !s.isCombined(spec.Left, s.inputs[spec.Left].Key.Columns[part]) {
			repeated = append(repeated, column)
		}
	}
	others := s.inputs[side].Key.AllColumns()[len(key):]
	repeated = slices.DeleteFunc(repeated, func(column int) bool { return slices.Contains(others, column) })
	return slices.DeleteFunc(visible.List(side)[visible.Margin:], func(column table.Column) bool { return slices.Contains(repeated, column.Index) })
}

func (s *Step) isCombined(side spec.Side, column int) bool {
	return column >= s.named[side].Count-len(s.inputs[side].Combine)
}

// FirstShown is the first column past a table's margin, unless its key lies there.
func FirstShown(columns *table.Columns, key []int) int { return min(columns.Margin, slices.Min(key)) }

// filledFrom returns the part of the key from which a right-only row fills a column or its twin, or -1.
func (s *Step) filledFrom(column table.Column) int {
	if column.Side != spec.Left || !s.options.How.KeepsUnmatched(spec.Right) {
		return -1
	}
	return slices.IndexFunc(s.repeatedKey(spec.Left), func(key int) bool {
		return key == column.Index || s.named[spec.Left].ValueColumn(key) == column.Index
	})
}

// carryFiller returns the place in the shape's Carry of the cell with which a right-only row fills a left column, or -1.
func (s *Step) carryFiller(shape *match.Shape, column table.Column) int {
	part := s.filledFrom(column)
	if part < 0 {
		return -1
	}
	filler := s.inputs[spec.Right].Key.Columns[part]
	if s.named[spec.Left].IsTwin(column.Index) {
		filler = s.named[spec.Right].ValueColumn(filler)
	}
	if !slices.Contains(shape.Carry, filler) {
		shape.Carry = append(shape.Carry, filler)
	}
	return slices.Index(shape.Carry, filler)
}

func (s *Step) origins(column table.Column) []table.Origin {
	if column.Index == table.WorkedOut {
		return nil
	}
	origins := s.named[column.Side].Origins[column.Index]
	if part := s.filledFrom(column); part >= 0 {
		origins = slices.Concat(origins, s.named[spec.Right].Origins[s.inputs[spec.Right].Key.Columns[part]])
	}
	return origins
}

// facts has what the tasks write in each column that a join works out.
var facts = map[table.Role]match.Fact{table.Status: match.Status, table.CarriedStatus: match.Status,
	table.Change: match.Change, table.ChangedColumns: match.ChangedColumns, table.Score: match.Score,
	table.PassNumber: match.Pass, table.Distance: match.Distance}

// IsNullWithout reports whether a listed column holds the null text in every row that has no partner on a side.
func (s *Step) IsNullWithout(side spec.Side, column table.Column) bool {
	return column.Side == side && column.Index != table.WorkedOut && s.filledFrom(column) < 0
}

// shape works out how tasks put a row together.
func (s *Step) shape() match.Shape {
	leftWidth := s.named[spec.Left].Count
	shape := match.Shape{Whole: len(s.Listed) >= leftWidth && s.comparison == nil, Null: *s.options.Null, LeftColumns: leftWidth}
	key := s.repeatedKey(spec.Right)
	switch {
	case s.comparison != nil:
		shape.Carry = table.Every(s.named[spec.Right].Count)
	case s.options.How.KeepsUnmatched(spec.Right):
		shape.Carry, shape.Lead = slices.Clone(key), len(key)
	}
	for i, column := range s.Listed {
		cell := match.Cell{Left: -1, Right: -1}
		switch {
		case column.Index == table.WorkedOut:
			cell.Tells = facts[column.ID.Role]
			shape.Scored = shape.Scored || cell.Tells == match.Score
		case column.Side == spec.Left:
			cell.Left = column.Index
			cell.Right = s.carryFiller(&shape, column)
		case s.comparison != nil:
			cell.Right = column.Index
		default:
			cell.Right, shape.Carry = len(shape.Carry), append(shape.Carry, column.Index)
		}
		inPlace := i < leftWidth && cell.Left == i || i >= leftWidth && column.Side == spec.Right && cell.Tells == 0 && shape.Ending == nil
		if i >= leftWidth && (cell.Tells == match.Pass || cell.Tells == match.Distance) {
			shape.Ending = append(shape.Ending, cell.Tells)
			inPlace = true
		}
		shape.Cells, shape.Whole = append(shape.Cells, cell), shape.Whole && inPlace
	}
	return shape
}

// IsFilledFromRight reports whether a column is a left key, in which a right row without a partner has its own.
func (s *Step) IsFilledFromRight(column table.Column) bool {
	return column.Side == spec.Left && s.options.How.KeepsUnmatched(spec.Right) && slices.Contains(s.repeatedKey(spec.Left), column.Index)
}
