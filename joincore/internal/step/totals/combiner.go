package totals

import (
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Partial is what one mapper's combiner made of its rows.
type Partial struct {
	// Mapper is its number. Mappers with lower ones have earlier rows.
	Mapper      int
	Rows, Bytes int64
	Segments    []shuffle.Segment
	// Currencies has an entry for each total.
	Currencies []currencies
	Stop       *Stop `json:",omitempty"`
}

// Combiner adds up a mapper's rows. When its share of memory is full, it shuffles what it has and starts afresh.
// It tells groups and values apart as they are spelled, which is quicker; the reducers see that "a" and " a" are one.
type Combiner struct {
	plan    *Plan
	budget  int
	partial Partial

	// groups holds each group's cells as a plain row. The next two are indexed by a group's number.
	groups  *textSet
	counts  []groupCount
	figures []figure
	// values holds the number of a group, that of a distinct total, and a cell.
	values *textSet

	out        shuffle.Writer
	normalizer *keys.Normalizer
	unquoter   scan.Unquoter
	scratch    []byte
}

// groupCount has the position of a group's first row, and the number of its rows.
type groupCount struct{ first, rows int64 }

// A row's position is its mapper's number, followed by so many bits for its place there.
const placeBits = 40

// NewCombiner starts on the rows of one mapper. It takes about an eighth of the task's memory, and writes to its Out.
func NewCombiner(env *task.Env, plan *Plan, mapper int) *Combiner {
	c := &Combiner{plan: plan, budget: int(min(env.Memory/8, 256<<20)), groups: newTextSet(plan.Seed), values: newTextSet(plan.Seed),
		partial: Partial{Mapper: mapper, Currencies: make([]currencies, len(plan.Totals))}, normalizer: keys.NewNormalizer(nil)}
	c.out.Reset(env.Create(env.Out), plan.Reducers, 0, max(c.budget/4, env.Chunk))
	if len(plan.GroupBy) == 0 {
		c.group(word.Room(nil, 0), nil) // There is one row even without any.
	}
	return c
}

// Add takes in a row, whose plain cells lie in buf.
func (c *Combiner) Add(buf []byte, cells []keys.Span) {
	if c.partial.Stop != nil {
		return
	}
	group := c.group(buf, cells)
	c.counts[group].rows++
	c.partial.Rows++
	figures := c.figures[group*len(c.plan.Totals):]
	for i := range c.plan.Totals {
		total := &c.plan.Totals[i]
		if total.Op == spec.Count {
			continue
		}
		cell := buf[cells[total.Column].Start:cells[total.Column].End]
		switch {
		case len(cell) == 0:
		case total.Op == spec.Distinct:
			c.addValue(group, i, cell)
		default:
			c.addAmount(&figures[i], i, c.unquoter.Text(cell))
		}
	}
	const figureSize = 64
	if c.groups.footprint()+c.values.footprint()+figureSize*len(c.figures) > c.budget {
		c.flush()
	}
}

func (c *Combiner) group(buf []byte, cells []keys.Span) int {
	var span keys.Span
	if len(c.plan.GroupBy) == 1 {
		span = cells[c.plan.GroupBy[0]]
	} else {
		c.scratch = c.scratch[:0]
		for _, column := range c.plan.GroupBy {
			c.scratch = append(append(c.scratch, buf[cells[column].Start:cells[column].End]...), ',')
		}
		c.scratch = word.Room(c.scratch, 0)
		buf, span.End = c.scratch, uint32(max(len(c.scratch)-1, 0))
	}
	group, added := c.groups.number(buf, int(span.Start), int(span.End))
	if added {
		c.counts = append(c.counts, groupCount{first: int64(c.partial.Mapper)<<placeBits | c.partial.Rows})
		for range c.plan.Totals {
			c.figures = append(c.figures, figure{})
		}
	}
	return group
}

func (c *Combiner) addAmount(to *figure, number int, text []byte) {
	total := &c.plan.Totals[number]
	amount, outcome := value.ReadAmount(text, total.Decimal)
	switch {
	case outcome == value.Read:
		to.add(total.Op, figure{amount, 1})
		if text[0]-'0' > 9 || text[len(text)-1]-'0' > 9 {
			c.partial.Currencies[number].note(value.Currency(text))
		}
	case outcome != value.Blank && c.partial.Stop == nil:
		c.partial.Stop = newStop(number, text, outcome == value.Unsettled)
	}
}

func (c *Combiner) addValue(group, total int, cell []byte) {
	c.scratch = binary.BigEndian.AppendUint32(c.scratch[:0], uint32(group))
	c.scratch = word.Room(append(binary.BigEndian.AppendUint32(c.scratch, uint32(total)), cell...), 0)
	c.values.number(c.scratch, 0, len(c.scratch))
}

// Finish shuffles what is left. bytes is the size of the rows that were added.
func (c *Combiner) Finish(bytes int64) *Partial {
	c.flush()
	c.partial.Bytes, c.partial.Segments = bytes, c.out.Finish()
	return &c.partial
}
