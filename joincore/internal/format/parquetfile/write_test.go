package parquetfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// written makes a file with a piece for each run of rows. Blank cells are null.
func written(t *testing.T, types []dataType, runs ...[][]string) []byte {
	t.Helper()
	store := storage.NewSpill(1 << 30)
	own := &task.Cache{}
	tasks := 0
	run := func(do func(*task.Env) error) (out string) {
		tasks++
		env := &task.Env{Files: &shuffle.Files{Ctx: t.Context(), Store: store, Chunk: 64 << 10}, Reader: &scan.Reader{}, Own: own,
			Blobs: task.Blobs{Out: fmt.Sprint("out", tasks), Scratch: fmt.Sprint("notes", tasks)}}
		check(t, do(env))
		check(t, env.Close())
		return env.Out
	}
	put := func(data []byte) string {
		return run(func(env *task.Env) error {
			_, err := env.Create(env.Out).Write(data)
			return err
		})
	}
	columns, err := json.Marshal(types)
	check(t, err)
	sheet := codec.Sheet{Columns: len(types), Types: make([]codec.Typing, len(types))}
	for i := range types {
		sheet.Keep = append(sheet.Keep, i)
	}
	pieces := []codec.Piece{{Blob: put([]byte(magic)), Size: int64(len(magic))}}
	for _, rows := range runs {
		sheet.Rows = int64(len(rows))
		sheet.Blobs = []string{put(plainRows(rows))}
		run(func(env *task.Env) error {
			piece, err := writePiece(env, &sheet, columns)
			pieces = append(pieces, piece)
			return err
		})
	}
	end := run(func(env *task.Env) error { return writeFooter(env, columns, pieces) })
	var file bytes.Buffer
	for _, piece := range append(pieces, codec.Piece{Blob: end}) {
		check(t, storage.Copy(&file, store, piece.Blob))
	}
	return file.Bytes()
}

func plainRows(rows [][]string) (text []byte) {
	for _, row := range rows {
		if len(row) == 1 && row[0] == "" {
			text = append(text, `""`...)
		}
		text = append(scan.AppendRow(text, row), '\n')
	}
	return text
}

func splitFile(t *testing.T, file []byte) (foot *format.FileMetaData, pages []byte) {
	end := len(file) - 8
	start := end - int(binary.LittleEndian.Uint32(file[end:]))
	foot = &format.FileMetaData{}
	check(t, thrift.Unmarshal(new(thrift.CompactProtocol), file[start:end], foot))
	return foot, file[:start]
}

// readAll reads in the way of a task or, with oneByOne, without AppendReady.
func readAll(t *testing.T, file []byte, selection codec.Selection, oneByOne bool) []byte {
	opened, err := openFile(storage.Bytes(file))
	check(t, err)
	r := opened.rowsOf(selection)
	var text []byte
	for r.row < opened.rows {
		text, err = r.AppendRow(text, nil)
		check(t, err)
		text = append(text, '\n')
		if !oneByOne {
			text, _ = r.AppendReady(text, make([]uint32, 100))
		}
	}
	return text
}

// mixedTable has columns whose dictionaries last, are dropped, and fill up.
func mixedTable(count int) (types []dataType, rows [][]string) {
	random := rand.New(rand.NewPCG(35, 1))
	text := dataType{Kind: stringKind}
	columns := []struct {
		dataType
		cell func(row int) string
	}{
		{dataType{Kind: intKind, Bits: 64}, func(row int) string { return fmt.Sprint(row - 500) }},
		{dataType{Kind: intKind, Bits: 8}, func(int) string { return fmt.Sprint(random.IntN(256) - 128) }},
		{dataType{Kind: uintKind, Bits: 32}, func(row int) string { return fmt.Sprint(uint32(row/100) * 40_000_000) }},
		{dataType{Kind: floatKind, Bits: 64}, func(int) string { return fmt.Sprint(float64(random.IntN(2000)-1500) / 8) }},
		{dataType{Kind: floatKind, Bits: 32}, func(int) string { return fmt.Sprint(float32(random.IntN(90_000)+1) / -4) }},
		{dataType{Kind: decimalKind, Precision: 38, Scale: 2}, func(int) string { return fmt.Sprintf("%d.25", random.IntN(2000)-1000) }},
		{dataType{Kind: boolKind}, func(int) string { return fmt.Sprint(random.IntN(3) == 0) }},
		{dataType{Kind: timestampKind, Scale: 6}, func(int) string { return fmt.Sprintf("2025-01-31 13:05:%02d.500", random.IntN(60)) }},
		{text, func(int) string { return []string{"é", `a "b"`, "c,\nd", "a\x00", "a"}[random.IntN(5)] }},
		{text, func(int) string { return strings.Repeat("x", random.IntN(40)) + fmt.Sprint(random.IntN(30)) }},
		{text, func(row int) string { return fmt.Sprint("first few, then many: ", max(row, count/2)) }},
		{text, func(row int) string { return strings.Repeat("late", row/(count*3/4)) }},
		{listOf(dataType{Kind: intKind, Bits: 32}), func(row int) string { return []string{"[]", "[1,null]", "[-7]"}[row%3] }},
	}
	for i, column := range columns {
		column.Name = fmt.Sprint("c", i)
		types = append(types, column.dataType)
	}
	for row := range count {
		cells := make([]string, len(columns))
		for i, column := range columns {
			if i%3 == 0 || random.IntN(9) > 0 {
				cells[i] = column.cell(row)
			}
		}
		rows = append(rows, cells)
	}
	return types, rows
}

