package sink

import (
	"bufio"
	"cmp"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// AddToWorkbook writes the copy of a workbook that has some more columns.
func AddToWorkbook(r *task.Runner, addition codec.Addition) (blob string, err error) {
	err = r.Run(addOp.Call(task.Named(report.Export, "export"), task.Rows, addArgs{addition}, &blob))
	return blob, err
}

type addArgs struct{ codec.Addition }

func (a addArgs) Reads() []string { return append([]string{a.Workbook, a.Text}, a.Added.Blobs...) }

var addOp = task.Define("add-to-workbook", func(env *task.Env, args *addArgs, blob *string) error {
	add, err := codec.FindAdder()
	if err != nil {
		return err
	}
	*blob = env.Out
	out := bufio.NewWriterSize(env.Create(env.Out), env.Chunk)
	return cmp.Or(add(&args.Addition, env.Files, env.Reader, out), out.Flush())
})
