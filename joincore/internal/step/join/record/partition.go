package record

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Partitioner picks each record's reducer. Given the same split, it always picks the same ones.
type Partitioner struct {
	plan *match.Plan
	side spec.Side
	// hot holds the seeded hash of each hot key, and HotRows counts its rows.
	hot     []uint32
	HotRows []int64
	// dealt counts the rows that were dealt out in turn.
	dealt int
	// seen has the split's traced rows, of which routed have been given their reducer.
	seen   *SplitResult
	routed int
}

// NewPartitioner starts on a split. It notes the reducers of the traced rows in seen.
func NewPartitioner(args *SplitArgs, seen *SplitResult) *Partitioner {
	p := &Partitioner{plan: args.Plan, side: args.Side, dealt: args.Number, HotRows: make([]int64, len(args.Plan.HotKeys)), seen: seen}
	for _, key := range args.Plan.HotKeys {
		p.hot = append(p.hot, word.Hash(args.Plan.Seed, word.Room([]byte(key), 0), 0, len(key)))
	}
	return p
}

// ChooseAll fills in the reducer of each record of a batch.
func (p *Partitioner) ChooseAll(batch []shuffle.Record, buf []byte, to []uint16) {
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

func (p *Partitioner) choose(record *shuffle.Record, buf []byte) int {
	key := record.KeyIn(buf)
	reducers := p.plan.Reducers
	// Rows that can match nothing need not burden one reducer, unless their order depends on it.
	deal := len(key) == 0 && p.plan.Order == spec.InputOrder && !p.plan.MatchBlank()
	copied := false
	for i, hash := range p.hot {
		if hash == record.Hash() && string(key) == p.plan.HotKeys[i] {
			p.HotRows[i]++
			deal = p.side == spec.Left
			copied = p.side == spec.Right
		}
	}
	var to int
	switch {
	case copied:
		to = reducers
		record.Flags |= shuffle.Hot
	case deal:
		to = p.dealt % reducers
		p.dealt++
	default:
		to = keys.Reducer(p.plan.Inputs[p.side].Key.EqualPart(key), reducers)
	}
	if record.Flags&shuffle.Traced != 0 {
		row := &p.seen.Traced[p.routed]
		row.Reducer = to
		row.Spread = deal || copied
		if copied {
			row.Reducer = report.AllReducers
		}
		p.routed++
	}
	return to
}
