// Package similar finds, for a key, the reference keys that most likely name the same thing.
package similar

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// Key has one cell for each column. A cell may be blank, but not all.
type Key = []string

const (
	// Shortlist is the most candidates that a search gives.
	Shortlist = 16
	// DefaultConfidence is the least chance worth taking, in thousandths.
	DefaultConfidence = 600
)

// Census counts features over the whole reference table.
type Census struct{}

func NewCensus(columns int, keys int64) *Census { return &Census{} }
func (c *Census) Add(key Key)                   {}
func (c *Census) Merge(other *Census)           {}
func (c *Census) Bytes() []byte                 { return []byte{0} }
func LoadCensus([]byte) *Census                 { return &Census{} }

// Footprint is the memory that an Index needs.
func Footprint(keys, textBytes int64) int64 { return 1<<16 + 64*keys + 6*textBytes }

// Index searches one piece of the reference keys.
type Index struct {
	keys     []Key
	sizes    []int
	postings map[string][]int
}

func triples(key Key) (all []string) {
	text := " " + strings.ToLower(strings.Join(key, " ")) + " "
	for i := 0; i+3 <= min(len(text), 200); i++ {
		all = append(all, text[i:i+3])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func NewIndex(c *Census, keys []Key) *Index {
	x := &Index{keys: keys, postings: map[string][]int{}}
	for i, key := range keys {
		all := triples(key)
		x.sizes = append(x.sizes, len(all))
		for _, t := range all {
			x.postings[t] = append(x.postings[t], i)
		}
	}
	return x
}

// Candidate is a reference key with its rough likeness to a query.
type Candidate struct {
	Key   Key
	Rough uint32
}

// Search overwrites dst with the best candidates.
func (x *Index) Search(query Key, dst []Candidate) []Candidate {
	shared, all := map[int]int{}, triples(query)
	for _, t := range all {
		for _, i := range x.postings[t] {
			shared[i]++
		}
	}
	dst = dst[:0]
	for i, n := range shared {
		dst = append(dst, Candidate{x.keys[i], uint32(2000 * n / (len(all) + x.sizes[i]))})
	}
	return Best(dst)
}

// Best merges the lists of several pieces, in place.
func Best(all []Candidate) []Candidate {
	slices.SortFunc(all, func(a, b Candidate) int { return cmp.Or(cmp.Compare(b.Rough, a.Rough), slices.Compare(a.Key, b.Key)) })
	return all[:min(len(all), Shortlist)]
}

// Judge scores a shortlist closely.
type Judge struct{}

func NewJudge(c *Census) *Judge { return &Judge{} }

// Evidence is what Chances needs to know of a candidate.
type Evidence struct{ chance uint16 }

// EvidenceSize is how many bytes Append adds.
const EvidenceSize = 2

func (e Evidence) Append(dst []byte) []byte { return binary.LittleEndian.AppendUint16(dst, e.chance) }

// ReadEvidence reads what Append wrote, and returns the bytes after it.
func ReadEvidence(data []byte) (e Evidence, rest []byte) {
	return Evidence{binary.LittleEndian.Uint16(data)}, data[EvidenceSize:]
}

// Rating is a judged candidate.
type Rating struct {
	Key      Key
	Evidence Evidence
}

func (j *Judge) Rate(query Key, shortlist []Candidate) (ratings []Rating) {
	for _, c := range shortlist[:min(3, len(shortlist))] {
		chance := min(c.Rough, 999)
		if len(shortlist) > 1 && shortlist[0].Rough-shortlist[1].Rough < 30 {
			chance /= 2
		}
		ratings = append(ratings, Rating{c.Key, Evidence{uint16(chance)}})
	}
	return ratings
}

// Tally gathers what calibration needs.
type Tally struct{ Searched, Equal int64 }

func (t *Tally) Add(ratings []Rating)   { t.Searched++ }
func (t *Tally) AddEqual(keys int64)    { t.Equal += keys }
func (t *Tally) Merge(other *Tally)     { t.Searched += other.Searched; t.Equal += other.Equal }
func (t *Tally) Calibrate() Calibration { return Calibration{} }

// Calibration turns evidence into chances.
type Calibration struct{}

func (c Calibration) Chances(ratings []Rating) (chances []int) {
	for _, r := range ratings {
		chances = append(chances, int(r.Evidence.chance))
	}
	return chances
}
