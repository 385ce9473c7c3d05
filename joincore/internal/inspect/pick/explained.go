package pick

import (
	"slices"

	"mrjoin/joincore/internal/inspect/reasons"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// StoredWithReasons is Stored for the rows that Explained gives.
func (s Side) StoredWithReasons(parts []table.Part) *table.Table {
	columns := s.table().Pick(s.Columns())
	name := spec.ReasonColumn
	for columns.Has(name) {
		name += "_unmatched"
	}
	columns = columns.With(table.ID{Role: table.Reason, Maker: s.Step.Stage()}, name, nil)
	return table.Stored(columns, parts)
}

// Explained is Unmatched, with why each row has no partner. The other table is read once for each task's worth of them.
func (s Side) Explained(r *task.Runner) ([]table.Part, error) {
	defer r.Remove(task.Temporary)
	inquiry := reasons.NewInquiry(s.Finished, s.Side)
	leftovers, err := s.leftovers(r, inquiry.Columns)
	if err != nil {
		return nil, err
	}
	_, rows := shuffle.Total(leftovers)
	const fewRows = 20_000
	share := max(rows/int64(r.Workers), fewRows)
	var shares [][]shuffle.Segment
	for i, taken := 0, share; i < len(leftovers); i++ {
		if taken >= share {
			shares = append(shares, nil)
			taken = 0
		}
		shares[len(shares)-1] = append(shares[len(shares)-1], leftovers[i])
		taken += leftovers[i].Records
	}
	parts := make([]table.Part, len(shares))
	calls := make([]*task.Call, len(shares))
	for i, own := range shares {
		label := task.Numbered(report.Export, "give reasons", s.Side.Table(), i)
		calls[i] = explainOp.Call(label, task.Rows, explainArgs{inquiry, own, s.Tagged}, &parts[i])
	}
	return parts, r.Run(calls...)
}

// leftovers has a record for each unmatched row. Its key has some of its cells and then its tag, and its value the shown cells.
func (s Side) leftovers(r *task.Runner, columns []int) ([]shuffle.Segment, error) {
	splits := s.table().Splits
	results := make([]leftoversResult, len(splits))
	var calls []*task.Call
	for i, split := range splits {
		args := leftoversArgs{Choice: s.Finished.Unmatched(s.Side, split), Columns: slices.Clone(columns)}
		if args.Stretches == nil {
			continue
		}
		args.Shown = s.prepare(&args.SplitArgs)
		if s.Tagged {
			s.makeRoomForTag(args.Columns)
			args.Columns = append(args.Columns, args.Shown.TagColumn)
			args.Shown.TagColumn = 0
		}
		call := leftoversOp.Call(task.Numbered(report.Export, "pick unmatched", split.Role, i), task.Scratch, args, &results[i])
		calls = append(calls, split.AsBefore(call, &results[i].Progress))
	}
	err := r.Run(calls...)
	var all []shuffle.Segment
	for _, result := range results {
		all = append(all, result.Records...)
	}
	return all, err
}

type leftoversArgs struct {
	record.Choice
	Shown   shown
	Columns []int
}

type leftoversResult struct {
	record.SplitResult
	Records []shuffle.Segment
}

var leftoversOp = task.Define("leftovers", func(env *task.Env, args *leftoversArgs, result *leftoversResult) error {
	var out shuffle.Writer
	out.Reset(env.Create(env.Out), 1, 0, env.Chunk)
	var buf []byte
	err := args.Each(env, &result.SplitResult, func(reader *record.Reader, i int) bool {
		buf = reasons.AppendCells(buf[:0], reader.Buf, reader.Rows[i], args.Columns)
		keySize := len(buf)
		buf = word.Room(append(buf, args.Shown.of(reader.Buf, reader.Rows[i])...), 0)
		leftover := shuffle.Whole(buf, keySize)
		out.Add(0, &leftover, buf)
		return true
	})
	result.Records = out.Finish()
	return err
})

type explainArgs struct {
	*reasons.Inquiry
	Leftovers []shuffle.Segment
	Tagged    bool `json:",omitempty"`
}

func (a explainArgs) Reads() []string {
	return append(a.Inquiry.Reads(), shuffle.BlobsOf(a.Leftovers)...)
}

// heldForEachPass is about the memory that a reverse lookup takes for one row, beside its cells.
const heldForEachPass = 700

var explainOp = task.Define("explain", func(env *task.Env, args *explainArgs, part *table.Part) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	var stream shuffle.Stream
	var leftover shuffle.Record
	for stream.Reset(env.Files, args.Leftovers, env.Chunk); ; {
		var asked [][]string
		var rows [][]byte
		for held := int64(0); held < env.Memory/2 && stream.Next(&leftover); {
			asked = append(asked, scan.Strings(leftover.KeyIn(stream.Buf)))
			rows = append(rows, slices.Clone(leftover.ValueIn(stream.Buf)))
			held += int64(3*leftover.Size() + heldForEachPass*len(args.Passes))
		}
		if rows == nil {
			*part = out.Finish()
			return nil
		}
		whys, err := args.Answer(env, asked)
		if err != nil {
			return err
		}
		for i, row := range rows {
			row = scan.AppendCell(append(row, ','), []byte(whys[i]), ',')
			if args.Tagged {
				row = scan.AppendCell(append(row, ','), []byte(asked[i][len(args.Columns)]), ',')
			}
			out.Add(row)
		}
	}
})
