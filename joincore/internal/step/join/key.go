package join

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// planKey finds the columns by which rows match, and those that a comparison looks at.
func (s *Step) planKey(visible [2]*table.Columns) error {
	own, err := input.FindOwnRules(s.options, s.named[spec.Left])
	if err != nil {
		return err
	}
	specs, err := input.PlanKeys(s.options, own, s.named)
	if err != nil {
		return err
	}
	s.inputs[spec.Left].Key, s.inputs[spec.Right].Key = specs[spec.Left], specs[spec.Right]
	for part := range s.options.KeyPairs() {
		pair := spec.KeyPair{Left: s.named[spec.Left].Ref(specs[spec.Left].Columns[part]), Right: s.named[spec.Right].Ref(specs[spec.Right].Columns[part])}
		if part < len(s.options.On) {
			s.On = append(s.On, pair)
		} else {
			s.Similar = append(s.Similar, pair)
		}
	}
	s.verdicts, err = s.PlanVerdicts(s.options.Pairs)
	if err != nil {
		return err
	}
	if s.options.How == spec.Compare {
		if err := s.planComparison(visible, own); err != nil {
			return err
		}
	}
	left := &s.inputs[spec.Left]
	return own.CheckUsed(s.options, s.named[spec.Left], slices.Concat(left.Key.AllColumns(), left.Compared.Columns))
}

func (s *Step) checkCombinedAreUsed() error {
	for _, side := range spec.Sides {
		for _, column := range s.named[side].List(side) {
			isListed := func(listed table.Column) bool { return listed.Side == side && listed.Index == column.Index }
			if s.isCombined(side, column.Index) && !slices.Contains(s.inputs[side].Key.AllColumns(), column.Index) && !slices.ContainsFunc(s.Listed, isListed) {
				return fault.New(fault.Usage, "the combined %s column %s is not part of the key", side, human.Quote(column.Name)).
					Try("Name it in a pair of key columns, or leave it out.").Offer(fault.Ask("Choose the key", "on"))
			}
		}
	}
	return nil
}

// KeyOrigins lists the columns of files that the cells of one side's key come from.
func (s *Step) KeyOrigins(side spec.Side) []table.Origin {
	var origins []table.Origin
	for _, column := range s.inputs[side].Key.AllColumns() {
		origins = append(origins, s.named[side].Origins[column]...)
	}
	return origins
}

// noteIdleRules tells of rules for all keys that the condition does not follow, where no equal pair takes them either.
func (s *Step) noteIdleRules(log *remark.Log) {
	kind := s.options.Condition().Kind
	idle := slices.DeleteFunc(slices.Clone(s.options.Keys), func(rule spec.Rule) bool { return kind == spec.InText && !rule.IsForWholeCells() })
	if len(idle) > 0 && len(s.On)+len(s.Similar) == 0 {
		log.Note("The key rules %s were not used: they are for equal keys, and %s reads its columns in its own way.", spec.JoinRules(idle), kind)
	}
}
