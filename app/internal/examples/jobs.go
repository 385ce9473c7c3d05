package examples

import (
	"mrjoin/docs/examples/guide"
	"mrjoin/joincore/spec"
)

// All lists the examples, the classic ones first.
func All() []Example { return []Example{Employees(), Companies(), Rates(), Bank(), Months()} }

// OfGuide returns one of the guide's tables. It has no text if there is none of that name.
func OfGuide(name string) Table {
	text, _ := guide.Files.ReadFile(name)
	return Table{name, string(text)}
}

// Named returns the built-in table of a name. It has no text if there is none.
func Named(name string) Table {
	for _, example := range All() {
		for _, table := range example.Tables {
			if table.Name == name {
				return table
			}
		}
	}
	return OfGuide(name)
}

// Rates gives each order the exchange rate that was in force on its day.
func Rates() Example {
	return Example{
		Title: "Rates by date",
		Tables: [2]Table{
			{"orders.csv", `order,date,currency,amount
A-101,2025-03-03,USD,120.00
A-102,2025-03-04,GBP,75.50
A-103,2025-03-08,USD,310.00
A-104,2025-03-09,GBP,42.00
A-105,2025-03-10,USD,18.90
A-106,2025-03-16,GBP,260.00
`},
			{"rates.csv", `day,currency,rate
2025-03-03,USD,0.96
2025-03-03,GBP,1.21
2025-03-07,USD,0.92
2025-03-07,GBP,1.19
2025-03-10,USD,0.93
`},
		},
		Options: spec.Options{On: []spec.KeyPair{{Left: "currency", Right: "currency"}}, Nearest: spec.KeyPair{Left: "date", Right: "day"}, Within: "3d"},
	}
}

// Bank pairs a statement's entries off against a ledger's: what was paid out, what was paid in, and a payment for two invoices.
func Bank() Example {
	nearby := spec.KeyPair{Left: "Booked", Right: "Date"}
	sameAmount := func(bank, ledger string) spec.Options {
		return spec.Options{On: []spec.KeyPair{{Left: bank, Right: ledger}}, Keys: []spec.Rule{spec.Amount},
			Nearest: nearby, Direction: spec.Either, Within: "3d"}
	}
	options := sameAmount("Paid out", "Credit")
	options.Or = []spec.Options{
		sameAmount("Paid in", "Debit"),
		{AddsUp: spec.KeyPair{Left: "Paid in", Right: "Debit"}, Nearest: nearby, Direction: spec.Either, Within: "14d"},
	}
	options.Match = spec.MatchOnce
	options.How = spec.FullJoin
	return Example{
		Title:   "Bank against ledger",
		Tables:  [2]Table{OfGuide("bank.csv"), OfGuide("ledger.csv")},
		Options: options,
	}
}

// Months shows what changed between two exports of a price list.
func Months() Example {
	return Example{
		Title:   "Two months of a list",
		Tables:  [2]Table{OfGuide("prices-may.csv"), OfGuide("prices-june.csv")},
		Options: spec.Options{On: []spec.KeyPair{{Left: "sku", Right: "sku"}}, How: spec.Compare},
	}
}
