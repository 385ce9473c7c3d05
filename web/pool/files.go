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
	Files  []js.Value
}

// FromList takes the files of an input element or a paste.
func FromList(files js.Value) (picked []Picked) {
	for i := range files.Length() {
		file := files.Index(i)
		folder, _, inFolder := strings.Cut(file.Get("webkitRelativePath").String(), "/")
		if last := len(picked) - 1; inFolder && last >= 0 {
			picked[last].Files = append(picked[last].Files, file)
		} else if inFolder {
			picked = append(picked, Picked{folder, true, []js.Value{file}})
		} else {
			picked = append(picked, Picked{Name: file.Get("name").String(), Files: []js.Value{file}})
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
			next := Picked{Name: file.Get("name").String(), Files: []js.Value{file}}
			if next.Folder = entries[i].Truthy() && entries[i].Get("isDirectory").Bool(); next.Folder {
				if next.Files, err = folderFiles(entries[i]); err != nil {
					return nil, err
				}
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

// folderFiles also looks into subfolders, whose files would otherwise be left out in silence.
func folderFiles(folder js.Value) (files []js.Value, err error) {
	for reader := folder.Call("createReader"); ; {
		batch, err := awaitCall(reader, "readEntries")
		if err != nil || batch.Length() == 0 {
			return files, err
		}
		for i := range batch.Length() {
			found := make([]js.Value, 1)
			switch entry := batch.Index(i); {
			case !engine.IsPartOfTable(entry.Get("name").String()):
				continue
			case entry.Get("isDirectory").Bool():
				found, err = folderFiles(entry)
			default:
				found[0], err = awaitCall(entry, "file")
			}
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		}
	}
}

// Table offers what was picked as one table, its files in the order of their names. newName names each blob.
func (s *Store) Table(picked []Picked, newName func() string) (table engine.Table, size int64) {
	for _, p := range picked {
		for _, file := range p.Files {
			name := file.Get("name").String()
			path := strings.Split(file.Get("webkitRelativePath").String(), "/")
			hidden := len(path) > 1 && slices.ContainsFunc(path[1:], func(part string) bool { return !engine.IsPartOfTable(part) })
			if (p.Folder || len(picked) > 1) && (hidden || !engine.IsPartOfTable(name)) {
				continue
			}
			blob := newName()
			s.Add(blob, file)
			table.Files, size = append(table.Files, engine.File{Name: name, Blob: blob}), size+s.entries[blob].size
		}
	}
	slices.SortStableFunc(table.Files, func(a, b engine.File) int { return strings.Compare(a.Name, b.Name) })
	if table.Name = picked[0].Name; len(picked) > 1 && len(table.Files) > 0 {
		table.Name = table.Files[0].Name
	}
	return table, size
}

// Text reads the start of a file, up to limit bytes.
func Text(file js.Value, limit int) (string, error) {
	text, err := promise.Await(file.Call("slice", 0, limit).Call("text"))
	return text.String(), err
}
