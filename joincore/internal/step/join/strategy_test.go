package join

import (
	"testing"

	"mrjoin/joincore/internal/table"
)

func TestABroadcastTableIsSharedOutEvenlyWithinTheLimitOfSplits(t *testing.T) {
	for _, c := range []struct{ size, leftSplit, workers, splits int64 }{
		{100 << 10, 1 << 20, 2, 1},
		{112 << 20, 33 << 20, 2, 4},
		{1 << 30, 1 << 30 / table.MaxSplits, 3, table.MaxSplits},
	} {
		each := broadcastSplitSize(c.size, c.leftSplit, c.workers)
		if got := (c.size + each - 1) / each; got != c.splits {
			t.Errorf("%+v: %d splits", c, got)
		}
	}
}
