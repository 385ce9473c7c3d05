package partner

import (
	"bytes"
	"slices"
	"sort"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// ReverseLookup does the opposite of a Table: it holds a few left keys, and the right keys are streamed past it.
// Hints and reasons use it to learn about a few rows without holding the right table.
type ReverseLookup struct {
	rule  Rule
	lefts [][]byte
	found []Neighbourhood
	// sorted has the indexes of lefts in key order. To save time, Add notes a right key only at the left keys next
	// to it, and Finish passes that on to the others.
	sorted []int
	// phrases maps each sequence of words in a left text to the indexes of the lefts that contain it. The empty
	// phrase lists all lefts with the same equal parts.
	phrases     map[phrase][]int
	scratch     []byte
	takesRanges bool
}

type phrase struct{ equal, text string }

// longestPhrase bounds the work for one left text. A ReverseLookup does not find keys of more bytes.
const longestPhrase = 100

// Neighbourhood describes the right keys at and around one left key.
type Neighbourhood struct {
	// Lower is the greatest right key at or below the left key, and Higher is the least above it. For ranges,
	// Lower is an upper end and Higher is a lower end.
	Lower, Higher Neighbour `json:",omitzero"`
	// Matches counts the right rows whose key equals the left key, holds it in its range or occurs in its text.
	// MatchCells has the cells of one such row, but may be nil even if there is one.
	Matches    int64  `json:",omitempty"`
	MatchCells []byte `json:",omitempty"`
	// HasEqual says that some right row has the left key's equal parts.
	HasEqual bool `json:",omitempty"`
}

// Neighbour is a right key, with its cells as a plain row.
type Neighbour struct{ Key, Cells []byte }

// Merge adds what another part of the right table had for the same left key.
func (n *Neighbourhood) Merge(more *Neighbourhood) {
	n.Lower = greater(n.Lower, more.Lower)
	n.Higher = lesser(n.Higher, more.Higher)
	n.Matches += more.Matches
	n.HasEqual = n.HasEqual || more.HasEqual
	if n.MatchCells == nil {
		n.MatchCells = more.MatchCells
	}
}

func greater(a, b Neighbour) Neighbour {
	if bytes.Compare(b.Key, a.Key) > 0 {
		return b
	}
	return a
}

func lesser(a, b Neighbour) Neighbour {
	if a.Key == nil || b.Key != nil && bytes.Compare(b.Key, a.Key) < 0 {
		return b
	}
	return a
}

// SupportsReverseLookup reports whether a Neighbourhood tells if its key has a partner. Under the other rules, it
// tells only whether the key's equal parts occur.
func (r *Rule) SupportsReverseLookup() bool {
	kind := r.Kind()
	return kind == "" || kind == spec.NearestValue || !r.StreamsLeftRows && (kind == spec.InRange || kind == spec.InText)
}

// NewReverseLookup starts a lookup for some left keys.
func NewReverseLookup(rule Rule, lefts [][]byte) *ReverseLookup {
	l := &ReverseLookup{rule: rule, lefts: lefts, found: make([]Neighbourhood, len(lefts))}
	for i, left := range lefts {
		if len(left) > 0 || rule.Key.EmptyMatches() {
			l.sorted = append(l.sorted, i)
		}
	}
	slices.SortFunc(l.sorted, func(a, b int) int { return bytes.Compare(lefts[a], lefts[b]) })
	l.takesRanges = rule.Kind() == spec.InRange && rule.SupportsReverseLookup()
	if rule.Kind() == spec.InText && rule.SupportsReverseLookup() {
		l.listPhrases()
	}
	return l
}

func (l *ReverseLookup) listPhrases() {
	l.phrases = map[phrase][]int{}
	var words keys.Words
	for _, i := range l.sorted {
		size := l.rule.Key.EqualSize(l.lefts[i])
		words.Load(l.lefts[i][size:])
		equal, text := string(l.lefts[i][:size]), string(words.Text)
		l.phrases[phrase{equal, ""}] = append(l.phrases[phrase{equal, ""}], i)
		for from, start := range words.Edges {
			for _, end := range words.Edges[from+1:] {
				if !start.Starts || end.At-start.At > longestPhrase {
					break
				}
				if p := (phrase{equal, text[start.At:end.At]}); end.Ends {
					l.phrases[p] = append(l.phrases[p], i)
				}
			}
		}
	}
}

// Add takes in a right key. It calls appendCells only if it keeps the row's cells, as most rows are not kept.
func (l *ReverseLookup) Add(key []byte, appendCells func([]byte) []byte) {
	if len(key) == 0 && !l.rule.Key.EmptyMatches() {
		return
	}
	if l.phrases != nil {
		l.addPhrase(key, appendCells)
		return
	}
	low, high := key, key
	if l.takesRanges {
		size := l.rule.Key.EqualSize(key)
		low = key[:size+l.rule.Key.Tail.LowSize(key[size:])]
		l.scratch = append(append(l.scratch[:0], key[:size]...), key[len(low):]...)
		high = l.scratch
		if bytes.Compare(low, high) >= 0 {
			return // The range is empty, so its ends explain nothing.
		}
	}
	from, to := l.firstFrom(low), l.firstFrom(high)
	keep := func(neighbour *Neighbour, key []byte) {
		neighbour.Key = append(neighbour.Key[:0], key...)
		neighbour.Cells = appendCells(neighbour.Cells[:0])
	}
	if n := l.atRank(from - 1); n != nil && (n.Higher.Key == nil || bytes.Compare(low, n.Higher.Key) < 0) {
		keep(&n.Higher, low)
	}
	firstAbove := to
	if !l.takesRanges {
		l.scratch = append(append(l.scratch[:0], key...), 0)
		to = l.firstFrom(l.scratch)
	}
	if l.rule.ExcludeEqual {
		firstAbove = to
	}
	if n := l.atRank(firstAbove); n != nil && bytes.Compare(high, n.Lower.Key) > 0 {
		keep(&n.Lower, high)
	}
	// The left keys in [from, to) match. The count is noted as a difference at both ends, which Finish adds up.
	if from < to {
		l.atRank(from).addMatch(appendCells)
		if after := l.atRank(to); after != nil {
			after.Matches--
		}
	}
}

func (n *Neighbourhood) addMatch(appendCells func([]byte) []byte) {
	n.Matches++
	if n.MatchCells == nil {
		n.MatchCells = appendCells([]byte{})
	}
}

func (l *ReverseLookup) addPhrase(key []byte, appendCells func([]byte) []byte) {
	size := l.rule.Key.EqualSize(key)
	for _, i := range l.phrases[phrase{string(key[:size]), string(key[size:])}] {
		l.found[i].addMatch(appendCells)
	}
	if same := l.phrases[phrase{string(key[:size]), ""}]; same != nil && !l.found[same[0]].HasEqual {
		for _, i := range same {
			l.found[i].HasEqual = true
		}
	}
}

func (l *ReverseLookup) firstFrom(key []byte) int {
	return sort.Search(len(l.sorted), func(i int) bool { return bytes.Compare(l.lefts[l.sorted[i]], key) >= 0 })
}

func (l *ReverseLookup) atRank(rank int) *Neighbourhood {
	if rank < 0 || rank == len(l.sorted) {
		return nil
	}
	return &l.found[l.sorted[rank]]
}

// Finish ends the lookup, and returns the neighbourhood of each left key. Lower and Higher are empty unless there
// is a condition and they have the left key's equal parts.
func (l *ReverseLookup) Finish() []Neighbourhood {
	if l.phrases != nil {
		return l.found
	}
	for rank := 1; rank < len(l.sorted); rank++ {
		n, before := l.atRank(rank), l.atRank(rank-1)
		n.Matches += before.Matches
		n.Lower = greater(n.Lower, before.Lower)
	}
	for rank := len(l.sorted) - 2; rank >= 0; rank-- {
		n, after := l.atRank(rank), l.atRank(rank+1)
		n.Higher = lesser(n.Higher, after.Higher)
	}
	for _, i := range l.sorted {
		n := &l.found[i]
		equal := l.lefts[i][:l.rule.Key.EqualSize(l.lefts[i])]
		for _, neighbour := range []*Neighbour{&n.Lower, &n.Higher} {
			if l.rule.Kind() == "" || !bytes.HasPrefix(neighbour.Key, equal) {
				*neighbour = Neighbour{}
			}
		}
		n.HasEqual = n.Matches > 0 || n.Lower.Key != nil || n.Higher.Key != nil
	}
	return l.found
}

// Values returns the sort keys of a left key's lower neighbour, of the key itself and of its higher neighbour.
// That of a missing neighbour is nil.
func (r *Rule) Values(left []byte, n *Neighbourhood) (lower, own, higher []byte) {
	size := r.Key.EqualSize(left)
	return n.Lower.Key[min(size, len(n.Lower.Key)):], left[size:], n.Higher.Key[min(size, len(n.Higher.Key)):]
}

// Partner reports whether a left key with this neighbourhood has a partner, supposing that no other row has taken
// it. It also returns the partner's cells, if they are known.
func (r *Rule) Partner(left []byte, n *Neighbourhood) (cells []byte, ok bool) {
	if r.Kind() != spec.NearestValue || !n.HasEqual {
		return n.MatchCells, n.Matches > 0
	}
	ruler := r.Ruler()
	switch ruler.Choose(r.Values(left, n)) {
	case Lower:
		return n.Lower.Cells, true
	case Higher:
		return n.Higher.Cells, true
	}
	return nil, false
}
