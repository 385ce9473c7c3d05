package review

import (
	"context"
	"slices"
	"strings"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// rows is the join's two tables, and those of their rows that have been looked at.
type rows struct {
	tables   [2]*engine.RowSet
	known    map[rowOfSide][]string
	fetching host.Errand
}

type rowOfSide struct {
	side spec.Side
	row  int64
}

func (r *rows) close() {
	r.fetching.Stop()
	for _, table := range r.tables {
		if table != nil {
			table.Close()
		}
	}
}

// cells returns a row, or nil while that is being read.
func (r *rows) cells(h *host.Host, wanted rowOfSide, fail func(error)) []string {
	table := r.tables[wanted.side]
	if cells, isKnown := r.known[wanted]; isKnown || table == nil || r.fetching.Busy() {
		return cells
	}
	r.fetching.Start(h, func(ctx context.Context) (keep, drop func()) {
		found, err := table.Rows(ctx, wanted.row, 1)
		return func() {
			r.known[wanted] = slices.Concat(found...)
			if err != nil {
				fail(err)
			}
		}, nil
	})
	return nil
}

// Adopt takes both tables whole, as Result.Pick gives them. The list can be used before that.
func (l *List) Adopt(tables [2]*engine.RowSet) {
	l.rows = rows{tables: tables, known: map[rowOfSide][]string{}}
	l.startSearch()
	l.checkPartners()
}

// Cell is one of a row's, with its column's name.
type Cell struct{ Column, Text string }

// Others returns the filled cells of a row that are no part of its key. It is nil while they are being read.
func (l *List) Others(side spec.Side, row int64) []Cell {
	return l.besideKey(side, l.rows.cells(l.host, rowOfSide{side, row}, l.fail))
}

func (l *List) besideKey(side spec.Side, row []string) (cells []Cell) {
	if row == nil {
		return nil
	}
	heading := l.rows.tables[side].Heading()
	for i, text := range row {
		isKey := func(pair spec.KeyPair) bool { return heading.Index(pair.Of(side)) == i }
		if strings.TrimSpace(text) != "" && !slices.ContainsFunc(l.Columns, isKey) {
			cells = append(cells, Cell{heading.Columns[i].Name, text})
		}
	}
	return cells
}

// mostHits is as many as can be told apart at a glance.
const mostHits = 8

// Search is a look through the right table for the partner of the key in hand.
type Search struct {
	Typed string
	// Hits has the first of the rows that hold the text, and Count counts all. At is the hit that Enter takes.
	Hits  []Hit
	Count int64
	At    int

	errand host.Errand
}

// Hit is a right row.
type Hit struct {
	Key    []string
	Others []Cell
}

// Searching reports whether hits are awaited.
func (l *List) Searching() bool {
	return l.Search.errand.Busy() || l.Search.Typed != "" && l.rows.tables[spec.Right] == nil
}

// Seek looks for the words of a text in all columns of the right table.
func (l *List) Seek(typed string) {
	l.Search.errand.Stop()
	l.Search = Search{Typed: typed}
	l.startSearch()
}

func (l *List) startSearch() {
	table, text := l.rows.tables[spec.Right], strings.TrimSpace(l.Search.Typed)
	if table == nil || text == "" {
		return
	}
	l.Search.errand.Start(l.host, func(ctx context.Context) (keep, drop func()) {
		var first []engine.Row
		found, err := table.SearchWords(ctx, text)
		if err == nil {
			defer found.Close()
			first, err = found.Window(ctx, 0, mostHits)
		}
		if err != nil {
			return func() { l.fail(err) }, nil
		}
		return func() {
			l.Search.Count = found.Count
			for _, row := range first {
				if key := l.KeyOf(spec.Right, row.Cells); strings.TrimSpace(strings.Join(key, "")) != "" {
					l.partners.isThere[identity(key)] = true
					l.Search.Hits = append(l.Search.Hits, Hit{key, l.besideKey(spec.Right, row.Cells)})
				}
			}
		}, nil
	})
}

// Point moves among the hits.
func (s *Search) Point(by int) { s.At = max(min(s.At+by, len(s.Hits)-1), 0) }

// TakeHit pairs the key in hand with the hit that is pointed at.
func (l *List) TakeHit() spec.Pairs {
	if len(l.Search.Hits) == 0 {
		return spec.Pairs{}
	}
	return l.PairWith(l.Search.Hits[l.Search.At].Key)
}
