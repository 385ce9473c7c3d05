package engine_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

type oneNumber struct {
	V int64 `parquet:"v"`
}

// indexed has the values from 0 up, in row groups of 100, and an index as a library of pandas describes it.
func indexed(t *testing.T, count int, library, index string) string {
	rows := make([]oneNumber, count)
	for i := range rows {
		rows[i].V = int64(i)
	}
	entry := fmt.Sprintf(`{"index_columns": [%s], "creator": {"library": %q}}`, index, library)
	return parquetOf(t, rows, parquet.MaxRowsPerRowGroup(100), parquet.KeyValueMetadata("pandas", entry))
}

func rangeOf(name string, start, stop, step int64) string {
	return fmt.Sprintf(`{"kind": "range", "name": %s, "start": %d, "stop": %d, "step": %d}`, name, start, stop, step)
}

func TestAnIndexThatPandasKeepsInTheFooter(t *testing.T) {
	const bare, stale = "v\n0\n1\n", `its pandas index "id" is left out`
	for name, c := range map[string]struct{ library, index, want, says string }{
		"named":              {"pyarrow", rangeOf(`"id"`, 1, 3, 1), "v,id\n0,1\n1,2\n", ""},
		"named, from 0":      {"pyarrow", rangeOf(`"id"`, 0, 2, 1), "v,id\n0,0\n1,1\n", ""},
		"of fastparquet":     {"fastparquet", rangeOf(`"id"`, 10, 16, 5), "id,v\n10,0\n15,1\n", ""},
		"falling":            {"pyarrow", rangeOf(`"id"`, 1, -5, -3), "v,id\n0,1\n1,-2\n", ""},
		"far apart":          {"pyarrow", rangeOf(`"id"`, -6e18, 6e18, 9e18), "v,id\n0,-6000000000000000000\n1,3000000000000000000\n", ""},
		"named by a number":  {"pyarrow", rangeOf("7", 1, 3, 1), "v,7\n0,1\n1,2\n", ""},
		"named as a column":  {"pyarrow", rangeOf(`"v"`, 1, 3, 1), "v,__index_level_0__\n0,1\n1,2\n", ""},
		"default":            {"pyarrow", rangeOf("null", 0, 2, 1), bare, ""},
		"default, and stale": {"pyarrow", rangeOf("null", 0, 9, 1), bare, ""},
		"stored":             {"pyarrow", `"v"`, bare, ""},
		"none":               {"pyarrow", "", bare, ""},
		"unnamed":            {"pyarrow", rangeOf("null", 5, 7, 1), bare, "has no name"},
		"too long":           {"pyarrow", rangeOf(`"id"`, 1, 4, 1), bare, stale},
		"too short":          {"fastparquet", rangeOf(`"id"`, 1, 2, 1), bare, stale},
		"without a step":     {"pyarrow", rangeOf(`"id"`, 1, 3, 0), bare, stale},
		"damaged":            {"pyarrow", `{"kind": "range", "start": "x"}`, bare, "pandas metadata is damaged"},
	} {
		r := newRig(t)
		got, said := r.written(r.through(r.table("t.parquet", indexed(t, 2, c.library, c.index)), ""), spec.CSV)
		if got != c.want || !strings.Contains(said, c.says) || c.says == "" && strings.Contains(said, "pandas") {
			t.Errorf("%s: got %q, saying %q", name, got, said)
		}
	}
}

func TestAnIndexInTheFooterIsAColumnLikeAnyOther(t *testing.T) {
	file := indexed(t, 350, "pyarrow", rangeOf(`"id"`, 1000, 1700, 2))
	var want strings.Builder
	for v := range 350 {
		fmt.Fprintf(&want, `{"v":%d,"id":%d}`+"\n", v, 1000+2*v)
	}
	r := newRig(t)
	for _, choices := range []string{"", "split-size:300", "split-size:1100 strategy:reduce"} {
		r.gives(r.through(r.table("t.parquet", file), choices), spec.JSONL, want.String(), "")
	}
	again, _ := r.written(r.through(r.table("t.parquet", file), ""), spec.Parquet)
	if got := columnTypes(t, again); got != "v INT(64,true), id INT(64,true)" {
		t.Errorf("it is written back as %s", got)
	}
	parts := r.folder("parts", "a.parquet", file, "b.parquet", indexed(t, 2, "fastparquet", rangeOf(`"id"`, 5, 7, 1)))
	for choices, want := range map[string]string{"select:right.id": "id\n1698\n6\n", "select:right.v": "v\n349\n1\n"} {
		job := engine.Job{Left: r.table("ids.csv", "id\n1698\n6\n"), Right: parts, Options: parseChoices(t, "on:id split-size:300 "+choices)}
		r.gives(job, spec.CSV, want, "")
	}
}

