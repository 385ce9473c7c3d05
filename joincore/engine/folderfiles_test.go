package engine_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// bothWays offers files, whose names and texts alternate, as a folder and as a zip file.
func bothWays(t *testing.T, test func(r *rig, table engine.Table), files ...string) {
	t.Helper()
	r := newRig(t)
	test(r, r.folder("t", files...))
	test(r, r.table("t.zip", zipOf(t, files...)))
}

// previewed spells a table's preview as CSV.
func (r *rig) previewed(job engine.Job) (*engine.Preview, string) {
	r.t.Helper()
	preview := must(r.Preview(r.t.Context(), job, spec.Left))(r.t)
	var text string
	if preview.HasHeader {
		text = strings.Join(engine.Names(preview.Columns), ",") + "\n"
	}
	for _, row := range preview.Rows {
		text += strings.Join(row, ",") + "\n"
	}
	return preview, text
}

func TestTablesThatKeepOldRowsAreRefusedByName(t *testing.T) {
	part := parquetOf(t, []place{{"Ulm"}})
	for mark, kind := range map[string]string{
		"_delta_log/0.json": "a Delta table", "in/_delta_log/0.json": "a Delta table", ".hoodie/hoodie.properties": "a Hudi table",
		"data/.hoodie_partition_metadata": "a Hudi table", "metadata/v2.metadata.json": "an Iceberg table",
		"metadata/00001-a.gz.metadata.json": "an Iceberg table",
	} {
		bothWays(t, func(r *rig, table engine.Table) {
			r.refuses(r.through(table, ""), fault.Input, kind)
			if preview, _ := r.previewed(r.through(table, "")); preview.Fault == nil || !strings.Contains(preview.Fault.Error(), kind) {
				t.Errorf("with %s, the preview of %s says %v", mark, table.Name, preview.Fault)
			}
		}, "data/0.parquet", part, mark, "{}")
	}
	const first, second = "00000-0-5f1c0de2-8a77-4c1b-9f0e-0b6a3a1d2c4e.parquet", "a=1/00001-12-0e9b7c55-1d2f-4e3a-8b6c-7d8e9f0a1b2c-00001.parquet"
	bothWays(t, func(r *rig, table engine.Table) { r.refuses(r.through(table, ""), fault.Input, "an Iceberg table") }, first, part, second, part)
	bothWays(t, func(r *rig, table engine.Table) { r.gives(r.through(table, ""), spec.CSV, "city\nUlm\n", "") }, first, part)
	r := newRig(t)
	dropped := r.folder("t", "0.parquet", part)
	dropped.LeftOut = []string{"t/_delta_log/"}
	r.refuses(r.through(dropped, ""), fault.Input, "DeltaTable('t')")
	bothWays(t, func(r *rig, table engine.Table) { r.gives(r.through(table, ""), spec.CSV, "city\nUlm\nHof\n", "") },
		"data/0.parquet", part, "metadata/2025-01.metadata.json", `{"city":"Hof"}`)
}

func TestOneTableInSeveralFormatsIsReadOnce(t *testing.T) {
	const text, objects = "k,v,note\n1,10.50,\n2,true,x\n", `[{"v":true,"k":2,"note":"x"},{"k":1,"v":10.5}]`
	for _, files := range [][]string{
		{"a.csv", text, "a.json", objects},
		{"a.csv", text, "a.csv.gz", zipped(t, text), "a.tsv", strings.ReplaceAll(text, ",", "\t")},
		{"csv/a.csv", text, "json/a.json", objects},
		{"sales_CSV/a.csv", text, "sales_JSON/a.json", objects},
	} {
		bothWays(t, func(r *rig, table engine.Table) {
			r.gives(r.through(table, ""), spec.CSV, text, `left out "`+files[2]+`"`)
			if preview, _ := r.previewed(r.through(table, "")); !strings.Contains(fmt.Sprint(preview.Notes), files[2]) {
				t.Errorf("the preview of %s says %q", table.Name, preview.Notes)
			}
		}, files...)
	}
	r := newRig(t)
	r.gives(r.through(r.folder("t", "a.csv", text, "a.zip", zipOf(t, "a.csv", text)), ""), spec.CSV, text, `left out "a.zip/a.csv"`)
	r.gives(r.through(r.folder("t", "a.csv", "city\nUlm\n", "a.parquet", parquetOf(t, []place{{"Ulm"}})), ""), spec.CSV, "city\nUlm\n", "a.parquet")
}

