package goal

import (
	"slices"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func lookUp(p *plan.Plan, samples []sample) Proposal {
	return onSuggestedKey(p, samples, "", "Each row of your table gets the columns of the row that has its key in the lookup table.")
}

func findMissing(p *plan.Plan, samples []sample) Proposal {
	return onSuggestedKey(p, samples, spec.AntiJoin, "The result has the rows of the full list whose key the other list lacks.")
}

func onSuggestedKey(p *plan.Plan, samples []sample, how spec.Kind, says string) Proposal {
	join := p.Joins()[0]
	var rules []spec.Rule
	if on := join.InForce.On; on != nil && gainsByIgnoringCase(samples[spec.Left].named(on[0].Left), samples[spec.Right].named(on[0].Right)) {
		rules = []spec.Rule{spec.IgnoreCase}
		says += " Capitals and small letters count as the same."
	}
	return Proposal{Says: says, Edit: join.Choose(func(o *spec.Options) {
		o.How = how
		o.Keys = rules
	})}
}

// gainsByIgnoringCase reports whether more left keys would match, while no two right ones became one.
func gainsByIgnoringCase(left, right column) bool {
	exact, folded := setOf(right.filled()), setOf(lists.Map(right.filled(), strings.ToLower))
	gained := lists.Only(left.filled(), func(key string) bool { return !exact[key] && folded[strings.ToLower(key)] })
	return gained != nil && len(exact) == len(folded)
}

func seeChanges(p *plan.Plan, _ []sample) Proposal {
	return Proposal{Edit: p.Joins()[0].SetKind(spec.Compare), Says: "The result has the rows that were added, removed or changed. Those that are the same are left out."}
}

func removeDuplicates(p *plan.Plan, _ []sample) Proposal {
	rows := p.Result()
	compared := rows.TellingColumns()
	says := "Rows count as duplicates if they are alike in " + plan.SomeNames(compared) + ". The first of each group stays."
	all := plan.RefsOf(rows.Heading(), plan.Every(rows.Heading()))
	if others := lists.Only(all, func(ref string) bool { return !slices.Contains(compared, ref) }); others != nil {
		says += " They may differ in " + human.List(others) + "."
	}
	return Proposal{Edit: rows.FindDuplicates(spec.Options{Duplicates: compared}), Says: says}
}
