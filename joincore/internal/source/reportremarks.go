package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/source/tidy"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// sayHowTidied tells what was left out of reports or repeated in them, and what is in doubt.
func (t *Table) sayHowTidied(log *remark.Log, g *Given) {
	t.sayOfHeaders(log)
	t.sayOfTotals(log, g)
	t.sayOfEnds(log)
	t.sayOfBlanks(log)
	if file, others := t.firstWith(func(f *Opened) bool { return f.HiddenRows > 0 || f.HiddenColumns != nil }); file != nil {
		log.Note("%s: what the sheet hides was read too: %s.%s", file.File.Name, file.Hidden(), others)
	}
}

// Hidden names a sheet's hidden rows and columns. It is "" if there are none.
func (t *Text) Hidden() string {
	var parts []string
	if t.HiddenRows > 0 {
		parts = append(parts, human.Count(t.HiddenRows, "row"))
	}
	if t.HiddenColumns != nil {
		parts = append(parts, t.listColumns(t.HiddenColumns))
	}
	return strings.Join(parts, " and ")
}

// listColumns gives `the column "A"` or `the columns "A", "B"`.
func (t *Text) listColumns(columns []int) string {
	if len(columns) == 1 {
		return "the column " + human.List(t.RefsOf(columns))
	}
	return "the columns " + human.List(t.RefsOf(columns))
}

// RefsOf names some of the text's columns as options take them.
func (t *Text) RefsOf(columns []int) (refs []string) {
	all := t.describeAs("", fault.NoTable)
	for _, column := range columns {
		if column < all.Count {
			refs = append(refs, all.Ref(column))
		} else {
			refs = append(refs, strconv.Itoa(column+1))
		}
	}
	return refs
}

func (t *Table) sayOfHeaders(log *remark.Log) {
	if file, others := t.firstWith(func(f *Opened) bool { return f.HeaderRows > 1 && f.File.Reading.HeaderRows == 0 }); file != nil {
		log.Note("%s: the header has %s, as its merged cells show.%s", file.File.Name, human.Count(file.HeaderRows, "row"), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.Labels.Line > 0 }); file != nil {
		log.Advise(t.aim(file.Labels.Remedy(), file, func(f *Opened) bool { return f.Labels.Rows == file.Labels.Rows }),
			"%s, line %d: this row looks like labels or units.%s If it belongs to the header, read %d header rows.",
			file.File.Name, file.Labels.Line, others, file.Labels.Rows)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.Tidied.Headers.Count > 0 }); file != nil {
		repeats := file.Tidied.Headers
		log.Warn("%s: left out %s in which the header comes again, the first on line %d.%s", file.File.Name, human.Count(repeats.Count, "row"), repeats.First, others)
	}
}

func (t *Table) sayOfTotals(log *remark.Log, g *Given) {
	if file, others := t.firstWith(func(f *Opened) bool { return f.Tidied.Totals.Count > 0 }); file != nil {
		totals := file.Tidied.Totals
		remedy := file.File.Member.AimAtAll(fault.Set("Keep the total rows", "keep-totals", "true").For(t.Role))
		log.Advise(remedy, "%s, line %d: left out %s, which would count other rows twice: %s.%s If you need such rows, keep them.",
			file.File.Name, totals.First, human.Count(totals.Count, "total row"), quoteLines(totals.Texts[:min(len(totals.Texts), 3)], totals.Count), others)
	}
	for kind := range doubtWords {
		t.sayOfDoubt(log, g, tidy.DoubtKind(kind))
	}
}

// doubtWords says what the rows of each kind of doubt look like.
var doubtWords = [...]string{
	tidy.OddTotals:      "have the label of a total, but could not be proved to be one",
	tidy.UnlabelledSums: "add up the rows above them, and may be subtotals without a label",
	tidy.Balances:       "look like a balance or a profit, which a sum would count with the rest",
	tidy.Headings:       "hold nothing but a label, and may be the headings of blocks",
}

func (t *Table) sayOfDoubt(log *remark.Log, g *Given, kind tidy.DoubtKind) {
	file, others := t.firstWith(func(f *Opened) bool { doubt, _ := f.openDoubt(kind, g.Tests); return doubt != nil })
	if file == nil {
		return
	}
	doubt, tests := file.openDoubt(kind, g.Tests)
	place := file.File.Name
	if doubt.Lines.First > 0 {
		place += ", line " + human.Number(doubt.Lines.First)
	}
	problem := fmt.Sprintf("%s: read rows that %s: %s.%s", place, doubtWords[kind], quoteLines(doubt.Lines.Texts, doubt.Lines.Count), others)
	if tests == nil {
		log.Warn("%s If they are not data, filter them out.", problem)
		return
	}
	tests = slices.Concat(g.Tests, tests)
	remedy := spec.RemedyFor("Leave such rows out", &spec.Options{LeftWhere: tests, RightWhere: tests, Where: tests}, g.TestOption)
	log.Advise(remedy, "%s If they are not data, leave such rows out.", problem)
}

