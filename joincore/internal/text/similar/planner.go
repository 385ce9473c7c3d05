package similar

import (
	"math"
	"math/bits"
	"slices"
)

// Planner chooses the features by which a key is listed or sought. It is not safe for concurrent use.
type Planner struct {
	census   *Census
	budget   int
	folded   folded
	features featureSet
	counts   []uint16
	byRarity []uint64
}

// NewPlanner prepares one for the table that c has counted.
func NewPlanner(c *Census) *Planner { return &Planner{census: c, budget: c.budget()} }

// budget is less in a large table of records that is searched for all its own keys. Duplicates
// share many features, and some of them are rare even there. Common ones then count for nothing.
func (c *Census) budget() int {
	const allVisits, least = 25_000 * postingsBudget, postingsBudget / 8
	if c.InOneTable && c.columns > 1 {
		return int(min(max(allVisits/max(c.keys, 1), least), postingsBudget))
	}
	return postingsBudget
}

func (p *Planner) load(key Key) {
	p.features.loadAll(&p.folded, key)
	p.counts = p.census.counts(p.counts, p.features.list)
}

// list gives the features that a key is listed under, which are valid until the next call.
func (p *Planner) list(entry Entry) (listed []uint32, own score) {
	p.load(entry.Key)
	lot := uint32(0)
	for i, w := range p.folded.words {
		lot = lot*31 + w.hash
		own.marks |= p.folded.mark(i)
	}
	listed = p.features.list
	var n, weight int
	for i, feature := range listed {
		count := p.counts[i]
		weight += p.census.weight(int(count)) >> 2
		draw := uint64(mix(lot^feature)) * uint64(count) >> 32
		listed[n] = feature ^ entry.Block
		n += oneIf(int(count) <= p.budget) | oneIf(draw < commonSample)
	}
	own.scale = uint16(math.MaxInt16 * 16 / root(uint32(weight+1)*256))
	return listed[:n], own
}

// Search is one query on its way through the pieces of an index.
type Search struct {
	// Shortlist has the best candidates so far, best first.
	Shortlist []Candidate

	// The rare features fit the budget, and the common ones are the rest.
	rare, common []sought
	bonus        bonus
}

// sought is a feature with its weight, which counts quarters of a bit so that sums fit a score.
type sought struct{ feature, weight uint32 }

// bonus stands in for the common features, whose keys are too many to visit. A key that is
// visited anyway gets the weight for each of the marks that it has.
type bonus struct{ marks, weight uint32 }

// SearchFootprint is the most memory that so many Searches take.
func SearchFootprint(queries, textBytes int64) int64 {
	const each = 96 + 8*Shortlist
	return each*queries + 8*maxFeatures(queries, textBytes)
}

// Plan starts a search.
func (p *Planner) Plan(query Entry) Search {
	p.load(query.Key)
	p.byRarity = p.byRarity[:0]
	for i, feature := range p.features.list {
		if count := p.counts[i]; count > 0 && (int(count) <= p.budget || p.budget == postingsBudget) {
			p.byRarity = append(p.byRarity, uint64(count)<<32|uint64(feature))
		}
	}
	slices.Sort(p.byRarity)
	all := make([]sought, len(p.byRarity))
	var spent, rare int
	for i, counted := range p.byRarity {
		count := int(counted >> 32)
		all[i] = sought{uint32(counted) ^ query.Block, uint32(p.census.weight(count)>>2 + 1)}
		spent += count
		rare += oneIf(spent <= p.budget)
	}
	s := Search{rare: all[:rare], common: all[rare:], Shortlist: make([]Candidate, 0, Shortlist)}
	if rare < len(all) && p.budget == postingsBudget {
		s.bonus = p.bonusFor(s.common, int(p.byRarity[rare]>>32))
	}
	return s
}

func (p *Planner) bonusFor(common []sought, leastCount int) (b bonus) {
	for i := range p.folded.words {
		if p.census.count(wordFeature(&p.folded.words[i])) >= leastCount {
			b.marks |= p.folded.mark(i)
		}
	}
	for _, s := range common {
		b.weight += s.weight
	}
	// Some of those features belong to rare words.
	b.weight /= uint32(bits.OnesCount32(b.marks) + 1)
	return b
}
