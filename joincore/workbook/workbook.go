// Package workbook plugs xlsx, xls and ods into a worker. It stands apart so that the page
// can leave it out of the wasm that it loads first.
package workbook

import (
	"encoding/json"
	"errors"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/worker"
)

// Support is what worker.New takes to read and write workbooks.
func Support() worker.Workbooks { return worker.Workbooks{Read: readSheet, Write: writeTask} }

func writeTask(t *task.Task, files *shuffle.Files, reader *table.Reader, result *task.Result) (err error) {
	var file codec.Task
	if err := json.Unmarshal(t.Args, &file); err != nil {
		return err
	}
	var written codec.Result
	if err := write(&file, files, (*scan.Reader)(reader), &written); err != nil {
		return err
	}
	result.Value, err = json.Marshal(written)
	return err
}

func explain(err error, kind fault.Kind) error {
	if known, ok := errors.AsType[*book.Error](err); ok {
		return fault.New(kind, "%s", known.Problem).Because(err).Try(known.Advice)
	}
	return err
}
