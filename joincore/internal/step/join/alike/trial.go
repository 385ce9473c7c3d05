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

// Try searches for some left keys, given by their cells, as a join on similar keys would. It returns the pairs
// that such a join would take, or nothing if the right table is too large for one task. equalKeys is about
// how many left keys have an equal for each so many as are tried.
func Try(r *task.Runner, right *input.Table, specs [2]keys.Spec, lefts [][]string, equalKeys int64) (pairs []report.Pair, err error) {
	args := trialArgs{Shared: shared{Keys: specs}, Plan: right.Plan, Lefts: lefts, EqualKeys: equalKeys}
	args.Plan.Key = specs[spec.Right]
	var rows int64
	for _, split := range right.Splits {
		args.Right, rows = append(args.Right, split.Input), rows+split.Read.Rows
	}
	if rows > mostTrialRows {
		return nil, nil
	}
	err = r.Run(trialOp.Call(task.Named(report.Check, "try similar keys"), task.Scratch, args, &pairs))
	return pairs, err
}

type trialArgs struct {
	Shared    shared
	Plan      input.Plan
	Right     []table.Input
	Lefts     [][]string
	EqualKeys int64
}

func (a trialArgs) Reads() (blobs []string) {
	for _, in := range a.Right {
		blobs = append(blobs, in.Reads()...)
	}
	return slices.Compact(blobs)
}

var trialOp = task.Define("try-similar", func(env *task.Env, args *trialArgs, pairs *[]report.Pair) error {
	env.DropCaches()
	spellings, err := args.rightKeys(env)
	if err != nil || len(spellings) == 0 {
		return err
	}
	s := &args.Shared
	p := newPiece(similar.NewCensus(s.parts()-s.equalParts(), int64(len(spellings))))
	for key := range spellings {
		if block, loose := s.cutKey(key); !isBlank(loose) {
			p.census.Add(loose)
			p.add(block, loose)
		}
	}
	var tally similar.Tally
	tally.AddEqual(args.EqualKeys)
	book, judge := NewBook(s.Keys), similar.NewJudge(p.census)
	forms, ratings := make([][]string, len(args.Lefts)), make([][]similar.Rating, len(args.Lefts))
	for i, cells := range args.Lefts {
		forms[i] = book.Forms(spec.Left, cells)
		block, loose := s.cutKey(keys.JoinParts(forms[i]))
		if found := p.search(block, loose, nil); len(found) > 0 {
			ratings[i] = slices.Clone(judge.Rate(loose, found))
		}
		tally.Add(ratings[i])
	}
	calibration := tally.Calibrate()
	for i, rated := range ratings {
		if len(rated) > 0 && spec.Chance(calibration.Chances(rated)[0]) >= DefaultConfidence {
			key := keys.JoinParts(slices.Concat(forms[i][:s.equalParts()], rated[0].Key))
			*pairs = append(*pairs, report.Pair{Left: keys.ShowParts(args.Lefts[i]), Right: spellings[key]})
		}
	}
	return nil
})

// rightKeys has the first spelling of each. It is nil if they do not fit the task's memory.
func (a *trialArgs) rightKeys(env *task.Env) (map[string]string, error) {
	spellings, text := map[string]string{}, int64(0)
	var spans [scan.BatchSize]keys.Span
	cells := make([]string, a.Shared.parts())
	for _, in := range a.Right {
		reader, err := a.Plan.Open(env, in)
		if err != nil {
			return nil, err
		}
		for reader.Next() {
			reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, spans[:])
			for i, row := range reader.Rows {
				key := reader.Buf[spans[i].Start:spans[i].End]
				if _, isKnown := spellings[string(key)]; isKnown || len(key) == 0 {
					continue
				}
				for part := range cells {
					cells[part] = string(reader.Keys.Text(reader.Buf, row, part))
				}
				spellings[string(key)], text = keys.ShowParts(cells), text+int64(len(key))
			}
			if 2*pieceMemory(int64(len(spellings)), text, len(cells)) > env.Memory {
				return nil, nil
			}
		}
		if err := reader.Err(); err != nil {
			return nil, err
		}
	}
	return spellings, nil
}
