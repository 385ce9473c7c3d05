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
	return lists.Only(p.Joins(), func(s *Step) bool { return s.IsInForce() && len(s.InForce.Similar) > 0 })
}

// Basis is the same for two plans in which a join has the same candidates. It is "" for a join that has none.
func (s *Step) Basis() string {
	if len(s.InForce.Similar) == 0 {
		return ""
	}
	options := s.InForce
	options.Confidence = ""
	return s.signWith(options, nil)
}

// Least is the confidence that is in force.
func (s *Step) Least() spec.Chance { return s.InForce.Confidence.Least(engine.DefaultConfidence) }

// SetLeast chooses it.
func (s *Step) SetLeast(least spec.Chance) Edit {
	return s.Choose(func(o *spec.Options) {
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
		return !slices.ContainsFunc(s.Key.Pairs, func(pair key.Pair) bool {
			return key.SameColumn(s.In[spec.Left], pair.Left, wanted.Left) && key.SameColumn(s.In[spec.Right], pair.Right, wanted.Right)
		})
	}
	return !slices.ContainsFunc(s.Key.Pairs, key.Pair.IsCondition) && !slices.ContainsFunc(columns, isLacking)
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
