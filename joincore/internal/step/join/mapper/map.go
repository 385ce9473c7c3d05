package mapper

import (
	"encoding/binary"

	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/internal/work/index"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Map partitions a split's records for the reducers. Without reducers they all
// go to one partition, which is the table to broadcast.
func Map(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) error {
	s, err := openSplit(t, files, buffers, result)
	if err != nil {
		return err
	}
	plan, out := t.Plan, &buffers.Parts
	expected := (t.Input.Split.To - t.Input.Split.From) * 8 / 5
	out.Reset(files.Create(t.Out), plan.Reducers+1, int(expected), min(int(plan.Memory/6), bufferLimit(plan, files)))
	p := newPartitioner(t, result)
	routed := plan.Reducers > 0 && plan.Order == spec.InputOrder && (t.Input.Side == spec.Left || plan.How.KeepsUnmatched(spec.Right))
	routeFile := files.Create(t.Aside)
	var route []byte
	for s.next() {
		for i := range s.records {
			record, to := &s.records[i], 0
			if plan.Reducers > 0 {
				to = p.choose(record, s.Buf)
			}
			if out.Add(to, record, s.Buf); routed && to < plan.Reducers {
				route = binary.LittleEndian.AppendUint16(route, uint16(to))
			}
		}
		if len(route) >= files.Chunk {
			routeFile.Put(route)
			route = route[:0]
		}
	}
	if routeFile.Put(route); routeFile.Size > 0 {
		result.Route = []shuffle.Segment{{Blob: routeFile.Name, Size: routeFile.Size}}
	}
	result.Segments = out.Finish()
	return s.finish()
}

// bufferLimit is how much it pays to gather: fewer, larger segments only help a shuffle.
func bufferLimit(plan *task.Plan, files *shuffle.Files) int {
	if plan.Reducers == 0 {
		return files.Chunk
	}
	return 32 << 20
}

// partitioner picks each record's reducer.
type partitioner struct {
	plan   *task.Plan
	side   spec.Side
	result *task.Result
	// hot holds the seeded hash of each hot key.
	hot []uint32
	// dealt counts the rows that were dealt out in turn, and traced those that were traced.
	dealt, traced int
}

func newPartitioner(t *task.Task, result *task.Result) *partitioner {
	p := &partitioner{plan: t.Plan, side: t.Input.Side, result: result, dealt: t.Input.Number}
	for _, key := range t.Plan.HotKeys {
		p.hot = append(p.hot, word.Hash(t.Plan.Seed, word.Room([]byte(key), 0), 0, len(key)))
	}
	result.HotRows = make([]int64, len(p.hot))
	return p
}

func (p *partitioner) choose(record *shuffle.Record, buf []byte) int {
	key, reducers := record.KeyIn(buf), p.plan.Reducers
	// Rows that can match nothing need not burden one reducer, unless their order depends on it.
	deal, copied := len(key) == 0 && p.plan.Order == spec.InputOrder && !p.plan.MatchBlank(), false
	for i, hash := range p.hot {
		if hash == record.Hash && string(key) == p.plan.HotKeys[i] {
			p.result.HotRows[i]++
			deal, copied = p.side == spec.Left, p.side == spec.Right
		}
	}
	var to int
	switch {
	case copied:
		to, record.Flags = reducers, record.Flags|shuffle.Hot
	case deal:
		to = p.dealt % reducers
		p.dealt++
	default:
		to = keys.Reducer(key, reducers)
	}
	if record.Flags&shuffle.Traced != 0 {
		origin := &p.result.Origins[p.traced]
		if origin.Reducer, origin.Spread = to, deal || copied; copied {
			origin.Reducer = report.AllReducers
		}
		p.traced++
	}
	return to
}

// Probe joins a left split with the broadcast table and writes result rows. Nothing is shuffled.
func Probe(t *task.Task, files *shuffle.Files, buffers *match.Buffers, right *index.Index, result *task.Result) error {
	s, err := openSplit(t, files, buffers, result)
	if err != nil {
		return err
	}
	buffers.Output.Reset(files.Create(t.Out), files.Chunk, false)
	joiner, ledger := match.NewJoiner(t, &buffers.Output), match.NewLedger(t, files, &buffers.Aside)
	for s.next() {
		joiner.Probe(right, s.Buf, s.records)
		ledger.Hits(joiner.Hits)
		for _, i := range joiner.Misses {
			ledger.Miss(match.Row{Record: &s.records[i], Buf: s.Buf})
		}
	}
	joiner.Finish(result)
	ledger.Finish(result)
	return s.finish()
}
