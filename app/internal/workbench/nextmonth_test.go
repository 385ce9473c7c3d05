package workbench_test

import (
	"slices"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/joincore/spec"
)

const (
	mayOrders     = "id,customer,amount\n1,c1,5\n2,c9,7\n"
	juneOrders    = "id,customer,amount\n3,c2,1\n4,c8,2\n"
	mayCustomers  = "customer,name\nc1,Ann\nc2,Bo\n"
	juneCustomers = "customer,name\nc1,Ann\nc2,Bob\nc3,Cy\n"
	juneJoined    = "id,customer,amount,name\n3,c2,1,Bob\n4,c8,2,\n"
)

// tables takes names and texts by turns.
func (r *rig) tables(files ...string) (tables []*document.Table) {
	for file := range slices.Chunk(files, 2) {
		tables = append(tables, r.table(file[0], file[1]))
	}
	return tables
}

// drop offers files beside the zones.
func (r *rig) drop(files ...string) {
	r.offer(anywhere, r.tables(files...)...)
	r.Finish()
}

func (r *rig) dropWithRecipe(recipe string, files ...string) {
	r.OpenRecipe("r.json", []byte(recipe), r.tables(files...)...)
	r.Finish()
}

func (r *rig) wantNoQuestion() {
	r.t.Helper()
	if r.Finish(); r.Question != nil {
		r.t.Fatalf("the page asks: %s", r.Question.Text)
	}
}

func mayRig(t *testing.T) *rig {
	r := emptyRig(t)
	r.drop("orders.csv", mayOrders, "customers.csv", mayCustomers)
	r.wantResult("id,customer,amount,name\n1,c1,5,Ann\n2,c9,7,\n")
	return r
}

func TestNewFilesFindTheirPlacesInAnyOrder(t *testing.T) {
	for _, files := range [][]string{{"a.csv", juneCustomers, "b.csv", juneOrders}, {"a.csv", juneOrders, "b.csv", juneCustomers},
		{"orders.csv", juneCustomers, "customers.csv", juneOrders}} {
		for name, bring := range map[string]func(*rig) *rig{
			"with the recipe": func(may *rig) *rig {
				r := emptyRig(t)
				r.dropWithRecipe(may.savedRecipe(), files...)
				return r
			},
			"one by one after the recipe": func(may *rig) *rig {
				r := emptyRig(t)
				r.openRecipe(may.savedRecipe())
				r.offer(anywhere, r.tables(files[:2]...)...)
				r.drop(files[2:]...)
				return r
			},
			"before the recipe": func(may *rig) *rig {
				r := emptyRig(t)
				r.drop(files...)
				r.openRecipe(may.savedRecipe())
				return r
			},
			"in place of both": func(may *rig) *rig {
				may.drop(files...)
				return may
			},
			"after a reload": func(may *rig) *rig {
				r := may.reloaded()
				r.drop(files...)
				return r
			},
		} {
			t.Run(name, func(t *testing.T) {
				r := bring(mayRig(t))
				r.wantNoQuestion()
				r.wantResult(juneJoined)
				r.wantOnHand(2)
			})
		}
	}
}

func TestOneUndoTakesBackARecipeWithItsFiles(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.dropWithRecipe(mayRig(t).savedRecipe(), "a.csv", juneCustomers, "b.csv", juneOrders)
	r.Undo()
	r.wantResult(leftJoin)
}

func TestTablesThatFitAlikeAreAskedAbout(t *testing.T) {
	r := emptyRig(t)
	r.dropWithRecipe(`{"mrjoin_recipe": 1, "on": [{"left": "customer", "right": "customer"}]}`, "a.csv", juneCustomers, "b.csv", juneOrders)
	r.reply("Exchange them")
	r.wantResult(juneJoined)
}

