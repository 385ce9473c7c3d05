package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// point is what a cell of a condition means. The oracle reads only this, never the cell.
type point struct {
	// value counts hundredths, seconds or degrees.
	value            int64
	isBlank, isWhole bool
	// hasZone says that an instant names one, and hasOffset that it is five hours behind.
	hasZone, hasOffset bool
	// text is a searched cell or a sought key, in the letter case that the rules leave it.
	text string
}

// matchRow is one row, with what its cells mean.
type matchRow struct {
	equal  []string
	points []point
	cells  []string
}

// matchSample is a random join that has a condition, pairs rows off or compares two versions.
// A table has its equal keys, the condition's columns, and then "note", "size" and a column of row numbers.
type matchSample struct {
	*sample
	kind        spec.ConditionKind
	areInstants bool
	// Values are origin and a multiple of step below spread. limit is -1 without one.
	origin, step, spread, limit int64
	names                       [2][]string
	rows                        [2][]matchRow
	// choices are those of the step under test.
	choices spec.Options
	// tags, if set, is joined to the left table in a step of its own. It has the tag of some rows, by their number.
	tags map[int]string
}

const secondsInDay = 86400

func newMatchSample(seed uint64, maxRows int) *matchSample {
	m := &matchSample{sample: &sample{Rand: rand.New(rand.NewPCG(seed, 12)), seed: seed}, limit: -1}
	s, o := m.sample, &m.choices
	m.kind = pick(s, spec.NearestValue, spec.NearestValue, spec.NearestValue, spec.InRange, spec.InRange,
		spec.Overlapping, spec.Overlapping, spec.NearestPlace, spec.InText, spec.InText, "")
	o.How = pick(s, append(slices.Clone(joinKinds), spec.Compare)...)
	o.Match = pick(s, "", spec.MatchAll, spec.MatchFirst, spec.MatchLast, spec.MatchOnce)
	if m.kind == "" {
		o.How, o.Match = pick(s, o.How, spec.Compare), spec.MatchOnce
	}
	if o.How == spec.Compare {
		o.Match, o.Ignore = "", pick(s, nil, nil, []string{"size"})
		o.Changed = pick(s, "", "", "", "note")
	}
	o.Keys, o.MatchBlank, o.Null = pick(s, nil, nil, []spec.Rule{spec.IgnoreCase}), m.oneIn(4), new(pick(s, "", "", "null"))
	o.Status = pick(s, "", "", "status")
	for part := range max(m.IntN(3), map[bool]int{true: 1}[m.kind == ""]) {
		name := fmt.Sprint("key", part)
		o.On, m.names = append(o.On, spec.KeyPair{Left: name, Right: name}), [2][]string{append(m.names[0], name), append(m.names[1], name)}
	}
	m.chooseValues(maxRows)
	m.chooseCondition()
	variety := pick(s, 1, 2, 3, 1+maxRows/4)
	for _, side := range spec.Sides {
		m.names[side] = append(m.names[side], "note", "size", side.String()+"_row")
		for number := range m.IntN(maxRows + 1) {
			m.rows[side] = append(m.rows[side], m.newRow(side, number, variety))
		}
	}
	m.countOwnDays()
	if m.oneIn(4) {
		m.addTags()
	}
	return m
}

func (m *matchSample) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *matchSample) chooseValues(maxRows int) {
	s := m.sample
	m.areInstants, m.spread = m.oneIn(2), pick[int64](s, 4, 12, 3*int64(maxRows))
	if m.areInstants {
		m.origin, m.step = pick[int64](s, -2*secondsInDay, 20_000*secondsInDay), pick[int64](s, 1, secondsInDay/4, secondsInDay)
		return
	}
	m.step = pick[int64](s, 1, 25, 100, 33_300)
	m.origin = pick(s, 0, -m.spread/2*m.step, 9e17)
}

