package totals

import (
	"bytes"
	"encoding/binary"
	"math"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

type reduceArgs struct {
	sorting.Partition
	Plan  *Plan
	Order order
	// PassesOn says that other reducers have records of the group too. It then gives a record like a combiner's, and no row.
	PassesOn bool `json:",omitempty"`
}

// order divides the finished rows among so many Parts, by their groups' first rows. Each of the Slices of those stands for RowsEach.
type order struct {
	Parts, Slices int
	RowsEach      int64
	// Before counts the rows that come before each mapper's.
	Before []int64
}

type reduceResult struct {
	// Segments hold a record for each group: the number of its first row, and its finished row.
	Segments []shuffle.Segment
	Spilled  int64
	Wrote    []tracedRow `json:",omitempty"`
	Clash    *clash      `json:",omitempty"`
}

var reduceOp = task.Define("total", func(env *task.Env, args *reduceArgs, result *reduceResult) error {
	r := &reducer{reduceArgs: args, figures: make([]figure, len(args.Plan.Totals))}
	r.out.ResetSliced(env.Create(env.Out), args.Order.Parts, args.Order.Slices, 0, max(sorting.SmallBufferSize(env.Memory), env.Chunk))
	result.Spilled = args.Each(env, r.take)
	r.endGroup()
	result.Segments = r.out.Finish()
	result.Wrote = r.wrote
	result.Clash = r.clash
	return nil
})

// reducer adds up the records of one group after another.
type reducer struct {
	*reduceArgs
	out shuffle.Writer

	// key is the group's, or empty before the first. previous is the rest of the key of its latest distinct value.
	key, previous []byte
	count         groupCount
	cells         []byte
	figures       []figure
	wrote         []tracedRow
	// clash is that of the earliest group which has one.
	clash *clash
}

func (r *reducer) take(key, value []byte) {
	size := len(r.Plan.groupKeyIn(key))
	if size != len(r.key) || !word.Same(key, 0, r.key, 0, size) {
		r.endGroup()
		r.key = word.Room(append(r.key[:0], key[:size]...), 0)
		r.previous = r.previous[:0]
		r.count = groupCount{first: math.MaxInt64}
		clear(r.figures)
	}
	switch distinct := key[size:]; {
	case len(distinct) == 0:
		r.addPartial(key, value)
	case !bytes.Equal(distinct, r.previous):
		r.previous = append(r.previous[:0], distinct...)
		total, _ := binary.Uvarint(distinct)
		r.figures[total].cells++
	}
}

func (r *reducer) addPartial(key, value []byte) {
	count, keyHasCells, value := readCount(value)
	for i := range r.Plan.Totals {
		switch total := &r.Plan.Totals[i]; {
		case total.Op == spec.Count:
		case r.figures[i].cells == 0 && total.FirstDate == "": // A date would still lie in the record.
			value = r.figures[i].decode(value)
		default:
			var partial figure
			value = partial.decode(value)
			r.figures[i].add(total.Op, &partial)
		}
	}
	r.count.rows += count.rows
	if keyHasCells {
		value = hashedPart(key)
	}
	if count.first < r.count.first {
		r.count.first = count.first
		r.cells = append(r.cells[:0], value...)
	}
}

func (r *reducer) endGroup() {
	switch {
	case len(r.key) == 0:
	case r.PassesOn:
		r.passOn()
	default:
		r.writeRow()
	}
}

// passOn is only for a group without cells.
func (r *reducer) passOn() {
	value := r.count.appendTo(nil, true)
	for i, total := range r.Plan.Totals {
		if total.Op != spec.Count {
			value = r.figures[i].encode(value)
		}
	}
	r.out.AddPair(0, r.key, word.Room(value, 0))
}

func (r *reducer) writeRow() {
	// The sorter compares so many bytes at once.
	const keySize = 7
	shown := len(r.cells)
	if r.Plan.Twins > 0 {
		r.cells = word.Room(r.cells, 0)
		shown = scan.SkipCells(r.cells, 0, len(r.cells), len(r.Plan.GroupBy)-r.Plan.Twins) - 1
	}
	number := r.Order.Before[r.count.first>>placeBits] + r.count.first&(1<<placeBits-1)
	slice := int(number / r.Order.RowsEach)
	record := r.out.Begin(slice)
	keyEnd := len(record) + keySize
	record = append(binary.BigEndian.AppendUint64(record, uint64(number)<<8)[:keyEnd], r.cells[:shown]...)
	for i := range r.Plan.Totals {
		if i > 0 || len(r.Plan.GroupBy) > 0 {
			record = append(record, ',')
		}
		f := &r.figures[i]
		record = f.appendCell(record, r.Plan.Totals[i].Op, r.count.rows)
		if f.clash != 0 && (r.clash == nil || r.count.first < r.clash.First) {
			r.clash = &clash{Total: i, First: r.count.first, Group: scan.Strings(r.cells[:shown]),
				Currencies: [2]value.Currency{f.currency, f.clash}}
		}
	}
	record = append(record, r.cells[shown:]...)
	if r.Plan.Traced && len(r.wrote) < report.MaxCalls {
		r.wrote = append(r.wrote, tracedRow{bytes.Clone(hashedPart(r.key)), scan.Strings(record[keyEnd:])})
	}
	r.out.End(slice, record, keyEnd)
}
