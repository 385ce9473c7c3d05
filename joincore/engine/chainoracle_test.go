package engine_test

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// relation is a table in memory.
type relation struct {
	names      []string
	rows       [][]string
	headerless bool
}

func (t relation) find(ref string) int {
	if position, err := strconv.Atoi(ref); err == nil {
		return position - 1
	}
	return slices.Index(t.names, ref)
}

func (t relation) column(ref string) []string {
	cells, column := make([]string, len(t.rows)), t.find(ref)
	for i, row := range t.rows {
		cells[i] = row[column]
	}
	return cells
}

func (t relation) count() int64 { return int64(len(t.rows)) }

func (t relation) csv() string {
	if t.headerless {
		return delimited(t.rows, ",")
	}
	return delimited(append([][]string{t.names}, t.rows...), ",")
}

func (t relation) where(tests []spec.Test) relation {
	t.rows = slices.DeleteFunc(slices.Clone(t.rows), func(row []string) bool {
		return slices.ContainsFunc(tests, func(test spec.Test) bool { return !passes(row[t.find(test.Column)], test) })
	})
	return t
}

func (t relation) kept(refs []string) relation {
	kept := relation{rows: make([][]string, len(t.rows)), headerless: t.headerless}
	for _, ref := range refs {
		kept.names = append(kept.names, t.names[t.find(ref)])
		for i, cell := range t.column(ref) {
			kept.rows[i] = append(kept.rows[i], cell)
		}
	}
	return kept
}

func (t relation) combined(combinations []spec.Combination) relation {
	t.rows = slices.Clone(t.rows)
	for _, combination := range combinations {
		for i, row := range t.rows {
			var parts []string
			for _, ref := range combination.Columns {
				parts = append(parts, strings.TrimSpace(row[t.find(ref)]))
			}
			t.rows[i] = append(slices.Clip(row), strings.Join(slices.DeleteFunc(parts, isBlank), " "))
		}
		t.names = append(slices.Clip(t.names), combination.Name)
	}
	return t
}

// joinOracle is one join by nested loops. kept has each side's rows that passed their tests.
type joinOracle struct {
	*oracle
	kept [2]relation
}

func newJoinOracle(inputs [2]relation, options spec.Options, reducers int) joinOracle {
	s, kept := &sample{options: options}, inputs
	for _, side := range spec.Sides {
		kept[side] = inputs[side].where(options.InputTests(side))
		wide := kept[side].combined(options.Combinations(side))
		s.tables[side].rows = wide.rows
		for _, pair := range options.On {
			s.tables[side].key = append(s.tables[side].key, wide.find(pair.Of(side)))
		}
	}
	return joinOracle{newOracle(s, reducers), kept}
}

func (j joinOracle) unmatched(side spec.Side) relation {
	t := j.kept[side]
	t.rows = nil
	for i, row := range j.kept[side].rows {
		if j.partners(side, i) == nil {
			t.rows = append(t.rows, row)
		}
	}
	return t
}

// selected lists the result's columns as side and index.
func (j joinOracle) selected() (columns [][2]int) {
	selectors := j.options.Select
	if selectors == nil {
		selectors = []string{"left.*", "right.*"}
	}
	for _, selector := range selectors {
		name, ref, _ := strings.Cut(selector, ".")
		side := slices.Index([]string{"left", "right"}, name)
		for column := range j.kept[side].names {
			byDefault := side == 0 || !j.options.How.Filters() && !j.repeatsLeftKey(column)
			if ref == "*" && byDefault || column == j.kept[side].find(ref) {
				columns = append(columns, [2]int{side, column})
			}
		}
	}
	return columns
}

// repeatsLeftKey is false for the partner of a hidden column, if a right-only row would then have no key.
func (j joinOracle) repeatsLeftKey(column int) bool {
	for part, right := range j.tables[1].key {
		isHidden := j.tables[0].key[part] >= len(j.kept[0].names)
		if right == column && (!isHidden || !j.options.How.KeepsUnmatched(spec.Right)) {
			return true
		}
	}
	return false
}

