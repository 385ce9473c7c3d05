package engine_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// through is a job that gives a table back as it is read.
func (r *rig) through(table engine.Table, choices string) engine.Job {
	return engine.Job{Left: table, Right: r.table("none.csv", "k\n"), Options: parseChoices(r.t, "on:1 how:anti "+choices)}
}

// written runs a job, and returns its result in a format with all that was said.
func (r *rig) written(job engine.Job, format spec.Format) (text, said string) {
	r.t.Helper()
	result := r.run(job)
	defer result.Close()
	remarks := append(result.Report.Notes, result.Report.Warnings...)
	var saved strings.Builder
	for _, output := range must(result.Export(r.t.Context(), format, nil))(r.t) {
		if err := result.Save(&saved, output); err != nil {
			r.t.Fatal(err)
		}
		remarks = append(remarks, output.Warnings...)
	}
	return saved.String(), strings.Join(remarks, "\n")
}

// gives demands a job's result in a format, and some words in what was said.
func (r *rig) gives(job engine.Job, format spec.Format, want, says string) {
	r.t.Helper()
	if got, said := r.written(job, format); got != want || !strings.Contains(said, says) {
		r.t.Errorf("got %.600q, saying %q\nwant %.600q, saying %q", got, said, want, says)
	}
	r.wantEmptyStore()
}

func TestJSONAsPeopleSaveIt(t *testing.T) {
	const ann, zoe, clean = `{"name":"Ann","age":7}`, `{"name":"Zoë","age":9}`, "name,age\nAnn,7\nZoë,9\n"
	const array = "[" + ann + "," + zoe + "]"
	for name, c := range map[string]struct{ file, text, choices, want, says string }{
		"lines":                 {text: ann + "\n" + zoe + "\n"},
		"lines in a .json":      {file: "t.json", text: ann + "\n" + zoe},
		"lines in a .txt":       {file: "t.txt", text: ann + "\n" + zoe},
		"BOM, CRLF and gaps":    {text: "\ufeff\r\n" + ann + "\r\n\r\n" + zoe + "\r\n"},
		"objects back to back":  {text: ann + zoe},
		"array":                 {text: array},
		"indented array":        {text: "[\n  {\n    \"name\": \"Ann\",\n    \"age\": 7\n  },\n  {\n    \"age\": 9,\n    \"name\": \"Zo\\u00eb\"\n  }\n]\n"},
		"outer object":          {file: "t.json", text: `{"page":{"n":1},"tags":["a"],"rows":` + array + `}`, says: `the array "rows"`},
		"array two levels down": {file: "t.json", text: `{"data":{"people":` + array + `}}`, says: `"data.people"`},
		"chosen array":          {file: "t.json", text: `{"pets":[{"x":1}],"people":` + array + `}`, choices: "left-sheet:people"},
		"gzip":                  {file: "t.json.gz", text: zipped(t, array)},
		"UTF-16":                {text: encoded(t, "\ufeff"+array, "utf-16le")},
		"windows-1252":          {text: encoded(t, array, "windows-1252"), choices: "left-encoding:latin1"},
		"one object":            {file: "t.json", text: ann, want: "name,age\nAnn,7\n", says: "gives one row"},
		"numbers as spelled":    {text: `{"a":1.50,"b":1E+3,"c":-0,"d":12345678901234567890123,"e":NaN}`, want: "a,b,c,d,e\n1.50,1E+3,-0,12345678901234567890123,NaN\n"},
		"nesting":               {text: `{"k":1,"a":{"b":{"c":true},"d":[1, {"e": "x y"}],"f":{}}}`, want: "k,a.b.c,a.d,a.f\n1,true,\"[1,{\"\"e\"\":\"\"x y\"\"}]\",\n"},
		"null, then an object":  {text: `{"k":1,"a":null}` + "\n" + `{"k":2,"a":{"b":3}}`, want: "k,a.b\n1,\n2,3\n"},
		"a later column":        {text: `{"k":1}` + "\n" + `{"z":2,"k":3}`, want: "k,z\n1,\n3,2\n"},
		"a name twice":          {text: `{"k":1,"a.b":2,"a":{"b":3}}`, want: "k,a.b,a.b\n1,2,3\n"},
		"a row of nulls":        {text: `{"k":1}` + "\n" + `{"k":null}` + "\n{}", want: "k\n1\n\"\"\n\"\"\n"},
		"a row like the header": {text: `{"k":"k","v":"v"}`, want: "k,v\nk,v\n"},
		"escapes":               {text: `{"k":"a\"b\\c\/\n\ud83d\ude00\ud83d"}`, want: "k\n\"a\"\"b\\c/\n😀\ufffd\"\n"},
		"CSV that starts so":    {file: "t.csv", text: "[id],{x}\n1,2\n", want: "[id],{x}\n1,2\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if c.want == "" {
				c.want = clean
			}
			if c.file == "" {
				c.file = "t.jsonl"
			}
			r.gives(r.through(r.table(c.file, c.text), c.choices), spec.CSV, c.want, c.says)
		})
	}
}

