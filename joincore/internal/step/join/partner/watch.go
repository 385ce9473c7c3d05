package partner

import (
	"bytes"
	"slices"
	"sort"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Watch is a Table turned round: it holds a few left keys, and sees the right ones go by.
type Watch struct {
	rule   Rule
	lefts  [][]byte
	sights []Sight
	// sorted has the places of lefts in their order. Until Sights, a right key is noted only at the left ones next to it.
	sorted []int
	// phrases leads from each run of words in a searched text, and from its equal parts alone, to the lefts that have it.
	phrases    map[phrase][]int
	point      []byte
	seesRanges bool
}

type phrase struct{ equal, text string }

// longestPhrase bounds the work for one searched text. A Watch overlooks keys of more bytes.
const longestPhrase = 100

// Sight is what the right keys had for one left key.
type Sight struct {
	// Lower is the greatest right key at or below it, and Higher the least above. Of ranges, they are an upper and a lower end.
	Lower, Higher Seen `json:",omitzero"`
	// Fits counts the right rows whose key equals it, holds it or stands in it. Fit has the cells of one, but is not always known.
	Fits int64  `json:",omitempty"`
	Fit  []byte `json:",omitempty"`
	// HasEqual says that some right row has its equal parts.
	HasEqual bool `json:",omitempty"`
}

// Seen is a right key, with its cells as a plain row.
type Seen struct{ Key, Cells []byte }

// Add takes in the sight of other right rows.
func (s *Sight) Add(more *Sight) {
	s.Lower, s.Higher = greater(s.Lower, more.Lower), lesser(s.Higher, more.Higher)
	s.Fits, s.HasEqual = s.Fits+more.Fits, s.HasEqual || more.HasEqual
	if s.Fit == nil {
		s.Fit = more.Fit
	}
}

func greater(a, b Seen) Seen {
	if bytes.Compare(b.Key, a.Key) > 0 {
		return b
	}
	return a
}

func lesser(a, b Seen) Seen {
	if a.Key == nil || b.Key != nil && bytes.Compare(b.Key, a.Key) < 0 {
		return b
	}
	return a
}

// CanBeWatched reports whether a sight tells if a key has a partner. Under other rules, it tells only of its equal parts.
func (r *Rule) CanBeWatched() bool {
	kind := r.Kind()
	return kind == "" || kind == spec.NearestValue || !r.SeesLeftRows && (kind == spec.InRange || kind == spec.InText)
}

// NewWatch starts to watch for left keys.
func NewWatch(rule Rule, lefts [][]byte) *Watch {
	w := &Watch{rule: rule, lefts: lefts, sights: make([]Sight, len(lefts))}
	for i, left := range lefts {
		if len(left) > 0 || rule.Key.EmptyMatches() {
			w.sorted = append(w.sorted, i)
		}
	}
	slices.SortFunc(w.sorted, func(a, b int) int { return bytes.Compare(lefts[a], lefts[b]) })
	w.seesRanges = rule.Kind() == spec.InRange && rule.CanBeWatched()
	if rule.Kind() == spec.InText && rule.CanBeWatched() {
		w.listPhrases()
	}
	return w
}

func (w *Watch) listPhrases() {
	w.phrases = map[phrase][]int{}
	var words keys.Words
	for _, i := range w.sorted {
		size := w.rule.Key.EqualSize(w.lefts[i])
		words.Load(w.lefts[i][size:])
		equal, text := string(w.lefts[i][:size]), string(words.Text)
		w.phrases[phrase{equal, ""}] = append(w.phrases[phrase{equal, ""}], i)
		for from, start := range words.Edges {
			for _, end := range words.Edges[from+1:] {
				if !start.Starts || end.At-start.At > longestPhrase {
					break
				}
				if p := (phrase{equal, text[start.At:end.At]}); end.Ends {
					w.phrases[p] = append(w.phrases[p], i)
				}
			}
		}
	}
}

// See takes in a right key. It calls appendCells only if it keeps them.
func (w *Watch) See(key []byte, appendCells func([]byte) []byte) {
	if len(key) == 0 && !w.rule.Key.EmptyMatches() {
		return
	}
	if w.phrases != nil {
		w.seePhrase(key, appendCells)
		return
	}
	low, high := key, key
	if w.seesRanges {
		size := w.rule.Key.EqualSize(key)
		low = key[:size+w.rule.Key.Tail.LowSize(key[size:])]
		w.point = append(append(w.point[:0], key[:size]...), key[len(low):]...)
		high = w.point
		if bytes.Compare(low, high) >= 0 {
			return // It holds nothing, so its ends explain nothing.
		}
	}
	from, to := w.firstFrom(low), w.firstFrom(high)
	keep := func(seen *Seen, key []byte) {
		seen.Key, seen.Cells = append(seen.Key[:0], key...), appendCells(seen.Cells[:0])
	}
	if s := w.sightAt(from - 1); s != nil && (s.Higher.Key == nil || bytes.Compare(low, s.Higher.Key) < 0) {
		keep(&s.Higher, low)
	}
	firstAbove := to
	if !w.seesRanges {
		w.point = append(append(w.point[:0], key...), 0)
		to = w.firstFrom(w.point)
	}
	if w.rule.ExcludeEqual {
		firstAbove = to
	}
	if s := w.sightAt(firstAbove); s != nil && bytes.Compare(high, s.Lower.Key) > 0 {
		keep(&s.Lower, high)
	}
	if from < to {
		w.sightAt(from).fit(appendCells)
		if after := w.sightAt(to); after != nil {
			after.Fits--
		}
	}
}

func (s *Sight) fit(appendCells func([]byte) []byte) {
	s.Fits++
	if s.Fit == nil {
		s.Fit = appendCells([]byte{})
	}
}

func (w *Watch) seePhrase(key []byte, appendCells func([]byte) []byte) {
	size := w.rule.Key.EqualSize(key)
	for _, i := range w.phrases[phrase{string(key[:size]), string(key[size:])}] {
		w.sights[i].fit(appendCells)
	}
	if same := w.phrases[phrase{string(key[:size]), ""}]; same != nil && !w.sights[same[0]].HasEqual {
		for _, i := range same {
			w.sights[i].HasEqual = true
		}
	}
}

func (w *Watch) firstFrom(key []byte) int {
	return sort.Search(len(w.sorted), func(i int) bool { return bytes.Compare(w.lefts[w.sorted[i]], key) >= 0 })
}

func (w *Watch) sightAt(rank int) *Sight {
	if rank < 0 || rank == len(w.sorted) {
		return nil
	}
	return &w.sights[w.sorted[rank]]
}

// Sights ends the watch. Under a condition, Lower and Higher have the left key's equal parts, or are empty.
func (w *Watch) Sights() []Sight {
	if w.phrases != nil {
		return w.sights
	}
	for rank := 1; rank < len(w.sorted); rank++ {
		s, before := w.sightAt(rank), w.sightAt(rank-1)
		s.Fits, s.Lower = s.Fits+before.Fits, greater(s.Lower, before.Lower)
		s, after := w.sightAt(len(w.sorted)-1-rank), w.sightAt(len(w.sorted)-rank)
		s.Higher = lesser(s.Higher, after.Higher)
	}
	for _, i := range w.sorted {
		s, equal := &w.sights[i], w.lefts[i][:w.rule.Key.EqualSize(w.lefts[i])]
		for _, seen := range []*Seen{&s.Lower, &s.Higher} {
			if w.rule.Kind() == "" || !bytes.HasPrefix(seen.Key, equal) {
				*seen = Seen{}
			}
		}
		s.HasEqual = s.Fits > 0 || s.Lower.Key != nil || s.Higher.Key != nil
	}
	return w.sights
}

// Values returns the sort keys of a left key's lower neighbour, of itself and of its higher one. A missing one is nil.
func (r *Rule) Values(left []byte, s *Sight) (lower, own, higher []byte) {
	size := r.Key.EqualSize(left)
	return s.Lower.Key[min(size, len(s.Lower.Key)):], left[size:], s.Higher.Key[min(size, len(s.Higher.Key)):]
}

// Partner reports whether a left key with that sight has a partner, unless another has taken it, and its cells where they are known.
func (r *Rule) Partner(left []byte, s *Sight) (cells []byte, ok bool) {
	if r.Kind() != spec.NearestValue || !s.HasEqual {
		return s.Fit, s.Fits > 0
	}
	ruler := r.Ruler()
	switch ruler.Choose(r.Values(left, s)) {
	case Lower:
		return s.Lower.Cells, true
	case Higher:
		return s.Higher.Cells, true
	}
	return nil, false
}
