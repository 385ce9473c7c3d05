package engine_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// matchOracle is a matchSample joined by nested loops.
type matchOracle struct {
	*matchSample
	// partners has those of each left row, and used the ones that the choice of match leaves.
	partners, used [][]int
	// pairs lists the result by row numbers. -1 is a missing partner.
	pairs [][2]int
}

func newMatchOracle(m *matchSample) *matchOracle {
	o := &matchOracle{matchSample: m}
	for left := range m.rows[spec.Left] {
		o.partners = append(o.partners, o.best(left))
	}
	if o.pairsOff() {
		o.pairOff()
	}
	o.listPairs()
	return o
}

func (o *matchOracle) listPairs() {
	m, how := o.matchSample, o.choices.How
	o.used = nil
	o.pairs = nil
	for left, partners := range o.partners {
		o.used = append(o.used, o.usedOf(partners))
		if how.Filters() {
			o.used[left] = o.used[left][:min(len(o.used[left]), 1)]
		}
		for _, right := range o.used[left] {
			o.add(left, right, how != spec.AntiJoin)
		}
		o.add(left, -1, len(partners) == 0 && slices.Contains([]spec.Kind{spec.LeftJoin, spec.FullJoin, spec.AntiJoin, spec.Compare}, how))
	}
	for right := range m.rows[spec.Right] {
		twins := o.twins(spec.Right, right)
		isUsed := twins == nil || o.pairsOff() || slices.Contains(o.narrowed(twins), right)
		o.add(-1, right, isUsed && !o.isMatched(spec.Right, right) && slices.Contains([]spec.Kind{spec.RightJoin, spec.FullJoin, spec.Compare}, how))
	}
}

// usedOf narrows a left row's partners. Each key of a text is narrowed by itself.
func (o *matchOracle) usedOf(partners []int) (used []int) {
	if !o.choices.EachKey || o.pairsOff() {
		return o.narrowed(partners)
	}
	for _, right := range partners {
		if slices.Contains(o.narrowed(o.twins(spec.Right, right)), right) {
			used = append(used, right)
		}
	}
	return used
}

func (o *matchOracle) pairsOff() bool {
	return o.choices.Match == spec.MatchOnce || o.choices.How == spec.Compare
}

func (o *matchOracle) add(left, right int, isWritten bool) {
	if pair := [2]int{left, right}; isWritten && (o.choices.How != spec.Compare || o.isNews(pair)) {
		o.pairs = append(o.pairs, pair)
	}
}

func (o *matchOracle) isBlank(side spec.Side, number int) bool {
	return slices.Contains(o.rows[side][number].equal, "") || o.lacksValue(side, number)
}

func (o *matchOracle) lacksValue(side spec.Side, number int) bool {
	points := o.rows[side][number].points
	isRange := o.kind.HasRanges() && len(points) == 2
	return !isRange && slices.ContainsFunc(points, func(p point) bool { return p.isBlank })
}

func (o *matchOracle) canMatch(side spec.Side, number int) bool {
	return !o.isBlank(side, number) || (o.choices.MatchBlank || o.choices.How == spec.Compare) && !o.lacksValue(side, number)
}

// rank orders the right rows that suit a left one. Those with the least are its partners. It is nil for one that does not suit.
func (o *matchOracle) rank(left, right int) []int64 {
	l, r := o.rows[spec.Left][left], o.rows[spec.Right][right]
	if !slices.Equal(l.equal, r.equal) || !o.canMatch(spec.Left, left) || !o.canMatch(spec.Right, right) {
		return nil
	}
	switch o.kind {
	case spec.NearestValue:
		return o.rankOfValue(l.points[0].value, r.points[0].value)
	case spec.InText:
		return rankInText(l.points[0].text, r.points[0].text)
	case spec.InRange:
		if low, high := o.ends(r); l.points[0].value < low || l.points[0].value >= high {
			return nil
		}
	case spec.Overlapping:
		from, to := o.ends(l)
		if low, high := o.ends(r); max(from, low) >= min(to, high) {
			return nil
		}
	case spec.NearestPlace:
		length := kilometres(l, r)
		if o.limit >= 0 && length > float64(o.limit)+1e-7 {
			return nil
		}
		return []int64{int64(math.Round(length * 1e4))}
	}
	return []int64{0}
}

