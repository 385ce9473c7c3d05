package table

import (
	"slices"

	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/storage"
)

// Needing lets a columnar file leave all other columns blank. Numbers that are not the table's columns do no harm.
func (in Input) Needing(columns ...int) Input {
	if in.Layout.Columnar != nil {
		in.Only = slices.Compact(slices.Sorted(slices.Values(columns)))
	}
	return in
}

func (in Input) startColumnar(env *task.Env, blob storage.Blob) error {
	code, err := codec.For(format.Named(in.Layout.Columnar.Format))
	if err != nil {
		env.Fail(err) // A task that can do without its rows must still go to a worker that has the codec.
		return err
	}
	selection := codec.Selection{Only: slices.Clone(in.Only), Whole: in.Whole, Spent: env.Reader.Source()}
	selection.First, _ = in.Layout.Columnar.RowsOf(in.Split)
	if a := in.Layout.Arrangement; a != nil {
		for i, column := range selection.Only {
			selection.Only[i] = a.Width
			if column >= 0 && column < len(a.From) {
				selection.Only[i] = a.From[column]
			}
		}
	}
	source, err := code.Open(blob, selection)
	if err == nil {
		env.Reader.ResetToSource(env.Ctx, source, in.Layout, in.Split)
	}
	return err
}

// leastSplit keeps the splits of a wide columnar file from being a few rows each, as a task starts on every column anew.
func (f *File) leastSplit() int64 {
	const enoughRows = 2048
	if f.Layout.Columnar == nil {
		return 0
	}
	return int64(min(f.Layout.Columns, enoughRows)) * f.Layout.Columnar.Stride
}

// endNear moves the end of a split to that of a row group, if one is within reach. Two tasks then need not inflate the same pages.
func (f *File) endNear(end, reach int64) int64 {
	if f.Layout.Columnar == nil || end == f.Size {
		return end
	}
	stride := f.Layout.Columnar.Stride
	nearest := end
	after, _ := slices.BinarySearch(f.Edges, end/stride+1)
	for _, edge := range f.Edges[max(after-1, 0):min(after+1, len(f.Edges))] {
		offset := edge*stride - 1
		if distance := max(offset-end, end-offset); distance <= reach && edge < f.Layout.Columnar.Rows {
			nearest, reach = offset, distance
		}
	}
	return nearest
}
