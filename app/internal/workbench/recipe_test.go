package workbench_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/examples"
	"mrjoin/joincore/spec"
)

const salesByCity = `{"mrjoin_recipe": 2, "on": [{"left": "who", "right": "name"}], "left_where": [{"column": "amount", "is": ">", "value": "0"}],
	"group_by": ["city"], "totals": [{"op": "sum", "column": "amount"}], "sort": [{"column": "sum_amount", "descending": true}]}`

func (r *rig) savedRecipe() string {
	r.Finish()
	r.Downloads.Recipe(r.Plan)
	return string(r.files["mrjoin-recipe.json"])
}

func TestAVersion1LinkKeepsOpening(t *testing.T) {
	const link = "eyJtcmpvaW5fcmVjaXBlIjoxLCJvbiI6W3sibGVmdCI6IndobyIsInJpZ2h0IjoibmFtZSJ9XSwiaG93IjoiaW5uZXIifQ"
	r := newRig(t, orders, people)
	r.OpenRecipeLink(link)
	r.wantResult(innerJoin)
	again := newRig(t, orders, people)
	again.OpenRecipeLink(strings.TrimPrefix(r.Plan.Shared().Fragment(), "recipe="))
	again.wantResult(innerJoin)
	if r.OpenRecipeLink(link[:40]); r.Failure == nil || !r.HasResult() {
		t.Errorf("a cut link gives %v and leaves %+v", r.Failure, r.joinAt(0).Options)
	}
}

func TestAVersion1FileKeepsOpeningAndIsSavedWhole(t *testing.T) {
	r := newRig(t, orders, people)
	r.openRecipe(`{"mrjoin_recipe": 1, "on": [{"left": "who", "right": "name"}], "select": ["right.city", "left.order"], "null": "-"}`)
	r.wantResult("city,order\nRome,o1\n-,o2\n")
	again := newRig(t, orders, people)
	again.openRecipe(r.savedRecipe())
	again.wantResult("city,order\nRome,o1\n-,o2\n")
}

func TestAVersion2LinkRunsInViewUntilItIsForgotten(t *testing.T) {
	r := newRig(t, sales, people)
	r.OpenRecipeLink(base64.RawURLEncoding.EncodeToString([]byte(salesByCity)))
	if lines := r.lines(); len(lines) != 3 {
		t.Errorf("the steps are %q", lines)
	}
	r.wantResult("city,sum_amount\nRome,12.50\n,7\nOslo,5\n")
	r.Change((*document.Document).ForgetRecipe)
	r.wantResult("who,amount,city\nal,10,Rome\nbo,5,Oslo\nal,2.50,Rome\nzed,7,\nbo,-1,Oslo\n")
}

func TestARecipeOfTwoJoinsAsksForItsThirdTable(t *testing.T) {
	r := newRig(t, orders, people)
	r.openRecipe(`{"mrjoin_recipe": 2, "then": [{"how": "anti"}]}`)
	if r.Plan.Ready() {
		t.Fatal("it is ready without the table")
	}
	r.put(anywhere, "cities.csv", cities)
	r.wantResult("order,who,city\no2,zed,\n")
}

func TestARecipesKeyIsNeverReplacedInSilence(t *testing.T) {
	r := newRig(t, orders, people)
	r.openRecipe(`{"mrjoin_recipe": 1, "on": [{"left": "customer", "right": "name"}]}`)
	if r.Plan.Ready() || r.Plan.Fault() == nil {
		t.Fatalf("ready with %s", r.key(0))
	}
	r.put(0, "next.csv", "CUSTOMER\nbo\n")
	r.wantResult("CUSTOMER,city\nbo,Oslo\n")
}

func TestADuplicateNameIsAmbiguousAsInTheCommand(t *testing.T) {
	for _, header := range []string{"who,who", "Who,WHO"} {
		r := newRig(t, header+"\nal,bo\n", people)
		r.openRecipe(`{"mrjoin_recipe": 1, "on": [{"left": "who", "right": "name"}]}`)
		if failure := r.Plan.Fault(); r.Plan.Ready() || failure == nil || !strings.Contains(failure.Message(), `several columns are named "who"`) {
			t.Fatalf("%s: ready: %v, failure: %v", header, r.Plan.Ready(), failure)
		}
		r.Change(r.joinAt(0).FirstPass().SetKey(pair("2", "name")))
		r.wantResult(header + ",city\nal,bo,Oslo\n")
	}
}

func TestARefusedRecipeOffersNoChangeToOtherChoices(t *testing.T) {
	r := newRig(t, orders, people)
	r.openRecipe(`{"mrjoin_recipe": 1, "how": "full", "strategy": "map"}`)
	if r.Failure == nil || len(r.Failure.Remedies) > 0 {
		t.Errorf("the failure is %#v", r.Failure)
	}
}

