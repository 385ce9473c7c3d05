package match

import (
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/spec"
)

// Ledger keeps what the match report needs beyond one task: the unmatched left
// keys and, in a map-side join, which right keys were hit.
type Ledger struct {
	plan      *task.Plan
	writer    *shuffle.Writer
	extractor *keys.Extractor
	scratch   []byte
}

// NewLedger returns a ledger that writes to the task's Aside blob.
func NewLedger(t *task.Task, files *shuffle.Files, writer *shuffle.Writer) *Ledger {
	writer.Reset(files.Create(t.Aside), t.Plan.MissBuckets+1, 0, int(t.Plan.Memory/16))
	return &Ledger{plan: t.Plan, writer: writer, extractor: keys.NewExtractor(t.Plan.Keys[spec.Left])}
}

// Miss notes an unmatched left row: its key, with the key's cells as the value.
func (l *Ledger) Miss(left Row) {
	key := left.KeyIn(left.Buf)
	if l.plan.MissBuckets == 0 || len(key) == 0 && !l.plan.MatchBlank() {
		return
	}
	// A key that lies within its row is the cell as it stands, so it is its own value.
	if left.Key.Start >= left.Value.Start && left.Key.End <= left.Value.End && len(key) > 0 {
		miss := shuffle.Record{Key: left.Key, Value: left.Key, Hash: left.Hash}
		l.writer.Add(int(miss.Hash%uint32(l.plan.MissBuckets)), &miss, left.Buf)
		return
	}
	l.scratch = append(l.scratch[:0], key...)
	l.scratch = word.Room(l.extractor.AppendCells(l.scratch, left.Buf, scan.Row{Start: left.Value.Start, End: left.Value.End}), 0)
	size := uint32(len(key))
	miss := shuffle.Record{Key: keys.Span{End: size}, Value: keys.Span{Start: size, End: uint32(len(l.scratch))},
		Hash: word.Hash(l.plan.Seed, l.scratch, 0, len(key))}
	l.writer.Add(int(miss.Hash%uint32(l.plan.MissBuckets)), &miss, l.scratch)
}

// Hits notes groups that were found.
func (l *Ledger) Hits(hits []byte) { l.writer.AddBytes(l.plan.MissBuckets, hits) }

// Finish lists the ledger's segments in the result.
func (l *Ledger) Finish(result *task.Result) {
	for _, segment := range l.writer.Finish() {
		if segment.Part == l.plan.MissBuckets {
			result.Hits = append(result.Hits, segment)
		} else {
			result.Misses = append(result.Misses, segment)
		}
	}
}
