package worker

import (
	"encoding/json"

	"mrjoin/joincore/internal/decode"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// Workbooks is the xlsx code, which a worker may be built without. See package workbook.
type Workbooks struct {
	Read decode.SheetReader
	// Write takes a codec.Task in the task's Args, and leaves a codec.Result in the result's Value.
	Write func(*task.Task, *shuffle.Files, *table.Reader, *task.Result) error
}

func (w Workbooks) codec() codec.Codec {
	write := func(file *codec.Task, files *shuffle.Files, reader *scan.Reader, written *codec.Result) error {
		if w.Write == nil {
			return codec.Missing{Format: format.Named(string(spec.XLSX))}
		}
		args, err := json.Marshal(file)
		if err != nil {
			return err
		}
		var result task.Result
		if err := w.Write(&task.Task{Args: args}, files, (*table.Reader)(reader), &result); err != nil {
			return err
		}
		return json.Unmarshal(result.Value, written)
	}
	return codec.Codec{Read: w.Read, Write: write}
}
