package spec

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestVersion4RecipeStillReadsAndHoldsNoPairs(t *testing.T) {
	want := Options{On: []KeyPair{{"country", "land"}}, Similar: []KeyPair{{"name", "company"}, {"town", "city"}}, Confidence: "0.85"}
	stored, err := os.ReadFile("testdata/recipe-v4.json")
	if err != nil {
		t.Fatal(err)
	}
	judged := want
	judged.Pairs = []Pairs{{Columns: want.On, Verdicts: []Verdict{{[]string{"UK"}, []string{"Britain"}, true}}}}
	for _, data := range [][]byte{stored, judged.Recipe()} {
		if got, err := choicesIn(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestACommandLineNamesAFileForEachSetOfColumns(t *testing.T) {
	a, b := Pairs{Columns: []KeyPair{{"a", "a"}}}, Pairs{Columns: []KeyPair{{"b", "b"}}}
	o := Options{Pairs: []Pairs{a, b, a}, Then: []Options{{Pairs: []Pairs{b}}}}
	const want = "--pairs pairs.csv --pairs pairs-2.csv then TABLE3 --pairs pairs-step2.csv"
	if got := strings.Join(o.Args(), " "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryChanceIsItsOwnConfidence(t *testing.T) {
	for chance := range Certain + 1 {
		if got := Confidence(chance.String()).Least(-1); got != chance {
			t.Errorf("%d is written %q, and read as %d", chance, chance, got)
		}
	}
}

func TestRefusedSimilarKeys(t *testing.T) {
	pairs := []KeyPair{{"a", "b"}}
	for want, o := range map[string]Options{
		"nearest and similar":       {Similar: pairs, Nearest: pairs[0]},
		"has the condition":         {Contains: pairs[0], Pairs: []Pairs{{Columns: pairs}}},
		`"90" is not a confidence`:  {Similar: pairs, Confidence: "90"},
		`"NaN" is not a confidence`: {Similar: pairs, Confidence: "NaN"},
		`"confidence" counts only`:  {On: pairs, Confidence: "0.5"},
		"a cell for each":           {On: pairs, Pairs: []Pairs{{Columns: pairs, Verdicts: []Verdict{{Left: []string{"x"}}}}}},
	} {
		if _, err := o.Resolved(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
