package workspace

import (
	"path"
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Append adds files to the table in a place. It asks about those whose name the table has already.
func (w *Workspace) Append(place int, more *Table) {
	var repeated []string
	for _, file := range more.Files {
		if namesake(w.state.Places[place].Files, file) >= 0 {
			repeated = append(repeated, path.Base(file.Name))
		}
	}
	addAll := func() {
		w.reviseFiles(place, func(t *Table) {
			t.add(more.Files)
			t.LeftOut = slices.Concat(t.LeftOut, more.LeftOut)
			if t.Size > 0 {
				t.Size += more.Size
			}
		})
	}
	if repeated == nil {
		addAll()
		return
	}
	replace := func() {
		w.reviseFiles(place, func(t *Table) {
			t.renew(more.Files)
			t.LeftOut = slices.Concat(t.LeftOut, more.LeftOut)
		})
	}
	w.Question = &Question{Text: "The table has " + human.List(repeated) + " already. With both copies, those rows would be there twice.",
		Answers: []Answer{{"Use the new copy instead", replace}, {"Keep both", addAll}}}
}

func namesake(files []engine.File, file engine.File) int {
	return slices.IndexFunc(files, func(other engine.File) bool { return path.Base(other.Name) == path.Base(file.Name) })
}

// reviseFiles is for a change that brings rows which no guard has seen, and which are the user's own.
func (w *Workspace) reviseFiles(place int, edit func(*Table)) {
	w.change(func(s *state) {
		table := w.revised(s.Places[place], edit)
		table.Example = false
		s.Places[place] = table
		first, _ := Locate(place)
		for number := first; number < len(s.Joins); number++ {
			s.Joins[number].restoreGuard()
		}
	})
}

func (t *Table) add(files []engine.File) {
	// An encoding or a notation that was picked for a lone file would garble the others.
	forAll := t.withoutNotation(t.All)
	if len(t.Files) == 1 {
		forAll.Encoding = t.Preset.All.Encoding
		if member := t.MemberName(t.Files[0]); forAll != t.All {
			t.set(member, t.Of(member))
		}
	}
	t.All = forAll
	t.Files = slices.Concat(t.Files, files)
	t.Gathered = true
}

// withoutNotation takes back the answers on amounts and dates, but for a recipe's. They say nothing about another file.
func (t *Table) withoutNotation(reading spec.Reading) spec.Reading {
	reading.Decimal = t.Preset.All.Decimal
	reading.DateOrder = t.Preset.All.DateOrder
	return reading
}

// renew puts each file in the place of its namesake, to be read afresh, and adds the others.
func (t *Table) renew(files []engine.File) {
	if len(t.Files) == 1 {
		t.Reading = t.Preset
	}
	t.All = t.withoutNotation(t.All)
	t.Files, t.Size = slices.Clone(t.Files), 0
	var others []engine.File
	for _, file := range files {
		old := namesake(t.Files, file)
		if old < 0 {
			others = append(others, file)
			continue
		}
		t.Files[old].Blob = file.Blob
		t.forget(t.MemberName(t.Files[old]))
	}
	if others != nil {
		t.add(others)
	}
}

// RemoveFile takes one file out of a table of several.
func (w *Workspace) RemoveFile(place int, file engine.File) {
	old := w.state.Places[place]
	rest := without(old.Files, slices.Index(old.Files, file))
	if len(rest) == 0 || len(rest) == len(old.Files) {
		return
	}
	w.revise(place, func(t *Table) {
		t.Files, t.Size, t.Own = rest, 0, nil
		t.Gathered = len(rest) > 1
		if t.Name == file.Name || len(rest) == 1 {
			t.Name = rest[0].Name
		}
		if len(rest) == 1 {
			t.All = old.Of(old.MemberName(rest[0]))
			return
		}
		// What a member is called depends on the table's name.
		for _, kept := range rest {
			if member := old.MemberName(kept); old.HasOwn(member) {
				t.set(t.MemberName(kept), old.Of(member))
			}
		}
	})
}