func (m *matchSample) chooseCondition() {
	s, o, left := m.sample, &m.choices, "value"
	if m.kind == "" {
		return
	}
	if m.oneIn(6) {
		left, o.LeftCombine = "hidden", []spec.Combination{{Name: "hidden", Columns: []string{"value"}}}
	}
	m.names[spec.Left], m.names[spec.Right] = append(m.names[spec.Left], "value"), append(m.names[spec.Right], "mark")
	switch m.kind {
	case spec.InText:
		o.Contains = spec.KeyPair{Left: left, Right: "mark"}
		o.EachKey = o.How != spec.Compare && m.oneIn(2)
	case spec.Overlapping, spec.NearestPlace:
		m.names = [2][]string{append(m.names[spec.Left], "second"), append(m.names[spec.Right], "end")}
		columns := spec.TwoEach{Left: [2]string{left, "second"}, Right: [2]string{"mark", "end"}}
		if m.kind == spec.Overlapping {
			o.Overlaps = columns
			o.ExcludeHigh = m.oneIn(3)
			break
		}
		o.NearestPlace = columns
		if m.oneIn(2) {
			m.limit = pick[int64](s, 0, 1700, 4000)
			o.Within = spec.Distance(fmt.Sprint(m.limit, "km"))
		}
	case spec.InRange:
		o.Between, o.ExcludeHigh = spec.Range{Value: left, Low: "mark", High: "end"}, m.oneIn(3)
		m.names[spec.Right] = append(m.names[spec.Right], "end")
	default:
		o.Nearest, o.Direction = spec.KeyPair{Left: left, Right: "mark"}, pick(s, "", spec.Before, spec.After, spec.Either, spec.Either)
		o.ExcludeEqual = m.oneIn(3)
		if m.oneIn(2) {
			m.limit = m.Int64N(4)*m.step + pick(s, 0, 0, m.step/2)
			o.Within = m.spellLimit()
		}
	}
}

func (m *matchSample) spellLimit() spec.Distance {
	switch {
	case !m.areInstants:
		return spec.Distance(fmt.Sprintf("%d.%02d", m.limit/100, m.limit%100))
	case m.limit%(secondsInDay/8) == 0:
		return spec.Distance(fmt.Sprint(float64(m.limit)/secondsInDay, "d"))
	}
	return spec.Distance(fmt.Sprint(m.limit, "s"))
}

func (m *matchSample) newRow(side spec.Side, number, variety int) (row matchRow) {
	s := m.sample
	for range m.choices.On {
		key := fmt.Sprint("k", m.IntN(variety))
		cell := pick(s, key, key, key, key, key, key, "k0", "k0", " "+key, strings.ToUpper(key), "k,\"", "")
		row.cells, row.equal = append(row.cells, cell), append(row.equal, m.compared(cell))
	}
	add := func(p point, cell string) { row.points, row.cells = append(row.points, p), append(row.cells, cell) }
	switch at := m.Int64N(m.spread); {
	case m.kind == "":
	case m.kind == spec.InText:
		text := m.phrase([2]int{6, 2}[side])
		add(point{text: m.compared(text), isBlank: isBlank(text)}, text)
	case m.kind == spec.NearestPlace:
		// A coarse grid has many places that are equally far, and reaches the poles and the date line.
		add(m.newDegrees(90 - 15*(at%13)))
		add(m.newDegrees(180 - 15*m.Int64N(min(m.spread, 25))))
	case m.kind == spec.Overlapping || m.kind == spec.InRange && side == spec.Right:
		add(m.newValue(at))
		add(m.newValue(at + pick(s, -1, 0, 1, 1, 2, 5, m.spread)))
	default:
		add(m.newValue(at))
	}
	row.cells = append(row.cells, pick(s, "a", "a", " a", "A", "", "x,\"y\"\nz"), fmt.Sprint(m.IntN(2)), fmt.Sprint(number))
	return row
}

func (m *matchSample) compared(cell string) string {
	if m.choices.Keys != nil {
		return caseless(cell)
	}
	return defaultKey(cell)
}

func (m *matchSample) phrase(mostWords int) string {
	text := ""
	for i := range m.IntN(mostWords + 1) {
		if i > 0 {
			text += pick(m.sample, " ", " ", " ", "-", ", ", "")
		}
		text += pick(m.sample, "a", "b", "ab", "AB", "7", "é", "北", "北京", "#7", fmt.Sprint("n", m.Int64N(m.spread)))
	}
	return text
}

