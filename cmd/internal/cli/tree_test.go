package cli

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

func inShopFolder(t *testing.T) {
	inFolder(t, map[string]string{
		"sales.csv":  "who,item,sum,day\nAnn,tea,5,31/01/2025\nann,jam,2,03/02/2025\nBo,tea,4,01/02/2025\nN/A,mug,1,\nN/A,tea,1,\n",
		"people.csv": "who,city\nAnn,Oslo\nBo,Rome\nBo,Bern\n",
		"prices.csv": "item;price\ntea;4\nmug;9\n",
		"days.csv":   "day\n01/02/2025\n03/01/2025\n",
		"mixed.csv":  "v\n5\n2025-01-01\n",
		"blank.csv":  "a,b\n,1\nx,2\n,3\n",
		"margin.csv": ",who,n\n,Ann,1\n,Ann,1\n",
		"money.csv":  "v\n€5\n$5\n\"5,00 €\"\n",
		"de/a.csv":   "day,v\n13/01/2025,\"1,5\"\n02/03/2025,1.200\n",
		"de/b.csv":   "day,v\n01/14/2025,1.5\n02/03/2025,1.200\n",
		"[":          "who\nAnn\n",
	})
}

func commandLine(t *testing.T, line string) outcome {
	return invoke(t.Context(), Host{}, strings.Fields(line)...)
}

func TestTreesOnTheCommandLine(t *testing.T) {
	inShopFolder(t)
	for line, want := range map[string]string{
		"prepare prices.csv":          "item,price\ntea,4\nmug,9\n",
		"prepare blank.csv --keep a":  "a\n\"\"\nx\n\"\"\n",
		"prepare margin.csv --sort n": "who,n\nAnn,1\nAnn,1\n",
		"prepare [ sales.csv --where sum>2 ] --keep who then people.csv --on who --match last":                           "who,city\nAnn,Oslo\nBo,Bern\n",
		"join people.csv [ sales.csv --group-by who --total sum:sum ] --on who":                                          "who,city,sum_sum\nAnn,Oslo,5\nBo,Rome,4\nBo,Bern,4\n",
		"join [ people.csv --unique who ] [ sales.csv --keep who,item then prices.csv --on item ] --on who":              "who,city,item,price\nAnn,Oslo,tea,4\nBo,Rome,tea,4\n",
		"join ./[ [ people.csv then [ [ prices.csv --rename item=who ] --where price>5 ] --on who --how full ] --on who": "who,city,price\nAnn,Oslo,\n",
		"join people.csv [ prices.csv --keep item ] --right-sep ; --on who=item --how right --keep who":                  "who\ntea\nmug\n",
		"join people.csv [ prices.csv --sep ; --keep item ] --sep , --on who=item --how right --keep who":                "who\ntea\nmug\n",
	} {
		t.Run(line, func(t *testing.T) {
			commandLine(t, line+" --save-recipe r.json").wantResult(t, want)
			saved, err := spec.ParseRecipe([]byte(contentOf(t, "r.json")))
			if err != nil {
				t.Fatal(err)
			}
			var paths []string
			for _, known := range saved.Known {
				paths = append(paths, known.Name)
			}
			equal := saved.ChainCommandLine(func(word string) string { return word }, "out.csv", paths...)
			commandLine(t, strings.TrimPrefix(equal, "mrjoin ")).want(t, exitDone, "")
			if got := contentOf(t, "out.csv"); got != want {
				t.Errorf("%s gave %q", equal, got)
			}
		})
	}
}

func TestUniqueKeepsTheFirstRowOfEachKey(t *testing.T) {
	inShopFolder(t)
	for line, want := range map[string]string{
		"prepare sales.csv --unique who --keep item":                                    "item\ntea\njam\ntea\nmug\n",
		"prepare sales.csv --unique who --keys ignore-case --blank-keys n/a --keep sum": "sum\n5\n4\n1\n1\n",
		"prepare sales.csv --unique day,sum --keep item":                                "item\ntea\njam\ntea\nmug\n",
		"prepare blank.csv --keep a then --unique *":                                    "a\n\"\"\nx\n\"\"\n",
		"prepare margin.csv --unique *":                                                 "who,n\nAnn,1\n",
		"prepare money.csv --unique v --keys amount":                                    "v\n€5\n$5\n",
		"prepare de --unique day --keys date --keep day":                                "day\n13/01/2025\n02/03/2025\n01/14/2025\n02/03/2025\n",
		// Each rule goes to the step that compares its column.
		"join sales.csv people.csv --on who --rule who=ignore-case --unique city --rule city=last:1 --keep who,city": "who,city\nAnn,Oslo\nBo,Rome\nBo,Bern\nN/A,\nN/A,\n",
	} {
		t.Run(line, func(t *testing.T) { commandLine(t, line).wantResult(t, want) })
	}
	commandLine(t, "prepare sales.csv --unique who").want(t, exitDone, `Only the first of 2 rows with the key "N/A" was kept`)
	commandLine(t, "prepare blank.csv --unique a").want(t, exitDone, "dropped 0 later rows. 2 rows with a blank key stayed")
}

