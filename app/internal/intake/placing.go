package intake

import (
	"context"
	"slices"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/goal"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/internal/few"
	"mrjoin/joincore/human"
)

// placing decides where the tables of one arrival go.
type placing struct {
	*Intake
	arrival
	*sorting
}

func placementsOf(matches []match) []document.Placement {
	return lists.Map(matches, func(m match) document.Placement {
		return document.Placement{Place: m.places[0], Table: m.group.table()}
	})
}

func (p placing) place() {
	if at := slices.IndexFunc(p.groups, func(g *group) bool { return g.lacksNamed }); at >= 0 {
		p.askAboutLacking(p.groups[at])
		return
	}
	open := lists.Only(p.slots, (*slot).isOpen)
	if len(p.tables) > 1 && !p.bench.Document().HasOwnTables() {
		open = p.slots
	}
	aimed := p.slotOf(p.aim)
	first := p.groups[0]
	isOneTable := len(p.groups) == 1 && (len(first.tables) > 2 && !first.isUneven || len(first.tables) == 1)
	switch {
	case slices.ContainsFunc(open, (*slot).isAwaited) && !p.belongsInFilledSlot():
		p.fillAwaited(open)
	case aimed != nil && isOneTable:
		p.put(match{aimed, first})
	case len(open) == len(p.slots):
		p.start(isOneTable)
	case p.replaceAll():
	case isOneTable && open != nil && p.homeOf(first) == nil:
		p.put(match{open[0], first})
	default:
		p.askWhatFor(p.groups)
	}
}

// homeOf finds the table in use that has a group's columns. It may be nil.
func (p placing) homeOf(g *group) *slot {
	for _, s := range lists.Only(p.slots, func(s *slot) bool { return !s.isOpen() }) {
		columns := &group{}
		if heading := p.bench.Plan.Branch(s.places[0]).Look.Heading; heading != nil {
			for _, identity := range heading.Identities {
				columns.columns = append(columns.columns, identity.Name)
			}
		}
		if columns.absorb(g) {
			return s
		}
	}
	// The table may read another sheet, or skip other lines, than a file shows by itself.
	if at := slices.IndexFunc(p.slots, func(s *slot) bool { return !s.isOpen() && s.table.All.Sheet != "" && g.fitIn(s).IsWhole() }); at >= 0 {
		return p.slots[at]
	}
	return nil
}

// belongsInFilledSlot reports whether the new files are more of a table that is there, and not what is awaited.
func (p placing) belongsInFilledSlot() bool {
	fitsAwaited := func(s *slot) bool { return s.isAwaited() && p.groups[0].fitIn(s).IsWhole() }
	return len(p.groups) == 1 && p.homeOf(p.groups[0]) != nil && !slices.ContainsFunc(p.slots, fitsAwaited)
}

// fillAwaited gives a recipe, or the steps from before a reload, their tables.
func (p placing) fillAwaited(open []*slot) {
	groups := splitVersions(open, p.groups)
	if p.wereInUse {
		groups = nil
		for _, g := range p.groups {
			groups = append(groups, g.pieces()...)
		}
		few.Sort(groups, func(a, b *group) int {
			return slices.Index(p.tables, a.tables[0]) - slices.Index(p.tables, b.tables[0])
		})
	}
	matches, left := assign(open, groups)
	p.putAll(p.arrival, placementsOf(slices.Concat(matches, otherSheets(open, matches))), func() {
		switch {
		case p.wereInUse:
		case left != nil:
			p.askWhatFor(left)
		default:
			p.askAboutGuesses(matches)
		}
	})
}

func (p placing) askAboutGuesses(matches []match) {
	isStackOfBooks := func(m match) bool { return len(m.places) > 1 && len(m.tables) > 1 && m.sheet != "" }
	if one, other, isTie := firstTie(matches); isTie {
		p.askAboutTie(matches[one], matches[other])
	} else if at := slices.IndexFunc(matches, isStackOfBooks); at >= 0 {
		p.askAboutStackedSheets(matches[at])
	}
}

// start gives a job without tables of the user's its first ones.
func (p placing) start(isOneTable bool) {
	isUneven := slices.ContainsFunc(p.groups, func(g *group) bool { return g.isUneven })
	chosen := goal.Named(p.bench.Document().Goal.Name)
	isForOneList := chosen != nil && len(chosen.Places) == 1
	switch {
	case isOneTable, isForOneList && len(p.groups) == 1:
		p.put(match{p.slots[0], p.groups[0]})
	case chosen != nil && !isForOneList && len(p.twoTables()) == 2:
		p.askWhichIsFirst(chosen)
	case len(p.groups) == 1:
		p.askAboutAlike(p.groups[0])
	case len(p.groups) > 2 || isUneven:
		p.askForMainTable()
	default:
		// Months of files are looked up in one, and not the other way round.
		few.Sort(p.groups, func(a, b *group) int { return min(len(b.tables), 2) - min(len(a.tables), 2) })
		p.joinInTurn(p.groups)
	}
}

