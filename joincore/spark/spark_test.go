package spark_test

import (
	"errors"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

// describe is a join of "a,id" with "id,b".
func describe(t *testing.T, options spec.Options) *engine.Description {
	t.Helper()
	options.On = []spec.KeyPair{{Left: "id", Right: "id"}}
	d := &engine.Description{Options: options, Tables: make([]engine.TableDescription, 2)}
	for side, names := range [2][]string{{"a", "id"}, {"id", "b"}} {
		table := &d.Tables[side]
		table.Files = []engine.FileDescription{{Name: spec.Side(side).String() + ".csv", Separator: ",", HasHeader: true, Encoding: "utf-8"}}
		for i, name := range names {
			table.Columns = append(table.Columns, engine.Column{Side: spec.Side(side), Index: i, Name: name})
		}
	}
	return d
}

func job(t *testing.T, d *engine.Description) string {
	t.Helper()
	script, err := spark.Job(d)
	if err != nil {
		t.Fatal(err)
	}
	return string(script)
}

func TestFoldersThatSparkWouldReadOtherwiseAreRefused(t *testing.T) {
	for words, change := range map[string]func(*engine.TableDescription){
		`"a.csv.gz"`: func(table *engine.TableDescription) { table.Copies = []string{"a.csv.gz"} },
		"name=value": func(table *engine.TableDescription) { table.FolderColumns = true },
	} {
		d := describe(t, spec.Options{})
		change(&d.Tables[spec.Left])
		if _, err := spark.Job(d); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %s", err, words)
		}
	}
}

func TestJobHoldsOnlyWhatTheJoinNeeds(t *testing.T) {
	for _, c := range []struct {
		name       string
		options    spec.Options
		has, lacks []string
	}{
		{"default", spec.Options{}, []string{`"NFC"`, "refuse_explosion", `on=[Pair("id", "id")]`, "SMALL_TABLE"},
			[]string{"casefold", "as_number", "as_day", "as_money", "survey", "Window", "expect_unique", "totalled",
				".hint(", "import json", "read_json", "read.parquet"}},
		{"number", spec.Options{Keys: []spec.Rule{spec.Number}}, []string{"def as_number"}, []string{"as_day"}},
		{"date", spec.Options{Keys: []spec.Rule{spec.Date}, DateOrder: spec.DayFirst}, []string{"def as_day", `date_order="dmy"`}, []string{"as_number"}},
		{"a table's notation", spec.Options{Keys: []spec.Rule{spec.Amount}, Right: spec.Reading{Decimal: spec.DecimalComma}},
			[]string{`Table(["a", "id"], drops`, `Table(["id", "b"], decimal="comma"`}, []string{"as_day", "by_value"}},
		{"map-side", spec.Options{Strategy: spec.MapSide}, []string{"F.broadcast(other)"}, []string{".hint(", "SMALL_TABLE"}},
		{"reduce-side", spec.Options{Strategy: spec.ReduceSide}, []string{`hint("merge")`}, []string{"F.broadcast", "REDUCERS"}},
		{"reducers", spec.Options{Reducers: 5}, []string{`hint("merge")`, "REDUCERS = 5"}, nil},
		{"full", spec.Options{How: spec.FullJoin}, []string{`hint("merge")`, `Output("id", left="id", right="id")`}, nil},
		{"last", spec.Options{Match: spec.MatchLast}, []string{`match="last"`, "def picked"}, []string{"refuse_explosion"}},
		{"semi", spec.Options{How: spec.SemiJoin, Match: spec.MatchFirst}, nil, []string{"Window", "refuse_explosion"}},
		{"m:1", spec.Options{Expect: spec.ManyToOne}, []string{`expect="m:1"`, "def expect_unique"}, nil},
		{"allow large", spec.Options{AllowLarge: true}, nil, []string{"refuse_explosion"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			script := job(t, describe(t, c.options))
			for _, text := range c.has {
				if !strings.Contains(script, text) {
					t.Errorf("the job lacks %s", text)
				}
			}
			for _, text := range append(c.lacks, "#if", "#else", "#end", "#settings", "#currencies", "#datewords", ".rdd", "sparkContext") {
				if strings.Contains(script, text) {
					t.Errorf("the job has %s", text)
				}
			}
		})
	}
}

