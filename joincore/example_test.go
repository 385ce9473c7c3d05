package joincore_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"mrjoin/joincore"
	"mrjoin/joincore/spec"
)

func ExampleJoin() {
	report, err := joincore.Join(context.Background(), os.Stdout, "testdata/orders.csv", "testdata/customers.csv", spec.Options{
		On:   []spec.KeyPair{{Left: "customer_id", Right: "id"}},
		Keys: []spec.Rule{spec.Number},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("orders without a customer:", report.Left.Unmatched)
	// Output:
	// order,customer_id,name
	// A-1,007,Ann
	// A-2,9,
	// orders without a customer: 1
}

func ExampleChain() {
	tables := []string{"testdata/sales.csv", "testdata/customers.csv", "testdata/products.csv"}
	report, err := joincore.Chain(context.Background(), os.Stdout, tables, spec.Options{
		On: []spec.KeyPair{{Left: "customer_id", Right: "id"}},
		Then: []spec.Options{{
			On:      []spec.KeyPair{{Left: "sku", Right: "sku"}},
			Where:   []spec.Test{{Column: "shelf", Is: spec.Equal, Value: "food"}},
			GroupBy: []string{"name"},
			Totals:  []spec.Total{{Op: spec.Count}, {Op: spec.Sum, Column: "amount"}},
			Sort:    []spec.SortKey{{Column: "sum_amount", Descending: true}},
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("sales of food:", report.Steps[1].Where.KeptRows)
	// Output:
	// name,count,sum_amount
	// Ann,2,11.00
	// Bo,1,3.25
	// sales of food: 3
}

func ExamplePrepare() {
	_, err := joincore.Prepare(context.Background(), os.Stdout, "testdata/sales.csv", spec.Options{
		GroupBy: []string{"customer_id"},
		Totals:  []spec.Total{{Op: spec.Sum, Column: "amount"}},
		Then: []spec.Options{
			{
				NoJoin: true,
				Rename: []spec.Renaming{{From: "sum_amount", To: "spent"}},
				Where:  []spec.Test{{Column: "spent", Is: spec.Greater, Value: "12"}},
			},
			{On: []spec.KeyPair{{Left: "customer_id", Right: "id"}}},
		},
	}, "testdata/customers.csv")
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// customer_id,spent,name
	// 8,15.25,Bo
}

func ExampleJoinReaders() {
	invited := strings.NewReader("name,team\nAnn,North\nBo,South\n")
	arrived := strings.NewReader("name,time\nAnn,09:00\nCy,09:30\n")
	_, err := joincore.JoinReaders(context.Background(), os.Stdout, invited, arrived, spec.Options{
		On:     []spec.KeyPair{{Left: "name", Right: "name"}},
		How:    spec.FullJoin,
		Status: "found",
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// name,team,time,found
	// Ann,North,09:00,both
	// Bo,South,,left_only
	// Cy,,09:30,right_only
}

func ExamplePrepare_formulas() {
	_, err := joincore.Prepare(context.Background(), os.Stdout, "testdata/sales.csv", spec.Options{
		Add:  []spec.Addition{{Name: "gross", Formula: "ROUND(amount * 1.19, 2)"}, {Name: "no", Formula: `TEXTAFTER(order, "-")`}},
		Keep: []string{"no", "gross"},
		Then: []spec.Options{{NoJoin: true, Where: []spec.Test{{Column: "no", Is: spec.AtMost, Value: "2"}}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// no,gross
	// 1,5.36
	// 2,3.87
}
