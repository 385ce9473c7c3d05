package workbench_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/goal"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

func goalRig(t *testing.T, name string, tables ...string) *rig {
	r := emptyRig(t)
	r.Pursue(goal.Named(name))
	for place, text := range tables {
		r.put(place, []string{"left.csv", "right.csv"}[place], text)
	}
	return r
}

// cellsOf joins, and lists the cells of some columns, a row at a time.
func (r *rig) cellsOf(names ...string) string {
	r.t.Helper()
	r.join()
	rows, err := csv.NewReader(strings.NewReader(r.download())).ReadAll()
	if err != nil {
		r.t.Fatal(err)
	}
	return lists.InWords(rows[1:], " ", func(row []string) string {
		return lists.InWords(names, "=", func(name string) string { return row[slices.Index(rows[0], name)] })
	})
}

// Each has rent, two fares, a receipt and a refund of a fare's amount. The bank also has a fee, and the ledger a cheque.
var (
	banks = map[string]string{
		"signed": "b,Date,Amount,Balance\nrent,2025-04-02,-1200.00,300\nfare1,2025-04-03,-4.50,295.50\nfare2,2025-04-20,-4.50,291\n" +
			"receipt,2025-04-21,2450.00,2741\nrefund,2025-04-22,4.50,2745.50\nfee,2025-04-28,-15.00,2730.50\n",
		"out and in": "b,Date,Paid out,Paid in\nrent,02/04/2025,\"£1,200.00\",\nfare1,03/04/2025,£4.50,\nfare2,20/04/2025,£4.50,\n" +
			"receipt,21/04/2025,,\"£2,450.00\"\nrefund,22/04/2025,,£4.50\nfee,28/04/2025,£15.00,\n",
		"zeros": "b,Date,Credit,Debit\nrent,4/2/2025,0.00,1200.00\nfare1,4/3/2025,0.00,4.50\nfare2,4/20/2025,0.00,4.50\n" +
			"receipt,4/21/2025,2450.00,0.00\nrefund,4/22/2025,4.50,0.00\nfee,4/28/2025,0.00,15.00\n",
		"dashes and negative debits": "b;Buchungstag;Soll;Haben\nrent;02.04.2025;-1.200,00;-\nfare1;03.04.2025;-4,50;-\nfare2;20.04.2025;-4,50;-\n" +
			"receipt;21.04.2025;-;2.450,00\nrefund;22.04.2025;-;4,50\nfee;28.04.2025;-15,00;-\n",
		"a column for the sign": "b,Datum,Af Bij,Bedrag\nrent,20250402,Af,1200.00\nfare1,20250403,Af,4.50\nfare2,20250420,Af,4.50\n" +
			"receipt,20250421,Bij,2450.00\nrefund,20250422,Bij,4.50\nfee,20250428,Af,15.00\n",
	}
	ledgers = map[string]string{
		"signed": "l,Entered,Paid,Account,Net\nrent,2025-01-05,2025-04-01,6000,-1200\nfare1,2025-01-05,2025-04-03,6100,-4.5\nfare2,2025-01-05,2025-04-19,6100,-4.5\n" +
			"receipt,2025-01-05,2025-04-18,4000,2450\nrefund,2025-01-05,2025-04-20,6100,4.5\ncheque,2025-01-05,2025-04-29,6200,-89.9\n",
		"the other sign": "l,Date,Amount\nrent,2025-04-01,1200\nfare1,2025-04-03,4.5\nfare2,2025-04-19,4.5\n" +
			"receipt,2025-04-18,(2450)\nrefund,2025-04-20,(4.5)\ncheque,2025-04-29,89.9\n",
		"debit and credit": "No,l,Date,Debit,Credit\n1,rent,1 Apr 2025,,1200\n2,fare1,3 Apr 2025,,4.5\n3,fare2,19 Apr 2025,,4.5\n" +
			"4,receipt,18 Apr 2025,2450,\n5,refund,20 Apr 2025,4.5,\n6,cheque,29 Apr 2025,,89.9\n",
	}
)

