package main

import (
	"math"
	"math/rand/v2"

	"mrjoin/joincore/internal/text/similar"
)

const (
	epochs    = 12
	batchSize = 32
	firstRate = 0.01
	decay     = 0.07
	// A neuron's weights are those of the measures, then its bias and its share of the result.
	bias = similar.Measures
	out  = bias + 1
)

// layer has a value for each neuron.
type layer [similar.Neurons]float32

func (l *layer) add(other *layer, factor float32) {
	for n := 0; n < similar.Neurons; n += 4 {
		to, from := (*[4]float32)(l[n:]), (*[4]float32)(other[n:])
		to[0], to[1], to[2], to[3] = to[0]+factor*from[0], to[1]+factor*from[1], to[2]+factor*from[2], to[3]+factor*from[3]
	}
}

type weights [out + 1]layer

// example is a question with the priors of its job, so that the network learns only what the keys tell.
type example struct {
	question
	priors [similar.Kinds]float64
	weight float64
}

// examplesOf takes the priors from the answers to the job's other questions.
func examplesOf(j job) (examples []example) {
	counts := similar.Presumed
	for _, q := range j.questions {
		counts[q.outcome()]++
	}
	for _, q := range j.questions {
		e, others := example{question: q, weight: j.questionWeight()}, counts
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
	for n := range similar.Neurons {
		for k := range w {
			w[k][n] = float32(random.NormFloat64() * 0.15)
		}
		w[out][n] = float32(n%2) - 0.5
	}
	steps, step := epochs*len(examples)/batchSize, 0
	for range epochs {
		for i, at := range random.Perm(len(examples)) {
			w.addGradient(&gradient, &examples[at])
			if (i+1)%batchSize != 0 {
				continue
			}
			step++
			rate := float32(firstRate * (1 - float64(step)/float64(steps)) * math.Sqrt(1-math.Pow(0.999, float64(step))))
			for k := range w {
				for n, g := range &gradient[k] {
					mean[k][n] += 0.1 * (g - mean[k][n])
					variance[k][n] += 0.001 * (g*g + 1e-12 - variance[k][n])
					w[k][n] -= rate * (mean[k][n]/float32(math.Sqrt(float64(variance[k][n]))) + decay*w[k][n])
				}
			}
			gradient = weights{}
		}
	}
	network := w.rounded()
	fitPriors(network, jobs)
	return network
}

func (w *weights) addGradient(gradient *weights, e *example) {
	var hidden [similar.Shortlist]layer
	var odds [similar.Shortlist]float64
	all := 1.0
	for i := range e.pairs {
		logOdds := e.priors[e.pairs[i].Kind]
		sums := &hidden[i]
		*sums = w[bias]
		for k, measure := range &e.pairs[i].Measures {
			if measure != 0 {
				sums.add(&w[k], float32(measure)/similar.Unit)
			}
		}
		for n, sum := range sums {
			if sum > 0 {
				logOdds += float64(sum * w[out][n])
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
		var inner layer
		for n, sum := range hidden[i] {
			if sum > 0 {
				inner[n] = slope * w[out][n]
				gradient[out][n] += slope * sum
			}
		}
		gradient[bias].add(&inner, 1)
		for k, measure := range &e.pairs[i].Measures {
			if measure != 0 {
				gradient[k].add(&inner, float32(measure)/similar.Unit)
			}
		}
	}
}

func (w *weights) rounded() *similar.Network {
	var network similar.Network
	for n := range network.Hidden {
		for k := range network.Hidden[n].In {
			network.Hidden[n].In[k] = round(w[k][n])
		}
		// The matcher's logarithms are to the base of two.
		network.Hidden[n].Bias, network.Hidden[n].Out = round(w[bias][n]), round(w[out][n]/math.Ln2)
	}
	return &network
}

func round[F float32 | float64](weight F) int16 {
	return int16(math.Round(float64(weight) * similar.Unit))
}
