package workspace

import (
	"path"
	"slices"

	"mrjoin/app/internal/examples"
	"mrjoin/joincore/engine"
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
		w.Editing, _ = Locate(places[0])
		w.change(func(s *state) {
			for i, table := range tables {
				w.put(s, places[i], table)
			}
		})
	case len(tables) == 1:
		w.askAboutOne(tables[0])
	default:
		w.askAboutSeveral(aim, tables)
	}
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
	places := slices.Repeat([]int{Nowhere}, len(tables))
	take := func(table, at int) { places[table], free = free[at], without(free, at) }
	for i, table := range tables {
		if at := slices.IndexFunc(free, func(place int) bool { return w.awaits(place, table.Name) }); at >= 0 {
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

func (w *Workspace) awaits(place int, name string) bool {
	table := w.state.Places[place]
	return table != nil && table.Awaited && table.Name == name
}

// Awaits reports whether a reload has left a place that asks for a table of this name.
func (w *Workspace) Awaits(name string) bool {
	for place := range w.state.Places {
		if w.awaits(place, name) {
			return true
		}
	}
	return false
}

func (w *Workspace) askAboutOne(table *Table) {
	q := &Question{Text: "Every place has a table already. What is " + table.Name + " for?"}
	q.Answers = []Answer{{"Join it to the result", func() { w.AddJoin(table) }}}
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
	if len(w.state.Places) == len(tables) {
		q.Answers = append(q.Answers, Answer{"Replace both tables, and keep the steps", func() {
			w.change(func(s *state) {
				for place, table := range tables {
					w.put(s, place, table)
				}
			})
		}})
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

// OfferExample loads an example. It asks first if that would end a job of the user's.
func (w *Workspace) OfferExample(example examples.Example) {
	load := func() {
		left, right := w.exampleTable(example.Tables[0]), w.exampleTable(example.Tables[1])
		if left != nil && right != nil {
			w.startWith(join{Options: example.Options}, left, right)
		}
	}
	isOwn := func(table *Table) bool { return table != nil && !table.Example }
	if !slices.ContainsFunc(w.state.Places, isOwn) {
		load()
		return
	}
	w.Question = &Question{Text: "The example takes the place of your steps and your result. Your tables stay on hand.",
		Answers: []Answer{{"Open the example", load}}}
}

// Append adds files to the table in a place. It asks about those whose name the table has already.
func (w *Workspace) Append(place int, more *Table) {
	table := w.state.Places[place]
	namesake := func(files []engine.File, file engine.File) int {
		return slices.IndexFunc(files, func(other engine.File) bool { return baseName(other) == baseName(file) })
	}
	var repeated []string
	for _, file := range more.Files {
		if namesake(table.Files, file) >= 0 {
			repeated = append(repeated, baseName(file))
		}
	}
	addAll := func() {
		w.revise(place, func(t *Table) {
			t.Files, t.Size, t.Gathered = slices.Concat(t.Files, more.Files), t.Size+more.Size, true
		})
	}
	if repeated == nil {
		addAll()
		return
	}
	replace := func() {
		w.revise(place, func(t *Table) {
			t.Files, t.Size = slices.Clone(t.Files), 0
			for _, file := range more.Files {
				if old := namesake(table.Files, file); old >= 0 {
					t.Files[old].Blob = file.Blob
					t.forget(t.MemberName(t.Files[old]))
				} else {
					t.Files, t.Gathered = append(t.Files, file), true
				}
			}
			if len(t.Files) == 1 {
				t.Reading = t.Preset
			}
		})
	}
	w.Question = &Question{Text: "The table has " + human.List(repeated) + " already. With both copies, those rows would be there twice.",
		Answers: []Answer{{"Use the new copy instead", replace}, {"Keep both", addAll}}}
}

func baseName(file engine.File) string { return path.Base(file.Name) }
