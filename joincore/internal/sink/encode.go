package sink

import (
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Encoded is a file that a codec wrote.
type Encoded struct {
	Blob string
	codec.Result
}

// Encode writes sheets as one file in a format that has a codec.
func Encode(r *task.Runner, f *format.Format, sheets []codec.Sheet) (file Encoded, err error) {
	err = r.Run(encodeOp.Call(task.Named(report.Export, "export"), task.Rows, encodeArgs{f.Name, sheets}, &file))
	return file, err
}

type encodeArgs struct {
	Format string
	Sheets []codec.Sheet
}

func (a encodeArgs) Reads() []string {
	var blobs []string
	for _, sheet := range a.Sheets {
		blobs = append(blobs, sheet.Blobs...)
	}
	return blobs
}

var encodeOp = task.Define("encode", func(env *task.Env, args *encodeArgs, file *Encoded) error {
	code, err := codec.For(format.Named(args.Format))
	if err != nil {
		return err
	}
	file.Blob = env.Out
	return code.Write(&codec.Task{Blob: env.Out, Sheets: args.Sheets}, env.Files, env.Reader, &file.Result)
})
