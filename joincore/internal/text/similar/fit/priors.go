package main

import (
	"math"

	"mrjoin/joincore/internal/text/similar"
)

const (
	priorSteps = 600
	priorRate  = 0.03
)

type priorWeights [similar.Kinds][len(similar.Traits{})]float64

// ratedJob has what the finished hidden layer makes of a job.
type ratedJob struct {
	job
	traits similar.Traits
	// odds are, for each question, the sums over its candidates of each kind.
	odds [][similar.Kinds]float64
}

// fitPriors learns how the traits that the matcher finds without the answers predict a job's outcomes.
func fitPriors(network *similar.Network, jobs []job) {
	rater, rated := network.Rater(), make([]ratedJob, len(jobs))
	for i, j := range jobs {
		_, traits := j.rate(rater)
		rated[i] = ratedJob{j, traits, make([][similar.Kinds]float64, len(j.questions))}
		for at, q := range j.questions {
			for _, p := range q.pairs {
				rated[i].odds[at][p.Kind] += math.Exp2(float64(rater.LogOdds(&p)) / 256)
			}
		}
	}
	var w, mean, variance priorWeights
	for kind := range w {
		w[kind][kind] = 1
	}
	for step := range priorSteps {
		var gradient priorWeights
		for i := range rated {
			w.addGradient(&gradient, &rated[i])
		}
		for kind := range w {
			for i, g := range gradient[kind] {
				mean[kind][i] += 0.1 * (g - mean[kind][i])
				variance[kind][i] += 0.05 * (g*g + 1e-12 - variance[kind][i])
				w[kind][i] -= priorRate * (1 - float64(step)/priorSteps) * mean[kind][i] / math.Sqrt(variance[kind][i])
				network.Priors[kind][i] = round(w[kind][i])
			}
		}
	}
}

func (w *priorWeights) addGradient(gradient *priorWeights, j *ratedJob) {
	var priors, misses [similar.Kinds]float64
	for kind := range w {
		for i, trait := range j.traits {
			priors[kind] += w[kind][i] * float64(trait) / 256
		}
		priors[kind] = math.Exp2(priors[kind])
	}
	for at, odds := range j.odds {
		all := 1.0
		for kind := range odds {
			odds[kind] *= priors[kind]
			all += odds[kind]
		}
		for kind := range odds {
			misses[kind] += odds[kind] / all
		}
		if outcome := j.questions[at].outcome(); outcome < len(misses) {
			misses[outcome]--
		}
	}
	for kind, miss := range misses {
		for i, trait := range j.traits {
			gradient[kind][i] += j.questionWeight() * miss * float64(trait) / 256
		}
	}
}
