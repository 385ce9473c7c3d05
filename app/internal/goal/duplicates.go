package goal

import (
	"slices"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func removeDuplicates(p *plan.Plan, samples []sample) Proposal {
	rows := p.Result()
	all := plan.RefsOf(rows.Heading(), plan.Every(rows.Heading()))
	if holdsEvents(samples[0]) {
		return Proposal{Edit: rows.FindDuplicates(spec.Options{Duplicates: all, Confidence: "1"}),
			Says: "These look like entries, of which two may be alike and both be real, as two months’ rent is. " +
				"So only rows that are equal in every column are removed. The others stay unless you merge them."}
	}
	compared := rows.TellingColumns()
	options := spec.Options{Duplicates: compared}
	says := "Rows count as duplicates if they are alike in " + plan.SomeNames(compared) + ". The first of each group stays."
	// Kansas is as close to Arkansas as a slip would be. Only a second column that tells rows apart can show which it is.
	if varied := lists.Only(compared, func(ref string) bool { return samples[0].named(ref).isVaried() }); len(varied) < 2 {
		options.Confidence = "1"
		options.Keys = []spec.Rule{spec.IgnoreCase, spec.CollapseSpace}
		says = "Rows are removed if they are equal in " + plan.SomeNames(compared) + ". Those that are only alike wait under “To check”, " +
			"as no second column shows whether they are the same."
	}
	if others := lists.Only(all, func(ref string) bool { return !slices.Contains(compared, ref) }); others != nil {
		says += " They may differ in " + human.List(others) + "."
	}
	return Proposal{Edit: rows.FindDuplicates(options), Says: says}
}

var (
	figureWords = strings.Fields("amount total net gross price value quantity qty hours debit credit betrag bedrag montant importe")
	// lifeWords mark a date that belongs to a person or a record, and not to an event.
	lifeWords = strings.Fields("birth birthday born dob joined since created updated modified geburtsdatum")
)

// holdsEvents reports whether the rows are things that happen, such as invoices or visits, and not people or firms.
func holdsEvents(s sample) bool {
	isFigure := func(c column) bool {
		amounts, isAmounts := readAmounts(c)
		hasCents := slices.ContainsFunc(amounts.cents, func(cents int64) bool { return cents%100 != 0 })
		return isAmounts && amounts.isUsed() && (hasCents || saysAny(c.ref, figureWords))
	}
	isWhen := func(c column) bool { return !saysAny(c.ref, lifeWords) && daysOf(c) != nil }
	return slices.ContainsFunc(s, isWhen) || slices.ContainsFunc(s, isFigure) && !slices.ContainsFunc(s, func(c column) bool { return saysAny(c.ref, nameWords) })
}