func TestJSONThatIsRefused(t *testing.T) {
	wide := "{" + strings.ReplaceAll(strings.TrimSpace(lines(`"k":0`, 17_000, func(i int) string { return fmt.Sprintf(`"c%d":1`, i) })), "\n", ",") + "}"
	for _, c := range []struct {
		text  string
		kind  fault.Kind
		words string
	}{
		{"{\"k\":1}\n{\"k\":2\n{\"k\":3}\n", fault.Input, "line 3: the JSON is broken"},
		{"[{\"k\":1},\n{\"k\":2", fault.Input, "line 2: the JSON ends before"},
		{`[{"k":1}`, fault.Input, "ends before all its brackets are closed"},
		{`{'k':1}`, fault.Input, "a name in double quotes"},
		{`{"k":"C:\users"}`, fault.Input, "a valid escape"},
		{`[1,2]`, fault.Input, "no JSON object"},
		{"// May\n[\n {\"k\":1}]", fault.Input, `starts with "// May", which is no JSON`},
		{`[]`, fault.Input, "empty"},
		{`{"a":[{"k":1}],"b":[{"k":2}]}`, fault.Input, `several arrays of objects: "a", "b"`},
		{`{"mrjoin_recipe":1,"on":[{"left":"k","right":"k"}]}`, fault.Input, "a recipe of mrjoin"},
		{"{\"k\":1}\n{\"k\":\"caf\xe9\"}", fault.Encoding, "line 2"},
		{"{\"k\":1}\n{\"k\":" + strings.Repeat("[", 1e6), fault.Limit, "deeper than the limit of 64"},
		{"{\"k\":1}\n" + strings.Repeat(`{"k":`, 1e6), fault.Limit, "deeper than the limit of 64"},
		{wide, fault.Limit, "16,384 columns"},
	} {
		r := newRig(t)
		r.refuses(r.through(r.table("t.json", c.text), ""), c.kind, c.words)
	}
}

func TestAMissingColumnOfJSONIsNotBlamedOnItsHeader(t *testing.T) {
	r := newRig(t)
	_, err := r.Run(t.Context(), r.job(`[{"k":1}]`, "k\n1\n", spec.Options{On: []spec.KeyPair{{Left: "id", Right: "k"}}}))
	if known := fault.From(err); err == nil || !strings.HasSuffix(err.Error(), `Its columns are: "k".`) || len(known.Remedies) > 0 {
		t.Errorf("got %v", err)
	}
}

// randomObjects have strings that look like seams, and columns that come late.
func randomObjects(random *rand.Rand, count int) (objects []map[string]any) {
	values := []any{nil, "", "x", "7", "true", "[1]", "a,\"b\"\n", "é😀", `},{"n":`, "\n{", 7, 1.5, true, []any{}, slices.Repeat([]any{map[string]any{"n": "\n"}}, 20)}
	for n := range count {
		object := map[string]any{"n": n}
		for column := range 1 + 6*n/count {
			if random.IntN(4) > 0 {
				object[fmt.Sprint("v", column)] = values[random.IntN(len(values))]
			}
		}
		objects = append(objects, object)
	}
	return objects
}

func TestJSONComesBackAsItWasFromAnySplits(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	objects := randomObjects(random, 12_000)
	var asLines strings.Builder
	for _, object := range objects {
		asLines.Write(append(must(json.Marshal(object))(t), '\n'))
	}
	for name, text := range map[string]string{"lines": asLines.String(), "array": string(must(json.Marshal(objects))(t)),
		"indented": string(must(json.MarshalIndent(map[string]any{"rows": objects}, "", " "))(t))} {
		for choices, chunk := range map[string]int{"strategy:reduce": 1 << 10, "split-size:100000 sort:n": 64 << 10} {
			r := newRig(t)
			r.isolate(chunk)
			saved, _ := r.written(r.through(r.table("t.json", text), choices), spec.JSON)
			var got []map[string]any
			if err := json.Unmarshal([]byte(saved), &got); err != nil || len(got) != len(objects) {
				t.Fatalf("%s, %s: %d rows, %v", name, choices, len(got), err)
			}
			for n, object := range got {
				for column, value := range object {
					if a, b := must(json.Marshal(value))(t), must(json.Marshal(objects[n][column]))(t); string(a) != string(b) || len(object) != 7 {
						t.Fatalf("%s, %s: row %d is %v, want %v", name, choices, n, object, objects[n])
					}
				}
			}
		}
	}
}

func TestJSONLinesSplitAcrossWorkersAndKeepTheirLineNumbers(t *testing.T) {
	r := newRig(t)
	counts := r.countTasks()
	text := lines(`{"k":0}`, 5000, func(i int) string { return fmt.Sprintf(`{"k":%d,"note":"%0200d"}`, i+1, 0) })
	r.run(r.through(r.table("t.jsonl", text), "")).Close()
	if counts["convert-json"] < 4 {
		t.Errorf("the tasks were %v", counts)
	}
	r.refuses(r.through(r.table("t.jsonl", text+"\n{\"k\":oops}\n"), ""), fault.Input, "line 5003")
	r.refuses(r.through(r.table("t.jsonl", text+"\n{\"k\":\"x\"}\n"), "total:sum:k"), fault.Value, `"x"`)
}
