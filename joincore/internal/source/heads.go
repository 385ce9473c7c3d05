package source

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// OpenHeads describes tables by the heads of their files, and decodes
// no more than those. They serve to plan steps and to suggest keys, but have no rows to split.
func OpenHeads(r *task.Runner, given ...*Given) ([]*Table, error) {
	var calls []*task.Call
	heads := make([]Opened, len(given))
	for i, g := range given {
		if g.Refusal != nil {
			return nil, g.Refusal.About(g.Side.Table())
		}
		if len(g.Files) == 0 {
			return nil, g.isEmpty(&Text{})
		}
		if err := g.learnExample(r); err != nil {
			return nil, err
		}
		calls = append(calls, g.headCall(0, &heads[i]))
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	tables := make([]*Table, len(given))
	for i, g := range given {
		head := &heads[i]
		first := slices.IndexFunc(g.Files, func(file File) bool { return file.Blob == head.File.Blob })
		own := len(head.Names)
		if err := g.addLaterColumns(r, &head.Text, g.Files[first+1:], nil); err != nil {
			return nil, err
		}
		if len(head.Names) > own {
			head.File.TableNames = head.Names
		}
		tables[i] = &Table{Opened: []*Opened{&heads[i]}, Table: &table.Table{Columns: heads[i].Columns(g.Name, g.Side)}}
		tables[i].place(g)
	}
	return tables, nil
}

// sampledHeads is how many of a table's later files are looked at for more columns, before a run.
const sampledHeads = 16

// addLaterColumns adds to the head of a table's first file, and to its rows, the columns that some of its later files have.
// What is wrong with those is for the run to report.
func (g *Given) addLaterColumns(r *task.Runner, first *Text, later []File, rows [][]string) error {
	if first.Names == nil || len(later) == 0 {
		return nil
	}
	heads := []*Opened{{Text: *first}}
	calls := []*task.Call{}
	for i := range min(len(later), sampledHeads) {
		head := &Opened{File: later[(i+1)*len(later)/min(len(later), sampledHeads)-1]}
		call := headOp.Call(task.Named(report.Prepare, "open "+g.Side.String()), task.Scratch, head.File, &head.Text)
		call.Done = func(*fault.Error) ([]*task.Call, error) { return nil, nil }
		heads = append(heads, head)
		calls = append(calls, call)
	}
	if err := r.Run(calls...); err != nil {
		return err
	}
	heads = slices.DeleteFunc(heads, func(head *Opened) bool { return head.Names == nil })
	names, own, places := uniteHeads(heads)
	if names == nil {
		return nil
	}
	for i, row := range rows {
		rows[i] = Spread(row, places, len(names))
	}
	first.PathColumns = len(names) - own
	first.Names = names
	first.Layout.Columns = len(names)
	return nil
}

// Spread puts the cells of a row at their places among so many columns.
func Spread(row []string, places []int, count int) []string {
	wider := make([]string, count)
	for column, cell := range row {
		wider[places[column]] = cell
	}
	return wider
}

// uniteHeads returns the names that a run would give such files, how many of them the files have themselves,
// and where those of the first file stand. The names are nil if a run would refuse the files.
func uniteHeads(heads []*Opened) (names []string, own int, places []int) {
	fromPaths := make([][]string, len(heads))
	for i, head := range heads {
		end := len(head.Names) - head.PathColumns
		fromPaths[i] = head.Names[end:]
		head.Names = head.Names[:end]
	}
	if checkUnitable(heads) != nil {
		return nil, 0, nil
	}
	united := table.Columns{Names: slices.Clone(heads[0].Names), Count: len(heads[0].Names)}
	for _, head := range heads[1:] {
		united.Unite(head.Names[min(head.Margin, len(head.Names)):], false)
	}
	own = united.Count
	// The file column comes after those of all the folders.
	fileColumn := heads[len(heads)-1].File.Reading.FileColumn
	for _, names := range fromPaths {
		united.Unite(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == fileColumn }), false)
	}
	places = append(table.Every(len(heads[0].Names)), united.Unite(fromPaths[0], false)...)
	return united.Names, own, places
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
