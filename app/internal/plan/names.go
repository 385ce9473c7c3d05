package plan

import (
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// bind has a step's choices name their columns as its headings do, and notes which columns those are.
func (p *Plan) bind(s *Step) {
	before, now := s.Meant, [2]map[string]engine.Identity{{}, {}}
	edit := func(side spec.Side, ref *string) {
		meant, isKnown := before[side][*ref]
		if !isKnown {
			meant, isKnown = p.likelyMeaning(s.In[side], *ref)
		}
		if isKnown {
			*ref, meant = nameOf(meant, *ref, s.In[side])
			now[side][*ref] = meant
		}
	}
	named := spec.Step{Kind: s.Kind, Options: s.Options}
	named.EditColumns(edit)
	s.Options = named.Options
	s.Seen = lists.Changed(s.Seen, func(ref *string) { edit(spec.Left, ref) })
	for i, given := range s.Verdicts {
		columns := lists.Changed(given.Columns, func(pair *spec.KeyPair) {
			edit(spec.Left, &pair.Left)
			edit(s.partnerSide(), &pair.Right)
		})
		if !slices.Equal(columns, given.Columns) {
			s.Verdicts = slices.Clone(s.Verdicts)
			s.Verdicts[i].Columns = columns
		}
	}
	s.Meant = now
}

// nameOf returns the name that a column has in a heading. If it has gone, another of the same table may have taken its
// name or position, and then stands for it, as a formula's does for the one that it replaces.
// One of another table must not, so the name becomes one that no column has.
func nameOf(meant engine.Identity, ref string, heading *engine.Heading) (string, engine.Identity) {
	named := heading.Index(ref)
	if named >= 0 && heading.Identities[named] == meant {
		return ref, meant
	}
	if at := slices.Index(heading.Identities, meant); at >= 0 {
		return heading.Columns[at].Ref, meant
	}
	switch {
	case named < 0:
		return ref, meant
	case heading.Identities[named].Maker == meant.Maker, heading.Identities[named].Replaces(meant), meant.Replaces(heading.Identities[named]):
		return ref, heading.Identities[named]
	}
	return ref + " (of another table)", meant
}

// likelyMeaning is the column of that name, unless a recipe knows only another table to have had one.
func (p *Plan) likelyMeaning(heading *engine.Heading, ref string) (_ engine.Identity, isThere bool) {
	named := heading.Index(ref)
	if named < 0 {
		return engine.Identity{}, false
	}
	column := heading.Identities[named]
	if known := p.knownOf(column); known == nil || p.isKnown(column) || !p.isStrict() || !p.isOfRecipe(ref) {
		return column, true
	}
	isNamesake := func(other engine.Identity) bool { return other.Name == column.Name && p.isKnown(other) }
	if at := slices.IndexFunc(heading.Identities, isNamesake); at >= 0 && !p.isOfRecipe(heading.Columns[at].Ref) {
		return heading.Identities[at], true
	}
	return column, true
}

// isOfRecipe reports whether one of the recipe's steps has a name.
func (p *Plan) isOfRecipe(ref string) bool {
	return slices.ContainsFunc(p.Document.Steps(), func(s *document.Step) bool {
		return slices.Contains((&spec.Step{Kind: s.Kind, Options: s.Preset}).Names(spec.Left), ref)
	})
}

func (p *Plan) knownOf(column engine.Identity) []string {
	if b := p.branches[document.ID(column.Maker)]; b != nil && b.Table != nil {
		return b.Table.Known
	}
	return nil
}

func (p *Plan) isKnown(column engine.Identity) bool {
	return slices.ContainsFunc(p.knownOf(column), func(name string) bool { return engine.IdentityIn(column.Maker, name) == column })
}

// FirstCells takes a column's cells from the preview of the table that it comes from. One that is worked out has none.
// Several columns of one table are joined by a space.
func (p *Plan) FirstCells(heading *engine.Heading, refs ...string) (cells []string, from *Branch) {
	var columns []int
	for _, index := range IndexesIn(heading, refs) {
		column := heading.Identities[index]
		b := p.branches[document.ID(column.Maker)]
		if b == nil || from != nil && b != from {
			return nil, nil
		}
		from = b
		columns = append(columns, slices.Index(b.Look.Heading.Identities, column))
	}
	if from == nil {
		return nil, nil
	}
	for _, row := range from.Look.Preview.Rows {
		parts := lists.Map(columns, func(column int) string { return row[column] })
		cells = append(cells, strings.Join(lists.Only(parts, func(part string) bool { return strings.TrimSpace(part) != "" }), " "))
	}
	return cells, from
}

// SideOf returns the colour of a column: left for the first table's, right for any other table's, and "" for one that is worked out.
func (p *Plan) SideOf(column engine.Identity) string {
	switch p.branches[document.ID(column.Maker)] {
	case nil:
		return ""
	case p.Main:
		return spec.Left.String()
	}
	return spec.Right.String()
}

// IndexesIn finds each column once, and passes over those that are not there.
func IndexesIn(heading *engine.Heading, refs []string) []int {
	var indexes []int
	found := map[int]bool{-1: true}
	for _, ref := range refs {
		if index := heading.Index(ref); !found[index] {
			indexes = append(indexes, index)
			found[index] = true
		}
	}
	return indexes
}

// RefsOf names some columns.
func RefsOf(heading *engine.Heading, indexes []int) []string {
	return lists.Map(indexes, func(index int) string { return heading.Columns[index].Ref })
}

// Every lists the columns of a heading that a result would have.
func Every(heading *engine.Heading) []int {
	return lists.Indexes(len(heading.Columns))[heading.Margin():]
}
