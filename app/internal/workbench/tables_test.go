package workbench_test

import (
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/examples"
	"mrjoin/joincore/spec"
)

const ordersWithABadRow = orders + "o3,al,extra\n"

func (r *rig) wantOnHand(want int) {
	r.t.Helper()
	if got := len(r.Document().OnHand()); got != want {
		r.t.Fatalf("%d tables are on hand, want %d", got, want)
	}
}

func TestAMendedFileOfTheSameNameIsReadAfresh(t *testing.T) {
	r := newRig(t, "order,who\no1,M\xfcller\n", "who,city\nMüller,Ulm\n")
	r.reread(0, "", func(reading *spec.Reading) { reading.Encoding = "windows-1252" })
	r.wantLines("Read left.csv as windows-1252")
	r.put(0, "left.csv", "order,who\no1,Müller\n")
	r.wantLines()
	r.wantResult("order,who,city\no1,Müller,Ulm\n")
}

func TestAnEncodingHoldsForItsFileAsOthersComeAndGo(t *testing.T) {
	r := newRig(t, "order,who\no1,M\xfcller\n", "who,city\nMüller,Ulm\n")
	r.reread(0, "", func(reading *spec.Reading) { reading.Encoding = "windows-1252" })
	r.add(0, r.table("feb.csv", "order,who\no2,Müller\n"))
	r.wantResult("order,who,city\no1,Müller,Ulm\no2,Müller,Ulm\n")
	r.removeFile(0, r.tableAt(0).Files[0])
	r.wantLines()
	r.wantResult("order,who,city\no2,Müller,Ulm\n")
	r.Undo()
	r.removeFile(0, r.tableAt(0).Files[1])
	r.wantResult("order,who,city\no1,Müller,Ulm\n")
}

func TestAFileThatATableHasAlreadyIsAskedAbout(t *testing.T) {
	for answer, want := range map[string]string{"Use the new copy": "order,who,city\no3,bo,Oslo\n", "Keep both": leftJoin + "o3,bo,Oslo\n"} {
		r := newRig(t, orders, people)
		r.add(0, r.table("left.csv", "order,who\no3,bo\n"))
		if len(r.tableAt(0).Files) != 1 {
			t.Fatal("it was added unasked")
		}
		r.reply(answer)
		r.wantResult(want)
	}
}

func TestNewTablesReplaceNoneUnasked(t *testing.T) {
	r := joinedRig(t, orders, people)
	for name, offer := range map[string]func(){
		"two files on a zone": func() { r.offer(0, r.table("a.csv", sales), r.table("b.csv", cities)) },
		"a third file":        func() { r.offer(anywhere, r.table("c.csv", cities)) },
		"an example":          func() { r.OfferExample(examples.Employees()) },
	} {
		r.Question = nil
		offer()
		if r.Finish(); r.Question == nil {
			t.Errorf("%s: nothing is asked", name)
		}
		r.wantShown(leftJoin)
	}
	r.OfferExample(examples.Employees())
	r.reply("Open the example")
	r.wantOnHand(4)
	r.Undo()
	r.wantResult(leftJoin)
}

func TestATableOnHandIsUsedAgain(t *testing.T) {
	r := newRig(t, orders, people)
	r.offer(anywhere, r.table("cities.csv", cities))
	r.reply("Join it to the result")
	r.wantResult("order,who,city,country\no1,al,Rome,Italy\no2,zed,,\n")
	r.removeJoin(1)
	r.wantOnHand(3)
	r.use(0, r.tableAt(1))
	r.use(1, r.Document().Spare[0])
	r.wantResult("name,city,country\nal,Rome,Italy\nbo,Oslo,\n")
	r.Change(func(d *document.Document) { d.Discard(d.Spare[0]) })
	r.wantOnHand(2)
}

func TestBadRowsAreSetAsideWhileTheOtherTableIsMissing(t *testing.T) {
	r := emptyRig(t)
	r.put(0, "left.csv", ordersWithABadRow)
	r.mend(0, "Set such rows aside and join")
	if r.Finish(); r.Plan.Places()[0].Look.Preview.Fault != nil {
		t.Fatalf("the preview still says %v", r.Plan.Places()[0].Look.Preview.Fault)
	}
	if r.put(1, "right.csv", people); r.Runs.Outcome != nil {
		t.Error("a later table started the join unasked")
	}
	r.wantResult(leftJoin)
}

func TestARemedysRunWaitsForThePreviews(t *testing.T) {
	r := newRig(t, ordersWithABadRow, people)
	r.mend(0, "Set such rows aside and join")
	r.wantShown(leftJoin)
	if r.Downloads.SetAside(r.Plan, r.Runs.Outcome, 0, spec.Left); string(r.files["left-skipped.txt"]) != "o3,al,extra\n" {
		t.Errorf("the files are %q", r.files)
	}
}

func TestARemedyFindsItsTableAmongTwoOfOneNameAndAfterASwap(t *testing.T) {
	r := emptyRig(t)
	r.put(0, "export.csv", "id,title\n1,Alien\n2,\"Weird Al\n")
	r.put(1, "export.csv", "id,w\n2,\"x,y\"\n")
	r.swap()
	r.Finish()
	r.mend(1, "Read its quotes as text")
	r.wantLines("Read export.csv with quotes as text")
	r.wantResult("id,w,title\n2,\"x,y\",\"\"\"Weird Al\"\n")
}

func TestAWarningsRemedyReadsItsTableAnewAndReplacesTheResult(t *testing.T) {
	r := newRig(t, "id,v\n1,a\n2,b\n", "1,x\n2,y\n")
	r.Change(r.joinAt(0).FirstPass().SetKey(pair("id", "1")))
	r.join()
	r.take(r.Runs.Outcome.Result.Report.Remedies[0][0])
	r.wantShown("id,v,column_2\n1,a,x\n2,b,y\n")
}

func TestAHintBringsTheOrderOfDatesThatItNeeds(t *testing.T) {
	r := joinedRig(t, "day\n03/02/2025\n", "day,v\n2025-03-02,march\n")
	r.take(r.Runs.Outcome.Result.Report.NearMisses[0].Remedy)
	r.wantShown("day,v\n03/02/2025,march\n")
}

func TestTheFileColumnIsOneChoiceForAllFiles(t *testing.T) {
	r := newRig(t, "order,who\no1,al\n", "who,city\nal,Ulm\n")
	r.add(0, r.table("feb.csv", "order;who\no2;al\n"))
	r.reread(0, "feb.csv", func(reading *spec.Reading) { reading.Separator = ";" })
	r.reread(0, "feb.csv", func(reading *spec.Reading) { reading.FileColumn = "from" })
	r.wantResult("order,who,from,city\no1,al,left.csv,Ulm\no2,al,feb.csv,Ulm\n")
	r.reread(0, "", func(reading *spec.Reading) { reading.FileColumn = "" })
	r.wantResult("order,who,city\no1,al,Ulm\no2,al,Ulm\n")
}
