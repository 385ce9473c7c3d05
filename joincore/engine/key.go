package engine

import (
	"fmt"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (r *run) candidates() ([]report.Candidate, error) {
	return r.suggest(r.ctx, r.tables[spec.Left].files[0].source, r.tables[spec.Right].files[0].source)
}

func (r *run) chooseKeys() error {
	pairs := r.options.On
	if len(pairs) == 0 {
		candidates, err := r.candidates()
		if err != nil {
			return err
		}
		if !report.Obvious(candidates) {
			return r.noObviousKey(candidates)
		}
		pairs = []spec.KeyPair{candidates[0].Pair}
		r.note("Joined on %s = %s, the one obvious pair of key columns.", human.Quote(pairs[0].Left), human.Quote(pairs[0].Right))
	}
	r.plan.Keys[spec.Left] = keys.Spec{Rules: r.options.Keys, MatchBlank: r.options.MatchBlank}
	r.plan.Keys[spec.Right] = r.plan.Keys[spec.Left]
	for _, pair := range pairs {
		var refs [2]string
		for side, in := range r.tables {
			column, err := in.Find(pair.Of(in.side))
			if err != nil {
				return err
			}
			r.plan.Keys[side].Columns, refs[side] = append(r.plan.Keys[side].Columns, column), in.Ref(column)
		}
		r.report.Plan.On = append(r.report.Plan.On, spec.KeyPair{Left: refs[spec.Left], Right: refs[spec.Right]})
	}
	return nil
}

func (r *run) noObviousKey(candidates []report.Candidate) error {
	err := fault.New(fault.Column, "no one pair of columns is clearly the key").With("--on LEFT=RIGHT")
	if len(candidates) == 0 {
		var lists []string
		for _, in := range r.tables {
			lists = append(lists, in.File+" has "+human.List(in.Refs()))
		}
		return err.Try("There are no candidates by name or by value: " + strings.Join(lists, "; ") + ".")
	}
	var listed []string
	for _, c := range candidates {
		facts := fmt.Sprintf("%.0f%% of sampled values match", 100*c.Overlap)
		if c.Doubt != "" {
			facts += ", but " + c.Doubt
		}
		listed = append(listed, fmt.Sprintf("--on %s (%s)", spec.ShellQuote(c.Pair.String()), facts))
	}
	return err.Try("The candidates are: " + strings.Join(listed, ", ") + ".")
}
