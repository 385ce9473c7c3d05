package spec

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
)

func version1(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/recipe-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// choicesIn reads a recipe that knows nothing of its tables.
func choicesIn(data []byte) (Options, error) {
	options, err := ParseRecipe(data)
	if err == nil && !reflect.DeepEqual(options.Known, make([]KnownTable, options.TableCount())) {
		err = fmt.Errorf("the recipe knows the tables %v", options.Known)
	}
	options.Known = nil
	return options, err
}

func TestVersion1RecipeStillReads(t *testing.T) {
	want := Options{On: []KeyPair{{"customer_id", "id"}, {"2", "day"}}, How: FullJoin, Match: MatchLast,
		Keys: []Rule{IgnoreCase, CollapseSpace, Number, Date}, MatchBlank: true, DateOrder: MonthFirst, Expect: ManyToOne,
		Left:    Reading{Separator: ";", Encoding: "windows-1252", Skip: new(2), NoHeader: true, Sheet: "Orders"},
		Right:   Reading{Separator: "tab", Encoding: "gbk", Skip: new(0), NoHeader: true, NoQuotes: true, Sheet: "2"},
		BadRows: SkipBadRows, AllowLarge: true, Select: []string{"left.1", "right.name"}, Null: new("n/a"), Order: KeyOrder,
		Format: ExcelCSV, Strategy: ReduceSide, Skew: SkewKeep, Mappers: 3, Reducers: 5, SplitSize: 4096, Memory: 64 << 20}
	want.Left = want.Left.ForOtherFiles()
	want.Right = want.Right.ForOtherFiles()
	for _, data := range [][]byte{version1(t), append([]byte("\ufeff"), version1(t)...), want.Recipe()} {
		if got, err := choicesIn(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestRefusedRecipes(t *testing.T) {
	for text, want := range map[string]string{
		`id,name`:               "not a recipe",
		`{"how": "left"}`:       "no \"mrjoin_recipe\" version",
		`{"mrjoin_recipe": 11}`: "Update mrjoin",
		`{"mrjoin_recipe": 8, "steps": [{"do": "pivot"}]}`:                 `no step "pivot"`,
		`{"mrjoin_recipe": 8, "steps": [{"do": "join"}]}`:                  "takes a second table",
		`{"mrjoin_recipe": 8, "steps": [{"do": "sort"}]}`:                  "lacks its choices",
		`{"mrjoin_recipe": 8, "steps": [{"do": "read", "keep": ["a"]}]}`:   "those of another step",
		`{"mrjoin_recipe": 8, "steps": [{"do": "read", "format": "tsv"}]}`: "those of another step",
		`{"mrjoin_recipe": 8, "steps": [{"do": "keep", "keep": 1}]}`:       `"steps.keep" has the wrong kind`,
		`{"mrjoin_recipe": 8, "settings": {"how": "inner"}}`:               "not for the whole job",
		`{"mrjoin_recipe": 8, "table": {"reading": {"skip": -1}}}`:         "cannot be negative",
		`[{"id": 1}]`:                                             `no "mrjoin_recipe" version`,
		`{"mrjoin_recipe": 1, "on": 5}`:                           `"on" has the wrong kind of value`,
		`{"mrjoin_recipe": 1} {}`:                                 "not a recipe",
		`{"mrjoin_recipe": 1, "hwo": "x"}`:                        "hwo",
		`{"mrjoin_recipe": 1, "how": "up"}`:                       `not a choice for the option "how"`,
		`{"mrjoin_recipe": 1, "keys": ["exact", "number"]}`:       "cannot be combined",
		`{"mrjoin_recipe": 1, "split_size": 9223372036854775807}`: "split size",
		`{"mrjoin_recipe": 1, "memory": 9223372036854775807}`:     "memory budget",
	} {
		if _, err := ParseRecipe([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseRecipe(f *testing.F) {
	f.Add(version1(f))
	f.Add([]byte(`{"mrjoin_recipe":1,"on":[{"left":"a=b","right":"c"}],"null":"","memory":1048577}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		options, err := ParseRecipe(data)
		if err != nil {
			if fault.From(err).Kind != fault.Usage {
				t.Fatalf("%v is no usage fault", err)
			}
			return
		}
		if again, err := ParseRecipe(options.Recipe()); err != nil || !bytes.Equal(again.Recipe(), options.Recipe()) {
			t.Fatalf("%s came back as %s, %v", options.Recipe(), again.Recipe(), err)
		}
		for _, pair := range options.On {
			if got := ParseKeyPair(pair.String()); got != pair {
				t.Fatalf("%q came back as %q", []string{pair.Left, pair.Right}, []string{got.Left, got.Right})
			}
		}
		for _, size := range []int64{options.SplitSize, options.Memory} {
			if got, _ := ParseSize(FormatSize(size)); got != size {
				t.Fatalf("%d came back as %d", size, got)
			}
		}
	})
}
