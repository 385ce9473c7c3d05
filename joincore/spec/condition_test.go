package spec

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestVersion3RecipeStillReads(t *testing.T) {
	want := Options{On: []KeyPair{{"amount", "sum"}, {"phone", "tel"}}, Nearest: KeyPair{"booked", "day"}, Direction: Either, Within: "3d",
		Match: MatchOnce, Keys: []Rule{Amount}, Rules: []PairRules{{"phone", []Rule{Digits, Last(9)}}}, BlankKeys: []string{"NULL", "n/a"},
		Then: []Options{
			{Between: Range{"weight", "from", "to"}, ExcludeHigh: true},
			{Contains: KeyPair{"text", "invoice"}, Keys: []Rule{IgnoreAccents, IgnorePunctuation}},
			{On: []KeyPair{{"at", "at"}}, Keys: []Rule{Instant}, How: Compare, Ignore: []string{"updated"}, Changed: "price"},
		}}
	stored, err := os.ReadFile("testdata/recipe-v3.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{stored, want.Recipe()} {
		if got, err := choicesIn(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestRefusedMatching(t *testing.T) {
	pair := KeyPair{"a", "b"}
	for want, o := range map[string]Options{
		"has nearest and contains":     {Nearest: pair, Contains: pair},
		`"direction" counts only`:      {Contains: pair, Direction: After},
		`"exclude-high" counts only`:   {Nearest: pair, ExcludeHigh: true},
		`"ignore" counts only`:         {Ignore: []string{"a"}},
		`"-3" is not a distance`:       {Nearest: pair, Within: "-3"},
		`"3y" is not a distance`:       {Nearest: pair, Within: "3y"},
		"cannot use the match first":   {How: Compare, Match: MatchFirst},
		"cannot pair rows off":         {Match: MatchOnce, Strategy: MapSide},
		"no one key to be ordered by":  {Nearest: pair, Order: KeyOrder},
		"needs a number of characters": {Keys: []Rule{"last:0"}},
		"last:3 and last:4":            {Keys: []Rule{Last(3), Last(4)}},
		"leaves out the time of day":   {Rules: []PairRules{{"a", []Rule{Date, Instant}}}},
		`"digit" is not a choice`:      {Rules: []PairRules{{"a", []Rule{"digit"}}}},
	} {
		if _, err := o.Resolved(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", o.Args(), err, want)
		}
	}
}

func TestRangesAndPairRulesSurviveTheirSpelling(t *testing.T) {
	for _, name := range []string{"a", "a b", "a=b", "a,b", `a\`, `a\,b`, `a\=b`, "="} {
		if got, err := ParseRange(Range{name, name, name}.String()); err != nil || got != (Range{name, name, name}) {
			t.Errorf("a range of %q came back as %#v, %v", name, got, err)
		}
		want := PairRules{name, []Rule{Digits, Last(9)}}
		if got, err := ParsePairRules(want.String()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the rules for %q came back as %#v, %v", name, got, err)
		}
	}
}

func TestARemedyCanClearTheKey(t *testing.T) {
	o, want := Options{On: []KeyPair{{"day", "day"}}}, Options{Nearest: KeyPair{"day", "day"}}
	if err := o.Apply(RemedyFor("", &want, "on", "nearest")); err != nil || !reflect.DeepEqual(o, want) {
		t.Errorf("got %q, %v", o.Args(), err)
	}
}
