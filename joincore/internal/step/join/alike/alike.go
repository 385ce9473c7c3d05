// Package alike finds the right key that a left key stands for, where that is not its equal:
// by a verdict, or by similarity. It runs before the join, and leaves each left split an alias for each
// such key. The join's mappers put those in place, so every kind and strategy then joins equal keys.
//
// A shuffle of both tables' keys gives the different right keys, which are the reference, and the different
// left keys that have no equal, which are the queries. The reference is counted, and indexed in pieces. Each search task
// takes some queries through all pieces, and rates their candidates. One task turns the ratings into chances, which takes
// those of the whole job. A last pass writes the aliases and the proposals, after an auction if rows are paired off.
//
// The candidates are stored with the result, so that engine.Review can mark them by other verdicts without a join.
package alike

import (
	"encoding/json"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/similar"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// DefaultConfidence is the least chance that is taken unless another is asked for.
const DefaultConfidence spec.Chance = similar.DefaultConfidence

// Found is what the search has left for the join and for a review.
type Found struct {
	// Aliases has those of each left split.
	Aliases [][]shuffle.Segment
	Report  report.Similar

	// proposals has a row for each query, those with the most rows first.
	proposals []table.Part
	keys      [2]keys.Spec
}

// finder is one search, on the scheduler's side.
type finder struct {
	*step.Context
	*Found
	tables   [2]*input.Table
	shared   shared
	verdicts []VerdictSet
}

// shared is part of the arguments of all its tasks.
type shared struct {
	Keys [2]keys.Spec
	// Verdicts names the blob of a list of VerdictSet, if there are any.
	Verdicts string `json:",omitempty"`
	// InOneTable says that there are only left rows, whose keys are the reference too.
	InOneTable bool `json:",omitempty"`
}

func (s *shared) parts() int { return len(s.Keys[spec.Left].Columns) }

// equalParts counts the parts that come before the similar ones.
func (s *shared) equalParts() int { return s.parts() - s.Keys[spec.Left].Loose }

func (s *shared) seeksSimilar() bool { return s.Keys[spec.Left].Loose > 0 }

// Find reads the tables' splits, and proves them.
func Find(c *step.Context, tables [2]*input.Table, verdicts []VerdictSet) (_ *Found, err error) {
	c = new(*c)
	c.Runner = c.Within("alike")
	defer c.Remove(task.Temporary)
	specs := [2]keys.Spec{tables[spec.Left].Key, tables[spec.Right].Key}
	f := &finder{Context: c, tables: tables, shared: shared{Keys: specs}, verdicts: verdicts,
		Found: &Found{Aliases: make([][]shuffle.Segment, len(tables[spec.Left].Splits)), keys: specs}}
	if err := f.putVerdicts("verdicts"); err != nil {
		return nil, err
	}
	distinct, err := f.findDistinct()
	if err != nil {
		return nil, err
	}
	f.Report.ConfirmedKeys, f.Report.ConfirmedRows = distinct.ConfirmedKeys, distinct.ConfirmedRows
	if distinct.LostKeys > 0 {
		c.Warn("The list of pairs names %s that %s lacks, such as %s. Their left rows stay unmatched.",
			human.Count(distinct.LostKeys, "right key"), tables[spec.Right].Label, human.Quote(keys.Show(distinct.FirstLost)))
	}
	if !f.shared.seeksSimilar() {
		return f.Found, nil
	}
	_, f.Report.SoughtKeys = shuffle.Total(distinct.Queries)
	scored, err := f.score(distinct)
	if err != nil {
		return nil, err
	}
	return f.Found, f.decide(scored, distinct.Reference)
}

func (f *finder) putVerdicts(name string) (err error) {
	if f.verdicts != nil {
		data, _ := json.Marshal(f.verdicts) // Strings and numbers always encode.
		f.shared.Verdicts, err = f.Put(name, data)
	}
	return err
}

// batches cuts segments into runs, each of which is one segment or passes a test of its size and its records.
func batches(segments []shuffle.Segment, fits func(size, records int64) bool) (runs [][]shuffle.Segment) {
	var size, records int64
	for _, segment := range segments {
		size += segment.Size
		records += segment.Records
		if runs == nil || !fits(size, records) {
			runs = append(runs, nil)
			size = segment.Size
			records = segment.Records
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], segment)
	}
	return runs
}
