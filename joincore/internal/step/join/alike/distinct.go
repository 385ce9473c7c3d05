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
	// ReferenceText is the size of the reference keys, and ReferenceRows is more than the first row of any.
	ReferenceText, ReferenceRows int64
	ConfirmedKeys, ConfirmedRows int64
	// LostKeys counts the right keys that a yes names and no row has.
	LostKeys  int64
	FirstLost string
}

func (d *distinctKeys) add(more *distinctKeys) {
	d.Reference = append(d.Reference, more.Reference...)
	d.Queries = append(d.Queries, more.Queries...)
	d.ReferenceText += more.ReferenceText
	d.ReferenceRows = max(d.ReferenceRows, more.ReferenceRows)
	d.ConfirmedKeys += more.ConfirmedKeys
	d.ConfirmedRows += more.ConfirmedRows
	if more.LostKeys > 0 && (d.LostKeys == 0 || more.FirstLost < d.FirstLost) {
		d.FirstLost = more.FirstLost
	}
	d.LostKeys += more.LostKeys
}

// listKeys shuffles one side's keys. It also gives the number of each split's first row.
func (f *finder) listKeys(side spec.Side, reducers int) (results []mapResult, firstRows []int64, _ error) {
	t := f.tables[side]
	results = make([]mapResult, len(t.Splits))
	pass := table.Pass[mapArgs, mapResult]{Op: mapOp, Phase: report.Prepare, Verb: "list keys", Folder: task.Mapped,
		Args: func(s *table.Split) mapArgs { return mapArgs{t.ForKeys(s.Input), f.shared, side, s.Index, reducers} },
		Proved: func(s *table.Split, _ *mapResult) error {
			firstRows = append(firstRows, s.Row)
			return nil
		}}
	if err := pass.Run(f.Runner, t.Splits, results); err != nil {
		return nil, nil, err
	}
	var judged RecordsSeen
	for i := range results {
		judged.add(&results[i].Judged)
	}
	judged.WarnOfLapsed(f.Context, t)
	return results, firstRows, nil
}

// listBoth takes the right keys first, as a yes must name its partner in the letter case of the right table.
func (f *finder) listBoth(reducers int) (mapped [][]shuffle.Segment, firstRows [2][]int64, err error) {
	var results [2][]mapResult
	if !f.shared.InOneTable {
		if results[spec.Right], firstRows[spec.Right], err = f.listKeys(spec.Right, reducers); err != nil {
			return nil, firstRows, err
		}
	}
	var named [][]string
	for _, result := range results[spec.Right] {
		named = append(named, result.Named...)
	}
	if named != nil {
		f.verdicts = NewBook(f.shared.Keys).respell(f.verdicts, named)
		if err := f.putVerdicts("respelt-verdicts"); err != nil {
			return nil, firstRows, err
		}
	}
	results[spec.Left], firstRows[spec.Left], err = f.listKeys(spec.Left, reducers)
	for _, result := range slices.Concat(results[:]...) {
		mapped = append(mapped, result.Keys)
	}
	for i, result := range results[spec.Left] {
		if len(result.Aliases) > 0 {
			f.Aliases[i] = result.Aliases
		}
	}
	return mapped, firstRows, err
}

func (f *finder) findDistinct() (*distinctKeys, error) {
	left, right := f.tables[spec.Left], f.tables[spec.Right]
	reducers := sorting.Reducers(&f.Budget, &table.Table{Size: left.Size + right.Size, Rows: left.Rows + right.Rows})
	mapped, firstRows, err := f.listBoth(reducers)
	if err != nil {
		return nil, err
	}
	results := make([]distinctKeys, reducers)
	calls := make([]*task.Call, reducers)
	for i, segments := range shuffle.ByPartition(reducers, mapped...) {
		args := distinctArgs{sorting.Partition{Segments: segments}, f.shared, firstRows}
		calls[i] = distinctOp.Call(task.Numbered(report.Prepare, "sort keys", fault.NoTable, i), task.Reduced, args, &results[i])
	}
	err = f.Run(calls...)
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
	// Named has the cells of the right keys that a yes names in some letter case.
	Named  [][]string `json:",omitempty"`
	Judged RecordsSeen
}

// keyMapper counts a split's rows by key, so that a key that repeats is shuffled once.
type keyMapper struct {
	*mapArgs
	book    *Book
	records *JudgedRecords
	judged  RecordsSeen
	out     *output
	aliases *AliasWriter
	// named has the right keys that a yes names in some letter case.
	named [][]string
	seen  map[string]*Sighting
	// order has the keys of seen as they came, and held is about their size.
	order []string
	held  int64
}

var mapOp = task.Define("list-keys", func(env *task.Env, args *mapArgs, result *mapResult) error {
	verdicts, err := args.Shared.verdicts(env)
	if err != nil {
		return err
	}
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	limit := sorting.BufferSize(env.Memory)
	m := &keyMapper{mapArgs: args, book: verdicts.book, records: verdicts.recordsOf(args.Side), seen: map[string]*Sighting{},
		out: newOutput(env, env.Out, args.Reducers, limit), aliases: NewAliasWriter(env, env.Kept+"aliases", 1)}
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
	result.Read = reader.Stats
	result.Keys = m.out.Finish()
	result.Aliases = m.aliases.Finish()
	result.Named = m.named
	result.Judged = m.judged
	return reader.Err()
})

