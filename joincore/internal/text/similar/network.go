package similar

import (
	"cmp"
	"slices"
)

// Neurons is the size of the network's one hidden layer.
const Neurons = 20

// Network turns the measures of a pair into the logarithm of its odds. Its weights are in Units.
type Network [Neurons]Neuron

// Neuron adds Out times its weighted sum to the result, if that sum is positive.
type Neuron struct {
	In        [Measures]int16
	Bias, Out int16
}

func (n *Network) logOdds(p *Pair) int {
	total := int64(0)
	for i := range n {
		neuron := &n[i]
		sum := int64(neuron.Bias) * Unit
		for k := 0; k < Measures; k += 2 {
			sum += int64(int32(neuron.In[k])*p.Measures[k] + int32(neuron.In[k+1])*p.Measures[k+1])
		}
		total += max(sum, 0) * int64(neuron.Out)
	}
	return min(max(int(total/(Unit*Unit*Unit/bit)), -maxLogOdds), maxLogOdds)
}

// Rate gives the three best of a query's pairs at most, best first.
func (n *Network) Rate(pairs []Pair) []Rating {
	if len(pairs) == 0 {
		return nil
	}
	var totals [Kinds]int16
	for kind := range totals {
		totals[kind] = -2 * maxLogOdds
	}
	all := make([]Rating, 0, Shortlist)
	for i := range pairs {
		p := &pairs[i]
		odds := n.logOdds(p)
		totals[p.Kind] = int16(logSum(int(totals[p.Kind]), odds))
		all = append(all, Rating{p.Key, Evidence{odds: int16(odds), kind: p.Kind, isOtherNumber: p.isOtherNumber}})
	}
	slices.SortStableFunc(all, func(a, b Rating) int { return cmp.Compare(usual.weigh(b.Evidence), usual.weigh(a.Evidence)) })
	ratings := slices.Clone(all[:min(len(all), maxRatings)])
	for i := range ratings {
		ratings[i].Evidence.totals = totals
	}
	return ratings
}
