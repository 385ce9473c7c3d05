package workspace

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Sample is a real cell, and what it is compared as. It has two forms where its column's notation is still open.
type Sample struct {
	Cell  string
	Forms []string
}

// Samples shows rules at work on a few of a column's first cells: those that they change, if there are any.
func (w *Workspace) Samples(number int, side spec.Side, ref string, rules []spec.Rule) []Sample {
	const shown = 3
	cells := w.firstCells(&w.Plan, number, side, ref)
	var altered, same []Sample
	for i, forms := range engine.ComparedForms(cells, rules, w.Plan.optionsFor(number, side, ref)) {
		switch sample := (Sample{cells[i], forms}); {
		case strings.TrimSpace(sample.Cell) == "" || slices.Contains(cells[:i], sample.Cell):
		case slices.Equal(forms, cells[i:i+1]):
			same = append(same, sample)
		default:
			altered = append(altered, sample)
		}
	}
	all := append(altered, same...)
	return all[:min(len(all), shown)]
}

// optionsFor returns a join's options, with the notation that was chosen for the file of a column's first cells.
func (p *Plan) optionsFor(number int, side spec.Side, ref string) *spec.Options {
	options := p.Joins[number].Options
	if place, _ := p.inOneFile(number, side, []string{ref}); place >= 0 && p.Places[place].Filled() && len(p.Places[place].Files) > 0 {
		table := p.Places[place]
		reading := table.Of(table.MemberName(table.Files[0]))
		options.Decimal = cmp.Or(reading.Decimal, options.Decimal)
		options.DateOrder = cmp.Or(reading.DateOrder, options.DateOrder)
	}
	return &options
}

// KindOf says what a pair's values seem to be, by the first cells of its left column.
func (w *Workspace) KindOf(number int, pair Pair) report.ValueKind {
	return engine.KindOf(w.firstCells(&w.Plan, number, spec.Left, pair.Left))
}

// firstCells takes a column's cells from the preview of the file that it comes from. One that is worked out has none.
func (w *Workspace) firstCells(p *Plan, number int, side spec.Side, ref string) (cells []string) {
	planned, refs := &p.Joins[number], []string{ref}
	for _, combination := range planned.Options.Combinations(side) {
		if combination.Name == ref {
			refs = combination.Columns
		}
	}
	place, columns := p.inOneFile(number, side, refs)
	if place == Nowhere {
		return nil
	}
	look := w.LookAt(place, "")
	if look.heading == nil {
		return nil
	}
	for _, row := range look.Preview.Rows {
		var parts []string
		for _, column := range indexesIn(look.heading, columns) {
			if strings.TrimSpace(row[column]) != "" {
				parts = append(parts, row[column])
			}
		}
		cells = append(cells, strings.Join(parts, " "))
	}
	return cells
}

// inOneFile finds some columns of a join's table in the place that they all come from, or gives Nowhere.
func (p *Plan) inOneFile(number int, side spec.Side, refs []string) (place int, refsThere []string) {
	place = PlaceOf(number, side)
	if place >= 0 {
		return place, refs
	}
	sources := p.leftSources(number)
	for i, index := range indexesIn(p.Joins[number].Tables[side], refs) {
		from := sources[index]
		if from.made != "" || i > 0 && from.place != place {
			return Nowhere, nil
		}
		place, refsThere = from.place, append(refsThere, from.ref)
	}
	return place, refsThere
}
