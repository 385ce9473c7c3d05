package engine_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// amounts makes a table of one customer, whose rows are named by a letter and their place from 1.
func amounts(letter, list string) string {
	values := strings.Fields(list)
	return lines(letter+",who,"+letter+"_sum", len(values), func(i int) string { return fmt.Sprint(letter, i+1, ",x,", values[i]) })
}

func (r *rig) reasonsOf(result *engine.Result, side spec.Side) string {
	r.t.Helper()
	explained := must(result.Pick(r.t.Context(), 0, side, engine.Explained))(r.t)
	defer explained.Close()
	return r.export(explained, spec.CSV, len(explained.Columns)-1)
}

func TestASumIsTakenOnlyBeyondDoubt(t *testing.T) {
	for _, c := range []struct{ name, left, right, pairs, reason string }{
		{"one pays two", "130.25", "100 77.70 30.25", "l1,r1 l1,r3", ""},
		{"two pay one", "60.10 5 40", "100.10", "l1,r1 l3,r1", ""},
		{"a credit note", "80.15", "100.20 -20.05 13.37", "l1,r1 l1,r2", ""},
		{"payments out", "-130.25", "-100 -30.25 130.25", "l1,r1 l1,r2", ""},
		{"six", "63.63", "1.01 2.02 4.04 8.08 16.16 32.32", "", "may be chance"},
		{"six that are not round", "6305.21", "100.01 200.12 405.03 800 1600.05 3200", "l1,r1 l1,r2 l1,r3 l1,r4 l1,r5 l1,r6", ""},
		{"seven", "12705.21", "100.01 200.12 405.03 800 1600.05 3200 6400", "", "add up with it"},
		{"two sets", "50", "10 40 20 30", "", "40 + 10, or 30 + 20"},
		{"twins", "50", "10 40 40", "", "one of those amounts more than once"},
		{"an equal row is a rival", "50", "10 40 50", "", "40 + 10, or 50"},
		{"two payments want one invoice", "30.11 50.13", "10.01 20.10 40.12", "", "another sum needs"},
		{"a taken sum clears a doubt", "50.50 110.17", "10.10 40.40 20.20 30.30 100.07", "l1,r3 l1,r4 l2,r1 l2,r5", ""},
		{"too many", "3", strings.Repeat("7 ", 70), "", "70 rows of right.csv are in reach"},
		{"too many digits", "30000000000000000000", "10000000000000000000 20000000000000000000", "", "too many"},
	} {
		r := newRig(t)
		r.isolate(1 << 10)
		result := r.run(r.chain("on:who adds-up:l_sum=r_sum match:once how:inner keep:l,r", amounts("l", c.left), amounts("r", c.right)))
		if got := strings.Join(strings.Fields(r.export(result, spec.CSV))[1:], " "); got != c.pairs {
			t.Errorf("%s: got %q, want %q", c.name, got, c.pairs)
		}
		if got := r.reasonsOf(result, spec.Left); !strings.Contains(got, c.reason) {
			t.Errorf("%s: got the reasons %q, want %q", c.name, got, c.reason)
		}
		result.Close()
		r.wantEmptyStore()
	}
}

func TestSumsAgreeWithNestedLoops(t *testing.T) {
	var taken int
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 32))
		left, right, want := "l,who,paid,day\n", "r,who,due,dated\n", "l,r\n"
		for who := range 40 {
			// With at most four rows in reach, chance is no matter.
			var dues, inReach []int
			for i := range 4 {
				day := random.IntN(9)
				dues = append(dues, 1+random.IntN(12))
				right += fmt.Sprintf("%d.%d,%d,%d,%d\n", who, i, who, dues[i], day)
				if day <= 7 && day >= 2 {
					inReach = append(inReach, i)
				}
			}
			paid := 2 + random.IntN(20)
			left += fmt.Sprintf("%d,%d,%d,7\n", who, who, paid)
			var fits []uint
			for set := range uint(1) << len(inReach) {
				sum := 0
				for bit, i := range inReach {
					sum += dues[i] * int(set>>bit&1)
				}
				if sum == paid {
					fits = append(fits, set)
				}
			}
			for bit, i := range inReach {
				if len(fits) == 1 && bits.OnesCount(fits[0]) > 1 && fits[0]>>bit&1 == 1 {
					want += fmt.Sprintf("%d,%d.%d\n", who, who, i)
					taken++
				}
			}
		}
		r := newRig(t)
		r.Memory = 4 << 10 << (seed % 3 * 8)
		choices := fmt.Sprint("on:who adds-up:paid=due nearest:day=dated within:5 match:once how:inner keep:l,r reducers:", 1+seed%4)
		r.gives(r.chain(choices, left, right), spec.CSV, want, "")
	}
	if taken < 100 {
		t.Errorf("only %d rows were in a sum", taken)
	}
}

// books is a bank's payments and a ledger's invoices. Dates are late, a fifth of the amounts repeat, and one payment in twenty is for several.
type books struct {
	bank, ledger string
	// truth has the invoices of each payment that has any.
	truth map[string][]string
	// dues has each invoice's amount.
	dues map[string]int
}

