package join

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// stretch is the bits for some of a split's rows: the next Count that went to
// one partition. They lie in the bits of the task that joined them, from From.
type stretch struct {
	Partition   int
	Bits        match.StoredBits
	From, Count int64
}

// stretchOf returns no stretch past the last marked place, as a row without a bit counts as matched.
func stretchOf(partition int, bits match.StoredBits, from, count int64) []stretch {
	if count == 0 || from >= 8*bits.Size {
		return nil
	}
	return []stretch{{partition, bits, from, count}}
}

// Unmatched picks out one side's rows that have no partner. That takes one reading
// of that table and no join, as the join has left a bit for each of its rows.
func (f *Finished) Unmatched(r *task.Runner, side spec.Side) ([]table.Part, error) {
	return f.pickByBit(r, side, "pick unmatched", true)
}

// Matched picks out the rows that Unmatched leaves.
func (f *Finished) Matched(r *task.Runner, side spec.Side) ([]table.Part, error) {
	return f.pickByBit(r, side, "pick matched", false)
}

// All picks out every row that the join took.
func (f *Finished) All(r *task.Runner, side spec.Side) ([]table.Part, error) {
	allMatched := *f
	allMatched.unmatched[side] = make([][]stretch, len(f.unmatched[side]))
	return allMatched.pickByBit(r, side, "pick rows", false)
}

func (f *Finished) pickByBit(r *task.Runner, side spec.Side, verb string, unmatched bool) ([]table.Part, error) {
	splits := f.tables[side].Splits
	results := make([]pickResult, len(splits))
	var calls []*task.Call
	for i, split := range splits {
		if unmatched && f.unmatched[side][i] == nil {
			continue
		}
		args := unmatchedArgs{f.rereading(side, split), f.unmatched[side][i], unmatched}
		call := unmatchedOp.Call(task.Numbered(report.Export, verb, split.Role, i), task.Rows, args, &results[i])
		calls = append(calls, asBefore(call, split, &results[i].Progress))
	}
	err := r.Run(calls...)
	return partsOf(results), err
}

type unmatchedArgs struct {
	rereading
	Stretches []stretch
	// Unmatched says which rows to write: those whose bit is set, or the others.
	Unmatched bool
}

func (a unmatchedArgs) Reads() []string {
	blobs := a.Input.Reads()
	for _, stretch := range a.Stretches {
		blobs = append(blobs, stretch.Bits.Blob)
	}
	return blobs
}

var unmatchedOp = task.Define("unmatched", func(env *task.Env, args *unmatchedArgs, result *pickResult) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	err := args.each(env, &result.splitResult, func(s *records, i int) bool {
		out.Add(args.shown(s.Buf, s.Rows[i]))
		return true
	})
	result.Part = out.Finish()
	return err
})

// each visits the chosen rows until that returns false. It partitions the split just as its mapper did, and so finds each row's bit.
func (a *unmatchedArgs) each(env *task.Env, result *splitResult, visit func(s *records, i int) bool) error {
	bits := loadBits(env.Files, a.Stretches, a.Plan.Reducers+1)
	s, err := a.open(env, result)
	if err != nil {
		return err
	}
	p, taken := newPartitioner(&a.splitArgs, result), make([]int64, len(bits))
	for s.next() {
		for i := range s.Rows {
			partition := 0
			if a.Plan.Reducers > 0 {
				partition = p.choose(&s.batch[i], s.Buf)
			}
			if bits[partition].Has(taken[partition]) == a.Unmatched && !visit(s, i) {
				return nil
			}
			taken[partition]++
		}
	}
	result.Read = s.Stats
	return s.Err()
}

// loadBits strings the stretches of each partition together.
func loadBits(files *shuffle.Files, stretches []stretch, partitions int) []match.Bits {
	bits, lengths := make([]match.Bits, partitions), make([]int64, partitions)
	for _, s := range stretches {
		offset := s.From / 8
		loaded := make(match.Bits, min((s.From+s.Count+7)/8, s.Bits.Size)-offset)
		files.ReadAt(loaded, s.Bits.Blob, offset)
		for place := range s.Count {
			if loaded.Has(s.From%8 + place) {
				bits[s.Partition].Set(lengths[s.Partition] + place)
			}
		}
		lengths[s.Partition] += s.Count
	}
	return bits
}
