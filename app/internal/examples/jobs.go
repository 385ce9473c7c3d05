package examples

import "mrjoin/joincore/spec"

// All lists the examples, the classic ones first.
func All() []Example { return []Example{Employees(), Companies(), Rates(), Bank(), Months()} }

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
		Title: "Bank against ledger",
		Tables: [2]Table{
			{"bank.csv", `Booked,Description,Paid out,Paid in
2025-04-02,Rent April,"1,200.00",
2025-04-03,Card payment,4.50,
2025-04-04,Card payment,4.50,
2025-04-07,Card payment,4.50,
2025-04-11,Transfer in,,"2,450.00"
2025-04-24,Transfer in,,"1,026.10"
2025-04-28,Account fee,15.00,
`},
			{"ledger.csv", `Entry,Date,Memo,Debit,Credit
L1,2025-04-01,Office rent,,1200
L2,2025-04-03,Coffee,,4.5
L3,2025-04-06,Coffee,,4.5
L4,2025-04-09,Invoice 1042,2450,
L5,2025-04-15,Invoice 1043,120.1,
L6,2025-04-17,Invoice 1044,906,
L7,2025-04-22,Cheque 311,,89.9
`},
		},
		Options: options,
	}
}

// Months shows what changed between two exports of a price list.
func Months() Example {
	return Example{
		Title: "Two months of a list",
		Tables: [2]Table{
			{"prices-may.csv", `sku,product,price,supplier
P1,Desk lamp,24.00,North
P2,Bookshelf,89.00,North
P3,Floor mat,12.50,West
P4,Wall clock,18.00,West
P5,Stool,35.00,East
P6,Coat hook,4.20,East
`},
			{"prices-june.csv", `sku,product,price,supplier
P1,Desk lamp,26.00,North
P2,Bookshelf,89.00,North
P4,Wall clock,18.00,South
P5,Bar stool,39.00,East
P6,Coat hook,4.20,East
P7,Mirror,48.00,South
`},
		},
		Options: spec.Options{On: []spec.KeyPair{{Left: "sku", Right: "sku"}}, How: spec.Compare},
	}
}
