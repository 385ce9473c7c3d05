package similar

import (
	"cmp"
	"slices"
)

// Neurons is the size of the network's one hidden layer, a multiple of eight.
const Neurons = 24

// Network turns the measures of a pair into the logarithm of its odds. Its weights are in Units.
type Network struct {
	Hidden [Neurons]Neuron
	// Priors weigh the traits of a job, for each kind of pair.
	Priors [Kinds][len(Traits{})]int16
}

// Neuron adds Out times its weighted sum to the result, if that sum is positive.
type Neuron struct {
	In        [Measures]int16
	Bias, Out int16
}

// Rater is a Network laid out for speed: by measure, as most are 0, and with two neurons to a word.
type Rater struct {
	in   [Measures][Neurons / 2]int64
	bias [Neurons / 2]int64
	out  [Neurons]int64
}

// Rater prepares the network. Each neuron's weights must sum to less than a thousand Units, ignoring signs.
func (n *Network) Rater() *Rater {
	r := new(Rater)
	for i, neuron := range n.Hidden {
		half := i % 2 * 32
		for k, weight := range neuron.In {
			r.in[k][i/2] += int64(weight) << half
		}
		r.bias[i/2] += int64(neuron.Bias) * Unit << half
		r.out[i] = int64(neuron.Out)
	}
	return r
}

// LogOdds is the network's result for a pair, in 256ths of a bit.
func (r *Rater) LogOdds(p *Pair) int {
	var used [Measures + 1]uint8
	n := 0
	for k, measure := range &p.Measures {
		used[n] = uint8(k)
		n += oneIf(measure != 0)
	}
	total := int64(0)
	for i := 0; i < Neurons/2; i += 4 {
		a, b, c, d := r.bias[i], r.bias[i+1], r.bias[i+2], r.bias[i+3]
		for _, k := range used[:n] {
			in, measure := (*[4]int64)(r.in[k][i:]), int64(p.Measures[k])
			a, b, c, d = a+in[0]*measure, b+in[1]*measure, c+in[2]*measure, d+in[3]*measure
		}
		for k, both := range [...]int64{a, b, c, d} {
			low := int64(int32(both))
			total += max(low, 0)*r.out[2*(i+k)] + max((both-low)>>32, 0)*r.out[2*(i+k)+1]
		}
	}
	return min(max(int(total/(Unit*Unit*Unit/bit)), -maxLogOdds), maxLogOdds)
}

// Rate gives the best of a query's pairs, best first.
func (r *Rater) Rate(pairs []Pair) []Rating {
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
		odds := r.LogOdds(p)
		totals[p.Kind] = int16(logSum(int(totals[p.Kind]), odds))
		e := evidence{odds: int16(odds), kind: p.Kind, hasSlip: p.hasSlip, isOtherNumber: p.isOtherNumber, isOtherName: p.isOtherName}
		all = append(all, Rating{Row: p.Row, evidence: e})
	}
	slices.SortStableFunc(all, func(a, b Rating) int { return cmp.Compare(usual.weigh(b.evidence), usual.weigh(a.evidence)) })
	ratings := all[:min(len(all), MostRatings)]
	for i := range ratings {
		ratings[i].evidence.totals = totals
	}
	return ratings
}
