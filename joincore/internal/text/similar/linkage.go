package similar

const (
	// learningRounds is how often pairs are divided by what aspects are worth, and that is learnt from them again.
	learningRounds = 10
	// sharing is how much less likely a reference key is to be a partner once it is another query's.
	sharing = 1.0 / 64
	// fewestFree is the least share of the queries that is thought to have no partner.
	fewestFree = 0.02
	// enoughPairs is how many likely pairs a job needs before it can show that a clash means little.
	enoughPairs = 30
	// A claim counts wholePairs. Past mostClaim a key is as good as taken.
	mostClaim = 1 << 16
)

// linkage scores records. It holds twelve bytes for each candidate.
type linkage struct {
	job Job
	// links has the candidates of all queries, and ends where those of each end.
	links       []pairLink
	ends        []uint32
	comparisons []comparison
	numbers     map[agreement]uint32
	// claims has, by row, the sum of the odds with which queries claim a reference key.
	claims []int64
	equals []uint32
	// hasOwnVersion has, by row, whether a likely partner has the reference key's very model number.
	hasOwnVersion []bool

	// isWary says that the job has not shown that a clash means little.
	isWary bool
	// harmless has the doubts that the job has dispelled.
	harmless doubtSet
	// scored counts the queries whose chances have been given.
	scored int
}

type pairLink struct {
	row, comparison uint32
	claim           float32
}

func newLinkage(job Job) *linkage {
	return &linkage{job: job, numbers: map[agreement]uint32{}}
}

func (l *linkage) AddEqual(row uint32) { l.equals = append(l.equals, row) }

func (l *linkage) Add(ratings []Rating) {
	for _, r := range ratings {
		number, isKnown := l.numbers[r.agreement]
		if !isKnown {
			number = uint32(len(l.comparisons))
			l.numbers[r.agreement] = number
			l.comparisons = append(l.comparisons, comparison{agreement: r.agreement, share: 1})
		}
		l.comparisons[number].pairs++
		if !l.job.InOneTable {
			l.links = append(l.links, pairLink{row: r.Row, comparison: number})
		}
	}
	if !l.job.InOneTable {
		l.ends = append(l.ends, uint32(len(l.links)))
	}
}

// Settle is expectation maximisation.
func (l *linkage) Settle() {
	if l.job.InOneTable {
		l.settleApart()
	} else {
		l.settleRivals()
	}
	l.harmless = l.harmlessDoubts()
}

// settleApart weighs each pair by itself, as a key may have any number of duplicates.
func (l *linkage) settleApart() {
	// Nothing keeps near neighbours out here, so the first guess asks for two thirds in common.
	l.setOdds(func(a agreement) float64 { return firstGuess(a, wholeLevels*2/3) })
	for range learningRounds {
		for i := range l.comparisons {
			c := &l.comparisons[i]
			c.same = c.pairs * int64(wholePair*c.odds/(1+c.odds))
		}
		discountRelatives(l.comparisons, l.job.InOneTable)
		w, same, other := learnWorth(l.comparisons)
		l.setOdds(func(a agreement) float64 { return tempered(w.of(a)) * (same + 1) / (other + 1) })
		// Each pair is seen from both its ends.
		l.isWary = same < 2*enoughPairs || l.lacksCore(same, l.job.ReferenceKeys)
	}
}

// settleRivals gives a query one partner at most, and lets queries vie for the reference keys.
func (l *linkage) settleRivals() {
	l.claims = make([]int64, l.job.ReferenceRows)
	l.setOdds(func(a agreement) float64 { return firstGuess(a, wholeLevels/2) })
	for range learningRounds {
		l.vie(2)
		taken := l.divide() / float64(max(l.job.ReferenceKeys, 1))
		discountRelatives(l.comparisons, l.job.InOneTable)
		w, same, other := learnWorth(l.comparisons)
		// The fewer keys of either table are left over, the likelier it is that two of them belong together.
		freeQueries := max(1-same/float64(len(l.ends)+1), fewestFree)
		freeKeys := 1 - float64(taken*(1-sharing))
		prior := (same + 1) / (other + 1) / freeQueries / freeKeys
		l.setOdds(func(a agreement) float64 { return w.of(a) * prior })
		l.isWary = same < enoughPairs || l.lacksCore(same, min(int64(len(l.ends)), l.job.ReferenceKeys))
	}
	for i := range l.comparisons {
		l.comparisons[i].odds = tempered(l.comparisons[i].odds)
	}
	l.vie(6)
	l.findOwnVersions()
}

