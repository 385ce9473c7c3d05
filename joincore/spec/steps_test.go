package spec

import (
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
		if got, err := ParseRecipe(data); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestVersion1RecipeIsOneStep(t *testing.T) {
	options, err := ParseRecipe(version1(t))
	if err != nil {
		t.Fatal(err)
	}
	if steps, err := options.Steps(); err != nil || !reflect.DeepEqual(steps, []Options{options}) {
		t.Errorf("got %+v, %v", steps, err)
	}
}

func TestARecipeHasTheLowestVersionThatHoldsIt(t *testing.T) {
	wantVersion := func(o Options, version int) {
		t.Helper()
		if recipe := string(o.Recipe()); !strings.Contains(recipe, fmt.Sprintf(`"mrjoin_recipe": %d`, version)) {
			t.Errorf("%q is not saved as version %d: %s", o.Args(), version, recipe)
		}
	}
	// The stored file makes every choice of version 1, but for one that only its right table has.
	released, err := ParseRecipe(version1(t))
	if err != nil {
		t.Fatal(err)
	}
	released.Left.NoQuotes = true
	wantVersion(released, 1)
	wantVersion(Options{}, 1)
	wantVersion(Options{Select: []string{"left.a*", "right.**"}, Where: []Test{}, Then: []Options{}}, 1)
	wantVersion(Options{Select: []string{"left.*"}}, 2)
	wantVersion(Options{Select: []string{"left.a", "right.*"}}, 2)
	wantVersion(Options{Then: []Options{{}}}, 2)
	for _, o := range []Options{{How: Compare}, {Match: MatchOnce}, {Keys: []Rule{Number, Digits}}, {Keys: []Rule{Last(4)}}, {Then: []Options{{Match: MatchOnce}}}} {
		wantVersion(o, 3)
	}

	since := map[string]int{"Similar": 4, "Confidence": 4, "Left.Escape": 5, "Right.Escape": 5}
	for name := range strings.FieldsSeq("Nearest Direction Within Between ExcludeHigh Contains Ignore Changed Rules BlankKeys") {
		since[name] = 3
	}
	for name := range strings.FieldsSeq("WithReport Left.Decimal Right.Decimal Left.DateOrder Right.DateOrder") {
		since[name] = 6
	}
	for name := range strings.FieldsSeq("HeaderRows SkipLast KeepTotals FillDown FileColumn") {
		since["Left."+name] = 7
		since["Right."+name] = 7
	}
	var o Options
	releasedFields := choiceFields("", reflect.ValueOf(&released).Elem(), map[string]reflect.Value{})
	for name, field := range choiceFields("", reflect.ValueOf(&o).Elem(), map[string]reflect.Value{}) {
		if releasedFields[name].IsZero() {
			makeChoice(field)
			wantVersion(o, max(since[name], 2))
			field.SetZero()
		}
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
		_, saved := ParseRecipe(o.Recipe())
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
	steps, err := Options{Format: Hadoop, Reducers: 3, Then: []Options{{}}}.Steps()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range steps {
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
