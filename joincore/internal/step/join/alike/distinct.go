package alike

import (
	"cmp"
	"hash/fnv"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// A shuffled key comes from a left row, from a right one, or from a yes that gives it to left rows.
const (
	fromLeft  = int64(spec.Left)
	fromRight = int64(spec.Right)
	fromYes   = 2
)

// distinctKeys is what the shuffle of keys gives. Its records have a sighting for their value.
type distinctKeys struct {
	Reference, Queries []shuffle.Segment
	// ReferenceText is the size of the reference keys, and EqualKeys counts the left keys that are among them.
	ReferenceText, EqualKeys     int64
	ConfirmedKeys, ConfirmedRows int64
	// LostKeys counts the right keys that a yes names and no row has.
	LostKeys  int64
	FirstLost string
}

func (d *distinctKeys) add(more *distinctKeys) {
	d.Reference, d.Queries = append(d.Reference, more.Reference...), append(d.Queries, more.Queries...)
	d.ReferenceText, d.EqualKeys = d.ReferenceText+more.ReferenceText, d.EqualKeys+more.EqualKeys
	d.ConfirmedKeys, d.ConfirmedRows = d.ConfirmedKeys+more.ConfirmedKeys, d.ConfirmedRows+more.ConfirmedRows
	if more.LostKeys > 0 && (d.LostKeys == 0 || more.FirstLost < d.FirstLost) {
		d.FirstLost = more.FirstLost
	}
	d.LostKeys += more.LostKeys
}

func (f *finder) findDistinct() (*distinctKeys, error) {
	left, right := f.tables[spec.Left], f.tables[spec.Right]
	reducers := sorting.Reducers(&f.Budget, &table.Table{Size: left.Size + right.Size, Rows: left.Rows + right.Rows})
	var mapped [][]shuffle.Segment
	var firstRows [2][]int64
	for _, side := range spec.Sides {
		t := f.tables[side]
		pass := table.Pass[mapArgs, mapResult]{Op: mapOp, Phase: report.Prepare, Verb: "list keys", Folder: task.Mapped,
			Args: func(s *table.Split) mapArgs {
				return mapArgs{t.ForKeys(s.Input), f.shared, side, s.Index, reducers}
			},
			Proved: func(s *table.Split, result *mapResult) error {
				mapped, firstRows[side] = append(mapped, result.Keys), append(firstRows[side], s.Row)
				if side == spec.Left {
					f.Aliases[s.Index] = result.Aliases
				}
				return nil
			}}
		if err := pass.Run(f.Runner, t.Splits, make([]mapResult, len(t.Splits))); err != nil {
			return nil, err
		}
	}
	results, calls := make([]distinctKeys, reducers), make([]*task.Call, reducers)
	for i, segments := range shuffle.ByPartition(reducers, mapped...) {
		args := distinctArgs{sorting.Partition{Segments: segments}, f.shared.parts(), firstRows}
		calls[i] = distinctOp.Call(task.Numbered(report.Prepare, "sort keys", fault.NoTable, i), task.Reduced, args, &results[i])
	}
	err := f.Run(calls...)
	f.Remove(task.Mapped)
	var all distinctKeys
	for i := range results {
		all.add(&results[i])
	}
	return &all, err
}

type mapArgs struct {
	input.Args
	Shared shared
	Side   spec.Side
	// Index counts the table's splits.
	Index, Reducers int
}

func (a mapArgs) Reads() []string { return append(a.Input.Reads(), a.Shared.Verdicts) }

type mapResult struct {
	table.Progress
	Keys, Aliases []shuffle.Segment
}

// keyMapper counts a split's rows by key, so that a key that repeats is shuffled once.
type keyMapper struct {
	*mapArgs
	book         *Book
	out, aliases *output
	seen         map[string]*sighting
	// order has the keys of seen as they came, and held is about their size.
	order []string
	held  int64
}

var mapOp = task.Define("list-keys", func(env *task.Env, args *mapArgs, result *mapResult) error {
	book, err := args.Shared.book(env)
	if err != nil {
		return err
	}
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	limit := sorting.BufferSize(env.Memory)
	m := &keyMapper{mapArgs: args, book: book, seen: map[string]*sighting{},
		out: newOutput(env, env.Out, args.Reducers, limit), aliases: newOutput(env, env.Kept+"aliases", 1, limit)}
	var spans [scan.BatchSize]keys.Span
	for reader.Next() {
		reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, spans[:])
		for i, row := range reader.Rows {
			if key := reader.Buf[spans[i].Start:spans[i].End]; len(key) > 0 {
				m.see(key, reader, row, reader.Stats.Rows-int64(len(reader.Rows)-i))
			}
		}
		if m.held > int64(min(limit, 4<<20)) {
			m.flush()
		}
	}
	m.flush()
	result.Read, result.Keys, result.Aliases = reader.Stats, m.out.Finish(), m.aliases.Finish()
	return reader.Err()
})

