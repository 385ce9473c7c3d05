// Package unique keeps the first row of each key, and every row whose key is all blank.
//
// Only keys are shuffled. Each mapper writes the rows that are first in its own split, and sends their keys to the
// reducers. Those see which of them an earlier split had too, and the parts that hold such rows are written again without them.
// A mapper that meets few repeats stops looking for them, and leaves them all to the reducers.
package unique

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Step is planned for a table's columns.
type Step struct {
	Key     keys.Spec
	columns *table.Columns
}

// Plan finds the key's columns, and gives each its rules.
func Plan(chosen *spec.Step, columns *table.Columns) (*Step, error) {
	refs := chosen.Names(spec.Left)
	for column := 0; chosen.IsOnWholeRows() && column < columns.Shown(); column++ {
		refs = append(refs, columns.Ref(column))
	}
	key, err := input.PlanOwnKey(&chosen.Options, refs, columns, "to tell rows apart by")
	key.MatchBlank = true // A key with some blank parts is a key like any other.
	return &Step{Key: key, columns: columns.Copy()}, err
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// TakesFiles implements reading.Step. Rules that read values survey them first, and a bad row must be met before that.
func (s *Step) TakesFiles() bool {
	return !slices.ContainsFunc(s.Key.Forms, func(form keys.Form) bool { return form.Has(keys.ValueRules...) })
}

// Read implements reading.Step.
func (s *Step) Read(c *step.Context, in input.Source, out *table.Collector) (*input.Account, error) {
	if err := c.CheckRoom("step", 3*in.Size); err != nil {
		return nil, err
	}
	t, err := input.CutByOwnKey(c, in, s.Key)
	if err != nil {
		return nil, err
	}
	reducers := cmp.Or(c.Options.Reducers, sorting.Reducers(&c.Budget, in.Table))
	slicesEach := sorting.Slices(in.Size, reducers, sorting.SmallBufferSize(c.TaskMemory))
	seed := rand.Uint64()
	mapped := make([]mapResult, len(t.Splits))
	pass := table.Pass[mapArgs, mapResult]{Op: mapOp, Phase: report.Sort, Verb: "unique map", Folder: task.Rows,
		Args: func(split *table.Split) mapArgs {
			return mapArgs{input.Args{Input: split.Input, Plan: &t.Plan}, split.Index, reducers, slicesEach, seed}
		}}
	if err := pass.Run(c.Runner, t.Splits, mapped); err != nil {
		return nil, err
	}
	read := make([]*input.SplitResult, len(mapped))
	for i := range mapped {
		read[i] = &mapped[i].SplitResult
	}
	t.WarnAboutRows(&c.Log, read)
	account := t.Account(read)
	repeats, err := findRepeats(c.Runner, mapped, reducers)
	if err != nil {
		return nil, err
	}
	if err := writeWithout(c.Runner, in.Columns, mapped, repeats, out); err != nil {
		return nil, err
	}
	return account, tell(c, t, mapped, account.Rows-out.Rows())
}

// findRepeats returns, for each mapper, the places of its rows whose keys came earlier.
func findRepeats(r *task.Runner, mapped []mapResult, reducers int) ([][]shuffle.Segment, error) {
	var sent []shuffle.Segment
	for _, result := range mapped {
		sent = append(sent, result.Segments...)
	}
	found := make([][]shuffle.Segment, reducers)
	calls := make([]*task.Call, reducers)
	for i, segments := range shuffle.ByPartition(reducers, sent) {
		args := reduceArgs{sorting.Partition{Segments: segments}, len(mapped)}
		calls[i] = reduceOp.Call(task.Numbered(report.Sort, "unique reduce", fault.NoTable, i), task.Reduced, args, &found[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	r.Remove(task.Scratch)
	return shuffle.ByPartition(len(mapped), found...), nil
}

// writeWithout hands on a part without repeats as it is.
func writeWithout(r *task.Runner, columns *table.Columns, mapped []mapResult, repeats [][]shuffle.Segment, out *table.Collector) error {
	parts := make([]table.Part, len(mapped))
	// Each goes as soon as it can, so that the next is written into its memory.
	inOrder := task.NewInOrder(len(parts), func(i int) error {
		if len(repeats[i]) > 0 {
			r.Store.Remove(mapped[i].Part.Blob)
		}
		return out.Add(parts[i])
	})
	var calls []*task.Call
	for i, result := range mapped {
		if len(repeats[i]) == 0 {
			parts[i] = result.Part
			if err := inOrder.Ready(i); err != nil {
				return err
			}
			continue
		}
		split := table.Stored(columns, []table.Part{result.Part}).CutAtParts()[0]
		args := dropArgs{split.Input, result.Part.Rows, repeats[i]}
		calls = append(calls, inOrder.After(dropOp.Call(task.Numbered(report.Sort, "drop repeats", fault.NoTable, i), task.Rows, args, &parts[i]), i))
	}
	return r.Run(calls...)
}

func tell(c *step.Context, t *input.Table, mapped []mapResult, dropped int64) error {
	var blank int64
	var met []*keys.Stats
	placeholders := map[string]int64{}
	for _, result := range mapped {
		blank += result.Blank
		met = append(met, &result.Keys)
		for key, rows := range result.Placeholders {
			placeholders[key] += rows
		}
	}
	for _, key := range slices.Sorted(maps.Keys(placeholders)) {
		if rows := placeholders[key]; rows > 1 {
			c.Advise(c.Options.AlsoBlank(key), "Only the first of %s with the key %s was kept. If it stands for no value, count it as blank, and they all stay.",
				human.Count(rows, "row"), human.Quote(key))
		}
	}
	c.Tell(sentence(c.Options, dropped, blank))
	return t.WarnAboutKeys(c, met, nil)
}

func sentence(chosen *spec.Options, dropped, blank int64) string {
	if chosen.IsOnWholeRows() {
		return fmt.Sprintf("Kept the first of equal rows, and dropped %s.", human.Count(dropped, "later row"))
	}
	said := fmt.Sprintf("Kept the first row for each %s, and dropped %s.", human.List(chosen.Unique), human.Count(dropped, "later row"))
	if blank > 0 {
		said += fmt.Sprintf(" %s with a blank key stayed.", human.Count(blank, "row"))
	}
	return said
}
