package grid

import (
	"slices"
	"strings"

	"mrjoin/joincore/engine"
)

// Picker is a choice of columns in the making. Ticking one never moves it.
type Picker struct {
	Columns []engine.Column
	// Sought narrows the list to the names that hold it.
	Sought string

	order  []int
	ticked []bool
}

// NewPicker lists the hidden columns in their own places, and the shown ones, in their order, in the rest.
func NewPicker(columns []engine.Column, shown []int) *Picker {
	p := &Picker{Columns: columns, ticked: make([]bool, len(columns))}
	p.Tick(shown, true)
	for column := range columns {
		if p.ticked[column] {
			column, shown = shown[0], shown[1:]
		}
		p.order = append(p.order, column)
	}
	return p
}

// Found lists the columns that are sought.
func (p *Picker) Found() []int {
	sought := strings.ToLower(strings.TrimSpace(p.Sought))
	return slices.DeleteFunc(slices.Clone(p.order), func(column int) bool { return !strings.Contains(strings.ToLower(p.Columns[column].Name), sought) })
}

// Shown lists the ticked columns, or is nil.
func (p *Picker) Shown() (shown []int) {
	for _, column := range p.order {
		if p.ticked[column] {
			shown = append(shown, column)
		}
	}
	return shown
}

// IsTicked reports whether a column is to be shown.
func (p *Picker) IsTicked(column int) bool { return p.ticked[column] }

// Tick shows or hides columns.
func (p *Picker) Tick(columns []int, on bool) {
	for _, column := range columns {
		p.ticked[column] = on
	}
}

// neighbour is the place of the next ticked column before or after a ticked one, or -1.
func (p *Picker) neighbour(column, by int) int {
	if !p.ticked[column] {
		return -1
	}
	for place := slices.Index(p.order, column) + by; place >= 0 && place < len(p.order); place += by {
		if p.ticked[p.order[place]] {
			return place
		}
	}
	return -1
}

// CanMove reports whether Move would do anything.
func (p *Picker) CanMove(column, by int) bool { return p.neighbour(column, by) >= 0 }

// Move swaps a column with the ticked one before it, for -1, or after it, for 1.
func (p *Picker) Move(column, by int) {
	if from, to := slices.Index(p.order, column), p.neighbour(column, by); to >= 0 {
		p.order[from], p.order[to] = p.order[to], p.order[from]
	}
}
