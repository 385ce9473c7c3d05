package goal

import (
	"slices"
	"strings"
	"time"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// rowPair is a bank's row and a ledger's.
type rowPair [2]int

// pairsOfEqualAmounts has only the first partners of an amount that repeats very often.
func pairsOfEqualAmounts(amounts [2]movement) (pairs []rowPair) {
	const mostPartners, mostPairs = 200, 20_000
	ledgerRows := amounts[spec.Right].rowsByAmount()
	for row, cents := range amounts[spec.Left].cents {
		partners := ledgerRows[cents]
		for _, partner := range partners[:min(len(partners), mostPartners, mostPairs-len(pairs))] {
			pairs = append(pairs, rowPair{row, partner})
		}
	}
	return pairs
}

// clues are the columns that tell which of several equal amounts belong together. Each is zero if the tables have none.
type clues struct {
	reference, name, date spec.KeyPair
	// quotedName is a bank's text that holds the ledger's name among other words.
	quotedName spec.KeyPair
}

func cluesIn(samples []sample, amounts [2]movement) (found clues) {
	pairs := pairsOfEqualAmounts(amounts)
	lowered := lists.Map(samples, sample.lowered)
	only := func(holds func(column) bool) [2]sample {
		return [2]sample{lists.Only(lowered[spec.Left], holds), lists.Only(lowered[spec.Right], holds)}
	}
	found.date = closestDates(samples, pairs)
	found.reference, _ = mostAgreeing(only(holdsReferences), pairs, func(bank, ledger string) bool {
		return bank == ledger && strings.ContainsAny(bank, "0123456789")
	})
	names := only(holdsNames)
	enough := max(len(lists.Distinct(lists.Map(pairs, func(rows rowPair) int { return rows[spec.Left] })))/4, 2)
	equal, equalRows := mostAgreeing(names, pairs, func(bank, ledger string) bool { return bank == ledger })
	quoted, quotedRows := mostAgreeing(names, pairs, strings.Contains)
	if equalRows >= enough {
		found.name = equal
	}
	if quotedRows >= max(enough, equalRows+1) && found.needsQuotedNames(lowered, pairs, quoted) {
		found.quotedName = quoted
	}
	return found
}

// needsQuotedNames reports whether the dates leave several rows a choice of partners, while the names never pair rows that are far apart.
// A pass on such names cannot go by dates too, so it could otherwise pair one month's payment with another's.
func (c clues) needsQuotedNames(samples []sample, pairs []rowPair, quoted spec.KeyPair) bool {
	if c.date == (spec.KeyPair{}) {
		return true
	}
	bank, ledger := samples[spec.Left], samples[spec.Right]
	bankDays, ledgerDays := daysOf(bank.named(c.date.Left)), daysOf(ledger.named(c.date.Right))
	texts, names := bank.named(quoted.Left).cells, ledger.named(quoted.Right).cells
	choices := map[int]int{}
	hasChoice := false
	for _, rows := range pairs {
		left, right := rows[spec.Left], rows[spec.Right]
		if areWithin(7, bankDays[left], ledgerDays[right]) {
			choices[left]++
			hasChoice = hasChoice || choices[left] > 1
		} else if names[right] != "" && strings.Contains(texts[left], names[right]) {
			return false
		}
	}
	return hasChoice
}

// mostAgreeing finds the columns in which most of some pairs agree, and counts those.
func mostAgreeing(samples [2]sample, pairs []rowPair, agree func(bank, ledger string) bool) (best spec.KeyPair, most int) {
	for _, bank := range samples[spec.Left] {
		for _, ledger := range samples[spec.Right] {
			agreeing := 0
			for _, rows := range pairs {
				if cell := ledger.cells[rows[spec.Right]]; cell != "" && agree(bank.cells[rows[spec.Left]], cell) {
					agreeing++
				}
			}
			if agreeing > most {
				best = spec.KeyPair{Left: bank.ref, Right: ledger.ref}
				most = agreeing
			}
		}
	}
	return best, most
}

// holdsReferences is false if a cell repeats, as a standing order's would settle another month's.
func holdsReferences(c column) bool {
	_, isAmounts := readAmounts(c)
	return !isAmounts && !saysAny(c.ref, balanceWords) && daysOf(c) == nil && len(setOf(c.filled())) == len(c.filled())
}

// holdsNames is false for a column of a few values, such as the kind of an entry.
func holdsNames(c column) bool {
	return holdsWords(c) && len(setOf(c.filled())) >= min(8, len(c.cells)/2)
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
			near := lists.Only(pairs, func(rows rowPair) bool { return areWithin(3, bankDays[rows[spec.Left]], days[rows[spec.Right]]) })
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

func areWithin(days time.Duration, some, others []time.Time) bool {
	return slices.ContainsFunc(some, func(day time.Time) bool {
		return slices.ContainsFunc(others, func(other time.Time) bool { return day.Sub(other).Abs() <= days*24*time.Hour })
	})
}
