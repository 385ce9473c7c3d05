package spec

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
)

func TestVersion2RecipeStillReads(t *testing.T) {
	want := Options{LeftWhere: []Test{{"year", AtLeast, "2020"}}, RightWhere: []Test{{"closed", Equal, ""}},
		LeftCombine: []Combination{{"who", []string{"first", "last"}}}, RightCombine: []Combination{{"who", []string{"2", "1"}}},
		On: []KeyPair{{"who", "who"}}, Decimal: DecimalComma, Select: []string{"left.*", "right.country"}, RightPrefix: "customer_",
		Rename: []Renaming{{"customer_country", "country"}}, Status: "found", Where: []Test{{"found", NotEqual, LeftOnly}},
		Format: TSV, Memory: 64 << 20,
		Then: []Options{{On: []KeyPair{{"sku", "id"}}, How: InnerJoin, Right: Reading{Separator: ";"}, GroupBy: []string{"country"},
			Totals: []Total{{Count, ""}, {Sum, "amount"}}, Sort: []SortKey{{"sum_amount", true}, {"country", false}}}, {}}}
	stored, err := os.ReadFile("testdata/recipe-v2.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, data := range [][]byte{stored, want.Recipe()} {
		if got, err := choicesIn(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestEveryChoiceComesBackFromARecipe(t *testing.T) {
	var o Options
	for name, field := range choiceFields("", reflect.ValueOf(&o).Elem(), map[string]reflect.Value{}) {
		makeChoice(field)
		tree, err := savedTree(o.Recipe(), RecipeVersion)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got, err := tree.Options(); err != nil || !slices.Equal(got.Args(), o.Args()) {
			t.Errorf("%s: %q came back as %q, %v", name, o.Args(), got.Args(), err)
		}
		field.SetZero()
	}
}

func TestRefusedLaterSteps(t *testing.T) {
	for words, step := range map[string]Options{
		"result so far":    {Left: Reading{NoHeader: true}},
		"steps of its own": {Then: []Options{{}}},
		`"format"`:         {Format: TSV},
		`"strategy"`:       {Strategy: Auto},
		`"skew"`:           {Skew: SkewKeep},
		`"mappers"`:        {Mappers: 1},
		`"reducers"`:       {Reducers: 1},
		`"split-size"`:     {SplitSize: 1},
		`"memory"`:         {Memory: MinMemory},
		`"outer"`:          {How: "outer"},
		"map-side":         {How: FullJoin},
		"not a comparison": {Where: []Test{{"a", "like", "b"}}},
		"not a total":      {Totals: []Total{{Count, "a"}}},
		"no new name":      {Rename: []Renaming{{"a", " "}}},
		"needs a name":     {RightCombine: []Combination{{"a", nil}}},
	} {
		o := Options{Strategy: MapSide, Then: []Options{{}, step}}
		_, direct := o.Resolved()
		choices, err := json.Marshal(o)
		if err != nil {
			t.Fatal(err)
		}
		_, saved := ParseRecipe(append([]byte(`{"mrjoin_recipe":7,`), choices[1:]...))
		for _, err := range []error{direct, saved} {
			if err == nil || fault.From(err).Kind != fault.Usage || !strings.HasPrefix(err.Error(), "step 3: ") || !strings.Contains(err.Error(), words) {
				t.Errorf("got %v, want %s in step 3", err, words)
			}
		}
	}
	if _, err := (Options{Then: make([]Options, MaxSteps)}).Resolved(); err == nil || fault.From(err).Kind != fault.Limit {
		t.Errorf("a step too many: got %v", err)
	}
}

func TestOnlyTheLastStepHasTheFormat(t *testing.T) {
	given := (&Options{Format: Hadoop, Reducers: 3, Then: []Options{{}}}).tree()
	tree, err := given.Resolved()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range tree.Steps {
		got = append(got, fmt.Sprintf("%s %s %q %d", step.Format, step.Order, *step.Null, step.Reducers))
	}
	if want := []string{`csv input "" 3`, `hadoop key "null" 3`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARemedyLeavesCopiesOfTheOptionsAlone(t *testing.T) {
	original := Options{Then: []Options{{Where: []Test{{"a", Equal, "1"}}}}}
	changed, remedy := original, fault.Set("", "where", "b=2")
	remedy.Step = 1
	err := changed.Apply(remedy)
	if err != nil || changed.Where != nil || changed.Then[0].Where[0].Column != "b" || original.Then[0].Where[0].Column != "a" {
		t.Errorf("%q became %q, %v", original.Args(), changed.Args(), err)
	}
	remedy.Step = 2
	if changed.Apply(remedy) == nil {
		t.Error("a remedy for a step that is not there was applied")
	}
}
