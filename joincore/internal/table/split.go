package table

import (
	"cmp"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

const (
	// MinSplit keeps the cost of a task small beside its work.
	MinSplit = 256 << 10
	// MaxSplits keeps the scheduler's lists small.
	MaxSplits = 4096
)

// Input is the stretch of a file that one task reads.
type Input struct {
	// Blob is "" for a table without rows.
	Blob   string
	Layout scan.Layout
	Split  scan.Split
	// Number counts the splits of a step from 0, through all its tables.
	Number int
	// Beside has records that an earlier pass has left for whoever reads this split.
	Beside []shuffle.Segment `json:",omitempty"`
	// Gone has a bit for each row that passes a step's tests. Those that are set have been matched by an earlier pass of the join.
	Gone shuffle.Segment `json:",omitzero"`
	// Only and Whole are those of a codec.Selection, in the table's columns.
	Only  []int `json:",omitempty"`
	Whole int   `json:",omitempty"`
	// Twins are those of its file. Their cells follow those of the layout.
	Twins []Twin `json:",omitempty"`
	// Tagged ends each row with its tag; see scan.Reader.AppendTag.
	Tagged bool `json:",omitempty"`
}

// Reads implements task.Args.
func (in Input) Reads() []string {
	blobs := shuffle.BlobsOf(in.Beside)
	if in.Gone.Size > 0 {
		blobs = append(blobs, in.Gone.Blob)
	}
	return append(blobs, in.Blob)
}

// Open starts the worker's reader on the input. With skipBad, the caller must empty Reader.Bad now and then.
func (in Input) Open(env *task.Env, skipBad bool) (*scan.Reader, error) {
	var blob storage.Blob = storage.Bytes(nil)
	if in.Blob != "" {
		opened, err := env.Open(in.Blob)
		if err != nil {
			return nil, err
		}
		blob = opened
	}
	env.Reader.Chunk, env.Reader.SkipBad = env.Chunk, skipBad
	return env.Reader, in.OpenOn(env, blob)
}

// OpenOn is Open for a blob that is at hand. The reader keeps its Chunk and SkipBad.
func (in Input) OpenOn(env *task.Env, blob storage.Blob) error {
	if in.Layout.Columnar == nil {
		env.Reader.Reset(env.Ctx, blob, in.Layout, in.Split)
	} else if err := in.startColumnar(env, blob); err != nil {
		return err
	}
	if in.Twins != nil || in.Tagged {
		env.Reader.KeepTags()
		env.Reader.Extend = (&extender{twins: in.Twins, tagged: in.Tagged}).extend
	}
	return nil
}

// EachRow calls visit with every sound row of the input, until it returns false.
func (in Input) EachRow(env *task.Env, progress *Progress, visit func(buf []byte, row scan.Row) bool) error {
	reader, err := in.Open(env, true)
	if err != nil {
		return err
	}
	// The reading goes on regardless, as the next split is proved by where this one ends.
	for wanted := true; reader.Next(); reader.Bad = reader.Bad[:0] {
		for i := 0; wanted && i < len(reader.Rows); i++ {
			wanted = visit(reader.Buf, reader.Rows[i])
		}
	}
	progress.Read = reader.Stats
	return reader.Err()
}

// Split is an Input on the scheduler's side.
type Split struct {
	Input
	File *File
	Role fault.Table
	// Index counts within the table.
	Index int

	// The rest is set once the split is proved. Line and Row count what comes before it in the file and in the table.
	Read      scan.Stats
	Line, Row int64
	// Call is the task whose result counts.
	Call *task.Call

	opening Opening
}

// Cut divides the table into splits of a size, numbered from first. There is at least one.
func (t *Table) Cut(size int64, first int) []*Split {
	var splits []*Split
	for number, file := range t.Files {
		size := max(size, file.leastSplit())
		for from, isFirst := file.Layout.Start, true; isFirst || from < file.Size; isFirst = false {
			to := file.endNear(min(from+size, file.Size), size/2)
			input := Input{Blob: file.Blob, Layout: file.Layout, Twins: file.Twins, Tagged: t.tagged, Number: first + len(splits),
				Split: scan.Split{From: from, To: to, Exact: isFirst}}
			input.Layout.File = number
			splits = append(splits, &Split{Input: input, File: file, Role: t.Role, Index: len(splits), opening: t.Opening})
			from = to
		}
	}
	return splits
}

// CutAtParts gives a stored table one split for each part, also for the empty ones.
func (t *Table) CutAtParts() []*Split {
	splits := make([]*Split, len(t.Parts))
	files := t.Files
	for i, part := range t.Parts {
		file := &File{Name: t.Label, Layout: t.Files[0].Layout}
		if part.Size > 0 {
			file = files[0]
			files = files[1:]
		}
		whole := Input{Blob: file.Blob, Layout: file.Layout, Split: scan.Split{To: file.Size, Exact: true}, Number: i}
		splits[i] = &Split{Input: whole, File: file, Index: i}
	}
	return splits
}

// CutEvenly divides the table for a pass that shuffles nothing.
func (t *Table) CutEvenly(budget *task.Budget) []*Split {
	return t.Cut(SplitSize(budget, t.Size, false), 0)
}

// ShareOf is the size of splits that gives one to each of so many mappers, as far as there are rows.
func (t *Table) ShareOf(mappers int64) int64 {
	mappers = min(mappers, max(t.Rows, 1))
	return max((t.Size+mappers-1)/mappers, 1)
}

// SplitSize gives each worker the same number of splits of a table, so that they end together.
func SplitSize(budget *task.Budget, size int64, shuffled bool) int64 {
	var each, largest int64
	workers := int64(budget.Workers)
	switch {
	case shuffled && !budget.SharedMemory && workers > 2: // Every reducer opens a file for each split, and a browser opens one at a time.
		each, largest = min(max(size/(workers*(16<<20)), 1), 3), 64<<20
	case shuffled: // A shuffle reads a segment for each split and reducer.
		each, largest = 3, 64<<20
	case budget.SharedMemory: // Tasks are cheap, and short ones deliver sooner.
		each, largest = 8, 32<<20
	default: // A Web Worker waits for each file that a task makes or opens.
		each, largest = 2, 64<<20
	}
	largest = max(min(largest, budget.TaskMemory/4), MinSplit)
	each = max(each, size/(largest*workers)+1)
	return max(size/(each*workers)+1, MinSplit)
}

// Place gives a task's fault its file and its line in that file.
func (s *Split) Place(err *fault.Error) *fault.Error {
	if err.Line > 0 {
		err.Line += s.Line
	}
	if err.Line > 0 || err.Kind == fault.Changed {
		return s.opening.Blame(s.File.Member.Blame(err).In(cmp.Or(err.File, s.File.Name)).About(s.Role))
	}
	return err
}
