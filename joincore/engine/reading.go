package engine

import (
	"fmt"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/work/task"
)

// sayHowRead tells what was decided from the heads of a table's files, and what is in doubt.
func (r *run) sayHowRead(in *input) {
	for _, file := range in.files {
		if file.Warning != "" {
			r.warn("%s: %s", file.source.Name, file.Warning)
		}
	}
	side := in.side.String()
	sure := func(f *inputFile) bool { return f.Titles && !f.TitlesInDoubt }
	if file, others := in.firstWith(sure); file != nil {
		r.note("%s: %s%s", file.source.Name, skippedTitle(file.File), others)
	}
	if file, others := in.firstWith(func(f *inputFile) bool { return f.TitlesInDoubt }); file != nil {
		r.advise("--"+side+"-skip 0", "%s: %s%s If that is data, skip no lines.", file.source.Name, skippedTitle(file.File), others)
	}
	if file, others := in.firstWith(func(f *inputFile) bool { return f.Layout.RivalHeader > 0 }); file != nil {
		above := file.Layout.RivalHeader - 1
		r.advise(fmt.Sprintf("--%s-skip %d", side, above), "%s: line %d was read as the header, but line %d could be one too.%s If your table starts there, skip %s.",
			file.source.Name, file.Skipped+1, file.Layout.RivalHeader, others, human.Count(above, "line"))
	}
	first := in.files[0]
	if len(first.Sheets) > 1 && first.source.Reading.Sheet == "" {
		r.note("%s: read the sheet %s, out of %s.", first.source.Name, human.Quote(first.Sheet), human.List(first.Sheets))
	}
	if first.NamesLookLikeData {
		r.advise("--"+side+"-no-header", "%s, line %d: this row was read as the header, but it holds a number or a date. If it is data, say that the file has no header.",
			first.source.Name, first.Skipped+1)
	}
}

// firstWith returns the first file that passes a test, and a sentence on the others that do.
func (in *input) firstWith(test func(*inputFile) bool) (first *inputFile, others string) {
	var names []string
	for _, file := range in.files {
		switch {
		case !test(file):
		case first == nil:
			first = file
		default:
			names = append(names, file.source.Name)
		}
	}
	if names != nil {
		others = " The like holds for " + human.List(names) + "."
	}
	return first, others
}

func skippedTitle(file *task.File) string {
	const shown = 5
	var lines []string
	for _, line := range file.SkippedText[:min(len(file.SkippedText), shown)] {
		lines = append(lines, human.Quote(strings.ReplaceAll(line, "\t", " ")))
	}
	if more := len(file.SkippedText) - shown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return fmt.Sprintf("skipped %s above the header, taken for a title: %s.", human.Count(file.Skipped, "line"), strings.Join(lines, ", "))
}
