package join

import (
	"mrjoin/joincore/internal/step/join/hint"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostReasons is how many unmatched rows a report explains.
const mostReasons = 3

// hasReasons is false where a row is unmatched just if the other side lacks its key, which
// needs no words, and where its cells do not tell which key it had in the join.
func (f *Finished) hasReasons() bool {
	return !f.plan.IsPlain() && f.plan.Comparison == nil && f.aliases == nil
}

// explain says why the first unmatched left rows have no partner, and fills in the same for the traced ones.
func (f *Finished) explain(r *task.Runner, traced []report.Record) ([]report.Reason, error) {
	if !f.hasReasons() {
		return nil, nil
	}
	first, err := f.firstUnmatched(r, 0, mostReasons)
	if err != nil {
		return nil, err
	}
	return f.reasonsFor(r, first, traced)
}

// Reasons explains some of the unmatched left rows, which are counted from 0 among themselves. It is nil for a join by equal keys alone.
func (f *Finished) Reasons(r *task.Runner, from int64, count int) ([]report.Reason, error) {
	if !f.hasReasons() {
		return nil, nil
	}
	rows, err := f.firstUnmatched(r, from, count)
	if err != nil {
		return nil, err
	}
	return f.reasonsFor(r, rows, nil)
}

func (f *Finished) reasonsFor(r *task.Runner, rows []unmatchedKey, traced []report.Record) ([]report.Reason, error) {
	var asked [][]string
	var answers []*string
	reasons := make([]report.Reason, len(rows))
	for i, row := range rows {
		reasons[i] = report.Reason{Row: row.Row, Key: keys.ShowParts(row.Cells), File: row.File, Line: row.Line}
		asked, answers = append(asked, row.Cells), append(answers, &reasons[i].Why)
	}
	for i := range traced {
		if record := &traced[i]; record.Side == spec.Left && !record.Matched {
			var cells []string
			for _, column := range f.tables[spec.Left].Key.CellColumns() {
				cells = append(cells, record.Cells[column])
			}
			asked, answers = append(asked, cells), append(answers, &record.Why)
		}
	}
	if asked == nil {
		return nil, nil
	}
	whys, err := hint.Reasons(r, f.tables, f.plan.Rule(), asked)
	for i, why := range whys {
		*answers[i] = why
	}
	return reasons, err
}

// unmatchedKey is the key cells of a left row.
type unmatchedKey struct {
	Row, Line int64
	File      string `json:",omitempty"`
	Cells     []string
}

type unmatchedKeysArgs struct {
	unmatchedArgs
	Skip int64
	Most int
}

type unmatchedKeysResult struct {
	splitResult
	Skipped int64
	Rows    []unmatchedKey
}

// firstUnmatched reads one split after another, and no further than it must.
func (f *Finished) firstUnmatched(r *task.Runner, skip int64, most int) (rows []unmatchedKey, err error) {
	for i, split := range f.tables[spec.Left].Splits {
		stretches := f.unmatched[spec.Left][i]
		if stretches == nil || len(rows) == most {
			continue
		}
		var result unmatchedKeysResult
		args := unmatchedKeysArgs{unmatchedArgs{f.rereading(spec.Left, split), stretches, true}, skip, most - len(rows)}
		if err := r.Run(unmatchedKeysOp.Call(task.Named(report.Check, "find unmatched rows"), task.Scratch, args, &result)); err != nil {
			return nil, err
		}
		for _, row := range result.Rows {
			found := unmatchedKey{Row: split.Row + row.Row, Cells: row.Cells}
			if !f.tables[spec.Left].IsResult {
				found.File, found.Line = split.File.Name, split.Line+row.Line
			}
			rows = append(rows, found)
		}
		skip -= result.Skipped
	}
	return rows, nil
}

var unmatchedKeysOp = task.Define("unmatched-keys", func(env *task.Env, args *unmatchedKeysArgs, result *unmatchedKeysResult) error {
	return args.each(env, &result.splitResult, func(s *records, i int) bool {
		if result.Skipped < args.Skip {
			result.Skipped++
			return true
		}
		result.Rows = append(result.Rows, unmatchedKey{Row: s.firstRow() + int64(i), Line: int64(s.Rows[i].Line) + 1,
			Cells: scan.Strings(s.Keys.AppendCells(nil, s.Buf, s.Rows[i]))})
		return len(result.Rows) < args.Most
	})
})
