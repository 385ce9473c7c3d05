package similar

import (
	"math/bits"
	"slices"
)

// pattern compares other letters with the first 64 of its own, a machine word at a time.
type pattern struct {
	letters []rune
	// places has a bit for each place at which a letter stands. Letters far apart in Unicode may share an entry.
	places [512]uint64
}

func (p *pattern) placesOf(r rune) *uint64 { return &p.places[r&511] }

func clip(letters []rune) []rune { return letters[:min(len(letters), 64)] }

func (p *pattern) load(letters []rune) {
	for _, r := range p.letters {
		*p.placesOf(r) = 0
	}
	p.letters = append(p.letters[:0], clip(letters)...)
	for i, r := range p.letters {
		*p.placesOf(r) |= 1 << i
	}
}

// likeness is the share of the letters of both that lie on their longest common subsequence.
func (p *pattern) likeness(other []rune) int32 {
	other = clip(other)
	unused := ^uint64(0)
	for _, r := range other {
		hits := unused & *p.placesOf(r)
		unused = (unused + hits) | (unused - hits)
	}
	return ratio(2*bits.OnesCount64(^unused), len(p.letters)+len(other))
}

func commonPrefix(a, b []rune) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// typos counts the letters to add, drop, change or swap to make b of a, or gives more than limit.
func typos(a, b []rune, limit int) int {
	same := commonPrefix(a, b)
	a, b = a[same:], b[same:]
	switch {
	case len(a) == 0 || len(b) == 0:
		return len(a) + len(b)
	case limit <= 0 || len(a)-len(b) > limit || len(b)-len(a) > limit:
		return limit + 1
	}
	least := typos(a[1:], b[1:], limit-1)
	least = min(least, typos(a[1:], b, limit-1), typos(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		least = min(least, typos(a[2:], b[2:], limit-1))
	}
	return least + 1
}

// isContraction tells short forms such as "intl" and "mfg", which keep the first letter and some others.
func isContraction(short, long []rune) bool {
	if short[0] != long[0] || len(short) > 5 || len(long) < len(short)+2 {
		return false
	}
	vowels := 0
	for i, r := range short {
		at := slices.Index(long, r)
		if at < 0 {
			return false
		}
		if i > 0 && (r == 'a' || r == 'e' || r == 'i' || r == 'o' || r == 'u') {
			vowels++
		}
		long = long[at+1:]
	}
	return vowels == 0 || vowels == 1 && len(short) > 3 && len(long) == 0
}
