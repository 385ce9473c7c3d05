package similar

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/internal/similartest"
)

func recordsOf(lines ...string) (keys []Key) {
	for _, line := range lines {
		keys = append(keys, strings.Split(line, "|"))
	}
	return keys
}

// wantPartners has, for each query, the place of its partner, or -1 if it must be doubted but shown.
func wantPartners(t *testing.T, reference, queries []Key, partners ...int) {
	t.Helper()
	for i, a := range match(reference, queries) {
		isTaken := a.chance >= DefaultConfidence
		if partners[i] < 0 && (isTaken || a.chance < 50) || partners[i] >= 0 && (!isTaken || !slices.Equal(a.key, reference[partners[i]])) {
			t.Errorf("%q has %v, want partner %d", queries[i], a, partners[i])
		}
	}
}

func TestASmallTableDoubtsTwinsAndSpouses(t *testing.T) {
	wantPartners(t, recordsOf(
		"Amelia Thornby|2014-03-09|4 Mill Lane|Hale",
		"Ravi Okoro|1980-06-30|17 Quay Road|Ely",
		"Katherine Marsden|1975-11-21|9 High Street|Leeds",
		"Priya Nair|1991-01-17|230 Cedar Avenue|Dover",
	), recordsOf(
		"Harry Thornby|2014-03-09|4 Mill Lane|Hale",
		"Elena Okoro|1982-02-11|17 Quay Road|Ely",
		"Marsden, Kathrine|21 Nov 1975|9 High St|LEEDS",
		"Priya Nair|19910117|Dover|230 Cedar Avenue",
	), -1, -1, 2, 3)
}

func TestAColumnThatIsReplacedOrMissingCostsLittle(t *testing.T) {
	for name, change := range map[string]func(int) string{
		"replaced": func(i int) string { return fmt.Sprint("District ", string(rune('A'+i%20)), "x") },
		"missing":  func(int) string { return "" },
	} {
		task := similartest.People(similartest.Shape{Seed: 41, Reference: 600, Queries: 400, Strangers: 0.3})
		for i, query := range task.Queries {
			query[similartest.Town] = change(i)
		}
		var c counts
		if c.add(task, match(task.Reference, task.Queries), DefaultConfidence); c.f1() < 0.95 {
			t.Errorf("with the town %s, F1 is %.3f", name, c.f1())
		}
	}
}

func TestRelativesAreNoPartnersEvenIfThereAreNoOthers(t *testing.T) {
	task := similartest.People(similartest.Shape{Seed: 42, Reference: 2000, Queries: 1500, Strangers: 1})
	var c counts
	if c.add(task, match(task.Reference, task.Queries), DefaultConfidence); c.taken > 5 {
		t.Errorf("%v strangers are taken", c.taken)
	}
}

func TestModelNumbersTellProductsApart(t *testing.T) {
	var reference, queries []Key
	var partners []int
	for i := range 120 {
		brand := []string{"Norvik", "Altura", "Kessel"}[i%3]
		reference = append(reference, Key{fmt.Sprintf("%s Plasma Television TH-%dPZ%d", brand, 30+i/10, 80+i%10)})
		queries = append(queries, Key{fmt.Sprintf("%s Flat Panel In Black - TH%dPZ%d", brand, 30+i/10, 80+i%10)})
		partners = append(partners, i)
	}
	wantPartners(t, reference, queries, partners...)
}

func TestAmountsGoByTheirRatio(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"19.90", "19.9"}: same, {"99.99", "$100.00"}: nearlySame, {"10,50", "19.99"}: halfShared, {"9.99", "99.99"}: different,
		{"-5.00", "5.00"}: different, {"0.0", "5.00"}: 0, {"ask", "5.00"}: 0,
	} {
		if got := amountLevel(pair[0], pair[1]); got != want {
			t.Errorf("%q has level %d, want %d", pair, got, want)
		}
	}
}

func TestANameThatHoldsAnotherIsDoubted(t *testing.T) {
	wantPartners(t, keysOf("China", "Macau", "Hong Kong", "Norway", "Peru"),
		keysOf("China, Macao SAR", "Asia excluding Hong Kong", "Hong Kong SAR"), -1, -1, 2)
}

func TestNeighbouringCodesAreNotSimilar(t *testing.T) {
	answers := match(keysOf("LS6 2QT", "LS8 1AB", "SW1A 1AA", "M1 4PP"), keysOf("LS6 2QU", "SW1A 1AB", "ls81ab"))
	if answers[0].chance > otherNumberChance || answers[1].chance > otherNumberChance || answers[2].chance < DefaultConfidence {
		t.Errorf("got %v", answers)
	}
}

func TestAnotherVersionOfAModelIsDoubtedBesideItsOwn(t *testing.T) {
	var reference, queries []Key
	for i := range 120 {
		reference = append(reference, Key{fmt.Sprintf("Kessel Laser Printer HK-%dDN", 3000+37*i)})
		queries = append(queries, Key{fmt.Sprintf("KESSEL HK%d DN LASER PRINTER - NEW", 3000+37*i)})
	}
	queries = append(queries, keysOf("KESSEL HK3000DW LASER PRINTER - NEW", "KESSEL HK3037DNX LASER PRINTER - NEW")...)
	for i, a := range match(reference, queries) {
		if isTaken := a.chance >= DefaultConfidence; isTaken != (i < len(reference)) {
			t.Errorf("%q has %v", queries[i], a)
		}
	}
}

func TestAnotherGivenNameIsNoSlip(t *testing.T) {
	wantPartners(t, keysOf("Mark Jones", "Paul Green", "Tom Brown", "John Baker", "William Ashdown", "Daniel Rossi"),
		keysOf("Mary Jones", "Paula Green", "Tim Brown", "Jon Baker", "Bill Ashdown", "Danile Rossi"), -1, -1, -1, 3, 4, 5)
	wantPartners(t, recordsOf("Daniel Thornby|2014-03-09|4 Mill Lane|Hale", "Michael Stanford|1980-06-30|17 Quay Road|Ely"),
		recordsOf("Daniela Thornby|2014-03-09|4 Mill Lane|Hale", "Mike Stanford|1980-06-30|17 Quay Road|Ely"), -1, 1)
}
