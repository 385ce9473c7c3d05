package main

import (
	"context"
	"log"
	"os"

	"mrjoin/joincore"
	"mrjoin/joincore/spec"
)

func main() {
	report, err := joincore.Join(context.Background(), os.Stdout, "orders.csv", "customers.csv", spec.Options{
		On:   []spec.KeyPair{{Left: "customer_id", Right: "id"}},
		Keys: []spec.Rule{spec.Number},
	})
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("%d orders have no customer", report.Left.Unmatched)
}
