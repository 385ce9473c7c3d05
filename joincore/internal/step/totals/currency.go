package totals

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
)

// sightings are the first of a column's amounts that say more than their number.
type sightings struct {
	// Booked has a bank's DR or CR.
	Booked string `json:",omitempty"`
	// Examples has a cell for each of Currencies.
	Currencies value.Currencies `json:",omitempty"`
	Examples   []locate.Excerpt `json:",omitempty"`
}

func (s *sightings) note(money *value.Money, text []byte) {
	if money.IsBooked && s.Booked == "" {
		s.Booked = string(text)
	}
	s.Currencies.Add(money.Currency)
	if len(s.Examples) < len(s.Currencies) {
		s.Examples = append(s.Examples, locate.NewExcerpt(text))
	}
}

func (r *run) noteBookings(partials []*Partial) {
	for i, total := range r.plan.Totals {
		for _, partial := range partials {
			if booked := partial.Seen[i].Booked; booked != "" {
				notation.NoteBooked(&r.Log, r.rows.Name(total.Column), booked)
			}
		}
	}
}

// clash is a group whose amounts are in two currencies.
type clash struct {
	// Total indexes Plan.Totals, and First is the position of the group's first row.
	Total      int
	First      int64
	Group      []string
	Currencies [2]value.Currency
}

func firstClash(results []reduceResult) (first *clash) {
	for _, result := range results {
		if result.Clash != nil && (first == nil || result.Clash.First < first.First) {
			first = result.Clash
		}
	}
	return first
}

// explainClash names the group or, where all rows are one, the first amount in a second currency.
func (r *run) explainClash(found *clash, partials []*Partial) error {
	const advice = "Group by a column that tells the currencies apart, keep one of them with a test, or convert the amounts first."
	columns, total := r.rows, r.plan.Totals[found.Total]
	name := human.Quote(columns.Name(total.Column))
	first, second := min(found.Currencies[0], found.Currencies[1]), max(found.Currencies[0], found.Currencies[1])
	if len(r.plan.GroupBy) > 0 {
		return fault.New(fault.Value, "the column %s has amounts in %s and in %s for %s, so that group has no %s",
			name, first, second, human.Quote(keys.ShowParts(found.Group)), total.Op).Try(advice)
	}
	var soFar value.Currency
	for _, partial := range partials {
		seen := &partial.Seen[found.Total]
		for i, currency := range seen.Currencies {
			if soFar.GoesWith(currency) {
				soFar = soFar.With(currency)
				continue
			}
			place, err := locate.First(r.Runner, columns.Origins[total.Column], seen.Examples[i], r.mappers.TestsOn)
			if err != nil {
				return err
			}
			return fault.New(fault.Value, "%s in the column %s is in %s, and the amounts before it are in %s, so the column has no %s",
				human.Quote(string(seen.Examples[i].Start)), name, currency, soFar, total.Op).In(place.File).At(place.Line).Try(advice)
		}
	}
	return fault.New(fault.Value, "the column %s has amounts in %s and in %s, so it has no %s", name, first, second, total.Op).Try(advice)
}
