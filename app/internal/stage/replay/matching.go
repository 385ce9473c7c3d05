package replay

import (
	"fmt"

	"mrjoin/app/internal/stage/ran"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// search is how a condition finds a row's partners: as pseudocode, and as the form in which the right rows are held for that.
type search struct{ code, heldAs string }

var searches = map[spec.ConditionKind]search{
	"":                {"%s", "a hash table"},
	spec.NearestValue: {"nearest to a in %s", "sorted lists, in which a binary search finds the nearest"},
	spec.InRange:      {"ranges around a in %s", "a tree of ranges"},
	spec.Overlapping:  {"ranges that overlap a in %s", "a tree of ranges"},
	spec.NearestPlace: {"place nearest to a in %s", "a tree of places"},
	spec.InText:       {"longest within a of %s", "a hash table, with a filter that tells at each word of a cell whether a key starts there"},
}

func searchOf(j ran.Join) search {
	condition := j.Plan.Condition
	if condition == nil {
		return searches[""]
	}
	found := searches[condition.Kind]
	switch {
	case condition.ExcludeEqual:
		found.code = "nearest unequal to a in %s"
	case condition.EachKey:
		found.code = "each within a of %s"
	}
	return found
}

// partnersIn is the pseudocode that picks a's partners out of the values of its key.
func (s *Script) partnersIn(values string) string {
	code := fmt.Sprintf(searchOf(s.Join).code, values)
	if s.Plan.PairsOff {
		return "one free b: " + code
	}
	return code
}

// sharedKey is what a row has in common with its partners, and so goes to a reducer by.
func sharedKey(j ran.Join, record *report.Record) string {
	if j.Plan.Condition == nil || record.Blank {
		return record.Key
	}
	return "\x00" + record.EqualKey // Unlike a blank one, even where it is empty.
}

// Met says whom a row met.
func Met(j ran.Join, record *report.Record) string {
	other := record.Side.Other().String()
	switch condition := j.Plan.Condition; {
	case record.Met > 0 && condition != nil:
		return "It meets " + human.Count(record.Met, other+" row") + ", where " + condition.WordsForRow() + "."
	case record.Met > 0 && j.Plan.PairsOff:
		return "It is paired off with one " + other + " row that has its key."
	case record.Met > 0:
		return "It meets " + human.Count(record.Met, other+" row") + " with its key."
	case record.Blank:
		return "Its key is blank, and a blank key matches nothing."
	case record.Why != "":
		return "It has no partner: " + record.Why + "."
	case record.Matched:
		return "Left rows have its key, but another right row with that key is used."
	case condition != nil || j.Plan.PairsOff:
		return "No " + other + " row is paired with it."
	}
	return "No " + other + " row has its key."
}

// compared says what a comparison made of a row.
func compared(record *report.Record) string {
	switch {
	case record.Wrote == 0:
		return "Nothing is written, as there is no change to list."
	case record.Met > 0:
		return "The two versions differ, so they are written as changed."
	}
	return "So it is written as " + [2]string{spec.Removed, spec.Added}[record.Side] + "."
}
