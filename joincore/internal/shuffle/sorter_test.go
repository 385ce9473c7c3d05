package shuffle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/storage"
)

// randomKeys have long common starts, ties, and zeros that look like the padding of a shorter key.
func randomKeys(random *rand.Rand) []string {
	starts := []string{"", "a", "abcdef", "abcdefg", "abcdefgh", strings.Repeat("\x00", 13), strings.Repeat("x", 300)}[:1+random.IntN(7)]
	letters := "\x00\xffab\x01\x80012345"[:1+random.IntN(12)]
	made := make([]string, random.IntN(1<<random.IntN(13)))
	for i := range made {
		made[i] = starts[random.IntN(len(starts))]
		for range random.IntN(10) {
			made[i] += letters[random.IntN(len(letters)):][:1]
		}
	}
	return made
}

func TestASorterKeepsTheOrderOfEqualKeys(t *testing.T) {
	type pair struct{ key, value string }
	var spilled int64
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 1))
		files := &Files{Ctx: t.Context(), Store: storage.NewSpill(1 << 30), Chunk: 1 << 10}
		file := files.Create("records")
		var out Writer
		out.Reset(file, 1, 0, 4<<10)
		var want, got []pair
		for i, key := range randomKeys(random) {
			want = append(want, pair{key, fmt.Sprint(i)})
			record := append(out.Begin(0), key...)
			out.End(0, fmt.Append(record, i), len(record))
		}
		segments := out.Finish()
		file.Finish()
		sorter := NewSorter(files, "sort", []int64{8 << 10, 1 << 30}[seed%2])
		sorter.AddSegments(segments)
		for record, buf := range sorter.Sorted() {
			got = append(got, pair{string(record.KeyIn(buf)), string(record.ValueIn(buf))})
		}
		slices.SortStableFunc(want, func(a, b pair) int { return strings.Compare(a.key, b.key) })
		if err := files.Close(); err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: %d records came out as %d in another order (%v)", seed, len(want), len(got), err)
		}
		spilled += sorter.Spilled
	}
	if spilled == 0 {
		t.Error("no record was spilled")
	}
}
