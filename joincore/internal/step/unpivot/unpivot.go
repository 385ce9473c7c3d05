// Package unpivot turns columns into rows: one for each cell that is not blank, with its column's name.
package unpivot

import (
	"slices"
	"strings"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/project"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Step is planned for a table's columns.
type Step struct {
	Layout  Layout
	columns *table.Columns
	// refs name the turned columns as an option would.
	refs []string
}

// Layout says which cells make a new row: those of Kept, a name, its cell, that cell's twin if there are twins, and those of Hidden.
type Layout struct {
	Kept, Turned []int
	Names        []string
	Twins        []int    `json:",omitempty"`
	Hidden       []int    `json:",omitempty"`
	BlankWords   []string `json:",omitempty"`
}

// Plan finds the columns that stay.
func Plan(chosen *spec.Step, taken *table.Columns) (*Step, error) {
	if len(chosen.UnpivotExcept) == 0 {
		return nil, fault.New(fault.Usage, "two columns are named for unpivoting, but none that stays").Try("Say which columns stay as they are.")
	}
	name, value := chosen.UnpivotNames()
	if chosen.Into != nil && len(chosen.Into) != 2 || strings.TrimSpace(name) == "" || strings.TrimSpace(value) == "" || name == value {
		return nil, fault.New(fault.Usage, "unpivoting needs two different names, not %s", human.List(chosen.Into)).Try("Give one for the columns' names and one for their cells, such as month,amount.")
	}
	s := &Step{Layout: Layout{BlankWords: chosen.BlankKeys}}
	if err := s.divide(chosen.UnpivotExcept, taken); err != nil {
		return nil, err
	}
	s.columns = taken.Pick(s.Layout.Kept)
	s.columns.Headerless = false
	for _, made := range []string{name, value} {
		if slices.Contains(s.columns.Names, made) {
			return nil, project.NameIsTaken(made, "a column that unpivoting makes")
		}
	}
	s.addTurned(chosen, taken)
	s.addHidden(taken)
	return s, nil
}

func (s *Step) divide(kept []string, taken *table.Columns) error {
	isKept := make([]bool, taken.Count)
	for _, ref := range kept {
		column, err := taken.FindFor(ref, "to keep while unpivoting")
		if err != nil {
			return err
		}
		if !isKept[column] {
			s.Layout.Kept = append(s.Layout.Kept, column)
		}
		isKept[column] = true
	}
	for column := taken.Margin; column < taken.Shown(); column++ {
		if !isKept[column] {
			s.Layout.Turned = append(s.Layout.Turned, column)
			s.Layout.Names = append(s.Layout.Names, taken.Name(column))
			s.refs = append(s.refs, taken.Ref(column))
		}
	}
	if s.Layout.Turned == nil {
		return fault.New(fault.Column, "every column stays, so none is left to turn into rows").Try("Name only the columns that say what a row is about.")
	}
	return nil
}

func (s *Step) addTurned(chosen *spec.Step, taken *table.Columns) {
	nameID := table.ID{Role: table.Unpivoted, Maker: chosen.Stage, Kinds: kind.Text}
	valueID := table.ID{Role: table.Unpivoted, Maker: chosen.Stage, Index: 1}
	var origins []table.Origin
	for _, column := range s.Layout.Turned {
		valueID.Kinds |= taken.ID(column).Kinds
		origins = append(origins, taken.Origins[column]...)
	}
	for i := range origins {
		origins[i].IsTurned = true
	}
	// The names are text of that file too, though of no cell.
	nameOrigins := slices.Clone(origins[:min(len(origins), 1)])
	for i := range nameOrigins {
		nameOrigins[i].IsPart = true
	}
	if !slices.ContainsFunc(s.Layout.Names, isNoPlainDate) {
		nameID.Kinds = kind.Date | kind.Timestamp
		nameOrigins = nil
	}
	name, value := chosen.UnpivotNames()
	s.columns.Add(nameID, name, nameOrigins)
	s.columns.Add(valueID, value, origins)
	if !slices.ContainsFunc(s.Layout.Turned, func(column int) bool { return taken.TwinOf(column) != 0 }) {
		return
	}
	for _, column := range s.Layout.Turned {
		s.Layout.Twins = append(s.Layout.Twins, taken.ValueColumn(column))
	}
	s.columns.Add(table.ID{Role: table.Unpivoted, Maker: chosen.Stage, Index: 2}, table.TwinName(value), origins)
	s.columns.SetTwin(s.columns.Count-2, s.columns.Count-1)
}

func isNoPlainDate(name string) bool {
	_, err := time.Parse(time.DateOnly, name)
	return err != nil
}

func (s *Step) addHidden(taken *table.Columns) {
	kept := s.Layout.Kept
	s.Layout.Hidden = taken.WithHidden(kept)[len(kept):]
	for _, column := range s.Layout.Hidden {
		s.columns.AddFrom(taken, column)
		if place := slices.IndexFunc(kept, func(own int) bool { return taken.TwinOf(own) == column }); place >= 0 {
			s.columns.SetTwin(place, s.columns.Count-1)
		}
	}
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// TakesFiles implements reading.Step.
func (s *Step) TakesFiles() bool { return true }

// Read implements reading.Step.
func (s *Step) Read(c *step.Context, source input.Source, out *table.Collector) (*input.Account, error) {
	in := source.Under(input.Plan{}, source.Columns)
	// Each new row repeats the kept cells, and has a name.
	share := int64(len(s.Layout.Turned) * (len(s.Layout.Kept) + 2))
	if err := c.CheckRoom("step", in.Size+in.Size*share/int64(in.Count)); err != nil {
		return nil, err
	}
	var blanks, emptyRows int64
	var read []*input.SplitResult
	in.Splits = c.Cut(in.Table, false)
	pass := table.Pass[args, result]{Op: op, Phase: report.Map, Verb: "unpivot", Folder: task.Rows,
		Args: func(split *table.Split) args { return args{input.Args{Input: split.Input, Plan: &in.Plan}, &s.Layout} },
		Proved: func(_ *table.Split, turned *result) error {
			blanks += turned.Read.Rows*int64(len(s.Layout.Turned)) - turned.Part.Rows
			emptyRows += turned.EmptyRows
			read = append(read, &turned.SplitResult)
			return out.Add(turned.Part)
		}}
	if err := pass.Run(c.Runner, in.Splits, make([]result, len(in.Splits))); err != nil {
		return nil, err
	}
	in.WarnAboutRows(&c.Log, read)
	account := in.Account(read)
	sentence := "Turned " + human.Count(len(s.Layout.Turned), "column") + " of " + human.Count(account.Rows, "row") + " into " + human.Count(out.Rows(), "row") + "."
	if blanks > 0 {
		sentence += " " + human.Count(blanks, "blank cell") + " gave none."
	}
	c.Tell(sentence)
	s.warnOfStrays(c)
	if emptyRows > 0 {
		c.Note("Unpivoting has left nothing of %s, as all the cells to turn were blank there.", human.Count(emptyRows, "row"))
	}
	return account, nil
}
