package engine

import (
	"context"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// SuggestKeys is Suggest for any step of a chain, counted from 0.
func (e *Engine) SuggestKeys(ctx context.Context, job Job, step int) ([]report.Candidate, error) {
	return nil, nil
}

// MatchRates estimates, for each key, the share of a step's left rows that would find a partner.
func (e *Engine) MatchRates(ctx context.Context, job Job, step int, keys [][]spec.KeyPair) ([]report.Rate, error) {
	rates := make([]report.Rate, len(keys))
	for i := range rates {
		rates[i].Share = -1
	}
	return rates, nil
}