func TestLastMonthsNewVersionIsThisMonthsOld(t *testing.T) {
	const header = "change,changed_columns,k,v,v_right\n"
	r := emptyRig(t)
	r.drop("list-01.csv", "k,v\n1,a\n2,x\n", "list-02.csv", "k,v\n1,b\n2,x\n")
	r.reply("See what changed")
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("k", "k")))
	r.wantResult(header + "changed,v,1,a,b\n")

	next := emptyRig(t)
	next.dropWithRecipe(r.savedRecipe(), "list-03.csv", "k,v\n1,c\n2,x\n", "list-02.csv", "k,v\n1,b\n2,x\n")
	if next.Question == nil {
		t.Error("the order is a guess, and nothing is asked")
	}
	next.wantResult(header + "changed,v,1,b,c\n")
	next.drop("list-04.csv", "k,v\n1,d\n2,x\n")
	next.reply("Compare it with list-03.csv")
	next.wantResult(header + "changed,v,1,c,d\n")
	next.drop("mar.csv", "k,v\n1,e\n2,x\n", "apr.csv", "k,v\n1,f\n2,x\n")
	next.reply("Exchange them")
	next.wantResult(header + "changed,v,1,e,f\n")
}

func TestAFileInTheWrongPlaceIsOfferedItsOwn(t *testing.T) {
	r := mayRig(t)
	r.put(0, "june-customers.csv", juneCustomers)
	r.reply("Put it in the place of customers.csv")
	r.put(0, "june-orders.csv", juneOrders)
	r.wantNoQuestion()
	r.wantResult(juneJoined)
}

func TestBothLookupsOfOneTableFollowIt(t *testing.T) {
	r := newRig(t, "from,to\nal,bo\n", people)
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("from", "name")))
	r.AddJoins(document.Point{}, r.tableAt(1))
	r.Finish()
	r.Change(r.joinAt(1).FirstPass().SetKey(pair("to", "name")))
	r.wantResult("from,to,city,city_right\nal,bo,Rome,Oslo\n")
	r.put(1, "right.csv", "name,city\nal,Ulm\nbo,Hof\n")
	r.wantResult("from,to,city,city_right\nal,bo,Ulm,Hof\n")

	next := emptyRig(t)
	next.dropWithRecipe(r.savedRecipe(), "a.csv", people, "b.csv", "from,to\nbo,al\n")
	next.wantResult("from,to,city,city_right\nbo,al,Oslo,Rome\n")
}

func TestASuggestedKeyStaysOnceItHasBeenUsed(t *testing.T) {
	r := joinedRig(t, "code,ref\na,x\nb,y\n", "key,w\na,1\nb,2\n")
	r.put(1, "next.csv", "key,w\nx,1\ny,2\na,3\n")
	r.wantResult("code,ref,w\na,x,3\nb,y,\n")
	if r.put(1, "other.csv", "ref,w\nx,1\ny,2\n"); !r.joinAt(0).Key.InDoubt || r.joinAt(0).Key.Lost == nil {
		t.Errorf("the key has moved unmarked: %+v", r.joinAt(0).Key)
	}
}

func TestFilesAreGroupedByTheirColumns(t *testing.T) {
	const stacked = "id,customer,amount,name\n1,c1,5,Ann\n2,c9,7,\n3,c2,1,Bob\n4,c8,2,\n"
	two := emptyRig(t)
	two.drop("05.csv", mayOrders, "06.csv", juneOrders)
	two.reply("Stack them")
	two.drop("customers.csv", juneCustomers)
	two.wantResult(stacked)

	mixed := emptyRig(t)
	mixed.drop("customers.csv", juneCustomers, "06.csv", juneOrders, ".DS_Store", "\x00\x00\x00\x01Bud1", "05.csv", mayOrders)
	mixed.wantNoQuestion()
	mixed.wantResult(stacked)

	unrelated := emptyRig(t)
	unrelated.drop("people.csv", people, "cities.csv", cities, "orders.csv", orders)
	unrelated.reply("Start from orders.csv")
	unrelated.wantResult("order,who,city,country\no1,al,Rome,Italy\no2,zed,,\n")

	saved := emptyRig(t)
	saved.dropWithRecipe(mayRig(t).savedRecipe(), "05.csv", mayOrders, "06.csv", juneOrders, "07.csv", "id,customer,amount,note\n5,c3,9,new\n", "c.csv", juneCustomers)
	saved.wantNoQuestion()
	saved.wantResult("id,customer,amount,note,name\n1,c1,5,,Ann\n2,c9,7,,\n3,c2,1,,Bob\n4,c8,2,,\n5,c3,9,new,Cy\n")
}