// twoTables returns the groups, or the files if there is only one group.
func (p placing) twoTables() []*group {
	if len(p.groups) == 1 {
		return p.groups[0].pieces()
	}
	return p.groups
}

// joinInTurn fills the places in their order, and adds a join for each table beyond them.
func (p placing) joinInTurn(groups []*group) {
	p.bench.Change(func(d *document.Document) {
		for i, g := range groups {
			if i < len(p.slots) {
				d.Put(p.slots[i].places[0], g.table())
			} else {
				d.AddJoin(document.Point{}, g.table())
			}
		}
	})
}

// replaceAll reports whether several new tables each have the columns of one in use, and have taken their places.
func (p placing) replaceAll() bool {
	matches, left := assign(p.slots, splitVersions(p.slots, p.groups))
	isMisfit := func(m match) bool {
		return m.slot.table != nil && !m.fitIn(m.slot).IsWhole() && p.homeOf(m.group) != m.slot
	}
	if len(matches) < 2 || left != nil || slices.ContainsFunc(matches, isMisfit) {
		return false
	}
	p.putAll(p.arrival, placementsOf(matches), func() { p.askAboutGuesses(matches) })
	replaced := lists.Only(matches, func(m match) bool { return !m.isOpen() })
	p.bench.Notice = "By their columns, " + lists.InWords(replaced, ", and ", func(m match) string {
		return m.label() + " took the place of " + m.slot.table.Label()
	}) + ". The steps stay."
	return true
}

func (p placing) put(matches ...match) { p.putAll(p.arrival, placementsOf(matches), func() {}) }

// putAll asks first if a table comes back after a reload without some of its files.
func (in *Intake) putAll(a arrival, placements []document.Placement, then func()) {
	change := in.bench.Change
	if a.followsRecipe {
		change = in.bench.Amend
	}
	put := func() {
		change(func(d *document.Document) { d.PutAll(placements...) })
		in.turnTo(placements[0].Place)
		then()
	}
	for _, next := range placements {
		asking, given := in.bench.Document().Branch(next.Place).Table, next.Table.Parts()
		lacking := lists.Only(asking.Parts(), func(part string) bool { return !slices.Contains(given, part) })
		if asking.AsksFor(next.Table) && lacking != nil {
			in.bench.Ask("This table also had "+human.List(lacking)+". Drop its files together, or go on and use “Add files”.",
				alert.Answer{Label: "Go on with what is here", Take: put})
			return
		}
	}
	put()
}

// turnTo shows the join of a place, or else the first that still awaits a table.
func (in *Intake) turnTo(place document.ID) {
	if at := slices.IndexFunc(in.bench.Plan.Places(), func(b *plan.Branch) bool { return b.Table != nil && b.Table.Awaited }); at >= 0 {
		place = in.bench.Plan.Places()[at].ID
	}
	if edited := in.bench.Edited(); place != edited.Right.ID && (place != edited.Branch.ID || edited.Before().LastJoin() != nil) {
		in.bench.Edit(in.bench.Document().JoinAt(place).ID)
	}
}

// reconsider looks at a table that the user has put in a place, by what the job wanted before. It may belong elsewhere, or there too.
func (in *Intake) reconsider(before *needs, place document.ID, table *document.Table) {
	aimed := before.slotOf(place)
	others := lists.Only(before.slots, func(s *slot) bool { return s != aimed && s.table != nil && !s.table.Example })
	if aimed.table == nil || others == nil {
		return
	}
	changes, engine := in.bench.Changes, in.bench.Host.Engine
	in.bench.Host.Background(func() func() {
		g := before.sort(context.Background(), engine, []*document.Table{table}).groups[0]
		return func() {
			if in.bench.Changes != changes {
				return
			}
			if more := otherSheets(others, []match{{aimed, g}}); more != nil && g.fitIn(aimed).HasNamed() {
				in.putAll(arrival{followsRecipe: true}, placementsOf(more), func() {})
			} else if at := slices.IndexFunc(others, func(s *slot) bool { return g.fitIn(s).IsWhole() && g.fitIn(s) > g.fitIn(aimed) }); at >= 0 {
				in.askAboutMisplaced(match{others[at], g})
			}
		}
	})
}
