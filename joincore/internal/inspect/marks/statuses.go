package marks

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
)

// statuses holds the initial of each row's status in each join. As all rows have one width, any is found at once.
type statuses struct {
	blobs []string
	// ends has the number of the row after each blob's last.
	ends  []int64
	width int
}

// store takes the statuses from a table that has nothing else.
func store(r *task.Runner, rows *table.Table) (*statuses, error) {
	parts := slices.DeleteFunc(slices.Clone(rows.Parts), func(part table.Part) bool { return part.Rows == 0 })
	stored := &statuses{blobs: make([]string, len(parts)), width: rows.Count}
	var calls []*task.Call
	var end int64
	for i, part := range parts {
		end += part.Rows
		stored.ends = append(stored.ends, end)
		in := table.Input{Blob: part.Blob, Layout: scan.Plain(rows.Count), Split: scan.Split{To: part.Size, Exact: true}}
		calls = append(calls, storeOp.Call(task.Numbered(report.Export, "keep statuses", fault.NoTable, i), task.Kept, in, &stored.blobs[i]))
	}
	return stored, r.Run(calls...)
}

var storeOp = task.Define("store-statuses", func(env *task.Env, args *table.Input, blob *string) error {
	reader, err := args.Open(env, false)
	if err != nil {
		return err
	}
	out := env.Create(env.Out)
	var initials []byte
	for reader.Next() {
		for _, row := range reader.Rows {
			start := int(row.Start)
			for range args.Layout.Columns {
				initials = append(initials, word.Byte(reader.Buf, start))
				start = scan.CellEnd(reader.Buf, start, int(row.End)) + 1
			}
		}
		if len(initials) >= env.Chunk {
			out.Put(initials)
			initials = initials[:0]
		}
	}
	out.Put(initials)
	*blob = out.Name
	return reader.Err()
})

// read returns the initials of the rows with those numbers.
func (s *statuses) read(r *task.Runner, numbers []int64) (initials [][]byte, err error) {
	args := readArgs{Width: s.width}
	for _, number := range numbers {
		blob, _ := slices.BinarySearch(s.ends, number+1)
		if blob > 0 {
			number -= s.ends[blob-1]
		}
		args.Blobs = append(args.Blobs, s.blobs[blob])
		args.Offsets = append(args.Offsets, number*int64(s.width))
	}
	err = r.Run(readOp.Call(task.Named(report.Export, "read statuses"), task.Scratch, args, &initials))
	return initials, err
}

type readArgs struct {
	// Blobs and Offsets have an entry for each row.
	Blobs   []string
	Offsets []int64
	Width   int
}

func (a readArgs) Reads() []string { return a.Blobs }

var readOp = task.Define("read-statuses", func(env *task.Env, args *readArgs, initials *[][]byte) error {
	// A read costs a call into the browser, so one serves all the rows that follow closely.
	const ahead = 16 << 10
	var loaded []byte
	var from int64
	for i, offset := range args.Offsets {
		end := offset + int64(args.Width)
		if i == 0 || args.Blobs[i] != args.Blobs[i-1] || offset < from || end > from+int64(len(loaded)) {
			blob, err := env.Open(args.Blobs[i])
			if err != nil {
				return err
			}
			loaded = make([]byte, min(end+ahead, blob.Size())-offset)
			from = offset
			env.ReadAt(loaded, args.Blobs[i], from)
		}
		*initials = append(*initials, slices.Clone(loaded[offset-from:end-from]))
	}
	return env.Err()
})
