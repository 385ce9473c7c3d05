// Package goal has the jobs that people pick by name, and works out the likely steps of each from the first rows of their tables.
package goal

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/topic"
)

// Goal is one such job.
type Goal struct {
	// Name is kept across a reload.
	Name string
	// Title names it, and More gives a case of it.
	Title, More string
	// Places has one for each of its tables.
	Places []Place
	Guide  topic.Topic
	// Ending is for the name of its result. It is "" for the usual one.
	Ending string
	// Owners has a word for the rows of each table, where "left" and "right" would say less.
	Owners [2]string
	// StartsInReview says that there is nothing to check before the run.
	StartsInReview bool

	propose func(*plan.Plan, []sample) Proposal
}

// Place says which table goes where.
type Place struct {
	// Tag stands above the table, and Noun in sentences about it.
	Tag, Noun string
	// Example names one of the guide's files.
	Example string
}

// Proposal is the likely steps.
type Proposal struct {
	// Edit adds them to a document that has none.
	Edit plan.Edit
	// Says tells what they do, and InDoubt that the first rows hardly bear them out.
	Says    string
	InDoubt bool
}

// All lists them as they are offered.
var All = []*Goal{
	{Name: "look-up", Title: "Look up columns", More: "Like VLOOKUP: add prices to orders", Guide: topic.LookUp, propose: lookUp,
		Places: []Place{
			{"Left: your table", "the table that needs more columns", "sales.csv"},
			{"Right: lookup table", "the table that has those columns", "products.csv"}}},
	{Name: "missing", Title: "Find what is missing", More: "Invoices that have no payment", Guide: topic.FindMissing, Ending: "-missing", propose: findMissing,
		Places: []Place{
			{"Left: full list", "the full list", "invoices.csv"},
			{"Right: list to check against", "the list to check against", "paid.csv"}}},
	{Name: "reconcile", Title: "Reconcile a bank with a ledger", More: "Tick entries off by amount and date", Guide: topic.Reconcile, Ending: "-reconciled", Owners: [2]string{"bank", "ledger"}, propose: reconcile,
		Places: []Place{
			{"Left: bank", "the bank statement", "bank.csv"},
			{"Right: ledger", "the ledger", "ledger.csv"}}},
	{Name: "names", Title: "Match names", More: "Firms or people, spelled in two ways", Guide: topic.MatchNames, Ending: "-matched", propose: matchNames,
		Places: []Place{
			{"Left: names to match", "the list with the names to match", "bills.csv"},
			{"Right: known names", "the list of known names", "suppliers.csv"}}},
	{Name: "duplicates", Title: "Remove duplicates", More: "Even those with a typing slip", Guide: topic.RemoveDuplicates, Ending: "-deduplicated", propose: removeDuplicates,
		Places: []Place{{"Your list", "your list", "members.csv"}}, StartsInReview: true},
	{Name: "changes", Title: "See what changed", More: "Last month’s list against this month’s", Guide: topic.SeeChanges, Ending: "-changes", propose: seeChanges,
		Places: []Place{
			{"Left: old version", "the old version", "prices-may.csv"},
			{"Right: new version", "the new version", "prices-june.csv"}}},
}

// Named is nil if there is none of that name.
func Named(name string) *Goal {
	if at := slices.IndexFunc(All, func(g *Goal) bool { return g.Name == name }); at >= 0 {
		return All[at]
	}
	return nil
}

// PlacesIn returns those of the goal's tables. It is nil until a plan has just so many tables, and knows their columns.
func (g *Goal) PlacesIn(p *plan.Plan) []*plan.Branch {
	taken := lists.Only(p.Places(), func(place *plan.Branch) bool { return place.Table != nil })
	isUnread := func(place *plan.Branch) bool { return place.Look.Heading == nil || place.Look.Stale }
	if len(p.Places()) != 2 || len(taken) != len(g.Places) || taken[0] != p.Main || slices.ContainsFunc(taken, isUnread) {
		return nil
	}
	return taken
}

// Propose takes a plan without choices, and the first rows of each of PlacesIn.
func (g *Goal) Propose(p *plan.Plan, firstRows [][][]string) Proposal {
	var samples []sample
	for i, place := range g.PlacesIn(p) {
		samples = append(samples, sampleOf(place.Look.Heading, firstRows[i]))
	}
	return g.propose(p, samples)
}
