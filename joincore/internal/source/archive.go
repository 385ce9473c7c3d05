package source

import (
	"fmt"
	"io"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/decode"
	"mrjoin/joincore/internal/format/zipfile"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/storage"
)

// entries lists the files that are to be read from a zip file. They are read as it would be.
func (f *File) entries(listing *zipfile.Listing) []File {
	var files []File
	for _, entry := range listing.Chosen {
		inner := *f
		inner.Name, inner.Entry = f.Name+"/"+entry.Name, &entry
		inner.ZippedTables = len(listing.Tables)
		inner.ZippedParts = len(listing.Chosen)
		if !listing.SheetIsInside {
			inner.Reading.Sheet = ""
		}
		files = append(files, inner)
	}
	return files
}

// unpack writes out a file that needs no decoding, as it cannot be split where it lies in its zip file.
func unpack(entry storage.Blob, to io.Writer, outcome *decode.Outcome) error {
	outcome.Converted = true
	_, err := io.CopyBuffer(struct{ io.Writer }{to}, io.NewSectionReader(entry, 0, entry.Size()), make([]byte, decode.BufferSize(entry, 256<<10)))
	return err
}

// unzipped puts the files of each zip file in its place.
func unzipped(files []*Opened) (all []*Opened) {
	for _, file := range files {
		if file.Archive == nil {
			all = append(all, file)
		}
		all = append(all, file.entries...)
	}
	return all
}

// checkEntries makes sure that a zip file's tables are parts of one. Unlike a folder, it often holds several that only share a key.
func (o *Opened) checkEntries() error {
	filled := slices.DeleteFunc(slices.Clone(o.entries), isEmpty)
	i := slices.IndexFunc(filled, func(other *Opened) bool { return !hasSameNames(other, filled[0]) })
	if i < 0 {
		return nil
	}
	return o.File.blame(fault.New(fault.Input, "its files %s and %s have different columns", human.Quote(filled[0].File.Entry.Name), human.Quote(filled[i].File.Entry.Name)).
		Try("Choose one of " + human.List(o.Archive.Tables) + ", or several by a pattern with a *. To stack them by column name, unzip them into a folder.").Offer(zipfile.Choose))
}

// checkHeadsInside is checkEntries before a run. It leaves out JSON, whose head may lack columns, and files with faults of their own.
func (f *File) checkHeadsInside(env *task.Env, listing *zipfile.Listing) error {
	archive := Opened{File: *f}
	archive.Archive = listing
	for _, entry := range f.entries(listing)[:min(len(listing.Chosen), sampledHeads)] {
		head := &Opened{File: entry}
		if entry.readHead(env, true, &head.Text, func([]string) bool { return false }) == nil && head.JSON == nil {
			archive.entries = append(archive.entries, head)
		}
	}
	return archive.checkEntries()
}

func (o *Opened) sayWhatIsLeftInside(log *remark.Log) {
	if o.Archive == nil {
		return
	}
	if warning := doubtfulWarning(&o.File, o.Archive); warning != "" {
		log.Warn("%s", warning)
	}
	if o.File.Reading.Sheet != "" && !o.Archive.SheetIsInside {
		return
	}
	if len(o.Archive.Others) > 0 {
		log.Note("%s: read %s, and left out %s.", o.File.Name, human.List(o.Archive.Tables), human.List(o.Archive.Others))
	}
	if warning := hiddenWarning(o.File.Name, o.Archive.Hidden); warning != "" {
		log.Warn("%s", warning)
	}
}

// doubtfulWarning is "" if the user has picked some of a zip file's tables, or none of the rest could be one.
func doubtfulWarning(zipFile *File, listing *zipfile.Listing) string {
	doubtful := listing.Doubtful()
	if sheet := zipFile.Reading.Sheet; len(doubtful) == 0 || sheet != "" && sheet != "*" && !listing.SheetIsInside {
		return ""
	}
	return fmt.Sprintf("%s: left out %s, which could hold rows too. If that is part of the table, unzip all into a folder.", zipFile.Name, human.List(doubtful))
}

// hasSameNames takes the columns in any order.
func hasSameNames(a, b *Opened) bool {
	if a.Names == nil || b.Names == nil {
		return a.Names == nil && b.Names == nil && sameColumns(a, b) && sameColumns(b, a)
	}
	var united table.Columns
	united.Unite(a.Names, false)
	united.Unite(b.Names, false)
	return united.Count == len(a.Names) && united.Count == len(b.Names)
}
