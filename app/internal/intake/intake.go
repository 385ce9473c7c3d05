// Package intake brings files, recipes and examples into a workbench. New tables are grouped by their columns and
// go to the places that they fit. Where that is unclear, the user is asked. All methods are for the page's loop.
package intake

import (
	"context"
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

// Intake takes what arrives, in its order.
type Intake struct {
	bench *workbench.Workbench
	// waiting starts with the arrival whose heads are being read.
	waiting []arrival
}

// arrival is tables that came together, one for each file or folder.
type arrival struct {
	// aim is the place that they were dropped on, or 0.
	aim    document.ID
	tables []*document.Table
	// followsRecipe says that they came with one, so that one Undo takes both back. wereInUse says that they are those of the job before it.
	followsRecipe, wereInUse bool
}

// New has nothing waiting.
func New(bench *workbench.Workbench) *Intake { return &Intake{bench: bench} }

// IsSorting reports whether new tables have yet to find their places.
func (in *Intake) IsSorting() bool { return len(in.waiting) > 0 }

// Take finds places for tables. aim is the place that they were dropped on, or 0.
func (in *Intake) Take(aim document.ID, tables ...*document.Table) {
	in.receive(arrival{aim: aim, tables: gatherParts(tables)})
}

// TakeText is Take for pasted cells.
func (in *Intake) TakeText(aim document.ID, name, text string, reading spec.Reading) {
	if table := in.textTable(name, text); table != nil {
		table.All = reading
		in.Take(aim, table)
	}
}

// textTable is nil after a failure.
func (in *Intake) textTable(name, text string) *document.Table {
	files, err := in.bench.Host.TextTable(name, text)
	if err != nil {
		in.bench.Fail(err)
		return nil
	}
	return document.NewTable(files, int64(len(text)))
}

func (in *Intake) receive(next arrival) {
	in.waiting = append(in.waiting, next)
	if len(in.waiting) == 1 {
		in.work()
	}
}

func (in *Intake) work() {
	for in.IsSorting() && in.putAtOnce(in.waiting[0]) {
		in.waiting = in.waiting[1:]
	}
	if !in.IsSorting() {
		return
	}
	first := in.waiting[0]
	in.sort(first.tables, func(sorted *sorting) {
		if sorted != nil {
			in.waiting = in.waiting[1:]
			placing{in, first, sorted}.place()
		}
		in.work()
	})
}

// sort reads the heads of some tables. then gets nil if the document has other files by the time that they are read.
func (in *Intake) sort(tables []*document.Table, then func(*sorting)) {
	d, engine := in.bench.Document(), in.bench.Host.Engine
	needs := needsOf(in.bench.Plan)
	in.bench.Host.Background(func() func() {
		sorted := needs.sort(context.Background(), engine, tables)
		return func() {
			if !in.bench.Document().HasFilesOf(d) {
				sorted = nil
			}
			then(sorted)
		}
	})
}

// putAtOnce reports whether an arrival was one table whose place needs no look at its columns.
func (in *Intake) putAtOnce(a arrival) bool {
	d := in.bench.Document()
	place := a.aim
	switch {
	case len(a.tables) > 1 || a.followsRecipe:
		return false
	case place != 0 && d.Branch(place) != nil:
	case slices.ContainsFunc(d.Tables(), func(table *document.Table) bool { return table != nil }):
		return false
	default:
		place = d.Main().ID
	}
	needs := needsOf(in.bench.Plan)
	in.putAll(a, []document.Placement{{Place: place, Table: a.tables[0]}}, func() {
		if shared := needs.slotOf(place); len(shared.places) > 1 && !shared.isOpen() {
			in.bench.Notice = a.tables[0].Name + " now stands wherever " + shared.table.Name + " did. To change one place alone, remove its table first."
		}
		in.reconsider(needs, place, a.tables[0])
	})
	return true
}