func (m *keyMapper) see(key []byte, reader *input.Reader, row scan.Row, place int64) {
	if known := m.seen[string(key)]; known != nil {
		known.Rows++
		return
	}
	s := &Sighting{Cells: make([]string, m.Shared.parts()), Row: place, Rows: 1}
	text := string(key)
	for part := range s.Cells {
		s.Cells[part] = string(reader.Keys.Text(reader.Buf, row, part))
	}
	const overhead = 160
	m.seen[text] = s
	m.order = append(m.order, text)
	m.held += 2*int64(len(key)) + overhead
}

func (m *keyMapper) flush() {
	for _, key := range m.order {
		s := m.seen[key]
		isWanted := m.Shared.seeksSimilar()
		m.records.See(s.Cells, &m.judged)
		if m.Side == spec.Left {
			if m.Shared.Verdicts == "" || !m.followVerdicts(key, s) {
				s.claimed = s.Rows
			}
		} else if m.Shared.Verdicts != "" {
			isNamed := m.book.isTarget(keys.SplitParts(key, m.Shared.parts()))
			if isNamed && isWanted {
				m.named = append(m.named, s.Cells)
			}
			isWanted = isWanted || isNamed
		}
		if isWanted {
			m.out.start(key).number(int64(m.Side)).number(int64(m.Index)).sighting(s).send(m.reducerOf(key))
		}
	}
	clear(m.seen)
	m.order = m.order[:0]
	m.held = 0
}

// followVerdicts writes a left key's alias, and has the reducers check that a right row has it.
func (m *keyMapper) followVerdicts(key string, s *Sighting) (hasAlias bool) {
	forms := keys.SplitParts(key, m.Shared.parts())
	if t := m.book.targetOf(forms); t != nil {
		right := keys.JoinParts(t.forms)
		m.aliases.add(key, Alias{right, spec.Certain, allRows}, 0)
		m.out.start(right).number(fromYes).texts(key).number(s.Rows).flag(t.isWhole).send(m.reducerOf(right))
		return true
	}
	if yes, isGiven := m.book.verdictOn(forms, forms); isGiven && !yes {
		m.aliases.add(key, Alias{Key: key + ruledOut, Rows: allRows}, 0)
		return true
	}
	return false
}

func (m *keyMapper) reducerOf(key string) int {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(key)) // A hash takes all that it is given.
	return int(hash.Sum32() % uint32(m.Reducers))
}

type distinctArgs struct {
	sorting.Partition
	Shared shared
	// FirstRows has the number of each split's first row.
	FirstRows [2][]int64
}

// keyGroup is all that was shuffled for one key.
type keyGroup struct {
	key   string
	sides [2]Sighting
	// confirmed has the left keys that a yes gives this one to, and isNamed says that some yes names all of it.
	confirmed     map[string]bool
	confirmedRows int64
	isNamed       bool
}

// The sizes of segments, by which queries are shared out and the reference is cut into pieces.
const querySegment, referenceSegment = 16 << 10, 64 << 10

var distinctOp = task.Define("distinct-keys", func(env *task.Env, args *distinctArgs, result *distinctKeys) error {
	sorter := args.Sort(env)
	reference := newOutput(env, env.Out, 1, referenceSegment)
	queries := newOutput(env, env.Scratch+"queries", 1, querySegment)
	var group keyGroup
	for record, buf := range sorter.Sorted() {
		if key := record.KeyIn(buf); string(key) != group.key {
			group.close(args, reference, queries, result)
			group = keyGroup{key: string(key)}
		}
		group.take(record.ValueIn(buf), args)
	}
	group.close(args, reference, queries, result)
	result.Reference = reference.Finish()
	result.Queries = queries.Finish()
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
		g.isNamed = value.flag() || g.isNamed
		return
	}
	split := value.number()
	s := value.sighting(args.Shared.parts())
	all := &g.sides[from]
	if all.Rows == 0 {
		all.Cells = s.Cells
		all.Row = args.FirstRows[from][split] + s.Row
	}
	all.Rows += s.Rows
	all.claimed += s.claimed
	if last := len(all.splits) - 1; last >= 0 && all.splits[last].split == split {
		all.splits[last].rows += s.Rows
	} else if from == fromLeft {
		all.splits = append(all.splits, splitRows{split, s.Rows})
	}
}

func (g *keyGroup) close(args *distinctArgs, reference, queries *output, result *distinctKeys) {
	left, right := &g.sides[fromLeft], &g.sides[fromRight]
	right.claimed = left.claimed + g.confirmedRows
	right.hasEqual = left.Rows > 0
	if args.Shared.InOneTable {
		right = left
	}
	if right.Rows > 0 {
		reference.start(g.key).sighting(right).send(0)
		result.ReferenceText += int64(len(g.key))
		result.ReferenceRows = max(result.ReferenceRows, right.Row+1)
		result.ConfirmedKeys += int64(len(g.confirmed))
		result.ConfirmedRows += g.confirmedRows
		return
	}
	if left.Rows > 0 {
		queries.start(g.key).sighting(left).send(0)
	}
	if g.isNamed {
		result.LostKeys++
		result.FirstLost = cmp.Or(result.FirstLost, g.key)
	}
}
