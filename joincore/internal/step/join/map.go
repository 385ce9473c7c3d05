package join

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

type mapResult struct {
	splitResult
	Segments []shuffle.Segment `json:",omitempty"`
	// Route lists each row's reducer, if the rows are to be woven back into their order.
	Route []shuffle.Segment `json:",omitempty"`
	// HotRows counts the rows of each of the plan's hot keys.
	HotRows []int64 `json:",omitempty"`
}

// mapOp partitions a split's records for the reducers. Without reducers they all
// go to one partition, which is the table to broadcast.
var mapOp = task.Define("map", func(env *task.Env, args *splitArgs, result *mapResult) error {
	s, err := openRecords(env, args, &result.splitResult)
	if err != nil {
		return err
	}
	plan, out := args.Plan, &task.Cached[buffers](env.Own).mapped
	// Segments of a megabyte are cheap to read, and a smaller buffer is cheaper to fill.
	limit := min(max(plan.Reducers, 8), 32) << 20
	if plan.Reducers == 0 {
		limit = env.Chunk
	}
	out.Reset(env.Create(env.Out), plan.Reducers+1, int((args.Split.To-args.Split.From)*8/5), min(int(env.Memory/6), limit))
	p := newPartitioner(args, &result.splitResult)
	routed := plan.Reducers > 0 && plan.Order == spec.InputOrder && (args.Side == spec.Left || plan.How.KeepsUnmatched(spec.Right))
	routeFile := env.Create(env.Scratch + "route")
	var route []byte
	var reducers [scan.BatchSize]uint16
	for s.next() {
		to := reducers[:len(s.batch)]
		if plan.Reducers > 0 {
			p.chooseAll(s.batch, s.Buf, to)
		}
		out.AddAll(to, s.batch, s.Buf)
		if routed {
			route = appendRoute(route, to, plan.Reducers)
		}
		if len(route) >= env.Chunk {
			routeFile.Put(route)
			route = route[:0]
		}
	}
	routeFile.Put(route)
	if routeFile.Size > 0 {
		result.Route = []shuffle.Segment{{Blob: routeFile.Name, Size: routeFile.Size}}
	}
	result.Segments, result.HotRows = out.Finish(), p.hotRows
	// Every mapper is sent the list of a broadcast table's segments, so they are made one.
	if plan.Reducers == 0 && len(result.Segments) > 1 {
		size, records := shuffle.Total(result.Segments)
		result.Segments = []shuffle.Segment{{Blob: env.Out, Size: size, Records: records}}
	}
	return s.finish()
})

// appendRoute leaves out the rows that go to all reducers.
func appendRoute(route []byte, to []uint16, reducers int) []byte {
	route, end := word.Room(route, 2*len(to)), len(route)
	for _, reducer := range to {
		if int(reducer) < reducers {
			word.Store32(route, end, uint32(reducer))
			end += 2
		}
	}
	return route[:end]
}

// partitioner picks each record's reducer. Given the same split, it always picks the same ones.
type partitioner struct {
	plan *match.Plan
	side spec.Side
	// hot holds the seeded hash of each hot key, and hotRows counts its rows.
	hot     []uint32
	hotRows []int64
	// dealt counts the rows that were dealt out in turn.
	dealt int
	// seen has the split's traced rows, of which routed have been given their reducer.
	seen   *splitResult
	routed int
}

func newPartitioner(args *splitArgs, seen *splitResult) *partitioner {
	p := &partitioner{plan: args.Plan, side: args.Side, dealt: args.Number, hotRows: make([]int64, len(args.Plan.HotKeys)), seen: seen}
	for _, key := range args.Plan.HotKeys {
		p.hot = append(p.hot, word.Hash(args.Plan.Seed, word.Room([]byte(key), 0), 0, len(key)))
	}
	return p
}

func (p *partitioner) chooseAll(batch []shuffle.Record, buf []byte, to []uint16) {
	i := 0
	if len(p.hot) == 0 && !p.plan.HasCondition() {
		i = chooseByHash(batch, buf, to, p.plan.Reducers)
	}
	for ; i < len(batch); i++ {
		to[i] = uint16(p.choose(&batch[i], buf))
	}
}

// chooseByHash is the fast path. It returns how many records it took before one that is traced or has no key.
func chooseByHash(batch []shuffle.Record, buf []byte, to []uint16, reducers int) int {
	for i := range batch {
		key := batch[i].KeyIn(buf)
		if len(key) == 0 || batch[i].Flags&shuffle.Traced != 0 {
			return i
		}
		to[i] = uint16(keys.Reducer(key, reducers))
	}
	return len(batch)
}

func (p *partitioner) choose(record *shuffle.Record, buf []byte) int {
	key, reducers := record.KeyIn(buf), p.plan.Reducers
	// Rows that can match nothing need not burden one reducer, unless their order depends on it.
	deal, copied := len(key) == 0 && p.plan.Order == spec.InputOrder && !p.plan.MatchBlank(), false
	for i, hash := range p.hot {
		if hash == record.Hash() && string(key) == p.plan.HotKeys[i] {
			p.hotRows[i]++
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
		to = keys.Reducer(p.plan.Inputs[p.side].Key.EqualPart(key), reducers)
	}
	if record.Flags&shuffle.Traced != 0 {
		row := &p.seen.Traced[p.routed]
		row.Reducer, row.Spread = to, deal || copied
		if copied {
			row.Reducer = report.AllReducers
		}
		p.routed++
	}
	return to
}
