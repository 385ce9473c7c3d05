package engine_test

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// oracle is a sample joined by nested loops.
type oracle struct {
	*sample
	// keys has each row's compared key; one that can match nothing is "".
	keys  [2][]string
	blank [2][]bool
	// pairs lists the result by row numbers. -1 is a missing partner.
	pairs [][2]int
}

func newOracle(s *sample, reducers int) *oracle {
	o := &oracle{sample: s}
	for side, t := range s.tables {
		for _, row := range t.rows {
			key, blank := s.key(row, t.key)
			o.keys[side], o.blank[side] = append(o.keys[side], key), append(o.blank[side], blank)
		}
	}
	how := s.options.How
	for l := range o.keys[spec.Left] {
		used := o.used(o.partners(spec.Left, l))
		for _, r := range used {
			if how != spec.AntiJoin {
				o.pairs = append(o.pairs, [2]int{l, r})
			}
		}
		if len(used) == 0 && (how == spec.LeftJoin || how == spec.FullJoin || how == spec.AntiJoin) {
			o.pairs = append(o.pairs, [2]int{l, -1})
		}
	}
	for r := range o.keys[spec.Right] {
		twins := o.having(spec.Right, spec.Right, r)
		if (how == spec.RightJoin || how == spec.FullJoin) && o.partners(spec.Right, r) == nil && (twins == nil || slices.Contains(o.used(twins), r)) {
			o.pairs = append(o.pairs, [2]int{-1, r})
		}
	}
	if s.options.Order == spec.KeyOrder {
		key := func(pair [2]int) string {
			if pair[0] < 0 {
				return o.keys[1][pair[1]]
			}
			return o.keys[0][pair[0]]
		}
		slices.SortStableFunc(o.pairs, func(a, b [2]int) int {
			return cmp.Or(keys.Reducer([]byte(key(a)), reducers)-keys.Reducer([]byte(key(b)), reducers), strings.Compare(key(a), key(b)))
		})
	}
	return o
}

func (s *sample) key(row []string, columns []int) (key string, blank bool) {
	var parts []string
	for _, column := range columns {
		part := row[column]
		if !slices.Contains(s.options.Keys, spec.Exact) {
			part = norm.NFC.String(strings.TrimSpace(part))
		}
		if slices.Contains(s.options.Keys, spec.IgnoreCase) {
			part = strings.ToLower(part)
		}
		parts = append(parts, part)
	}
	if blank = slices.Contains(parts, ""); blank && !s.options.MatchBlank {
		return "", true
	}
	return strings.Join(parts, "\x00"), blank
}

// having lists the rows of a side whose key matches that of a given row.
func (o *oracle) having(side, of spec.Side, row int) (rows []int) {
	for i, key := range o.keys[side] {
		if key == o.keys[of][row] && (key != "" || o.options.MatchBlank) {
			rows = append(rows, i)
		}
	}
	return rows
}

func (o *oracle) partners(side spec.Side, row int) []int { return o.having(side.Other(), side, row) }

func (o *oracle) used(rights []int) []int {
	switch {
	case rights == nil:
	case o.options.Match == spec.MatchLast:
		return rights[len(rights)-1:]
	case o.options.Match == spec.MatchFirst || o.options.How.Filters():
		return rights[:1]
	}
	return rights
}

// columns lists the result's columns as side and index.
func (o *oracle) columns() (columns [][2]int) {
	for _, ref := range o.options.Select {
		side, position, _ := strings.Cut(ref, ".")
		column, _ := strconv.Atoi(position)
		columns = append(columns, [2]int{map[string]int{"right": 1}[side], column - 1})
	}
	for side, t := range o.tables {
		for column := range t.names {
			if o.options.Select == nil && (side == 0 || !o.options.How.Filters() && !slices.Contains(t.key, column)) {
				columns = append(columns, [2]int{side, column})
			}
		}
	}
	return columns
}

func (o *oracle) cells(pair [2]int) (cells []string) {
	for _, c := range o.columns() {
		cells = append(cells, o.cell(pair, c[0], c[1]))
	}
	return cells
}

func (o *oracle) cell(pair [2]int, side, column int) string {
	if pair[side] >= 0 {
		return o.tables[side].rows[pair[side]][column]
	}
	if part := slices.Index(o.tables[0].key, column); side == 0 && part >= 0 {
		return o.tables[1].rows[pair[1]][o.tables[1].key[part]]
	}
	return *o.options.Null
}

func (o *oracle) rows() (rows [][]string) {
	for _, pair := range o.pairs {
		rows = append(rows, o.cells(pair))
	}
	return rows
}

func (o *oracle) header() [][]string {
	if o.options.Left.NoHeader && o.options.Right.NoHeader {
		return nil
	}
	columns := o.columns()
	names := make([]string, len(columns))
	for side, t := range o.tables {
		for i, c := range columns {
			if c[0] == side {
				name := t.names[c[1]]
				for side == 1 && slices.Contains(names, name) {
					name += "_right"
				}
				names[i] = name
			}
		}
	}
	return [][]string{names}
}

func (o *oracle) csv() string { return delimited(append(o.header(), o.rows()...), ",") }

func delimited(rows [][]string, separator string) string {
	var text strings.Builder
	for _, row := range rows {
		cells := slices.Clone(row)
		for i, cell := range cells {
			if strings.ContainsAny(cell, "\"\r\n"+separator) || len(row) == 1 && cell == "" {
				cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
		}
		text.WriteString(strings.Join(cells, separator) + "\n")
	}
	return text.String()
}

func (o *oracle) counts(side spec.Side) report.Table {
	counts := report.Table{Name: side.String(), Rows: int64(len(o.keys[side]))}
	for row := range o.keys[side] {
		if o.partners(side, row) != nil {
			counts.Matched++
		} else {
			counts.Unmatched++
		}
		if o.blank[side][row] {
			counts.BlankKeys++
		}
		if twins := o.having(side, side, row); len(twins) > 1 && twins[0] == row {
			counts.RepeatedKeys++
		}
	}
	return counts
}

// counters gives those that count records.
func (o *oracle) counters(plan report.Plan) report.Counters {
	all, results := slices.Concat(o.keys[0], o.keys[1]), int64(len(o.pairs))
	if plan.Strategy == spec.MapSide {
		return report.Counters{MapInputRecords: int64(len(o.keys[0])), MapOutputRecords: results}
	}
	shuffled := int64(len(all))
	for _, key := range o.keys[spec.Right] {
		if slices.Contains(plan.HotKeys, keys.Show(key)) {
			shuffled += int64(plan.Reducers - 1)
		}
	}
	slices.Sort(all)
	return report.Counters{MapInputRecords: int64(len(all)), MapOutputRecords: shuffled, ReduceInputRecords: shuffled,
		ReduceInputGroups: int64(len(slices.Compact(all))), ReduceOutputRecords: results}
}

// warnings counts those that the join must give.
func (o *oracle) warnings() int {
	count, matchedPairs := 0, 0
	for _, t := range o.tables {
		if t.looksMerged {
			count++
		}
	}
	for _, pair := range o.pairs {
		if pair[0] >= 0 && pair[1] >= 0 {
			matchedPairs++
		}
	}
	if o.options.Match == "" && o.options.How != spec.RightJoin && int64(matchedPairs) > o.counts(spec.Left).Matched {
		count++
	}
	return count
}
