package spark

import (
	"strconv"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/project"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/step/unique"
	"mrjoin/joincore/internal/step/unpivot"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// branch is steps of the script over one table.
type branch struct {
	from  input
	steps []string
	// has describes the script's rows after those steps. They may lack columns that no later step needs.
	has *table.Columns
}

// branch writes the whole job's.
func (j *job) branch(needed features) (string, error) {
	b, err := j.branchOf(j.root, needed)
	if err != nil {
		return "", err
	}
	b.keep(j.root.Columns.Pick(j.root.Shown()))
	return b.setting(needed), nil
}

func (j *job) branchOf(node *plan.Node, needed features) (*branch, error) {
	if node.Step == nil {
		return &branch{from: j.inputs[node.Columns.Number], has: node.Columns}, nil
	}
	b, err := j.branchOf(node.Inputs[0], needed)
	if err != nil {
		return nil, err
	}
	a := arguments{literal(node.Step.Kind)}
	names := b.refsOf(node.Inputs[0].Columns)
	switch planned := node.Planned.(type) {
	case *project.Step:
		return b, nil // Columns go by their identities, so it is enough to pick and name them before a join and at the end.
	case *join.Step:
		right, err := j.branchOf(node.Inputs[spec.Right], needed)
		if err != nil {
			return nil, err
		}
		b.keep(node.Inputs[spec.Left].Columns)
		right.keep(node.Inputs[spec.Right].Columns)
		joined := newJoining(node.Step, j.joins[node.Step.Stage])
		a.add(true, "right", right.setting(needed))
		joined.addTo(&a, needed)
		b.has = joined.columns
	case *unpivot.Step:
		addTurning(&a, planned, names)
		b.has = node.Columns
	case *compute.Step:
		formulas, err := b.formulas(node.Step, node.Inputs[0].Columns)
		if err != nil {
			return nil, err
		}
		a.add(true, "add", block("[", formulas, "]"))
	case *filter.Step:
		a.addList("where", tests(planned.Tests, names))
	case *totals.Step:
		addTotals(&a, planned, names)
		b.has = node.Columns
	case *sorting.Step:
		a.addList("sort", few.Map(planned.By(), func(key sorting.Key) string {
			return tuple(names[key.Column], map[bool]string{false: `"asc"`, true: `"desc"`}[key.Descending])
		}))
	case *unique.Step:
		a.addList("on", pairs([2][]string{names, names}, planned.Key.Columns, planned.Key.Columns, planned.Key.Forms))
	default:
		return nil, fault.New(fault.Usage, "a Spark job cannot do the step %q", node.Step.Kind).Try(leaveItOut).InStep(node.Step.Stage)
	}
	a.addList("blank_keys", few.Map(node.Step.BlankKeys, func(word string) string { return literal(strings.TrimSpace(word)) }))
	addAnswers(&a, node.Step, needed)
	b.steps = append(b.steps, block("Step(", a, ")"))
	return b, nil
}

func addAnswers(a *arguments, step *spec.Step, needed features) {
	a.add(needed["days"] && step.DateOrder != "", "date_order", literal(step.DateOrder))
	a.add(needed["amounts"] && step.Decimal != "", "decimal", literal(step.Decimal))
}

// refsOf says how the script names each of some columns. It is "" for one that its rows lack.
func (b *branch) refsOf(columns *table.Columns) []string {
	own := refs(b.has)
	places := b.has.Places()
	names := make([]string, columns.Count)
	for column := range names {
		if place, isThere := places[columns.ID(column)]; isThere {
			names[column] = own[place]
		}
	}
	return names
}

// keep gives the rows just these columns, unless they have them.
func (b *branch) keep(columns *table.Columns) {
	isSame := columns.Count == b.has.Count
	var kept []string
	for column, ref := range b.refsOf(columns) {
		kept = append(kept, tuple(literal(columns.Name(column)), ref))
		isSame = isSame && b.has.ID(column) == columns.ID(column) && b.has.Name(column) == columns.Name(column)
	}
	if !isSame {
		b.steps = append(b.steps, arguments{literal(spec.KeepStep), "keep=" + list(kept)}.call("Step"))
	}
	b.has = columns
}

func (b *branch) setting(needed features) string {
	a := arguments{strconv.Itoa(b.from.source.Number)}
	if b.steps != nil {
		a = append(a, block("[", b.steps, "]"))
	}
	answers := arguments{literal(spec.ReadStep)}
	addAnswers(&answers, b.from.opener, needed)
	a.add(len(answers) > 1, "opener", answers.call("Step"))
	return a.call("Branch")
}

func addTotals(a *arguments, planned *totals.Step, names []string) {
	groups := planned.Plan.GroupBy
	a.addList("group_by", pick(names, groups))
	var listed []string
	for i, total := range planned.Plan.Totals {
		column := "None"
		if total.Op != spec.Count {
			column = names[total.Column]
		}
		listed = append(listed, tuple(literal(planned.Columns().Name(len(groups)+i)), literal(total.Op), column))
	}
	a.addList("totals", listed)
}

func addTurning(a *arguments, planned *unpivot.Step, names []string) {
	layout := planned.Layout
	columns := planned.Columns()
	var staying, turned []string
	for i, column := range layout.Kept {
		staying = append(staying, tuple(literal(columns.Name(i)), names[column]))
	}
	for i, column := range layout.Turned {
		turned = append(turned, tuple(literal(layout.Names[i]), names[column]))
	}
	a.addList("staying", staying)
	a.addList("turned", turned)
	a.add(columns.ID(len(staying)).Kinds.Has(kind.Date), "names_are_dates", "True")
	a.add(true, "into", literals([]string{columns.Name(len(staying)), columns.Name(len(staying) + 1)}))
}
