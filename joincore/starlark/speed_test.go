package starlark_test

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

func BenchmarkWordCount(b *testing.B) {
	const code = `
def map(table, row):
    for word in row["text"].lower().split():
        emit(word, 1)
def reduce(key, values):
    total = 0
    for value in values:
        total += value
    write(key, total)
`
	var text strings.Builder
	text.WriteString("line,text\n")
	for i := range 200_000 {
		fmt.Fprintf(&text, "%d,The%d quick%d brown%d fox%d jumps%d\n", i, i%7, i%50, i%300, i%11, i%500)
	}
	for b.Loop() {
		if _, _, err := run(b, "lines.csv", text.String(), code, spec.Options{Mappers: 1, Reducers: 8, SplitSize: 1 << 20}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkManySmallTasks(b *testing.B) {
	code := countTowns + strings.Repeat("def unused(a, b):\n    return [x * b for x in a if x > 0]\n", 20)
	for b.Loop() {
		if _, _, err := run(b, "people.csv", people, code, spec.Options{Mappers: 3, Reducers: 3}); err != nil {
			b.Fatal(err)
		}
	}
}