func TestAFooterThatMiscountsIsDamaged(t *testing.T) {
	type listed struct {
		L []int64 `parquet:"l,list"`
	}
	lists := make([]listed, 300)
	for i := range lists {
		lists[i].L = []int64{1, 2}
	}
	groups := parquet.MaxRowsPerRowGroup(100)
	flat := parquetOf(t, make([]oneNumber, 300), groups)
	nested := parquetOf(t, lists, groups)
	// The writer ends a page only after 64 rows.
	paged := parquetOf(t, make([]oneNumber, 256), parquet.MaxRowsPerRowGroup(128), parquet.PageBufferSize(8))
	// recount changes the first row group, and keeps the file's sum right.
	recount := func(rows, values int64) func(*format.FileMetaData) {
		return func(f *format.FileMetaData) {
			f.NumRows += rows
			f.RowGroups[0].NumRows += rows
			f.RowGroups[0].Columns[0].MetaData.NumValues += values
		}
	}
	const more, fewer, contradicts = "more values than", "fewer values than", "contradicts itself"
	for name, c := range map[string]struct {
		file   string
		change func(*format.FileMetaData)
		words  string
	}{
		"a group is lost":         {flat, func(f *format.FileMetaData) { f.RowGroups = f.RowGroups[:2] }, "counts 300 rows, but its row groups have 200"},
		"all groups are lost":     {flat, func(f *format.FileMetaData) { f.RowGroups = nil }, "have 0"},
		"a group comes twice":     {flat, func(f *format.FileMetaData) { f.RowGroups = append(f.RowGroups, f.RowGroups[0]) }, "have 400"},
		"values without rows":     {flat, recount(-100, 0), contradicts},
		"fewer rows than values":  {flat, recount(-1, 0), contradicts},
		"more rows than values":   {flat, recount(1, 0), contradicts},
		"part of a page is left":  {flat, recount(-1, -1), more},
		"a page is left":          {paged, recount(-64, -64), more},
		"the next chunk is taken": {flat, recount(100, 100), fewer},
		"lists are left":          {nested, recount(-1, 0), more},
		"lists are missing":       {nested, recount(1, 0), fewer},
	} {
		for _, choices := range []string{"", "split-size:100"} {
			t.Run(name, func(t *testing.T) {
				r := newRig(t)
				r.refuses(r.through(r.table("t.parquet", withFooter(t, c.file, c.change)), choices), fault.Input, c.words)
			})
		}
	}
	r := newRig(t)
	uncounted := withFooter(t, flat, func(f *format.FileMetaData) { f.NumRows = 0 })
	r.gives(r.through(r.table("t.parquet", uncounted), ""), spec.CSV, "v\n"+strings.Repeat("0\n", 300), "")
}

func TestAPartWithoutColumnsIsEmpty(t *testing.T) {
	// The footer has a version, a root without children, no rows and no row groups.
	const footer = "\x15\x02\x19\x1c\x48\x06schema\x15\x00\x00\x16\x00\x19\x0c\x00"
	empty := "PAR1" + footer + string(binary.LittleEndian.AppendUint32(nil, uint32(len(footer)))) + "PAR1"
	r := newRig(t)
	r.readsAs(r.folder("t", "0.parquet", empty, "1.csv", "k,n\n1,2\n"), "", "k,n\n1,2\n", "")
	r.refuses(r.through(r.table("t.parquet", empty), ""), fault.Input, "no rows")
}
