package parquetfile

import (
	"bytes"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/klauspost/compress/s2"

	"mrjoin/joincore/internal/text/word"
)

func TestSnappyAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 4))
	for range 300 {
		var plain []byte
		for range random.IntN(12) {
			run := make([]byte, 1+random.IntN(1<<random.IntN(14)))
			for i := range run {
				run[i] = byte(random.Uint32())
			}
			plain = append(plain, bytes.Repeat(run, 1+random.IntN(9))...)
		}
		packed := word.Room(s2.EncodeSnappy(nil, plain), 0)
		got := word.Room(make([]byte, len(plain)), 0)
		if !inflateSnappy(got, packed) || !bytes.Equal(got, plain) {
			t.Fatalf("%d bytes came back wrong", len(plain))
		}
		// An access past the Slack would panic here.
		packed[random.IntN(len(packed))] = byte(random.Uint32())
		if want, err := s2.Decode(nil, packed); inflateSnappy(got, packed) && (err != nil || !bytes.Equal(got, want)) {
			t.Fatalf("damaged bytes were taken, where the library says %v", err)
		}
	}
}

func TestScaledNumbersAgreeWithBigOnes(t *testing.T) {
	numbers := []int64{math.MinInt64, math.MaxInt64}
	for n := int64(1); n < 1e18; n *= 10 {
		numbers = append(numbers, n-1, n, -n, 987654321987654321%n)
	}
	for _, n := range numbers {
		for scale := range 20 {
			want := new(big.Rat).SetFrac(big.NewInt(n), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)).FloatString(scale)
			if got := appendScaled([]byte("x"), n, scale); string(got) != "x"+want {
				t.Errorf("%d at scale %d is %s, want %s", n, scale, got[1:], want)
			}
		}
	}
}
