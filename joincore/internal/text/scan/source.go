package scan

import (
	"context"
	"errors"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/text/word"
)

// Columnar describes a file that holds no text, and whose rows are made as they are read.
// So that it splits like any other, its rows count as lines, and as Stride bytes each.
type Columnar struct {
	// Format names its codec.
	Format       string
	Rows, Stride int64
}

// Source makes the rows of such a file.
type Source interface {
	// AppendRow appends the next plain row. If emptyStrings is not nil, it gets the columns whose cell is empty but not null.
	AppendRow(dst []byte, emptyStrings *[]int) ([]byte, error)
	// AppendReady appends as many further rows as it can with ease, each with its LF. ends gets the place of those, and limits their count.
	AppendReady(dst []byte, ends []uint32) (_ []byte, count int)
}

// Source is the one that the reader was last reset to, or nil.
func (r *Reader) Source() Source { return r.source }

// RowsOf returns the first row that a split owns, and the one after its last.
func (c *Columnar) RowsOf(split Split) (first, end int64) {
	if split.Exact {
		split.From--
	}
	first = min((split.From+c.Stride)/c.Stride, c.Rows)
	return first, max(min(split.To/c.Stride+1, c.Rows), first)
}

// ResetToSource starts on a split of a Columnar file. source is at the split's first row.
func (r *Reader) ResetToSource(ctx context.Context, source Source, layout Layout, split Split) {
	r.reset(ctx, layout, split)
	first, end := layout.Columnar.RowsOf(split)
	r.source, r.base, r.end = source, first*layout.Columnar.Stride, end*layout.Columnar.Stride
	r.Stats.Begin, r.Stats.End = r.base, r.base
	r.rowEnds = make([]uint32, BatchSize)
}

func (r *Reader) makeBatch() {
	r.Rows, r.Buf = r.Rows[:0], r.Buf[:0]
	if r.err == nil {
		r.err = r.ctx.Err()
	}
	for r.err == nil && r.Stats.End < r.end && len(r.Rows) < BatchSize && len(r.Buf) < r.Chunk {
		var emptyStrings *[]int
		if r.oddStrings != nil {
			emptyStrings = &r.oddStrings[len(r.Rows)]
		}
		buf, err := r.source.AppendRow(r.Buf, emptyStrings)
		if err != nil {
			if known, ok := errors.AsType[*fault.Error](err); ok && (known.Kind == fault.Input || known.Kind == fault.Limit) {
				known.Line = r.Stats.Lines + 1
			}
			r.err = err
			break
		}
		r.Rows = append(r.Rows, Row{uint32(len(r.Buf)), uint32(len(buf)), uint32(r.Stats.Lines)})
		r.Buf, r.Stats.Lines, r.Stats.End = append(buf, '\n'), r.Stats.Lines+1, r.Stats.End+r.layout.Columnar.Stride
		if emptyStrings == nil {
			r.takeReadyRows()
		}
	}
	r.Buf = word.Room(r.Buf, 0)
}

func (r *Reader) takeReadyRows() {
	stride := r.layout.Columnar.Stride
	wanted := min(int64(BatchSize-len(r.Rows)), (r.end-r.Stats.End)/stride)
	start := uint32(len(r.Buf))
	buf, count := r.source.AppendReady(r.Buf, r.rowEnds[:wanted])
	for i, end := range r.rowEnds[:count] {
		r.Rows = append(r.Rows, Row{start, end, uint32(r.Stats.Lines) + uint32(i)})
		start = end + 1
	}
	r.Buf = buf
	r.Stats.Lines += int64(count)
	r.Stats.End += int64(count) * stride
}
