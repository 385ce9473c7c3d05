package search

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Window returns up to count hits, from the one numbered first, counting hits from 0.
func (h *Hits) Window(r *task.Runner, first, count int64) ([]sink.Row, error) {
	var wanted []windowArgs
	for _, found := range h.found {
		args := windowArgs{stretches: stretches{Blob: found.Blob}, Query: &h.query}
		for _, stretch := range found.List {
			skipped := min(first, stretch.Hits)
			taken := min(count, stretch.Hits-skipped)
			first -= skipped
			count -= taken
			if taken > 0 {
				args.List = append(args.List, stretch)
				args.Skip += skipped
				args.Count += taken
			}
		}
		if args.Count > 0 {
			wanted = append(wanted, args)
		}
	}
	pages := make([][]sink.Row, len(wanted))
	calls := make([]*task.Call, len(wanted))
	for i, args := range wanted {
		calls[i] = windowOp.Call(task.Named(report.Export, "read hits"), task.Scratch, args, &pages[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	return slices.Concat(pages...), nil
}

type windowArgs struct {
	stretches
	Query *Query
	// Count hits are wanted, after the first Skip.
	Skip, Count int64
}

var windowOp = task.Define("search-window", func(env *task.Env, args *windowArgs, hits *[]sink.Row) error {
	var seen int64
	return args.eachHit(env, newMatcher(args.Query), func(number, _ int64, row []byte) bool {
		if seen >= args.Skip {
			*hits = append(*hits, sink.Row{Number: number, Cells: scan.Strings(row)})
		}
		seen++
		return seen < args.Skip+args.Count
	})
})

// Collect writes all the hits as parts.
func (h *Hits) Collect(r *task.Runner) ([]table.Part, error) {
	parts := make([]table.Part, len(h.found))
	calls := make([]*task.Call, len(h.found))
	for i, found := range h.found {
		calls[i] = collectOp.Call(task.Numbered(report.Export, "collect hits", fault.NoTable, i), task.Rows, collectArgs{found, &h.query}, &parts[i])
	}
	return parts, r.Run(calls...)
}

type collectArgs struct {
	stretches
	Query *Query
}

var collectOp = task.Define("search-collect", func(env *task.Env, args *collectArgs, part *table.Part) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	err := args.eachHit(env, newMatcher(args.Query), func(_, _ int64, row []byte) bool {
		out.Add(row)
		return true
	})
	*part = out.Finish()
	return err
})
