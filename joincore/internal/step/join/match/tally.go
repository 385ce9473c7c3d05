package match

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/internal/text/keys"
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
	// MostPartners is the matched key with the most right rows, if any has several.
	MostPartners report.KeyCount
	// Placeholders are the matched keys that hold a word such as NULL, by their pairs.
	Placeholders []report.KeyCount `json:",omitempty"`
	// Heavy ranks keys by their rows, and Explosive by their pairs.
	Heavy, Explosive []report.KeyCount
}

func rowsOf(k report.KeyCount) int64 { return k.Left + k.Right }
func pairs(k report.KeyCount) int64  { return k.Left * k.Right }

// longestKey keeps a tally small. A longer key is cut short for messages, and is
// not among the heavy ones, whose reducer is worked out from their text.
const longestKey = 4 << 10

func countOf(key []byte, left, right int64) report.KeyCount {
	return report.KeyCount{Key: string(key[:min(len(key), longestKey)]), Left: left, Right: right}
}

// Add takes in a key with its rows on each side.
func (t *Tally) Add(key []byte, left, right int64) {
	t.Keys++
	if right == 0 {
		t.LeftOnly++
	} else if left > 0 {
		t.Matched[0] += left
		t.Matched[1] += right
		if keys.HoldsPlaceholder(key) {
			t.addPlaceholders(countOf(key, left, right))
		}
	}
	if left > 1 || right > 1 {
		t.addRepeated(key, left, right)
	}
	if n := len(t.Heavy); len(key) <= longestKey && (n < report.HeavyKeys || left+right > rowsOf(t.Heavy[n-1])) {
		t.Heavy = rank(append(t.Heavy, countOf(key, left, right)), rowsOf)
	}
}

// Notable is the fewest left rows with which a key of one right row could enter a ranking.
func (t *Tally) Notable() int64 {
	if len(t.Heavy) < report.HeavyKeys {
		return 0
	}
	return min(rowsOf(t.Heavy[report.HeavyKeys-1]), max(t.MostRepeated[0].Left, 2))
}

func (t *Tally) addPlaceholders(more ...report.KeyCount) {
	const kept = 3
	ranked := rank(append(t.Placeholders, more...), pairs)
	t.Placeholders = ranked[:min(len(ranked), kept)]
}

func (t *Tally) addRepeated(key []byte, left, right int64) {
	if most := t.MostPartners; left > 0 && right > 1 && (right > most.Right || right == most.Right && string(key) < most.Key) {
		t.MostPartners = countOf(key, left, right)
	}
	for side, count := range [2]int64{left, right} {
		if count < 2 {
			continue
		}
		t.Repeated[side]++
		if most := t.MostRepeated[side]; count > onSide(most, side) || count == onSide(most, side) && string(key) < most.Key {
			t.MostRepeated[side] = countOf(key, left, right)
		}
	}
	if n := len(t.Explosive); left > 1 && right > 1 && (n < report.HeavyKeys || left*right > pairs(t.Explosive[n-1])) {
		t.Explosive = rank(append(t.Explosive, countOf(key, left, right)), pairs)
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
	t.MostPartners = rank([]report.KeyCount{t.MostPartners, other.MostPartners}, func(k report.KeyCount) int64 { return k.Right })[0]
	t.addPlaceholders(other.Placeholders...)
	t.Heavy = rank(append(t.Heavy, other.Heavy...), rowsOf)
	t.Explosive = rank(append(t.Explosive, other.Explosive...), pairs)
}

func rank(counts []report.KeyCount, weight func(report.KeyCount) int64) []report.KeyCount {
	slices.SortFunc(counts, func(a, b report.KeyCount) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), strings.Compare(a.Key, b.Key))
	})
	return counts[:min(len(counts), report.HeavyKeys)]
}
