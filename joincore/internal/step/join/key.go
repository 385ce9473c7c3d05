package join

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// pass is one way in which a join's rows match.
type pass struct {
	options     *spec.Options
	on, similar []spec.KeyPair
	keys        [2]keys.Spec
	verdicts    []alike.VerdictSet
}

// planPasses leaves the step with the key of its first.
func (s *Step) planPasses(visible [2]*table.Columns) error {
	all := s.options.Passes()
	for number := range all {
		planned, err := s.planPass(&all[number], visible)
		if err != nil {
			return inPass(err, number, len(all))
		}
		s.passes = append(s.passes, planned)
	}
	s.takeKeyOf(&s.passes[0])
	return nil
}

func (s *Step) hasPasses() bool { return len(s.passes) > 1 }

func (s *Step) takeKeyOf(p *pass) {
	s.On = p.on
	s.Similar = p.similar
	s.verdicts = p.verdicts
	for side := range s.inputs {
		s.inputs[side].Key = p.keys[side]
	}
}

// planPass finds the columns by which rows match, and those that a comparison looks at.
func (s *Step) planPass(options *spec.Options, visible [2]*table.Columns) (p pass, _ error) {
	p = pass{options: options, on: []spec.KeyPair{}}
	own, err := input.FindOwnRules(options, s.named[spec.Left])
	if err != nil {
		return p, err
	}
	if p.keys, err = input.PlanKeys(options, own, s.named); err != nil {
		return p, err
	}
	for part := range options.KeyPairs() {
		pair := spec.KeyPair{Left: s.named[spec.Left].Ref(p.keys[spec.Left].Columns[part]),
			Right: s.named[spec.Right].Ref(p.keys[spec.Right].Columns[part])}
		if part < len(options.On) {
			p.on = append(p.on, pair)
		} else {
			p.similar = append(p.similar, pair)
		}
	}
	s.takeKeyOf(&p)
	if p.verdicts, err = s.PlanVerdicts(options.Pairs); err != nil {
		return p, err
	}
	if options.How == spec.Compare {
		if err := s.planComparison(visible, own); err != nil {
			return p, err
		}
	}
	left := &s.inputs[spec.Left]
	return p, own.CheckUsed(options, s.named[spec.Left], slices.Concat(left.Key.AllColumns(), left.Compared.Columns))
}

// keyColumns lists those of one side, through all passes.
func (s *Step) keyColumns(side spec.Side) (columns []int) {
	for _, p := range s.passes {
		columns = append(columns, p.keys[side].AllColumns()...)
	}
	return columns
}

// KeyIDs has the identities of both sides' key columns, with the parts of combined ones.
func (s *Step) KeyIDs() (ids []table.ID) {
	for _, side := range spec.Sides {
		for _, column := range s.keyColumns(side) {
			ids = append(ids, s.partsOf(side, column)...)
		}
	}
	return ids
}

func (s *Step) checkCombinedAreUsed() error {
	for _, side := range spec.Sides {
		for _, column := range s.named[side].List(side) {
			isListed := func(listed table.Column) bool { return listed.Side == side && listed.Index == column.Index }
			if s.isCombined(side, column.Index) && !slices.Contains(s.keyColumns(side), column.Index) && !slices.ContainsFunc(s.Listed, isListed) {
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
	for _, column := range s.keyColumns(side) {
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