func TestMinAndMaxTakeDates(t *testing.T) {
	inShopFolder(t)
	for line, want := range map[string]string{
		"prepare sales.csv --group-by item --total min:day --total max:day": "item,min_day,max_day\ntea,2025-01-31,2025-02-01\njam,2025-02-03,2025-02-03\nmug,,\n",
		"prepare sales.csv --where who=Bo --total max:day":                  "max_day\n2025-02-01\n",
		"prepare days.csv --date-order mdy --total max:day":                 "max_day\n2025-03-01\n",
		"prepare de --total max:day --total max:v":                          "max_day,max_v\n2025-03-02,1200\n",
	} {
		t.Run(line, func(t *testing.T) { commandLine(t, line).wantResult(t, want) })
	}
	for line, words := range map[string]string{
		"prepare days.csv --total max:day":  "could have the day or the month first",
		"prepare mixed.csv --total min:v":   `line 2: "5" in the column "v" is not a date`,
		"prepare sales.csv --total sum:day": "Dates cannot be added up",
	} {
		t.Run(line, func(t *testing.T) { commandLine(t, line).want(t, exitFailed, words) })
	}
}

func TestRefusedTrees(t *testing.T) {
	inShopFolder(t)
	for line, words := range map[string]string{
		"prepare sales.csv people.csv":                     "a table too many",
		"prepare sales.csv --how anti":                     "no table to join",
		"prepare sales.csv --keys ignore-case":             "this step has no key",
		"prepare sales.csv --unique who --rule item=exact": `"item" has rules`,
		"prepare sales.csv --in-step 2 --sort who":         "there is no step 2",
		"join people.csv [ sales.csv --sort who":           "never closed",
		"join people.csv sales.csv ]":                      "closes nothing",
		"join people.csv [ ]":                              "a table is missing",
		"join people.csv [ sales.csv --on who ]":           "no table to join",
	} {
		t.Run(line, func(t *testing.T) { commandLine(t, line).want(t, exitUsage, words) })
	}
}

func TestARecipeFindsItsTables(t *testing.T) {
	inShopFolder(t)
	const want = "who,city,count,sum_price\nAnn,Oslo,1,4\nBo,Rome,1,4\nBo,Bern,1,4\n"
	const job = "join people.csv [ sales.csv then prices.csv --on item --group-by who --total count --total sum:price ] --on who"
	commandLine(t, job+" --save-recipe r.json").wantResult(t, want)
	for _, tables := range []string{"people.csv sales.csv prices.csv", "prices.csv sales.csv people.csv", "sales.csv people.csv prices.csv"} {
		commandLine(t, "join --recipe r.json "+tables).wantResult(t, want)
	}
	commandLine(t, "join --recipe r.json people.csv sales.csv prices.csv --in-step 1 --where item=jam").
		wantResult(t, "who,city,count,sum_price\nAnn,Oslo,,\nBo,Rome,,\nBo,Bern,,\n")

	saved, err := spec.ParseRecipe([]byte(contentOf(t, "r.json")))
	known := []spec.KnownTable{{Name: "people.csv", Columns: []string{"who", "city"}}, {Name: "sales.csv", Columns: []string{"who", "item"}},
		{Name: "prices.csv", Columns: []string{"item", "price"}}}
	if err != nil || !reflect.DeepEqual(saved.Known, known) {
		t.Errorf("the recipe knows %+v, %v", saved.Known, err)
	}
}

func TestOrderDecidesBetweenTablesThatFitAlike(t *testing.T) {
	inFolder(t, map[string]string{"a.csv": "k,v\n1,a\n", "b.csv": "k,v\n1,b\n"})
	commandLine(t, "join a.csv b.csv --on k --save-recipe r.json").wantResult(t, "k,v,v_right\n1,a,b\n")
	commandLine(t, "join b.csv a.csv --recipe r.json").wantResult(t, "k,v,v_right\n1,b,a\n")
}

func TestATableThatIsLookedUpTwiceIsGivenOnce(t *testing.T) {
	inFolder(t, map[string]string{"trips.csv": "from,to\n1,2\n", "old.csv": "id,town\n1,Oslo\n2,Rome\n", "new.csv": "id,town\n1,Bern\n2,Graz\n"})
	commandLine(t, "join trips.csv old.csv --on from=id then old.csv --on to=id --save-recipe r.json").wantResult(t, "from,to,town,town_right\n1,2,Oslo,Rome\n")
	commandLine(t, "join new.csv trips.csv --recipe r.json").wantResult(t, "from,to,town,town_right\n1,2,Bern,Graz\n")
}

