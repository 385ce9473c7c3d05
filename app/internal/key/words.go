package key

import (
	"cmp"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Terms says how one of a pass's pairs matches: "customer_id = id". values is what its columns hold.
func (p Pair) Terms(values report.ValueKind, pairs []Pair, o *spec.Options) string {
	if p.Is == Equal {
		return InWords([]spec.KeyPair{p.columns()})
	}
	words := p.sideInWords(spec.Left) + " " + p.Is.Words(values, pairs) + " " + p.sideInWords(spec.Right)
	if details := p.Is.details(o); details != nil {
		words += " (" + strings.Join(details, ", ") + ")"
	}
	return words
}

func (p Pair) sideInWords(side spec.Side) string {
	between := map[Relation]string{Between: " and ", Overlaps: " to ", NearestPlace: ", "}[p.Is]
	return lists.InWords(p.Of(side), between, ColumnInWords)
}

func (r Relation) details(o *spec.Options) (details []string) {
	sayIf := func(isChosen bool, words string) {
		if isChosen {
			details = append(details, words)
		}
	}
	limit := report.Condition{Condition: o.Condition(), Within: o.Within}
	sayIf(o.Within != "" && (r.SeeksNearest() || r == NearestPlace), "within "+limit.Limit())
	sayIf(o.ExcludeEqual && r.SeeksNearest(), "an equal one passed over")
	sayIf(o.ExcludeHigh && r.HasRanges(), "the upper end left out")
	sayIf(o.EachKey && r == Contains, "each one that it has")
	return details
}

// InWords is "customer_id = id and year = year".
func InWords(pairs []spec.KeyPair) string {
	return lists.InWords(pairs, " and ", func(pair spec.KeyPair) string { return ColumnInWords(pair.Left) + " = " + ColumnInWords(pair.Right) })
}

// ColumnInWords is "?" for one that is not chosen yet.
func ColumnInWords(ref string) string { return human.Clip(cmp.Or(ref, "?"), 40) }

var relationsInWords = map[Relation]string{Equal: "is equal to", Between: "lies between", Contains: "contains", Similar: "is similar to",
	Overlaps: "overlaps", NearestPlace: "has the nearest place", AddsUp: "is the sum of several"}

// reachesInWords has the relations as they read beside a sum, where they pick no row.
var reachesInWords = map[Relation]string{Latest: "is not before", Earliest: "is not after", Nearest: "is near"}

// Words is what stands between a pair's columns, for values of some kind and beside the pairs of its pass.
func (r Relation) Words(values report.ValueKind, beside []Pair) string {
	switch {
	case !r.SeeksNearest():
		return relationsInWords[r]
	case Has(beside, AddsUp):
		return reachesInWords[r]
	}
	return report.NearestInWords(directions[r], values)
}

var rulesInWords = map[spec.Rule]string{spec.Exact: "byte for byte", spec.IgnoreCase: "in any letter case",
	spec.CollapseSpace: "whatever their inner spaces", spec.Number: "as numbers", spec.Date: "as dates", spec.IgnoreAccents: "without accents",
	spec.IgnorePunctuation: "without punctuation or spaces", spec.Digits: "by digits alone", spec.Amount: "as amounts", spec.Instant: "as dates with their time"}

// RulesInWords is "in any letter case and without accents".
func RulesInWords(rules []spec.Rule) string {
	return cmp.Or(lists.InWords(rules, " and ", func(rule spec.Rule) string {
		if last := rule.Characters(); last > 0 {
			return "by the last " + human.Count(last, "character")
		}
		return cmp.Or(rulesInWords[rule], string(rule))
	}), "as written")
}
