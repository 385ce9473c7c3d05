package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
)

const (
	actualsByMonth = "account,month,spent\nRent,Jan,10\nRent,Feb,11\nFuel,Jan,5\nFuel,Mar,6\n"
	wideBudget     = "account,Jan,Feb,Mar\nRent,100,110,120\nFuel,50,55,60\n"
	postcodes      = "who,postcode\nAnn,H2X 1Y4\nBo,M5V 2T6\nCy,K1A 0B1\n"
	territories    = "area,rep\nH2X,Di\nM5V,Ed\n"
	twoColumnBank  = "text,Paid out,Paid in\nShop,50.00,\nFee,7.50,\nSale,,120.00\n"
	signedLedger   = "ref,amount\nL1,-50.00\nL2,-7.5\nL3,120.00\n"
)

func reshapeRemedyCases() []remedyCase {
	return []remedyCase{
		{label: "Turn those columns into rows", choices: "on:account", left: actualsByMonth, right: wideBudget},
		{label: "Cut it out and join again", choices: "on:postcode=area", left: postcodes, right: territories},
		{label: "Match them by month", choices: "on:month", left: "month\n2025-01\n", right: "month,plan\nJan-25,100\n"},
		{label: "Make one signed amount", choices: "on:Paid+in=amount", left: twoColumnBank, right: signedLedger},
	}
}

// stepOffer returns the remedy that adds a step, where it was offered, and in which words.
func (r *rig) stepOffer(job engine.Job) (remedy fault.Remedy, as, words string) {
	addsStep := func(remedy fault.Remedy) bool { return remedy.Before != nil }
	result, err := r.Run(r.t.Context(), job)
	if err != nil {
		failure := fault.From(err)
		if !slices.ContainsFunc(failure.Remedies, addsStep) {
			r.t.Fatal(err)
		}
		return failure.Remedies[0], "fault", failure.Advice
	}
	defer result.Close()
	for i, remedies := range result.Report.Remedies {
		if slices.ContainsFunc(remedies, addsStep) {
			return remedies[0], "warning", result.Report.Warnings[i]
		}
	}
	for _, step := range result.Report.Steps {
		if at := slices.IndexFunc(step.NearMisses, func(miss report.NearMiss) bool { return addsStep(miss.Remedy) }); at >= 0 {
			return step.NearMisses[at].Remedy, "hint", step.NearMisses[at].Sentence()
		}
	}
	return remedy, "", ""
}

