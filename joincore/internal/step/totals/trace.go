package totals

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// tracedRecord is a row that a combiner took, or the record that it sent for a group.
type tracedRecord struct {
	report.Made
	// Group is the combiner's number for it, and Hashed is its hashedPart.
	Group  int
	Hashed []byte `json:",omitempty"`
}

// tracedRow is one that a reducer wrote.
type tracedRow struct {
	Hashed []byte
	Cells  []string
}

func (c *Combiner) traced(group int, values []string) tracedRecord {
	value := strings.Join(values, ", ")
	if len(values) > 1 {
		value = "(" + value + ")"
	}
	return tracedRecord{Made: report.Made{Key: strings.Join(scan.Strings(c.cellsOf(group)), ","), Value: value}, Group: group}
}

func (c *Combiner) traceRows(columns []scan.Column, groups []int) {
	for row, group := range groups[:min(len(groups), report.MaxCalls-len(c.partial.Took))] {
		values := slices.Repeat([]string{"1"}, len(c.plan.Totals))
		for i, total := range c.plan.Totals {
			if total.Op != spec.Count {
				values[i] = string(c.unquoter.Text(columns[total.Column].At(row)))
			}
		}
		c.partial.Took = append(c.partial.Took, c.traced(group, values))
	}
}

// traceGroup shows a mean as it travels: as a sum and a count.
func (c *Combiner) traceGroup(group int) {
	if len(c.partial.Sent) == report.MaxCalls {
		return
	}
	var values []string
	for i, total := range c.plan.Totals {
		f, rows := &figure{}, c.counts[group].rows
		if total.readsAmounts() {
			f = &c.figures[i][group]
		}
		if total.Op == spec.Mean {
			values = append(values, string(f.amount.Append(nil)), strconv.FormatInt(f.cells, 10))
		} else {
			values = append(values, string(f.appendCell(nil, total.Op, rows)))
		}
	}
	sent := c.traced(group, values)
	sent.Hashed = bytes.Clone(hashedPart(c.keys.At(group)))
	sent.Hash, sent.Reducer = keys.HadoopHash(sent.Hashed), keys.Reducer(sent.Hashed, c.plan.Reducers)
	c.partial.Sent = append(c.partial.Sent, sent)
}

// traceCalls ties what the tasks reported to the join's rows. It returns nil unless every record can be told that way.
func traceCalls(c *step.Context, partials []*Partial, results []reduceResult) *report.Calls {
	var written, taken int64
	for _, record := range c.Trace.Records {
		if record.Side == spec.Left {
			written += record.Wrote
		}
	}
	for _, partial := range partials {
		taken += partial.Rows
	}
	// A shuffle or a filter in between would hide which row gave which record.
	if !c.Trace.Complete || len(c.Trace.Reducers) > 0 || taken != written || taken > report.MaxCalls ||
		slices.ContainsFunc(c.Options.Totals, func(t spec.Total) bool { return t.Op == spec.Distinct }) {
		return nil
	}
	calls, sent := &report.Calls{Cached: true, Shuffle: c.Trace.Totals}, map[string][]int{}
	for _, partial := range partials {
		rest, groups := partial.Took, map[int][]int{}
		for row, record := range c.Trace.Records {
			if record.Side != spec.Left || record.Split != partial.Mapper {
				continue
			}
			if int(record.Wrote) > len(rest) {
				return nil
			}
			var made []report.Made
			for i, taken := range rest[:record.Wrote] {
				made, groups[taken.Group] = append(made, taken.Made), append(groups[taken.Group], len(calls.Made)+i)
			}
			rest = rest[record.Wrote:]
			calls.Add(report.Call{Function: report.MapFunction, Task: partial.Mapper, Row: row}, made...)
		}
		for _, record := range partial.Sent {
			sent[string(record.Hashed)] = append(sent[string(record.Hashed)], len(calls.Made))
			calls.Add(report.Call{Function: report.CombineFunction, Task: partial.Mapper, Key: record.Key, Took: groups[record.Group]}, record.Made)
		}
	}
	for reducer, result := range results {
		// A reducer's own order goes by a seeded hash, and means nothing.
		few.Sort(result.Wrote, func(a, b tracedRow) int { return bytes.Compare(a.Hashed, b.Hashed) })
		for _, row := range result.Wrote {
			took := sent[string(row.Hashed)]
			calls.Add(report.Call{Function: report.ReduceFunction, Task: reducer, Key: calls.Made[took[0]].Key, Took: took}, report.Made{Cells: row.Cells})
		}
	}
	return calls
}
