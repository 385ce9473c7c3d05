package engine_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// readsAs demands a table's rows in a run, and as many rows and columns in its preview if that shows them all.
func (r *rig) readsAs(table engine.Table, choices, want, says string) {
	r.t.Helper()
	job := r.through(table, choices)
	r.gives(job, spec.CSV, want, says)
	preview := must(r.Preview(r.t.Context(), job, spec.Left))(r.t)
	if preview.Fault != nil || len(preview.Rows) == 0 || !strings.Contains("\n"+want, "\n"+preview.Rows[0][0]+",") ||
		len(preview.Columns) != strings.Count(want[:strings.Index(want, "\n")], ",")+1 {
		r.t.Errorf("the preview has %v, %v, %v", preview.Columns, preview.Rows, preview.Fault)
	}
}

func TestTheLayoutsOfJSON(t *testing.T) {
	const a, b, clean = `{"k":"a","n":1}`, `{"k":"b","n":2}`, "k,n\na,1\nb,2\n"
	const both, labelled = "[" + a + "," + b + "]", "index,k,n\n7,a,1\n3,b,2\n"
	for name, c := range map[string]struct{ file, text, choices, want, says string }{
		"arrays":           {text: `[["k","n"],["a",1],["b",2]]`},
		"lines of arrays":  {file: "t.txt", text: "[\"k\",\"n\"]\n[\"a\",1]\n[\"k\",\"n\"]\n[\"b\",2]\n", says: "line 3: a row that repeats"},
		"no header":        {text: `[["a",1],["b",2]]`, choices: "left-no-header:true", want: "column_1,column_2\na,1\nb,2\n"},
		"a doubted header": {text: `[["a",1],["b",2]]`, want: "a,1\nb,2\n", says: "read as the header"},
		"a short array":    {text: `[["k","n"],["a"]]`, want: "k,n\na,\n", says: "padded"},
		"paging first":     {text: `[{"page":1},` + both + `]`},
		"pages":            {text: `[{"page":1,"items":[` + a + `],"z":null},{"items":[],"page":2},{"items":[` + b + `]}]`, choices: "left-sheet:items"},
		"pages on lines":   {text: `{"data":[` + a + `],"next":2}` + "\n" + `{"data":[` + b + `],"next":null}`, says: "of each page"},
		"arrays of rows":   {text: `[[],[` + a + `],[` + b + `]]`},
		"orders":           {text: `[{"id":1,"items":[{}]},{"id":2,"items":[]}]`, want: "id,items\n1,[{}]\n2,[]\n"},
		"one line":         {file: "t.ndjson", text: `{"no":1,"items":[{}]}`, want: "no,items\n1,[{}]\n"},
		"errors":           {text: `{"errors":[{"m":1}],"data":{"orders":` + both + `}}`},
		"one resource":     {text: `{"data":` + a + `,"included":[` + b + `]}`, want: "k,n\na,1\n"},
		"by column":        {text: `{"k":{"0":"a","1":"b"},"n":{"1":2,"0":1}}`},
		"sparse columns":   {text: `{"k":{"1":"b"},"n":{"0":1,"1":2}}`, want: "k,n\n,1\nb,2\n"},
		"an index":         {text: `{"k":{"7":"a","3":"b"},"n":{"7":1,"3":2}}`, want: labelled},
		"an index of text": {text: `{"k":{"x":"a","y":"b"},"n":{"x":1,"y":2}}`, want: "index,k,n\nx,a,1\ny,b,2\n"},
		"by row":           {text: `{"7":` + a + `,"3":` + b + `}`, want: labelled},
		"chosen by row":    {text: `{"x":` + a + `,"y":` + b + `}`, choices: "left-sheet:by-row", want: "index,k,n\nx,a,1\ny,b,2\n"},
		"split":            {text: `{"columns":["k","n"],"index":[0,1],"data":[["a",1],["b",2]]}`},
		"split with index": {text: `{"columns":["k","n"],"index":[7,3],"data":[["a",1],["b",2]]}`, want: labelled},
		"table":            {text: `{"schema":{"fields":[{"name":"k"}]},"data":` + both + `}`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.readsAs(r.table(cmp.Or(c.file, "t.json"), c.text), c.choices, cmp.Or(c.want, clean), c.says)
		})
	}
}

func TestAPartWithOneRowIsNoWrapper(t *testing.T) {
	const want = "id,items\n1,[{}]\n2,[]\n3,[]\n"
	for _, files := range [][]string{
		{"a.json", `{"id":1,"items":[{}]}`, "b.json", `{"id":2,"items":[]}`, "c.json", `{"id":3,"items":[]}`},
		{"a.json", `{"id":1,"items":[{}]}`, "b.json", `{"id":2,"items":[]}` + "\n" + `{"id":3,"items":[]}`},
	} {
		r := newRig(t)
		r.readsAs(r.folder("t", files...), "", want, "")
		r.readsAs(r.table("t.zip", zipOf(t, files...)), "", want, "")
	}
	r := newRig(t)
	files := []string{"a.json", `{"no":1,"items":[{}]}`, "b.json", `{"no":2,"items":[]}` + "\n" + `{"no":3,"items":[]}`}
	r.readsAs(r.folder("t", files...), "", strings.Replace(want, "id", "no", 1), "")
	r.readsAs(r.table("t.zip", zipOf(t, files...)), "", strings.Replace(want, "id", "no", 1), "")
	r.readsAs(r.folder("t", "a.json", `{"data":[{"k":1,"n":2}]}`, "b.json", `{"data":[]}`), "", "k,n\n1,2\n", "b.json has no rows")
}