// names are those before any renaming.
func (j joinOracle) names() []string {
	columns := j.selected()
	names := make([]string, len(columns))
	for side, prefix := range []string{"", j.options.RightPrefix} {
		for i, c := range columns {
			if c[0] != side {
				continue
			}
			name := prefix + j.kept[side].names[c[1]]
			for side == 1 && slices.Contains(names, name) {
				name += "_right"
			}
			names[i] = name
		}
	}
	return names
}

func (j joinOracle) joined() relation {
	o, columns, before := &j.options, j.selected(), relation{names: j.names()}
	t := relation{names: j.names(), headerless: j.kept[0].headerless && j.kept[1].headerless && o.RightPrefix == "" && o.Rename == nil}
	for _, renaming := range o.Rename {
		t.names[before.find(renaming.From)] = renaming.To
	}
	if o.Status != "" {
		t.names = append(t.names, o.Status)
	}
	for _, pair := range j.pairs {
		var row []string
		for _, c := range columns {
			row = append(row, j.cell(pair, c[0], c[1]))
		}
		if o.Status != "" {
			row = append(row, statusOf(pair))
		}
		t.rows = append(t.rows, row)
	}
	return t
}

func statusOf(pair [2]int) string {
	return []string{"both", "right_only", "left_only"}[1+slices.Index(pair[:], -1)]
}

// groups splits the rows in order of first appearance. Cells are alike if key makes the same of them.
func (t relation) groups(by []string, key func(string) string) []relation {
	if len(by) == 0 {
		return []relation{t}
	}
	var groups []relation
	places := map[string]int{}
	for _, row := range t.rows {
		name := ""
		for _, ref := range by {
			name += key(row[t.find(ref)]) + "\x00"
		}
		if _, seen := places[name]; !seen {
			places[name], groups = len(groups), append(groups, relation{names: t.names})
		}
		groups[places[name]].rows = append(groups[places[name]].rows, row)
	}
	return groups
}

// totalled has ok false if text stops the job.
func (t relation) totalled(by []string, totals []spec.Total) (result relation, ok bool) {
	result.headerless = t.headerless
	for _, ref := range by {
		result.names = append(result.names, t.names[t.find(ref)])
	}
	for _, total := range totals {
		name := "count"
		if total.Op != spec.Count {
			name = fmt.Sprintf("%s_%s", total.Op, t.names[t.find(total.Column)])
		}
		result.names = append(result.names, name)
	}
	for _, group := range t.groups(by, defaultKey) {
		var row []string
		for _, ref := range by {
			row = append(row, group.rows[0][t.find(ref)])
		}
		for _, total := range totals {
			cells := group.column(cmp.Or(total.Column, "1"))
			figure, ok := totalOf(total.Op, cells)
			if (total.Op == spec.Min || total.Op == spec.Max) && kindOf(t.column(total.Column)...) == report.Instants {
				figure, ok = extremeDate(total.Op, cells), true
			}
			if !ok {
				return result, false
			}
			row = append(row, figure)
		}
		result.rows = append(result.rows, row)
	}
	return result, true
}

// sorted sorts stably by each key, the last first.
func (t relation) sorted(by []spec.SortKey) relation {
	t.rows = slices.Clone(t.rows)
	for _, key := range slices.Backward(by) {
		cells, column := t.column(key.Column), t.find(key.Column)
		kind, values := kindOf(cells...), map[string]*big.Rat{}
		for _, cell := range cells {
			values[cell] = readAs(kind, cell)
		}
		slices.SortStableFunc(t.rows, func(first, second []string) int {
			a, b := first[column], second[column]
			if isBlank(a) || isBlank(b) {
				return len(strings.TrimSpace(b)) - len(strings.TrimSpace(a))
			}
			if key.Descending {
				a, b = b, a
			}
			if kind == report.Text {
				return compareTexts(a, b)
			}
			return values[a].Cmp(values[b])
		})
	}
	return t
}