func TestWrittenRowsReadBack(t *testing.T) {
	types, rows := mixedTable(60_000)
	file := written(t, types, rows[:1], rows[1:300], rows[300:])
	if !bytes.Equal(readAll(t, file, codec.Selection{}, false), plainRows(rows)) {
		t.Error("the rows came back changed")
	}
	foot, _ := splitFile(t, file)
	for column, wanted := range map[int]bool{0: false, 1: true, 7: true, 9: true, 10: false} {
		if has := foot.RowGroups[2].Columns[column].MetaData.DictionaryPageOffset > 0; has != wanted {
			t.Errorf("that column %d has a dictionary is %v", column, has)
		}
	}
	for _, only := range [][]int{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, {10}, {0, 8}, {}} {
		selection := codec.Selection{First: 55_000, Only: only, Whole: 3}
		if !bytes.Equal(readAll(t, file, selection, false), readAll(t, file, selection, true)) {
			t.Errorf("the columns %v read otherwise in batches", only)
		}
	}
}

func TestTheLibraryFindsTheStatedBoundsAndNulls(t *testing.T) {
	types, rows := mixedTable(20_000)
	file := written(t, types, rows)
	opened, err := parquet.OpenFile(bytes.NewReader(file), int64(len(file)))
	check(t, err)
	for i, chunk := range opened.RowGroups()[0].ColumnChunks() {
		var values []parquet.Value
		pages := chunk.Pages()
		for page, err := pages.ReadPage(); err != io.EOF; page, err = pages.ReadPage() { //nolint:errorlint // It is never wrapped.
			check(t, err)
			more := make([]parquet.Value, page.NumValues())
			count, _ := page.Values().ReadValues(more)
			values = append(values, more[:count]...)
		}
		values = slices.DeleteFunc(values, parquet.Value.IsNull)
		stated := opened.Metadata().RowGroups[0].Columns[i].MetaData
		least, greatest := slices.MinFunc(values, chunk.Type().Compare), slices.MaxFunc(values, chunk.Type().Compare)
		if !bytes.Equal(stated.Statistics.MinValue, least.Bytes()) || !bytes.Equal(stated.Statistics.MaxValue, greatest.Bytes()) ||
			stated.Statistics.NullCount != stated.NumValues-int64(len(values)) {
			t.Errorf("column %d has %d values from %v to %v, but states %v", i, len(values), least, greatest, stated.Statistics)
		}
	}
}

func TestThereAreNoBoundsBesideNaN(t *testing.T) {
	foot, _ := splitFile(t, written(t, []dataType{{Kind: floatKind, Bits: 64, Name: "c"}}, [][]string{{"1"}, {"NaN"}}))
	if stated := foot.RowGroups[0].Columns[0].MetaData.Statistics; stated.MinValue != nil || stated.MaxValue != nil {
		t.Errorf("got %v", stated)
	}
}

func TestADictionaryOfTheMostEntries(t *testing.T) {
	var rows [][]string
	for row := range 250_000 {
		rows = append(rows, []string{fmt.Sprint(row / 3)})
	}
	file := written(t, []dataType{{Kind: intKind, Bits: 32, Name: "c"}}, rows)
	if !bytes.Equal(readAll(t, file, codec.Selection{}, false), plainRows(rows)) {
		t.Error("the rows came back changed")
	}
}
