package review

import (
	"cmp"
	"slices"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/lists"
	"mrjoin/internal/few"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Equal holds the duplicates that differ in no compared column, and so need no verdict. It takes the place of NoCandidate.
const Equal = NoCandidate

// Duplicates is the groups of one search. Its entries are those of the grouping.
type Duplicates struct {
	Cursor

	grouping *engine.Grouping
	host     *host.Host
	fail     func(error)
	judged   []spec.Pairs
	// trail has a row of the group that was in hand when there were so many sets of verdicts.
	// Groups are known by a row, as verdicts remake them.
	trail map[int]int64
	// marked is a row of the group that waits to be merged with another, or -1.
	marked int64
	rows   rows
}

// NewDuplicates opens the first kind that has groups.
func NewDuplicates(h *host.Host, grouping *engine.Grouping, pairs []spec.Pairs, least spec.Chance, fail func(error)) *Duplicates {
	d := &Duplicates{grouping: grouping, host: h, fail: fail, judged: pairs, trail: map[int]int64{}, marked: -1}
	d.Cursor = Cursor{Least: least, sortOut: d.sortGroups}
	d.judge()
	d.openFirstFilled()
	return d
}

// Close stops the list's work, and frees its table.
func (d *Duplicates) Close() { d.rows.close() }

// Adopt takes the rows that were searched. The list can be used before that.
func (d *Duplicates) Adopt(table *engine.RowSet) {
	d.rows = rows{tables: [2]*engine.RowSet{table}, known: map[rowOfSide][]string{}}
}

// SetLeast moves the confidence.
func (d *Duplicates) SetLeast(least spec.Chance) {
	if least != d.Least {
		d.Least = least
		d.judge()
	}
}

// Follow takes the verdicts that are in force now. The group in hand stays there until it is decided, and comes back with an undo.
func (d *Duplicates) Follow(pairs []spec.Pairs) {
	if slices.EqualFunc(pairs, d.judged, spec.Pairs.Is) {
		return
	}
	isUndo := len(pairs) < len(d.judged)
	row, wasInHand := d.trail[min(len(pairs), len(d.judged))]
	d.judged = pairs
	d.judge()
	if entry := d.entryOf(row); wasInHand && (isUndo || slices.Contains(d.groups[d.Group], entry)) {
		d.bring(entry)
	}
}

func (d *Duplicates) judge() {
	if err := d.grouping.Judge(d.judged, spec.Confidence(d.Least.String())); err != nil {
		d.fail(err)
	}
	d.regroup()
}

func (d *Duplicates) entryOf(row int64) int {
	return slices.IndexFunc(d.grouping.Groups, func(g report.Group) bool {
		return slices.ContainsFunc(g.Members, func(m report.Member) bool { return m.Row == row })
	})
}

func hasLink(m report.Member, is func(report.Link) bool) bool {
	return slices.ContainsFunc(m.Links, is)
}

// standing is Groups for a lone row that needs no look. Of two groups that may be one, only the earlier is to check,
// and of two rows that are kept apart, only the earlier is listed as decided.
func (d *Duplicates) standing(g *report.Group) Group {
	isListedHere := func(l report.Link) bool {
		return l.IsRefused && (l.Group > g.Number || len(d.numbered(l.Group).Members) > 1)
	}
	isInDoubt := func(m report.Member) bool {
		return hasLink(m, func(l report.Link) bool { return l.IsUnsure && l.Group > g.Number })
	}
	switch {
	case slices.ContainsFunc(g.Members, isInDoubt):
		return ToCheck
	case len(g.Members) > 1 && !isConfirmed(g):
		return Sure
	case len(g.Members) > 1, hasLink(g.Members[0], isListedHere):
		return Decided
	case g.Rows() > 1:
		return Equal
	}
	return Groups
}

// isConfirmed reports whether each member has a yes for another.
func isConfirmed(g *report.Group) bool {
	return !slices.ContainsFunc(g.Members, func(m report.Member) bool {
		return !hasLink(m, func(l report.Link) bool { return l.IsConfirmed && l.Group == g.Number })
	})
}

func (d *Duplicates) sortGroups() {
	passes := engine.HoldsWords(d.Filter)
	isSought := func(m report.Member) bool {
		return passes(m.Cells) || hasLink(m, func(l report.Link) bool { return (l.IsUnsure || l.IsRefused) && passes(l.Cells) })
	}
	for entry := range d.grouping.Groups {
		g := &d.grouping.Groups[entry]
		if group := d.standing(g); group != Groups && slices.ContainsFunc(g.Members, isSought) {
			d.groups[group] = append(d.groups[group], entry)
		}
	}
}

// Entry returns the group at a place among those in view, or nil.
func (d *Duplicates) Entry(at int) *report.Group {
	if entry := d.entry(at); entry >= 0 {
		return &d.grouping.Groups[entry]
	}
	return nil
}

// InHand returns the group that a verdict would be about, or nil.
func (d *Duplicates) InHand() *report.Group { return d.Entry(d.At) }

// Neighbour is another group that may be the same thing, or that a verdict keeps apart.
type Neighbour struct {
	*report.Group
	// Link is the likeliest that leads there, and From the cells of the member that it starts at.
	Link report.Link
	From []string
}

// Neighbours lists those of a group: the ones in doubt first, and the likeliest first.
func (d *Duplicates) Neighbours(g *report.Group) []Neighbour {
	var all []Neighbour
	for _, member := range g.Members {
		for _, link := range member.Links {
			if link.Group != g.Number && (link.IsUnsure || link.IsRefused) {
				all = append(all, Neighbour{d.numbered(link.Group), link, member.Cells})
			}
		}
	}
	rank := func(n Neighbour) spec.Chance {
		if n.Link.IsUnsure {
			return n.Link.Chance
		}
		return -1
	}
	few.Sort(all, func(a, b Neighbour) int { return cmp.Compare(rank(b), rank(a)) })
	isListed := map[int64]bool{}
	return lists.Only(all, func(n Neighbour) bool {
		isFirst := !isListed[n.Number]
		isListed[n.Number] = true
		return isFirst
	})
}

func (d *Duplicates) numbered(number int64) *report.Group {
	byNumber := func(g report.Group, number int64) int { return cmp.Compare(g.Number, number) }
	at, _ := slices.BinarySearchFunc(d.grouping.Groups, number, byNumber)
	return &d.grouping.Groups[at]
}

// Compared names the columns that were judged.
func (d *Duplicates) Compared() []string {
	return lists.Map(d.grouping.Columns, func(pair spec.KeyPair) string { return pair.Left })
}

// Others returns the cells of a row in the columns that were not judged. Their texts are empty while they are being read.
func (d *Duplicates) Others(row int64) (cells []Cell) {
	table := d.rows.tables[spec.Left]
	if table == nil {
		return nil
	}
	texts, heading := d.rows.cells(d.host, rowOfSide{spec.Left, row}, d.fail), table.Heading()
	compared := lists.Map(d.Compared(), heading.Index)
	for i, column := range heading.Columns {
		cell := Cell{Column: column.Name}
		if i < len(texts) {
			cell.Text = texts[i]
		}
		if !slices.Contains(compared, i) {
			cells = append(cells, cell)
		}
	}
	return cells
}