func (m *matchSample) newValue(steps int64) (point, string) {
	s, p := m.sample, point{value: m.origin + steps*m.step}
	if m.oneIn(10) {
		return point{isBlank: true}, pick(s, "", " ")
	}
	if !m.areInstants {
		size := max(p.value, -p.value)
		digits := fmt.Sprintf("%d.%02d", size/100, size%100)
		digits = pick(s, digits, "$"+digits, strings.TrimSuffix(strings.TrimSuffix(digits, "0"), ".0"))
		if p.value < 0 {
			digits = pick(s, "-"+digits, "("+digits+")")
		}
		return p, digits
	}
	moment := time.Unix(p.value, 0).UTC()
	if p.isWhole = p.value%secondsInDay == 0 && !m.oneIn(4); p.isWhole {
		return p, moment.Format(pick(s, time.DateOnly, "2 Jan 2006"))
	}
	cell := pick(s, moment.Format(time.DateTime), moment.Format(time.RFC3339), moment.In(westernZone).Format(time.RFC3339))
	p.hasZone = strings.Contains(cell, "T")
	p.hasOffset = strings.HasSuffix(cell, "-05:00")
	return p, cell
}

func (m *matchSample) newDegrees(degrees int64) (point, string) {
	if m.oneIn(20) {
		return point{isBlank: true}, ""
	}
	return point{value: degrees}, fmt.Sprint(degrees, pick(m.sample, "", ".0", ",000", "°"))
}

var westernZone = time.FixedZone("", -5*3600)

// countOwnDays moves each instant with an offset to its own calendar day, if the other table has only plain dates.
func (m *matchSample) countOwnDays() {
	var hasDates, hasMoments [2]bool
	for side, rows := range m.rows {
		for _, row := range rows {
			for _, p := range row.points {
				hasDates[side] = hasDates[side] || !p.isBlank
				hasMoments[side] = hasMoments[side] || p.hasZone || p.value%secondsInDay != 0
			}
		}
	}
	for side, rows := range m.rows {
		for _, row := range rows {
			for i, p := range row.points {
				if p.hasOffset && hasDates[1-side] && !hasMoments[1-side] {
					year, month, day := time.Unix(p.value, 0).In(westernZone).Date()
					row.points[i].value = time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()
				}
				// The oracle tells keys apart by their points.
				row.points[i].hasZone = false
				row.points[i].hasOffset = false
			}
		}
	}
}

// addTags makes the step under test the second. A blank tag looks like none, so that its mark takes a second run.
func (m *matchSample) addTags() {
	m.tags, m.names[spec.Left] = map[int]string{}, append(m.names[spec.Left], "tag")
	for number := range m.rows[spec.Left] {
		if !m.oneIn(3) {
			m.tags[number] = pick(m.sample, "", "t")
		}
		m.rows[spec.Left][number].cells = append(m.rows[spec.Left][number].cells, m.tags[number])
	}
}

// stepNumber is that of the step under test.
func (m *matchSample) stepNumber() int { return map[bool]int{true: 1}[m.tags != nil] }

func (m *matchSample) input(side spec.Side) relation {
	t := relation{names: m.names[side]}
	for _, row := range m.rows[side] {
		t.rows = append(t.rows, row.cells)
	}
	return t
}

// choosePlan sets options to the job under a new random plan.
func (m *matchSample) choosePlan() {
	asWritten := spec.Reading{Separator: ",", Skip: new(0)}
	for s := m.sample; ; {
		o := m.choices
		if o.Right = asWritten; m.tags != nil {
			o = spec.Options{On: []spec.KeyPair{{Left: "left_row", Right: "left_row"}}, Right: asWritten, Then: []spec.Options{o}}
		}
		o.Left = asWritten
		o.Strategy, o.Skew = pick(s, spec.Auto, spec.MapSide, spec.ReduceSide), pick(s, spec.SkewAuto, spec.SkewSpread, spec.SkewKeep)
		o.Mappers, o.Reducers, o.SplitSize = m.IntN(5), pick(s, 0, 0, 1, 2, 3, 7), pick[int64](s, 0, 0, 100, 300, 1000)
		if _, err := o.Resolved(); err == nil {
			m.options = o
			return
		}
	}
}

func (m *matchSample) job(r *rig) engine.Job {
	left, right := m.input(spec.Left), r.table("right", m.input(spec.Right).csv())
	if m.tags == nil {
		return engine.Job{Left: r.table("left", left.csv()), Right: right, Options: m.options}
	}
	tags := left.kept([]string{"left_row", "tag"})
	tags.rows = slices.DeleteFunc(tags.rows, func(row []string) bool {
		_, isTagged := m.tags[must(strconv.Atoi(row[0]))(r.t)]
		return !isTagged
	})
	return engine.Job{Left: r.table("left", left.kept(left.names[:len(left.names)-1]).csv()), Right: r.table("tags", tags.csv()),
		Then: []engine.Table{right}, Options: m.options}
}