func TestUserTextChangesOnlyItsLiterals(t *testing.T) {
	with := func(text string) string {
		d := describe(t, spec.Options{Null: &text})
		d.Tables[0].Columns[0].Name = text
		d.Tables[0].Name, d.Tables[0].Files[0].Name = text, text
		return job(t, d)
	}
	for text, literal := range map[string]string{
		`"""); exit() #\`:       `"\"\"\"); exit() #\\"`,
		"a\n#end\r\n#settings":  `"a\n#end\r\n#settings"`,
		"\x00\u2028\u202e北京 %s": `"\x00\u2028\u202e北京 %s"`,
	} {
		if got, want := with(text), strings.ReplaceAll(with("harmless"), `"harmless"`, literal); got != want {
			t.Errorf("%q is not just the literal %s in:\n%s", text, literal, got)
		}
	}
}

func TestWaysToMatchAreRefusedInAnyPass(t *testing.T) {
	pair := spec.KeyPair{Left: "a", Right: "b"}
	two := spec.TwoEach{Left: [2]string{"a", "id"}, Right: [2]string{"id", "b"}}
	for want, pass := range map[string]spec.Options{
		"similar keys":               {Similar: []spec.KeyPair{pair}},
		`"nearest-place"`:            {NearestPlace: two},
		`"contains" with "each-key"`: {Contains: pair, EachKey: true},
		`"adds-up"`:                  {AddsUp: pair},
		"the condition overlaps":     {Overlaps: two},
		"exclude-equal in either":    {Nearest: pair, ExcludeEqual: true, Direction: spec.Either},
	} {
		for where, options := range map[string]spec.Options{"": pass, "in pass 2": {Or: []spec.Options{pass}}} {
			options.Match = spec.MatchOnce
			_, err := spark.Job(describe(t, options))
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), where) {
				t.Errorf("got %v, want %s %s", err, want, where)
			}
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	second := func(edit func(*engine.FileDescription)) func(*engine.Description) {
		return func(d *engine.Description) {
			file := d.Tables[1].Files[0]
			file.Name = "second"
			edit(&file)
			d.Tables[1].Files = append(d.Tables[1].Files, file)
		}
	}
	parquetColumn := func(name, described string) func(*engine.Description) {
		return func(d *engine.Description) {
			d.Tables[0].Files[0].Format, d.Tables[0].ParquetColumns = spec.Parquet, []engine.ParquetColumn{{Name: name, Type: described}}
		}
	}
	for want, edit := range map[string]func(*engine.Description){
		"the format tsv": func(d *engine.Description) { d.Options.Format = spec.TSV },
		`"reasons"`:      func(d *engine.Description) { d.Options.Reasons = true },
		"the condition between": func(d *engine.Description) {
			d.Options.How = spec.Compare
			d.Options.Between = spec.Range{Value: "a", Low: "b", High: "b"}
		},
		"the key order":              func(d *engine.Description) { d.Options.Order = spec.KeyOrder },
		"workbook":                   second(func(f *engine.FileDescription) { f.Sheet = "Sheet1" }),
		"second: Spark knows a gzip": second(func(f *engine.FileDescription) { f.Gzip = true }),
		"encoding big5":              second(func(f *engine.FileDescription) { f.Encoding = "big5" }),
		"in its encoding":            second(func(f *engine.FileDescription) { f.Encoding = "gbk" }),
		"in its separator":           second(func(f *engine.FileDescription) { f.Separator = ";" }),
		"Parquet inside a gzip": func(d *engine.Description) {
			d.Tables[0].Files[0] = engine.FileDescription{Format: spec.Parquet, Gzip: true, HasHeader: true}
		},
		`spell one as "ID"`:    parquetColumn("ID", `{"Kind":"int"}`),
		"as mrjoin does: uuid": parquetColumn("a", `{"Kind":"list","Fields":[{"Kind":"uuid"}]}`),
		"over 38 digits":       parquetColumn("a", `{"Kind":"decimal","Precision":39}`),
		"does: period":         parquetColumn("a", `{"Kind":"period","Frequency":"M"}`),
		"does: duration":       parquetColumn("a", `{"Kind":"list","Fields":[{"Kind":"duration"}]}`),
		`zone "Asia/Tokyo"`:    parquetColumn("a", `{"Kind":"int96","Zone":"Asia/Tokyo","HasOffset":true}`),
		"a bare number":        parquetColumn("a", `{"Kind":"timestamp","IsBareNumber":true}`),
		"128-bit integer":      parquetColumn("a", `{"Kind":"uint","Bits":128}`),
		"does: variant":        parquetColumn("a", `{"Kind":"binary","Foreign":"variant"}`),
		"in its lines above":   second(func(f *engine.FileDescription) { f.Skipped = 2 }),
	} {
		d := describe(t, spec.Options{})
		edit(d)
		script, err := spark.Job(d)
		if refusal, ok := errors.AsType[*fault.Error](err); !ok || script != nil || !strings.Contains(err.Error(), want) || refusal.Advice == "" {
			t.Errorf("got %v, want a refusal with %q and advice", err, want)
		}
	}
}
