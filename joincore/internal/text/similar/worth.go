package similar

import "math"

// This file and those that use it work in floats, but only with the operations that IEEE 754 rounds alike everywhere.
// A product is converted before it is added, which forbids fusing the two. Sums over a job are in integers, so their order is free.

// wholePair stands for one pair, where pairs are divided between the same thing and two things.
const wholePair = 1 << 20

// presumedPairs is how many pairs of either sort every job is thought to have besides its own.
const presumedPairs = 20

// levelShares say in what proportion pairs of the same thing, and near neighbours that are two things, reach each level from 1 up.
type levelShares struct{ same, other []float64 }

// presumed is all that is known before a job is seen: that the same thing mostly agrees, and that another mostly does not.
func presumed(aspect int) levelShares {
	switch aspect {
	case codesAspect:
		return levelShares{[]float64{1, 3, 3, 8}, []float64{8, 3, 3, 1}}
	case numbersAspect:
		return levelShares{[]float64{1, 3, 8}, []float64{3, 3, 6}}
	case wholeAspect:
		return levelShares{
			[]float64{0.01, 0.03, 0.1, 0.3, 1, 2, 4, 6, 8, 8, 8, 8},
			[]float64{8, 8, 8, 6, 4, 2, 1, 0.5, 0.25, 0.12, 0.06, 0.03}}
	}
	return levelShares{[]float64{1, 1, 1, 2, 4, 11}, []float64{10, 4, 2, 1, 1, 2}}
}

// comparison is an agreement that some pairs of a job have.
type comparison struct {
	agreement agreement
	// pairs counts them, and same the wholePairs among them that are thought to be the same thing.
	pairs, same int64
	odds        float64
	// share is how many of those that look the same are no relatives.
	share float64
}

// worth has, for each aspect and level, how much likelier that is for the same thing than for a neighbour.
// It is the model of Fellegi and Sunter, but against near neighbours and not against random pairs.
type worth [aspects][wholeLevels + 1]float64

// learnWorth is the maximisation step. It also gives how many pairs are the same thing, and how many are not.
func learnWorth(comparisons []comparison) (w *worth, same, other float64) {
	var sames, others [aspects][wholeLevels + 1]int64
	var allSame, allOther int64
	for _, c := range comparisons {
		rest := c.pairs*wholePair - c.same
		for aspect := range aspects {
			level := c.agreement.level(aspect)
			sames[aspect][level] += c.same
			others[aspect][level] += rest
		}
		allSame += c.same
		allOther += rest
	}
	w = new(worth)
	for aspect := range aspects {
		prior := presumed(aspect)
		w[aspect][0] = 1
		risingRatios(w[aspect][1:], shares(sames[aspect][1:], prior.same), shares(others[aspect][1:], prior.other))
	}
	return w, float64(allSame) / wholePair, float64(allOther) / wholePair
}

func shares(counts []int64, prior []float64) []float64 {
	var priorSum, sum float64
	for _, part := range prior {
		priorSum += part
	}
	all := make([]float64, len(prior))
	for level, part := range prior {
		all[level] = float64(float64(counts[level])/wholePair) + presumedPairs*part/priorSum
		sum += all[level]
	}
	for level := range all {
		all[level] /= sum
	}
	return all
}

// risingRatios pools neighbouring levels until more agreement never counts for less.
func risingRatios(dst, same, other []float64) {
	type pool struct {
		same, other float64
		from        int
	}
	var pools []pool
	for level := range same {
		p := pool{same[level], other[level], level}
		for len(pools) > 0 && pools[len(pools)-1].same/pools[len(pools)-1].other > p.same/p.other {
			before := pools[len(pools)-1]
			p = pool{before.same + p.same, before.other + p.other, before.from}
			pools = pools[:len(pools)-1]
		}
		pools = append(pools, p)
		for i := p.from; i <= level; i++ {
			dst[i] = p.same / p.other
		}
	}
}

func (w *worth) of(a agreement) float64 {
	odds := 1.0
	for aspect := range aspects {
		odds *= w[aspect][a.level(aspect)]
	}
	return odds
}

// firstGuess goes by the whole text alone. It gives even odds between a level and the next.
func firstGuess(a agreement, even int) float64 {
	const perLevel = 3
	odds := math.Sqrt(perLevel)
	for range a.level(wholeAspect) {
		odds *= perLevel
	}
	for range even + 1 {
		odds /= perLevel
	}
	return odds
}

// tempered takes odds to the power of three quarters. The aspects overlap, so their product claims too much.
func tempered(odds float64) float64 { return math.Sqrt(odds * math.Sqrt(odds)) }