func newBooks(seed uint64, payments int) books {
	random := rand.New(rand.NewPCG(seed, 33))
	b := books{truth: map[string][]string{}, dues: map[string]int{}}
	var bank, ledger []string
	date := func(day int) string { return time.Date(2025, 1, day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly) }
	for number := range payments {
		payment, who, day := fmt.Sprint("B", number), random.IntN(payments/25), 10+random.IntN(350)
		invoices := 1
		if random.IntN(20) == 0 {
			invoices = 2 + random.IntN(3)
		}
		isPaid, isBilled, paid := random.IntN(50) > 0, random.IntN(50) > 0, 0
		for range invoices {
			due := 500 + random.IntN(200_000)
			if random.IntN(5) == 0 {
				due = []int{999, 4900, 12000, 25000}[random.IntN(4)]
			}
			paid += due
			if invoice := fmt.Sprint("L", len(ledger)); isBilled {
				ledger = append(ledger, fmt.Sprintf("%s,c%d,%d.%02d,%s", invoice, who, due/100, due%100, date(day-random.IntN(6))))
				b.dues[invoice] = due
				b.truth[payment] = append(b.truth[payment], invoice)
			}
		}
		if isPaid {
			bank = append(bank, fmt.Sprintf("%s,c%d,%d.%02d,%s", payment, who, paid/100, paid%100, date(day)))
		} else {
			delete(b.truth, payment)
		}
	}
	b.bank = lines("b,who,paid,booked", len(bank), func(i int) string { return bank[i] })
	b.ledger = lines("l,who,due,dated", len(ledger), func(i int) string { return ledger[i] })
	return b
}

func TestBooksAreReconciled(t *testing.T) {
	r, b := newRig(t), newBooks(1, 10_000)
	result := r.run(r.chain("match:once how:inner keep:b,l,match_pass on:who on:paid=due keys:amount nearest:booked=dated within:7d "+
		"or on:who adds-up:paid=due nearest:booked=dated within:7d", b.bank, b.ledger))
	defer result.Close()
	var truePairs, found int
	for _, invoices := range b.truth {
		truePairs += len(invoices)
	}
	isFalse := map[string]bool{}
	for _, row := range r.rowsOf(result) {
		if slices.Contains(b.truth[row[0]], row[1]) {
			found++
		}
		if row[2] == "2" {
			// Nothing tells apart a customer's two invoices for one amount in one week.
			isTrue := slices.ContainsFunc(b.truth[row[0]], func(invoice string) bool { return b.dues[invoice] == b.dues[row[1]] })
			isFalse[row[0]] = isFalse[row[0]] || !isTrue
		}
	}
	var falseSums int
	for _, is := range isFalse {
		if is {
			falseSums++
		}
	}
	t.Logf("%d of %d true pairs, and %d false of %d sums", found, truePairs, falseSums, len(isFalse))
	if 100*found < 99*truePairs || 200*falseSums >= len(isFalse) {
		t.Error("want 99% of the true pairs, and fewer than 1 false sum in 200")
	}
}

func TestLatePaymentsAllFindTheirRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 34))
	days := make([]int, 300)
	for i := range days {
		days[i] = 10 + random.IntN(90)
	}
	r := newRig(t)
	bank := lines("sum,day", len(days), func(i int) string { return fmt.Sprint(i%4, ",", days[i]) })
	ledger := lines("sum,day", len(days), func(i int) string { return fmt.Sprint(i%4, ",", days[i]-1-random.IntN(3)) })
	for _, direction := range []string{"before", "either"} {
		result := r.run(r.chain("on:sum nearest:day=day within:3 match:once direction:"+direction, bank, ledger))
		if told := result.Report; told.Left.Unmatched+told.Right.Unmatched > 0 {
			t.Errorf("%s: %d and %d rows are left over", direction, told.Left.Unmatched, told.Right.Unmatched)
		}
		result.Close()
	}
}

func TestAmountsAreAddedUpForBothSides(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:who on:sum keys:amount match:once split-size:20",
		"who,sum\nAnn,\"1,200.50\"\nBo,(3)\nCy,\nAnn,1200.5\n", "who,sum\nAnn,€1200.50\nDi,$7\nEd,2 EUR\n"))
	defer result.Close()
	for side, want := range [2][]report.AmountSums{{{Column: "sum", Matched: "1200.50", Unmatched: "1197.50"}},
		{{Column: "sum", Currency: "EUR", Matched: "1200.50", Unmatched: "2.00"}, {Column: "sum", Currency: "USD", Matched: "0", Unmatched: "7"}}} {
		if got := result.Report.Table(spec.Side(side)).Amounts; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAPartPaymentIsNotPassedOverInSilence(t *testing.T) {
	const choices, ledger = "match:once on:ref or on:sum keys:amount keep:match_pass", "ref,sum\nI1,100\nI2,7\n"
	r := newRig(t)
	r.gives(r.chain(choices, "ref,sum\nI1,60.50\n,7\n", ledger), spec.CSV, "match_pass\n1\n2\n", "differ by 39.50")
	r.gives(r.chain("match:once on:ref or on:in=sum keys:amount or on:out=sum keys:amount keep:match_pass",
		"ref,in,out\nI1,60.50,\n,,7\n", ledger), spec.CSV, "match_pass\n1\n3\n", "differ by 39.50")
	if warnings := r.run(r.chain(choices, "ref,sum\nI1,100.00\n,7\n", ledger)).Report.Warnings; warnings != nil {
		t.Errorf("equal amounts have the warnings %q", warnings)
	}
}
