package table

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Progress is part of the result of every task that reads a split. It must be filled in even after a failure.
type Progress struct{ Read scan.Stats }

func (p Progress) stats() scan.Stats { return p.Read }

// result is any type that embeds Progress.
type result interface{ stats() scan.Stats }

// Pass is one reading of a table: a task for each split.
type Pass[A task.Args, R result] struct {
	Op     task.Op[A, R]
	Phase  report.Phase
	Verb   string
	Folder task.Folder
	Args   func(*Split) A
	// Proved, if set, is called for each split in order, once its result is known to count.
	Proved func(*Split, *R) error
}

// Call makes the task for one split.
func (p Pass[A, R]) Call(s *Split, result *R) *task.Call {
	s.Call = p.Op.Call(task.Numbered(p.Phase, p.Verb, s.Role, s.Index), p.Folder, p.Args(s), result)
	return s.Call
}

// Run fills in a result for each split, and leaves every split with its exact start.
func (p Pass[A, R]) Run(r *task.Runner, splits []*Split, results []R) error {
	return prove(r, splits, &running[A, R]{p, results})
}

// attempts is a Pass at work, whatever its types. What is generic is compiled for each pass, so there is little of it.
type attempts interface {
	call(*Split) *task.Call
	stats(*Split) scan.Stats
	forget(*Split)
	proved(*Split) error
}

type running[A task.Args, R result] struct {
	pass    Pass[A, R]
	results []R
}

func (r *running[A, R]) call(s *Split) *task.Call  { return r.pass.Call(s, &r.results[s.Index]) }
func (r *running[A, R]) stats(s *Split) scan.Stats { return r.results[s.Index].stats() }
func (r *running[A, R]) forget(s *Split)           { clear(r.results[s.Index : s.Index+1]) }

func (r *running[A, R]) proved(s *Split) error {
	if r.pass.Proved == nil {
		return nil
	}
	return r.pass.Proved(s, &r.results[s.Index])
}

func prove(r *task.Runner, splits []*Split, of attempts) error {
	p := prover{attempts: of, runner: r, splits: splits, ended: make([]bool, len(splits)), faults: make([]*fault.Error, len(splits))}
	calls := make([]*task.Call, len(splits))
	for i, s := range splits {
		calls[i] = p.start(s)
	}
	return r.Run(calls...)
}

// prover proves the edges of splits. A task can only guess where its first row
// starts, as a quoted cell may hold lines that look like rows. So a result counts
// only if it began where the split before it ended; otherwise the split runs again from there.
type prover struct {
	runner *task.Runner
	splits []*Split
	ended  []bool
	faults []*fault.Error

	attempts

	// next is the first split that is not proved. The others say where it must start.
	next              int
	offset, line, row int64
}

func (p *prover) start(s *Split) *task.Call {
	call := p.call(s)
	p.ended[s.Index] = false
	call.Done = func(failure *fault.Error) ([]*task.Call, error) {
		p.ended[s.Index] = true
		p.faults[s.Index] = failure
		return p.advance()
	}
	return call
}

func (p *prover) advance() ([]*task.Call, error) {
	for ; p.next < len(p.splits) && p.ended[p.next]; p.next++ {
		s := p.splits[p.next]
		if p.next == 0 || p.splits[p.next-1].File != s.File {
			p.offset, p.line = s.Layout.Start, s.Layout.Lines
		}
		guessed := !s.Split.Exact
		s.Split.From, s.Split.Exact = p.offset, true
		s.Read = p.stats(s)
		s.Line = p.line
		s.Row = p.row
		switch {
		case guessed && p.offset > s.Split.To: // An earlier row reaches past the whole split.
			p.runner.Discard(s.Call)
			p.forget(s)
			s.Read = scan.Stats{Begin: p.offset, End: p.offset}
		case guessed && s.Read.Begin != p.offset:
			p.runner.Discard(s.Call)
			return []*task.Call{p.start(s)}, nil
		case p.faults[s.Index] != nil:
			return nil, s.Place(p.faults[s.Index])
		}
		p.offset = s.Read.End
		p.line += s.Read.Lines
		p.row += s.Read.Rows
		if err := p.proved(s); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// AsBefore has a call fail unless it read of a proved split just what was read then.
func (s *Split) AsBefore(call *task.Call, progress *Progress) *task.Call {
	call.Done = func(failure *fault.Error) ([]*task.Call, error) {
		if failure != nil {
			return nil, s.Place(failure)
		}
		if progress.Read != s.Read {
			return nil, fault.InputChanged(s.File.Name)
		}
		return nil, nil
	}
	return call
}
