// Command librarytime runs a recipe through the library, and prints the seconds that the call took. The benchmark uses it.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"mrjoin/joincore"
	"mrjoin/joincore/spec"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 4 {
		log.Fatal("usage: librarytime RECIPE OUTPUT TABLE...")
	}
	took, err := run(os.Args[1], os.Args[2], os.Args[3:])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(took.Seconds())
}

func run(recipe, output string, tables []string) (time.Duration, error) {
	saved, err := os.ReadFile(recipe)
	if err != nil {
		return 0, err
	}
	options, err := spec.ParseRecipe(saved)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	file, err := os.Create(output)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if _, err := joincore.Chain(context.Background(), file, tables, options); err != nil {
		return 0, err
	}
	return time.Since(began), nil
}
