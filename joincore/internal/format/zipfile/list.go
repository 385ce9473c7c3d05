// Package zipfile finds the tables in a zip file, and reads each as if it were a file of its own.
package zipfile

import (
	"archive/zip"
	"cmp"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/filename"
	"mrjoin/joincore/internal/format/lake"
	"mrjoin/joincore/internal/format/litter"
	"mrjoin/joincore/storage"
)

// Listing is what a zip file holds, but for folders and litter that is no table.
type Listing struct {
	// Tables are the files that may be tables, by name, and Others the rest.
	Tables, Others []string
	// Hidden are the files that may be tables, but are named as litter is. They are read only if they are asked for.
	Hidden []string `json:",omitempty"`
	// Chosen are the ones to read.
	Chosen []Entry
	// SheetIsInside says that the sheet that was asked for is one of the only table's.
	SheetIsInside bool `json:",omitempty"`
}

// Doubtful lists those of the others that were not chosen but could hold rows all the same, as a text or another zip file could.
func (l *Listing) Doubtful() []string {
	return slices.DeleteFunc(slices.Clone(l.Others), func(name string) bool {
		isChosen := slices.ContainsFunc(l.Chosen, func(entry Entry) bool { return entry.Name == name })
		return isChosen || filename.Ending(name) == "" || filename.IsAboutData(name)
	})
}

// Choose is the remedy that picks one table of several.
var Choose = fault.Ask("Choose one of its files", "sheet")

// List chooses the tables that sheet names, or all for "". The listing is nil for an office document, and for what is no sound zip file.
func List(blob storage.Blob, sheet string) (*Listing, error) {
	archive := directory(blob)
	if archive == nil || slices.ContainsFunc(archive.File, isOfDocument) {
		return nil, nil
	}
	l := &Listing{}
	var files []named
	for _, file := range archive.File {
		name := nameOf(file)
		if kind, folder := lake.Marked(name); kind != nil {
			refusal := kind.Refusal(cmp.Or(folder, "."))
			return l, refusal.Try("Unzip it. " + refusal.Advice)
		}
		found := litter.In(name)
		if found == name && filename.IsAboutData(name) {
			found = "" // It is named among the others.
		}
		if !strings.HasSuffix(name, "/") && (found == "" || mayBeTable(name, found)) {
			files = append(files, named{name, file, found != ""})
		}
	}
	few.Sort(files, func(a, b named) int { return strings.Compare(a.name, b.name) })
	chosen, err := l.choose(files, l.sort(files), norm.NFC.String(sheet))
	var names []string
	for _, file := range chosen {
		names = append(names, file.name)
		entry, err := entryOf(file.name, file.File)
		if err != nil {
			return l, err
		}
		l.Chosen = append(l.Chosen, entry)
	}
	if refusal := lake.CheckNames(names); refusal != nil {
		return l, refusal
	}
	return l, err
}

type named struct {
	name string
	*zip.File
	isHidden bool
}

// mayBeTable judges a file that is the litter found in its path, or lies in it.
func mayBeTable(name, found string) bool { return litter.MayBeTable(found) && litter.MayBeTable(name) }

// sort fills in the names, and returns the tables.
func (l *Listing) sort(files []named) (tables []named) {
	best := filename.Unknown
	for _, file := range files {
		if !file.isHidden {
			best = max(best, filename.LikenessOf(file.name))
		}
	}
	for _, file := range files {
		switch {
		case file.isHidden:
			l.Hidden = append(l.Hidden, file.name)
		case filename.LikenessOf(file.name) == best:
			l.Tables = append(l.Tables, file.name)
			tables = append(tables, file)
		default:
			l.Others = append(l.Others, file.name)
		}
	}
	if tables == nil && len(l.Hidden) == 1 {
		l.Tables = l.Hidden
		l.Hidden = nil
		return few.Only(files, func(file named) bool { return file.isHidden })
	}
	return tables
}

func (l *Listing) choose(files, tables []named, sheet string) ([]named, error) {
	called := few.Only(files, func(file named) bool { return file.name == sheet })
	if len(called) == 0 {
		called = few.Only(files, func(file named) bool { return strings.EqualFold(path.Base(file.name), sheet) })
	}
	matching := few.Only(files, func(file named) bool {
		name := file.name
		if !strings.Contains(sheet, "/") {
			name = path.Base(name)
		}
		matches, _ := path.Match(sheet, name) // What is no pattern matches nothing.
		return matches && !file.isHidden && filename.LikenessOf(name) != filename.Other
	})
	position, _ := strconv.Atoi(sheet)
	switch {
	case len(called) > 0:
		return called[:1], nil
	case len(matching) > 0:
		return matching, nil
	case len(files) == 0:
		return nil, fault.New(fault.Input, "the zip file holds no file").Try("Check that its export finished.")
	case len(tables) == 0 && l.Hidden != nil:
		return nil, fault.New(fault.Input, "the zip file's tables are all named as hidden or temporary files are").
			Try("Choose one of " + human.List(l.Hidden) + ", or unzip it.").Offer(Choose)
	case len(tables) == 0:
		return nil, fault.New(fault.Input, "the zip file holds no table, only %s", human.List(l.Others)).Try("Unzip it, and use the table's own file.")
	case sheet == "":
		return tables, nil
	case len(tables) == 1:
		l.SheetIsInside = true
		return tables, nil
	case position >= 1 && position <= len(tables):
		return tables[position-1 : position], nil
	}
	return nil, fault.New(fault.Input, "the zip file holds no file %s", human.Quote(sheet)).Try("Choose one of " + human.List(l.Tables) + ".").Offer(Choose)
}

// IsDamaged reports whether a file has no directory that can be read.
func IsDamaged(blob storage.Blob) bool { return directory(blob) == nil }

func directory(blob storage.Blob) *zip.Reader {
	// A damaged directory may point before the file's start, which the section refuses.
	archive, err := zip.NewReader(io.NewSectionReader(blob, 0, blob.Size()), blob.Size())
	// Nothing is extracted under its name, so an unsafe one does no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil
	}
	return archive
}

// isOfDocument knows the parts of workbooks and their like, which are for the xlsx codec to read or to name.
func isOfDocument(file *zip.File) bool {
	name := strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(file.Name, `\`, "/"), "/"))
	return slices.Contains(strings.Fields("[content_types].xml _rels/.rels mimetype xl/workbook.xml xl/workbook.bin word/document.xml ppt/presentation.xml"), name) ||
		strings.HasSuffix(name, "index/document.iwa") || strings.HasSuffix(name, ".numbers/index.zip")
}
