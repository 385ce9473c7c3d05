package joincore_test

import (
	"context"
	"fmt"
	"log"
	"os"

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
