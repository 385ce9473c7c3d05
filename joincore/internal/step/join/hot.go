package join

import (
	"cmp"
	"maps"
	"slices"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// skewFrom is the size of a left table from which a hot key costs more than looking for one.
const skewFrom = 4 << 20

// findHotKeys samples the largest left file for keys whose rows are better dealt out to all reducers.
func findHotKeys(r *task.Runner, left *input.Table, reducers int) (hot []string, err error) {
	file := slices.MaxFunc(left.Files, func(a, b *table.File) int { return cmp.Compare(a.Size, b.Size) })
	whole := table.Input{Blob: file.Blob, Layout: file.Layout, Split: scan.Split{From: file.Layout.Start, To: file.Size}}
	err = r.Run(findHotOp.Call(task.Named(report.Prepare, "sample left"), task.Scratch, findHotArgs{left.ForKeys(whole), reducers}, &hot))
	return hot, err
}

type findHotArgs struct {
	input.Args
	Reducers int
}

// findHotOp samples windows across the input, and returns the keys that alone
// outweigh a reducer's fair share. A wrong guess costs time, never a row.
var findHotOp = task.Define("find-hot", func(env *task.Env, args *findHotArgs, hot *[]string) error {
	const windows, windowSize = 16, 16 << 10
	whole, window := args.Split, args.Input
	stride := max((whole.To-whole.From)/windows, windowSize)
	counts, rows := map[string]int{}, 0
	var spans [scan.BatchSize]keys.Span
	for from := whole.From; from < whole.To; from += stride {
		window.Split = scan.Split{From: from, To: from + windowSize, Exact: from == whole.From}
		reader, err := args.Plan.Open(env, window)
		if err != nil {
			return err
		}
		// Bad rows are for the mappers to report.
		for reader.Next() {
			reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, spans[:])
			for _, key := range spans[:len(reader.Rows)] {
				counts[string(reader.Buf[key.Start:key.End])]++
			}
			rows += len(reader.Rows)
		}
	}
	shares := min(max(args.Reducers, 4), 50)
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > max(rows/shares, 3) && (key != "" || args.Plan.Key.MatchBlank) {
			*hot = append(*hot, key)
		}
	}
	return nil
})

// hotRows adds up the rows that the mappers counted for each of so many hot keys.
func hotRows(mapped []mapResult, keys int) []int64 {
	rows := make([]int64, keys)
	for _, result := range mapped {
		for key, count := range result.HotRows {
			rows[key] += count
		}
	}
	return rows
}

// confirmHotKeys drops a key that the sample saw only inside a quoted cell, and returns the left rows of the others.
// Every hot key then has left rows, so no reducer need ask whether its copies are unmatched.
func confirmHotKeys(sampled []string, left []mapResult) (hot []string, rows []int64) {
	for key, count := range hotRows(left, len(sampled)) {
		if count > 0 {
			hot, rows = append(hot, sampled[key]), append(rows, count)
		}
	}
	return hot, rows
}