func TestAStepBeforeTheJoinKeepsItsPromise(t *testing.T) {
	const budgeted = "100 110 50 60"
	domains := lines("domain,firm", 2000, func(i int) string { return fmt.Sprintf("d%d.org,F%d", i, i) })
	for name, c := range map[string]struct {
		choices, left, right, as string
		// want has the cells of one column of the result, with a - for a blank.
		column, want string
	}{
		"months, all matched":    {"on:account", actualsByMonth, wideBudget, "hint", "value", budgeted},
		"months, guessed key":    {"", actualsByMonth, wideBudget, "hint", "value", budgeted},
		"months, wrong key":      {"on:month=Jan", actualsByMonth, wideBudget, "hint", "value", budgeted},
		"months in lower case":   {"on:account", strings.ToLower(actualsByMonth), "account,Jan,Feb,Mar\nrent,100,110,120\nfuel,50,55,60\n", "hint", "value", budgeted},
		"months, prepared table": {"[ where:Jan>0 sort:Jan ] on:account", actualsByMonth, wideBudget, "hint", "value", budgeted},
		"months, filtered":       {"on:account left-where:spent>5 bad-rows:skip", actualsByMonth, wideBudget, "hint", "value", "100 110 60"},
		"a currency without a rate": {"on:date=Date", "date,currency\n2025-01-02,USD\n2025-01-03,JPY\n2025-01-03,EUR\n",
			"Date,USD,JPY,CYP,\n2025-01-03,1.03,162.1,N/A,\n2025-01-02,1.04,163.2,N/A,\n", "warning", "value", "1.04 162.1 -"},
		"rates by the nearest day": {"nearest:date=Date", "date,currency\n2025-01-02,USD\n2025-01-05,JPY\n",
			"Date,USD,JPY\n2025-01-03,1.03,162.1\n2025-01-02,1.04,163.2\n", "warning", "value", "1.04 162.1"},
		"months, picked columns": {"alone keep:month,account then [ rename:account=no keep:Mar,Jan,Feb,no ] on:account=no", actualsByMonth,
			"note,account,Jan,Feb,Mar\nx,Rent,100,110,120\ny,Fuel,50,55,60\n", "hint", "value", budgeted},
		"years": {"on:country=Country+Name", "country,year\nChad,2019\nPeru,2020\n",
			"Country Name,Country Code,2018,2019,2020\nChad,TCD,1,2,3\nPeru,PER,4,5,6\n", "hint", "value", "2 6"},
		"no key at all": {"", "item,currency\nTea,USD\nJam,JPY\n", "day,USD,JPY\n2025-01-02,1.04,163.2\n", "fault", "value", "1.04 163.2"},

		"months in two spellings": {"on:k on:month", "k,month\na,2025-01\na,2025-02\nb,2025-01\n", "k,month,plan\na,Jan-25,1\na,Feb-25,2\n", "hint", "plan", "1 2 -"},
		"days against months":     {"on:day=month", "day\n13/01/2025\n01/02/2025\n", "month,plan\nJan 2025,1\nFeb 2025,2\n", "hint", "plan", "1 2"},

		"the start, at a space": {"on:postcode=area", postcodes, territories, "hint", "rep", "Di Ed -"},
		"the start, by length":  {"on:postcode=area", strings.ReplaceAll(postcodes, " ", ""), territories, "hint", "rep", "Di Ed -"},
		"the end":               {"on:k", "k\n001AB\n002CD\n", "k,w\nAB,x\nCD,y\n", "hint", "w", "x y"},
		"of the right key":      {"on:area=postcode", territories, postcodes, "hint", "who", "Ann Bo"},
		"some match already":    {"on:mail=domain rule:mail=ignore-case", "mail\nann@D1.org\nbo@d2.org\nd3.org\n", domains, "hint", "firm", "F1 F2 F3"},
		"late partners":         {"on:mail=domain", "mail\nann@d1500.org\nbo@d1900.org\n", domains, "hint", "firm", "F1500 F1900"},

		"paid in":             {"on:Paid+in=amount", twoColumnBank, signedLedger, "hint", "ref", "L1 L2 L3"},
		"paid out":            {"on:Paid+out=amount match:once", twoColumnBank, signedLedger, "hint", "ref", "L1 L2 L3"},
		"costs are positive":  {"on:Paid+out=amount", twoColumnBank, "ref,amount\nL1,50.00\nL2,7.50\nL3,-120.00\n", "hint", "ref", "L1 L2 L3"},
		"a minus is written":  {"on:in=amount", "out,in\n-50.00,0.00\n0.00,120.00\n", signedLedger, "hint", "ref", "L1 L3"},
		"two columns on both": {"on:Paid+in=Debit", twoColumnBank, "ref,Debit,Credit\nL1,,50\nL2,,7.5\nL3,120.00,\n", "hint", "ref", "L1 L2 L3"},
		"marks":               {"on:amount", "amount,type\n50.00,DR\n7.50,DR\n120.00,CR\n", signedLedger, "hint", "ref", "L1 L2 L3"},
		"marks on the right":  {"on:amount=Betrag", signedLedger, "Nr;Betrag;S/H\nB1;50,00;S\nB2;7,50;S\nB3;120,00;H\n", "hint", "Nr", "B1 B2 B3"},
		"a refund, by marks":  {"on:amount", "amount,type\n50.00,DR\n7.50,DR\n120.00,CR\n", signedLedger + "L4,50.00\n", "warning", "ref", "L1 L2 L3"},
		"a refund, combined": {"left-combine:sum=Paid+out,Paid+in on:sum=amount rule:sum=amount", twoColumnBank + "Refund,,50.00\n",
			signedLedger + "L4,50.00\n", "warning", "ref", "L1 L2 L3 L4"},
		"only the day": {"on:day", "day,out,in\nMon,50.00,\nMon,,120.00\n", "day,ref,amount\nMon,L1,-50\nMon,L3,120\n", "warning", "ref", "L1 L3"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			job := r.chain(c.choices, c.left, c.right)
			remedy, as, words := r.stepOffer(job)
			if as != c.as {
				t.Fatalf("offered as %q, want %q: %s", as, c.as, words)
			}
			r.wantEmptyStore()
			if err := job.Options.Apply(remedy); err != nil {
				t.Fatal(err)
			}
			result := r.run(job)
			if promise := fmt.Sprintf("Then %d left rows would match.", result.Report.Left.Matched); !strings.Contains(words, promise) {
				t.Errorf("%q lacks %q", words, promise)
			}
			if got := r.cellsUnder(result, c.column); got != c.want {
				t.Errorf("%q gives %q, want %q", job.Options.Args(), got, c.want)
			}
			if _, as, words := r.stepOffer(job); as != "" {
				t.Errorf("after the step, there is another: %s", words)
			}
		})
	}
}

