package engine_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// folder makes a table of files, whose names and texts alternate.
func (r *rig) folder(name string, files ...string) engine.Table {
	table := engine.Table{Name: name}
	for i := 0; i < len(files); i += 2 {
		table.Files = append(table.Files, r.table(name+"/"+files[i], files[i+1]).Files...)
	}
	return table
}

// zipOf packs files, whose names and texts alternate.
func zipOf(t *testing.T, files ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		must(io.WriteString(must(archive.Create(files[i]))(t), files[i+1]))(t)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestFilesAreStackedByColumnName(t *testing.T) {
	const first = "k,a\n1,x\n"
	for name, c := range map[string]struct{ second, want, says string }{
		"another order":    {"a,k\ny,2\n", "k,a\n1,x\n2,y\n", ""},
		"another spelling": {" A;K\ny;2\n", "k,a\n1,x\n2,y\n", ""},
		"a column more":    {"k,b,a\n2,z,y\n", "k,a,b\n1,x,\n2,y,z\n", `t/1 lacks "b"`},
		"a column less":    {"k\n2\n", "k,a\n1,x\n2,\n", `t/2 lacks "a"`},
		"JSON":             {`{"b":null,"k":2}`, "k,a,b\n1,x,\n2,,\n", `t/2 lacks "a"`},
		"Parquet":          {parquetOf(t, []struct{ A, K string }{{"y", "2"}}), "k,a\n1,x\n2,y\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			table := r.folder("t", "1", first, "2", c.second)
			r.gives(r.through(table, ""), spec.CSV, c.want, c.says)
			r.gives(engine.Job{Left: r.table("keys.csv", "k\n1\n2\n"), Right: table, Options: parseChoices(t, "on:k")}, spec.CSV, c.want, c.says)
		})
	}
	r := newRig(t)
	r.gives(r.through(r.folder("t", "1", first, "2", "a,k,a\ny,2,z\n"), ""), spec.CSV, "k,a,a\n1,x,\n2,y,z\n", `t/1 lacks "a"`)
	r.refuses(r.through(r.folder("t", "1", first, "2", "p,q\n2,y\n"), ""), fault.Input, "its columns are not those of t/1")
}

func TestTablesInAZipFile(t *testing.T) {
	const clean = "city\nUlm\nHof\n"
	for name, c := range map[string]struct{ text, choices, says string }{
		"one":            {text: zipOf(t, "data/t.csv", clean)},
		"with litter":    {text: zipOf(t, "__MACOSX/._t.csv", "\x00", ".DS_Store", "\x00", "README.md", "# Data", "t.csv", clean), says: `left out "README.md"`},
		"parts":          {text: zipOf(t, "b.csv", "city\nHof\n", "a.csv", "city\nUlm\n")},
		"chosen":         {text: zipOf(t, "a.csv", "k\n1\n", "in/b.csv", clean), choices: "left-sheet:b.csv"},
		"gzip of UTF-16": {text: zipOf(t, "t.csv.gz", zipped(t, encoded(t, "\ufeff"+clean, "utf-16le")))},
		"JSON":           {text: zipOf(t, "t.json", `[{"city":"Ulm"},{"city":"Hof"}]`)},
		"Parquet":        {text: zipOf(t, "t.parquet", parquetOf(t, []place{{"Ulm"}, {"Hof"}}))},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.gives(r.through(r.table("t.zip", c.text), c.choices), spec.CSV, clean, c.says)
		})
	}
}

func TestZipFilesThatAreRefused(t *testing.T) {
	sound := zipOf(t, "t.csv", "k\n1\n")
	// changed alters the entry in the zip file's directory.
	changed := func(offset int, bytes string) string {
		at := strings.Index(sound, "PK\x01\x02") + offset
		return sound[:at] + bytes + sound[at+len(bytes):]
	}
	for _, c := range []struct {
		text  string
		kind  fault.Kind
		words string
	}{
		{zipOf(t), fault.Input, "holds no file"},
		{zipOf(t, "a.pdf", "%PDF-"), fault.Input, `no table, only "a.pdf"`},
		{zipOf(t, "a.csv", "k,a\n1,x\n", "b.csv", "k,b\n1,y\n"), fault.Input, `"a.csv" and "b.csv" have different columns`},
		{zipOf(t, "inner", sound), fault.Input, "a zip file inside a zip file"},
		{sound[:len(sound)-30], fault.Input, "the zip file is damaged"},
		{sound[:len(sound)-6] + "\xff\x7f\x00\x00\x00\x00", fault.Input, "damaged"},
		{changed(8, "\x09"), fault.Input, "encrypted"},
		{changed(10, "\x0e"), fault.Input, "another method than deflate"},
		{changed(16, "\x00"), fault.Input, "damaged"},
		{changed(24, "\x00\x00\x00\xf0"), fault.Limit, "inflates past the limit"},
	} {
		r := newRig(t)
		r.refuses(r.through(r.table("t.zip", c.text), ""), c.kind, c.words)
	}
}