// openDoubt returns a doubt unless the user's tests have answered it, and the tests that it still needs.
func (t *Text) openDoubt(kind tidy.DoubtKind, made []spec.Test) (doubt *tidy.Doubt, needed []spec.Test) {
	at := slices.IndexFunc(t.Tidied.Doubts, func(d tidy.Doubt) bool { return d.Kind == kind })
	if at < 0 {
		return nil, nil
	}
	doubt = &t.Tidied.Doubts[at]
	for _, test := range doubt.Tests {
		if test := (spec.Test{Column: t.RefsOf([]int{test.Column})[0], Is: spec.NotEqual, Value: test.Text}); !slices.Contains(made, test) {
			needed = append(needed, test)
		}
	}
	if doubt.Tests != nil && needed == nil {
		return nil, nil
	}
	return doubt, needed
}

var readLastLines = fault.Set("Read the last lines too", "skip-last", "0")

func lastLines(count int) string {
	if count == 1 {
		return "the last line"
	}
	return "the last " + human.Count(count, "line")
}

func (t *Table) sayOfEnds(log *remark.Log) {
	isCutByGuess := func(f *Opened) bool { return f.Tidied.SmallPrint.Count > 0 && f.File.Reading.SkipLast == nil }
	if file, others := t.firstWith(isCutByGuess); file != nil {
		log.Advise(t.aim(readLastLines, file, isCutByGuess),
			"%s: skipped %s below the table, taken for small print: %s.%s If that is data, read the last lines too.",
			file.File.Name, human.Count(file.Tidied.SmallPrint.Count, "line"), quoteTexts(file.Tidied.SmallPrint), others)
	}
	// Next month's file may have no small print, and would lose a row to this month's choice.
	skipsRow := func(f *Opened) bool { return f.Tidied.SkipsRow }
	if file, others := t.firstWith(skipsRow); file != nil {
		log.Advise(t.aim(readLastLines, file, skipsRow), "%s: skipped %s, as chosen, but that looks like data: %s.%s If it is, read the last lines too.",
			file.File.Name, lastLines(file.Tidied.SmallPrint.Count), quoteTexts(file.Tidied.SmallPrint), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.Tidied.SmallPrint.Count > 0 && !isCutByGuess(f) && !skipsRow(f) }); file != nil {
		log.Note("%s: skipped %s, as chosen: %s.%s", file.File.Name, lastLines(file.Tidied.SmallPrint.Count), quoteTexts(file.Tidied.SmallPrint), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.Tidied.OddEnd.Count > 0 }); file != nil {
		lines := file.Tidied.OddEnd.Count
		remedy := t.aim(fault.Set("Skip "+lastLines(lines), "skip-last", strconv.Itoa(lines)), file,
			func(f *Opened) bool { return f.Tidied.OddEnd.Count == lines })
		caution := ""
		if file.Tidied.EndsInOtherSum {
			caution = " The rows do not add up to it, so see whether some are missing or are subtotals."
		}
		log.Advise(remedy, "%s ends with what may be a total or small print, and was read as data: %s.%s%s If it is not data, skip %s.",
			file.File.Name, quoteTexts(file.Tidied.OddEnd), others, caution, lastLines(lines))
	}
}

func (t *Table) sayOfBlanks(log *remark.Log) {
	if file, others := t.firstWith(func(f *Opened) bool { return f.Tidied.Merged != nil }); file != nil {
		log.Note("%s: a cell that is merged down counts in each of its rows, in %s.%s", file.File.Name, file.listColumns(file.Tidied.Merged), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.Tidied.MergedNumbers != nil }); file != nil {
		log.Warn("%s: numbers are merged down in %s, so a sum would count them once for each of their rows.%s",
			file.File.Name, file.listColumns(file.Tidied.MergedNumbers), others)
	}
	if file, others := t.firstWith(func(f *Opened) bool { return f.Tidied.Blocks != nil }); file != nil {
		refs := file.RefsOf(file.Tidied.Blocks)
		columns := spec.ListOf(append(file.File.Reading.FillDown.Names(), refs...))
		hasColumns := func(f *Opened) bool {
			own := f.describeAs("", fault.NoTable)
			return !hasTypes(f) && !slices.ContainsFunc(refs, func(ref string) bool { _, err := own.Find(ref); return err != nil })
		}
		log.Advise(t.aim(fault.Set("Fill the labels down", "fill-down", string(columns)), file, hasColumns),
			"%s: in %s, a label seems to stand once for a block of rows.%s If it holds for the blank cells below it, fill it down.",
			file.File.Name, file.listColumns(file.Tidied.Blocks), others)
	}
}

func quoteTexts(lines tidy.Lines) string { return quoteLines(lines.Texts, len(lines.Texts)) }

// quoteLines shows the first of so many lines.
func quoteLines(texts []string, count int) string {
	const shown = 5
	var quoted []string
	for _, text := range texts[:min(len(texts), shown)] {
		quoted = append(quoted, human.Quote(strings.ReplaceAll(text, "\t", " ")))
	}
	if more := count - len(quoted); more > 0 {
		quoted = append(quoted, fmt.Sprintf("and %s more", human.Number(more)))
	}
	return strings.Join(quoted, ", ")
}
