package totals

import (
	"bytes"
	"encoding/binary"
	"math"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
)

// A combiner shuffles two kinds of record. Both keys start with the group's key:
// its hash, its length, and each cell in its compared form, after its length.
//
// A group's record has nothing more in its key. Its value is the position of its first
// row, its rows, the figure of each total that reads amounts, and its cells as they stood.
//
// A record for a distinct total goes on with the total's number and one value.
// Sorting so brings each group's records together, with equal values side by side.
const groupKeyHead = 8

func (c *Combiner) flush() {
	for group := range c.groups.Len() {
		record := c.appendGroupKey(c.scratch[:0], group)
		keySize := len(record)
		record = binary.AppendUvarint(binary.AppendUvarint(record, uint64(c.counts[group].first)), uint64(c.counts[group].rows))
		for i := range c.plan.Totals {
			if c.plan.Totals[i].readsAmounts() {
				record = c.figures[group*len(c.plan.Totals)+i].encode(record)
			}
		}
		if c.plan.Traced {
			c.traceGroup(group, record[:keySize])
		}
		c.emit(append(record, c.groups.Text(group)...), keySize)
	}
	for number := range c.values.Len() {
		held := c.values.Text(number)
		record := append(c.appendGroupKey(c.scratch[:0], int(binary.BigEndian.Uint32(held))), held[4:8]...)
		withoutValue := len(record)
		record = c.totalKeys[binary.BigEndian.Uint32(held[4:])].Append(record, c.unquoter.Text(held[8:]))
		if len(record) > withoutValue {
			c.emit(record, len(record))
		}
	}
	c.groups.Clear()
	c.values.Clear()
	clear(c.recent[:])
	c.counts, c.figures = c.counts[:0], c.figures[:0]
}

func (c *Combiner) appendGroupKey(dst []byte, group int) []byte {
	dst = append(dst, make([]byte, groupKeyHead)...)
	cells := c.groups.Text(group)
	start := 0
	for _, normalizer := range c.groupKeys {
		end, at := scan.CellEnd(cells, start, len(cells)), len(dst)
		dst = normalizer.Append(append(dst, 0, 0, 0, 0), c.unquoter.Text(cells[start:end]))
		binary.BigEndian.PutUint32(dst[at:], uint32(len(dst)-at))
		start = end + 1
	}
	dst = word.Room(dst, 0)
	binary.BigEndian.PutUint32(dst, word.Hash(c.plan.Seed, dst, groupKeyHead, len(dst)))
	binary.BigEndian.PutUint32(dst[4:], uint32(len(dst)))
	return dst
}

func (c *Combiner) emit(encoded []byte, keySize int) {
	c.scratch = word.Room(encoded, 0)
	record := shuffle.Whole(c.scratch, keySize)
	c.out.Add(keys.Reducer(hashedPart(c.scratch), c.plan.Reducers), &record, c.scratch)
}

// hashedPart is what chooses a group's reducer. For one cell that is its text, as in Hadoop.
func hashedPart(key []byte) []byte {
	const lengthSize = 4
	end := binary.BigEndian.Uint32(key[4:])
	return key[min(groupKeyHead+lengthSize, end):end]
}

type reduceArgs struct {
	sorting.Partition
	Plan *Plan
	// The finished rows are divided into so many Parts, by which of the Mappers saw them first.
	Mappers, Parts int
}

type reduceResult struct {
	// Segments hold a record for each group: the position of its first row, and its finished row.
	Segments []shuffle.Segment
	Spilled  int64
	Wrote    []tracedRow `json:",omitempty"`
	Clash    *clash      `json:",omitempty"`
}

var reduceOp = task.Define("total", func(env *task.Env, args *reduceArgs, result *reduceResult) error {
	sorter := args.Sort(env)
	r := &reducer{reduceArgs: args, figures: make([]figure, len(args.Plan.Totals))}
	r.out.Reset(env.Create(env.Out), args.Parts, 0, max(int(min(env.Memory/16, 8<<20)), env.Chunk))
	for record, buf := range sorter.Sorted() {
		r.take(record.KeyIn(buf), record.ValueIn(buf))
	}
	r.endGroup()
	result.Segments, result.Spilled, result.Wrote = r.out.Finish(), sorter.Spilled, r.wrote
	result.Clash = r.clash
	return nil
})

// reducer adds up the records of one group after another.
type reducer struct {
	*reduceArgs
	out shuffle.Writer

	// key is the group's, or empty before the first. previous is the rest of the key of its latest distinct value.
	key, previous []byte
	count         groupCount
	cells         []byte
	figures       []figure
	row           []byte
	wrote         []tracedRow
	// clash is that of the earliest group which has one.
	clash *clash
}

func (r *reducer) take(key, value []byte) {
	size := binary.BigEndian.Uint32(key[4:])
	if !bytes.Equal(key[:size], r.key) {
		r.endGroup()
		r.key, r.previous, r.count = append(r.key[:0], key[:size]...), r.previous[:0], groupCount{first: math.MaxInt64}
		clear(r.figures)
	}
	switch distinct := key[size:]; {
	case len(distinct) == 0:
		r.addPartial(value)
	case !bytes.Equal(distinct, r.previous):
		r.previous = append(r.previous[:0], distinct...)
		r.figures[binary.BigEndian.Uint32(distinct)].cells++
	}
}

func (r *reducer) addPartial(value []byte) {
	first, firstSize := binary.Uvarint(value)
	rows, rowsSize := binary.Uvarint(value[firstSize:])
	value = value[firstSize+rowsSize:]
	for i := range r.Plan.Totals {
		if total := &r.Plan.Totals[i]; total.readsAmounts() {
			var partial figure
			value = partial.decode(value)
			r.figures[i].add(total.Op, &partial)
		}
	}
	r.count.rows += int64(rows)
	if int64(first) < r.count.first {
		r.count.first, r.cells = int64(first), append(r.cells[:0], value...)
	}
}

func (r *reducer) endGroup() {
	if len(r.key) == 0 {
		return
	}
	const keySize = 8
	shown := len(r.cells)
	if r.Plan.Twins > 0 {
		r.cells = word.Room(r.cells, 0)
		shown = scan.SkipCells(r.cells, 0, len(r.cells), len(r.Plan.GroupBy)-r.Plan.Twins) - 1
	}
	r.row = append(binary.BigEndian.AppendUint64(r.row[:0], uint64(r.count.first)), r.cells[:shown]...)
	for i, total := range r.Plan.Totals {
		if i > 0 || len(r.Plan.GroupBy) > 0 {
			r.row = append(r.row, ',')
		}
		f := &r.figures[i]
		r.row = f.appendCell(r.row, total.Op, r.count.rows)
		if f.clash != 0 && (r.clash == nil || r.count.first < r.clash.First) {
			r.clash = &clash{Total: i, First: r.count.first, Group: scan.Strings(r.cells[:shown]),
				Currencies: [2]value.Currency{f.currency, f.clash}}
		}
	}
	r.row = word.Room(append(r.row, r.cells[shown:]...), 0)
	if r.Plan.Traced && len(r.wrote) < report.MaxCalls {
		r.wrote = append(r.wrote, tracedRow{bytes.Clone(hashedPart(r.key)), scan.Strings(r.row[keySize:])})
	}
	record := shuffle.Whole(r.row, keySize)
	r.out.Add(int(r.count.first>>placeBits)*r.Parts/r.Mappers, &record, r.row)
}
