package engine_test

import (
	"cmp"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// entry is a row of a ledger. Its tags are for Parquet.
type entry struct {
	ID     int64     `parquet:"id"`
	Shop   string    `parquet:"shop"`
	Amount int64     `parquet:"amount,decimal(3:12)"`
	Day    int32     `parquet:"day,date"`
	At     time.Time `parquet:"at,timestamp(millisecond)"`
	Paid   bool      `parquet:"paid"`
}

var entryNames = []string{"id", "shop", "amount", "day", "at", "paid"}

func (e entry) amount() string { return big.NewRat(e.Amount, 1000).FloatString(3) }

func (e entry) day() time.Time { return time.Unix(int64(e.Day)*secondsInDay, 0).UTC() }

// randomEntries favours what reads in two ways: amounts with three places, early days of a month, and midnights.
// Each third row settles the notation of a text file.
func randomEntries(random *rand.Rand, count int) []entry {
	const firstOf2025 = 20089
	entries := make([]entry, count)
	for i := range entries {
		e := entry{ID: int64(i + 1), Shop: []string{"Évry", "Elm 2", "Elm 10", "Zug"}[random.IntN(4)], Paid: random.IntN(2) == 0,
			Amount: (random.Int64N(40) - 8) * []int64{125, 1000, 33_250}[random.IntN(3)], Day: firstOf2025 + random.Int32N(12) + 31*random.Int32N(2)}
		if i%3 == 0 {
			e.Amount = 125 * (1 + random.Int64N(7))
			e.Day = firstOf2025 + 12 + random.Int32N(18)
		}
		e.At = e.day().Add(time.Duration(random.IntN(3)*8) * time.Hour)
		entries[i] = e
	}
	entries[0].At = entries[0].day().Add(time.Hour)
	return entries
}

// savers write a ledger as different programs do.
var savers = []struct {
	name string
	save func(*testing.T, []entry) string
}{
	{"us.csv", func(_ *testing.T, entries []entry) string { return entriesAsText(entries, ",", ".", "01/02/2006") }},
	{"uk.csv", func(_ *testing.T, entries []entry) string { return entriesAsText(entries, ",", ".", "02/01/2006") }},
	{"de.csv", func(_ *testing.T, entries []entry) string { return entriesAsText(entries, ";", ",", "02.01.2006") }},
	{"book.xlsx", entriesAsWorkbook},
	{"table.parquet", func(t *testing.T, entries []entry) string { return parquetOf(t, entries) }},
	{"lines.jsonl", entriesAsJSON},
}

func entriesAsText(entries []entry, separator, mark, dayLayout string) string {
	return lines(strings.Join(entryNames, separator), len(entries), func(i int) string {
		e := entries[i]
		amount := strings.Replace(e.amount(), ".", mark, 1)
		if whole, isWhole := strings.CutSuffix(e.amount(), ".000"); isWhole {
			amount = whole
		}
		return strings.Join([]string{fmt.Sprint(e.ID), e.Shop, amount, e.day().Format(dayLayout), e.At.Format(dayLayout + " 15:04"), fmt.Sprint(e.Paid)}, separator)
	})
}

func entriesAsWorkbook(t *testing.T, entries []entry) string {
	book := excelize.NewFile()
	must("", book.SetSheetRow("Sheet1", "A1", &entryNames))(t)
	for i, e := range entries {
		must("", book.SetSheetRow("Sheet1", fmt.Sprint("A", i+2), &[]any{e.ID, e.Shop, float64(e.Amount) / 1000, e.day(), e.At, e.Paid}))(t)
	}
	return must(book.WriteToBuffer())(t).String()
}

func entriesAsJSON(_ *testing.T, entries []entry) string {
	var text strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&text, `{"id":%d,"shop":%q,"amount":%s,"day":%q,"at":%q,"paid":%t}`+"\n",
			e.ID, e.Shop, e.amount(), e.day().Format(time.DateOnly), e.At.Format("2006-01-02T15:04:05"), e.Paid)
	}
	return text.String()
}

// stacked saves a ledger in parts of six rows, each in the format that choose gives.
func (r *rig) stacked(t *testing.T, entries []entry, choose func() int) engine.Table {
	var files []string
	for part := range slices.Chunk(entries, 6) {
		saver := savers[choose()]
		files = append(files, fmt.Sprint(len(files)/2, saver.name), saver.save(t, part))
	}
	return r.folder("ledger", files...)
}

