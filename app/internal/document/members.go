package document

import (
	"path"
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Repeats names the files of another table that this one seems to have already, perhaps packed or in another format.
func (t *Table) Repeats(more *Table) (names []string) {
	for _, file := range more.Files {
		if at := namesake(t.Files, file); at >= 0 {
			names = append(names, path.Base(t.Files[at].Name))
		}
	}
	return names
}

func namesake(files []engine.File, file engine.File) int {
	if at := slices.IndexFunc(files, func(other engine.File) bool { return path.Base(other.Name) == path.Base(file.Name) }); at >= 0 {
		return at
	}
	stem := stemOf(file.Name)
	return slices.IndexFunc(files, func(other engine.File) bool {
		return stemOf(other.Name) == stem || path.Base(other.Name) == stem || stemOf(other.Name) == path.Base(file.Name)
	})
}

// Append adds files to a table, wherever it stands. Those in apart do not need the lines to skip or the separator of the others.
func (d *Document) Append(place ID, more *Table, apart []engine.File) {
	d.reviseFiles(place, func(t *Table) {
		t.add(more.Files, apart)
		t.LeftOut = slices.Concat(t.LeftOut, more.LeftOut)
		if t.Size > 0 {
			t.Size += more.Size
		}
	})
}

// Renew is Append, but each file takes the place of its namesake, and is read afresh.
func (d *Document) Renew(place ID, more *Table, apart []engine.File) {
	d.reviseFiles(place, func(t *Table) {
		t.renew(more.Files, apart)
		t.LeftOut = slices.Concat(t.LeftOut, more.LeftOut)
	})
}

// reviseFiles is for a change that brings rows which no guard has seen, and which are the user's own.
func (d *Document) reviseFiles(place ID, edit func(*Table)) {
	for _, shared := range d.Sharing(place) {
		d.Revise(shared, func(t *Table) {
			edit(t)
			t.Example = false
		})
		for _, step := range d.after(shared) {
			step.RestoreGuard()
		}
	}
}

// ForAdded is how the table would read a further file. An encoding or a notation that was picked for a lone file would garble that.
func (t *Table) ForAdded() spec.Reading {
	reading := t.withoutNotation(t.All)
	if len(t.Files) == 1 {
		reading.Encoding = t.Preset.All.Encoding
	}
	return reading.ForOtherFiles()
}

// Apart is how it reads one that is laid out otherwise.
func (t *Table) Apart() spec.Reading { return wishesOf(t.All) }

func (t *Table) add(files, apart []engine.File) {
	forAll, first := t.ForAdded(), t.MemberName(t.Files[0])
	if len(apart) == len(files) && len(t.Files) == 1 {
		forAll = t.Apart()
	}
	if len(t.Files) == 1 && forAll != t.All.ForOtherFiles() {
		t.set(first, t.Of(first))
	}
	t.All = forAll
	t.Files = slices.Concat(t.Files, files)
	t.Gathered = true
	for _, file := range apart {
		if t.Apart() != t.All {
			t.set(t.MemberName(file), t.Apart())
		}
	}
}

// withoutNotation takes back the answers on amounts and dates, but for a recipe's. They say nothing about another file.
func (t *Table) withoutNotation(reading spec.Reading) spec.Reading {
	reading.Decimal = t.Preset.All.Decimal
	reading.DateOrder = t.Preset.All.DateOrder
	return reading
}

func (t *Table) renew(files, apart []engine.File) {
	if len(t.Files) == 1 {
		t.Reading = t.handOn(&Table{Table: engine.Table{Name: files[0].Name}})
	}
	t.All = t.withoutNotation(t.All)
	t.Files = slices.Clone(t.Files)
	t.Size = 0
	var others []engine.File
	for _, file := range files {
		at := namesake(t.Files, file)
		if at < 0 {
			others = append(others, file)
			continue
		}
		old := &t.Files[at]
		t.Forget(t.MemberName(*old))
		renamed := path.Join(path.Dir(old.Name), path.Base(file.Name))
		if t.Name == old.Name {
			t.Name = renamed
		}
		*old = engine.File{Name: renamed, Blob: file.Blob}
	}
	if others != nil {
		t.add(others, lists.Only(apart, func(file engine.File) bool { return slices.Contains(others, file) }))
	}
}

// RemoveFile takes one file out of a table of several, wherever it stands.
func (d *Document) RemoveFile(place ID, file engine.File) {
	if files := d.Branch(place).Table.Files; len(files) < 2 || !slices.Contains(files, file) {
		return
	}
	for _, shared := range d.Sharing(place) {
		old := d.Branch(shared).Table
		d.Revise(shared, func(t *Table) { t.remove(file, old) })
	}
}

// KeepOnlyFile has one place read just one of its table's files.
func (d *Document) KeepOnlyFile(place ID, kept engine.File) {
	for _, file := range lists.Only(d.Branch(place).Table.Files, func(file engine.File) bool { return file != kept }) {
		old := d.Branch(place).Table
		d.Revise(place, func(t *Table) { t.remove(file, old) })
	}
}

func (t *Table) remove(file engine.File, old *Table) {
	rest := lists.Without(t.Files, slices.Index(t.Files, file))
	t.Files = rest
	t.Size = 0
	t.Own = nil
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
}
