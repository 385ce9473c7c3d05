package join

import (
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// aliasing is the aliases of a join's left keys, which hold only for splits of one size.
type aliasing struct {
	*alike.Found
	splitSize int64
}

// findAliases comes once the splits are cut. A rerun over the same table has them already.
func (r *run) findAliases() error {
	if !r.Options.ReplacesKeys() {
		return nil
	}
	if r.aliases == nil {
		found, err := alike.Find(r.Context, r.tables, r.verdicts)
		if err != nil {
			return err
		}
		r.aliases = &aliasing{found, r.splitSize}
	}
	for i, split := range r.tables[spec.Left].Splits {
		split.Beside = r.aliases.Aliases[i]
	}
	return nil
}

// reportAliases is nil without them.
func (f *Finished) reportAliases() *report.Similar {
	if f.aliases == nil {
		return nil
	}
	return new(f.aliases.Report)
}

// PlanVerdicts finds the columns of some pairs in the join's key.
func (s *Step) PlanVerdicts(pairs []spec.Pairs) ([]alike.VerdictSet, error) {
	sets, failure := alike.PlanVerdicts(pairs, [2]keys.Spec{s.inputs[spec.Left].Key, s.inputs[spec.Right].Key}, s.named)
	if failure != nil {
		return nil, failure
	}
	return sets, nil
}
