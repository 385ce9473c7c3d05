package source

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/source/suggest"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Suggest ranks the pairs of columns of two files that could be the key, best first.
func Suggest(r *task.Runner, left, right File) ([]report.Candidate, error) {
	return rank(r, suggestArgs{Left: []File{left}, Right: right})
}

// SuggestFor is Suggest for a left table that may be a result, and need not have been made
// yet. Its values are sampled from the files that they will come from, which are among opened.
// Only rows that pass the options' tests count.
func SuggestFor(r *task.Runner, options *spec.Options, left *table.Columns, right *Table, opened []*Table) (_ []report.Candidate, err error) {
	args := suggestArgs{Right: right.Opened[0].File}
	for side, columns := range [2]*table.Columns{left, right.Columns} {
		args.Where[side], err = filter.Plan(options.InputTests(spec.Side(side)), options.BlankKeys, columns)
		if err != nil {
			return nil, err
		}
	}
	var sampled []*table.Table
	for column, origins := range left.Origins[:min(left.Count, suggest.MaxColumns)] {
		drawn := drawnColumn{Name: left.Name(column), File: -1}
		if len(origins) > 0 {
			if !slices.Contains(sampled, origins[0].Table) {
				sampled = append(sampled, origins[0].Table)
			}
			drawn.File, drawn.Column = slices.Index(sampled, origins[0].Table), origins[0].Column
		}
		if left.IsResult {
			args.Result = append(args.Result, drawn)
		}
	}
	for _, origin := range sampled {
		from := slices.IndexFunc(opened, func(t *Table) bool { return t.Table == origin })
		args.Left = append(args.Left, opened[from].Opened[0].File)
	}
	return rank(r, args)
}

func rank(r *task.Runner, args suggestArgs) (candidates []report.Candidate, err error) {
	err = r.Run(suggestOp.Call(task.Named(report.Prepare, "suggest a key"), task.Scratch, args, &candidates))
	return candidates, err
}

type suggestArgs struct {
	Left  []File
	Right File
	Where [2]filter.Filter
	// Result, if set, makes the left table out of columns of the Left files. Otherwise there is one such file.
	Result []drawnColumn `json:",omitempty"`
}

// drawnColumn is a column of a result. File is -1 if it comes from none.
type drawnColumn struct {
	Name         string
	File, Column int
}

func (a suggestArgs) Reads() []string {
	blobs := a.Right.Reads()
	for _, file := range a.Left {
		blobs = append(blobs, file.Blob)
	}
	return blobs
}

// head is the first rows of a table.
type head struct {
	columns *table.Columns
	sheet   string
	rows    [][]string
}

var suggestOp = task.Define("suggest", func(env *task.Env, args *suggestArgs, candidates *[]report.Candidate) error {
	var heads []head
	for _, file := range append(args.Left, args.Right) {
		var text Text
		var rows [][]string
		err := file.readHead(env, true, &text, func(cells []string) bool {
			rows = append(rows, cells)
			// With tests, the whole head is read, as few of its rows may pass.
			return len(rows)*len(cells) < sampleCells || args.Where[spec.Left] != nil || args.Where[spec.Right] != nil
		})
		// Faults in the rows are for the run to report.
		if text.Layout.Columns == 0 {
			return file.blame(err)
		}
		heads = append(heads, head{&table.Columns{Label: file.Name, Names: text.Names, Count: text.Layout.Columns}, text.Sheet, rows})
	}
	left, right := heads[0], heads[len(heads)-1]
	if args.Result != nil {
		left = draw(args.Result, heads[:len(heads)-1])
	}
	*candidates = suggest.Rank(left.sample(args.Where[spec.Left]), right.sample(args.Where[spec.Right]))
	return nil
})

// draw stands in for the head of a result. A shorter table's values come round again, as they do in a lookup.
func draw(columns []drawnColumn, heads []head) head {
	drawn, rows := head{columns: &table.Columns{}}, 0
	for _, column := range columns {
		drawn.columns.Add(column.Name)
	}
	for _, h := range heads {
		rows = max(rows, len(h.rows))
	}
	for row := range rows {
		cells := make([]string, len(columns))
		for i, column := range columns {
			if column.File < 0 {
				continue
			}
			if from := heads[column.File]; len(from.rows) > 0 && column.Column < from.columns.Count {
				cells[i] = from.rows[row%len(from.rows)][column.Column]
			}
		}
		drawn.rows = append(drawn.rows, cells)
	}
	return drawn
}

func (h *head) sample(where filter.Filter) *suggest.Sample {
	sample, checker := suggest.NewSample(h.columns, h.sheet), filter.NewChecker(where)
	for i, taken := 0, 0; i < len(h.rows) && taken < sampleCells; i++ {
		if checker.PassesTexts(h.rows[i]) {
			sample.Add(h.rows[i])
			taken += len(h.rows[i])
		}
	}
	return sample
}

// ObviousKey returns the one pair that is clearly the key, or asks for one.
func ObviousKey(candidates []report.Candidate, left, right *table.Columns) (spec.KeyPair, error) {
	if report.Obvious(candidates) {
		return candidates[0].Pair, nil
	}
	err := fault.New(fault.Column, "no one pair of columns is clearly the key")
	if len(candidates) == 0 {
		return spec.KeyPair{}, err.Offer(fault.Ask("Choose the key", "on")).
			Try(fmt.Sprintf("There are no candidates by name or by value: %s has %s; %s has %s.", left.Label, human.List(left.Refs()), right.Label, human.List(right.Refs())))
	}
	var listed []string
	for _, c := range candidates {
		facts := fmt.Sprintf("%.0f%% of sampled values match", 100*c.Overlap)
		if c.Doubt != "" {
			facts += ", but " + c.Doubt
		}
		pair := human.Quote(c.Pair.Left) + " = " + human.Quote(c.Pair.Right)
		listed = append(listed, pair+" ("+facts+")")
		err = err.Offer(fault.Set("Join on "+pair, "on", c.Pair.String()))
	}
	return spec.KeyPair{}, err.Try("The candidates are: " + strings.Join(listed, ", ") + ".")
}
