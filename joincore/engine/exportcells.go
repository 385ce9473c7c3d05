package engine

import (
	"fmt"
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/numfmt"
	"mrjoin/joincore/internal/sink/typing"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
)

// cellTyper works out what the texts of one sheet become in a workbook.
type cellTyper struct {
	result *RowSet
	sheet  *codec.Sheet
	// at has the runner, and the choices of the last stage that the rows went through.
	at *step.Context
	// sources has an entry for each kept column.
	sources []*typing.Sources
	// wanted lists the tables whose tags have been asked for, and tags the place of each that the rows have.
	wanted []*table.Table
	tags   map[*table.Table]int
	// book takes the warnings.
	book *book
}

// typeCells fills in a sheet's Cells. It may swap the rows for ones with tags, which runner then holds.
func (r *RowSet) typeCells(runner *task.Runner, sheet *codec.Sheet, b *book) error {
	t := &cellTyper{result: r, book: b, sheet: sheet}
	t.at = &step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: &r.lineage.lastStep().Options}
	for _, column := range sheet.Keep {
		t.sources = append(t.sources, typing.SourcesOf(r.rows.Columns, column))
	}
	if err := t.describe(); err != nil {
		return err
	}
	seen, err := typing.Survey(runner, *sheet, r.lineage.wordsForNoValue())
	if err != nil {
		return err
	}
	textAs := make([]codec.Spelling, len(seen))
	for i := range seen {
		if textAs[i], err = t.settle(i, &seen[i]); err != nil {
			return err
		}
	}
	// Files that turn out to differ in notation need tags too.
	if err := t.describe(); err != nil {
		return err
	}
	for i := range sheet.Cells {
		cells := &sheet.Cells[i]
		cells.Width = t.sources[i].Width(&seen[i])
		if cells.Tagged == nil && !t.sources[i].CanSettle() {
			t.leaveAsText(i, textCause{why: "the files write such values differently, and these rows do not tell which file each came from"})
		} else {
			cells.TextAs = textAs[i]
		}
	}
	for _, warning := range t.at.Warnings {
		b.warn(warning.Text, t.inLastStep(warning.Remedies)...)
	}
	return nil
}

// describe sets the sheet's Cells, after giving its rows the tags that the sources need.
func (t *cellTyper) describe() error {
	known := len(t.wanted)
	for i, column := range t.sheet.Keep {
		for _, origin := range t.result.rows.Origins[column] {
			if !slices.Contains(t.wanted, origin.Table) && t.sources[i].NeedTags() {
				t.wanted = append(t.wanted, origin.Table)
			}
		}
	}
	if len(t.wanted) > known {
		_, tags, err := t.result.addTags(t.at.Within(strconv.Itoa(len(t.wanted))), t.sheet, t.wanted)
		switch {
		case err == nil:
			t.tags = tags
		case t.at.Ctx.Err() != nil:
			return err
		default: // The rows are right all the same, so they are not withheld.
			t.book.warn(fmt.Sprintf("The tables could not be read again (%s), so some cells may have lost their format.",
				fault.From(err).Problem))
		}
	}
	t.sheet.Cells = nil
	for _, sources := range t.sources {
		t.sheet.Cells = append(t.sheet.Cells, sources.Cells(t.tags))
	}
	return nil
}

// settle decides what a column's cells from text become. It warns where values must stay text, as a spreadsheet would pass over them.
func (t *cellTyper) settle(i int, seen *typing.Seen) (codec.Spelling, error) {
	as, verdicts := seen.TextAs()
	switch {
	case as == codec.Words:
		return as, nil
	case verdicts.Has(numfmt.TooPrecise):
		t.leaveAsText(i, textCause{why: "some values have more digits than a spreadsheet keeps"})
		return codec.Words, nil
	case seen.Placeholder != "":
		remedy := t.at.Options.AlsoBlank(seen.Placeholder)
		why := human.Quote(seen.Placeholder) + " is among the values"
		t.leaveAsText(i, textCause{why, "Count that word as blank.", []fault.Remedy{remedy}})
		return codec.Words, nil
	case !verdicts.Has(numfmt.Unsettled):
		return as, nil
	}
	err := t.readNotation(i, as)
	if err == nil || t.at.Ctx.Err() != nil {
		return as, err
	}
	t.leaveAsText(i, causeOf(fault.From(err)))
	return codec.Words, nil
}

// readNotation gives the files of a column their decimal mark, or their order of day and month.
func (t *cellTyper) readNotation(i int, as codec.Spelling) error {
	subject := notation.Subject{Dates: as == codec.Day, Amounts: as != codec.Day}
	column, err := notation.Survey(t.at.Runner, t.result.rows.Columns, t.sheet.Keep[i], subject)
	if err != nil {
		return err
	}
	notationOf, err := column.ByFile(t.at, subject)
	if err != nil {
		return err
	}
	t.sources[i].SetNotation(func(origin table.Origin, file *table.File, source *codec.Source) {
		found := notationOf(origin, file)
		source.Decimal = found.Decimal
		source.DateOrder = found.DateOrder
	})
	return nil
}

func (t *cellTyper) leaveAsText(i int, cause textCause) {
	cause.remedies = t.inLastStep(cause.remedies)
	t.book.asText.add(Names(t.result.Kept(t.sheet.Keep))[i], cause)
}

// inLastStep aims remedies that have no step of their own at the one whose choices they were made from.
func (t *cellTyper) inLastStep(remedies []fault.Remedy) []fault.Remedy {
	for i := range remedies {
		remedies[i].InStep(t.result.lineage.lastStep().Stage)
	}
	return remedies
}
