package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

var (
	joinKinds = []spec.Kind{spec.InnerJoin, spec.LeftJoin, spec.RightJoin, spec.FullJoin, spec.SemiJoin, spec.AntiJoin}
	oddKeys   = []string{"", " ", "a", " a ", "A", "ab", "b", "Aa", "BB", "é", "e\u0301", "x,y", `q"`, "l1\nl2", "北京", "a long key, over a word"}
	oddText   = []string{"", "", "007", " x ", "a,b", `"`, `"Big" Jo`, "1,2\n3,4\n", "\r\n", "\r", "ü;|\t", strings.Repeat("long ", 20)}
)

// sampleTable is a random table, and the files that hold it.
type sampleTable struct {
	names []string
	key   []int
	rows  [][]string
	lines []int64
	files []string
	// looksMerged says that, by chance, each line of some row has the tabs or bars of a whole row.
	looksMerged bool
}

// sample is a random join.
type sample struct {
	*rand.Rand
	seed    uint64
	tables  [2]sampleTable
	options spec.Options
}

func pick[T any](s *sample, choices ...T) T { return choices[s.IntN(len(choices))] }

func newSample(seed uint64, maxRows int) *sample {
	s := &sample{Rand: rand.New(rand.NewPCG(seed, 2)), seed: seed}
	s.chooseOptions()
	parts, variety, hot := pick(s, 1, 1, 2, 3), 1+s.IntN(maxRows), pick(s, "", "a", "hot")
	key := func() string {
		return pick(s, hot, pick(s, oddKeys...), fmt.Sprint("k", s.IntN(variety)), fmt.Sprint("k", s.IntN(variety)/parts/parts))
	}
	for _, side := range spec.Sides {
		s.fill(side, parts, s.IntN(maxRows+1), key)
		s.write(side)
	}
	for part := range parts {
		s.options.On = append(s.options.On, spec.KeyPair{Left: fmt.Sprint(s.tables[0].key[part] + 1), Right: fmt.Sprint(s.tables[1].key[part] + 1)})
	}
	for range pick(s, 0, 0, 1, 4) {
		side := pick(s, spec.Left, spec.Right)
		if s.options.How.Filters() {
			side = spec.Left
		}
		s.options.Select = append(s.options.Select, fmt.Sprintf("%s.%d", side, 1+s.IntN(len(s.tables[side].names))))
	}
	return s
}

func (s *sample) chooseOptions() {
	for {
		s.options = spec.Options{
			How:        pick(s, joinKinds...),
			Match:      pick(s, "", spec.MatchAll, spec.MatchFirst, spec.MatchLast),
			Strategy:   pick(s, spec.Auto, spec.MapSide, spec.ReduceSide),
			Order:      pick(s, spec.InputOrder, spec.InputOrder, spec.KeyOrder),
			Skew:       pick(s, spec.SkewAuto, spec.SkewSpread, spec.SkewKeep),
			Keys:       pick(s, nil, nil, []spec.Rule{spec.Exact}, []spec.Rule{spec.IgnoreCase}),
			Null:       new(pick(s, "", "null", `n,"a`)),
			MatchBlank: s.IntN(3) == 0,
			Mappers:    s.IntN(5),
			Reducers:   pick(s, 0, 0, 1, 2, 3, 7, 40),
			SplitSize:  pick[int64](s, 0, 0, 100, 300, 1000),
		}
		if _, err := s.options.Resolved(); err == nil {
			return
		}
	}
}

func (s *sample) fill(side spec.Side, parts, rows int, key func() string) {
	t, width := &s.tables[side], parts+s.IntN(4)
	t.key = s.Perm(width)[:parts]
	// Without a header, only a full last column shows the width.
	numbered := !slices.Contains(t.key, width-1)
	noHeader := numbered && rows > 0 && s.IntN(3) == 0
	*s.options.Reading(side) = spec.Reading{Separator: pick(s, ",", ",", ";", "\t", "|"), Skip: new(0), SkipLast: new(0), NoHeader: noHeader}
	for column := range width {
		t.names = append(t.names, fmt.Sprint(map[bool]string{false: "c", true: "column_"}[noHeader], column+1))
	}
	for i := range rows {
		row := make([]string, width)
		for column := range row {
			if row[column] = pick(s, oddText...); slices.Contains(t.key, column) {
				row[column] = key()
			}
		}
		if numbered {
			row[width-1] = fmt.Sprint(side, i)
		}
		t.rows = append(t.rows, row)
	}
}

func (s *sample) write(side spec.Side) {
	t, reading := &s.tables[side], s.options.Reading(side)
	line := func(row []string) string {
		cells := slices.Clone(row)
		for i, cell := range cells {
			if strings.ContainsAny(cell, "\"\r\n"+reading.Separator) || strings.TrimSpace(strings.Join(row, "")) == "" || s.IntN(10) == 0 {
				cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
		}
		return strings.Join(cells, reading.Separator) + pick(s, "\n", "\n", "\n", "\r\n", "\r", "\n\n")
	}
	rows := t.rows
	for files := pick(s, 1, 1, 3); files > 0; files-- {
		text, count := "", len(rows)
		if !reading.NoHeader {
			text = line(t.names)
		}
		if files > 1 {
			count = s.IntN(count + 1)
		}
		for _, row := range rows[:count] {
			t.lines = append(t.lines, scan.CountLines([]byte(text))+1)
			text += line(row)
			cells := strings.Join(row, reading.Separator)
			if breaks := int(scan.CountLines([]byte(cells))); breaks > 0 && len(row) > 1 && strings.Contains("\t|", reading.Separator) {
				t.looksMerged = t.looksMerged || strings.Count(cells, reading.Separator) == (breaks+1)*(len(row)-1)
			}
		}
		if rows = rows[count:]; s.IntN(3) == 0 {
			text = strings.TrimRight(text, "\r\n")
		}
		t.files = append(t.files, text)
	}
}

func (s *sample) job(r *rig) engine.Job {
	return engine.Job{Left: r.table("left", s.tables[0].files...), Right: r.table("right", s.tables[1].files...), Options: s.options}
}

func (s *sample) String() string {
	return fmt.Sprintf("seed %d (%s)", s.seed, strings.Join(s.options.Args(), " "))
}