func TestAnyBankIsReconciledWithAnyLedger(t *testing.T) {
	const want = "rent=rent fare1=fare1 fare2=fare2 receipt=receipt refund=refund fee= =cheque"
	for bankName, bank := range banks {
		for ledgerName, ledger := range ledgers {
			t.Run(bankName+" with "+ledgerName, func(t *testing.T) {
				r := goalRig(t, "reconcile", bank, ledger)
				if got := r.cellsOf("b", "l"); got != want || r.Document().Goal.InDoubt {
					t.Errorf("got %s by %q, %+v", got, r.lines(), r.Document().Goal)
				}
			})
		}
	}
}

func TestAChequeIsFoundByItsNumberHoweverLate(t *testing.T) {
	r := goalRig(t, "reconcile", "b,Date,Cheque,Amount\nlate,2025-04-28,311,-50.00\nother,2025-04-03,,-50.00\n",
		"l,Date,Ref,Amount\nlate,2025-04-02,311,-50\nother,2025-04-04,,-50\n")
	if got := r.cellsOf("b", "l"); got != "late=late other=other" {
		t.Errorf("got %s by %q", got, r.lines())
	}
}

func TestAGoalSaysWhenItsTablesDoNotFit(t *testing.T) {
	for name, tables := range map[string][]string{
		"reconcile": {banks["signed"], "l,Date,Amount\nx,2025-04-01,77.70\n"},
		"names":     {"n,v\n1,2\n", people},
	} {
		if state := goalRig(t, name, tables...).Document().Goal; !state.InDoubt {
			t.Errorf("%s: %+v", name, state)
		}
	}
}

func TestNamesAreMatchedAndNotTownsOrCodes(t *testing.T) {
	const donors = "Code,Town,Donor\nA1,Leeds,Katherine Whitfeld\nA2,York,Jonathan Okafor\n"
	for _, known := range []string{
		"id,Code,Town,Name\nk,A2,Leeds,Katherine Whitfield\nj,A1,York,Jonathan Okafor\n",
		"id,Town,Surname,First Name\nk,York,Whitfield,Katherine\nj,Leeds,Okafor,Jonathan\n",
	} {
		r := goalRig(t, "names", donors, known)
		if got := r.cellsOf("id"); got != "k j" {
			t.Errorf("got %s by %s", got, r.joinAt(0).Sentence())
		}
	}
}

func TestLetterCaseIsIgnoredOnlyWhereThatMergesNoKeys(t *testing.T) {
	const mails = "mail,n\nANN@x.org,1\nbo@x.org,2\n"
	goalRig(t, "missing", mails, "mail\nann@x.org\n").wantResult("mail,n\nbo@x.org,2\n")
	goalRig(t, "look-up", mails, "mail,v\nann@x.org,a\nAnn@x.org,b\n").wantResult("mail,n,v\nANN@x.org,1,\nbo@x.org,2,\n")
}

func TestTwoFilesTogetherAreAskedAbout(t *testing.T) {
	r := goalRig(t, "changes")
	r.offer(anywhere, r.table("june.csv", "id,v\n1,b\n"), r.table("may.csv", "id,v\n1,a\n"))
	r.reply("may.csv")
	r.wantResult("change,changed_columns,id,v,v_right\nchanged,v,1,a,b\n")
}

func TestJoinWaitsForTheSteps(t *testing.T) {
	r := goalRig(t, "missing", orders)
	r.offer(1, r.table("right.csv", people))
	r.Run()
	r.wantShown("order,who\no2,zed\n")
}

func TestOtherColumnsGetOtherStepsUnlessTheUserHasChangedThem(t *testing.T) {
	r := goalRig(t, "reconcile", banks["out and in"], ledgers["debit and credit"])
	r.put(0, "other.csv", banks["signed"])
	if got := r.cellsOf("b", "l"); !strings.HasSuffix(got, "refund=refund fee= =cheque") {
		t.Fatalf("got %s by %q", got, r.lines())
	}
	r.keepRows(spec.InnerJoin)
	r.put(0, "wider.csv", strings.Replace(banks["signed"], "Balance", "Rest", 1))
	if r.joinAt(0).How != spec.InnerJoin {
		t.Errorf("the user's choice is gone: %s", r.joinAt(0).Sentence())
	}
}

