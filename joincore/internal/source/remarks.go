package source

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/scan"
)

// sayHowRead tells what was decided from the heads of a table's files, and what is in doubt.
func (t *Table) sayHowRead(log *remark.Log, g *Given) {
	t.sayWarnings(log)
	sure := func(f *Opened) bool { return f.Titles && !f.TitlesInDoubt }
	if file, others := t.firstWith(sure); file != nil {
		log.Note("%s: %s%s", file.File.Name, skippedTitle(file), others)
	}
	inDoubt := func(f *Opened) bool { return f.TitlesInDoubt }
	if file, others := t.firstWith(inDoubt); file != nil {
		remedy := t.aim(fault.Set("Skip no lines", "skip", "0"), file, inDoubt)
		log.Advise(remedy, "%s: %s%s If that is data, skip no lines.", file.File.Name, skippedTitle(file), others)
	}
	hasRival := func(f *Opened) bool { return f.Layout.RivalHeader > 0 }
	if file, others := t.firstWith(hasRival); file != nil {
		above := file.Layout.RivalHeader - 1
		remedy := t.aim(scan.SkipTo(file.Layout.RivalHeader), file, func(f *Opened) bool { return f.Layout.RivalHeader == file.Layout.RivalHeader })
		log.Advise(remedy, "%s: line %d was read as the header, but line %d could be one too.%s If your table starts there, skip %s.",
			file.File.Name, file.Skipped+1, file.Layout.RivalHeader, others, human.Count(above, "line"))
	}
	first := t.Opened[0]
	if first.JSON == nil && len(first.Sheets) > 1 && first.File.Reading.Sheet == "" {
		log.Note("%s: read the %s %s, out of %s.", first.File.Name, first.SheetNoun(), human.Quote(first.Sheet), human.List(first.Sheets))
	}
	looksEscaped := func(f *Opened) bool { return f.LooksEscaped }
	if file, others := t.firstWith(looksEscaped); file != nil {
		log.Advise(t.aim(scan.Escapes, file, looksEscaped), `%s has cells that say \N, as a database's dump does for a blank.%s If it is one, read its backslashes as escapes.`,
			file.File.Name, others)
	}
	if first.NamesLookLikeData && !g.IsTurned {
		remedy := t.aim(scan.NoHeader, first, func(f *Opened) bool { return f.NamesLookLikeData })
		log.Advise(remedy, "%s, line %d: this row was read as the header, but it looks like data. If it is, say that the file has no header.",
			first.File.Name, first.headerLine())
	}
}

// sayWarnings gives each of the files' own warnings once.
func (t *Table) sayWarnings(log *remark.Log) {
	having := map[string][]string{}
	for _, file := range t.Opened {
		having[file.Warning] = append(having[file.Warning], file.File.Name)
	}
	for _, file := range t.Opened {
		if names := having[file.Warning]; file.Warning != "" && names != nil {
			log.Warn("%s: %s%s", names[0], file.Warning, alsoFor(names[1:]))
			delete(having, file.Warning)
		}
	}
}

// hiddenWarning tells of what a table's folder or zip file has under the names of litter. It is "" if there is nothing.
func hiddenWarning(table string, hidden []string) string {
	if len(hidden) == 0 {
		return ""
	}
	return fmt.Sprintf("%s: left out %s, as such names mark hidden or temporary files. If that is part of the table, rename it.", table, human.List(hidden))
}

// SheetNoun says what the text's Sheets are.
func (t *Text) SheetNoun() string {
	switch {
	case t.Archive != nil && slices.Equal(t.Sheets, t.Archive.Tables):
		return "file"
	case t.JSON != nil:
		return "array"
	}
	return "sheet"
}

// sayHowStacked tells of the columns that files lack, and of those that folders gave.
func (u *union) sayHowStacked(log *remark.Log, label string) {
	const shown = 3
	var lacking, fromFolders []string
	for _, m := range u.members {
		if names := u.lacks(&m); names != nil {
			lacking = append(lacking, m.File.Name+" lacks "+human.List(names))
		}
		for _, place := range m.pathPlaces[:m.folders] {
			if !slices.Contains(fromFolders, u.Names[place]) {
				fromFolders = append(fromFolders, u.Names[place])
			}
		}
	}
	if more := len(lacking) - shown; more > 0 {
		lacking = append(lacking[:shown], "and so on for "+human.Count(more, "more file"))
	}
	if lacking != nil {
		log.Warn("The files of %s were stacked by column name, and a column is blank where a file lacks it: %s.", label, strings.Join(lacking, "; "))
	}
	if fromFolders != nil {
		log.Note("%s has %s from the names of its folders: %s.", label, human.Count(len(fromFolders), "column"), human.List(fromFolders))
	}
}

// aim makes a remedy hold for the whole table if it suits every file, and otherwise for one.
func (t *Table) aim(remedy fault.Remedy, file *Opened, suits func(*Opened) bool) fault.Remedy {
	if slices.ContainsFunc(t.Opened, func(other *Opened) bool { return !suits(other) }) {
		return file.File.Member.Aim(remedy.For(t.Role))
	}
	return file.File.Member.AimAtAll(remedy.For(t.Role))
}

// firstWith returns the first file that passes a test, and a sentence on the others that do.
func (t *Table) firstWith(test func(*Opened) bool) (first *Opened, others string) {
	var names []string
	for _, file := range t.Opened {
		switch {
		case !test(file):
		case first == nil:
			first = file
		default:
			names = append(names, file.File.Name)
		}
	}
	return first, alsoFor(names)
}

func alsoFor(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return " The same goes for " + human.List(names) + "."
}

func skippedTitle(file *Opened) string {
	return fmt.Sprintf("skipped %s above the header, taken for a title: %s.", human.Count(file.Skipped, "line"), quoteLines(file.SkippedText, len(file.SkippedText)))
}
