// Package workbook plugs xlsx into a worker. It stands apart so that the page
// can leave it out of the wasm that it loads first.
package workbook

import (
	"encoding/json"
	"errors"
	"io"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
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

func readSheet(blob storage.Blob, name string, w io.Writer, found *codec.Contents) (width int, err error) {
	book, err := xlsx.Open(blob, blob.Size())
	if err != nil {
		return 0, explain(err, fault.Input)
	}
	for _, sheet := range book.Sheets() {
		found.Sheets = append(found.Sheets, sheet.Name)
	}
	sheet, err := book.Find(name)
	if err != nil {
		return 0, explain(err, fault.Input)
	}
	found.Sheet = sheet.Name
	var line []byte
	written := 0
	found.Warning, err = book.Rows(sheet, func(number int, cells [][]byte) error {
		// Empty rows become blank lines, so that rows to skip count as in Excel.
		for line = line[:0]; written < number-1; written++ {
			line = append(line, '\n')
		}
		for i, cell := range cells {
			if i > 0 {
				line = append(line, ',')
			}
			line = scan.AppendCell(line, cell, ',')
		}
		line, width, written = append(line, '\n'), max(width, len(cells)), written+1
		_, err := w.Write(line)
		return err
	})
	return width, explain(err, fault.Input)
}

func explain(err error, kind fault.Kind) error {
	if known, ok := errors.AsType[*xlsx.Error](err); ok {
		return fault.New(kind, "%s", known.Problem).Because(err).Try(known.Advice)
	}
	return err
}
