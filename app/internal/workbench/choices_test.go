package workbench_test

import (
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestTheKeyIsSuggestedAndFollowsASwap(t *testing.T) {
	r := newRig(t, orders, people)
	if !r.joinAt(0).Key.Suggested || r.key(0) != "who = name" {
		t.Fatalf("suggested %s", r.key(0))
	}
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("who", "name")))
	r.choose(func(o *spec.Options) { o.Expect = spec.ManyToOne })
	r.swap()
	r.wantLines("Stop if a left key repeats")
	r.wantResult("name,city,order\nal,Rome,o1\nbo,Oslo,\n")
}

func TestAKeyWithARivalIsInDoubtUntilItIsChosen(t *testing.T) {
	r := newRig(t, "id,customer_id\n1,2\n2,2\n3,1\n", "id,name\n1,Ann\n2,Bo\n3,Cy\n")
	if !r.joinAt(0).Key.InDoubt || r.key(0) != "customer_id = id" {
		t.Fatalf("suggested %+v", r.joinAt(0).Key)
	}
	if r.pickKeyColumn(spec.Left, "customer_id"); r.joinAt(0).Key.InDoubt {
		t.Error("the user's own choice is in doubt")
	}
}

func TestOwnFilesDoNotInheritAnExamplesChoices(t *testing.T) {
	r := emptyRig(t)
	r.OfferExample(examples.Employees())
	r.keepRows(spec.InnerJoin)
	r.put(0, "left.csv", orders)
	r.put(1, "right.csv", people)
	r.wantLines()
	r.wantResult(innerJoin)
}

func TestAChoiceOfColumnsDropsNoNewOnes(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.hide("order")
	r.put(1, "next.csv", "name,phone,age\nal,555,30\n")
	r.wantResult("who,phone,age\nal,555,30\nzed,,\n")

	r.keepRows(spec.AntiJoin)
	r.wantShown("who\nzed\n")
	r.keepRows(spec.LeftJoin)
	r.wantShown("who,phone,age\nal,555,30\nzed,,\n")
}

func TestArrangedColumnsReachTheCommandAndNeedNoNewRun(t *testing.T) {
	r := joinedRig(t, orders, people)
	outcome := r.Runs.Outcome
	r.arrange([]int{2, 0})
	r.wantShown("city,order\nRome,o1\n,o2\n")
	if r.Runs.Outcome != outcome || !strings.Contains(r.command(), "--keep city,order") {
		t.Fatalf("ran again: %v, command: %s", r.Runs.Outcome != outcome, r.command())
	}
	r.wantResult("city,order\nRome,o1\n,o2\n")
	r.Change(r.firstLine().Remove)
	r.wantShown(leftJoin)
}

func TestTheFirstMatchOnlyIsListedAndEndsWithItsTable(t *testing.T) {
	r := joinedRig(t, orders, people+"al,Rome\n")
	r.take(r.Runs.Outcome.Result.Report.Remedies[0][0])
	r.wantLines("Use only the first match")
	r.wantShown(leftJoin)
	r.put(1, "next.csv", "name,city\nal,Kiel\nal,Ulm\n")
	r.wantLines()
	r.wantResult("order,who,city\no1,al,Kiel\no1,al,Ulm\no2,zed,\n")
}

func TestGoingOnAnywayHoldsForItsTablesAndIsNotShared(t *testing.T) {
	many := "k,v\n" + strings.Repeat("a,1\n", 1001)
	r := newRig(t, many, many)
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("k", "k")))
	r.join()
	r.take(r.remedyOf(r.Failure.Error, "Go on anyway"))
	r.Downloads.Recipe(r.Plan)
	if r.Finish(); !r.HasResult() || !strings.Contains(r.command(), "--allow-large") {
		t.Fatalf("failure: %v, command: %s", r.Failure, r.command())
	}
	if recipe := string(r.files["mrjoin-recipe.json"]); !strings.Contains(recipe, `"on"`) || strings.Contains(recipe, "allow_large") {
		t.Errorf("the recipe is %s", recipe)
	}
	r.put(0, "left.csv", many)
	if r.join(); r.Failure == nil || r.Failure.Kind != fault.Explosion {
		t.Fatalf("other files give %v", r.Failure)
	}
}

func TestAChoiceStaysWithItsColumnWhenNamesShift(t *testing.T) {
	const homes, offices = "who,city\nal,Rome\nbo,Oslo\n", "who,city\nal,Oslo\nbo,Rome\n"
	r := newRig(t, homes, offices)
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("who", "who")))
	r.filter(spec.Test{Column: "city", Is: spec.Equal, Value: "Rome"})
	r.wantResult("who,city,city_right\nal,Rome,Oslo\n")
	r.swap()
	r.wantResult("who,city,city_right\nal,Oslo,Rome\n")
	if failure := r.rename("city_right", "home"); failure != nil {
		t.Fatal(failure)
	}
	r.wantShown("who,city,home\nal,Oslo,Rome\n")
	if r.rename("city", "home") == nil {
		t.Error("two columns have one name")
	}
}

