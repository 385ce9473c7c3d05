//go:build js

package pool

import (
	"cmp"
	"slices"
	"strings"
	"syscall/js"

	"mrjoin/internal/few"
	"mrjoin/joincore/engine"
	"mrjoin/web/internal/promise"
)

// Picked is a file that the user chose, or a folder with its files.
type Picked struct {
	Name   string
	Folder bool
	Files  []js.Value
	// paths has each file's path below the folder. Where it has none, the file's name serves.
	paths []string
	// unopened has the paths of the litter in a dropped folder. That of a folder ends in a slash.
	unopened []string
}

func (p *Picked) add(file js.Value, path string) {
	p.Files, p.paths = append(p.Files, file), append(p.paths, path)
}

// PathOf is a file's path below the folder, or else its name.
func (p *Picked) PathOf(file int) string {
	if file < len(p.paths) {
		return p.paths[file]
	}
	return p.Files[file].Get("name").String()
}

func pickedAlone(file js.Value) Picked {
	return Picked{Name: file.Get("name").String(), Files: []js.Value{file}}
}

// FromList takes the files of an input element or a paste.
func FromList(files js.Value) (picked []Picked) {
	for i := range files.Length() {
		file := files.Index(i)
		folder, path, inFolder := strings.Cut(file.Get("webkitRelativePath").String(), "/")
		if !inFolder {
			picked = append(picked, pickedAlone(file))
			continue
		}
		if picked == nil {
			picked = []Picked{{Name: folder, Folder: true}}
		}
		picked[len(picked)-1].add(file, path)
	}
	return picked
}

// FromDrop takes hold of a drop during its event, and returns a function that reads its folders later.
func FromDrop(transfer js.Value) func() ([]Picked, error) {
	var files, entries []js.Value
	for i := range transfer.Get("items").Length() {
		if item := transfer.Get("items").Index(i); item.Get("kind").String() == "file" {
			files, entries = append(files, item.Call("getAsFile")), append(entries, item.Call("webkitGetAsEntry"))
		}
	}
	return func() (picked []Picked, err error) {
		for i, file := range files {
			next := pickedAlone(file)
			if entries[i].Truthy() && entries[i].Get("isDirectory").Bool() {
				next = Picked{Name: next.Name, Folder: true}
				err = next.addFolder(entries[i], "")
			}
			if err != nil {
				return nil, err
			}
			picked = append(picked, next)
		}
		return picked, nil
	}
}

// awaitCall waits for a method that takes a callback for success and one for failure.
func awaitCall(object js.Value, method string) (js.Value, error) {
	return promise.Await(js.Global().Get("Promise").New(object.Get(method).Call("bind", object)))
}

// addFolder adds a folder's files at any depth. prefix starts their paths.
func (p *Picked) addFolder(folder js.Value, prefix string) error {
	for reader := folder.Call("createReader"); ; {
		batch, err := awaitCall(reader, "readEntries")
		if err != nil || batch.Length() == 0 {
			return err
		}
		for i := range batch.Length() {
			if err := p.addEntry(batch.Index(i), prefix); err != nil {
				return err
			}
		}
	}
}

func (p *Picked) addEntry(entry js.Value, prefix string) error {
	name := entry.Get("name").String()
	isFolder := entry.Get("isDirectory").Bool()
	path := prefix + name
	if isFolder {
		path += "/"
	}
	switch {
	case engine.FolderLeftOut([]string{path}) != nil: // Litter may be locked, or as large as .git.
		p.unopened = append(p.unopened, path)
		return nil
	case isFolder:
		return p.addFolder(entry, path)
	}
	file, err := awaitCall(entry, "file")
	p.add(file, path)
	return err
}

// members returns the files that are part of the table, and the names of what is left out. What is picked by itself is never litter.
func (p *Picked) members(prefix string, isAmongOthers bool) (files []int, leftOut []string) {
	if own := engine.FolderLeftOut([]string{cmp.Or(prefix, p.Name)}); isAmongOthers && own != nil {
		return nil, own
	}
	for i := range p.Files {
		files = append(files, i)
	}
	if !p.Folder {
		return files, nil
	}
	for _, path := range engine.FolderLeftOut(slices.Concat(p.paths, p.unopened)) {
		leftOut = append(leftOut, prefix+path)
	}
	return engine.FolderMembers(files, p.PathOf), leftOut
}

// Table offers what was picked as one table. A folder's files are named and
// ordered as the command has them. newName names each blob.
func (s *Store) Table(picked []Picked, newName func() string) (table engine.Table, size int64) {
	byName := func(a, b Picked) int { return strings.Compare(a.Name, b.Name) }
	for _, p := range few.Sorted(picked, byName) {
		prefix := ""
		if p.Folder {
			prefix = p.Name + "/"
		}
		files, leftOut := p.members(prefix, len(picked) > 1)
		table.LeftOut = append(table.LeftOut, leftOut...)
		for _, file := range files {
			blob := newName()
			s.Add(blob, p.Files[file])
			table.Files, size = append(table.Files, engine.File{Name: prefix + p.PathOf(file), Blob: blob}), size+s.entries[blob].size
		}
	}
	table.Name = picked[0].Name
	if len(picked) > 1 && len(table.Files) > 0 {
		table.Name = table.Files[0].Name
	}
	return table, size
}

// Text reads the start of a file, up to limit bytes.
func Text(file js.Value, limit int) (string, error) {
	text, err := promise.Await(file.Call("slice", 0, limit).Call("text"))
	return text.String(), err
}

// Bytes reads a whole file.
func Bytes(file js.Value) ([]byte, error) {
	buffer, err := promise.Await(file.Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	data := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
	return data, nil
}
