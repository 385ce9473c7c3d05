package join

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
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
func (f *Finished) Unmatched(r *task.Runner, side spec.Side) (*table.Table, []table.Column, error) {
	t, plan := f.tables[side], f.plan
	plan.Tracing, plan.Shape = match.Tracing{}, match.Shape{}
	first := firstShown(t.Columns, t.Key.Columns)
	parts := make([]table.Part, len(t.Splits))
	var calls []*task.Call
	for i, split := range t.Splits {
		if f.unmatched[side][i] == nil {
			continue
		}
		var result unmatchedResult
		args := unmatchedArgs{splitArgs{split.Input, side, &plan}, f.unmatched[side][i], first}
		call := unmatchedOp.Call(task.Numbered(report.Export, "pick unmatched", split.Role, i), task.Rows, args, &result)
		call.Done = func(failure *fault.Error) ([]*task.Call, error) {
			if failure != nil {
				return nil, split.Place(failure)
			}
			if result.Read != split.Read {
				return nil, fault.InputChanged(split.File.Name)
			}
			parts[i] = result.Part
			return nil, nil
		}
		calls = append(calls, call)
	}
	if err := r.Run(calls...); err != nil {
		return nil, nil, err
	}
	return table.Stored(t.Pick(table.Every(t.Count)[first:]), parts), t.List(spec.Left)[first:], nil
}

type unmatchedArgs struct {
	splitArgs
	Stretches []stretch
	// FirstColumn is the first to write.
	FirstColumn int
}

func (a unmatchedArgs) Reads() []string {
	blobs := []string{a.Blob}
	for _, stretch := range a.Stretches {
		blobs = append(blobs, stretch.Bits.Blob)
	}
	return blobs
}

type unmatchedResult struct {
	splitResult
	Part table.Part
}

// unmatchedOp partitions a split just as its mapper did, and so finds each row's bit.
var unmatchedOp = task.Define("unmatched", func(env *task.Env, args *unmatchedArgs, result *unmatchedResult) error {
	bits := loadBits(env.Files, args.Stretches, args.Plan.Reducers+1)
	s, err := openRecords(env, &args.splitArgs, &result.splitResult)
	if err != nil {
		return err
	}
	s.BadRows = nil // The join has them already.
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	p, taken := newPartitioner(&args.splitArgs, &result.splitResult), make([]int64, len(bits))
	for s.next() {
		for i, row := range s.Rows {
			partition := 0
			if args.Plan.Reducers > 0 {
				partition = p.choose(&s.batch[i], s.Buf)
			}
			if bits[partition].Has(taken[partition]) {
				start := scan.SkipCells(s.Buf, int(row.Start), int(row.End), args.FirstColumn)
				out.Add(s.Buf[start : scan.SkipCells(s.Buf, start, int(row.End), args.Layout.Columns-args.FirstColumn)-1])
			}
			taken[partition]++
		}
	}
	result.Read, result.Part = s.Stats, out.Finish()
	return s.Err()
})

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