var needlessZeros = regexp.MustCompile(`(?m)\.0+(,|$)|(\.\d*[1-9])0+(,|$)`)

func TestOneTableGivesTheSameInAnyFormatAndAnyMix(t *testing.T) {
	const pairs = " select:left.id,right.id"
	jobs := []string{
		"on:id group-by:shop total:sum:amount total:min:amount total:max:amount_right sort:shop",
		"on:id sort:amount:desc,day_right,at keep:id",
		"on:id where:amount>1.5 where:day_right<2025-02-01 left-where:at>=2025-01-05 keep:id",
		"on:amount keys:amount match:all" + pairs,
		"on:day on:shop rule:day=date match:all" + pairs,
		"on:at keys:instant match:all" + pairs,
		"on:shop nearest:amount direction:either right-where:id>9 match:all" + pairs,
		"between:at=day,at match:all" + pairs,
		"on:id how:compare rule:amount=amount rule:day=date rule:at=instant rule:paid=ignore-case keep:change,id",
	}
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 26))
		entries := randomEntries(random, 18)
		anyFormat := func() int { return random.IntN(len(savers)) }
		want := map[string]string{}
		for trial := range 2 * len(savers) {
			r := newRig(t)
			choose := anyFormat
			if trial < len(savers) {
				choose = func() int { return trial }
			}
			left, right := r.stacked(t, entries, choose), r.stacked(t, entries, choose)
			for _, choices := range jobs {
				result := r.run(engine.Job{Left: left, Right: right, Options: parseChoices(t, choices)})
				got := needlessZeros.ReplaceAllString(r.export(result, spec.CSV), "$1$2$3")
				want[choices] = cmp.Or(want[choices], got)
				if got != want[choices] {
					t.Fatalf("seed %d, %s, %v with %v:\n got %q\nwant %q", seed, choices, left.Files, right.Files, got, want[choices])
				}
			}
		}
	}
}

func TestVersionsInAnyTwoFormatsCompareByValue(t *testing.T) {
	old := randomEntries(rand.New(rand.NewPCG(1, 26)), 12)
	current := slices.Clone(old)
	current[1].Amount *= 1000
	current[1].Amount++
	current[4].At = current[4].At.Add(time.Minute)
	current[7].Paid = !current[7].Paid
	const want = "id,changed_columns\n2,amount\n5,at\n8,paid\n"
	for _, first := range savers {
		// Of the formats, only these two give every column a kind.
		for _, second := range savers[3:5] {
			r := newRig(t)
			job := r.chain("on:id how:compare keep:id,changed_columns", first.save(t, old), second.save(t, current))
			if got := r.export(r.run(job), spec.CSV); got != want {
				t.Errorf("%s against %s: got %q", first.name, second.name, got)
			}
		}
	}
}

func TestTypedKeysMatchByValue(t *testing.T) {
	entries := randomEntries(rand.New(rand.NewPCG(2, 26)), 12)
	for _, left := range savers[3:] {
		for _, right := range savers[3:] {
			r := newRig(t)
			result := r.run(r.chain("on:id on:amount on:paid", left.save(t, entries), right.save(t, entries)))
			if result.Report.Left.Unmatched > 0 {
				t.Errorf("%s against %s: %d rows are unmatched", left.name, right.name, result.Report.Left.Unmatched)
			}
		}
	}
}

func TestTypedCellsAreTestedAndGroupedByValue(t *testing.T) {
	entries := []entry{{ID: 1, Amount: 10_500, Day: 20089, At: time.Unix(20089*secondsInDay, 0).UTC(), Paid: true}}
	for choices, want := range map[string]string{
		"group-by:amount,paid total:count keep:count":    "count\n3\n",
		"total:distinct:amount":                          "distinct_amount\n1\n",
		"where:amount=10.50 where:paid=True total:count": "count\n3\n",
	} {
		r := newRig(t)
		var files []string
		for _, saver := range savers[3:] {
			files = append(files, saver.name, saver.save(t, entries))
		}
		job := r.chain("on:id "+choices, "", "id\n1\n")
		job.Left = r.folder("ledger", files...)
		if got := r.export(r.run(job), spec.CSV); got != want {
			t.Errorf("%s: got %q, want %q", choices, got, want)
		}
	}
}
