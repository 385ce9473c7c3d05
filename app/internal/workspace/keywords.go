package workspace

import (
	"cmp"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Terms says how a join matches: "where customer_id = id, all left rows".
func (j *PlannedJoin) Terms() string {
	kind := KindsInWords[cmp.Or(j.Options.How, spec.LeftJoin)]
	if len(j.Pairs) == 0 {
		return kind
	}
	return "where " + inWords(j.Pairs, " and ", j.pairInWords) + ", " + kind
}

func (j *PlannedJoin) pairInWords(pair Pair) string {
	if pair.Is == Equal {
		return KeyInWords([]spec.KeyPair{{Left: pair.Left, Right: pair.Right}})
	}
	words := columnInWords(pair.Left) + " " + pair.Is.Words(j.values) + " " + inWords(pair.Of(spec.Right), " and ", columnInWords)
	switch {
	case j.Options.Within != "":
		return words + " (within " + report.DistanceInWords(j.Options.Within) + ")"
	case j.Options.ExcludeHigh:
		return words + " (the upper end left out)"
	}
	return words
}

// KeyInWords is "customer_id = id and year = year".
func KeyInWords(pairs []spec.KeyPair) string {
	return inWords(pairs, " and ", func(pair spec.KeyPair) string { return columnInWords(pair.Left) + " = " + columnInWords(pair.Right) })
}

func columnInWords(ref string) string { return human.Clip(cmp.Or(ref, "?"), 40) }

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
	return cmp.Or(inWords(rules, " and ", func(rule spec.Rule) string {
		if last := rule.Characters(); last > 0 {
			return "by the last " + human.Count(last, "character")
		}
		return cmp.Or(rulesInWords[rule], string(rule))
	}), "as written")
}
