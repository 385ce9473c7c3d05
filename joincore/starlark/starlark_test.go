package starlark_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/local"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	_ "mrjoin/joincore/starlark"
)

const people = "name,town\nAnn,Ulm\nBo,Hof\nCy,Ulm\n"

// run returns the rows of a program on one file, each joined with commas, in order.
func run(t *testing.T, name, content, code string, options spec.Options) ([]string, *report.Report, error) {
	t.Helper()
	machine := local.New(0)
	t.Cleanup(func() { _ = machine.Close() })
	file, _ := machine.Store.Create(name)
	if _, err := io.WriteString(file, content); err != nil || file.Close() != nil {
		t.Fatal("cannot store", name, err)
	}
	job := engine.Job{Left: engine.Table{Name: name, Files: []engine.File{{Name: name, Blob: name}}}, Options: options}
	result, err := machine.RunProgram(t.Context(), job, spec.Program{Code: code}, nil)
	if err != nil {
		return nil, nil, err
	}
	defer result.Close()
	rows, err := result.Rows(t.Context(), 0, 1000)
	var lines []string
	for _, row := range rows {
		lines = append(lines, strings.Join(row, ","))
	}
	slices.Sort(lines)
	return lines, &result.Report, err
}

const countTowns = `
def map(table, row):
    emit(row["town"], 1)
def combine(key, values):
    emit(key, sum(values))
def reduce(key, values):
    write(key, sum(values))
`

func TestAProgramRunsOnSplitsAndPartitions(t *testing.T) {
	var text strings.Builder
	text.WriteString("name,town\n")
	for i := range 30_000 {
		fmt.Fprintf(&text, "\"person\n%d\",town%d\n", i, i%3)
	}
	rows, told, err := run(t, "people.csv", text.String(), countTowns, spec.Options{Mappers: 2, Reducers: 3, SplitSize: 100_000})
	if err != nil || !slices.Equal(rows, []string{"town0,10000", "town1,10000", "town2,10000"}) {
		t.Fatal(rows, err)
	}
	if c := told.Counters; told.Plan.MappersRun < 5 || c.MapOutputRecords != 30_000 || c.ReduceInputRecords != 3*int64(told.Plan.MappersRun) {
		t.Errorf("%d mappers counted %+v", told.Plan.MappersRun, c)
	}
	_, _, err = run(t, "people.csv", text.String(), "def map(table, row):\n    write(1 // (29000 - int(row['name'][7:])))", spec.Options{SplitSize: 100_000})
	if want := "which is line 58002 of people.csv"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAProgramReadsEveryFormat(t *testing.T) {
	var columnar bytes.Buffer
	if err := parquet.Write(&columnar, []struct {
		Town string `parquet:"town"`
	}{{"Ulm"}, {"Hof"}, {"Ulm"}}); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{"a.parquet": columnar.String(), "a.tsv": "\ufeff" + strings.ReplaceAll(people, ",", "\t"),
		"a.json": `[{"town": "Ulm"}, {"town": "Hof"}, {"town": "Ulm"}]`, "a.jsonl": "{\"town\": \"Ulm\"}\n{\"town\": \"Hof\"}\n{\"town\": \"Ulm\"}\n"} {
		if rows, _, err := run(t, name, content, countTowns, spec.Options{}); err != nil || !slices.Equal(rows, []string{"Hof,1", "Ulm,2"}) {
			t.Errorf("%s gives %q, %v", name, rows, err)
		}
	}
}

func TestValuesTravelAsCopies(t *testing.T) {
	rows, _, err := run(t, "people.csv", people, `
def sample():
    return [None, True, -3, 1 << 80, 0.5, "é,\"", (1, [2]), {"a": {1: ()}}]
def map(table, row):
    value = sample()
    emit("", value)
    value.clear()
def reduce(key, values):
    write(values == [sample()] * 3, None, round(2.567, 2), round(2.5))
`, spec.Options{})
	if err != nil || !slices.Equal(rows, []string{"True,null,2.57,2"}) {
		t.Error(rows, err)
	}
}

func TestMistakesAndRunawaysNameTheirLine(t *testing.T) {
	const inMap, reducer = "def map(table, row):\n    ", "\ndef reduce(key, values):\n    write(key)"
	for _, c := range []struct {
		code string
		kind fault.Kind
		line int64
		want string
	}{
		{inMap + "write(row['age'])", fault.Code, 2, `the row "Ann,Ulm", which is line 2 of people.csv`},
		{inMap + "emit(row['town'], 'x')\ndef reduce(key, values):\n    write(int(values[0]))", fault.Code, 4, `the key "Hof" and the values ["x"]`},
		{inMap + "write(1", fault.Code, 2, "want ','"},
		{"import os\n" + inMap + "pass", fault.Code, 1, "no imports"},
		{inMap + "write(f'{row}')", fault.Code, 2, "no f-strings"},
		{inMap + "write(row is None)", fault.Code, 2, "no “is”"},
		{inMap + "return (1, 2)", fault.Code, 1, "goes nowhere"},
		{inMap + "emit(1, 2)" + reducer, fault.Code, 2, "a key must be a text"},
		{inMap + "emit('k', map)" + reducer, fault.Code, 2, "cannot travel"},
		{inMap + "write(*row['name'].elems())", fault.Code, 2, "a row of 2 cells"},
		{"def mapper(table, row):\n    pass", fault.Code, 0, "no function map"},

		{`load("os", "system")`, fault.Code, 1, "no modules"},
		{inMap + "open('people.csv')", fault.Code, 2, "undefined: open"},
		{inMap + "write(time.now())", fault.Code, 2, "undefined: time"},

		{inMap + "while True: pass", fault.Limit, 2, "a loop that never ends"},
		{"while True: pass", fault.Limit, 1, "a loop that never ends"},
		{inMap + "map(table, row)", fault.Code, 2, "no recursion"},
		{inMap + "while True: emit('k', 'x' * 100)" + reducer, fault.Limit, 2, "put out more than"},
		{inMap + "while True: write('x' * 100)", fault.Limit, 2, "put out more than"},
		{inMap + "while True: print('x' * 100)", fault.Limit, 2, "put out more than"},
		{"kept = []\n" + inMap + "while True: kept.append('x' * 100000)", fault.Limit, 3, "of memory"},
		{inMap + "text = 'x'\n    while True: text += text", fault.Limit, 3, "of memory"},
		{inMap + "write(max(range(1 << 40)))", fault.Limit, 2, "a range may have"},
		{inMap + "a = []; a.append(a); emit('k', a)" + reducer, fault.Limit, 2, "16 levels"},
		{strings.Repeat("#", spec.MaxCode+1), fault.Limit, 0, "longer than the limit"},
	} {
		_, _, err := run(t, "people.csv", people, c.code, spec.Options{Mappers: 1})
		if known := fault.From(err); err == nil || known.Kind != c.kind || known.Line != c.line || !strings.Contains(known.Message(), c.want) {
			t.Errorf("%.80q gives %v, want %q on line %d", c.code, err, c.want, c.line)
		}
	}
}
