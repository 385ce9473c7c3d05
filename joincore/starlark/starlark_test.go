package starlark_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime/debug"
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

// start runs a program on one file.
func start(t testing.TB, name, content, code string, options spec.Options, print func(string)) (*engine.Finished, error) {
	t.Helper()
	machine := local.New(0)
	t.Cleanup(func() { _ = machine.Close() })
	file, _ := machine.Store.Create(name)
	if _, err := io.WriteString(file, content); err != nil || file.Close() != nil {
		t.Fatal("cannot store", name, err)
	}
	job := engine.Job{Left: engine.Table{Name: name, Files: []engine.File{{Name: name, Blob: name}}}, Options: options}
	return machine.RunProgram(t.Context(), job, spec.Program{Code: code}, print)
}

// run returns the rows of a program on one file, each joined with commas, in order.
func run(t testing.TB, name, content, code string, options spec.Options) ([]string, *report.Report, error) {
	t.Helper()
	result, err := start(t, name, content, code, options, nil)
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

func TestInitialsAreWholeCharacters(t *testing.T) {
	code := strings.Replace(countTowns, `row["town"]`, `row["name"][0] + row.values()[0].elems()[0]`, 1)
	rows, _, err := run(t, "people.csv", "name,town\nÉmile,Ulm\nÖzil,Hof\nÉva,Ulm\n", code, spec.Options{})
	if err != nil || !slices.Equal(rows, []string{"ÉÉ,2", "ÖÖ,1"}) {
		t.Error(rows, err)
	}
}

func TestPrintJoinsAndEndsLinesAsPythonDoes(t *testing.T) {
	var printed []string
	result, err := start(t, "people.csv", people, `
def map(table, row):
    print(row["name"], 1e6, sep=":", end=" ")
    if row["town"] == "Hof":
        print(["x"], "\nnext")
`, spec.Options{Mappers: 1}, func(line string) { printed = append(printed, line) })
	if err != nil {
		t.Fatal(err)
	}
	defer result.Close()
	if want := []string{"Ann:1000000.0 Bo:1000000.0 ['x'] ", "next", "Cy:1000000.0 "}; !slices.Equal(printed, want) {
		t.Errorf("got %q, want %q", printed, want)
	}
}

func TestOperatorsCountAsNoSteps(t *testing.T) {
	const code = "def map(table, row):\n    n = 0\n    for i in range(%d):\n        n += i * 2 %% 3 == table[0]\n    write(n)"
	for rounds, isStopped := range map[int]bool{199_000: false, 201_000: true} {
		if _, _, err := run(t, "people.csv", people, fmt.Sprintf(code, rounds), spec.Options{}); (err != nil) != isStopped {
			t.Errorf("%d rounds give %v", rounds, err)
		}
	}
}

func TestRecordsKeepTheLinesThatMadeThem(t *testing.T) {
	result, err := start(t, "people.csv", people, `def map(table: str, row: dict) -> None:
    label = f"""{row["name"]}
    {2 ** 3}"""
    for first, *_ in [label]:
        pass
    else:
        emit(first,
             label)
def reduce(key, values): write(key, *values, 1)
`, spec.Options{Mappers: 1, Reducers: 1}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer result.Close()
	var lines []int
	for _, made := range result.Trace.Calls.Made {
		lines = append(lines, made.Line)
	}
	if !slices.Equal(lines, []int{7, 7, 7, 9, 9, 9}) {
		t.Error(lines)
	}
}

func TestGarbageDoesNotCountAsHeld(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	rows, _, err := run(t, "one.csv", "a\n1\n", "def map(table, row):\n    for i in range(1500):\n        text = 'x' * 100000\n    write(len(text))", spec.Options{})
	if err != nil || !slices.Equal(rows, []string{"100000"}) {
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
		{inMap + "write(1", fault.Code, 2, "never closed"},
		{"import os\n" + inMap + "pass", fault.Code, 1, "no imports"},
		{inMap + "return (1, 2)", fault.Code, 1, "goes nowhere"},
		{inMap + "emit(1, 2)" + reducer, fault.Code, 2, "a key must be a text"},
		{inMap + "emit('k', map)" + reducer, fault.Code, 2, "cannot travel"},
		{inMap + "write(*row['name'].elems())", fault.Code, 2, "a row of 2 cells"},
		{inMap + "write(f'''a\n{1}\n{row['age']}''')", fault.Code, 4, "not in dict"},
		{inMap + "write(1,\n        0 < 1 < 2 **\n        row['name'])", fault.Code, 3, "Cells are text"},
		{inMap + "write(any(\r\n        1 / n\r\n        for n in [0]))", fault.Code, 3, "division by zero"},
		{"def half(n):\n    return n / 2\n" + inMap + "half()", fault.Code, 4, "missing 1 argument"},
		{inMap + "assert row['name'] == 'Bo', row['name']", fault.Code, 2, "raised AssertionError: Ann"},
		{inMap + "raise ValueError('no age')", fault.Code, 2, "raised ValueError: no age"},
		{inMap + "pass\n  pass", fault.Code, 3, "indented unlike"},
		{inMap + "write('a)", fault.Code, 2, "no closing quote"},
		{inMap + "with open('people.csv') as file: pass", fault.Code, 2, "no file"},
		{"def mapper(table, row):\n    pass", fault.Code, 0, "no function map"},

		{`load("os", "system")`, fault.Code, 1, "undefined: load"},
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
		{inMap + "write(9 ** 9 ** 9)", fault.Limit, 2, "too large"},
		{inMap + "write(pow(3, 2 ** 99999, 2 ** 99999 + 1))", fault.Limit, 2, "too large"},
		{inMap + "n = 3\n    while True: n *= n", fault.Limit, 3, "too large"},
		{inMap + "write(f'{1:1000000000}')", fault.Limit, 2, "too large"},
		{inMap + "write('%.1000000000f' % 1)", fault.Limit, 2, "too large"},
		{inMap + "write(('{0:1000000}' * 1000).format(1))", fault.Limit, 2, "too large"},
		{inMap + "write(''.zfill(10 ** 9))", fault.Limit, 2, "too large"},
		{inMap + "write(''.ljust(10 ** 9))", fault.Limit, 2, "too large"},
		{inMap + "write('x' * 10 ** 9)", fault.Limit, 2, "too large"},
		{inMap + "write([0] * 10 ** 9)", fault.Limit, 2, "too large"},
		{inMap + "write(list('x' * 10 ** 7))", fault.Limit, 2, "too large"},
		{inMap + "write(str([['x' * 1000] * 1000] * 1000))", fault.Limit, 2, "too large"},
		{inMap + "a = [1]\n    for x in a: a.append(x)", fault.Limit, 3, "a loop that never ends"},
		{inMap + "write(any(n < 0 for n in range(10 ** 7)))", fault.Limit, 2, "a loop that never ends"},
		{inMap + "write(" + strings.Repeat("-", 4000) + "1)", fault.Code, 2, "nested too deeply"},
		{inMap + "write(" + strings.Repeat("f'{", 2000), fault.Code, 2, "nested too deeply"},
		{strings.Repeat("#", spec.MaxCode+1), fault.Limit, 0, "longer than the limit"},
	} {
		_, _, err := run(t, "people.csv", people, c.code, spec.Options{Mappers: 1})
		if known := fault.From(err); err == nil || known.Kind != c.kind || known.Line != c.line || !strings.Contains(known.Message(), c.want) {
			t.Errorf("%.80q gives %v, want %q on line %d", c.code, err, c.want, c.line)
		}
	}
}
