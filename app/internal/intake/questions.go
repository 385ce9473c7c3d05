package intake

import (
	"slices"
	"strings"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/goal"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/internal/few"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// mostOffered is how many tables a question has a button for.
const mostOffered = 6

const stackThem = "Stack them as one table"

func answer(label string, take func()) alert.Answer { return alert.Answer{Label: label, Take: take} }

func someNames(groups []*group) string { return plan.SomeNames(namesOf(tablesOf(groups))) }

// stack puts all the files in the place that they were dropped on, or else in the first that is open.
func (p placing) stack(groups []*group) (_ alert.Answer, canBe bool) {
	into := p.slotOf(p.aim)
	if open := lists.Only(p.slots, func(s *slot) bool { return s.isOpen() || s.table.Example }); into == nil && open != nil {
		into = open[0]
	}
	label := stackThem
	if into != nil && !into.isOpen() {
		label += ", in place of " + into.table.Label()
	}
	return answer(label, func() { p.put(match{into, &group{tables: tablesOf(groups)}}) }), into != nil
}

func (p placing) keepOnHand(groups []*group) alert.Answer {
	label := "Keep it on hand"
	if len(tablesOf(groups)) > 1 {
		label = "Keep them on hand"
	}
	return answer(label, func() {
		p.bench.Change(func(d *document.Document) { d.Spare = append(d.Spare, lists.Map(groups, (*group).table)...) })
	})
}

// askAboutAlike is for the first files of a job, which could be months of one table or two versions of it.
func (p placing) askAboutAlike(g *group) {
	stack, _ := p.stack(p.groups)
	answers, pieces := []alert.Answer{stack}, g.pieces()
	if len(pieces) == 2 {
		few.Sort(pieces, func(a, b *group) int {
			return slices.Index(g.tables, a.tables[0]) - slices.Index(g.tables, b.tables[0])
		})
		compare := func() {
			p.joinInTurn(pieces)
			p.bench.Amend(p.bench.Plan.Joins()[0].SetKind(spec.Compare))
		}
		answers = append(answers, answer("See what changed", compare), answer("Join them", func() { p.joinInTurn(pieces) }))
	}
	how := " have the same columns."
	if g.isUneven {
		how = " have nearly the same columns."
	}
	p.bench.Ask(someNames(p.groups)+how+" What are they for?", append(answers, p.keepOnHand(pieces))...)
}

// askWhichIsFirst is for the two tables of a goal, as the order of dropped files says nothing of their parts in it.
func (p placing) askWhichIsFirst(chosen *goal.Goal) {
	tables := p.twoTables()
	var answers []alert.Answer
	for i, first := range tables {
		answers = append(answers, answer(first.label(), func() { p.joinInTurn([]*group{first, tables[1-i]}) }))
	}
	if len(p.groups) == 1 {
		stack, _ := p.stack(p.groups)
		answers = append(answers, stack)
	}
	p.bench.Ask("Which is "+chosen.Places[spec.Left].Noun+"?", answers...)
}

func (p placing) askForMainTable() {
	var answers []alert.Answer
	for i, main := range p.groups[:min(len(p.groups), mostOffered)] {
		inTurn := append([]*group{main}, lists.Without(p.groups, i)...)
		answers = append(answers, answer("Start from "+main.label(), func() { p.joinInTurn(inTurn) }))
	}
	stack, _ := p.stack(p.groups)
	p.bench.Ask("By their columns, these files are "+human.Count(len(p.groups), "table")+". Which is the main one? The others are looked up in turn.",
		append(answers, stack, p.keepOnHand(p.groups))...)
}

// askAboutTie follows a guess, as the columns cannot tell two tables apart.
func (p placing) askAboutTie(one, other match) {
	exchanged := placementsOf([]match{{one.slot, other.group}, {other.slot, one.group}})
	answers := []alert.Answer{answer("Exchange them", func() { p.bench.Change(func(d *document.Document) { d.PutAll(exchanged...) }) })}
	if one.sharedWith(other.group) == len(one.columns) {
		answers = append(answers, answer(stackThem, func() {
			p.bench.Change(func(d *document.Document) {
				d.Put(one.places[0], document.Stacked(slices.Concat(one.tables, other.tables)))
				d.Clear(other.places[0])
			})
		}))
	}
	guess := one.label() + " is the main table, and " + other.label() + " is looked up"
	if p.bench.Document().JoinAt(other.places[0]).How == spec.Compare {
		guess = one.label() + " is the old version, and " + other.label() + " the new"
	}
	p.bench.Ask("Each of these tables fits the other’s place as well. Is it right that "+guess+"?", answers...)
	p.bench.Question.Decline = "Yes, that is right"
}

// askAboutLacking comes before any of the files has a place.
func (p placing) askAboutLacking(lacking *group) {
	others := lists.Only(p.groups, func(g *group) bool { return g != lacking })
	goOn := func(groups []*group) { placing{p.Intake, p.arrival, &sorting{p.needs, groups}}.place() }
	stackAnyway := func() {
		alike := others[slices.Index(p.groups, lacking)-1]
		alike.tables = append(alike.tables, lacking.tables...)
		goOn(others)
	}
	p.bench.Ask(someNames([]*group{lacking})+" lacks a column that the steps go by, and that the other files of its table have. "+
		"If it is there under another name, rename it in the file and drop the files again.",
		answer("Go on without that file", func() { goOn(others) }), answer("Count its cells there as blank", stackAnyway))
}

// askAboutStackedSheets is for months of workbooks that each have the table to look up in.
func (p placing) askAboutStackedSheets(books match) {
	lookups := books.places[1:]
	files := books.group.table().Files
	answers := lists.Map(files[:min(len(files), mostOffered)], func(file engine.File) alert.Answer {
		return answer("Only in "+human.Clip(file.Name, 40), func() {
			p.bench.Change(func(d *document.Document) {
				for _, place := range lookups {
					d.KeepOnlyFile(place, file)
				}
			})
		})
	})
	p.bench.Ask("Each workbook has its own sheet to look up in. A key that several have would match as often. Where should rows be looked up?", answers...)
	p.bench.Question.Decline = "In all of them"
}

func (in *Intake) askAboutMisplaced(better match) {
	move := func() {
		in.bench.Undo()
		in.putAll(arrival{}, placementsOf([]match{better}), func() {})
	}
	home := in.bench.Plan.Branch(better.places[0]).Title()
	if better.slot.table.Name != "" {
		home = better.slot.table.Label()
	}
	in.bench.Ask(better.label()+" has the columns of "+home+", more than those of the place where it was put.", answer("Put it in the place of "+home, move))
}

// askWhatFor is for tables that have no free place, or that have the columns of one in use.
func (p placing) askWhatFor(groups []*group) {
	// An earlier answer may have filled places since the tables were sorted.
	p.needs = needsOf(p.bench.Plan)
	p.followsRecipe = false
	if len(groups) == 1 && (len(groups[0].tables) == 1 || p.homeOf(groups[0]) != nil) {
		p.askAboutOne(groups[0])
		return
	}
	apart := groups
	if len(groups) == 1 && len(groups[0].tables) == 2 {
		apart = groups[0].pieces()
	}
	start := func() {
		p.bench.Change(func(d *document.Document) { d.StartWith(lists.Map(apart, (*group).table)...) })
	}
	answers := []alert.Answer{answer("Start a new job with them", start)}
	if matches, left := assign(p.slots, apart); left == nil && len(matches) == len(p.slots) {
		answers = append(answers, answer(replaceLabel(len(matches)), func() { p.put(matches...) }))
	}
	if stack, canBe := p.stack(groups); canBe {
		answers = append(answers, stack)
	}
	answers = append(answers, answer("Join them to the result", func() { p.joinToResult(groups) }), p.keepOnHand(groups))
	p.bench.Ask("There is no free place for each of "+someNames(groups)+". What are they for?", answers...)
}

func replaceLabel(tables int) string {
	if tables == 2 {
		return "Replace both tables, and keep the steps"
	}
	return "Replace all tables, and keep the steps"
}

func (p placing) askAboutOne(g *group) {
	text := "Every place has a table already. What is " + g.label() + " for?"
	var answers []alert.Answer
	replace := func(s *slot) alert.Answer {
		return answer("Replace "+s.table.Label(), func() { p.put(match{s, g}) })
	}
	if strings.Contains(strings.ToLower(g.label()), "pairs") {
		join := p.bench.Editing
		answers = append(answers, answer("Follow its verdicts", func() { p.LoadPairs(join, g.table()) }))
	}
	home := p.homeOf(g)
	if home != nil {
		name := home.table.Label()
		text = g.label() + " has the columns of " + name + ". What is it for?"
		answers = append(answers, p.nextVersion(g)...)
		answers = append(answers, replace(home), answer("Add its rows to "+name, func() { p.Append(home.places[0], g.table()) }))
	}
	answers = append(answers, answer("Join it to the result", func() { p.joinToResult([]*group{g}) }))
	for _, s := range lists.Only(p.slots, func(s *slot) bool { return s != home && !s.isOpen() }) {
		answers = append(answers, replace(s))
	}
	p.bench.Ask(text, append(answers, p.keepOnHand([]*group{g}))...)
}

// nextVersion offers a comparison its next month, in which the new version is the old one.
func (p placing) nextVersion(g *group) []alert.Answer {
	join := p.bench.Plan.Joins()[0]
	if join.How != spec.Compare || !join.Right.Table.Filled() {
		return nil
	}
	moved := []document.Placement{{Place: join.Branch.ID, Table: join.Right.Table}, {Place: join.Right.ID, Table: g.table()}}
	return []alert.Answer{answer("Compare it with "+join.Right.Table.Label(), func() { p.putAll(p.arrival, moved, func() {}) })}
}

func (p placing) joinToResult(groups []*group) {
	p.bench.AddJoins(document.Point{}, lists.Map(groups, (*group).table)...)
}