// kilometres is Vincenty's formula for a sphere.
func kilometres(a, b matchRow) float64 {
	radians := func(p point) float64 { return float64(p.value) * math.Pi / 180 }
	sinA, cosA := math.Sincos(radians(a.points[0]))
	sinB, cosB := math.Sincos(radians(b.points[0]))
	sinGap, cosGap := math.Sincos(radians(b.points[1]) - radians(a.points[1]))
	return 6371.0088 * math.Atan2(math.Hypot(cosB*sinGap, cosA*sinB-sinA*cosB*cosGap), sinA*sinB+cosA*cosB*cosGap)
}

func (o *matchOracle) rankOfValue(left, right int64) []int64 {
	distance, direction := max(left-right, right-left), cmp.Or(o.choices.Direction, spec.Before)
	if direction == spec.Before && right > left || direction == spec.After && right < left || o.limit >= 0 && distance > o.limit {
		return nil
	}
	if distance == 0 && o.choices.ExcludeEqual {
		return nil
	}
	return []int64{distance, right}
}

// ends gives the least value in a range, and the least above it.
func (o *matchOracle) ends(row matchRow) (low, high int64) {
	from, to := row.points[0], row.points[1]
	low, high = from.value, to.value
	if from.isBlank {
		low = math.MinInt64
	}
	switch {
	case to.isBlank:
		return low, math.MaxInt64
	case o.choices.ExcludeHigh:
		return low, high
	case to.isWhole:
		return low, high + secondsInDay
	}
	return low, high + 1
}

func rankInText(text, key string) []int64 {
	if places := placesInText(text, key); places != nil {
		return []int64{-int64(utf8.RuneCountInString(key)), int64(places[0])}
	}
	return nil
}

// eachKey lists the right rows whose key stands in a left text where no longer one overlaps it, in the text's order.
func (o *matchOracle) eachKey(left int) (rights []int) {
	type spot struct{ start, end, characters, right int }
	var spots []spot
	for right, row := range o.rows[spec.Right] {
		if key := row.points[0].text; o.rank(left, right) != nil {
			for _, at := range placesInText(o.rows[spec.Left][left].points[0].text, key) {
				spots = append(spots, spot{at, at + len(key), utf8.RuneCountInString(key), right})
			}
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return a.start - b.start })
	for _, own := range spots {
		hides := func(s spot) bool { return s.characters > own.characters && s.start < own.end && own.start < s.end }
		if !slices.ContainsFunc(spots, hides) && !slices.Contains(rights, own.right) {
			rights = append(rights, own.right)
		}
	}
	return rights
}

func placesInText(text, key string) (places []int) {
	runsOn := func(outer, inner rune) bool {
		return (unicode.IsLetter(outer) || unicode.IsDigit(outer)) && !unicode.Is(unicode.Han, outer) && !unicode.Is(unicode.Han, inner)
	}
	first, _ := utf8.DecodeRuneInString(key)
	last, _ := utf8.DecodeLastRuneInString(key)
	for at := range text {
		rest, stands := strings.CutPrefix(text[at:], key)
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(rest)
		if stands && !runsOn(before, first) && !runsOn(after, last) {
			places = append(places, at)
		}
	}
	return places
}

func (o *matchOracle) best(left int) (rights []int) {
	if o.choices.EachKey {
		return o.eachKey(left)
	}
	var least []int64
	for right := range o.rows[spec.Right] {
		switch rank := o.rank(left, right); {
		case rank == nil:
		case least == nil || slices.Compare(rank, least) < 0:
			least, rights = rank, []int{right}
		case slices.Equal(rank, least):
			rights = append(rights, right)
		}
	}
	return rights
}

// pairOff goes through all possible pairs, the closest first and then in file order, and takes each whose rows are both free.
func (o *matchOracle) pairOff() {
	if o.choices.EachKey {
		o.pairOffKeys()
		return
	}
	var offers [][]int64
	for left, partners := range o.partners {
		for right := range o.rows[spec.Right] {
			if rank := o.rank(left, right); (o.kind == spec.NearestValue || o.kind == spec.NearestPlace) && rank != nil {
				offers = append(offers, []int64{rank[0], int64(left), int64(right)})
			} else if slices.Contains(partners, right) {
				offers = append(offers, []int64{o.rankOfVersion(left, right), int64(left), int64(right)})
			}
		}
	}
	slices.SortFunc(offers, slices.Compare)
	clear(o.partners)
	taken := map[int64]bool{}
	for _, offer := range offers {
		if left, right := offer[1], offer[2]; o.partners[left] == nil && !taken[right] {
			o.partners[left], taken[right] = []int{int(right)}, true
		}
	}
}