func TestOneMoreFileOfKnownColumnsIsAskedAbout(t *testing.T) {
	for answer, want := range map[string]string{"Replace orders.csv": "", "Add its rows to orders.csv": "1,c1,5,Ann\n2,c9,7,\n"} {
		r := mayRig(t)
		r.drop("june.csv", juneOrders)
		r.reply(answer)
		r.wantResult("id,customer,amount,name\n" + want + "3,c2,1,Bo\n4,c8,2,\n")
	}
}

func TestAnAddedFileHasItsOwnLinesToSkip(t *testing.T) {
	const title = "Export\nof,May,2025\n"
	r := newRig(t, title+mayOrders, juneCustomers)
	r.reread(0, "", func(reading *spec.Reading) { reading.Skip = new(2) })
	r.add(0, r.table("june.csv", juneOrders))
	r.add(0, r.table("july.csv", "Export\n\nid,customer,amount\n5,c3,9\n"))
	r.wantResult("id,customer,amount,name\n1,c1,5,Ann\n2,c9,7,\n3,c2,1,Bob\n4,c8,2,\n5,c3,9,Cy\n")
}

func TestAMonthThatLacksANamedColumnIsNotStackedUnasked(t *testing.T) {
	const header = "id,customer,amount,status,note\n"
	may := newRig(t, header+"1,c1,5,paid,\n", juneCustomers)
	may.LookAt(may.joinAt(0).Before().Point())
	may.filter(spec.Test{Column: "status", Is: spec.NotEqual, Value: "void"})
	for answer, want := range map[string]int64{"Go on without that file": 1, "Count its cells there as blank": 2} {
		r := emptyRig(t)
		r.dropWithRecipe(may.savedRecipe(), "07.csv", "id,customer,amount,state,note\n3,c1,5,void,\n", "06.csv", header+"2,c1,5,paid,\n", "c.csv", juneCustomers)
		if r.Plan.Ready() {
			t.Fatal("the files were placed unasked")
		}
		r.reply(answer)
		if r.join(); r.Runs.Outcome.Result.Report.ResultRows != want {
			t.Errorf("%s: %s", answer, r.download())
		}
	}
}

func TestAFileIsKnownByItsColumnsWhateverItsTitlesEncoding(t *testing.T) {
	r := emptyRig(t)
	r.drop("may.csv", mayOrders)
	r.drop("march.csv", "Bericht M\xe4rz\n\n"+juneOrders)
	r.reply("Replace may.csv")
}

func TestAFormulaWaitsForTheUsersWordWhenItsColumnIsGone(t *testing.T) {
	r := emptyRig(t)
	r.drop("may.csv", "id,who,day,amount,rate\n1,a,1,10,2\n")
	r.addStep(spec.AddStep, spec.Options{Add: []spec.Addition{{Name: "amount", Formula: "amount * rate"}}})
	r.wantShown("id,who,day,amount,rate\n1,a,1,20,2\n")
	r.put(0, "june.csv", "id,who,day,amount,fx\n2,b,1,10,3\n")
	if failure := r.Plan.Fault(); failure == nil || failure.Problem != `june.csv has no column "rate", which this step needs` || r.Runs.HasRows() {
		t.Errorf("the fault is %v", failure)
	}
}