func TestAdviceOnATableInBracketsCanBeFollowed(t *testing.T) {
	inShopFolder(t)
	const line = "join people.csv [ days.csv %s --sort day ] --on who=day --how right --keep who"
	commandLine(t, fmt.Sprintf(line, "")).want(t, exitFailed, "--left-date-order mdy in step 1, right after days.csv")
	commandLine(t, fmt.Sprintf(line, "--left-date-order dmy")).wantResult(t, "who\n03/01/2025\n01/02/2025\n")
}

func TestARecipeMeetsChangedTables(t *testing.T) {
	inFolder(t, map[string]string{
		"orders.csv": "who,sum\nJörg,5\n", "people.csv": "who,region\nJ\xf6rg,North\n",
		"wider.csv": "who,region,sum\nJörg,EU,5\n", "utf8.csv": "who,region\nJörg,North\n", "other.csv": "who,age\nBo,3\n",
		"a.csv": "k,v\n1,a\n", "b.csv": "k,v\n1,b\n",
	})
	const want = "region,sum_sum\nNorth,5\n"
	commandLine(t, "join orders.csv people.csv --on who --right-encoding windows-1252 --group-by region --total sum:sum --save-recipe r.json").wantResult(t, want)

	wider := commandLine(t, "join wider.csv people.csv --recipe r.json")
	wider.wantResult(t, want)
	wider.want(t, exitDone, `It is called "region_new" here`)

	commandLine(t, "join orders.csv utf8.csv --recipe r.json").want(t, exitFailed, "--right-encoding utf-8 or --right-encoding windows-1252")
	commandLine(t, "join orders.csv utf8.csv --recipe r.json --right-encoding utf-8").wantResult(t, want)
	commandLine(t, "join orders.csv utf8.csv --recipe r.json --right-encoding windows-1252").wantResult(t, "region,sum_sum\n,5\n")

	commandLine(t, "join orders.csv --recipe r.json").want(t, exitUsage, `Last time they were "orders.csv", "people.csv"`)
	commandLine(t, "join orders.csv utf8.csv --on who --save-recipe plain.json").want(t, exitDone, "")
	commandLine(t, "join orders.csv other.csv --recipe plain.json").want(t, exitDone, `other.csv lacks "region"`)
	commandLine(t, "join a.csv b.csv --on k --save-recipe alike.json").want(t, exitDone, "")
	commandLine(t, "join b.csv a.csv --recipe alike.json").want(t, exitDone, "b.csv stands where the recipe had a.csv")
}

func TestAFlagOverrulesTheRecipesStepThatHasItsChoice(t *testing.T) {
	inShopFolder(t)
	commandLine(t, "join [ sales.csv --group-by item --total count then --where count>2 ] prices.csv --on item --save-recipe r.json").
		wantResult(t, "item,count,price\ntea,3,4\n")
	commandLine(t, "join sales.csv prices.csv --recipe r.json --where count<2").wantResult(t, "item,count,price\njam,1,\nmug,1,9\n")
}

func TestAFormulaBesideARecipeReplacesOnlyItsNamesake(t *testing.T) {
	inShopFolder(t)
	commandLine(t, "prepare prices.csv --add a=1 --add b=a*2 --total max:b --save-recipe r.json").wantResult(t, "max_b\n2\n")
	commandLine(t, "prepare prices.csv --recipe r.json --add c=b+1 --add a=5 --total max:c").wantResult(t, "max_c\n11\n")
}

func TestSlipsAreNamed(t *testing.T) {
	inShopFolder(t)
	for line, words := range map[string]string{
		"join sales.csv then people.csv":                                 `no "then" between them`,
		"join people.csv [ prepare sales.csv ]":                          `Leave out the word "prepare"`,
		"prepare sales.csv --add IF(who=1,2,3)":                          "name first",
		"prepare sales.csv --sort who desc":                              "COLUMN:desc",
		"prepare sales.csv --group-by who, item":                         "space after a comma",
		"prepare sales.csv --select left.who":                            `"keep" picks columns`,
		"join people.csv [sales.csv --total count]":                      "needs a space on each side",
		"prepare sales.csv --group-by who --total count --where count>1": `put the word "then" before that flag`,
	} {
		if got := commandLine(t, line); got.status == exitDone || !strings.Contains(got.stderr, words) {
			t.Errorf("%s: exit %d: %s", line, got.status, got.stderr)
		}
	}
}

func TestASortWarnsOfWordsAmongDatesHoweverManyTheyAre(t *testing.T) {
	inFolder(t, map[string]string{"t.csv": "day,n\nN/A,1\nN/A,2\nN/A,3\n2025-01-31,4\n"})
	commandLine(t, "prepare t.csv --sort day:desc").want(t, exitDone, "--blank-keys N/A")
}
