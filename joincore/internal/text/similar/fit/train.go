package main

import (
	"math"
	"math/rand/v2"

	"mrjoin/joincore/internal/text/similar"
)

const (
	epochs    = 8
	batchSize = 32
	firstRate = 0.01
	decay     = 0.02
	// A neuron's weights are those of the measures, then its bias and its share of the result.
	bias = similar.Measures
	out  = bias + 1
)

type weights [similar.Neurons][out + 1]float32

// example is a question with the true priors of its job, so that the network learns only what the keys tell.
type example struct {
	question
	priors [similar.Kinds]float64
	weight float64
}

func examplesOf(j job) (examples []example) {
	counts := similar.Presumed
	for _, q := range j.questions {
		counts[q.outcome()]++
	}
	// A large task must not drown the small ones.
	weight := j.weight * min(math.Sqrt(300/float64(len(j.questions))), 2)
	if len(j.questions) <= 5 {
		weight = j.weight * 8
	}
	for _, q := range j.questions {
		e, others := example{question: q, weight: weight}, counts
		others[q.outcome()]--
		for kind := range e.priors {
			e.priors[kind] = math.Log(float64(others[kind]) / float64(others[similar.Kinds]))
		}
		examples = append(examples, e)
	}
	return examples
}

// train minimises, with Adam, the cross-entropy of choosing among each query's candidates and none.
func train(jobs []job) *similar.Network {
	var examples []example
	for _, j := range jobs {
		examples = append(examples, examplesOf(j)...)
	}
	random := rand.New(rand.NewPCG(1, 1))
	var w, gradient, mean, variance weights
	for n := range w {
		for k := range w[n] {
			w[n][k] = float32(random.NormFloat64() * 0.15)
		}
		w[n][out] = float32(n%2) - 0.5
	}
	steps, step := epochs*len(examples)/batchSize, 0
	for range epochs {
		for i, at := range random.Perm(len(examples)) {
			if w.addGradient(&gradient, &examples[at]); (i+1)%batchSize != 0 {
				continue
			}
			step++
			rate := float32(firstRate * (1 - float64(step)/float64(steps)) * math.Sqrt(1-math.Pow(0.999, float64(step))))
			for n := range w {
				for k, g := range gradient[n] {
					mean[n][k] += 0.1 * (g - mean[n][k])
					variance[n][k] += 0.001 * (g*g + 1e-12 - variance[n][k])
					w[n][k] -= rate * (mean[n][k]/float32(math.Sqrt(float64(variance[n][k]))) + decay*w[n][k])
				}
			}
			gradient = weights{}
		}
	}
	return w.rounded()
}

func (w *weights) addGradient(gradient *weights, e *example) {
	var inputs [similar.Shortlist][similar.Measures]float32
	var hidden [similar.Shortlist][similar.Neurons]float32
	var odds [similar.Shortlist]float64
	all := 1.0
	for i := range e.pairs {
		in, logOdds := &inputs[i], e.priors[e.pairs[i].Kind]
		for k, measure := range &e.pairs[i].Measures {
			in[k] = float32(measure) / similar.Unit
		}
		for n := range w {
			neuron := &w[n]
			even, odd := neuron[bias], float32(0)
			for k := 0; k < similar.Measures; k += 2 {
				even, odd = even+neuron[k]*in[k], odd+neuron[k+1]*in[k+1]
			}
			if sum := even + odd; sum > 0 {
				hidden[i][n], logOdds = sum, logOdds+float64(sum*neuron[out])
			}
		}
		odds[i] = math.Exp(logOdds)
		all += odds[i]
	}
	for i := range e.pairs {
		miss := odds[i] / all
		if i == e.answer {
			miss--
		}
		if math.Abs(miss) < 0.0005 {
			continue
		}
		slope := float32(miss * e.weight)
		for n, sum := range hidden[i] {
			if sum > 0 {
				g, inner := &gradient[n], slope*w[n][out]
				g[out], g[bias] = g[out]+slope*sum, g[bias]+inner
				for k, in := range &inputs[i] {
					g[k] += inner * in
				}
			}
		}
	}
}

func (w *weights) rounded() *similar.Network {
	round := func(weight float32) int16 { return int16(math.Round(float64(weight) * similar.Unit)) }
	var network similar.Network
	for n := range w {
		for k := range network[n].In {
			network[n].In[k] = round(w[n][k])
		}
		// The matcher's logarithms are to the base of two.
		network[n].Bias, network[n].Out = round(w[n][bias]), round(w[n][out]/math.Ln2)
	}
	return &network
}
