package workspace

import (
	"slices"
	"strings"

	"mrjoin/joincore/human"
)

// Nowhere is the place of tables that were not aimed at one.
const Nowhere = -1

// Question is asked where taking new files could lose or double something.
type Question struct {
	Text    string
	Answers []Answer
}

// Answer is one thing that can be done with them. The user can always decline.
type Answer struct {
	Label string
	Take  func()
}

// Offer takes one or two new tables. It asks before it replaces a table that they were not aimed at.
func (w *Workspace) Offer(aim int, tables ...*Table) {
	places := w.placesFor(aim, tables)
	switch {
	case places != nil:
		take := func() {
			w.Editing, _ = Locate(places[0])
			w.putAll(w.withTwins(places, tables))
			w.turnToAwaited()
		}
		w.Question = w.askAboutLacking(places, tables, take)
		if w.Question == nil {
			take()
		}
	case len(tables) == 1:
		w.askAboutOne(tables[0])
	default:
		w.askAboutSeveral(aim, tables)
	}
}

// turnToAwaited shows the next join that asks for a table, once the one in view has its own.
func (w *Workspace) turnToAwaited() {
	places := w.state.Places
	next := slices.IndexFunc(places, func(table *Table) bool { return !table.Filled() })
	if next > w.Editing+1 && places[next] != nil {
		number, _ := Locate(next)
		w.Edit(number)
	}
}

func (w *Workspace) putAll(places []int, tables []*Table) {
	w.change(func(s *state) {
		for i, table := range tables {
			w.put(s, places[i], table)
		}
	})
}

// placesFor gives each table the place that asks for it by name, or else a free one. It is nil if they do not all fit.
func (w *Workspace) placesFor(aim int, tables []*Table) []int {
	if aim != Nowhere && len(tables) == 1 {
		return []int{aim}
	}
	var free []int
	for place, table := range w.state.Places {
		if !table.Filled() || len(tables) > 1 && !w.hasOwnTables() {
			free = append(free, place)
		}
	}
	if len(tables) > len(free) {
		return nil
	}
	return w.shareOut(free, tables)
}

// shareOut gives each table the free place that has its name, and the others the rest in their order.
func (w *Workspace) shareOut(free []int, tables []*Table) []int {
	places := slices.Repeat([]int{Nowhere}, len(tables))
	take := func(table, at int) { places[table], free = free[at], without(free, at) }
	for i, table := range tables {
		if at := slices.IndexFunc(free, func(place int) bool { return w.state.Places[place].sharesPartWith(table) }); at >= 0 {
			take(i, at)
		}
	}
	for i := range tables {
		if places[i] == Nowhere {
			take(i, 0)
		}
	}
	return places
}

func (w *Workspace) askAboutOne(table *Table) {
	q := &Question{Text: "Every place has a table already. What is " + table.Name + " for?"}
	q.Answers = []Answer{{"Join it to the result", func() { w.AddJoin(table) }}}
	if strings.Contains(strings.ToLower(table.Name), "pairs") {
		number := w.Editing
		q.Answers = slices.Insert(q.Answers, 0, Answer{"Follow its verdicts", func() { w.LoadPairs(number, table) }})
	}
	for place, old := range w.state.Places {
		q.Answers = append(q.Answers, Answer{"Replace " + human.Clip(old.Name, 40), func() { w.Put(place, table) }})
	}
	q.Answers = append(q.Answers, w.keepOnHand("Keep it on hand", table))
	w.Question = q
}

func (w *Workspace) keepOnHand(label string, tables ...*Table) Answer {
	return Answer{label, func() { w.change(func(s *state) { s.Spare = append(s.Spare, tables...) }) }}
}

func (w *Workspace) askAboutSeveral(aim int, tables []*Table) {
	var names []string
	stacked := w.revised(tables[0], func(t *Table) { t.Files, t.Size, t.Gathered = nil, 0, true })
	for _, table := range tables {
		names = append(names, table.Name)
		stacked.Files, stacked.Size = slices.Concat(stacked.Files, table.Files), stacked.Size+table.Size
	}
	if aim == Nowhere {
		aim = slices.IndexFunc(w.state.Places, func(table *Table) bool { return !table.Filled() })
	}
	q := &Question{Text: "There is no free place for each of " + human.List(names) + ". What are they for?"}
	q.Answers = []Answer{{"Start a new job with them", func() { w.startWith(join{}, tables...) }}}
	if len(w.state.Places) == 2 && len(tables) == 2 {
		replace := func() { w.putAll(w.shareOut([]int{0, 1}, tables), tables) }
		q.Answers = append(q.Answers, Answer{"Replace both tables, and keep the steps", replace})
	}
	if aim != Nowhere {
		label := "Stack them as one table"
		if old := w.state.Places[aim]; old.Filled() {
			label += ", in place of " + human.Clip(old.Name, 40)
		}
		q.Answers = append(q.Answers, Answer{label, func() { w.Put(aim, stacked) }})
	}
	q.Answers = append(q.Answers, w.keepOnHand("Keep them on hand", tables...))
	w.Question = q
}

// startWith begins another job. The user's tables stay on hand.
func (w *Workspace) startWith(first join, tables ...*Table) {
	spare := only(w.Plan.OnHand(), func(table *Table) bool { return !table.Example })
	w.change(func(s *state) {
		*s = state{Joins: make([]join, len(tables)-1), Places: tables, Spare: spare}
		s.Joins[0] = first
	})
}
