package join

import (
	"cmp"
	"io"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// markMatched adds the rows that a pass has matched to those of the earlier ones.
func (p *passing) markMatched(f *Finished) error {
	var calls []*task.Call
	earlier := p.marks
	for _, side := range spec.Sides {
		p.marks[side] = make([]markResult, len(f.Tables[side].Splits))
		for i, split := range f.Tables[side].Splits {
			args := markArgs{Choice: f.Unmatched(side, split), Rows: split.Read.Rows, AllRows: p.finished[0].Tables[side].Splits[i].Read.Rows}
			if earlier[side] != nil {
				args.Earlier = earlier[side][i].Matched.Segment()
			}
			calls = append(calls, markOp.Call(task.Numbered(report.Check, "mark matched", split.Role, i), task.Scratch, args, &p.marks[side][i]))
		}
	}
	return p.Run(calls...)
}

type markArgs struct {
	record.Choice
	// Rows counts those that the pass took of the split.
	Rows, AllRows int64
	Earlier       shuffle.Segment
}

func (a markArgs) Reads() []string { return append(a.Choice.Reads(), a.Earlier.Blob) }

type markResult struct{ Matched, Unmatched match.StoredBits }

var markOp = task.Define("mark-matched", func(env *task.Env, args *markArgs, result *markResult) error {
	matched := match.LoadBits(env.Files, args.Earlier)
	if err := args.MarkMatched(env, args.Rows, &matched); err != nil {
		return err
	}
	result.Matched = matched.Store(env.Create(env.Kept + "matched"))
	result.Unmatched = matched.Others(args.AllRows).Store(env.Create(env.Kept + "unmatched"))
	return nil
})

// merge makes one part for each left split, then one for each right split's unmatched rows.
func (p *passing) merge(whole *Finished, out *fused.Output) error {
	lefts, rights := whole.Tables[spec.Left].Splits, whole.Tables[spec.Right].Splits
	if !whole.Plan.How.KeepsUnmatched(spec.Right) {
		rights = nil
	}
	results := make([]fused.Written, len(lefts)+len(rights))
	inOrder := task.NewInOrder(len(results), func(i int) error { return out.Deliver(&results[i]) })
	var calls []*task.Call
	for i, split := range lefts {
		args := mergeArgs{Rows: split.Read.Rows, Fused: out.Numbered(i)}
		for _, found := range p.found {
			args.Passes = append(args.Passes, found.framed[i])
		}
		calls = append(calls, inOrder.After(mergeOp.Call(task.Numbered(report.Merge, "merge", split.Role, i), task.Rows, args, &results[i]), i))
	}
	for _, split := range rights {
		i := len(calls)
		args := aloneArgs{whole.Unmatched(spec.Right, split), out.Numbered(i)}
		args.Plan.Shape = whole.Plan.Shape
		args.Plan.Tracing.Lineage = p.tracing.Lineage
		label := task.Numbered(report.Merge, "merge", split.Role, split.Index)
		calls = append(calls, inOrder.After(aloneOp.Call(label, task.Rows, args, &results[i]), i))
		whole.Rows += p.marks[spec.Right][split.Index].Unmatched.Marked
	}
	for _, f := range p.finished {
		whole.Rows += f.Rows
	}
	return p.Run(calls...)
}

type mergeArgs struct {
	Passes []woven
	Rows   int64
	Fused  fused.Steps
}

func (a mergeArgs) Reads() (blobs []string) {
	for _, pass := range a.Passes {
		blobs = append(blobs, pass.Reads()...)
	}
	return blobs
}

// mergeOp takes what each row of a split gave from the first pass that did not defer it.
var mergeOp = task.Define("merge-passes", func(env *task.Env, args *mergeArgs, result *fused.Written) error {
	passes := make([]strands, len(args.Passes))
	for i, pass := range args.Passes {
		passes[i].open(env, pass, int(env.Memory/8)/len(passes))
	}
	buffers := task.Cached[buffers](env.Own)
	out := buffers.openOutput(env, &args.Fused)
	for range args.Rows {
		if !takeDecided(passes, &buffers.output) {
			return cmp.Or(env.Err(), io.ErrUnexpectedEOF)
		}
	}
	*result = buffers.closeOutput(out)
	return nil
})

// strands is a woven that is being read.
type strands struct {
	reducers []shuffle.Stream
	route    shuffle.Stream
}

func (s *strands) open(env *task.Env, rows woven, memory int) {
	s.reducers = make([]shuffle.Stream, rows.Reducers)
	for reducer, segments := range shuffle.ByPartition(rows.Reducers, rows.Rows) {
		s.reducers[reducer].Reset(env.Files, segments, max(min(memory/rows.Reducers, env.Chunk), 1<<10))
	}
	s.route.Reset(env.Files, rows.Route, env.Chunk)
}

func takeDecided(passes []strands, out *match.Output) bool {
	for i := range passes {
		pass := &passes[i]
		strand := &pass.reducers[0]
		if len(pass.reducers) > 1 && pass.route.Need(2) {
			strand = &pass.reducers[uint16(word.Load32(pass.route.Buf, pass.route.Pos))]
			pass.route.Pos += 2
		}
		if !strand.Need(match.FrameSize) {
			return false
		}
		if word.Load32(strand.Buf, strand.Pos) != match.Deferred {
			return takeRows(strand, out)
		}
		strand.Pos += match.FrameSize
	}
	return false
}

type aloneArgs struct {
	record.Choice
	Fused fused.Steps
}

// aloneOp writes the rows of a right split that no pass has matched.
var aloneOp = task.Define("write-alone", func(env *task.Env, args *aloneArgs, result *fused.Written) error {
	buffers := task.Cached[buffers](env.Own)
	out := buffers.openOutput(env, &args.Fused)
	joiner := match.NewJoiner(args.Plan, &buffers.output, true)
	err := args.Each(env, &record.SplitResult{}, func(s *record.Reader, i int) bool {
		joiner.RightDone(match.Row{Record: &s.Batch[i], Buf: s.Buf}, false, true)
		joiner.Out.Drain()
		return true
	})
	*result = buffers.closeOutput(out)
	return err
})