// pairOffKeys gives each key of a text its first free row.
func (o *matchOracle) pairOffKeys() {
	isTaken := map[int]bool{}
	for left, partners := range o.partners {
		o.partners[left] = nil
		for _, right := range partners {
			hasKey := func(had int) bool { return slices.Contains(o.twins(spec.Right, right), had) }
			if !isTaken[right] && !slices.ContainsFunc(o.partners[left], hasKey) {
				isTaken[right] = true
				o.partners[left] = append(o.partners[left], right)
			}
		}
	}
}

// mostPairs is the size of a maximum matching, by Kuhn's method.
func (o *matchOracle) mostPairs() (count int64) {
	mates := map[int]int{}
	var seek func(left int, seen map[int]bool) bool
	seek = func(left int, seen map[int]bool) bool {
		for right := range o.rows[spec.Right] {
			if seen[right] || o.rank(left, right) == nil {
				continue
			}
			seen[right] = true
			if mate, isTaken := mates[right]; !isTaken || seek(mate, seen) {
				mates[right] = left
				return true
			}
		}
		return false
	}
	for left := range o.rows[spec.Left] {
		if seek(left, map[int]bool{}) {
			count++
		}
	}
	return count
}

// rankOfVersion puts the rows that a comparison by equal keys finds the same before the others.
func (o *matchOracle) rankOfVersion(left, right int) int64 {
	if o.choices.How == spec.Compare && o.kind == "" && o.changes([2]int{left, right}) == nil {
		return 0
	}
	return 1
}

func (o *matchOracle) narrowed(rights []int) []int {
	return (&oracle{sample: &sample{options: o.choices}}).used(rights)
}

func (o *matchOracle) isMatched(side spec.Side, number int) bool {
	if side == spec.Left {
		return o.partners[number] != nil
	}
	return slices.ContainsFunc(o.partners, func(rights []int) bool {
		switch chosen := o.narrowed(rights); {
		case o.choices.How.Filters() && cmp.Or(o.choices.Match, spec.MatchAll) == spec.MatchAll:
		case o.kind.HasRanges():
			rights = chosen
		case o.kind == spec.NearestPlace && len(chosen) == 1 && len(rights) > 1:
			rights = o.twins(spec.Right, chosen[0])
		}
		return slices.Contains(rights, number)
	})
}

// twins lists the rows of a side that have the same key and the same values as one of them.
func (o *matchOracle) twins(side spec.Side, number int) (rows []int) {
	meaning := func(row matchRow) (points []point) {
		for i, p := range row.points {
			p.isWhole = p.isWhole && i == 1 && !o.choices.ExcludeHigh
			points = append(points, p)
		}
		return points
	}
	own := o.rows[side][number]
	for i, row := range o.rows[side] {
		if o.canMatch(side, number) && slices.Equal(row.equal, own.equal) && slices.Equal(meaning(row), meaning(own)) {
			rows = append(rows, i)
		}
	}
	return rows
}

// repeatsFrom lists the rows of a repeated key, given its first. Under a condition, no left key counts as repeated.
func (o *matchOracle) repeatsFrom(side spec.Side, number int) []int {
	if twins := o.twins(side, number); len(twins) > 1 && twins[0] == number && (side == spec.Right || o.kind == "") {
		return twins
	}
	return nil
}

// keyOf is nil for a result row whose key can match nothing.
func (o *matchOracle) keyOf(pair [2]int) []string {
	side := spec.Left
	if pair[side] < 0 {
		side = spec.Right
	}
	if !o.canMatch(side, pair[side]) {
		return nil
	}
	return o.rows[side][pair[side]].equal
}

