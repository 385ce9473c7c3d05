// Package reasons says why rows of a join that has run found no partner.
package reasons

import (
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostReasons is how many unmatched rows a report explains.
const mostReasons = 3

// hasReasons is false where a row is unmatched just if the other side lacks its key, or has none like it, which needs no words.
func hasReasons(f *join.Finished) bool {
	return len(f.Passes()) > 1 || !f.Plan.IsPlain() && f.Plan.Comparison == nil && f.Alike() == nil
}

// ForReport explains the first unmatched left rows, and does the same in the records of traced ones.
func ForReport(r *task.Runner, f *join.Finished, traced []report.Record) ([]report.Reason, error) {
	if len(f.Passes()) > 1 {
		traced = nil // They are those of the first pass.
	}
	return explain(r, f, mostReasons, traced)
}

// AddTo explains the unmatched left rows among some traced ones.
func AddTo(r *task.Runner, f *join.Finished, traced []report.Record) error {
	_, err := explain(r, f, 0, traced)
	return err
}

func explain(r *task.Runner, f *join.Finished, count int, traced []report.Record) ([]report.Reason, error) {
	if !hasReasons(f) {
		return nil, nil
	}
	inquiry := NewInquiry(f, spec.Left)
	rows, err := firstUnmatched(r, f, inquiry.Columns, count)
	if err != nil {
		return nil, err
	}
	var asked [][]string
	var answers []*string
	reasons := make([]report.Reason, len(rows))
	for i, row := range rows {
		reasons[i] = report.Reason{Row: row.Row, Key: keys.ShowParts(row.Cells[:len(inquiry.Passes[0].Names[spec.Left])]), File: row.File, Line: row.Line}
		asked = append(asked, row.Cells)
		answers = append(answers, &reasons[i].Why)
	}
	for i := range traced {
		if row := &traced[i]; row.Side == spec.Left && !row.Matched {
			var cells []string
			for _, column := range inquiry.Columns {
				cells = append(cells, row.Cells[column])
			}
			asked = append(asked, cells)
			answers = append(answers, &row.Why)
		}
	}
	if asked == nil {
		return nil, nil
	}
	var whys []string
	err = r.Run(answerOp.Call(task.Named(report.Check, "look for partners"), task.Scratch, answerArgs{inquiry, asked}, &whys))
	for i, why := range whys {
		*answers[i] = why
	}
	return reasons, err
}

type answerArgs struct {
	*Inquiry
	Rows [][]string
}

var answerOp = task.Define("give-reasons", func(env *task.Env, args *answerArgs, whys *[]string) (err error) {
	*whys, err = args.Answer(env, args.Rows)
	return err
})

// unmatchedKey is the key cells of a left row.
type unmatchedKey struct {
	Row, Line int64
	File      string `json:",omitempty"`
	Cells     []string
}

type unmatchedKeysArgs struct {
	record.Choice
	Columns []int
	Most    int
}

type unmatchedKeysResult struct {
	record.SplitResult
	Rows []unmatchedKey
}

// firstUnmatched reads one split after another, and no further than it must.
func firstUnmatched(r *task.Runner, f *join.Finished, columns []int, most int) (rows []unmatchedKey, err error) {
	for _, split := range f.Tables[spec.Left].Splits {
		choice := f.Unmatched(spec.Left, split)
		if choice.Stretches == nil || len(rows) == most {
			continue
		}
		var result unmatchedKeysResult
		args := unmatchedKeysArgs{choice, columns, most - len(rows)}
		if err := r.Run(unmatchedKeysOp.Call(task.Named(report.Check, "find unmatched rows"), task.Scratch, args, &result)); err != nil {
			return nil, err
		}
		for _, row := range result.Rows {
			found := unmatchedKey{Row: split.Row + row.Row, Cells: row.Cells}
			if !f.Tables[spec.Left].IsStored {
				found.File = split.File.Name
				found.Line = split.Line + row.Line
			}
			rows = append(rows, found)
		}
	}
	return rows, nil
}

var unmatchedKeysOp = task.Define("unmatched-keys", func(env *task.Env, args *unmatchedKeysArgs, result *unmatchedKeysResult) error {
	return args.Each(env, &result.SplitResult, func(s *record.Reader, i int) bool {
		result.Rows = append(result.Rows, unmatchedKey{Row: s.FirstRow() + int64(i), Line: int64(s.Rows[i].Line) + 1,
			Cells: scan.Strings(AppendCells(nil, s.Buf, s.Rows[i], args.Columns))[:len(args.Columns)]})
		return len(result.Rows) < args.Most
	})
})
