package workbench_test

import (
	"strings"
	"testing"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/spec"
)

const (
	guests = "who,mail,phone\nAnn,ANN@example.org,555 0102\nBo,,(555) 0103\nCy,cy@example.org,\n"
	crm    = "id,email,tel\n1,ann@example.org,5550101\n2,,5550102\n3,bo@example.org,5550103\n"

	byMail       = "Pass 1: mail = email in any letter case"
	byPhone      = "Pass 2: phone = tel by digits alone"
	guestsHeader = "who,mail,phone,id,email,tel,match_pass\n"
	unknownGuest = "Cy,cy@example.org,,,,,\n"
	mailFirst    = guestsHeader + "Ann,ANN@example.org,555 0102,1,ann@example.org,5550101,1\n" +
		"Bo,,(555) 0103,3,bo@example.org,5550103,2\n" + unknownGuest
	phoneFirst = guestsHeader + "Ann,ANN@example.org,555 0102,2,,5550102,1\nBo,,(555) 0103,3,bo@example.org,5550103,1\n" + unknownGuest
)

func (r *rig) pass(index int) *plan.Pass { return r.joinAt(0).Key.Passes[index] }

func (r *rig) addPass(pairs ...key.Pair) {
	r.Change(r.joinAt(0).AddPass())
	r.Change(r.pass(len(r.joinAt(0).Or)).SetKey(pairs))
}

func passesRig(t *testing.T) *rig {
	r := newRig(t, guests, crm)
	r.Change(r.pass(0).SetKey([]key.Pair{{Left: "mail", Right: "email", Rules: []spec.Rule{spec.IgnoreCase}}}))
	r.addPass(key.Pair{Left: "phone", Right: "tel", Rules: []spec.Rule{spec.Digits}})
	return r
}

func TestPassesAreMovedRemovedAndBroughtBackWithTheirRules(t *testing.T) {
	r := passesRig(t)
	r.wantTerms("in 2 passes, all left rows")
	r.wantLines(byMail, byPhone)
	r.wantResult(mailFirst)
	if want := "--on mail=email --keys ignore-case or --on phone=tel --keys digits -o"; !strings.Contains(r.command(), want) {
		t.Fatalf("the command is %s", r.command())
	}

	r.Change(r.pass(1).Move(-1))
	r.wantShown(phoneFirst)
	r.Change(r.pass(0).Remove())
	r.wantTerms("where mail = email, all left rows")
	r.wantLines("Compare keys in any letter case")
	r.Undo()
	r.Undo()
	r.wantShown(mailFirst)

	r.Change(r.pass(1).Choose(func(o *spec.Options) { o.MatchBlank = true }))
	r.wantLines(byMail, byPhone, "In pass 2, let blank keys match each other")
	r.Change(r.listed()[2].Remove)
	r.wantLines(byMail, byPhone)
}

func TestANewPassKeepsTheSuggestedKeyAndWaitsForItsColumns(t *testing.T) {
	r := newRig(t, orders, people)
	r.Change(r.joinAt(0).AddPass())
	r.wantLines("Pass 1: who = name", "Pass 2: ? = ?")
	if r.Plan.Ready() {
		t.Fatal("a pass without columns can run")
	}
	r.pickKeyColumn(spec.Left, "order")
	r.pickKeyColumn(spec.Right, "city")
	r.wantLines("Pass 1: who = name", "Pass 2: order = city")
	if keys, _ := r.Estimates.Keys(r.joinAt(0)); keys[0].Rate != nil {
		t.Fatal("the first pass's rate stands for the whole join's")
	}
}

func TestPassesOutlastASwapARecipeAReloadAndNextMonthsFiles(t *testing.T) {
	r := passesRig(t)
	r.swap()
	r.wantLines("Pass 1: email = mail in any letter case", "Pass 2: tel = phone by digits alone")
	r.swap()
	r.wantResult(mailFirst)

	fresh := emptyRig(t)
	fresh.openRecipe(r.savedRecipe())
	for _, again := range []*rig{fresh, r.reloaded(), r} {
		again.put(0, "next.csv", guests)
		again.put(1, "crm.csv", crm)
		again.wantResult(mailFirst)
	}

	r.put(1, "other.csv", "id,email\n1,ann@example.org\n")
	r.wantLines(byMail, byPhone)
	if failure := r.Plan.Fault(); failure == nil || !strings.Contains(failure.Message(), `"tel"`) {
		t.Fatalf("a pass lacks its column, and the fault is %v", failure)
	}
}

func TestACombinedColumnStaysWhileAnyPassNamesIt(t *testing.T) {
	r := newRig(t, contacts, members)
	r.Change(r.pass(0).SetKey(pair("name", "last")))
	r.Change(r.pass(0).Combine(0, spec.Right, []string{"first", "last"}))
	r.addPass(key.Pair{Left: "name", Is: key.Similar, Right: "first + last"})
	r.Change(r.pass(0).SetKey(pair("phone", "tel")))
	if r.Finish(); !r.Plan.Ready() {
		t.Fatal(r.Plan.Fault())
	}
	r.Change(r.pass(1).Remove())
	r.wantLines()
}

func TestTheReviewIsThatOfTheSimilarPass(t *testing.T) {
	r := newRig(t, "mail,name\na@example.org,Ann Lee\n,Jonathan Smyth\n",
		"email,person\na@example.org,A. Lee\nj@example.org,Jonathan Smith\n")
	r.Change(r.pass(0).SetKey(pair("mail", "email")))
	r.addPass(key.Pair{Left: "name", Is: key.Similar, Right: "person"})
	r.Change(r.joinAt(0).SetLeast(100))
	r.wantLines("Pass 1: mail = email", "Pass 2: name is similar to person", "In pass 2, take similar keys from a score of 0.1")
	r.OpenReview(r.joinAt(0).ID)
	r.Finish()
	no := spec.Verdict{Left: []string{"Jonathan Smyth"}, Right: []string{"Jonathan Smith"}}
	r.give(spec.Pairs{Columns: r.pass(1).Similar, Verdicts: []spec.Verdict{no}})
	if columns := r.list().Columns; len(columns) != 1 || columns[0].Left != "name" {
		t.Fatalf("the review is of %v", columns)
	}
	r.hide("match_score")
	r.wantResult("mail,name,email,person,match_pass\na@example.org,Ann Lee,a@example.org,A. Lee,1\n,Jonathan Smyth,,,\n")
}

func TestAHintThatWouldChangeAPairAddsAPass(t *testing.T) {
	r := joinedRig(t, "code\nab\nCD\n", "code,n\nab,1\nAB,2\ncd,3\n")
	misses := r.Runs.Outcome.Step(r.joinAt(0).ID).NearMisses
	if len(misses) == 0 {
		t.Fatal("there is no hint")
	}
	r.take(misses[0].Remedy)
	r.wantLines("Pass 1: code = code", "Pass 2: code = code in any letter case")
	r.wantShown("code,code_right,n,match_pass\nab,ab,1,1\nCD,cd,3,2\n")
}

func TestAnExamplesPassesGoWithItsTables(t *testing.T) {
	r := exampleRig(t, examples.Bank())
	r.put(0, "left.csv", orders)
	r.put(1, "right.csv", people)
	r.wantResult(leftJoin)
}
