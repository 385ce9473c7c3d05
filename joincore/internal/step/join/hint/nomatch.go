package hint

import (
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// NoMatch shows the first keys of both tables, which must have rows, and looks for columns other than the key's that do overlap. The report must have its near misses.
func (q *Question) NoMatch(c *step.Context) (*report.NoMatch, error) {
	var first [2]firstKeys
	err := c.Run(showKeys(q.Tables[spec.Left], &first[spec.Left]), showKeys(q.Tables[spec.Right], &first[spec.Right]))
	none := &report.NoMatch{LeftKeys: first[spec.Left].Shown, RightKeys: first[spec.Right].Shown}
	if err != nil {
		return none, err
	}
	none.Blank, none.Remedy = q.blankPart(first)
	if none.Remedy.Changes != nil || q.Report.Plan.Condition != nil || q.Report.Plan.Similar != nil {
		return none, nil
	}
	// Where other rules would mend most keys, other columns must fit very well to be worth a word.
	least := 0.5
	if q.mendsMost(q.Report.NearMisses) {
		if !slices.ContainsFunc(q.Report.Plan.On, func(pair spec.KeyPair) bool { return pair.Left != pair.Right }) {
			return none, nil // The names agree as well, so the key is the right one.
		}
		least = 0.9
	}
	candidates, err := c.SuggestKeys()
	for _, candidate := range candidates {
		if candidate.Doubt == "" && candidate.Overlap > 0 && candidate.Score >= least && !slices.Contains(q.Report.Plan.On, candidate.Pair) {
			none.Better = &candidate.Pair
			none.Remedy = fault.Set("Join on those", "on", candidate.Pair.String())
			break
		}
	}
	return none, err
}

// blankPart tells of an equal pair of which one column is blank in all first rows. Where the key has more, it offers a way round.
func (q *Question) blankPart(first [2]firstKeys) (sentence string, _ fault.Remedy) {
	for part, pair := range q.Options.On {
		for _, side := range spec.Sides {
			table := q.Report.Table(side)
			if first[side].Blanks[part] < first[side].Rows || 2*table.BlankKeys < table.Rows {
				continue
			}
			sentence = human.Quote(pair.Of(side)) + " is blank in " + table.Name + ", and a row with a blank in its key matches nothing."
			switch {
			case len(q.Options.On) == 1:
				return sentence, fault.Remedy{}
			case min(first[spec.Left].Blanks[part], first[spec.Right].Blanks[part]) > 0:
				return sentence, fault.Set("Let blank match blank", "match-blank", "true")
			}
			return sentence, q.withoutPair(part)
		}
	}
	return "", fault.Remedy{}
}

func (q *Question) withoutPair(part int) fault.Remedy {
	left := q.Options.On[part].Left
	rest := *q.Options
	rest.On = slices.Delete(slices.Clone(rest.On), part, part+1)
	changed := []string{"on"}
	named := q.Tables[spec.Left].Named
	column, _ := named.Find(left)
	if at := ownRulesAt(rest.Rules, named, column); at >= 0 {
		rest.Rules = slices.Delete(slices.Clone(rest.Rules), at, at+1)
		changed = append(changed, "rule")
	}
	return spec.RemedyFor("Match without "+human.Quote(left), &rest, changed...)
}

// firstKeys is what a table's first rows have.
type firstKeys struct {
	Shown []string
	// Blanks counts, by the part of the key, those of Rows in which it is blank.
	Rows   int
	Blanks map[int]int
}

func showKeys(t *input.Table, shown *firstKeys) *task.Call {
	return showKeysOp.Call(task.Named(report.Check, "show keys"), task.Scratch, fromFirstRow(t), shown)
}

// fromFirstRow reads a table, which must have rows, from there to the end of that file.
func fromFirstRow(t *input.Table) input.Args {
	first := t.Splits[slices.IndexFunc(t.Splits, func(s *table.Split) bool { return s.Read.Rows > 0 })]
	args := input.Args{Input: first.Input, Plan: &t.Plan}
	args.Split.To = first.File.Size
	return args
}

var showKeysOp = task.Define("show-keys", func(env *task.Env, args *input.Args, first *firstKeys) error {
	const mostKeys, mostRows, mostBytes = 5, 50, 1 << 20
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	first.Blanks = map[int]int{}
	size := 0
	for reader.Next() {
		for _, row := range reader.Rows {
			cells := scan.Strings(reader.Keys.AppendCells(nil, reader.Buf, row))
			for part, cell := range cells {
				if strings.TrimSpace(cell) == "" {
					first.Blanks[part]++
				}
			}
			if key := args.Plan.Key.ShowCells(cells); len(first.Shown) < mostKeys && !slices.Contains(first.Shown, key) {
				first.Shown = append(first.Shown, key)
			}
			first.Rows++
			size += int(row.End - row.Start)
			if first.Rows == mostRows || size > mostBytes {
				return nil
			}
		}
	}
	return reader.Err()
})
