package codec

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// Sheet is plain rows on their way out.
type Sheet struct {
	Name   string
	Header []string
	Blobs  []string
	// Columns is the width of the rows; Keep picks and orders the columns to write.
	Columns int
	Keep    []int
	Rows    int64
	// TagColumns counts the last of the Columns, which hold tags.
	TagColumns int `json:",omitempty"`
	// Cells has an entry for each kept column, in a workbook.
	Cells []Cells `json:",omitempty"`
	// Types has an entry for each kept column, if the format is one with types.
	Types []Typing `json:",omitempty"`
	// Changes is set for the rows of a comparison. It counts all columns, kept or not.
	Changes *Changes `json:",omitempty"`
	// WholeCells is the advice on where to get a cell that is too long for the format.
	// If it is set, such a cell is cut; if not, it is refused.
	WholeCells string `json:",omitempty"`
}

// EachBatch calls visit each time that the reader has further rows.
func (sheet *Sheet) EachBatch(files *shuffle.Files, reader *scan.Reader, visit func() error) error {
	for _, name := range sheet.Blobs {
		blob, err := files.Open(name)
		if err != nil {
			return err
		}
		reader.Chunk = files.Chunk
		reader.Reset(files.Ctx, blob, scan.Plain(sheet.Columns), scan.Split{To: blob.Size(), Exact: true})
		for reader.Next() {
			if err := visit(); err != nil {
				return err
			}
		}
		if err := reader.Err(); err != nil {
			return err
		}
	}
	return nil
}

// EachRow calls visit with the text of each row's kept cells, which are valid during the call.
func (sheet *Sheet) EachRow(files *shuffle.Files, reader *scan.Reader, visit func(cells [][]byte) error) error {
	var quoted [][]byte
	var texts []byte
	kept := make([][]byte, len(sheet.Keep))
	return sheet.EachBatch(files, reader, func() error {
		for _, row := range reader.Rows {
			quoted, texts = scan.Cells(quoted[:0], reader.Bytes(row)), texts[:0]
			for i, column := range sheet.Keep {
				kept[i] = quoted[column]
				if len(kept[i]) > 0 && kept[i][0] == '"' {
					start := len(texts)
					texts = scan.AppendText(texts, kept[i])
					kept[i] = texts[start:]
				}
			}
			if err := visit(kept); err != nil {
				return err
			}
		}
		return nil
	})
}