func TestPagesThatFailedOrAreEmpty(t *testing.T) {
	const page, want = `{"data":[{"k":1,"n":2}],"errors":[],"next":2}`, "k,n\n1,2\n"
	r := newRig(t)
	for other, says := range map[string]string{
		`{"data":null,"error":{"message":"Slow down"}}`: `b.json reports errors in "error"`,
		`{"data":[],"error":"Slow down"}`:               `b.json reports errors in "error"`,
		`{"data":[],"error":null}`:                      "b.json has no rows",
		`[{"page":2},null]`:                             "b.json has no rows",
	} {
		r.readsAs(r.folder("t", "a.json", page, "b.json", other), "", want, says)
	}
	r.readsAs(r.folder("t", "a.json", page, "b.json", `{"kind":"list"}`), "left-sheet:data", want, "b.json has no rows")
	r.readsAs(r.folder("t", "a.json", `{"list":{"row":{"k":1,"n":2}}}`, "b.json", `{"list":{"row":[]}}`), "left-sheet:list.row", want, "")
	r.readsAs(r.table("t.json", `{"data":[{"k":1,"n":2}],"errors":[{"m":1}]}`), "", want, "rows may be missing")
	r.readsAs(r.table("t.jsonl", page+"\n"+`{"errors":[{"m":1}],"data":[]}`), "", want, "line 2: this page reports errors (1 such page")
	r.readsAs(r.table("t.json", `{"orders":[],"refunds":[{"k":1,"n":2}]}`), "", want, `as "orders" is empty`)
}

func TestAQuestionOnOneFileOffersTheArrayOfTheOthers(t *testing.T) {
	for _, other := range []string{`{"orders":[],"refunds":[{"k":9}]}`, `{"refunds":[{"k":9}],"orders":[]}`} {
		r := newRig(t)
		job := r.through(r.folder("t", "a.json", `{"orders":[{"k":1}]}`, "b.json", other), "")
		_, err := r.Run(t.Context(), job)
		if err == nil || job.Options.Apply(fault.From(err).Remedies[0]) != nil {
			t.Fatalf("%s: got %v", other, err)
		}
		r.gives(job, spec.CSV, "k\n1\n", "")
	}
}

func TestLayoutsOfJSONAcrossSplits(t *testing.T) {
	each := func(pattern, between string) string {
		rows := make([]string, 30_000)
		for i := range rows {
			rows[i] = fmt.Sprintf(pattern, i)
		}
		return strings.Join(rows, between)
	}
	for _, text := range []string{
		`[["k","n"],` + each(`["row number %[1]d",%[1]d]`, ",") + "]",
		each(`{"page":1,"data":[{"k":"row number %[1]d","n":%[1]d}],"links":[{"k":0}]}`, "\n"),
		"[" + each(`[{"k":"row number %[1]d","n":%[1]d}]`, ",") + "]",
		`{"k":{` + each(`"%[1]d":"row number %[1]d"`, ",") + `},"n":{` + each(`"%[1]d":%[1]d`, ",") + "}}",
	} {
		r := newRig(t)
		r.isolate(1 << 10)
		r.gives(r.through(r.table("t.json", text), ""), spec.JSONL, each(`{"k":"row number %[1]d","n":%[1]d}`, "\n")+"\n", "")
	}
}

func TestJSONInDoubtOrPastALimit(t *testing.T) {
	long := `"` + strings.Repeat("x", 33<<20) + `"`
	ownNames := lines(`{"k":0}`, 16_000, func(i int) string { return fmt.Sprintf(`{"k":%d,"c%[1]d":1}`, i) })
	for _, c := range []struct {
		text  string
		kind  fault.Kind
		words string
	}{
		{`{"data":null,"errors":[{"k":1}]}`, fault.Input, `no rows in "data"`},
		{`{"data":{"orders":[]},"errors":[{"k":1}]}`, fault.Input, `no rows in "data.orders"`},
		{`{"data":[],"included":[{"k":1}]}`, fault.Input, "no rows"},
		{`{"result":{"orders":[{"k":1},{"k":2},{"k":3}]},"fees":[{"k":9}]}`, fault.Input, "several arrays"},
		{`{"id":1,"items":[{"k":1}]}`, fault.Input, "may be a row"},
		{`{"tags":{"x":[],"y":[{"k":1}]}}`, fault.Input, "an object of objects"},
		{"[[\"k\"],\n[1,2]]", fault.Input, "line 2: this row has more values"},
		{`{"` + strings.Repeat("n", 200_000) + `":{"a":1}}`, fault.Limit, "limit of 4,096 bytes"},
		{ownNames, fault.Limit, "names of their own"},
		{`{"k":` + long + "}\n{}", fault.Limit, "32 MB"},
		{`[["k"],[` + long + "]]", fault.Limit, "32 MB"},
		{`{"k":{"0":` + long + "}}", fault.Limit, "32 MB"},
	} {
		r := newRig(t)
		r.refuses(r.through(r.table("t.json", c.text), ""), c.kind, c.words)
	}
}

func TestJSONThatNamesItsColumnsNeedsNoRows(t *testing.T) {
	for _, text := range []string{`[["k","n"]]`, `{"k":{},"n":{}}`, `{"columns":["k","n"],"index":[],"data":[]}`} {
		r := newRig(t)
		r.gives(r.through(r.table("t.json", text), ""), spec.CSV, "k,n\n", "")
		r.gives(r.through(r.folder("t", "a.json", text, "b.json", `{"k":1,"n":2}`), "sort:k"), spec.CSV, "k,n\n1,2\n", "")
	}
}
