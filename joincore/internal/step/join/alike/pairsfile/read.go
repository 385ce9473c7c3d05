package pairsfile

import (
	"errors"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostBytes bounds the file, as every worker holds its verdicts.
const mostBytes = 64 << 20

// Blame takes from a fault the remedies that would change how the join's left table is read.
func Blame(err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok && failure.Remedies != nil {
		failure.Remedies = nil
		failure.Readings = nil
		failure.Table = fault.NoTable
		failure.Advice = "Mend the list of pairs, and save it as CSV in UTF-8."
	}
	return err
}

// layout says where the file has the cells of a verdict.
type layout struct {
	Keys    [2][]int
	Verdict int
	// Guard is -1 if the file has no such column.
	Guard int
}

func findLayout(t *table.Table) (layout, []spec.KeyPair, error) {
	found := layout{Verdict: -1, Guard: -1}
	var refs [2][]string
	for column := range t.Count {
		name := strings.TrimSpace(t.Name(column))
		prefix, ref, _ := strings.Cut(name, ".")
		for _, side := range spec.Sides {
			if strings.EqualFold(prefix, side.String()) && ref != "" {
				found.Keys[side] = append(found.Keys[side], column)
				refs[side] = append(refs[side], ref)
			}
		}
		if strings.EqualFold(name, VerdictColumn) {
			found.Verdict = column
		}
		if strings.EqualFold(name, guardColumn) {
			found.Guard = column
		}
	}
	if found.Verdict < 0 || refs[spec.Left] == nil || len(refs[spec.Left]) != len(refs[spec.Right]) {
		return found, nil, fault.New(fault.Column, "this is no list of pairs: its columns are %s", human.List(t.Refs())).In(t.Label).
			Try("It needs left.NAME and right.NAME for each pair of key columns, and verdict.")
	}
	var columns []spec.KeyPair
	for i, left := range refs[spec.Left] {
		columns = append(columns, spec.KeyPair{Left: left, Right: refs[spec.Right][i]})
	}
	return found, columns, nil
}

// Read refuses verdicts that contradict each other, as the order of a file's lines says nothing about which is meant.
func Read(r *task.Runner, t *table.Table, inOneTable bool) (spec.Pairs, error) {
	if t.Size > mostBytes {
		return spec.Pairs{}, fault.New(fault.Limit, "the list of pairs has %s, and the limit is %s", human.Size(t.Size), human.Size(mostBytes)).In(t.Label).
			Try("Leave out the lines that have no verdict.")
	}
	found, columns, err := findLayout(t)
	if err != nil {
		return spec.Pairs{}, err
	}
	list := checkedList{inOneTable: inOneTable, byPair: map[[2]string]line{}, yesByLeft: map[string]line{}}
	splits := t.CutEvenly(&r.Budget)
	pass := table.Pass[readArgs, readResult]{Op: readOp, Phase: report.Prepare, Verb: "read pairs", Folder: task.Scratch,
		Args: func(s *table.Split) readArgs { return readArgs{s.Input, found} },
		Proved: func(s *table.Split, result *readResult) error {
			for _, l := range result.Lines {
				l.Number += s.Line
				if err := list.add(l); err != nil {
					return err.In(s.File.Name).At(l.Number)
				}
			}
			return nil
		}}
	err = pass.Run(r, splits, make([]readResult, len(splits)))
	return spec.Pairs{Columns: columns, Verdicts: list.verdicts, InOneTable: inOneTable}, err
}

// line is a row that has a verdict, as it is written.
type line struct {
	Number int64
	Keys   [2][]string
	Word   string
}

type checkedList struct {
	inOneTable bool
	verdicts   []spec.Verdict
	byPair     map[[2]string]line
	yesByLeft  map[string]line
}

func (c *checkedList) add(l line) *fault.Error {
	left, right := l.Keys[spec.Left], l.Keys[spec.Right]
	show := func(cells []string) string { return human.Quote(strings.Join(cells, " + ")) }
	isBlank := func(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }
	word := strings.ToLower(l.Word)
	pair := pairOf(left, right, c.inOneTable)
	same, isRepeated := c.byPair[pair]
	rival, hasRival := c.yesByLeft[pair[0]]
	switch {
	case word != yes && word != no:
		return fault.New(fault.Value, "%s is no verdict", human.Quote(l.Word)).Try("Write yes or no, or leave the cell blank.")
	case word == yes && (isBlank(left) || isBlank(right)):
		return fault.New(fault.Value, "a yes has no key on one side of %s", show(slices.Concat(left, right))).Try("Fill the key in, or empty the verdict.")
	case isRepeated && !strings.EqualFold(same.Word, word):
		return fault.New(fault.Value, "the pair %s and %s has a %s here, and a %s on line %d", show(left), show(right), word, same.Word, same.Number).Try("Keep one.")
	case isRepeated:
		return nil
	case word == yes && hasRival:
		return fault.New(fault.Value, "%s has a yes for %s here, and for %s on line %d", show(left), show(right), show(rival.Keys[spec.Right]), rival.Number).
			Try("A left key has one partner, so empty the other verdict.")
	case word == yes && !c.inOneTable:
		c.yesByLeft[pair[0]] = l
	}
	c.byPair[pair] = l
	c.verdicts = append(c.verdicts, spec.Verdict{Left: left, Right: right, Yes: word == yes})
	return nil
}

type readArgs struct {
	table.Input
	Found layout
}

type readResult struct {
	table.Progress
	Lines []line
}

var readOp = task.Define("read-pairs", func(env *task.Env, args *readArgs, result *readResult) error {
	reader, err := args.Open(env, false)
	if err != nil {
		return err
	}
	for reader.Next() {
		for _, row := range reader.Rows {
			cells := scan.Strings(reader.Bytes(row))
			l := line{Number: int64(row.Line) + 1, Word: strings.TrimSpace(cells[args.Found.Verdict])}
			mark := ""
			if args.Found.Guard >= 0 {
				mark = cells[args.Found.Guard]
			}
			for side, columns := range args.Found.Keys {
				for _, column := range columns {
					l.Keys[side] = append(l.Keys[side], unguarded(cells[column], mark))
				}
			}
			if l.Word != "" {
				result.Lines = append(result.Lines, l)
			}
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})
