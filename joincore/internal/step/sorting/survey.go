package sorting

import (
	"bytes"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

const (
	samplesPerRange = 48
	// Of a sampled row, only so many sort columns and bytes of each are kept. Rough bounds cost balance, never order.
	sampledColumns, sampledBytes = 4, 96
)

type surveyArgs struct {
	input.Args
	By []Key
	// Every says that one row in so many is sampled.
	Every int64
}

type surveyResult struct {
	input.SplitResult
	Columns []kinds
	Sample  [][]string
}

var surveyOp = task.Define("sort-survey", func(env *task.Env, args *surveyArgs, result *surveyResult) error {
	env.DropCaches()
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	reader.SetBadRowsAside(env)
	var unquoter scan.Unquoter
	var column scan.Column
	blanks := blanksOf(args.By)
	textAt := func(row int) []byte {
		if text := unquoter.Text(column.At(row)); !blanks.IsBlankWord(text) {
			return text
		}
		return nil
	}
	result.Columns = make([]kinds, len(args.By))
	// Splits start at different points of the cycle, so that short ones are sampled too.
	nextSample := int64(args.Number) * 7919 % args.Every
	for reader.Next() {
		for i, key := range args.By {
			seen := &result.Columns[i]
			if seen.isText() {
				continue
			}
			column.Take(reader.Buf, reader.Rows, key.Column, args.Width())
			for row := range reader.Rows {
				seen.see(textAt(row))
			}
		}
		for ; nextSample < int64(len(reader.Rows)); nextSample += args.Every {
			var sampled []string
			for _, key := range args.By[:min(len(args.By), sampledColumns)] {
				column.Take(reader.Buf, reader.Rows[nextSample:][:1], key.Column, args.Width())
				text := textAt(0)
				sampled = append(sampled, string(text[:min(len(text), sampledBytes)]))
			}
			result.Sample = append(result.Sample, sampled)
		}
		nextSample -= int64(len(reader.Rows))
	}
	return reader.Finish(&result.SplitResult)
})

// survey is what the first pass has found.
type survey struct {
	*input.Account
	// all has an entry for each key.
	all    []kinds
	sample [][]string
}

// runSurvey samples enough rows for so many ranges.
func runSurvey(c *step.Context, t *input.Table, by []Key, ranges int) (*survey, error) {
	s := &survey{all: make([]kinds, len(by))}
	every := t.Rows/int64(samplesPerRange*ranges) + 1
	var read []*input.SplitResult
	pass := table.Pass[surveyArgs, surveyResult]{Op: surveyOp, Phase: report.Sort, Verb: "sort survey", Folder: task.Scratch,
		Args: func(split *table.Split) surveyArgs {
			return surveyArgs{input.Args{Input: split.Input, Plan: &t.Plan}, by, every}
		},
		Proved: func(_ *table.Split, result *surveyResult) error {
			for i, seen := range result.Columns {
				s.all[i].add(seen)
			}
			s.sample = append(s.sample, result.Sample...)
			read = append(read, &result.SplitResult)
			return nil
		}}
	if err := pass.Run(c.Runner, t.Splits, make([]surveyResult, len(t.Splits))); err != nil {
		return nil, err
	}
	t.WarnAboutRows(&c.Log, read)
	s.Account = t.Account(read)
	return s, nil
}

// settle returns the keys with their kinds.
func (s *survey) settle(c *step.Context, columns *table.Columns, by []Key) ([]Key, error) {
	settled := slices.Clone(by)
	for i := range settled {
		if err := settled[i].settle(c, columns, s.all[i]); err != nil {
			return nil, err
		}
		if settled[i].Kind == report.Text && i < sampledColumns {
			if err := warnOfStrayText(c, columns, settled[i].Column, s.all[i], columnOf(s.sample, i)); err != nil {
				return nil, err
			}
		}
	}
	return settled, nil
}

func columnOf(sample [][]string, part int) []string {
	cells := make([]string, len(sample))
	for i, row := range sample {
		cells[i] = row[part]
	}
	return cells
}

// bounds returns the least key of each range but the first.
func bounds(by []Key, sample [][]string, ranges int) [][]byte {
	encoder, encoded := newEncoder(by), make([][]byte, len(sample))
	for i, cells := range sample {
		for part, text := range cells {
			encoded[i] = encoder.append(encoded[i], &by[part], []byte(text))
		}
	}
	few.Sort(encoded, bytes.Compare)
	var least [][]byte
	for i := 1; i < ranges && len(encoded) > 0; i++ {
		least = append(least, encoded[i*len(encoded)/ranges])
	}
	return least
}
