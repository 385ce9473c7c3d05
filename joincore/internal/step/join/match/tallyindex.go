package match

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// TallyIndex adds the keys of an index to a tally. Hot keys are left to the scheduler, which sees all their rows.
func TallyIndex(plan *Plan, tally *Tally, right *index.Index, counts []uint32) {
	var record shuffle.Record
	for at, group := index.First, 0; ; group++ {
		if plan.RightTraits.Has(keys.Placeholder) {
			at = firstOfGroup(right.Arena, at, group)
		} else {
			at, group = tallyPlainKeys(tally, right.Arena, counts, at, group)
		}
		if group == len(counts) {
			return
		}
		at = record.Decode(right.Arena, at)
		if record.Flags&shuffle.Hot == 0 {
			tally.Add(plan.Inputs[spec.Right].Key.Readable(record.KeyIn(right.Arena)), int64(counts[group]), int64(max(len(right.Members(uint32(group))), 1)))
		}
	}
}

// firstOfGroup returns the offset of a group's first record, which is not before at.
func firstOfGroup(arena []byte, at, group int) int {
	for at < len(arena) && word.Load32(arena, at+8) != uint32(group) {
		at += shuffle.SizeAt(arena, at)
	}
	return at
}

// tallyPlainKeys counts keys with one right row that set no record, without a
// look at their text. It returns at the first record of a group that needs more.
func tallyPlainKeys(tally *Tally, arena []byte, counts []uint32, at, group int) (nextAt, nextGroup int) {
	notable := uint32(min(tally.Notable(), 1<<31))
	first := group
	var lefts, matched, repeated uint64
	for ; group < len(counts); at += shuffle.SizeAt(arena, at) {
		if word.Load32(arena, at+8) != uint32(group) {
			continue // A blank key, or a later row of a repeated one.
		}
		count := counts[group]
		if count >= notable || word.Load32(arena, at)&(shuffle.Hot|shuffle.Repeated) != 0 {
			break
		}
		// The sign of a difference stands in for a comparison, which would be mispredicted.
		lefts, matched, repeated = lefts+uint64(count), matched+(0-uint64(count))>>63, repeated+(1-uint64(count))>>63
		group++
	}
	tally.Keys += int64(group - first)
	tally.Matched[0] += int64(lefts)
	tally.Matched[1] += int64(matched)
	tally.Repeated[0] += int64(repeated)
	return at, group
}