func TestNamesakesThatDifferAreAskedAbout(t *testing.T) {
	const text = "k,v\n1,a\n2,b\n"
	for other, says := range map[string]string{
		`[{"k":1,"v":"a"}]`:                 "one has 2 rows and the other 1",
		`[{"k":1,"v":"b"},{"k":2,"v":"a"}]`: "their cells are not all the same",
	} {
		bothWays(t, func(r *rig, table engine.Table) { r.refuses(r.through(table, ""), fault.Input, says) }, "a.csv", text, "a.json", other)
	}
	r := newRig(t)
	packed := r.table("t.zip", zipOf(t, "csv/a.csv", text, "csv/b.csv", "k,v\n3,c\n", "json/a.json", `[{"k":1,"v":"z"}]`))
	r.refuses(r.through(packed, ""), fault.Input, "*.csv")
	r.gives(r.through(packed, "left-sheet:*.csv"), spec.CSV, text+"3,c\n", "")
}

func TestEqualFilesThatAreNoNamesakesAreStacked(t *testing.T) {
	const text = "k\n1\n"
	r := newRig(t)
	for _, files := range [][]string{
		{"jan/a.csv", text, "feb/a.csv", text},
		{"a.1.csv", text, "a.2.csv", text},
		{"jan.zip", zipOf(t, "a.csv", text), "feb.zip", zipOf(t, "a.csv", text)},
	} {
		r.gives(r.through(r.folder("t", files...), ""), spec.CSV, "k\n1\n1\n", "files with the same rows, which count twice")
	}
}

func TestACopyOfAFileIsLeftOut(t *testing.T) {
	const text = "k\n1\n"
	for _, name := range []string{"jan (1).csv", "jan - Copy.csv", "jan - Kopie (2).csv", "jan copy 2.csv"} {
		bothWays(t, func(r *rig, table engine.Table) {
			r.gives(r.through(table, "left-file-column:from"), spec.CSV, "k,from\n1,jan.csv\n", `left out "`+name)
		}, "jan.csv", text, name, text)
	}
	r := newRig(t)
	r.gives(r.through(r.folder("t", "a (1).csv", text, "a (2).csv", text, "a.csv", text), ""), spec.CSV, text, "is a copy")
	r.gives(r.through(r.folder("t", "a (1).csv", "k\n2\n", "a.csv", text), ""), spec.CSV, "k\n2\n1\n", "")
	r.gives(r.through(r.folder("t", "jan.csv", text, "sales.zip", zipOf(t, "jan.csv", text)), ""), spec.CSV, text, `left out "sales.zip/jan.csv"`)
	r.refuses(r.through(r.folder("t", "sales.csv", text, "sales.parquet/0.parquet", parquetOf(t, []place{{"Ulm"}})), ""), fault.Input, "one table in two formats")
}

func TestAZipFileTellsOfWhatCouldBeAPart(t *testing.T) {
	r := newRig(t)
	packed := r.table("t.zip", zipOf(t, "README.txt", "Hello", "in/a.csv", "k\n1\n", "in/b.txt", "k\n2\n", "out/c.csv", "k\n3\n"))
	r.gives(r.through(packed, ""), spec.CSV, "k\n1\n3\n", `left out "in/b.txt", which could hold rows`)
	r.gives(r.through(packed, "left-sheet:*"), spec.CSV, "k\n1\n2\n3\n", "")
	r.gives(r.through(packed, "left-sheet:in/*"), spec.CSV, "k\n1\n2\n", "")
}

func TestWhatIsPassedOverIsNamedIfItCouldBeATable(t *testing.T) {
	const text = "k\n1\n"
	r := newRig(t)
	paths := []string{"_feb.csv", "_old/x.csv", "_SUCCESS", ".a.csv.crc", ".DS_Store", "__MACOSX/._a.csv", ".git/config"}
	folder := r.folder("t", "a.csv", text)
	for _, name := range engine.FolderLeftOut(paths) {
		folder.LeftOut = append(folder.LeftOut, "t/"+name)
	}
	files := []string{"a.csv", text}
	for _, path := range paths {
		files = append(files, path, "k\n2\n")
	}
	packed := r.table("t.zip", zipOf(t, files...))
	for says, table := range map[string]engine.Table{`left out "_feb.csv", "_old", as`: folder, `left out "_feb.csv", "_old/x.csv", as`: packed} {
		r.gives(r.through(table, ""), spec.CSV, text, says)
		if preview, _ := r.previewed(r.through(table, "")); !strings.Contains(fmt.Sprint(preview.Notes), says) {
			t.Errorf("the preview of %s says %q", table.Name, preview.Notes)
		}
	}
	r.gives(r.through(packed, "left-sheet:_feb.csv"), spec.CSV, "k\n2\n", "")
	r.gives(r.through(r.table("t.zip", zipOf(t, "_export/a.csv", text)), ""), spec.CSV, text, "")
}

