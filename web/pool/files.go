//go:build js

package pool

import (
	"slices"
	"strings"
	"syscall/js"

	"mrjoin/joincore/engine"
	"mrjoin/web/internal/promise"
)

// Picked is a file that the user chose, or a folder with its files.
type Picked struct {
	Name   string
	Folder bool
	Files  []PickedFile
}

// PickedFile is a browser's File, and its path below the picked folder or else its name.
type PickedFile struct {
	js.Value
	Path string
}

func pickedAlone(file js.Value) Picked {
	name := file.Get("name").String()
	return Picked{Name: name, Files: []PickedFile{{file, name}}}
}

// FromList takes the files of an input element or a paste.
func FromList(files js.Value) (picked []Picked) {
	for i := range files.Length() {
		file := files.Index(i)
		folder, path, inFolder := strings.Cut(file.Get("webkitRelativePath").String(), "/")
		if last := len(picked) - 1; inFolder && last >= 0 {
			picked[last].Files = append(picked[last].Files, PickedFile{file, path})
		} else if inFolder {
			picked = append(picked, Picked{folder, true, []PickedFile{{file, path}}})
		} else {
			picked = append(picked, pickedAlone(file))
		}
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
			next.Folder = entries[i].Truthy() && entries[i].Get("isDirectory").Bool()
			if next.Folder {
				next.Files, err = folderFiles(entries[i], "")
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

// folderFiles lists a folder's files at any depth. prefix starts their paths.
func folderFiles(folder js.Value, prefix string) (files []PickedFile, err error) {
	for reader := folder.Call("createReader"); ; {
		batch, err := awaitCall(reader, "readEntries")
		if err != nil || batch.Length() == 0 {
			return files, err
		}
		for i := range batch.Length() {
			entry := batch.Index(i)
			name := entry.Get("name").String()
			found := []PickedFile{{Path: prefix + name}}
			switch {
			case !engine.IsPartOfTable(name): // Litter may be locked, or as large as .git.
				continue
			case entry.Get("isDirectory").Bool():
				found, err = folderFiles(entry, prefix+name+"/")
			default:
				found[0].Value, err = awaitCall(entry, "file")
			}
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		}
	}
}

// Table offers what was picked as one table. A folder's files are named and
// ordered as the command has them. newName names each blob.
func (s *Store) Table(picked []Picked, newName func() string) (table engine.Table, size int64) {
	byName := func(a, b Picked) int { return strings.Compare(a.Name, b.Name) }
	for _, p := range slices.SortedStableFunc(slices.Values(picked), byName) {
		files, prefix := p.Files, ""
		if p.Folder || len(picked) > 1 {
			files = engine.FolderMembers(files, func(file PickedFile) string { return file.Path })
		}
		if p.Folder {
			prefix = p.Name + "/"
		}
		for _, file := range files {
			blob := newName()
			s.Add(blob, file.Value)
			table.Files, size = append(table.Files, engine.File{Name: prefix + file.Path, Blob: blob}), size+s.entries[blob].size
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