func TestAGoalIsPickedForTablesThatAreThereAndUndone(t *testing.T) {
	const twice = "name,city\nAnn Lee,Rome\nBo Ray,Oslo\nANN LEE,Rome\n"
	r := newRig(t, twice, cities)
	r.Pursue(goal.Named("duplicates"))
	if r.Finish(); r.View != workbench.ReviewView {
		t.Errorf("the view is %d", r.View)
	}
	r.wantResult("name,city\nAnn Lee,Rome\nBo Ray,Oslo\n")
	r.Undo()
	r.wantResult("name,city,country\nAnn Lee,Rome,Italy\nBo Ray,Oslo,\nANN LEE,Rome,Italy\n")
}

func TestAStackIsCalledByWhatItsNamesShare(t *testing.T) {
	for names, want := range map[string]string{
		"sales-2025-01.csv sales-2025-02.csv sales-2025-12.csv": "sales-2025",
		"jan_sales.csv feb_sales.csv mar_sales.xlsx.csv":        "sales",
		"stock1.csv stock2.csv stock10.csv":                     "stock",
		"jan.csv feb.csv mar.csv":                               "feb and 2 more",
	} {
		r := emptyRig(t)
		r.offer(0, lists.Map(strings.Fields(names), func(name string) *document.Table { return r.table(name, orders) })...)
		r.put(1, "people.csv", people)
		r.join()
		if got := r.Runs.Outcome.Result.Report.Left.Name; got != want || r.Plan.Result().Stem() != want+"-joined" {
			t.Errorf("%s are called %q, and saved as %q", names, got, r.Plan.Result().Stem())
		}
	}
}

