package key

import (
	"cmp"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Terms says how a join matches: "where customer_id = id". values is what its condition's columns hold.
func Terms(pairs []Pair, o *spec.Options, values report.ValueKind) string {
	return "where " + lists.InWords(pairs, " and ", func(pair Pair) string { return pair.inWords(o, values) })
}

func (p Pair) inWords(o *spec.Options, values report.ValueKind) string {
	if p.Is == Equal {
		return InWords([]spec.KeyPair{{Left: p.Left, Right: p.Right}})
	}
	words := ColumnInWords(p.Left) + " " + p.Is.Words(values) + " " + lists.InWords(p.Of(spec.Right), " and ", ColumnInWords)
	switch {
	case o.Within != "":
		return words + " (within " + report.DistanceInWords(o.Within) + ")"
	case o.ExcludeHigh:
		return words + " (the upper end left out)"
	}
	return words
}

// InWords is "customer_id = id and year = year".
func InWords(pairs []spec.KeyPair) string {
	return lists.InWords(pairs, " and ", func(pair spec.KeyPair) string { return ColumnInWords(pair.Left) + " = " + ColumnInWords(pair.Right) })
}

// ColumnInWords is "?" for one that is not chosen yet.
func ColumnInWords(ref string) string { return human.Clip(cmp.Or(ref, "?"), 40) }

// Words is what stands between the pair's columns, for values of some kind.
func (r Relation) Words(values report.ValueKind) string {
	if r.SeeksNearest() {
		return report.NearestInWords(directions[r], values)
	}
	return map[Relation]string{Equal: "is equal to", Between: "lies between", Contains: "contains", Similar: "is similar to"}[r]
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
