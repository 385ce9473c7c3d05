// Package sink reads a result's plain rows back and writes them in another form.
package sink

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
)

// EachRow calls visit with the text of each row's kept cells, which are valid during the call.
func EachRow(sheet *task.Sheet, files *shuffle.Files, reader *scan.Reader, visit func(cells [][]byte) error) error {
	var quoted [][]byte
	var texts []byte
	kept := make([][]byte, len(sheet.Keep))
	for _, name := range sheet.Blobs {
		blob, err := files.Open(name)
		if err != nil {
			return err
		}
		reader.Chunk = files.Chunk
		reader.Reset(files.Ctx, blob, scan.Plain(sheet.Columns), scan.Split{To: blob.Size(), Exact: true})
		for reader.Next() {
			for _, row := range reader.Rows {
				quoted, texts = scan.Cells(quoted[:0], reader.Bytes(row)), texts[:0]
				for i, column := range sheet.Keep {
					if kept[i] = quoted[column]; len(kept[i]) > 0 && kept[i][0] == '"' {
						start := len(texts)
						texts = scan.AppendText(texts, kept[i])
						kept[i] = texts[start:]
					}
				}
				if err := visit(kept); err != nil {
					return err
				}
			}
		}
		if err := reader.Err(); err != nil {
			return err
		}
	}
	return nil
}

// Page returns Quota rows of the input, after the first Skip.
func Page(t *task.Task, files *shuffle.Files, reader *scan.Reader, result *task.Result) error {
	blob, err := files.Open(t.Input.Blob)
	if err != nil {
		return err
	}
	reader.Chunk, reader.SkipBad = 256<<10, true
	reader.Reset(files.Ctx, blob, t.Input.Layout, t.Input.Split)
	for place := int64(0); place < t.Skip+t.Quota && reader.Next(); {
		for _, row := range reader.Rows {
			if place++; place > t.Skip && place <= t.Skip+t.Quota {
				result.Rows = append(result.Rows, scan.Strings(reader.Bytes(row)))
			}
		}
	}
	return reader.Err()
}
