package engine

import (
	"cmp"
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
)

// split is a byte range of a file, and what its task made of it.
type split struct {
	task.Input
	file *inputFile
	// index counts within the table.
	index  int
	result *task.Result
	// line and row count what comes before it in the file and in the table. They are set once it is proved.
	line, row int64
}

// cut divides the table into splits, numbered from first.
func (in *input) cut(size int64, first int) {
	in.splits = nil
	for _, file := range in.files {
		start := file.Layout.Start
		for from := start; from == start || from < file.Size; from += size {
			input := task.Input{Blob: file.Blob, Side: in.side, Layout: file.Layout, Number: first + len(in.splits),
				Split: scan.Split{From: from, To: min(from+size, file.Size), Exact: from == start}}
			in.splits = append(in.splits, &split{Input: input, file: file, index: len(in.splits)})
		}
	}
}

// pass is one reading of a table.
type pass struct {
	template     task.Task
	phase        report.Phase
	verb, folder string
	// proved, if set, is called for each split in order, once its result is known to count.
	proved func(*split) error
}

func (r *run) splitTask(p *pass, s *split) *task.Task {
	t := p.template
	t.Plan, t.Input = &r.plan, &s.Input
	return r.task(t, p.phase, fmt.Sprintf("%s %s %d", p.verb, s.Side, s.index), p.folder)
}

// read runs a task on each split and proves their edges. A mapper can only
// guess where its first row starts, as a quoted cell may hold lines that look
// like rows. So a result counts only if it began where the split before it
// ended; otherwise the split runs again from there.
func (r *run) read(in *input, p pass) error {
	tasks := make([]*task.Task, len(in.splits))
	for i, s := range in.splits {
		tasks[i] = r.splitTask(&p, s)
	}
	first := in.splits[0].Number
	var next int
	var start, line, row int64
	return r.Run(r.ctx, tasks, func(t *task.Task, result *task.Result) ([]*task.Task, error) {
		in.splits[t.Input.Number-first].result = result
		for ; next < len(in.splits) && in.splits[next].result != nil; next++ {
			s := in.splits[next]
			if next == 0 || in.splits[next-1].file != s.file {
				start, line = s.Layout.Start, s.Layout.Lines
			}
			guessed, empty := !s.Split.Exact, start > s.Split.To
			s.Split.From, s.Split.Exact = start, true
			if guessed && (empty || s.result.Read.Begin != start) {
				if r.Discard(s.result.Attempt); !empty {
					s.result = nil
					return []*task.Task{r.splitTask(&p, s)}, nil
				}
				s.result = &task.Result{Read: scan.Stats{Begin: start, End: start}}
			}
			s.line, s.row = line, row
			if s.result.Fault != nil {
				return nil, s.place(s.result.Fault)
			}
			start, line, row = s.result.Read.End, line+s.result.Read.Lines, row+s.result.Read.Rows
			if p.proved != nil {
				if err := p.proved(s); err != nil {
					return nil, err
				}
			}
		}
		return nil, nil
	})
}

// place gives a task's fault its file and its line in that file.
func (s *split) place(err *fault.Error) *fault.Error {
	if err.Line > 0 {
		err.Line += s.line
	}
	if err.Line > 0 || err.Kind == fault.Changed {
		err.File = cmp.Or(err.File, s.file.source.Name)
	}
	return err
}
