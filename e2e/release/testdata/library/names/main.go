// Command names uses each Go name that the release's manual shows, and each field that spec.Options had.
// Its other names are those without which these cannot be called.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"mrjoin/joincore"
	"mrjoin/joincore/engine"
	_ "mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	_ "mrjoin/joincore/human"
	"mrjoin/joincore/local"
	_ "mrjoin/joincore/parquet"
	_ "mrjoin/joincore/report"
	_ "mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
	_ "mrjoin/joincore/starlark"
	_ "mrjoin/joincore/storage"
	_ "mrjoin/joincore/workbook"
	_ "mrjoin/joincore/worker"
)

var (
	ctx        = context.Background()
	byCustomer = []spec.KeyPair{{Left: "customer_id", Right: "id"}}
)

func main() {
	useOptions()
	useReadersAndRemedies()
	useEngine()
}

func must[V any](value V, err error) V {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func join(left, right string, options spec.Options) {
	must(joincore.Join(ctx, os.Stdout, left, right, options))
}

func useOptions() {
	join("staff.csv", "desks.txt", spec.Options{
		On:   []spec.KeyPair{{Left: "code", Right: "1"}, {Left: "joined", Right: "2"}},
		Keys: []spec.Rule{spec.Number, "date"}, MatchBlank: true, DateOrder: "dmy", Expect: "1:m",
		Left:    spec.Reading{Separator: ";", Encoding: "windows-1252", Skip: new(2)},
		Right:   spec.Reading{NoHeader: true, NoQuotes: true},
		BadRows: "skip", AllowLarge: true, How: "full", Match: "last",
		Select: []string{"left.name", "right.3"}, Null: new("none"), Order: "key", Format: "tsv",
		Strategy: "reduce", Skew: "keep", Mappers: 2, Reducers: 2, SplitSize: 64, Memory: 64 << 20,
	})
	march := []spec.FileReading{{File: "mar.csv", Reading: spec.Reading{Encoding: "windows-1252", Skip: new(1)}}}
	name := []spec.Combination{{Name: "name", Columns: []string{"first", "last"}}}
	join("months", "months", spec.Options{
		LeftFiles: march, RightFiles: march, LeftCombine: name, RightCombine: name, Decimal: "comma",
		LeftWhere:  []spec.Test{{Column: "paid", Is: ">", Value: "2"}},
		RightWhere: []spec.Test{{Column: "day", Is: "~", Value: "01/"}},
		On:         []spec.KeyPair{{Left: "name", Right: "name"}}, RightPrefix: "other_", Status: "found",
		Rename: []spec.Renaming{{From: "day", To: "date"}},
	})
	join("dump.tsv", "stock.json", spec.Options{
		On: []spec.KeyPair{{Left: "item", Right: "item"}}, Left: spec.Reading{Escape: "backslash"}, Right: spec.Reading{Sheet: "stock"},
	})
	join("bank.csv", "ledger.csv", spec.Options{
		On: []spec.KeyPair{{Left: "amount", Right: "value"}}, BlankKeys: []string{"-4.5"},
		Rules:   []spec.PairRules{{Column: "amount", Rules: []spec.Rule{"amount"}}},
		Nearest: spec.KeyPair{Left: "booked", Right: "date"}, Direction: "either", Within: "3d",
	})
	join("postage.csv", "postage.csv", spec.Options{Between: spec.Range{Value: "from", Low: "from", High: "to"}, ExcludeHigh: true})
	join("bank.csv", "ledger.csv", spec.Options{Contains: spec.KeyPair{Left: "text", Right: "reference"}})
	join("prices-may.csv", "prices-june.csv", spec.Options{
		On: []spec.KeyPair{{Left: "sku", Right: "sku"}}, How: "compare", Ignore: []string{"exported"}, Changed: "price",
	})
	byName := []spec.KeyPair{{Left: "payee", Right: "firm"}}
	alias := spec.Verdict{Left: []string{"Big Blue"}, Right: []string{"International Machines"}, Yes: true}
	join("bills.csv", "firms.csv", spec.Options{
		Similar: byName, Confidence: "0.3", Pairs: []spec.Pairs{{Columns: byName, Verdicts: []spec.Verdict{alias}}},
		Keep: []string{"payee", "firm"},
	})
	must(joincore.Chain(ctx, os.Stdout, []string{"orders.csv", "customers.csv", "items.csv"}, spec.Options{
		On: byCustomer,
		Then: []spec.Options{{
			On:      []spec.KeyPair{{Left: "item", Right: "item"}},
			Where:   []spec.Test{{Column: "category", Is: "!=", Value: ""}},
			GroupBy: []string{"category"},
			Totals:  []spec.Total{{Op: "sum", Column: "amount"}},
			Sort:    []spec.SortKey{{Column: "category", Descending: true}},
		}},
	}))
}

func useReadersAndRemedies() {
	options := spec.Options{On: []spec.KeyPair{{Left: "id", Right: "id"}}}
	run := func() error {
		left, right := strings.NewReader("id,a\n1,x\n2,y,extra\n3,z\n"), strings.NewReader("id,b\n1,p\n")
		_, err := joincore.JoinReaders(ctx, os.Stdout, left, right, options)
		return err
	}
	failure, isFault := errors.AsType[*fault.Error](run())
	if !isFault {
		log.Fatal("an extra cell gave no fault")
	}
	fmt.Println("fault:", failure.Kind, "at line", failure.Line)
	fmt.Println("has a file:", failure.File != "", "has advice:", failure.Advice != "")
	if err := options.Apply(failure.Remedies[0]); err != nil {
		log.Fatal(err)
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

const countRows = `
def map(table, row):
    emit(table, 1)

def reduce(key, values):
    print(key, sum(values))
    write(key, sum(values))
`

// A machine has the methods of an Engine.
var _ = []any{(*engine.Engine).SuggestKeys, (*engine.Engine).MatchRates, (*engine.Engine).CheckProgram, (*engine.Engine).RunProgram}

func useEngine() {
	machine := local.New(64 << 20)
	defer machine.Close()
	job := engine.Job{Left: must(machine.Open(ctx, "orders.csv")), Right: must(machine.Open(ctx, "customers.csv"))}
	job.Options.Reducers = 1

	// The manual names no field of these answers, so they are judged as they print.
	best := must(machine.SuggestKeys(ctx, job, 0))[0]
	fmt.Println("suggests customer_id:", strings.Contains(fmt.Sprint(best), "customer_id"))
	rate := must(machine.MatchRates(ctx, job, 0, [][]spec.KeyPair{byCustomer}))[0]
	fmt.Println("half would match:", strings.Contains(fmt.Sprint(rate), "0.5"))
	verdict := must(machine.CheckProgram(ctx, job, "open", countRows))
	fmt.Println("the program passes:", strings.Contains(fmt.Sprint(verdict), "true"))

	must(machine.RunProgram(ctx, job, spec.Program{Code: countRows}, func(line string) { fmt.Println(line) }))
}
