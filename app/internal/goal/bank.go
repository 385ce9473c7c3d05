package goal

import (
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// A bank books an entry some days from the ledger's date. Both limits stay well under a month, or one month's rent would settle the next one's.
const (
	pairsWithin spec.Distance = "7d"
	sumsWithin  spec.Distance = "14d"
)

func reconcile(p *plan.Plan, samples []sample) Proposal {
	join := p.Joins()[0]
	amounts, agreeing, isFound := agreeingAmounts(samples)
	if !isFound {
		return Proposal{Edit: join.Choose(pairOff), InDoubt: true,
			Says: "One of the tables seems to have no column of amounts. Choose the columns that should match below."}
	}
	found := cluesIn(samples, amounts)
	bank := prepare(samples[spec.Left], amounts[spec.Left], "Bank amount", found.date.Left)
	ledger := prepare(samples[spec.Right], amounts[spec.Right], "Ledger amount", found.date.Right)
	passes, says := found.passes(spec.KeyPair{Left: bank.amount, Right: ledger.amount})
	if labels := slices.Concat(bank.labels, ledger.labels); labels != nil {
		says += " Lines that have a label for a date are left out: " + plan.SomeNames(labels) + "."
	}
	inDoubt := share(agreeing, min(len(amounts[spec.Left].cents), len(amounts[spec.Right].cents))) < 0.2
	if inDoubt {
		says += " Few of the first amounts agree, so please check the columns."
	}
	return Proposal{Says: says, InDoubt: inDoubt, Edit: func(d *document.Document) {
		options := &d.Step(join.ID).Options
		*options = passes[0]
		options.Or = lists.Without(passes, 0)
		pairOff(options)
		for side, prepared := range []preparation{bank, ledger} {
			for _, step := range prepared.steps {
				join.Input(spec.Side(side)).Add(step.Kind, step.Options)(d)
			}
		}
	}}
}

func pairOff(o *spec.Options) {
	o.How = spec.FullJoin
	o.Match = spec.MatchOnce
}

// preparation is what one table needs before the join.
type preparation struct {
	steps []spec.Step
	// amount names the column to match by.
	amount string
	// labels stand among the dates, as "Opening balance" does. Their lines are no entries.
	labels []string
}

func prepare(s sample, amounts movement, name, date string) preparation {
	isLabel := func(cell string) bool { return !strings.ContainsAny(cell, "0123456789") }
	p := preparation{amount: amounts.ref, labels: lists.Distinct(lists.Only(s.named(date).filled(), isLabel))}
	if p.labels != nil {
		tests := lists.Map(p.labels, func(label string) spec.Test { return spec.Test{Column: date, Is: spec.NotEqual, Value: label} })
		p.steps = append(p.steps, spec.Step{Kind: spec.FilterStep, Options: spec.Options{Where: tests}})
	}
	if p.amount == "" {
		p.amount = s.freeName(name)
		options := spec.Options{Add: []spec.Addition{{Name: p.amount, Formula: amounts.formula}}, BlankKeys: amounts.marks}
		p.steps = append(p.steps, spec.Step{Kind: spec.AddStep, Options: options})
	}
	return p
}

// passes has the surer first.
func (c clues) passes(amount spec.KeyPair) (passes []spec.Options, says string) {
	var none spec.KeyPair
	near := func(pass spec.Options, within spec.Distance) spec.Options {
		if c.date != none {
			pass.Nearest = c.date
			pass.Direction = spec.Either
			pass.Within = within
		}
		return pass
	}
	loosely, asAmount := []spec.Rule{spec.IgnoreCase}, []spec.PairRules{{Column: amount.Left, Rules: []spec.Rule{spec.Amount}}}
	var undated []string
	if c.reference != none {
		passes = append(passes, spec.Options{On: []spec.KeyPair{amount, c.reference}, Keys: loosely, Rules: asAmount})
		undated = append(undated, c.reference.Left)
	}
	if c.name != none {
		passes = append(passes, near(spec.Options{On: []spec.KeyPair{amount, c.name}, Keys: loosely, Rules: asAmount}, pairsWithin))
	}
	if c.quotedName != none {
		passes = append(passes, spec.Options{On: []spec.KeyPair{amount}, Contains: c.quotedName, Keys: loosely, Rules: asAmount})
		undated = append(undated, c.quotedName.Left)
	}
	passes = append(passes, near(spec.Options{On: []spec.KeyPair{amount}, Keys: []spec.Rule{spec.Amount}}, pairsWithin))
	says = "Entries of equal amounts are ticked off one to one, in their order, as no dates were found in both tables."
	if c.date != none {
		passes = append(passes, near(spec.Options{AddsUp: amount}, sumsWithin))
		says = "Entries of equal amounts are ticked off one to one, within 7 days. Then it looks for one payment that covers several entries."
	}
	if c.name != none {
		says += " Those with the same " + human.Quote(c.name.Left) + " are preferred."
	}
	if undated != nil {
		says += " Those that agree in " + lists.InWords(undated, " or ", human.Quote) + " are paired whatever their dates."
	}
	return passes, says
}

// agreeingAmounts finds the ways to read the two tables under which most of their amounts are equal, and counts those.
// Ways with signs win although a few less agree, as those few are payments that would settle receipts.
func agreeingAmounts(samples []sample) (best [2]movement, most int, isFound bool) {
	highest := -1
	ledgers := movementsOf(samples[spec.Right])
	for _, bank := range movementsOf(samples[spec.Left]) {
		bankRows := bank.rowsByAmount()
		for _, given := range ledgers {
			for _, ledger := range []movement{given, given.negated()} {
				agreeing := 0
				for cents, rows := range ledger.rowsByAmount() {
					agreeing += min(len(rows), len(bankRows[cents]))
				}
				score := 4 * agreeing
				if bank.isSigned && ledger.isSigned {
					score += agreeing
				}
				if score > highest {
					highest = score
					best = [2]movement{bank, ledger}
					most = agreeing
					isFound = true
				}
			}
		}
	}
	return best, most, isFound
}
