package value

import (
	"math"
	"math/rand/v2"
	"testing"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

func TestReadShortAgreesWithReadAmount(t *testing.T) {
	const characters = "0123456789012345678901234567890123456789.....-,/: e\xb0\xae\x00"
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	for range 200_000 {
		buf := make([]byte, 12, 12+word.Slack)
		for i := range buf {
			buf[i] = characters[random.IntN(len(characters))]
		}
		end := 1 + random.IntN(11)
		var shorts [1]Short
		ReadShorts(shorts[:], buf, []scan.Cell{{Start: 1, End: uint32(end)}})
		got, ok := shorts[0].Amount()
		if !ok {
			continue
		}
		read++
		if want, outcome := ReadAmount(buf[1:end], ""); outcome != Read || got != want {
			t.Fatalf("%q reads as %s, but ReadAmount gives %s (%v)", buf[1:end], got.Append(nil), want.Append(nil), outcome)
		}
	}
	if read < 40_000 {
		t.Errorf("only %d texts were read", read)
	}
}

func TestAddShortLeavesToAddWhatItCannotDo(t *testing.T) {
	half := Short{units: 5, places: 1, isRead: true}
	for _, c := range []struct {
		to    Amount
		short Short
		want  string
	}{
		{Amount{units: -12, places: 1}, half, "-0.7"},
		{Amount{units: 12, places: 2}, half, ""},
		{Amount{units: math.MaxInt64 - 4, places: 1}, half, ""},
		{ParsePlain([]byte("100000000000000000000.0")), half, ""},
		{Amount{units: 12}, Short{}, ""},
	} {
		sum := c.to
		added := sum.AddShort(c.short)
		if added != (c.want != "") || added && string(sum.Append(nil)) != c.want || !added && sum != c.to {
			t.Errorf("%s and %+v give %s (%v), want %q", c.to.Append(nil), c.short, sum.Append(nil), added, c.want)
		}
	}
}

func TestBatchesOfShortsAgreeWithAmounts(t *testing.T) {
	random, worked := rand.New(rand.NewPCG(3, 4)), map[string]int{}
	newAmount := func() Amount {
		return Amount{units: int64(random.Uint64()) >> random.IntN(64), places: random.IntN(1 + random.IntN(22))}
	}
	for range 30_000 {
		a, b, places := newAmount(), newAmount(), random.IntN(14)-2
		x, y := []Short{a.AsShort()}, []Short{b.AsShort()}
		var out [1]Short
		agree := func(op string, want Amount) {
			got, isShort := out[0].Amount()
			if !isShort {
				return
			}
			worked[op]++
			if sign, _ := out[0].Sign(); got != want || sign != want.Sign() {
				t.Fatalf("%s of %+v and %+v or %d places is %+v, want %+v", op, a, b, places, got, want)
			}
		}
		MultiplyShorts(out[:], x, y)
		agree("product", a.Times(b))
		AddShorts(out[:], x, y, 1)
		agree("sum", a.Add(b))
		AddShorts(out[:], x, y, -1)
		agree("difference", a.Minus(b))
		RoundShorts(out[:], x, []Short{Whole(int64(places)).AsShort()})
		agree("rounding", a.Round(places))
	}
	if min(worked["product"], worked["sum"], worked["difference"], worked["rounding"]) < 3000 {
		t.Errorf("too few were worked out: %v", worked)
	}
}
