package intake

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// slot is places that get their files together.
type slot struct {
	places []document.ID
	// table is the one that is there, or is awaited. It is nil in an empty place.
	table *document.Table
}

// needs is what a job wants of new tables.
type needs struct {
	slots []*slot
	// options are the job's, with the columns that it remembers, and places has those of their tables.
	options spec.Options
	places  []document.ID
}

// sorting is new tables in their groups, beside what the job wants.
type sorting struct {
	*needs
	groups []*group
}

func needsOf(p *plan.Plan) *needs {
	shared := p.Shared()
	n := &needs{options: shared.Options(), places: shared.Places()}
	for _, place := range p.Places() {
		if n.slotOf(place.ID) == nil {
			n.slots = append(n.slots, &slot{p.Document.Sharing(place.ID), place.Table})
		}
	}
	return n
}

func (n *needs) slotOf(place document.ID) *slot {
	if at := slices.IndexFunc(n.slots, func(s *slot) bool { return slices.Contains(s.places, place) }); at >= 0 {
		return n.slots[at]
	}
	return nil
}

func (s *slot) isAwaited() bool { return s.table != nil && s.table.Awaited }

func (s *slot) isOpen() bool { return !s.table.Filled() }

// sort runs off the page's loop.
func (n *needs) sort(ctx context.Context, e *engine.Engine, tables []*document.Table) *sorting {
	groups, others := n.askedFor(tables)
	groups = append(groups, groupByColumns(ctx, e, others)...)
	if !slices.ContainsFunc(n.slots, func(s *slot) bool { return s.table != nil }) {
		return &sorting{n, groups}
	}
	var fitted []*group
	for _, g := range groups {
		fitted = append(fitted, n.fit(ctx, e, g)...)
	}
	return &sorting{n, fitted}
}

// fit gives a group its fits. Files of it that lack a column which the job names become a group of their own, as their rows would count as blank.
func (n *needs) fit(ctx context.Context, e *engine.Engine, g *group) []*group {
	tried := g.tables[:1]
	if g.isUneven {
		tried = g.tables
	}
	// A job whose choices are half made has no fits, and then names and order decide.
	fits, _ := e.Fits(ctx, n.options, lists.Map(tried, func(table *document.Table) engine.Table { return table.Table }))
	g.fits = map[document.ID]engine.Fit{}
	var best []engine.Fit
	for number, ofPlace := range fits {
		g.fits[n.places[number]] = slices.Max(ofPlace)
		if best == nil || slices.Max(ofPlace) > slices.Max(best) {
			best = ofPlace
		}
	}
	lacking := lists.Only(lists.Indexes(len(best)), func(file int) bool { return slices.Max(best).HasNamed() && !best[file].HasNamed() })
	if lacking == nil {
		return []*group{g}
	}
	apart := &group{tables: lists.Map(lacking, func(file int) *document.Table { return tried[file] }), columns: g.columns, lacksNamed: true}
	g.tables = lists.Only(g.tables, func(table *document.Table) bool { return !slices.Contains(apart.tables, table) })
	return []*group{g, apart}
}

// askedFor groups the files that were one table before a reload, whatever their columns.
func (n *needs) askedFor(tables []*document.Table) (groups []*group, others []*document.Table) {
	for _, s := range n.slots {
		if asked := lists.Only(tables, s.table.AsksFor); len(asked) > 1 && len(s.table.Parts()) > 1 {
			groups = append(groups, &group{tables: asked, mostLikeness: sameName})
			tables = lists.Only(tables, func(table *document.Table) bool { return !slices.Contains(asked, table) })
		}
	}
	return groups, tables
}

// fitIn is a group's worst in the slot's places. It has none in an empty place, which wants nothing.
func (g *group) fitIn(s *slot) engine.Fit {
	if s.table == nil {
		return 0
	}
	return slices.Min(lists.Map(s.places, func(place document.ID) engine.Fit { return g.fits[place] }))
}

// likeness is how much the name of a new table has of an old one's.
type likeness int