func (m *keyMapper) see(key []byte, reader *input.Reader, row scan.Row, place int64) {
	if known := m.seen[string(key)]; known != nil {
		known.rows++
		return
	}
	s, text := &sighting{cells: make([]string, m.Shared.parts()), row: place, rows: 1}, string(key)
	for part := range s.cells {
		s.cells[part] = string(reader.Keys.Text(reader.Buf, row, part))
	}
	const overhead = 160
	m.seen[text], m.order, m.held = s, append(m.order, text), m.held+2*int64(len(key))+overhead
}

func (m *keyMapper) flush() {
	for _, key := range m.order {
		s, isWanted := m.seen[key], m.Shared.seeksSimilar()
		if m.Shared.Verdicts != "" && m.Side == spec.Left {
			m.followVerdicts(key, s)
		} else if m.Shared.Verdicts != "" {
			isWanted = isWanted || m.book.isTarget(keys.SplitParts(key, m.Shared.parts()))
		}
		if isWanted {
			m.out.start(key).number(int64(m.Side)).number(int64(m.Index)).sighting(s).send(m.reducerOf(key))
		}
	}
	clear(m.seen)
	m.order, m.held = m.order[:0], 0
}

// followVerdicts writes a left key's alias, and has the reducers check that a right row has it.
func (m *keyMapper) followVerdicts(key string, s *sighting) {
	forms := keys.SplitParts(key, m.Shared.parts())
	if t := m.book.targetOf(forms); t != nil {
		right, isWhole := keys.JoinParts(t.forms), int64(0)
		if t.isWhole {
			isWhole = 1
		}
		m.aliases.alias(key, Alias{right, spec.Certain}).send(0)
		m.out.start(right).number(fromYes).texts(key).number(s.rows).number(isWhole).send(m.reducerOf(right))
	} else if yes, isGiven := m.book.verdictOn(forms, forms); isGiven && !yes {
		m.aliases.alias(key, Alias{Key: key + ruledOut}).send(0)
	}
}

func (m *keyMapper) reducerOf(key string) int {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(key)) // A hash takes all that it is given.
	return int(hash.Sum32() % uint32(m.Reducers))
}

type distinctArgs struct {
	sorting.Partition
	Parts int
	// FirstRows has the number of each split's first row.
	FirstRows [2][]int64
}

// keyGroup is all that was shuffled for one key.
type keyGroup struct {
	key   string
	sides [2]sighting
	// confirmed has the left keys that a yes gives this one to, and isNamed says that some yes names all of it.
	confirmed     map[string]bool
	confirmedRows int64
	isNamed       bool
}

// The sizes of segments, by which queries are shared out and the reference is cut into pieces.
const querySegment, referenceSegment = 16 << 10, 64 << 10

var distinctOp = task.Define("distinct-keys", func(env *task.Env, args *distinctArgs, result *distinctKeys) error {
	sorter := args.Sort(env)
	reference, queries := newOutput(env, env.Out, 1, referenceSegment), newOutput(env, env.Scratch+"queries", 1, querySegment)
	var group keyGroup
	for record, buf := range sorter.Sorted() {
		if key := record.KeyIn(buf); string(key) != group.key {
			group.close(reference, queries, result)
			group = keyGroup{key: string(key)}
		}
		group.take(record.ValueIn(buf), args)
	}
	group.close(reference, queries, result)
	result.Reference, result.Queries = reference.Finish(), queries.Finish()
	return nil
})

// take relies on the records of a side coming in the order of their rows.
func (g *keyGroup) take(value fields, args *distinctArgs) {
	from := value.number()
	if from == fromYes {
		if g.confirmed == nil {
			g.confirmed = map[string]bool{}
		}
		g.confirmed[value.text()] = true
		g.confirmedRows += value.number()
		g.isNamed = value.number() > 0 || g.isNamed
		return
	}
	split, s, all := value.number(), value.sighting(args.Parts), &g.sides[from]
	if all.rows == 0 {
		all.cells, all.row = s.cells, args.FirstRows[from][split]+s.row
	}
	all.rows += s.rows
	if from == fromLeft {
		all.splits = slices.Compact(append(all.splits, split))
	}
}

func (g *keyGroup) close(reference, queries *output, result *distinctKeys) {
	left, right := &g.sides[fromLeft], &g.sides[fromRight]
	if right.rows > 0 {
		reference.start(g.key).sighting(right).send(0)
		result.ReferenceText, result.EqualKeys = result.ReferenceText+int64(len(g.key)), result.EqualKeys+min(left.rows, 1)
		result.ConfirmedKeys, result.ConfirmedRows = result.ConfirmedKeys+int64(len(g.confirmed)), result.ConfirmedRows+g.confirmedRows
		return
	}
	if left.rows > 0 {
		queries.start(g.key).sighting(left).send(0)
	}
	if g.isNamed {
		result.LostKeys, result.FirstLost = result.LostKeys+1, cmp.Or(result.FirstLost, g.key)
	}
}
