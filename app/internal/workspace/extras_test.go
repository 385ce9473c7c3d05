package workspace_test

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

const (
	sales = "who,amount\nal,10\nbo,5\nal,2.50\nzed,7\nbo,-1\n"
	// salesByCity has a filter, totals and a sort.
	salesByCity = `{"mrjoin_recipe": 2, "on": [{"left": "who", "right": "name"}], "left_where": [{"column": "amount", "is": ">", "value": "0"}],
		"group_by": ["city"], "totals": [{"op": "sum", "column": "amount"}], "sort": [{"column": "sum_amount", "descending": true}]}`
	byFullName = `{"mrjoin_recipe": 2, "on": [{"left": "Full", "right": "name"}], "left_combine": [{"name": "full", "columns": ["first", "last"]}],
		"right_where": [{"column": "city", "is": "!=", "value": "Oslo"}], "how": "inner"}`
)

func TestAVersion1FileKeepsOpeningAndHasNoExtras(t *testing.T) {
	r := newRig(t, orders, people)
	r.OpenRecipe("r.json", []byte(`{"mrjoin_recipe": 1, "on": [{"left": "who", "right": "name"}], "select": ["right.city", "left.order"], "null": "-"}`))
	r.wantResult("city,order\nRome,o1\n-,o2\n")
	r.SaveRecipe()
	if saved := string(r.downloads["mrjoin-recipe.json"]); r.Extras() != nil || !strings.Contains(saved, `"mrjoin_recipe": 1`) {
		t.Errorf("the extras are %q, and the recipe is now %s", r.Extras(), saved)
	}
}

func TestAVersion2LinkRunsInViewUntilItsExtrasAreDropped(t *testing.T) {
	r := newRig(t, sales, people)
	r.OpenRecipeLink(base64.RawURLEncoding.EncodeToString([]byte(salesByCity)))
	want := []string{`Join only the left rows where "amount" is above "0".`, `Make one row for each "city".`,
		`Work out the sum of "amount".`, `Sort by "sum_amount", descending.`}
	if !slices.Equal(r.Extras(), want) {
		t.Errorf("the extras are %q", r.Extras())
	}
	r.wantResult("city,sum_amount\nRome,12.50\n,7\nOslo,5\n")
	r.DropExtras()
	if r.Outcome != nil {
		t.Error("the totals are still shown")
	}
	r.wantResult("who,amount,city\nal,10,Rome\nbo,5,Oslo\nal,2.50,Rome\nzed,7,\nbo,-1,Oslo\n")
}

// A new option of version 2 fails this test until it has an example here, and words in Extras.
func TestEveryChoiceBeyondVersion1IsListedAndCanBeDropped(t *testing.T) {
	examples := map[string]string{"decimal": "comma", "left-where": "a=1", "right-where": "a=1", "left-combine": "c=a,b", "right-combine": "c=a,b",
		"select": "left.*", "right-prefix": "r_", "rename": "a=b", "status": "s", "where": "a=1", "group-by": "a", "total": "count", "sort": "a"}
	r := newRig(t, orders, people)
	for _, option := range spec.AllOptions {
		example, known := examples[option.Name]
		if !known && option.Since <= spec.RecipeVersion {
			continue
		}
		if err := option.Set(&r.Options, example); err != nil || len(r.Extras()) != 1 {
			t.Errorf("%s is listed as %q (%v)", option.Name, r.Extras(), err)
		}
		r.DropExtras()
		if r.Options.Version() != spec.RecipeVersion {
			t.Fatalf("%s is still in force", option.Name)
		}
	}
}

func TestACombinedKeyAndAFilterFollowASwap(t *testing.T) {
	r := newRig(t, "first,last,city\nal,ba,Bern\nbo,ca,Kiel\n", "name,city\nal ba,Rome\nbo ca,Oslo\n")
	r.OpenRecipe("r.json", []byte(byFullName))
	r.wantResult("first,last,city,city_right\nal,ba,Bern,Rome\n")
	r.Swap()
	r.wantResult("name,city,first,last,city_right\nal ba,Rome,al,ba,Bern\n")
	r.DropExtras()
	if r.KeyTrouble() != nil || !r.Suggested {
		t.Errorf("the key is still %v", r.Options.On)
	}
}

func TestColumnsAreArrangedOnlyWhereTheCommandCanFollow(t *testing.T) {
	for choice, want := range map[string]bool{
		`"select": ["right.*", "left.*"], "right_prefix": "r_"`: true,
		`"status": "found"`:                                         false,
		`"rename": [{"from": "city", "to": "town"}]`:                false,
		`"sort": [{"column": "city"}]`:                              false,
		`"where": [{"column": "city", "is": "=", "value": "Rome"}]`: false,
		`"group_by": ["city", "who"]`:                               false,
	} {
		r := newRig(t, orders, people)
		r.OpenRecipe("r.json", []byte(`{"mrjoin_recipe": 2, `+choice+`}`))
		r.Run()
		if r.Outcome.CanArrange() != want {
			t.Errorf("with %s, arranging is offered: %v", choice, !want)
		}
		r.Arrange([]int{1, 0})
		r.Download(spec.CSV)
		r.wantResult(string(r.downloads[r.FileName(spec.CSV)]))
	}
}

func TestHadoopPartsHaveTheRowsThatAFilterKept(t *testing.T) {
	r := newRig(t, orders, people)
	r.OpenRecipe("r.json", []byte(`{"mrjoin_recipe": 2, "where": [{"column": "city", "is": "=", "value": ""}], "reducers": 1}`))
	r.wantResult("order,who,city\no2,zed,\n")
	r.Download(spec.Hadoop)
	data := r.downloads["left-joined.zip"]
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err, r.Failure)
	}
	if part, err := fs.ReadFile(archive, "part-r-00000"); string(part) != "o2\tzed,\n" {
		t.Errorf("the part is %q (%v)", part, err)
	}
}

func TestTotalsCanBeJoinedAgainButNotSavedForSpark(t *testing.T) {
	r := newRig(t, sales, people)
	r.OpenRecipe("r.json", []byte(salesByCity))
	r.Run()
	r.DownloadSpark()
	if r.Failure == nil || r.downloads["job.py"] != nil {
		t.Error("a Spark job was saved without the totals")
	}
	r.Chain()
	r.PutText(spec.Right, "cities.csv", "city,country\nRome,Italy\n")
	r.wantResult("city,sum_amount,country\nRome,12.50,Italy\n,7,\nOslo,5,\n")
}

func TestARecipeOfSeveralJoinsIsRefusedAndChangesNothing(t *testing.T) {
	r := newRig(t, orders, people)
	r.Run()
	options, outcome := r.Options, r.Outcome
	r.OpenRecipe("chain.json", []byte(`{"mrjoin_recipe": 2, "how": "inner", "then": [{"how": "anti"}]}`))
	if r.Failure == nil || !strings.Contains(r.Failure.Message(), "The command runs it") {
		t.Errorf("the failure is %v", r.Failure)
	}
	if !reflect.DeepEqual(r.Options, options) || r.Outcome != outcome || r.Recipe != "" {
		t.Errorf("the choices are now %+v", r.Options)
	}
}
