package plan

import (
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// SimilarJoins lists the joins that have a review.
func (p *Plan) SimilarJoins() []*Step {
	return lists.Only(p.Joins(), func(s *Step) bool { return s.IsInForce() && s.HasReview() })
}

// Judged is the pass of a join that its verdicts and its review are for: the first with similar keys, or else the first of all.
func (s *Step) Judged() *Pass {
	return s.Key.Passes[max(slices.IndexFunc(s.Key.Passes, func(pass *Pass) bool { return len(pass.Similar) > 0 }), 0)]
}

// HasReview reports whether a join has similar keys.
func (s *Step) HasReview() bool { return len(s.Judged().Similar) > 0 }

// Basis is the same for two plans in which a join has the same candidates. It is "" for a join that has none.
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

// FollowedVerdicts has the versions of those that are in force.
func (s *Step) FollowedVerdicts() []int64 { return s.Key.verdicts }

// follows reports whether verdicts on some columns can be followed under the join's key.
func (s *Step) follows(columns []spec.KeyPair) bool {
	isLacking := func(wanted spec.KeyPair) bool {
		return !slices.ContainsFunc(s.Judged().Pairs, func(pair key.Pair) bool {
			return key.SameColumn(s.In[spec.Left], pair.Left, wanted.Left) && key.SameColumn(s.In[spec.Right], pair.Right, wanted.Right)
		})
	}
	return !slices.ContainsFunc(s.Judged().Pairs, key.Pair.IsCondition) && !slices.ContainsFunc(columns, isLacking)
}

func (s *Step) followVerdicts() {
	var columns []spec.KeyPair
	isFollowed := false
	for _, given := range s.Verdicts {
		if !slices.Equal(given.Columns, columns) {
			columns = given.Columns
			isFollowed = s.follows(columns)
		}
		if isFollowed && given.Dropped == 0 {
			s.InForce.Pairs = append(s.InForce.Pairs, given.Pairs)
			s.Key.verdicts = append(s.Key.verdicts, given.Version)
		}
	}
}