func TestAStepWhoseColumnHasGoneIsPausedInView(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.filter(spec.Test{Column: "city", Is: spec.Equal, Value: "Rome"})
	r.wantShown(innerJoin)
	r.put(1, "next.csv", "name,phone\nal,555\n")
	r.goOnWithoutTheStep()
	if lines := r.lines(); len(lines) != 1 || !strings.HasPrefix(lines[0], "(") {
		t.Errorf("the steps are %q", lines)
	}
	r.wantResult("order,who,phone\no1,al,555\no2,zed,\n")
	r.Undo()
	r.Undo()
	r.wantResult(innerJoin)
}

func TestTheFilterOfARemovedJoinDoesNotPassToANamesake(t *testing.T) {
	r := newRig(t, orders, people)
	r.lookUp("depots.csv", "order,city\no1,Kiel\no2,Rome\n")
	r.filter(spec.Test{Column: "city", Is: spec.Equal, Value: "Rome"})
	r.wantResult("order,who,city,city_right\no1,al,Rome,Kiel\n")
	r.removeJoin(0)
	r.wantShown("order,who,city\no1,al,Kiel\no2,zed,Rome\n")
	if lines := r.lines(); len(lines) != 1 || !strings.HasPrefix(lines[0], "(") {
		t.Errorf("the steps are %q", lines)
	}
}

func TestAResultOutlastsAJoinThatIsAddedAndTakenBack(t *testing.T) {
	r := joinedRig(t, orders, people)
	outcome := r.Runs.Outcome
	r.AddJoins(document.Point{}, nil)
	if r.Finish(); r.View != workbench.TablesView || r.Edited().Paused == "" {
		t.Error("the new join does not say that it waits for its table")
	}
	if r.Undo(); r.Runs.Outcome != outcome {
		t.Error("the result was lost")
	}
	r.wantShown(leftJoin)
}

func TestALookupAfterTotalsAndHiddenColumnsSeesTheirResult(t *testing.T) {
	r := newRig(t, sales, people)
	r.total([]string{"city"}, []spec.Total{{Op: spec.Count}, {Op: spec.Sum, Column: "amount"}})
	r.sortBy(spec.SortKey{Column: "sum_amount", Descending: true})
	r.hide("count")
	r.lookUp("cities.csv", cities)
	r.wantResult("city,sum_amount,country\nRome,12.50,Italy\n,7,\nOslo,4,\n")
	r.removeJoin(1)
	r.wantShown("city,sum_amount\nRome,12.50\n,7\nOslo,4\n")
}

// A new option that takes any text fails this test until it has an example here.
func TestEveryChoiceIsListedAndCanBeRemoved(t *testing.T) {
	samples := map[string]string{"keys": "case", "left-where": "who=al", "right-where": "city=Rome", "left-combine": "c=order,who", "right-combine": "c=name,city",
		"select": "left.*", "null": "-", "right-prefix": "r_", "rename": "city=town", "status": "found", "where": "who=al", "group-by": "city",
		"total": "count", "sort": "city", "keep": "city", "drop": "city", "unique": "who", "mappers": "2", "reducers": "3", "split-size": "1MB", "memory": "64MB", "workers": "2",
		"rule": "who=digits", "blank-keys": "NA", "ignore": "city", "changed": "city", "confidence": "0.9",
		"unpivot-except": "order", "into": "a,b", "add": "x=1", "tolerance": "0.5", "duplicates": "who", "row-column": "row"}
	inTheSentence := append([]string{"how"}, key.Options...)
	r := newRig(t, orders, people)
	for _, option := range spec.AllOptions {
		// The others belong to tables.
		if slices.Contains(inTheSentence, option.Name) || option.Name == "bad-rows" || option.Scope == spec.OneTable || option.Scope == spec.OneFile {
			continue
		}
		sample, known := samples[option.Name]
		if option.IsSwitch {
			sample = "true"
		} else if !known && len(option.Values) > 0 {
			sample = option.Values[len(option.Values)-1]
		}
		r.Change(func(d *document.Document) {
			var options spec.Options
			if err := option.Set(&options, sample); err != nil {
				t.Fatal(option.Name, err)
			}
			d.Take(options, document.Stage{Step: d.Joins()[0].ID})
		})
		if lines := r.lines(); len(lines) != 1 {
			t.Fatalf("%s is listed as %q", option.Name, lines)
		}
		r.Change(r.firstLine().Remove)
		if chosen := r.Plan.Shared().Options(); option.Get(&chosen) != nil {
			t.Fatalf("%s is still chosen", option.Name)
		}
	}
}

func TestAKeyThatARemedyBringsIsNoGuess(t *testing.T) {
	r := newRig(t, "Date,Paid out,Paid in\n2025-03-01,4.50,\n2025-03-01,,20.00\n2025-03-01,7.25,\n2025-03-01,,31.00\n2025-03-01,9.10,\n",
		"Date,Amount\n2025-03-02,-4.50\n2025-03-02,20.00\n2025-03-02,-7.25\n2025-03-02,31.00\n2025-03-02,-9.10\n")
	r.join()
	if !r.joinAt(0).Key.InDoubt {
		t.Fatal("the dates are taken for a sure key")
	}
	r.take(r.Runs.Outcome.Result.Report.NearMisses[0].Remedy)
	if join := r.joinAt(0); join.Key.InDoubt || r.key(0) == "Date = Date" {
		t.Errorf("the key is %s, and in doubt: %v", r.key(0), join.Key.InDoubt)
	}
}