func (o *matchOracle) counts(side spec.Side) report.Table {
	counts := report.Table{Rows: int64(len(o.rows[side]))}
	for number := range o.rows[side] {
		if o.isMatched(side, number) {
			counts.Matched++
		}
		if o.isBlank(side, number) {
			counts.BlankKeys++
		}
		if o.repeatsFrom(side, number) != nil {
			counts.RepeatedKeys++
		}
	}
	counts.Unmatched = counts.Rows - counts.Matched
	return counts
}

func (o *matchOracle) picked(side spec.Side, isPicked func(number int) bool) relation {
	t := relation{names: o.names[side]}
	for number, row := range o.rows[side] {
		if isPicked(number) {
			t.rows = append(t.rows, row.cells)
		}
	}
	return t
}

// changes names the columns in which the rows of a pair differ.
func (o *matchOracle) changes(pair [2]int) (names []string) {
	for _, name := range []string{"note", "size"} {
		cell := func(side spec.Side) string {
			return defaultKey(o.rows[side][pair[side]].cells[slices.Index(o.names[side], name)])
		}
		if !slices.Contains(pair[:], -1) && !slices.Contains(o.choices.Ignore, name) && cell(spec.Left) != cell(spec.Right) {
			names = append(names, name)
		}
	}
	return names
}

func (o *matchOracle) isNews(pair [2]int) bool {
	if o.choices.Changed != "" {
		return slices.Contains(o.changes(pair), o.choices.Changed)
	}
	return slices.Contains(pair[:], -1) || o.changes(pair) != nil
}

// comparison counts the added, removed, changed and same rows, and then the changes of each compared column.
func (o *matchOracle) comparison() string {
	byColumn, changed := map[string]int64{"note": 0, "size": 0}, int64(0)
	for left, partners := range o.partners {
		for _, right := range partners {
			names := o.changes([2]int{left, right})
			changed += int64(min(len(names), 1))
			for _, name := range names {
				byColumn[name]++
			}
		}
	}
	for _, name := range o.choices.Ignore {
		delete(byColumn, name)
	}
	old := o.counts(spec.Left)
	return fmt.Sprint(o.counts(spec.Right).Unmatched, old.Unmatched, changed, old.Matched-changed, byColumn)
}

func (o *matchOracle) joined() relation {
	t := relation{names: slices.Clone(o.names[spec.Left])}
	for _, name := range o.names[spec.Right][len(o.choices.On):] {
		if slices.Contains(t.names, name) {
			name += "_right"
		}
		if !o.choices.How.Filters() {
			t.names = append(t.names, name)
		}
	}
	if o.choices.How == spec.Compare {
		t.names = slices.Insert(t.names, 0, "change", "changed_columns")
	}
	if o.hasDistance() {
		t.names = append(t.names, "distance_km")
	}
	if o.choices.Status != "" {
		t.names = append(t.names, o.choices.Status)
	}
	for _, pair := range o.pairs {
		t.rows = append(t.rows, o.cells(pair))
	}
	return t
}

func (o *matchOracle) cells(pair [2]int) (cells []string) {
	var halves [2][]string
	for side, number := range pair {
		if halves[side] = slices.Repeat([]string{*o.choices.Null}, len(o.names[side])); number >= 0 {
			halves[side] = o.rows[side][number].cells
		}
	}
	keys := len(o.choices.On)
	if pair[spec.Left] < 0 {
		copy(halves[spec.Left], halves[spec.Right][:keys])
	}
	if o.choices.How == spec.Compare {
		change := map[string]string{"both": "changed", "left_only": "removed", "right_only": "added"}[statusOf(pair)]
		cells = []string{change, strings.Join(o.changes(pair), "; ")}
	}
	if cells = append(cells, halves[spec.Left]...); !o.choices.How.Filters() {
		cells = append(cells, halves[spec.Right][keys:]...)
	}
	if o.hasDistance() && slices.Contains(pair[:], -1) {
		cells = append(cells, "")
	} else if o.hasDistance() {
		cells = append(cells, fmt.Sprintf("%.3f", kilometres(o.rows[spec.Left][pair[spec.Left]], o.rows[spec.Right][pair[spec.Right]])))
	}
	if o.choices.Status != "" {
		cells = append(cells, statusOf(pair))
	}
	return cells
}

func (o *matchOracle) hasDistance() bool {
	return o.kind == spec.NearestPlace && !o.choices.How.Filters()
}
