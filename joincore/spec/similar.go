package spec

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// ScoreColumn is the last column of a join on similar keys.
const ScoreColumn = "match_score"

// Chance is how likely it is that a pair is right, in thousandths.
type Chance int

// Certain is the chance of equal keys, and of a pair that has a yes.
const Certain Chance = 1000

// String is the chance from 0 to 1, as in 0.875.
func (c Chance) String() string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%d.%03d", c/Certain, c%Certain), "0"), ".")
}

// Confidence is the least chance at which similar keys match, as a number from 0 to 1.
type Confidence string

// Least returns the confidence as a chance, or usual if none is given.
func (c Confidence) Least(usual Chance) Chance {
	share, err := strconv.ParseFloat(strings.TrimSpace(string(c)), 64)
	if err != nil {
		return usual
	}
	// 0.07 is a hair over 70 thousandths as a float.
	return Chance(math.Ceil(math.Round(share*1e9) / 1e6))
}

func (c Confidence) check() *fault.Error {
	if share, err := strconv.ParseFloat(strings.TrimSpace(string(c)), 64); err != nil || !(share >= 0 && share <= 1) {
		return fault.New(fault.Usage, "%s is not a confidence", human.Quote(string(c))).Try("Write a number from 0 to 1, such as 0.9.")
	}
	return nil
}

// Pairs is verdicts on some or all of a key's pairs of columns.
type Pairs struct {
	Columns []KeyPair
	// Verdicts are in the order in which they were given. A later one overrules an earlier.
	Verdicts []Verdict
	// InOneTable is for duplicates, where a key may have a yes for several others and a pair holds either way round.
	InOneTable bool
}

// Is reports whether other has the very same verdicts, and not only equal ones.
func (p Pairs) Is(other Pairs) bool {
	return len(p.Verdicts) == len(other.Verdicts) && (len(p.Verdicts) == 0 || &p.Verdicts[0] == &other.Verdicts[0])
}

// MergePairs makes one of all that have the same columns, as one file can hold those.
func MergePairs(all []Pairs) (merged []Pairs) {
	for _, pairs := range all {
		at := slices.IndexFunc(merged, func(other Pairs) bool { return slices.Equal(other.Columns, pairs.Columns) })
		if at < 0 {
			at = len(merged)
			merged = append(merged, Pairs{Columns: pairs.Columns, InOneTable: pairs.InOneTable})
		}
		merged[at].Verdicts = append(merged[at].Verdicts, pairs.Verdicts...)
	}
	return merged
}

// PairsFileName is what a command line calls the file of one of a step's merged Pairs. Both count from 0.
func PairsFileName(step, index int) string {
	name := "pairs"
	if step > 0 {
		name += "-step" + strconv.Itoa(step+1)
	}
	if index > 0 {
		name += "-" + strconv.Itoa(index+1)
	}
	return name + ".csv"
}

// Verdict makes or forbids one pair of keys. Left and Right have a cell for each of the columns.
type Verdict struct {
	Left, Right []string
	Yes         bool
}

// KeyPairs lists the equal pairs and then the similar ones.
func (o *Options) KeyPairs() []KeyPair { return slices.Concat(o.On, o.Similar) }

// SeeksSimilar reports whether any pass of a join has similar keys.
func (o *Options) SeeksSimilar() bool {
	return len(o.Similar) > 0 || slices.ContainsFunc(o.Or, func(pass Options) bool { return len(pass.Similar) > 0 })
}

// ReplacesKeys reports whether a left key may match another than its equal, by similarity or by a verdict.
func (o *Options) ReplacesKeys() bool { return len(o.Similar)+len(o.Pairs) > 0 }

func (o *Options) checkSimilar() *fault.Error {
	switch kind := o.Condition().Kind; {
	case kind != "" && len(o.Similar) > 0:
		return fault.New(fault.Usage, "a join has one kind of condition, but this one has %s and similar", kind).
			Try(secondCondition)
	case kind != "" && len(o.Pairs) > 0:
		return fault.New(fault.Usage, "a list of pairs is for equal or similar keys, and this join has the condition %s", kind).
			Try("Look the other spellings up in a step before it.")
	}
	for _, pairs := range o.Pairs {
		for _, verdict := range pairs.Verdicts {
			if len(verdict.Left) != len(pairs.Columns) || len(verdict.Right) != len(pairs.Columns) {
				return fault.New(fault.Usage, "a verdict on %s does not have a cell for each of its columns", human.List(verdict.Left))
			}
		}
	}
	return nil
}
