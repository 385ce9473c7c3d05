//go:build cluster

package cluster

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// parquetFiles returns those of testdata/make_parquet.py, by name.
func parquetFiles(t *testing.T) files {
	t.Helper()
	dir := t.TempDir()
	findSpark(t).python(t, dir, must(filepath.Abs("testdata/make_parquet.py")))
	return readFolder(dir, "*")
}

// objects makes JSON lines whose names come and go, with each kind of value under one name.
func (g generator) objects(rows int) string {
	value := g.oneOf(`null`, `""`, `"12"`, `12`, `1.50`, `-0`, `1E+400`, `12345678901234567890123456789012345678901234567890`, `true`, `"true"`, `NaN`, `-Infinity`,
		`"a,\"b\"\\\/\n\b\u00e9\ud83d\ude00é"`, `"\ud83d \\ud83d \uDE00"`, `"{\"x\": [NaN"`, `[]`, `[ 1.0, "\u00e9 ]", {"a" : [null, {}]} ]`)
	var text strings.Builder
	text.WriteString("\ufeff")
	for row := range rows {
		fmt.Fprintf(&text, g.pick(`{"n":%d,"id":%s`, ` { "n" : %d ,	"\u0069d": %s `), row, g.pick(`1`, `"1"`, `2`, `" 2"`, `7`, `null`))
		text.WriteString(g.pick("", `,"v":`+value(), `,"v":`+value(), `,"v":{}`))
		text.WriteString(g.pick("", `,"at":null`, `,"at":{"x":`+value()+`,"in":{"y":`+value()+`}}`, `,"at.x":`+value()))
		text.WriteString("}" + g.pick("\n", "\n", " \r\n", "\n\n"))
	}
	return text.String()
}

func formatCases(parquet files) []sparkCase {
	g := newGenerator(7)
	const names = "id,name,code\n1,Ann,007\n2,,\"\"\"\x1f\"\n4,Cy,1\n"
	json := files{"left": g.objects(400), "right": names}
	parts := files{"right": names, "left/year=2024/town=S%C3%A3o %2F+/a.parquet": parquet["early"], "left/_SUCCESS": "", "left/Thumbs.db": "x",
		"left/year=2025/town=__HIVE_DEFAULT_PARTITION__/b[1].parquet": parquet["late"]}
	stops := func(name, sample, real, stop string) sparkCase {
		return sparkCase{name: name, flags: "--on id", sample: files{"left": sample, "right": names}, real: files{"left": real}, stop: stop}
	}
	const object = `{"id":1,"a":{"b":2}}` + "\n"
	return []sparkCase{
		{name: "jsonl to csv", flags: "--on id --match once --how full", sample: json, says: fast + ", in the JVM, in 3 pieces"},
		{name: "jsonl to jsonl", flags: "--on id --how full --format jsonl --status found --sort n:desc", sample: json, connects: true},
		{name: "jsonl as the right table", flags: "--on id --how full --null 0 --format jsonl --left-combine both=name,code --select right.v,left.both,left.name,left.name,right.n",
			sample: files{"left": names, "right/day=1/a.jsonl.gz": gzipped(json["left"]), "right/day=2/b.json": `{"id":2,"n":"x"}`}},
		{name: "jsonl to parquet", flags: "--on id --format parquet --keep v,name,at.x", sample: json},
		{name: "parquet to csv", flags: "--on id", sample: files{"left": parquet["widened"], "right": names}, says: fast},
		{name: "parquet to jsonl", flags: "--on id --how right --format jsonl", sample: files{"left": parquet["widened"], "right": names}},
		{name: "parquet to parquet", flags: "--on id --how full --format parquet", sample: files{"left": parquet["kept"], "right": names}, connects: true},
		{name: "parquet in folders, with text among its types", flags: "--on id --how full --null NA --format parquet", sample: parts, says: "'qty' is written as strings"},
		{name: "parquet through a chain", sample: files{"left": names, "right": parquet["kept"], "third": parquet["early"]},
			flags: "--on id --null 0 --where text!=12 then third --on id --group-by day,qty,tags --total sum:n --keep sum_n,tags,qty,day --format parquet"},
		{name: "parquet without rows", flags: "--on id --format parquet", sample: files{"left": parquet["no-rows"], "right": names}},
		{name: "hive's separator", flags: "--on id", sample: files{"left": "id\x01a\n1\x01x,y\n2\x01\n", "right": names}, says: fast},

		stops("broken JSON", object, object+`{"id":1,"a":{"b":02}}`, `the line that starts with '{"id":1,"a":{"b":02}}' is not one valid JSON object`),
		stops("two objects on a line", object, `{"id":1} {"id":2}`+"\n"+object, "is not one valid JSON object"),
		stops("a new name in JSON", object, object+`{"a":{"c":null}}`, "has a new column at the name 'a.c'"),
		stops("a name that JSON has lost", object, `{"id":1}`, "lacks the column 'a.b'"),
		stops("a new column in Parquet", parquet["text-id"], parquet["late"], "has the column 'note'"),
		stops("invalid bytes in Parquet", parquet["text-id"], parquet["bad-text"], "the column 'id' holds bytes that are no UTF-8"),
		{name: "parts of Parquet with other types", connects: true, flags: "--on id", sample: files{"left/a": parquet["early"], "right": names},
			real: files{"left/b": parquet["text-id"]}, stop: "its parts differ in the type of a column"},
	}
}

func TestParquetThatSparkCannotReadIsRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	files{"left": parquetFiles(t)["nanoseconds"], "right": "id\n1\n"}.write(t, dir)
	const want = `the column "at" as mrjoin does: a timestamp in nanoseconds`
	if _, err := execute(t, dir, nil, mrjoinProgram(), "spark", "left", "right", "--on", "id"); !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
