// Package zipfile finds the tables in a zip file, and reads each as if it were a file of its own.
package zipfile

import (
	"archive/zip"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/litter"
	"mrjoin/joincore/storage"
)

// Listing is what a zip file holds, but for folders and litter.
type Listing struct {
	// Tables are the files that may be tables, by name, and Others the rest.
	Tables, Others []string
	// Chosen are the ones to read.
	Chosen []Entry
	// SheetIsInside says that the sheet that was asked for is one of the only table's.
	SheetIsInside bool `json:",omitempty"`
}

// Entry is a file in the archive. Number counts from 0, as a name may come twice.
type Entry struct {
	Name   string
	Number int
}

// Choose is the remedy that picks one table of several.
var Choose = fault.Ask("Choose one of its files", "sheet")

// List chooses the table that is called sheet, or all for "". The listing is nil for an office document, and for what is no sound zip file.
func List(blob storage.Blob, sheet string) (*Listing, error) {
	archive := directory(blob)
	if archive == nil || slices.ContainsFunc(archive.File, isOfDocument) {
		return nil, nil
	}
	var entries []Entry
	best := 1
	for number, file := range archive.File {
		name := strings.ToValidUTF8(strings.ReplaceAll(file.Name, `\`, "/"), "\ufffd")
		isLitter := func(part string) bool { return part != "." && litter.Is(part) }
		if !strings.HasSuffix(name, "/") && !slices.ContainsFunc(strings.Split(name, "/"), isLitter) {
			entries, best = append(entries, Entry{name, number}), max(best, likeness(name))
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	l := &Listing{}
	for _, entry := range entries {
		if likeness(entry.Name) == best {
			l.Tables, l.Chosen = append(l.Tables, entry.Name), append(l.Chosen, entry)
		} else {
			l.Others = append(l.Others, entry.Name)
		}
	}
	return l, l.choose(entries, sheet)
}

func (l *Listing) choose(entries []Entry, sheet string) error {
	at := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == sheet })
	if at < 0 {
		at = slices.IndexFunc(entries, func(e Entry) bool { return strings.EqualFold(path.Base(e.Name), sheet) })
	}
	position, _ := strconv.Atoi(sheet)
	switch {
	case at >= 0:
		l.Chosen = entries[at : at+1]
	case len(entries) == 0:
		return fault.New(fault.Input, "the zip file holds no file").Try("Check that its export finished.")
	case len(l.Tables) == 0:
		return fault.New(fault.Input, "the zip file holds no table, only %s", human.List(l.Others)).Try("Unzip it, and use the table's own file.")
	case sheet == "":
	case len(l.Tables) == 1:
		l.SheetIsInside = true
	case position >= 1 && position <= len(l.Tables):
		l.Chosen = l.Chosen[position-1 : position]
	default:
		return fault.New(fault.Input, "the zip file holds no file %s", human.Quote(sheet)).Try("Choose one of " + human.List(l.Tables) + ".").Offer(Choose)
	}
	return nil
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

// likeness is 2 for the name of a table, 0 for one of something else, and 1 if the name does not tell.
func likeness(name string) int {
	name = strings.TrimSuffix(strings.ToLower(path.Base(name)), ".gz")
	extension := path.Ext(name)
	switch known := format.WithExtension(extension); {
	case known != nil && known.Name != "":
		return 2
	case known != nil, slices.Contains(strings.Fields(".md .pdf .htm .html .xml .doc .docx .rtf .png .jpg .jpeg .crc"), extension),
		slices.Contains(strings.Fields("readme license licence notice changelog"), strings.TrimSuffix(name, extension)):
		return 0
	}
	return 1
}
