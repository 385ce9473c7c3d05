package spec

import (
	"os"
	"reflect"
	"testing"
)

func TestVersion5RecipeStillReads(t *testing.T) {
	stored, err := os.ReadFile("testdata/recipe-v5.json")
	if err != nil {
		t.Fatal(err)
	}
	want := Options{Left: Reading{Separator: "\x01", Escape: Backslash}, Format: Parquet}
	if got, err := choicesIn(stored); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestVersion6RecipeStillReads(t *testing.T) {
	stored, err := os.ReadFile("testdata/recipe-v6.json")
	if err != nil {
		t.Fatal(err)
	}
	want := Options{Left: Reading{DateOrder: DayFirst, Decimal: DecimalComma}, Right: Reading{DateOrder: MonthFirst}, WithReport: true,
		LeftFiles: []FileReading{{File: "us.csv", Reading: Reading{DateOrder: MonthFirst, Decimal: DecimalPoint}}}}
	if got, err := choicesIn(stored); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestVersion7RecipeStillReads(t *testing.T) {
	stored, err := os.ReadFile("testdata/recipe-v7.json")
	if err != nil {
		t.Fatal(err)
	}
	want := Options{Left: Reading{HeaderRows: 2, SkipLast: new(0), KeepTotals: true, FillDown: ListOf([]string{"Region", "Net, gross"}), FileColumn: "file"}}
	if got, err := choicesIn(stored); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestARecipeIsKnownByItsVersionField(t *testing.T) {
	for text, want := range map[string]bool{
		`{"mrjoin_recipe": 1}`:                     true,
		"\ufeff{\"how\":\"x\",\"mrjoin_recipe\" :": true,
		`[{"mrjoin_recipe": 1}]`:                   false,
		`{"kind": "mrjoin_recipe"}`:                false,
		`{"on": [{"left": "k"}]}`:                  false,
	} {
		if IsRecipe([]byte(text)) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}
