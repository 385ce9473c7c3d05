package sink

import (
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Objects writes a sheet that has types and a header as JSON, a blob of it at a time. It returns the blobs of the file.
func Objects(r *task.Runner, sheet codec.Sheet, around *format.Objects) ([]string, error) {
	blobs := sheet.Blobs
	if len(blobs) == 0 {
		blob, err := r.Put("objects", []byte(around.None))
		return []string{blob}, err
	}
	parts, calls := make([]table.Part, len(blobs)), make([]*task.Call, len(blobs))
	for i := range blobs {
		sheet.Blobs = blobs[i : i+1]
		args := objectsArgs{sheet, format.Objects{Start: around.Between, Between: around.Between}}
		if i == 0 {
			args.Start = around.Start
		}
		if i == len(blobs)-1 {
			args.End = around.End
		}
		calls[i] = objectsOp.Call(task.Named(report.Export, "export"), task.Rows, args, &parts[i])
	}
	err := r.Run(calls...)
	return table.BlobsOf(parts...), err
}

type objectsArgs struct {
	Sheet codec.Sheet
	format.Objects
}

func (a objectsArgs) Reads() []string { return a.Sheet.Blobs }

var objectsOp = task.Define("objects", func(env *task.Env, args *objectsArgs, part *table.Part) error {
	// labels has what comes before each value.
	labels := make([][]byte, len(args.Sheet.Header))
	for i, name := range args.Sheet.Header {
		labels[i] = append(codec.AppendString([]byte(","), []byte(name)), ':')
	}
	labels[0][0] = '{'
	out, before := env.Create(env.Out), args.Start
	var buf []byte
	err := args.Sheet.EachValue(env.Files, env.Reader, func(cells [][]byte, kinds []codec.Kind) error {
		buf, before = append(buf, before...), args.Between
		for i, text := range cells {
			buf = appendValue(append(buf, labels[i]...), text, kinds[i])
		}
		buf = append(buf, '}')
		if len(buf) < env.Chunk {
			return nil
		}
		out.Put(buf)
		buf = buf[:0]
		return env.Err()
	})
	out.Put(append(buf, args.End...))
	*part = table.Part{Blob: out.Name, Size: out.Size}
	return err
})

func appendValue(dst, text []byte, kind codec.Kind) []byte {
	switch kind {
	case codec.Null:
		return append(dst, "null"...)
	case codec.Literal:
		return append(dst, text...)
	case codec.String:
	}
	return codec.AppendString(dst, text)
}
