package sorting

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"mrjoin/joincore/internal/text/word"
)

func TestAKeyLiesPastTheBoundsThatAreNotAboveIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	newKey := func() []byte {
		key := make([]byte, random.IntN(20))
		for i := random.IntN(20); i < len(key); i++ {
			key[i] = []byte{0, 1, 255}[random.IntN(3)]
		}
		return word.Room(append(key, "junk"...), 0)[:len(key)]
	}
	for range 5000 {
		key, want := newKey(), 0
		bounds := make([][]byte, random.IntN(12))
		for i := range bounds {
			bounds[i] = newKey()
			if bytes.Compare(bounds[i], key) <= 0 {
				want++
			}
		}
		slices.SortFunc(bounds, bytes.Compare)
		if got := newRanges(bounds).find(key); got != want {
			t.Fatalf("%x is in range %d of %x, want %d", key, got, bounds, want)
		}
	}
}