func TestMoneyOutSettlesNoMoneyIn(t *testing.T) {
	bank, ledger := "b,Datum,Af Bij,Bedrag\nrent,20250402,Af,500.00\n", "l,Date,Value,Debit,Credit\nreceipt,2025-04-02,500,500,\n"
	for i := range 8 {
		bank += fmt.Sprintf("x,20250403,Af,%d.10\nx,20250403,Bij,%[1]d.20\n", i)
		ledger += fmt.Sprintf("x,2025-04-03,%d.1,,%[1]d.1\nx,2025-04-03,%[1]d.2,%[1]d.2,\n", i)
	}
	if got, want := goalRig(t, "reconcile", bank, ledger).cellsOf("b", "l"), "rent= "+strings.Repeat("x=x ", 16)+"=receipt"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestEqualAmountsAreToldApartByNames(t *testing.T) {
	const ledger = "Date,Name,Amount\n2025-04-01,Ann Lee,25\n2025-04-01,Bo Ray,25\n2025-04-01,Cy Fox,25\n2025-04-01,Di Oak,25\n"
	for _, text := range []string{"%s", "FPS %s SUBS"} {
		bank := "Day,Text,Paid\n"
		for _, name := range []string{"DI OAK", "CY FOX", "ANN LEE"} {
			bank += "2025-04-02," + fmt.Sprintf(text, name) + ",25.00\n"
		}
		r := goalRig(t, "reconcile", bank, ledger)
		if got := r.cellsOf("Name", "Paid"); got != "Di Oak=25.00 Cy Fox=25.00 Ann Lee=25.00 Bo Ray=" {
			t.Errorf("got %s by %q", got, r.lines())
		}
	}
}

func TestLabelsAmongTheDatesAreLeftOutInPlainSight(t *testing.T) {
	ledger := "Date,l,Debit,Credit\nOpening Balance,,5000,\n" + strings.Repeat("2025-04-01,rent,,1200\n", 9)
	r := goalRig(t, "reconcile", banks["signed"], ledger)
	if got := r.cellsOf("Debit"); strings.Contains(got, "5000") || !strings.Contains(r.Document().Goal.Says, "Opening Balance") {
		t.Errorf("got %s, and %+v", got, r.Document().Goal)
	}
}

func TestAFilterThatAnswersAWarningEndsItAlsoBeforeAFormula(t *testing.T) {
	r := emptyRig(t)
	r.put(0, "report.csv", "k,w\n1,5\nTotal,9\n2,6\n")
	r.Change(r.Plan.Result().Add(spec.AddStep, spec.Options{Add: []spec.Addition{{Name: "twice", Formula: "2 * w"}}}))
	r.join()
	r.Workbench.Take(r.Runs.Outcome.Result.Report.Remedies[0][0], r.Runs.Outcome.Job.Stages[0])
	r.wantShown("k,w,twice\n1,5,10\n2,6,12\n")
	if warnings := r.Runs.Outcome.Result.Report.Warnings; len(warnings) > 0 {
		t.Errorf("still warned: %q", warnings)
	}
}

func TestAnInvoiceIsFoundWithinAPaymentsText(t *testing.T) {
	const invoices = "Number,Customer\nINV-101,Ann\nINV-102,Ann\nINV-103,Bo\nINV-104,Bo\n"
	const payments = "Payer,Text\nAnn,for inv-102 thanks\nBo,INV-103 of May\nBo,Paid INV-104\n"
	goalRig(t, "missing", invoices, payments).wantResult("Number,Customer\nINV-101,Ann\n")
	if got := goalRig(t, "look-up", payments, invoices).cellsOf("Number", "Customer"); got != "inv-102=Ann INV-103=Bo INV-104=Bo" {
		t.Errorf("got %s", got)
	}
}

func TestVersionsAreComparedByTheColumnThatIsNamedAsAKey(t *testing.T) {
	const head = "Start,Employee No,Salary\n"
	r := goalRig(t, "changes", head+"2020-01-01,1,100\n2020-01-02,2,200\n", head+"2020-01-02,2,200\n2020-01-01,1,150\n")
	if got := r.cellsOf("Employee No", "changed_columns"); got != "1=Salary" {
		t.Errorf("got %s by %s", got, r.joinAt(0).Sentence())
	}
}

func TestEachMonthsRentIsNoDuplicate(t *testing.T) {
	const rents = "No,Date,Supplier,Text,Amount\nP1,2026-01-01,Oakham Estates,Office rent,1500.00\nP2,2026-02-01,Oakham Estates,Office rent,1500.00\n" +
		"P3,2026-03-14,Calder Couriers,Parcel,12.50\nP4,2026-03-14,Calder Couriers,Parcel,12.50\n"
	goalRig(t, "duplicates", rents+"P4,2026-03-14,Calder Couriers,Parcel,12.50\n").wantResult(rents)
}

func TestAGoalAsksWhichOfTheTablesThereIsWhich(t *testing.T) {
	r := newRig(t, ledgers["signed"], banks["signed"])
	r.Pursue(goal.Named("reconcile"))
	r.reply("No, swap")
	if r.join(); !strings.HasPrefix(r.download(), "b,Date,") {
		t.Errorf("got %s", r.download())
	}
}

func TestOneMonthsPaymentSettlesNoOtherMonthsEntry(t *testing.T) {
	const bank = "Day,Text,Paid\n2025-09-15,POS STATOIL,-72.50\n2025-09-20,POS NETFLIX.COM,-9.99\n2025-09-28,Media SEPA,-52.49\n2025-10-20,POS NETFLIX.COM,-9.99\n"
	r := goalRig(t, "reconcile", bank, "Date,Memo,Amount\n2025-09-13,Statoil,-72.50\n2025-10-18,Netflix,-9.99\n2025-12-28,Media,-52.49\n")
	if got := r.cellsOf("Day", "Memo"); got != "2025-09-15=Statoil 2025-09-20= 2025-09-28= 2025-10-20=Netflix =Media" {
		t.Errorf("got %s by %q", got, r.lines())
	}
}

func TestANameAloneRemovesOnlyItsEquals(t *testing.T) {
	states := "name,type\n"
	for _, name := range []string{"Kansas", "Arkansas", "Virginia", "West Virginia", "Ohio", "Iowa"} {
		states += name + ",State\n"
	}
	goalRig(t, "duplicates", states+"OHIO,State\n").wantResult(states)
}
