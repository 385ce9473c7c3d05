package match

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Ledger keeps what the match report needs beyond one task: the unmatched left
// keys and, in a map-side join, which right keys were hit.
type Ledger struct {
	plan      *Plan
	writer    *shuffle.Writer
	extractor *keys.Extractor
	scratch   []byte
	misses    int
}

// missesUnderCondition is how many a task notes. They serve only as a sample for hints, as such keys are not counted.
const missesUnderCondition = 2000

// NewLedger returns a ledger that writes to the task's Scratch blob.
func NewLedger(env *task.Env, plan *Plan, writer *shuffle.Writer) *Ledger {
	writer.Reset(env.Create(env.Scratch+"ledger"), plan.MissBuckets+1, 0, int(env.Memory/16))
	return &Ledger{plan: plan, writer: writer, extractor: keys.NewExtractor(plan.Inputs[spec.Left].Key)}
}

// Miss notes an unmatched left row: its key, with the key's cells as the value.
func (l *Ledger) Miss(left Row) {
	key := left.KeyIn(left.Buf)
	if l.plan.MissBuckets == 0 || len(key) == 0 && !l.plan.MatchBlank() {
		return
	}
	if l.plan.HasCondition() {
		l.misses++
		if l.misses > missesUnderCondition {
			return
		}
	}
	// A key that lies within its row is the cell as it stands, so it is its own value.
	if left.Key.Start >= left.Value.Start && left.Key.End <= left.Value.End && len(key) > 0 {
		l.add(shuffle.Record{Key: left.Key, Value: left.Key}, left.Buf)
		return
	}
	l.scratch = append(l.scratch[:0], key...)
	l.scratch = word.Room(l.extractor.AppendCells(l.scratch, left.Buf, scan.Row{Start: left.Value.Start, End: left.Value.End}), 0)
	l.add(shuffle.Whole(l.scratch, len(key)), l.scratch)
}

func (l *Ledger) add(miss shuffle.Record, buf []byte) {
	miss.SetHash(word.Hash(l.plan.Seed, buf, int(miss.Key.Start), int(miss.Key.End)))
	l.writer.Add(int(miss.Hash()%uint32(l.plan.MissBuckets)), &miss, buf)
}

// Hits notes groups that were found.
func (l *Ledger) Hits(hits []byte) { l.writer.AddBytes(l.plan.MissBuckets, hits) }

// Finish returns the ledger's segments. The partition of a miss is its bucket.
func (l *Ledger) Finish() (hits, misses []shuffle.Segment) {
	for _, segment := range l.writer.Finish() {
		if segment.Partition == l.plan.MissBuckets {
			hits = append(hits, segment)
		} else {
			misses = append(misses, segment)
		}
	}
	return hits, misses
}