func TestACombinedKeyAndAFilterFollowASwap(t *testing.T) {
	r := newRig(t, "first,last,city\nal,ba,Bern\nbo,ca,Kiel\n", "name,city\nal ba,Rome\nbo ca,Oslo\n")
	r.openRecipe(`{"mrjoin_recipe": 2, "on": [{"left": "Full", "right": "name"}], "left_combine": [{"name": "full", "columns": ["first", "last"]}],
		"right_where": [{"column": "city", "is": "!=", "value": "Oslo"}], "how": "inner"}`)
	r.wantResult("first,last,city,city_right\nal,ba,Bern,Rome\n")
	r.swap()
	r.wantResult("name,city,first,last,city_right\nal ba,Rome,al,ba,Bern\n")
}

func TestTheRecipeHasWhatIsOnScreenAndNotTheLastRun(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.Edit(r.joinAt(0).ID)
	r.keepRows(spec.AntiJoin)
	if saved := r.savedRecipe(); r.HasResult() || !strings.Contains(saved, `"how": "anti"`) {
		t.Errorf("the recipe is %s", saved)
	}
}

func TestTheCommandIsQuotedForTheUsersShell(t *testing.T) {
	r := newRig(t, "my id\n1\n", "my id\n1\n")
	if command := r.Plan.Shared().CommandLine(spec.WindowsQuote); !strings.Contains(command, `--on "my id"`) {
		t.Errorf("got %s", command)
	}
}

func TestAReloadKeepsNoCellAndTakesItsFilesInAnyOrder(t *testing.T) {
	r := newRig(t, orders, strings.ReplaceAll(people, ",", ";")+"al;Bern\n")
	r.choose(func(o *spec.Options) { o.Match = "first" })
	r.reread(1, "", func(reading *spec.Reading) { reading.Separator = ";" })
	r.lookUp("cities.csv", cities)
	r.hide("who")
	lines, keepsake := r.lines(), r.Keepsake()
	if strings.Contains(keepsake, "Rome") {
		t.Errorf("a cell is stored: %s", keepsake)
	}

	again := emptyRig(t)
	again.Restore(keepsake)
	again.put(anywhere, "right.csv", strings.ReplaceAll(people, ",", ";")+"al;Bern\n")
	if again.put(anywhere, "left.csv", orders); again.Edited() != again.joinAt(1) {
		t.Errorf("%s is in view", again.Edited().Title())
	}
	again.put(anywhere, "cities.csv", cities)
	again.wantLines(lines...)
	again.wantResult("order,city,country\no1,Rome,Italy\no2,,\n")
}

func TestAReloadBringsBackAnExampleAndPassesOverWhatIsDamaged(t *testing.T) {
	r, again := emptyRig(t), emptyRig(t)
	r.OfferExample(examples.Employees())
	r.join()
	for _, damaged := range []string{"", "{", `{"Version": 2}`, strings.Replace(r.Keepsake(), `"Version":2`, `"Version":9`, 1)} {
		if again.Restore(damaged); !again.Document().IsEmpty() {
			t.Fatalf("%q was taken up", damaged)
		}
	}
	again.Restore(r.Keepsake())
	again.wantResult(r.download())
}

func (r *rig) reloaded() *rig {
	r.Finish()
	again := emptyRig(r.t)
	again.Restore(r.Keepsake())
	return again
}

func TestAReloadAsksForEveryFileOfATable(t *testing.T) {
	const later = "order;who\no3;bo\n"
	r := newRig(t, orders, people)
	r.add(0, r.table("april.csv", later))
	r.reread(0, "april.csv", func(reading *spec.Reading) { reading.Separator = ";" })

	whole := r.reloaded()
	whole.offer(anywhere, whole.table("april.csv", later), whole.table("right.csv", people), whole.table("left.csv", orders))
	whole.wantResult(leftJoin + "o3,bo,Oslo\n")
	if left := whole.tableAt(0); left.Name != "left.csv" || !left.HasOwn("april.csv") {
		t.Errorf("the table is %s, with the readings %v", left.Name, left.Own)
	}

	part := r.reloaded()
	part.put(1, "right.csv", people)
	if part.put(0, "left.csv", orders); part.tableAt(0).Filled() {
		t.Fatal("half of a table was taken unasked")
	}
	part.reply("Go on")
	part.wantResult(leftJoin)
}

func TestAfterAReloadAFileFillsAllItsPlacesButNotANamesakes(t *testing.T) {
	r := newRig(t, orders, people)
	r.use(1, r.tableAt(0))
	twice := r.reloaded().reloaded()
	if twice.put(anywhere, "left.csv", orders); !twice.tableAt(1).Filled() {
		t.Error("a table that was used twice is asked for twice")
	}

	r.Change(func(d *document.Document) { d.Clear(r.place(1)) })
	r.put(1, "left.csv", people)
	namesakes := r.reloaded().reloaded()
	if namesakes.put(anywhere, "left.csv", orders); namesakes.tableAt(1).Filled() {
		t.Error("one file was taken for another of its name")
	}
}
