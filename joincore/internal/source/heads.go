package source

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// OpenHeads describes tables by the head of their first file that has rows, and decodes
// no more than that. They serve to plan steps and to suggest keys, but have no rows to split.
func OpenHeads(r *task.Runner, given ...*Given) ([]*Table, error) {
	var calls []*task.Call
	heads := make([]Opened, len(given))
	for i, g := range given {
		if len(g.Files) == 0 {
			return nil, g.isEmpty(&Text{})
		}
		calls = append(calls, g.headCall(0, &heads[i]))
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	tables := make([]*Table, len(given))
	for i, g := range given {
		tables[i] = &Table{Opened: []*Opened{&heads[i]}, Table: &table.Table{Columns: heads[i].Columns(g.Name, g.Side)}}
		tables[i].setOrigins()
	}
	return tables, nil
}

// headCall reads the head of a file, and goes on to the next if that one is empty.
func (g *Given) headCall(file int, head *Opened) *task.Call {
	head.File = g.Files[file]
	call := headOp.Call(task.Named(report.Prepare, "open "+g.Side.String()), task.Scratch, head.File, &head.Text)
	call.Done = func(failure *fault.Error) ([]*task.Call, error) {
		switch {
		case failure != nil:
			return nil, failure
		case !head.Empty:
			return nil, nil
		case file+1 < len(g.Files):
			return []*task.Call{g.headCall(file+1, head)}, nil
		}
		return nil, g.isEmpty(&head.Text)
	}
	return call
}

var headOp = task.Define("head", func(env *task.Env, file *File, text *Text) error {
	err := file.readHead(env, true, text, func([]string) bool { return false })
	// Faults in the rows are for the run to report.
	if text.Layout.Columns > 0 {
		return nil
	}
	return file.blame(err)
})