func TestColumnsFromPaths(t *testing.T) {
	for name, c := range map[string]struct {
		files         []string
		choices, want string
	}{
		"folders":     {[]string{"_day=a/0.csv", "k\n1\n", "_day=b~/0.csv", "k\n2\n"}, "", "k,_day\n1,a\n2,b~\n"},
		"own column":  {[]string{"K=7/0.csv", "k\n1\n"}, "", "k\n1\n"},
		"a sheet":     {[]string{"year=2025/0.xlsx", sheetWith(t, false, 7)}, "", "k,v,year\n1,7,2025\n"},
		"files":       {[]string{"a.csv", "k\n1\n", "in/b.csv", "k\n2\n"}, "left-file-column:from", "k,from\n1,a.csv\n2,in/b.csv\n"},
		"both":        {[]string{"d=1/a.csv", "k\n1\n"}, "left-file-column:from", "k,d,from\n1,1,d=1/a.csv\n"},
		"no header":   {[]string{"a.csv", "1,x\n", "b.csv", "2,y\n"}, "left-file-column:from left-no-header:true right-no-header:true", "1,x,a.csv\n2,y,b.csv\n"},
		"last commas": {[]string{"a.csv", "k,v,\n1,x,\n"}, "left-file-column:from", "k,v,from\n1,x,a.csv\n"},
		"all formats": {[]string{"a.csv", "city\nUlm\n", "b.json", `[{"city":"Hof"}]`, "c.parquet", parquetOf(t, []place{{"Aue"}})},
			"left-file-column:from", "city,from\nUlm,a.csv\nHof,b.json\nAue,c.parquet\n"},
	} {
		t.Run(name, func(t *testing.T) {
			bothWays(t, func(r *rig, table engine.Table) {
				job := r.through(table, c.choices)
				if got, _ := r.written(job, spec.CSV); got != c.want {
					t.Errorf("%s gives %q, want %q", table.Name, got, c.want)
				}
				if preview, got := r.previewed(job); len(preview.Rows) == 0 || !strings.HasPrefix(c.want, got) {
					t.Errorf("the preview of %s is %q (%v), want the start of %q", table.Name, got, preview.Fault, c.want)
				}
			}, c.files...)
		})
	}
}

func TestTheFileColumnIsAColumnLikeAnyOther(t *testing.T) {
	r := newRig(t)
	const choice = "left-file-column:from "
	r.gives(r.through(r.table("in/a.csv", "k\n1\n"), choice), spec.CSV, "k,from\n1,a.csv\n", "")
	r.gives(r.through(r.folder("t", "a.zip", zipOf(t, "b.csv", "k\n1\n")), choice), spec.CSV, "k,from\n1,a.zip/b.csv\n", "")
	r.gives(r.through(r.folder("t", "7", `{"k":1}`), choice), spec.JSONL, `{"k":1,"from":"7"}`+"\n", "")
	r.refuses(r.through(r.folder("t", "a.csv", "k\n1\n", "b.csv", "k,From\n1,x\n"), choice), fault.Column, `a column "from" already`)

	table := r.folder("t", "a.csv", "k\n1\n", "b.csv", "k;v\n2;x\n")
	job := r.through(table, choice)
	job.Options.LeftFiles = []spec.FileReading{{File: "b.csv", Reading: spec.Reading{Separator: ";"}}}
	r.gives(job, spec.CSV, "k,v,from\n1,,a.csv\n2,x,b.csv\n", "")
	if _, got := r.previewed(job); got != "k,v,from\n1,,a.csv\n" {
		t.Errorf("the preview is %q", got)
	}

	months := r.table("months.csv", "from,month\na.csv,Jan\nb.csv,Feb\n")
	job = engine.Job{Left: table, Right: months, Options: parseChoices(t, choice)}
	if candidates := must(r.SuggestKeys(t.Context(), job, 0))(t); len(candidates) == 0 || candidates[0].Pair.Left != "from" {
		t.Errorf("the keys suggested are %v", candidates)
	}
	job = engine.Job{Left: r.folder("t", "a.csv", "1\n", "b.csv", "2\n"), Right: r.table("keys.csv", "k\n2\n"), Then: []engine.Table{months},
		Options: parseChoices(t, choice+"left-no-header:true on:1 how:inner then on:from keep:month")}
	r.gives(job, spec.CSV, "month\nFeb\n", "")
}

