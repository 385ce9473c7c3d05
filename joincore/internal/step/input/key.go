package input

import (
	"cmp"
	"maps"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// OwnRules has the entries of Options.Rules, by the left column that they are for.
type OwnRules map[int][]spec.Rule

// FindOwnRules looks their columns up.
func FindOwnRules(options *spec.Options, left *table.Columns) (OwnRules, error) {
	own := OwnRules{}
	for _, given := range options.Rules {
		column, err := left.FindFor(given.Column, "to give rules to")
		if err != nil {
			err.Advice = "A pair goes by its left column. " + err.Advice
			return nil, err
		}
		if _, isRepeated := own[column]; isRepeated {
			return nil, fault.New(fault.Usage, "the column %s is given rules twice", human.Quote(left.Name(column))).
				Try("List them once, with commas between them.")
		}
		own[column] = given.Rules
	}
	return own, nil
}

// Or returns a column's own rules, or else the others.
func (own OwnRules) Or(column int, others []spec.Rule) []spec.Rule {
	if rules, ok := own[column]; ok {
		return rules
	}
	return others
}

// CheckUsed refuses rules for a column that is not among those that the step compares.
func (own OwnRules) CheckUsed(options *spec.Options, left *table.Columns, compared []int) error {
	for _, column := range slices.Sorted(maps.Keys(own)) {
		if slices.Contains(compared, column) {
			continue
		}
		isThis := func(given spec.PairRules) bool {
			found, _ := left.Find(given.Column)
			return found == column
		}
		without := &spec.Options{Rules: slices.DeleteFunc(slices.Clone(options.Rules), isThis)}
		return fault.New(fault.Usage, "the column %s has rules, but is not compared with another", human.Quote(left.Name(column))).
			Try("Name a column of the key, by its left name, or leave those rules out.").Offer(spec.RemedyFor("Leave them out", without, "rule"))
	}
	return nil
}

// PlanKey finds the columns of some equal pairs, and gives each pair its rules.
func PlanKey(options *spec.Options, pairs []spec.KeyPair, own OwnRules, named [2]*table.Columns) (specs [2]keys.Spec, err error) {
	for side := range specs {
		specs[side] = keys.Spec{MatchBlank: options.MatchBlank, BlankWords: options.BlankKeys}
	}
	for _, refs := range pairs {
		pair := Pair{Named: named}
		for _, side := range spec.Sides {
			column, err := named[side].Find(refs.Of(side))
			if err != nil {
				return specs, err
			}
			pair.Columns[side] = column
		}
		for side, form := range pair.formsIn(options.How, own.Or(pair.Columns[spec.Left], options.Keys)) {
			specs[side].Columns = append(specs[side].Columns, pair.Columns[side])
			specs[side].Forms = append(specs[side].Forms, form)
		}
	}
	return specs, nil
}

// PlanOwnKey finds the columns by which the rows of one table are compared with each other, for some purpose.
func PlanOwnKey(options *spec.Options, refs []string, columns *table.Columns, purpose string) (keys.Spec, error) {
	var pairs []spec.KeyPair
	for _, ref := range refs {
		if _, err := columns.FindFor(ref, purpose); err != nil {
			return keys.Spec{}, err
		}
		pairs = append(pairs, spec.KeyPair{Left: ref, Right: ref})
	}
	own, err := FindOwnRules(options, columns)
	if err != nil {
		return keys.Spec{}, err
	}
	specs, err := PlanKey(options, pairs, own, [2]*table.Columns{columns, columns})
	if err != nil {
		return keys.Spec{}, err
	}
	return specs[spec.Left], own.CheckUsed(options, columns, specs[spec.Left].Columns)
}

// PlanKeys plans both sides' keys: the equal pairs, and the similar ones or the condition.
func PlanKeys(options *spec.Options, own OwnRules, named [2]*table.Columns) ([2]keys.Spec, error) {
	specs, err := PlanKey(options, options.KeyPairs(), own, named)
	if err != nil {
		return specs, err
	}
	specs[spec.Left].Loose, specs[spec.Right].Loose = len(options.Similar), len(options.Similar)
	tails, err := planTails(options, own, named)
	specs[spec.Left].Tail, specs[spec.Right].Tail = tails[spec.Left], tails[spec.Right]
	return specs, err
}

// planTails finds the columns of the condition. The tails are nil if there is none.
func planTails(options *spec.Options, own OwnRules, named [2]*table.Columns) (tails [2]*keys.Tail, err error) {
	condition := options.Condition()
	if condition.Kind == "" {
		return tails, nil
	}
	for _, side := range spec.Sides {
		tails[side] = &keys.Tail{Kind: condition.Kind, ExcludeHigh: options.ExcludeHigh, IsSearched: side == spec.Left && condition.Kind == spec.InText}
		for _, ref := range condition.Of(side) {
			column, err := named[side].Find(ref)
			if err != nil {
				return tails, err
			}
			tails[side].Columns = append(tails[side].Columns, column)
		}
	}
	for side, tail := range tails {
		for part, column := range tail.Columns {
			rules, err := tailRules(options, own, tails[spec.Left], part)
			if err != nil {
				return tails, err
			}
			form := keys.Form{Rules: rules}
			if tail.HasNotation() {
				form.Twin = named[side].TwinOf(column)
			}
			tail.Forms = append(tail.Forms, form)
		}
	}
	return tails, nil
}

// tailRules returns those for one column of a condition. They go by the left column, and both ends of a range have the same.
func tailRules(options *spec.Options, own OwnRules, left *keys.Tail, part int) ([]spec.Rule, error) {
	rules, hasOwn := own[left.Columns[0]]
	switch {
	case left.Kind == spec.InText && !hasOwn:
		return slices.DeleteFunc(slices.Clone(options.Keys), spec.Rule.IsForWholeCells), nil
	case left.Kind == spec.AddsUp && part == 0:
		return []spec.Rule{spec.Amount}, nil
	case left.Kind == spec.AddsUp || len(left.Columns) > 1 && !hasOwn:
		rules = own[left.Columns[1]]
	}
	return conditionRules(options, rules)
}

// conditionRules checks the rules that were given to a condition's own column.
func conditionRules(options *spec.Options, rules []spec.Rule) ([]spec.Rule, error) {
	condition := options.Condition()
	refuse := func(advice string) error {
		return fault.New(fault.Usage, "%s on %s cannot follow the rules %s", condition.Kind, human.Quote(condition.Left), spec.JoinRules(rules)).Try(advice)
	}
	switch {
	case len(rules) == 0:
		return nil, nil
	case condition.Kind == spec.InText && slices.ContainsFunc(rules, spec.Rule.IsForWholeCells):
		return nil, refuse("It seeks words in a text, so leave out the rules that read a whole cell.")
	case condition.Kind == spec.InText:
		return rules, nil
	case condition.Kind == spec.NearestPlace:
		return nil, refuse("It reads degrees by itself, so leave them out.")
	case len(rules) > 1 || !slices.Contains(keys.ValueRules, rules[0]):
		return nil, refuse("It reads amounts or instants by itself. To leave out the time of day, give it the rule date alone.")
	case rules[0] == spec.Number:
		return []spec.Rule{spec.Amount}, nil
	}
	return rules, nil
}

// DescribeCondition is nil without one. The tables' forms must be settled.
func DescribeCondition(options *spec.Options, tables [2]*Table) *report.Condition {
	tail := tables[spec.Left].Key.Tail
	if tail == nil {
		return nil
	}
	told := &report.Condition{Condition: spec.Condition{Kind: tail.Kind, Left: tables[spec.Left].Named.Ref(tail.Columns[0])},
		As: cmp.Or(tail.As, report.Text), Within: options.Within, ExcludeHigh: options.ExcludeHigh,
		ExcludeEqual: options.ExcludeEqual, EachKey: options.EachKey}
	if len(tail.Columns) > 1 {
		told.LeftSecond = new(tables[spec.Left].Named.Ref(tail.Columns[1]))
	}
	if tail.Kind == spec.NearestPlace {
		told.As = report.Places
	}
	for _, column := range tables[spec.Right].Key.Tail.Columns {
		told.Right = append(told.Right, tables[spec.Right].Named.Ref(column))
	}
	if options.Nearest != (spec.KeyPair{}) {
		told.Direction = cmp.Or(options.Direction, spec.Before)
	}
	return told
}
