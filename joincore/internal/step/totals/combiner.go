package totals

import (
	"cmp"
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/textset"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Partial is what one mapper's combiner made of its rows.
type Partial struct {
	// Mapper is its number. Mappers with lower ones have earlier rows.
	Mapper   int
	Rows     int64
	Segments []shuffle.Segment
	// Seen has an entry for each total.
	Seen []sightings
	Stop *Stop `json:",omitempty"`
	// Took and Sent are the rows and the records of a traced combiner.
	Took, Sent []tracedRecord `json:",omitempty"`
}

// Combiner adds up a mapper's rows. When its share of memory is full, it shuffles what it has and starts afresh.
// It tells groups and values apart as they are spelled, which is quicker; the reducers see that "a" and " a" are one.
type Combiner struct {
	plan    *Plan
	budget  int
	partial Partial

	// groups holds each group's cells as a plain row. Once that is futile, each row of a batch is a group, with its cells in ungrouped.
	groups    textset.Set
	ungrouped *scan.Column
	// counts, and the figures of each total that reads amounts, are indexed by a group's number.
	counts  []groupCount
	figures [][]figure
	// keys has those of the groups, as far as they have been needed, and slices says where their records go.
	keys   scan.Column
	slices []uint32
	// values holds the number of a group, that of a distinct total, and a cell. Once that is futile, they are sent at once.
	values      textset.Set
	sendsValues bool

	out shuffle.Writer
	// groupKeys has a normalizer for each column to group by, and totalKeys for each total.
	groupKeys, totalKeys []*keys.Normalizer
	unquoter             scan.Unquoter
	scratch, row         []byte
	// groupOf, numbers and shorts have an entry for each row of a batch.
	groupOf, numbers [scan.BatchSize]int
	shorts           [scan.BatchSize]value.Short
	// joined has the cells to group by, and sought those that a set is asked for.
	joined, sought scan.Column
	recent         [1 << recentBits]shortGroup
}

// groupCount has the position of a group's first row, and the number of its rows.
type groupCount struct{ first, rows int64 }

// A row's position is its mapper's number, followed by so many bits for its place there.
const placeBits = 40

// NewCombiner starts on the rows of one mapper. It takes about an eighth of the task's memory, which the worker keeps, and writes to its Out.
func NewCombiner(env *task.Env, plan *Plan, mapper int) *Combiner {
	c := task.Cached[Combiner](env.Own.Fused())
	// What one run has grown is of no use to another, whose budget may be smaller.
	if c.plan == nil || c.plan.Seed != plan.Seed {
		*c = Combiner{figures: make([][]figure, len(plan.Totals))}
	}
	c.plan = plan
	c.budget = int(min(env.Memory/8, 256<<20))
	c.partial = Partial{Mapper: mapper, Seen: make([]sightings, len(plan.Totals))}
	c.ungrouped = nil
	c.sendsValues = false
	c.forget()
	c.groupKeys = nil
	c.totalKeys = nil
	for _, rules := range plan.GroupRules {
		c.groupKeys = append(c.groupKeys, keys.Form{Rules: rules}.Normalizer(plan.BlankWords))
	}
	for _, total := range plan.Totals {
		c.totalKeys = append(c.totalKeys, keys.Form{Rules: total.Rules}.Normalizer(plan.BlankWords))
	}
	c.out.ResetSliced(env.Create(env.Out), plan.Reducers, plan.Slices, 0, max(sorting.SmallBufferSize(env.Memory), env.Chunk))
	if len(plan.GroupBy) == 0 {
		c.findGroups(nil, nil) // There is one row even without any.
	}
	return c
}

// Add takes in a batch of so many rows.
func (c *Combiner) Add(columns []scan.Column, rows int) {
	if c.partial.Stop != nil {
		return
	}
	groups := c.groupOf[:rows]
	c.findGroups(columns, groups)
	c.partial.Rows += int64(rows)
	if c.plan.Traced {
		c.traceRows(columns, groups)
	}
	for i, total := range c.plan.Totals {
		switch {
		case total.FirstDate != "":
			groups = groups[:c.addDates(i, &columns[cmp.Or(total.Twin, total.Column)], groups)]
		case total.readsAmounts():
			// After a stop, the other totals look only for an earlier one.
			groups = groups[:c.addAmounts(i, &columns[cmp.Or(total.Twin, total.Column)], groups)]
		case total.Op == spec.Distinct:
			c.addValues(i, &columns[total.Column], groups)
		}
	}
	c.makeRoom()
}

// makeRoom shuffles what is too much to keep, or not worth keeping.
func (c *Combiner) makeRoom() {
	const groupSize, figureSize = 64, 128
	size := c.groups.Footprint() + c.values.Footprint() + len(c.keys.Buf) + groupSize*len(c.counts)
	for _, figures := range c.figures {
		size += figureSize * len(figures)
	}
	c.sendsValues = c.sendsValues || c.values.IsFutile()
	switch {
	case c.groups.IsFutile():
		c.flush()
		c.ungrouped = &c.joined
		c.sendsValues = true
	case c.ungrouped != nil || size > c.budget:
		c.flush()
	}
}

// forget drops the groups and their values.
func (c *Combiner) forget() {
	if c.ungrouped == nil {
		c.groups.Reset(c.plan.Seed)
		c.values.Reset(c.plan.Seed)
		clear(c.recent[:])
	}
	c.counts = c.counts[:0]
	for i := range c.figures {
		c.figures[i] = c.figures[i][:0]
	}
	c.keys = scan.Column{Buf: c.keys.Buf[:0], Cells: c.keys.Cells[:0]}
	c.slices = c.slices[:0]
}

// addAmounts adds a column to one total of each row's group. It returns how many rows it took before a stop.
func (c *Combiner) addAmounts(number int, column *scan.Column, groups []int) int {
	total, figures := &c.plan.Totals[number], c.figures[number]
	sums := total.Op == spec.Sum || total.Op == spec.Mean
	shorts := c.shorts[:len(groups)]
	value.ReadShorts(shorts, column.Buf, column.Cells[:len(groups)])
	for row := 0; c.plan.BlankWords != nil && row < len(groups); row++ {
		if c.totalKeys[number].IsBlankWord(column.At(row)) {
			shorts[row] = value.Short{} // Such as 9999, it is for the slower way.
		}
	}
	for row, group := range groups {
		to := &figures[group]
		if sums && to.amount.AddShort(shorts[row]) {
			to.cells++
			continue
		}
		if amount, ok := shorts[row].Amount(); ok {
			to.add(total.Op, &figure{amount: amount, cells: 1})
		} else if !c.addCell(to, number, column.At(row)) {
			return row
		}
	}
	return len(groups)
}

// addCell is for a cell that is more than a short, plain number. It reports false at a stop.
func (c *Combiner) addCell(to *figure, number int, cell []byte) bool {
	text, total := c.unquoter.Text(cell), &c.plan.Totals[number]
	money, outcome := value.ReadMoney(text, total.Decimal)
	switch {
	case outcome == value.Blank || c.totalKeys[number].IsBlankWord(text):
	case outcome == value.Read:
		c.partial.Seen[number].note(&money, text)
		to.add(total.Op, &figure{amount: money.Amount, cells: 1, currency: money.Currency})
	default:
		c.partial.Stop = &Stop{number, locate.NewExcerpt(text), outcome == value.Unsettled}
		return false
	}
	return true
}

// addValues takes a column for a distinct total.
func (c *Combiner) addValues(total int, column *scan.Column, groups []int) {
	if c.sendsValues {
		c.makeKeys()
		for row, group := range groups {
			c.sendValue(group, total, column.At(row))
		}
		return
	}
	buf, cells := c.sought.Buf[:0], c.sought.Cells[:0]
	for row, group := range groups {
		start := len(buf)
		buf = append(binary.LittleEndian.AppendUint64(buf, uint64(group)|uint64(total)<<32), column.At(row)...)
		cells = append(cells, scan.Cell{Start: uint32(start), End: uint32(len(buf))})
	}
	c.sought = scan.Column{Buf: word.Room(buf, 0), Cells: cells}
	c.values.Number(c.numbers[:], c.sought.Buf, cells)
}

// Finish shuffles what is left.
func (c *Combiner) Finish() *Partial {
	c.flush()
	c.partial.Segments = c.out.Finish()
	return new(c.partial)
}