func TestAPartialPreviewKeepsTheFileColumnLast(t *testing.T) {
	r := newRig(t)
	job := r.through(r.folder("t", "a.json", `[{"k":1}]`, "b.json", `[{"k":2}]`), "left-file-column:from")
	preview, _ := r.previewed(job)
	whole := preview.Completed([]string{"k", "late", "from"})
	if names := engine.Names(whole.Columns); !slices.Equal(names, []string{"k", "late", "from"}) || !slices.Equal(whole.Rows[0], []string{"1", "", "a.json"}) {
		t.Errorf("got %q and %q", names, whole.Rows)
	}
}

func TestNamesInAZipFileCanBeTyped(t *testing.T) {
	unicodePath := func(of, name string) []byte {
		field := binary.LittleEndian.AppendUint16([]byte{0x75, 0x70}, uint16(5+len(name)))
		return append(binary.LittleEndian.AppendUint32(append(field, 1), crc32.ChecksumIEEE([]byte(of))), name...)
	}
	for name, header := range map[string]zip.FileHeader{
		"CP437":                {Name: "M\x81ller.csv", NonUTF8: true},
		"UTF-8 without a flag": {Name: "Müller.csv", NonUTF8: true},
		"decomposed":           {Name: "Mu\u0308ller.csv"},
		"in the extra field":   {Name: "M_ller.csv", Extra: unicodePath("M_ller.csv", "Müller.csv")},
		"renamed since":        {Name: "Müller.csv", Extra: unicodePath("old.csv", "öld.csv")},
	} {
		t.Run(name, func(t *testing.T) {
			var packed bytes.Buffer
			archive := zip.NewWriter(&packed)
			must(io.WriteString(must(archive.Create("a.csv"))(t), "other\n1\n"))(t)
			must(io.WriteString(must(archive.CreateHeader(&header))(t), "k\n1\n"))(t)
			if err := archive.Close(); err != nil {
				t.Fatal(err)
			}
			r := newRig(t)
			for _, typed := range []string{"Müller.csv", "Mu\u0308ller.csv"} {
				r.gives(r.through(r.table("t.zip", packed.String()), "left-file-column:from left-sheet:"+typed), spec.CSV, "k,from\n1,Müller.csv\n", "")
			}
		})
	}
}

// Allocations stand in for work.
func TestManyFilesCostInProportion(t *testing.T) {
	var objects [2]uint64
	for i, count := range []int{100, 1000} {
		var files []string
		for file := range count {
			files = append(files, fmt.Sprintf("day=%d/a.csv", file), fmt.Sprintf("k\n%d\n", file))
		}
		r := newRig(t)
		job := r.through(r.table("t.zip", zipOf(t, files...)), "left-file-column:from")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		text := r.export(r.run(job), spec.CSV)
		runtime.ReadMemStats(&after)
		objects[i] = after.Mallocs - before.Mallocs
		if rows := strings.Count(text, "\n") - 1; rows != count {
			t.Errorf("%d files give %d rows", count, rows)
		}
	}
	if objects[1] > 15*objects[0] {
		t.Errorf("ten times the files take %d allocations for %d", objects[1], objects[0])
	}
}

func TestASubfolderIsNamedEvenIfItHoldsPartitions(t *testing.T) {
	const text = "k\n1\n"
	r := newRig(t)
	if note := r.folder("t", "y=1/m=1/a.csv", text).SubfolderNote(); note != "" {
		t.Errorf("partitions alone get the note %q", note)
	}
	if note := r.folder("t", "m=1/a.csv", text, "backup/m=1/a.csv", text).SubfolderNote(); note != `t includes 1 file from 1 subfolder: "backup".` {
		t.Errorf("got %q", note)
	}
}
