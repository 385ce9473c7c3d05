package alike

import (
	"slices"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/similar"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostTrialRows bounds the right table of a trial, whose index costs many times what the join did.
const mostTrialRows = 100_000

// Trial is some left keys, given by their cells, to search for as a join on similar keys would.
type Trial struct {
	Keys     [2]keys.Spec
	Lefts    [][]string
	Verdicts []VerdictSet
	// EqualKeys is about how many left keys have an equal for each so many as are tried.
	EqualKeys int64
}

// Try returns the pairs that such a join would take by similarity, or nothing if the right table is too large for one task.
func Try(r *task.Runner, right *input.Table, trial Trial) (pairs []report.Pair, err error) {
	args := trialArgs{Trial: trial, Plan: right.Plan}
	args.Plan.Key = trial.Keys[spec.Right]
	var rows int64
	for _, split := range right.Splits {
		args.Right = append(args.Right, split.Input)
		rows += split.Read.Rows
	}
	if rows > mostTrialRows {
		return nil, nil
	}
	err = r.Run(trialOp.Call(task.Named(report.Check, "try similar keys"), task.Scratch, args, &pairs))
	return pairs, err
}

type trialArgs struct {
	Trial
	Plan  input.Plan
	Right []table.Input
}

func (a trialArgs) Reads() (blobs []string) {
	for _, in := range a.Right {
		blobs = append(blobs, in.Reads()...)
	}
	return slices.Compact(blobs)
}

var trialOp = task.Define("try-similar", func(env *task.Env, args *trialArgs, pairs *[]report.Pair) error {
	env.DropCaches()
	rights, err := args.rightKeys(env)
	if err != nil || len(rights) == 0 {
		return err
	}
	s := &shared{Keys: args.Keys}
	reference := make([]similar.Entry, len(rights))
	for i, right := range rights {
		reference[i] = s.entry(right.key, int64(i))
	}
	book := NewBook(args.Keys)
	book.Add(args.Verdicts)
	queries := make([]similar.Entry, len(args.Lefts))
	for i, cells := range args.Lefts {
		queries[i] = s.entry(keys.JoinParts(book.Forms(spec.Left, cells)), 0)
	}
	for i, choices := range similar.Match(reference, queries, args.EqualKeys) {
		p := report.Proposal{Cells: args.Lefts[i]}
		for _, choice := range choices {
			p.Partners = append(p.Partners, report.Partner{Cells: rights[choice.Row].Cells, Chance: spec.Chance(choice.Chance)})
		}
		book.Mark(&p, book.Forms(spec.Left, p.Cells))
		if taken := p.Taken(DefaultConfidence); taken >= 0 {
			*pairs = append(*pairs, report.Pair{Left: keys.ShowParts(p.Cells), Right: keys.ShowParts(p.Partners[taken].Cells)})
		}
	}
	return nil
})

// rightKeys has the first spelling of each. It is nil if they do not fit the task's memory.
func (a *trialArgs) rightKeys(env *task.Env) (rights []partner, _ error) {
	isKnown := map[string]bool{}
	var text int64
	const heldForKey, heldForCell = 200, 40
	var spans [scan.BatchSize]keys.Span
	parts := len(a.Keys[spec.Right].Columns)
	for _, in := range a.Right {
		reader, err := a.Plan.Open(env, in)
		if err != nil {
			return nil, err
		}
		for reader.Next() {
			reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, spans[:])
			for i, row := range reader.Rows {
				key := reader.Buf[spans[i].Start:spans[i].End]
				if isKnown[string(key)] || len(key) == 0 {
					continue
				}
				cells := make([]string, parts)
				for part := range cells {
					cells[part] = string(reader.Keys.Text(reader.Buf, row, part))
				}
				right := partner{string(key), Sighting{Cells: cells}}
				isKnown[right.key] = true
				rights = append(rights, right)
				text += int64(len(key))
			}
			count := int64(len(rights))
			if similar.Footprint(count, text)+2*text+count*int64(heldForKey+heldForCell*parts) > env.Memory*3/4 {
				return nil, nil
			}
		}
		if err := reader.Err(); err != nil {
			return nil, err
		}
	}
	return rights, nil
}
