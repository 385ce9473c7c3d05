package intake

import (
	"context"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Append adds files to the table in a place. Those that are laid out otherwise get a reading of their own.
func (in *Intake) Append(place document.ID, more *document.Table) {
	d, e := in.bench.Document(), in.bench.Host.Engine
	table := d.Branch(place).Table
	if table.ForAdded() == table.Apart() {
		in.add(place, more, nil)
		return
	}
	in.bench.Host.Background(func() func() {
		apart := laidOutOtherwise(context.Background(), e, table, more.Files)
		return func() {
			if in.bench.Document().HasFilesOf(d) {
				in.add(place, more, apart)
			}
		}
	})
}

// laidOutOtherwise lists the files that have more of a table's columns without its lines to skip, its separator and the like.
func laidOutOtherwise(ctx context.Context, e *engine.Engine, table *document.Table, files []engine.File) []engine.File {
	own := headOf(ctx, e, table)
	return lists.Only(files, func(file engine.File) bool {
		sharedUnder := func(reading spec.Reading) int {
			alone := &document.Table{Table: engine.Table{Name: file.Name, Files: []engine.File{file}}, Reading: document.Reading{All: reading}}
			return own.sharedWith(headOf(ctx, e, alone))
		}
		return sharedUnder(table.Apart()) > sharedUnder(table.ForAdded())
	})
}

// add asks first about files that the table seems to have already.
func (in *Intake) add(place document.ID, more *document.Table, apart []engine.File) {
	addAll := func() { in.bench.Change(func(d *document.Document) { d.Append(place, more, apart) }) }
	repeated := in.bench.Document().Branch(place).Table.Repeats(more)
	if repeated == nil {
		addAll()
		return
	}
	renew := func() { in.bench.Change(func(d *document.Document) { d.Renew(place, more, apart) }) }
	in.bench.Ask("The table has "+human.List(repeated)+" already. With both copies, those rows would be there twice.",
		answer("Use the new copy instead", renew), answer("Keep both", addAll))
}
