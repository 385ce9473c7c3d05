package value

import (
	"bytes"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

func plain(a Amount) string { return string(a.Append(nil)) }

func amountOf(text string) Amount { return ParsePlain([]byte(text)) }

func TestAdd(t *testing.T) {
	for _, c := range [][3]string{
		{"0.1", "0.2", "0.3"}, {"100", "20.00", "120.00"}, {"-1.50", "1.5", "0.00"}, {"0.5", "-1", "-0.5"},
		{"9223372036854775807", "1", "9223372036854775808"}, {"-9223372036854775808", "-1", "-9223372036854775809"},
		{"9223372036854775808", "-9223372036854775807", "1"}, {"1", "0.00000000000000000001", "1.00000000000000000001"},
		{strings.Repeat("9", maxDigits), "1", "1" + strings.Repeat("0", maxDigits)},
	} {
		if got := plain(amountOf(c[0]).Add(amountOf(c[1]))); got != c[2] || plain(amountOf(got)) != got {
			t.Errorf("%s + %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestMean(t *testing.T) {
	for _, c := range []struct {
		sum   string
		count int64
		want  string
	}{
		{"10.00", 2, "5.00"}, {"10", 4, "2.5"}, {"100", 1, "100"}, {"1", 3, "0.3333333333"}, {"-2.0", 3, "-0.66666666667"},
		{"1", 2e10, "0.0000000001"}, {"-1", 2e10, "-0.0000000001"}, {"-1", 2e10 + 1, "0"}, {"5", 0, "0"},
		{"-9223372036854775808", math.MaxInt64, "-1"}, {"100000000000000000001", 2, "50000000000000000000.5"},
	} {
		if got := plain(amountOf(c.sum).Mean(c.count)); got != c.want {
			t.Errorf("%s / %d: got %s, want %s", c.sum, c.count, got, c.want)
		}
	}
}

// randomAmount favours the edges: of int64, of the sort key's first byte, and amounts that are equal.
func randomAmount(random *rand.Rand) (Amount, *big.Rat) {
	units := big.NewInt(random.Int64() >> random.IntN(64))
	switch random.IntN(6) {
	case 0:
		units.SetUint64(math.MaxInt64 - 2 + random.Uint64N(5))
	case 1:
		units.SetInt64(random.Int64N(3))
	case 2:
		units.Mul(units, tenTo(random.IntN(90)))
	}
	if random.IntN(2) == 0 {
		units.Neg(units)
	}
	places := random.IntN([]int{1, 4, 22, 90}[random.IntN(4)])
	exact := new(big.Rat).SetFrac(units, tenTo(places))
	return amountOf(exact.FloatString(places)), exact
}

func tenTo(power int) *big.Int {
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(power)), nil)
}

func TestAmountsAgreeWithRationals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		a, x := randomAmount(random)
		b, y := randomAmount(random)
		if random.IntN(10) == 0 {
			b, y = amountOf(x.FloatString(a.places+random.IntN(25))), x
		}
		sum := plain(a.Add(b))
		if want := new(big.Rat).Add(x, y).FloatString(max(a.places, b.places)); sum != want {
			t.Fatalf("%s + %s: got %s, want %s", plain(a), plain(b), sum, want)
		}
		if back, outcome := ReadAmount([]byte(sum), spec.DecimalPoint); outcome != Read || plain(back) != sum {
			t.Fatalf("%s reads back as %s", sum, plain(back))
		}
		aKey, bKey := a.AppendSortKey([]byte("k")), b.AppendSortKey([]byte("k"))
		if want := x.Cmp(y); a.Compare(b) != want || bytes.Compare(aKey, bKey) != want || want != 0 && bytes.HasPrefix(aKey, bKey) {
			t.Fatalf("%s and %s: got %d with keys %x and %x, want %d", plain(a), plain(b), a.Compare(b), aKey, bKey, want)
		}
		if size := AmountKeySize(append(aKey[1:], 1)); size != len(aKey)-1 {
			t.Fatalf("the key %x of %s is said to have %d bytes", aKey[1:], plain(a), size)
		}
		count := max(1, random.Int64()>>random.IntN(64))
		if got, want := plain(a.Mean(count)), exactMean(x, count, a.places); got != want {
			t.Fatalf("%s / %d: got %s, want %s", plain(a), count, got, want)
		}
		if plain(a) != x.FloatString(a.places) {
			t.Fatalf("%s has changed to %s", x.FloatString(a.places), plain(a))
		}
	}
}

// exactMean relies on FloatString, which rounds half away from zero.
func exactMean(sum *big.Rat, count int64, places int) string {
	rounded, _ := new(big.Rat).SetString(new(big.Rat).Quo(sum, big.NewRat(count, 1)).FloatString(places + 10))
	needed, _ := rounded.FloatPrec()
	return rounded.FloatString(max(places, needed))
}

func TestSortKeysAreShort(t *testing.T) {
	for text, want := range map[string]int{"0.00": 1, "1000000": 2, "-12.50": 3, "1234567890.12": 7} {
		if got := amountOf(text).AppendSortKey(nil); len(got) != want {
			t.Errorf("%s: got %x, want %d bytes", text, got, want)
		}
	}
}
