package estimate

import (
	"slices"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/spec"
)

// fewestRows is the least that a sample must still be worth after the earlier joins. The standard error is then at most 1 point.
const fewestRows = 2500

// missing stands for the partner of a row that has none.
const missing = -1

// rows is the sample, as the joins so far have left it.
type rows struct {
	// drawn has the carried keys of the rows that were drawn, keys to a row. weights says how many rows each stands for.
	drawn   words
	keys    int
	weights []float64
	// isWhole says that all rows were drawn.
	isWhole bool
	// joined has what each join found.
	joined []*partners
	// picks has, for each row, the drawn one that it came from and then its partner in each join.
	picks []int32
}

func newRows(keys int) *rows { return &rows{keys: keys, isWhole: true} }

// add takes in what was drawn from a split of so many rows.
func (r *rows) add(hashes words, outOf int64) {
	count := hashes.len() / r.keys
	for range count {
		r.picks = append(r.picks, int32(len(r.weights)))
		r.weights = append(r.weights, float64(outOf)/float64(count))
	}
	r.drawn = append(r.drawn, hashes...)
	r.isWhole = r.isWhole && int64(count) == outOf
}

// each yields the picks of one row after another.
func (r *rows) each(yield func([]int32) bool) { slices.Chunk(r.picks, 1+len(r.joined))(yield) }

func (r *rows) hash(row []int32, of *link) uint64 {
	switch pick := row[of.source]; {
	case of.source == 0:
		return r.drawn.at(int(pick)*r.keys + of.key)
	case pick != missing:
		return r.joined[of.source-1].word(pick, carriedWords+of.key)
	}
	return noKey
}

// hashes lists the different hashes that the rows have for some keys. Nil ones are passed over.
func (r *rows) hashes(links ...*link) []uint64 {
	var hashes []uint64
	isListed := map[uint64]bool{noKey: true}
	for row := range r.each {
		for _, of := range links {
			if of == nil {
				continue
			}
			if hash := r.hash(row, of); !isListed[hash] {
				isListed[hash] = true
				hashes = append(hashes, hash)
			}
		}
	}
	return hashes
}

// join does to the sample what an earlier join, and the tests on its right table's cells, do to all rows.
func (r *rows) join(on *link, right *source) error {
	how, match := right.Options.How, right.Options.Match
	if how.Filters() {
		match = spec.MatchFirst
	}
	found, err := right.lookUp(r.hashes(on), match)
	if err != nil {
		return err
	}
	filled := slices.Repeat([]string{*right.Options.Null}, right.Table.Count)
	keepsAlone := how.KeepsUnmatched(spec.Left) && filter.NewChecker(right.Later).PassesTexts(filled)
	var picks []int32
	for row := range r.each {
		all := found.of[r.hash(row, on)]
		if all == nil && keepsAlone {
			picks = append(append(picks, row...), missing)
		}
		for _, partner := range all {
			if how != spec.AntiJoin && found.word(partner, passesWord) != 0 {
				picks = append(append(picks, row...), partner)
			}
		}
		if len(picks) > maxRows*(len(row)+1) {
			return errUnknown
		}
	}
	r.joined, r.picks = append(r.joined, found), picks
	return nil
}

// isTelling reports whether there are rows enough, and whether they do not mostly come from a few drawn ones.
func (r *rows) isTelling() bool {
	if r.isWhole || len(r.picks) == 0 {
		return len(r.picks) > 0
	}
	weights := make([]float64, len(r.weights))
	for row := range r.each {
		weights[row[0]] += r.weights[row[0]]
	}
	var sum, squares float64
	for _, weight := range weights {
		sum += weight
		squares += weight * weight
	}
	// This is Kish's effective sample size.
	return sum*sum/squares >= fewestRows
}

// shareIn returns the share of the rows whose key was found.
func (r *rows) shareIn(found *partners, of *link) float64 {
	var matched, all float64
	for row := range r.each {
		all += r.weights[row[0]]
		if found.of[r.hash(row, of)] != nil {
			matched += r.weights[row[0]]
		}
	}
	return matched / all
}
