package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// maxAddedCells bounds what is added to a workbook, as it is held until the copy is written.
const maxAddedCells = 2_000_000

// StartsFromWorkbook reports whether the job's first table is one sheet of one xlsx file.
func (r *Result) StartsFromWorkbook() bool { return r.firstSheet() != nil }

// CheckIntoWorkbook says why ExportIntoWorkbook would refuse the job, or returns nil.
// It reads nothing, so it does not know what is in the way on the sheet.
func (r *Result) CheckIntoWorkbook(keep []int) *fault.Error {
	sheet := r.firstSheet()
	if sheet == nil {
		return fault.New(fault.Usage, "columns can be added only to one xlsx file, and the first table is none").
			In(r.planned.opened[r.planned.tree.Table.Number].Label).Try("Name the workbook first, or save just the rows.").Offer(spec.JustTheRows())
	}
	if err := r.checkRowForRow(); err != nil {
		return err
	}
	return r.checkAdded(sheet, r.addedTo(sheet, keep))
}

// ExportIntoWorkbook is Export as a copy of the first table's workbook, whatever the job's IntoWorkbook says.
// The kept columns that do not come from its sheet stand to the right of its table.
func (r *Result) ExportIntoWorkbook(ctx context.Context, keep []int) ([]Output, error) {
	if err := r.checkKeep(keep); err != nil {
		return nil, err
	}
	if err := r.CheckIntoWorkbook(keep); err != nil {
		return nil, err
	}
	first := r.firstSheet()
	write := func(runner *task.Runner, _ *format.Format, added codec.Sheet) ([]Output, error) {
		b := &book{tagged: runner.Within("tagged")}
		defer b.close()
		added.Header = Names(r.Kept(added.Keep))
		if err := b.add(r.RowSet, added); err != nil {
			return nil, err
		}
		blob, err := sink.AddToWorkbook(runner, first.addition(b.sheets[0]))
		if err != nil {
			return nil, err
		}
		b.take(blob)
		if lacking := r.lackingOf(first, keep); lacking != nil {
			b.warn("The copy has all of the workbook, also these columns that the result lacks: " + human.List(lacking) + ".")
		}
		return []Output{b.Output}, nil
	}
	return r.export(ctx, format.Named(string(spec.XLSX)), r.addedTo(first, keep), write)
}

// firstSheet is a job's first table, if columns can be added to its file.
type firstSheet struct {
	table *source.Table
	file  *source.Opened
}

func (r *Result) firstSheet() *firstSheet {
	t := r.planned.opened[r.planned.tree.Table.Number]
	if len(t.Opened) != 1 || len(t.Files) != 1 {
		return nil
	}
	file := t.Opened[0]
	// The task knows the format by the content, but the page asks sooner.
	isOther := slices.ContainsFunc([]string{".xls", ".ods"}, func(ending string) bool { return strings.HasSuffix(strings.ToLower(file.File.Name), ending) })
	if !file.Layout.Sheet || file.File.Entry != nil || file.Gzip || isOther {
		return nil
	}
	return &firstSheet{t, file}
}

// width counts the sheet's columns up to the table's last. Those without a name at its end are notes beside it.
func (s *firstSheet) width() int {
	if s.file.Names == nil {
		return s.file.Layout.Columns
	}
	width := len(s.file.Names)
	for width > 1 && strings.TrimSpace(s.file.Names[width-1]) == "" {
		width--
	}
	return width
}

// has reports whether a column is one of the sheet's. One with the file's name is not.
func (s *firstSheet) has(id table.ID) bool {
	if id.Role != table.Read || id.Maker != s.table.Number {
		return false
	}
	fileColumn := s.file.File.Reading.FileColumn
	return fileColumn == "" || s.table.Name(id.Index) != fileColumn
}

func (s *firstSheet) addition(added codec.Sheet) codec.Addition {
	text := s.table.Files[0]
	a := codec.Addition{Workbook: s.file.File.Blob, Tab: s.file.Sheet, Text: text.Blob, TextSize: text.Size, Layout: text.Layout,
		LeftOut: s.file.Tidied.Totals.Count + s.file.Tidied.Headers.Count, Left: s.file.Margin, Right: s.width() - 1, Added: added}
	if s.file.Names != nil {
		a.HeaderRows = cmp.Or(s.file.HeaderRows, 1)
	}
	return a
}

func (r *Result) orEvery(keep []int) []int {
	if keep == nil {
		return table.Every(len(r.Columns))
	}
	return keep
}

// addedTo lists the kept columns that the sheet does not have.
func (r *Result) addedTo(sheet *firstSheet, keep []int) (added []int) {
	for _, column := range r.orEvery(keep) {
		if r.hasColumn(column) && !sheet.has(r.rows.ID(column)) {
			added = append(added, column)
		}
	}
	return added
}

// lackingOf names the sheet's columns that are not among the kept ones.
func (r *Result) lackingOf(sheet *firstSheet, keep []int) (names []string) {
	isKept := map[table.ID]bool{}
	for _, column := range r.orEvery(keep) {
		isKept[r.rows.ID(column)] = true
	}
	for column := sheet.table.Margin; column < sheet.table.Count; column++ {
		if id := sheet.table.ID(column); sheet.has(id) && !isKept[id] {
			names = append(names, sheet.table.Name(column))
		}
	}
	return names
}

func (r *Result) checkAdded(sheet *firstSheet, added []int) *fault.Error {
	if added == nil {
		return fault.New(fault.Usage, "the result has no column to add to the workbook").
			Try("Add one, or save just the rows.").Offer(spec.JustTheRows())
	}
	if cells := r.Count * int64(len(added)); cells > maxAddedCells {
		return fault.New(fault.Limit, "the added columns have %s, and a workbook can be given %s", human.Count(cells, "cell"), human.Number(maxAddedCells)).
			Try("Add fewer columns, or save just the rows.").Offer(spec.JustTheRows())
	}
	// An Excel table must tell its columns apart in any letter case.
	isTaken := map[string]bool{"": true}
	for _, name := range sheet.file.Names {
		isTaken[strings.ToLower(strings.TrimSpace(name))] = true
	}
	for _, name := range Names(r.Kept(added)) {
		folded := strings.ToLower(strings.TrimSpace(name))
		if isTaken[folded] {
			return fault.New(fault.Column, "the added column %s needs a name of its own, as all of the sheet's columns stay", human.Quote(name)).
				Try("Rename it, or save just the rows.").Offer(spec.JustTheRows())
		}
		isTaken[folded] = true
	}
	return nil
}
