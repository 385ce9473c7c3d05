package plan

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Reviewed lists the steps that have a review.
func (p *Plan) Reviewed() []*Step { return lists.Only(p.Steps, (*Step).HasReview) }

// Judged is the pass that a step's verdicts and its review are for: the first with similar keys, or else the first of all.
// A search for duplicates has one, without pairs.
func (s *Step) Judged() *Pass {
	return s.Key.Passes[max(slices.IndexFunc(s.Key.Passes, func(pass *Pass) bool { return len(pass.Similar) > 0 }), 0)]
}

// HasReview is true while a join on similar keys, or a search for duplicates, is in force.
func (s *Step) HasReview() bool {
	return s.IsInForce() && (s.FindsDuplicates() || s.InForce.SeeksSimilar())
}

// Basis is the same for two plans in which a step has the same candidates. It is "" for a step that has none.
func (s *Step) Basis() string {
	if !s.HasReview() {
		return ""
	}
	options := s.InForce
	options.Pass(s.Judged().Index).Confidence = ""
	return s.signWith(options, nil)
}

// Least is the confidence that is in force.
func (s *Step) Least() spec.Chance { return s.Judged().Confidence.Least(engine.DefaultConfidence) }

// SetLeast chooses it.
func (s *Step) SetLeast(least spec.Chance) Edit {
	return s.Judged().Choose(func(o *spec.Options) {
		o.Confidence = spec.Confidence(least.String())
		if least == engine.DefaultConfidence {
			o.Confidence = ""
		}
	})
}