func (r *rig) cellsUnder(result *engine.Result, name string) string {
	column := slices.IndexFunc(result.Columns, func(c engine.Column) bool { return c.Ref == name })
	var cells []string
	for _, row := range must(result.Rows(r.t.Context(), 0, 10))(r.t) {
		cell := row[column]
		if cell == "" {
			cell = "-"
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, " ")
}

func TestNoStepIsOfferedWithoutCause(t *testing.T) {
	for name, c := range map[string][3]string{
		"a lookup":                 {"on:id", "id,qty\n1,5\n2,6\n9,1\n", "id,name,price,stock\n1,Tea,4,7\n2,Jam,3,8\n"},
		"a log of changed fields":  {"on:id", "id,field\n1,name\n2,city\n", "id,name,city\n1,Ann,Rome\n2,Bo,Oslo\n"},
		"a later step needs Jan":   {"on:account total:max:Jan", actualsByMonth, wideBudget},
		"longer numbers":           {"on:k", "k\n101\n112\n", "k\n10\n11\n"},
		"longer codes":             {"on:k", "k\nC101\nC112\n", "k\nC10\nC11\n"},
		"longer names":             {"on:k", "k\nAnne\nBobby\n", "k\nAnn\nBob\n"},
		"signs and decimals":       {"on:k", "k\n-10\n-11\n10.5\n11.5\n", "k\n10\n11\n"},
		"a cut would move a pair":  {"on:k", "k\nA-1\nA-2\nB-2\nB-3\n", "k\nA-1\nA\nB\n"},
		"a few parts by chance":    {"on:k", "k\nA-1\nB-1\nC-1\nD-1\nE-1\n", "k\nA\nB\n"},
		"both columns are filled":  {"on:tax=amount", "net,tax\n50.00,7.50\n120.00,9\n", signedLedger},
		"the marks are in the key": {"on:amount on:type", "amount,type\n5,DR\n6,CR\n7,CR\n", "amount,type\n5,DR\n6,CR\n"},
		"a journal and its chart":  {"on:account", "account,Debit,Credit\nA,50,\nB,,70\nC,9,\n", "account,balance\nA,-50\nB,70\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			if _, as, words := r.stepOffer(r.chain(c[0], c[1], c[2])); as != "" {
				t.Errorf("got the %s %q", as, words)
			}
		})
	}
}

func TestAnOrdinaryJoinCostsOneGlance(t *testing.T) {
	r := newRig(t)
	counts := r.countTasks()
	r.run(r.chain("on:id", "id,qty\n1,5\n2,6\n", "id,name,price\n1,Tea,4\n2,Jam,3\n"))
	if counts["first-rows"] != 1 {
		t.Errorf("the tasks are %v, want one look at the first rows", counts)
	}
}
