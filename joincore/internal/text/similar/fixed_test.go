package similar

import (
	"math"
	"testing"
)

func TestFixedPointFollowsFloatingPoint(t *testing.T) {
	for n := uint32(1); n < 1<<30; n += n/50 + 1 {
		want := math.Log2(float64(n))
		if fine, coarse := float64(log2(uint64(n)))/bit, float64(coarseLog2(n))/16; math.Abs(fine-want) > 0.02 || math.Abs(coarse-want) > 0.18 {
			t.Errorf("log2(%d) is %v and %v, want %v", n, fine, coarse, want)
		}
	}
	for logarithm := 0; logarithm > -80*bit; logarithm -= 7 {
		if got, want := float64(exp2(logarithm)), certain*math.Exp2(float64(logarithm)/bit); math.Abs(got-want) > want/200+1 {
			t.Errorf("exp2(%d) is %v, want %v", logarithm, got, want)
		}
	}
}