func (l *linkage) findOwnVersions() {
	l.hasOwnVersion = make([]bool, len(l.claims))
	for _, row := range l.equals {
		l.hasOwnVersion[row] = true
	}
	for _, link := range l.links {
		a := l.comparisons[link.comparison].agreement
		if link.claim > 1 && a.level(codesAspect) == rareShared && a&isOtherVersion == 0 {
			l.hasOwnVersion[link.row] = true
		}
	}
}

// lacksCore reports whether the pairs that seem the same may be just the nearest of strangers. Any job has such a class.
// A true one has members that agree throughout or share a rare code, or else it takes in much of the smaller table.
func (l *linkage) lacksCore(same float64, keys int64) bool {
	var core int64
	for _, c := range l.comparisons {
		if c.agreement.differing() == 0 && c.agreement&hasClash == 0 || c.agreement.level(codesAspect) == rareShared {
			core += c.same
		}
	}
	return float64(core)/wholePair < same/10 && same < float64(keys)/3
}

func (l *linkage) setOdds(of func(agreement) float64) {
	// Within these bounds, no sum of odds loses its smaller terms.
	const most = 1 << 40
	for i := range l.comparisons {
		l.comparisons[i].odds = min(of(l.comparisons[i].agreement), most)
	}
}

func (l *linkage) linksOf(query int) []pairLink {
	if query == 0 {
		return l.links[:l.ends[0]]
	}
	return l.links[l.ends[query-1]:l.ends[query]]
}

// weigh gives the odds of a query's candidates, lowered by the claims of other queries, and their sum with the 1 of having no partner.
func (l *linkage) weigh(links []pairLink) (odds [MostRatings]float64, all float64) {
	all = 1
	for i, link := range links {
		others := float64(float64(l.claims[link.row]-link.wholeClaim()) / wholePair)
		odds[i] = l.comparisons[link.comparison].odds * (1 + float64(sharing*others)) / (1 + others)
		all += odds[i]
	}
	return odds, all
}

func (p pairLink) wholeClaim() int64 { return int64(p.claim * wholePair) }

// vie is belief propagation: a query claims each candidate by its odds against the query's other choices.
func (l *linkage) vie(rounds int) {
	next := make([]int64, len(l.claims))
	for range rounds {
		clear(next)
		for _, row := range l.equals {
			next[row] = mostClaim * wholePair
		}
		for query := range l.ends {
			links := l.linksOf(query)
			odds, all := l.weigh(links)
			for i := range links {
				link := &links[i]
				link.claim = float32(min(l.comparisons[link.comparison].odds/max(all-odds[i], 1), mostClaim))
				next[link.row] += link.wholeClaim()
			}
		}
		copy(l.claims, next)
	}
}

// divide is the expectation step. It gives how many reference keys are some query's partner.
func (l *linkage) divide() (taken float64) {
	for i := range l.comparisons {
		l.comparisons[i].same = 0
	}
	partnered := make([]int32, len(l.claims))
	for _, row := range l.equals {
		partnered[row] = wholePair
	}
	for query := range l.ends {
		links := l.linksOf(query)
		odds, all := l.weigh(links)
		for i, link := range links {
			part := int32(wholePair * odds[i] / all)
			l.comparisons[link.comparison].same += int64(part)
			partnered[link.row] = min(partnered[link.row]+part, wholePair)
		}
	}
	var sum int64
	for _, part := range partnered {
		sum += int64(part)
	}
	return float64(sum) / wholePair
}

func (l *linkage) Chances(ratings []Rating) []Choice {
	var odds [MostRatings]float64
	var all float64
	if !l.job.InOneTable {
		odds, all = l.weigh(l.linksOf(l.scored))
		l.scored++
	}
	choices := make([]Choice, len(ratings))
	for i, r := range ratings {
		c := &l.comparisons[l.numbers[r.agreement]]
		if l.job.InOneTable {
			odds[i] = c.odds
			all = 1 + odds[i]
		}
		ceiling := l.ceiling(c)
		// Two tables may end a model number differently. A query with the very same one shows that they do not.
		if r.agreement&isOtherVersion != 0 && (l.job.InOneTable || l.hasOwnVersion[r.Row]) {
			ceiling = min(ceiling, otherNameChance)
		}
		choices[i] = newChoice(r.Row, int(1000*odds[i]/all), ceiling)
	}
	return bestFirst(choices)
}

// ceiling doubts what the job cannot have shown to be harmless. Within one table, a family of products looks like a group of duplicates.
func (l *linkage) ceiling(c *comparison) int {
	a := c.agreement
	ceiling := int(mostChance * max(c.share, leastShare))
	if a.doubts(l.harmless) != 0 || l.isWary && a&hasClash != 0 || l.job.InOneTable && a.level(codesAspect) == bothHaveOthers {
		return min(ceiling, otherNameChance)
	}
	return ceiling
}
