package marking

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/report"
)

// Right code may count on what the user's tables promise: that an id is unique, or that each order has its customer.
// So a part repeats no row, and a row that has a partner in the whole tables has one in the part.

// rowID is a row of one of the tables.
type rowID struct{ side, row int }

// column has the rows for each of its values.
type column struct {
	side, index int
	rows        map[string][]int
}

// reference is a column whose values are mostly those of another.
type reference struct{ from, to *column }

// loosely spells a cell as code might before it joins on it.
func loosely(cell string) string {
	cell = strings.ToLower(strings.TrimSpace(cell))
	if digits := strings.TrimLeft(cell, "0"); digits != "" {
		return digits
	}
	return cell
}

func columnsOf(tables []report.Sample) (columns []*column) {
	for side, table := range tables {
		for index := range table.Header {
			c := &column{side: side, index: index, rows: map[string][]int{}}
			for row, cells := range table.Rows {
				if value := loosely(cells[index]); value != "" {
					c.rows[value] = append(c.rows[value], row)
				}
			}
			columns = append(columns, c)
		}
	}
	return columns
}

func (c *column) refersTo(other *column) bool {
	allowed := len(c.rows) / 2
	for value := range c.rows {
		if other.rows[value] == nil {
			allowed--
		}
		if allowed < 0 {
			return false
		}
	}
	return c != other && len(c.rows) > 0
}

// drawing picks rows of some tables.
type drawing struct {
	tables     []report.Sample
	columns    []*column
	references []reference
	random     *rand.Rand
	taken      map[rowID]bool
}

// drawParts returns up to so many different parts of some tables, smallest first.
func drawParts(tables []report.Sample, most int) (parts [][]report.Sample) {
	const mostRows = 40
	d := &drawing{tables: tables, columns: columnsOf(tables), random: rand.New(rand.NewPCG(1, 1))}
	for _, from := range d.columns {
		for _, to := range d.columns {
			if from.refersTo(to) {
				d.references = append(d.references, reference{from, to})
			}
		}
	}
	isSeen := map[string]bool{}
	for size := 1; size <= most; size++ {
		part := d.part(1 + size*2/3)
		rows := report.RowsIn(part)
		if text := fmt.Sprint(part); !isSeen[text] && rows > 0 && rows <= mostRows && rows < report.RowsIn(tables) {
			isSeen[text] = true
			parts = append(parts, part)
		}
	}
	few.Sort(parts, func(a, b []report.Sample) int { return report.RowsIn(a) - report.RowsIn(b) })
	return parts
}

// part starts from so many rows. Most of them share a value with the one before, so that keys repeat in it.
func (d *drawing) part(seeds int) []report.Sample {
	d.taken = map[rowID]bool{}
	var last []string
	var lastSide int
	for range seeds {
		c := d.columns[d.random.IntN(len(d.columns))]
		rows := d.tables[c.side].Rows
		if len(rows) == 0 {
			continue
		}
		row := d.random.IntN(len(rows))
		if last != nil && lastSide == c.side {
			if alike := c.rows[loosely(last[c.index])]; len(alike) > 1 {
				row = alike[d.random.IntN(len(alike))]
			}
		}
		d.take(rowID{c.side, row})
		last = rows[row]
		lastSide = c.side
	}
	part := slices.Clone(d.tables)
	for side, table := range d.tables {
		part[side].Rows = nil
		for row, cells := range table.Rows {
			if d.taken[rowID{side, row}] {
				part[side].Rows = append(part[side].Rows, cells)
			}
		}
	}
	return part
}

func (d *drawing) take(id rowID) {
	// Tables whose rows all hang together have no small part.
	const hopeless = 100
	if d.taken[id] || len(d.taken) > hopeless {
		return
	}
	d.taken[id] = true
	for _, r := range d.references {
		if r.from.side != id.side {
			continue
		}
		if partner, isThere := d.partner(id, r); isThere {
			d.take(partner)
		}
	}
}

// partner prefers the row that agrees in the most references, as a key may have several columns, and then one that is taken.
func (d *drawing) partner(id rowID, r reference) (best rowID, isThere bool) {
	cells := d.tables[id.side].Rows[id.row]
	bestScore := 0
	for _, row := range r.to.rows[loosely(cells[r.from.index])] {
		other := rowID{r.to.side, row}
		score := 2 * d.agreement(id, other)
		if d.taken[other] {
			score++
		}
		if score > bestScore {
			best = other
			bestScore = score
		}
	}
	return best, bestScore > 0
}

func (d *drawing) agreement(a, b rowID) (references int) {
	from := d.tables[a.side].Rows[a.row]
	to := d.tables[b.side].Rows[b.row]
	for _, r := range d.references {
		if r.from.side == a.side && r.to.side == b.side && loosely(from[r.from.index]) == loosely(to[r.to.index]) {
			references++
		}
	}
	return references
}
