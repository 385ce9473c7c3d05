package value

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestAmountsAreWrittenAndPackedExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		units := random.Int64() >> random.IntN(64)
		if random.IntN(4) == 0 {
			units = int64(powersOfTen[random.IntN(10)]) - random.Int64N(2)
		}
		a := Amount{units: units * (1 - 2*random.Int64N(2)), places: random.IntN(11)}
		if random.IntN(10) == 0 {
			a = a.Times(a)
		}
		want := new(big.Rat).SetFrac(a.bigAt(a.places), Whole(1).bigAt(a.places)).FloatString(a.places)
		if got := string(a.Append([]byte("x"))); got != "x"+want {
			t.Fatalf("%s is written as %s", want, got)
		}
		unpacked, rest := Unpack(append(a.Pack(nil), '!'))
		if got := string(unpacked.Append(nil)); got != want || string(rest) != "!" {
			t.Fatalf("%s is unpacked as %s before %q", want, got, rest)
		}
	}
}
