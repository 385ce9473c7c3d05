package workspace

import (
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// NewTable makes a table of files in the host's store.
func (w *Workspace) NewTable(files engine.Table, size int64) *Table {
	return w.revised(&Table{Table: files, Size: size}, func(t *Table) {
		t.Gathered = slices.ContainsFunc(t.Files, func(file engine.File) bool {
			return file.Name != t.Name && !strings.HasPrefix(file.Name, t.Name+"/")
		})
	})
}

// TextTable makes a table of typed or pasted text. It is nil after a failure.
func (w *Workspace) TextTable(name, text string, reading spec.Reading) *Table {
	files, err := w.host.TextTable(name, text)
	if err != nil {
		w.Fail(err)
		return nil
	}
	table := w.NewTable(files, int64(len(text)))
	table.All = reading
	return table
}

// revised returns a changed copy of a table, of which nothing is known yet.
func (w *Workspace) revised(table *Table, edit func(*Table)) *Table {
	next := *table
	edit(&next)
	w.tables++
	next.id = w.tables
	return &next
}

// Stem is the table's name without its folder and extensions.
func (t *Table) Stem() string {
	name := strings.TrimSuffix(path.Base(t.Name), ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}

func (t *Table) hasFilesOf(other *Table) bool {
	return t == other || t != nil && other != nil && slices.Equal(t.Files, other.Files)
}

func sameFiles(a, b []*Table) bool { return slices.EqualFunc(a, b, (*Table).hasFilesOf) }

func hasOtherFiles(places, than []*Table) bool {
	return slices.ContainsFunc(places, func(table *Table) bool { return !slices.ContainsFunc(than, table.hasFilesOf) })
}

// OnHand lists every table once: those in use, and then the spare ones.
func (p *Plan) OnHand() []*Table {
	var tables []*Table
	for _, table := range slices.Concat(p.Places, p.Spare) {
		if table.Filled() && !slices.Contains(tables, table) {
			tables = append(tables, table)
		}
	}
	return tables
}

func (w *Workspace) hasOwnTables() bool {
	return slices.ContainsFunc(w.Plan.OnHand(), func(table *Table) bool { return !table.Example })
}

// Put gives a place new files. The steps stay, as next month's file needs the same. The answers given for the old files go.
func (w *Workspace) Put(place int, table *Table) {
	w.change(func(s *state) { w.put(s, place, table) })
}

func (w *Workspace) put(s *state, place int, table *Table) {
	old := s.Places[place]
	wasAskedFor := old != nil && old.Awaited && (old.Name == "" || old.asksFor(table))
	s.Places[place] = w.revised(table, func(t *Table) {
		if old == nil {
			return
		}
		inherited := old.Preset
		if wasAskedFor {
			inherited = old.Reading
		}
		if t.All == (spec.Reading{}) {
			t.Reading = inherited
		}
		t.Preset = old.Preset
		if old.asksFor(table) {
			t.resume(old)
		}
	})
	if old != nil && !wasAskedFor {
		s.forgetAnswers(place, old)
	}
}

// forgetAnswers takes back the choices that were made because of what a table held.
func (s *state) forgetAnswers(place int, old *Table) {
	number, side := Locate(place)
	if old.Example && number == 0 {
		s.Joins[0].leaveExample()
	}
	// Pairing off is the job itself, and no answer to a repeated key.
	if side == spec.Right && s.Joins[number].Match != spec.MatchOnce {
		s.Joins[number].Match = s.Joins[number].Preset.Match
	}
	for i := number; i < len(s.Joins); i++ {
		j := &s.Joins[i]
		j.DateOrder, j.Decimal = j.Preset.DateOrder, j.Preset.Decimal
		j.restoreGuard()
	}
}

// restoreGuard takes back a "go on anyway" that is not a recipe's.
func (j *join) restoreGuard() { j.AllowLarge = j.AllowLarge && j.Preset.AllowLarge }

// Use puts a table that is on hand in a place. The one that was there stays on hand.
func (w *Workspace) Use(place int, table *Table) {
	w.change(func(s *state) {
		// A recipe or a reload may have left word of how the table in this place is read.
		if old := s.Places[place]; old != nil && old.Awaited && old.hasChoices() {
			s.Spare = without(s.Spare, slices.Index(s.Spare, table))
			w.put(s, place, table)
			return
		}
		s.use(place, table)
	})
}

func (s *state) use(place int, table *Table) {
	old := s.Places[place]
	s.Places[place], s.Spare = table, without(s.Spare, slices.Index(s.Spare, table))
	if old == nil || old == table {
		return
	}
	s.forgetAnswers(place, old)
	if old.Filled() && !slices.Contains(s.Places, old) {
		s.Spare = append(s.Spare, old)
	}
}

// SheetOf returns another sheet of a workbook as a table of its own.
func (w *Workspace) SheetOf(workbook *Table, sheet string) *Table {
	return w.revised(workbook, func(t *Table) { t.Reading, t.Preset = Reading{All: spec.Reading{Sheet: sheet}}, Reading{} })
}

// Clear empties a place. What a recipe says about its table stays.
func (w *Workspace) Clear(place int) {
	w.change(func(s *state) {
		old := s.Places[place]
		if old == nil {
			return
		}
		s.Places[place] = nil
		if s.Recipe != "" {
			s.Places[place] = &Table{Awaited: true, Reading: old.Preset, Preset: old.Preset}
		}
		s.forgetAnswers(place, old)
	})
}

// Discard lets go of a spare table.
func (w *Workspace) Discard(table *Table) {
	w.change(func(s *state) { s.Spare = without(s.Spare, slices.Index(s.Spare, table)) })
}

func (w *Workspace) revise(place int, edit func(*Table)) {
	w.change(func(s *state) { s.Places[place] = w.revised(s.Places[place], edit) })
}

// Reread changes how one of a table's files is read, or for "" all that have no reading of their own.
func (w *Workspace) Reread(place int, member string, edit func(*spec.Reading)) {
	w.revise(place, func(t *Table) {
		reading := t.Of(member)
		edit(&reading)
		if reading.FileColumn != t.Of(member).FileColumn {
			t.setFileColumn(reading.FileColumn)
			if reading == t.Of(member) {
				return
			}
		}
		t.set(member, reading)
	})
}

// ReadAsOthers takes a file's own reading back.
func (w *Workspace) ReadAsOthers(place int, member string) {
	w.revise(place, func(t *Table) { t.forget(member) })
}

// SetAside chooses whether a join sets rows with too many cells aside.
func (w *Workspace) SetAside(number int, on bool) {
	w.change(func(s *state) { w.setAside(s, number, on) })
}

func (w *Workspace) setAside(s *state, number int, on bool) {
	for _, side := range spec.Sides {
		if place := PlaceOf(number, side); place >= 0 && s.Places[place] != nil {
			s.Places[place] = w.revised(s.Places[place], func(t *Table) { t.Aside = on })
		}
	}
}
