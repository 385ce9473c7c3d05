package task

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/report"
)

// Tally sums up keys. Every key of a job is added to exactly one tally, once.
type Tally struct {
	Keys int64
	// LeftOnly counts the keys that the right side lacks.
	LeftOnly int64
	// Matched counts rows, and Repeated keys, by side.
	Matched, Repeated [2]int64
	// MostRepeated is each side's worst repeated key.
	MostRepeated [2]report.KeyCount
	// Heavy ranks keys by their rows, and Explosive by their pairs.
	Heavy, Explosive []report.KeyCount
}

func rows(k report.KeyCount) int64  { return k.Left + k.Right }
func pairs(k report.KeyCount) int64 { return k.Left * k.Right }

// Add takes in a key with its rows on each side.
func (t *Tally) Add(key []byte, left, right int64) {
	t.Keys++
	if right == 0 {
		t.LeftOnly++
	} else if left > 0 {
		t.Matched[0] += left
		t.Matched[1] += right
	}
	if left > 1 || right > 1 {
		t.addRepeated(key, left, right)
	}
	if n := len(t.Heavy); n < report.HeavyKeys || left+right > rows(t.Heavy[n-1]) {
		t.Heavy = rank(append(t.Heavy, report.KeyCount{Key: string(key), Left: left, Right: right}), rows)
	}
}

// Notable is the fewest left rows with which a key of one right row could enter a ranking.
func (t *Tally) Notable() int64 {
	if len(t.Heavy) < report.HeavyKeys {
		return 0
	}
	return min(rows(t.Heavy[report.HeavyKeys-1]), max(t.MostRepeated[0].Left, 2))
}

func (t *Tally) addRepeated(key []byte, left, right int64) {
	for side, count := range [2]int64{left, right} {
		if count < 2 {
			continue
		}
		t.Repeated[side]++
		if most := t.MostRepeated[side]; count > onSide(most, side) || count == onSide(most, side) && string(key) < most.Key {
			t.MostRepeated[side] = report.KeyCount{Key: string(key), Left: left, Right: right}
		}
	}
	if n := len(t.Explosive); left > 1 && right > 1 && (n < report.HeavyKeys || left*right > pairs(t.Explosive[n-1])) {
		t.Explosive = rank(append(t.Explosive, report.KeyCount{Key: string(key), Left: left, Right: right}), pairs)
	}
}

func onSide(k report.KeyCount, side int) int64 { return [2]int64{k.Left, k.Right}[side] }

// Merge takes in a tally of other keys.
func (t *Tally) Merge(other *Tally) {
	t.Keys += other.Keys
	t.LeftOnly += other.LeftOnly
	for side := range 2 {
		t.Matched[side] += other.Matched[side]
		t.Repeated[side] += other.Repeated[side]
		both := []report.KeyCount{t.MostRepeated[side], other.MostRepeated[side]}
		t.MostRepeated[side] = rank(both, func(k report.KeyCount) int64 { return onSide(k, side) })[0]
	}
	t.Heavy = rank(append(t.Heavy, other.Heavy...), rows)
	t.Explosive = rank(append(t.Explosive, other.Explosive...), pairs)
}

func rank(counts []report.KeyCount, weight func(report.KeyCount) int64) []report.KeyCount {
	slices.SortFunc(counts, func(a, b report.KeyCount) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), strings.Compare(a.Key, b.Key))
	})
	return counts[:min(len(counts), report.HeavyKeys)]
}

// A result explodes when it has over ExplosionFactor times the rows of its
// inputs, and at least ExplosionRows.
const (
	ExplosionFactor = 10
	ExplosionRows   = 1_000_000
)
