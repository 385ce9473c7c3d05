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
	return rank(r, suggestArgs{{Files: []File{left}}, {Files: []File{right}}})
}

// SuggestFor is Suggest for tables that may be results, and need not have been made yet. Their values are
// sampled from the files that they will come from, which are in opened by their numbers. Only rows that pass the options' tests count.
func SuggestFor(r *task.Runner, options *spec.Options, tables [2]*table.Columns, opened []*Table) (_ []report.Candidate, err error) {
	var args suggestArgs
	for side, columns := range tables {
		args[side] = sampledFrom(columns, opened)
		args[side].Where, err = filter.New(options.InputTests(spec.Side(side)), options.BlankKeys, columns)
		if err != nil {
			return nil, err
		}
	}
	return rank(r, args)
}

func sampledFrom(columns *table.Columns, opened []*Table) (s sampled) {
	if !columns.IsResult {
		return sampled{Files: []File{opened[columns.Number].Opened[0].File}}
	}
	var tables []*table.Table
	for column, origins := range columns.Origins[:min(columns.Shown(), suggest.MaxColumns)] {
		drawn := drawnColumn{Name: columns.Name(column), File: -1}
		if len(origins) > 0 && !columns.IsCut(column) {
			from := origins[0].Table
			if !slices.Contains(tables, from) {
				tables = append(tables, from)
				s.Files = append(s.Files, opened[from.Number].Opened[0].File)
			}
			drawn.File = slices.Index(tables, from)
			drawn.Column = origins[0].Column
		}
		s.Result = append(s.Result, drawn)
	}
	return s
}

func rank(r *task.Runner, args suggestArgs) (candidates []report.Candidate, err error) {
	err = r.Run(suggestOp.Call(task.Named(report.Prepare, "suggest a key"), task.Scratch, args, &candidates))
	return candidates, err
}

// suggestArgs has the left table and the right one.
type suggestArgs [2]sampled

type sampled struct {
	Files []File
	Where filter.Filter `json:",omitempty"`
	// Result, if set, makes the table out of columns of the files. Otherwise there is one file.
	Result []drawnColumn `json:",omitempty"`
}

// drawnColumn is a column of a result. File is -1 if it comes from none.
type drawnColumn struct {
	Name         string
	File, Column int
}

func (a suggestArgs) Reads() (blobs []string) {
	for _, file := range slices.Concat(a[spec.Left].Files, a[spec.Right].Files) {
		blobs = append(blobs, file.Reads()...)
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
	// With tests, the whole head is read, as few of its rows may pass.
	isWhole := args[spec.Left].Where != nil || args[spec.Right].Where != nil
	var samples [2]*suggest.Sample
	for side, s := range args {
		found, err := s.head(env, isWhole)
		if err != nil {
			return err
		}
		samples[side] = found.sample(s.Where)
	}
	*candidates = suggest.Rank(samples[spec.Left], samples[spec.Right])
	return nil
})

func (s *sampled) head(env *task.Env, isWhole bool) (head, error) {
	var heads []head
	for _, file := range s.Files {
		var text Text
		var rows [][]string
		err := file.readHead(env, true, &text, func(cells []string) bool {
			rows = append(rows, cells)
			return isWhole || len(rows)*len(cells) < sampleCells
		})
		// Faults in the rows are for the run to report.
		if text.Layout.Columns == 0 {
			return head{}, file.blame(err)
		}
		heads = append(heads, head{&table.Columns{Label: file.Name, Names: text.Names, Count: text.Layout.Columns}, text.Sheet, rows})
	}
	if s.Result != nil {
		return draw(s.Result, heads), nil
	}
	return heads[0], nil
}

// draw stands in for the head of a result. A shorter table's values come round again, as they do in a lookup.
func draw(columns []drawnColumn, heads []head) head {
	drawn := head{columns: &table.Columns{}}
	rows := 0
	for _, column := range columns {
		drawn.columns.Add(table.ID{}, column.Name, nil)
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
	sample := suggest.NewSample(h.columns, h.sheet)
	checker := filter.NewChecker(where)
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
	choose := fault.Ask("Choose the key", "on")
	if len(candidates) == 0 {
		return spec.KeyPair{}, err.Offer(choose).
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
		if c.Doubt == "" || c.Overlap > 0 {
			err = err.Offer(fault.Set("Join on "+pair, "on", c.Pair.String()))
		}
	}
	if err.Remedies == nil {
		err = err.Offer(choose)
	}
	return spec.KeyPair{}, err.Try("The candidates are: " + strings.Join(listed, ", ") + ".")
}
