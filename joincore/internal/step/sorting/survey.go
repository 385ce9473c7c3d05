package sorting

import (
	"bytes"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

const (
	samplesPerReducer = 48
	// Of a sampled row, only so many sort columns and bytes of each are kept. Rough bounds cost balance, never order.
	sampledColumns, sampledBytes = 4, 96
)

type surveyArgs struct {
	table.Input
	By []Key
	// Every says that one row in so many is sampled.
	Every int64
}

type surveyResult struct {
	table.Progress
	Columns []kinds
	Sample  [][]string
}

var surveyOp = task.Define("sort-survey", func(env *task.Env, args *surveyArgs, result *surveyResult) error {
	env.DropCaches()
	var unquoter scan.Unquoter
	blanks := blanksOf(args.By)
	result.Columns = make([]kinds, len(args.By))
	// Splits start at different points of the cycle, so that short ones are sampled too.
	untilSample := int64(args.Number) * 7919 % args.Every
	return args.EachRow(env, &result.Progress, func(buf []byte, row scan.Row) bool {
		var sampled []string
		for i, key := range args.By {
			text := unquoter.Text(scan.CellAt(buf, int(row.Start), int(row.End), key.Column))
			if blanks.IsBlankWord(text) {
				text = nil
			}
			result.Columns[i].see(text)
			if untilSample == 0 && i < sampledColumns {
				sampled = append(sampled, string(text[:min(len(text), sampledBytes)]))
			}
		}
		if untilSample == 0 {
			result.Sample, untilSample = append(result.Sample, sampled), args.Every
		}
		untilSample--
		return true
	})
})

// survey returns the keys with their kinds, and the least key of each range but the first.
func survey(c *step.Context, in *table.Table, splits []*table.Split, by []Key, reducers int) ([]Key, [][]byte, error) {
	all, every := make([]kinds, len(by)), in.Rows/int64(samplesPerReducer*reducers)+1
	var sample [][]string
	pass := table.Pass[surveyArgs, surveyResult]{Op: surveyOp, Phase: report.Sort, Verb: "sort survey", Folder: task.Scratch,
		Args: func(split *table.Split) surveyArgs { return surveyArgs{split.Input, by, every} },
		Proved: func(_ *table.Split, result *surveyResult) error {
			for i, seen := range result.Columns {
				all[i].add(seen)
			}
			sample = append(sample, result.Sample...)
			return nil
		}}
	if err := pass.Run(c.Runner, splits, make([]surveyResult, len(splits))); err != nil {
		return nil, nil, err
	}
	settled := slices.Clone(by)
	for i := range settled {
		if err := settled[i].settle(c, in.Columns, all[i]); err != nil {
			return nil, nil, err
		}
		if settled[i].Kind == report.Text && i < sampledColumns {
			if err := warnOfStrayText(c, in.Columns, settled[i].Column, all[i], columnOf(sample, i)); err != nil {
				return nil, nil, err
			}
		}
	}
	return settled, bounds(settled, sample, reducers), nil
}

func columnOf(sample [][]string, part int) []string {
	cells := make([]string, len(sample))
	for i, row := range sample {
		cells[i] = row[part]
	}
	return cells
}

func bounds(by []Key, sample [][]string, reducers int) [][]byte {
	encoder, encoded := newEncoder(by), make([][]byte, len(sample))
	for i, cells := range sample {
		for part, text := range cells {
			encoded[i] = encoder.append(encoded[i], &by[part], []byte(text))
		}
	}
	few.Sort(encoded, bytes.Compare)
	var least [][]byte
	for reducer := 1; reducer < reducers && len(encoded) > 0; reducer++ {
		least = append(least, encoded[reducer*len(encoded)/reducers])
	}
	return least
}
