package goal

import (
	"slices"
	"strings"
	"time"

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

// rowPair is a bank's row and a ledger's.
type rowPair [2]int

func reconcile(p *plan.Plan, samples []sample) Proposal {
	join := p.Joins()[0]
	options := spec.Options{How: spec.FullJoin, Match: spec.MatchOnce}
	amounts, agreeing, isFound := agreeingAmounts(samples)
	if !isFound {
		return Proposal{Edit: join.Choose(func(o *spec.Options) { *o = options }), InDoubt: true,
			Says: "One of the tables seems to have no column of amounts. Choose the columns that should match below."}
	}
	var formulas [2]spec.Options
	var refs [2]string
	for side, name := range [2]string{"Bank amount", "Ledger amount"} {
		refs[side] = amounts[side].ref
		if refs[side] == "" {
			refs[side] = samples[side].freeName(name)
			formulas[side] = spec.Options{Add: []spec.Addition{{Name: refs[side], Formula: amounts[side].formula}}, BlankKeys: amounts[side].marks}
		}
	}
	pairs := pairsOfEqualAmounts(amounts)
	passes, says := passesFor(spec.KeyPair{Left: refs[spec.Left], Right: refs[spec.Right]}, sharedReference(samples, pairs), closestDates(samples, pairs))
	first := passes[0]
	first.How = options.How
	first.Match = options.Match
	first.Or = lists.Without(passes, 0)
	fewest := min(len(amounts[spec.Left].cents), len(amounts[spec.Right].cents))
	inDoubt := share(agreeing, fewest) < 0.2
	if inDoubt {
		says += " Few of the first amounts agree, so please check the columns."
	}
	return Proposal{Says: says, InDoubt: inDoubt, Edit: func(d *document.Document) {
		d.Step(join.ID).Options = first
		for _, side := range spec.Sides {
			if formulas[side].Add != nil {
				join.Input(side).Add(spec.AddStep, formulas[side])(d)
			}
		}
	}}
}

// passesFor takes a zero pair for a reference or a date that the tables lack.
func passesFor(amount, reference, date spec.KeyPair) (passes []spec.Options, says string) {
	says = "Entries are ticked off one to one by their amounts"
	equal := spec.Options{On: []spec.KeyPair{amount}, Keys: []spec.Rule{spec.Amount}}
	if reference != (spec.KeyPair{}) {
		passes = append(passes, spec.Options{On: []spec.KeyPair{amount, reference}, Rules: []spec.PairRules{{Column: amount.Left, Rules: equal.Keys}}})
		says += ": first those with the same " + human.Quote(reference.Left) + ", and then the rest"
	}
	if date == (spec.KeyPair{}) {
		return append(passes, equal), says + ", in their order, as no dates were found in both tables."
	}
	equal.Nearest = date
	equal.Direction = spec.Either
	equal.Within = pairsWithin
	sums := spec.Options{AddsUp: amount, Nearest: date, Direction: spec.Either, Within: sumsWithin}
	return append(passes, equal, sums), says + ", if their dates are within 7 days. Last, one entry may settle several."
}

// agreeingAmounts finds the ways to read the two tables under which most of their amounts are equal, and counts those.
func agreeingAmounts(samples []sample) (best [2]movement, most int, isFound bool) {
	ledgers := movementsOf(samples[spec.Right])
	for _, bank := range movementsOf(samples[spec.Left]) {
		bankRows := bank.rowsByAmount()
		for _, given := range ledgers {
			for _, ledger := range []movement{given, given.negated()} {
				agreeing := 0
				for cents, rows := range ledger.rowsByAmount() {
					agreeing += min(len(rows), len(bankRows[cents]))
				}
				if !isFound || agreeing > most {
					best = [2]movement{bank, ledger}
					most = agreeing
					isFound = true
				}
			}
		}
	}
	return best, most, isFound
}

// pairsOfEqualAmounts leaves out amounts that repeat so often that their pairs would say nothing.
func pairsOfEqualAmounts(amounts [2]movement) (pairs []rowPair) {
	const mostRepeats = 5
	ledgerRows := amounts[spec.Right].rowsByAmount()
	for row, cents := range amounts[spec.Left].cents {
		if partners := ledgerRows[cents]; len(partners) <= mostRepeats {
			pairs = append(pairs, lists.Map(partners, func(partner int) rowPair { return rowPair{row, partner} })...)
		}
	}
	return pairs
}

// sharedReference finds the columns, such as those of cheque numbers, in which most of some pairs agree. It is zero if none do.
func sharedReference(samples []sample, pairs []rowPair) (best spec.KeyPair) {
	most := 0
	ledgers := lists.Only(samples[spec.Right], holdsReferences)
	for _, bank := range lists.Only(samples[spec.Left], holdsReferences) {
		for _, ledger := range ledgers {
			agreeing := lists.Only(pairs, func(rows rowPair) bool {
				cell := bank.cells[rows[spec.Left]]
				return strings.ContainsAny(cell, "0123456789") && cell == ledger.cells[rows[spec.Right]]
			})
			if len(agreeing) > most {
				best = spec.KeyPair{Left: bank.ref, Right: ledger.ref}
				most = len(agreeing)
			}
		}
	}
	return best
}

// holdsReferences is false if a cell repeats, as a standing order's would settle another month's.
func holdsReferences(c column) bool {
	_, isAmounts := readAmounts(c)
	return !isAmounts && !saysAny(c.ref, balanceWords) && daysOf(c) == nil && len(setOf(c.filled())) == len(c.filled())
}

// closestDates finds the columns of dates in which most of some pairs are within three days. It is zero if a table has no dates.
func closestDates(samples []sample, pairs []rowPair) (best spec.KeyPair) {
	most := -1
	ledgerDays := lists.Map(samples[spec.Right], daysOf)
	for _, bank := range samples[spec.Left] {
		bankDays := daysOf(bank)
		for i, days := range ledgerDays {
			if bankDays == nil || days == nil {
				continue
			}
			near := lists.Only(pairs, func(rows rowPair) bool { return areClose(bankDays[rows[spec.Left]], days[rows[spec.Right]]) })
			if len(near) > most {
				best = spec.KeyPair{Left: bank.ref, Right: samples[spec.Right][i].ref}
				most = len(near)
			}
		}
	}
	return best
}

// daysOf has the ways in which each cell reads as a day. It is nil unless most rows have one, and hardly any has other text.
func daysOf(c column) [][]time.Time {
	days := make([][]time.Time, len(c.cells))
	read := 0
	for row, forms := range c.forms(spec.Date) {
		for _, form := range forms {
			if day, err := time.Parse(time.DateOnly, form); err == nil {
				days[row] = append(days[row], day)
			}
		}
		read += min(len(days[row]), 1)
	}
	if share(read, len(c.cells)) < 0.5 || share(read, len(c.filled())) < 0.8 {
		return nil
	}
	return days
}

func areClose(some, others []time.Time) bool {
	return slices.ContainsFunc(some, func(day time.Time) bool {
		return slices.ContainsFunc(others, func(other time.Time) bool { return day.Sub(other).Abs() <= 3*24*time.Hour })
	})
}
