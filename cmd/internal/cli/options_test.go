package cli

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

var awkwardNames = []string{"a", "a b", "a,b", ",", "a=b", "=", "a<b", "a<", ">=", "a!", "~a", "a:b", "a:desc", "a:asc", ":", `a\`, `a\\`, `a\,b`,
	`a\=b`, `\<`, "then", "--how", "it's", "left.a", "two\nlines", "北京", " a", "a ", " "}

// choicesNaming puts a name in each place that takes one, first and last in each list.
func choicesNaming(name string) []spec.Options {
	// Spaces around a comparison do not count.
	var tests []spec.Test
	bare := strings.TrimSpace(name)
	for _, is := range []spec.Comparison{spec.Equal, spec.NotEqual, spec.Contains, spec.Less, spec.AtMost, spec.Greater, spec.AtLeast} {
		tests = append(tests, spec.Test{Column: bare, Is: is, Value: bare}, spec.Test{Column: bare, Is: is})
	}
	combinations := []spec.Combination{{Name: "x" + name, Columns: []string{name, name}}}
	return []spec.Options{
		{On: []spec.KeyPair{{Left: name, Right: name}, {Left: name, Right: "x"}}},
		{LeftWhere: tests}, {RightWhere: tests}, {Where: tests}, {LeftCombine: combinations}, {RightCombine: combinations},
		{Select: []string{"left." + name, "right.*", "right." + name}}, {Null: &name}, {RightPrefix: name}, {Status: "x" + name},
		{Rename: []spec.Renaming{{From: name, To: "x" + name}}}, {GroupBy: []string{name, name}},
		{Keep: []string{name, name}}, {BlankKeys: []string{name, name}}, {How: spec.Compare, Ignore: []string{name, name}, Changed: name},
		{Nearest: spec.KeyPair{Left: name, Right: "x"}}, {Contains: spec.KeyPair{Left: name, Right: name}},
		{Between: spec.Range{Value: name, Low: name, High: name}}, {Rules: []spec.PairRules{{Column: name, Rules: []spec.Rule{spec.Digits}}, {Column: "x" + name}}},
		{Right: spec.Reading{Separator: ";", Skip: new(0), NoHeader: true},
			RightFiles: []spec.FileReading{{File: name, Reading: spec.Reading{Sheet: name, Separator: "="}}, {File: "x" + name}}},
		{RightFiles: []spec.FileReading{{File: name}, {File: name + "x", Reading: spec.Reading{Separator: ":", Skip: new(2), NoQuotes: true}}}},
		{Totals: []spec.Total{{Op: spec.Count}, {Op: spec.Sum, Column: name}}},
		{Sort: []spec.SortKey{{Column: name}, {Column: name, Descending: true}, {Column: name}}},
	}
}

func wantRoundTrips(t *testing.T, want spec.Options) {
	t.Helper()
	if got := parseOptions(t, append([]string{"l.csv", "r.csv"}, want.Args()...)...); !reflect.DeepEqual(got, want) {
		t.Fatalf("%.200q came back as %.200q", want.Args(), got.Args())
	}
	want = want.Clone()
	for _, stage := range want.Stages() {
		stage.Left = stage.Left.ForOtherFiles()
		stage.Right = stage.Right.ForOtherFiles()
	}
	want.Known = make([]spec.KnownTable, want.TableCount())
	if got, err := spec.ParseRecipe(want.Recipe()); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("%s came back as %s, %v", want.Recipe(), got.Recipe(), err)
	}
}

func TestAwkwardNamesSurviveFlagsAndRecipes(t *testing.T) {
	for _, name := range awkwardNames {
		for _, options := range choicesNaming(name) {
			t.Run(options.Args()[0]+" "+name, func(t *testing.T) {
				wantRoundTrips(t, options)
				wantRoundTrips(t, spec.Options{Then: []spec.Options{options, {}, options}})
			})
		}
	}
}

// withWhatItNeeds makes the choice without which an option is refused.
func withWhatItNeeds(o *spec.Options, option *spec.Option) *spec.Options {
	switch option.Name {
	case "direction", "within", "exclude-equal":
		o.Nearest = spec.KeyPair{Left: "a", Right: "b"}
	case "exclude-high":
		o.Between = spec.Range{Value: "a", Low: "b", High: "c"}
	case "each-key":
		o.Contains = spec.KeyPair{Left: "a", Right: "b"}
	case "adds-up":
		o.Match = spec.MatchOnce
	case "confidence":
		o.Similar = []spec.KeyPair{{Left: "a", Right: "b"}}
	case "ignore", "changed", "tolerance":
		o.How = spec.Compare
	}
	return o
}

// textFor returns a text that makes a valid choice with the option.
func textFor(t *testing.T, option *spec.Option) string {
	t.Helper()
	for _, text := range slices.Concat(option.Values, []string{"3", "true", "64MB", "a=b", "count", "a.csv:skip=1", "a=b,c", "a,b=c,d", "a=digits", "0.5"}) {
		var o spec.Options
		if option.Set(withWhatItNeeds(&o, option), text) != nil || option.Get(&o) == nil {
			continue
		}
		if _, err := o.Resolved(); err == nil {
			return text
		}
	}
	t.Fatalf("no text suits --%s", option.Name)
	return ""
}

func TestEveryOptionSurvivesFlagsAndRecipesInItsStep(t *testing.T) {
	for _, option := range spec.AllOptions {
		steps := []int{0, 1, 2}
		if option.Scope == spec.WholeJob || option.Scope != spec.OneStage && option.Side == spec.Left {
			steps = steps[:1]
		}
		for _, step := range steps {
			options := spec.Options{Then: make([]spec.Options, 2)}
			if err := option.Set(withWhatItNeeds(options.Step(step), &option), textFor(t, &option)); err != nil {
				t.Fatal(err)
			}
			wantRoundTrips(t, options)
		}
	}
}

func TestPassesSurviveFlagsAndRecipes(t *testing.T) {
	join := spec.Options{On: []spec.KeyPair{{Left: "mail", Right: "email"}}, Keys: []spec.Rule{spec.IgnoreCase}, How: spec.FullJoin,
		Match: spec.MatchOnce, Keep: []string{"id"}, Or: []spec.Options{
			{On: []spec.KeyPair{{Left: "or", Right: "or"}}},
			{NearestPlace: spec.TwoEach{Left: [2]string{"a,b", "c=d"}, Right: [2]string{"y", "x"}}, Within: "5km"}}}
	wantRoundTrips(t, join)
	wantRoundTrips(t, spec.Options{Then: []spec.Options{join, {}, join}})
}
