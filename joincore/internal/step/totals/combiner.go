package totals

import (
	"cmp"
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/locate"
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

	// groups holds each group's cells as a plain row. The next two are indexed by a group's number.
	groups  *textset.Set
	counts  []groupCount
	figures []figure
	// values holds the number of a group, that of a distinct total, and a cell.
	values *textset.Set

	out shuffle.Writer
	// groupKeys has a normalizer for each column to group by, and totalKeys for each total.
	groupKeys, totalKeys []*keys.Normalizer
	unquoter             scan.Unquoter
	scratch              []byte
	// groupOf and shorts have an entry for each row of a batch.
	groupOf [scan.BatchSize]int
	shorts  [scan.BatchSize]value.Short
	joined  scan.Column
	recent  [1 << recentBits]shortGroup
}

// groupCount has the position of a group's first row, and the number of its rows.
type groupCount struct{ first, rows int64 }

// A row's position is its mapper's number, followed by so many bits for its place there.
const placeBits = 40

// NewCombiner starts on the rows of one mapper. It takes about an eighth of the task's memory, and writes to its Out.
func NewCombiner(env *task.Env, plan *Plan, mapper int) *Combiner {
	c := &Combiner{plan: plan, budget: int(min(env.Memory/8, 256<<20)), groups: textset.New(plan.Seed), values: textset.New(plan.Seed),
		partial: Partial{Mapper: mapper, Seen: make([]sightings, len(plan.Totals))}}
	for _, rules := range plan.GroupRules {
		c.groupKeys = append(c.groupKeys, keys.Form{Rules: rules}.Normalizer(plan.BlankWords))
	}
	for _, total := range plan.Totals {
		c.totalKeys = append(c.totalKeys, keys.Form{Rules: total.Rules}.Normalizer(plan.BlankWords))
	}
	c.out.Reset(env.Create(env.Out), plan.Reducers, 0, max(c.budget/4, env.Chunk))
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
			for row, group := range groups {
				c.addValue(group, i, columns[total.Column].At(row))
			}
		}
	}
	const figureSize = 128
	if c.groups.Footprint()+c.values.Footprint()+figureSize*len(c.figures) > c.budget {
		c.flush()
	}
}

// addAmounts adds a column to one total of each row's group. It returns how many rows it took before a stop.
func (c *Combiner) addAmounts(number int, column *scan.Column, groups []int) int {
	total, figures, stride := c.plan.Totals[number], c.figures[min(number, len(c.figures)):], len(c.plan.Totals)
	sums := total.Op == spec.Sum || total.Op == spec.Mean
	shorts := c.shorts[:len(groups)]
	value.ReadShorts(shorts, column.Buf, column.Cells[:len(groups)])
	for row := 0; c.plan.BlankWords != nil && row < len(groups); row++ {
		if c.totalKeys[number].IsBlankWord(column.At(row)) {
			shorts[row] = value.Short{} // Such as 9999, it is for the slower way.
		}
	}
	for row, group := range groups {
		to := &figures[group*stride]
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

func (c *Combiner) addValue(group, total int, cell []byte) {
	if len(cell) == 0 {
		return
	}
	c.scratch = binary.BigEndian.AppendUint32(c.scratch[:0], uint32(group))
	c.scratch = word.Room(append(binary.BigEndian.AppendUint32(c.scratch, uint32(total)), cell...), 0)
	c.values.Number(c.scratch, 0, len(c.scratch))
}

// Finish shuffles what is left.
func (c *Combiner) Finish() *Partial {
	c.flush()
	c.partial.Segments = c.out.Finish()
	return &c.partial
}