const (
	otherName likeness = iota
	sameButForDigits
	sameName
)

func (g *group) likenessTo(s *slot) likeness {
	if s.table == nil || s.table.Name == "" {
		return otherName
	}
	letters := func(table *document.Table) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(table.Stem()), func(r rune) bool { return !unicode.IsLetter(r) }), " ")
	}
	found := otherName
	switch table := g.tables[0]; {
	case s.table.AsksFor(table) || path.Base(table.Name) == path.Base(s.table.Name):
		found = sameName
	case letters(table) == letters(s.table):
		found = sameButForDigits
	}
	return min(found, g.mostLikeness)
}

// scoreIn lets names decide only between tables that fit alike.
func (g *group) scoreIn(s *slot) engine.Fit {
	const overAllNames = engine.Fit(sameName)*engine.MostPlaced + 1
	return g.fitIn(s)*overAllNames + engine.Fit(g.likenessTo(s))
}

// match is a group in a slot.
type match struct {
	*slot
	*group
}

// assign gives as many groups a slot as can have one, for the best fit of all. Order decides between those that fit alike.
func assign(slots []*slot, groups []*group) (matches []match, left []*group) {
	size := max(len(slots), len(groups))
	order := lists.Indexes(size)
	if size <= engine.MostPlaced {
		scores := make([][]engine.Fit, size)
		for i := range scores {
			scores[i] = make([]engine.Fit, size)
			for j := 0; i < len(slots) && j < len(groups); j++ {
				scores[i][j] = groups[j].scoreIn(slots[i])
			}
		}
		order = engine.BestAssignment(scores)
	}
	for i, j := range order {
		switch {
		case j >= len(groups):
		case i < len(slots):
			matches = append(matches, match{slots[i], groups[j]})
		default:
			left = append(left, groups[j])
		}
	}
	return matches, left
}

// splitVersions parts files of the same columns where as many slots want just those, as a comparison's do.
func splitVersions(slots []*slot, groups []*group) (split []*group) {
	spare := len(slots) - len(groups)
	for _, g := range groups {
		wanting := lists.Only(slots, func(s *slot) bool { return g.fitIn(s).IsWhole() })
		if g.columns == nil || len(g.tables) > min(len(wanting), spare+1) {
			split = append(split, g)
			continue
		}
		spare -= len(g.tables) - 1
		pieces := g.pieces()
		// Last month's new version is this month's old one, so a name counts only as far as all of them do.
		least := slices.Min(lists.Map(pieces, func(piece *group) likeness {
			return slices.Max(append(lists.Map(wanting, piece.likenessTo), otherName))
		}))
		if len(pieces) > 1 {
			for _, piece := range pieces {
				piece.mostLikeness = least
			}
		}
		split = append(split, pieces...)
	}
	return split
}

// firstTie finds two matches that would fit as well the other way round.
func firstTie(matches []match) (one, other int, isFound bool) {
	for i, a := range matches {
		for j, b := range matches[:i] {
			if a.scoreIn(a.slot)+b.scoreIn(b.slot) == a.scoreIn(b.slot)+b.scoreIn(a.slot) {
				return j, i, true
			}
		}
	}
	return 0, 0, false
}

// otherSheets gives a workbook also to the awaited slots that read another of its sheets. Old recipes do not say that they share it.
func otherSheets(slots []*slot, matches []match) (more []match) {
	for _, s := range lists.Only(slots, (*slot).isAwaited) {
		if slices.ContainsFunc(matches, func(m match) bool { return m.slot == s }) {
			continue
		}
		isOtherSheet := func(m match) bool {
			return m.slot.table != nil && m.fitIn(s).IsWhole() && cmp.Or(s.table.All.Sheet, m.sheet) != cmp.Or(m.slot.table.All.Sheet, m.sheet)
		}
		if at := slices.IndexFunc(matches, isOtherSheet); at >= 0 {
			more = append(more, match{s, matches[at].group})
		}
	}
	return more
}
