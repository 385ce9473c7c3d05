package source

import (
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/jsonfile"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// sayHowJSONRead tells where the rows were found, and names the files that gave none. t has all the files, even those.
func (t *Table) sayHowJSONRead(log *remark.Log) {
	said := map[string]bool{"": true}
	for _, file := range t.Opened {
		if where := file.whereRowsWere(); !said[where] {
			said[where] = true
			_, others := t.firstWith(func(f *Opened) bool { return f.whereRowsWere() == where })
			log.Note("%s%s%s", file.File.Name, where, others)
		}
	}
	if len(t.Opened) == 1 && t.Opened[0].JSON != nil && t.Opened[0].JSON.IsOneRow() && t.Opened[0].Format() == spec.JSON {
		log.Note("%s is one object, so it gives one row.", t.Opened[0].File.Name)
	}
	t.sayOfMissingRows(log)
	if file, others := t.firstWith(func(f *Opened) bool { return f.short.Count > 0 }); file != nil {
		log.Warn("%s, line %d: a row with too few values was padded with blanks (%s in all).%s",
			file.File.Name, file.short.Line, human.Count(file.short.Count, "such row"), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.headers.Count > 0 }); file != nil {
		log.Warn("%s, line %d: a row that repeats the header was left out (%s in all).%s",
			file.File.Name, file.headers.Line, human.Count(file.headers.Count, "such row"), others)
	}
}

// sayOfMissingRows tells of requests that failed, and of rows that may belong in another array.
func (t *Table) sayOfMissingRows(log *remark.Log) {
	hasErrors := func(f *Opened) bool {
		return f.JSON != nil && f.JSON.Errors != "" && f.JSON.Array != "" && f.JSON.Array != f.JSON.Errors
	}
	if file, others := t.firstWith(hasErrors); file != nil {
		log.Warn("%s reports errors in %s, so rows may be missing.%s If its request failed, fetch it again.", file.File.Name, human.Quote(file.JSON.Errors), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.failed.Count > 0 }); file != nil {
		log.Warn("%s, line %d: this page reports errors (%s in all), so rows may be missing.%s If its request failed, fetch it again.",
			file.File.Name, file.failed.Line, human.Count(file.failed.Count, "such page"), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.JSON != nil && f.JSON.EmptyBefore != "" && f.JSON.Array != "" }); file != nil {
		log.Warn("%s: read the rows in %s, as %s is empty.%s Choose the array that is meant, so that another file cannot change that.",
			file.File.Name, human.Quote(file.JSON.Array), human.Quote(file.JSON.EmptyBefore), others)
	}
}

// whereRowsWere is the rest of a sentence that starts with the file's name, or "".
func (o *Opened) whereRowsWere() string {
	d := o.JSON
	if d == nil {
		return ""
	}
	name := human.Quote(d.Array)
	switch {
	case o.Empty && d.Array != "":
		return " has no rows in " + name + ", so it adds none."
	case o.Empty:
		return " has no rows, so it adds none."
	case d.Array == "" || o.File.Reading.Sheet != "":
		return ""
	case d.InPage != nil:
		return ": read the rows in the array " + name + " of each page, and left out the rest of the pages."
	case d.Shape == jsonfile.ByColumn || d.Shape == jsonfile.ByRow:
		return ": read as " + d.Layout() + ", as pandas writes it."
	case d.Brackets == 0:
		return ": read the object " + name + " as one row, and left out the rest of the object around it."
	}
	if arrays := slices.DeleteFunc(slices.Clone(d.Choices), func(choice string) bool { return choice == jsonfile.EachObject }); len(arrays) > 1 {
		return ": read the array " + name + ", out of " + human.List(arrays) + "."
	}
	return ": read the rows in the array " + name + ", and left out the rest of the JSON around it."
}
