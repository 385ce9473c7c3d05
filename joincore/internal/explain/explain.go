// Package explain finds the key rules under which unmatched keys would match.
package explain

import (
	"bytes"
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/keys"
	"mrjoin/joincore/internal/match"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Loosening lists the rules that can mend a miss.
var Loosening = []spec.Rule{spec.IgnoreCase, spec.CollapseSpace, spec.Number, spec.Date}

// MaxExamples is how many pairs are shown for one near miss.
const MaxExamples = 5

// keyTable is a list of keys as they stand in a file: a plain row of the key's cells each.
type keyTable struct {
	buf  []byte
	rows []table.Row
}

type finder struct {
	plan    *task.Plan
	samples keyTable
	// byHash lists the samples by the hash of their loosest key; filter has a bit for each such hash.
	byHash    map[uint32][]int
	filter    [1 << 12]uint64
	explained []bool
	trials    []trial
	scratch   []byte
}

// trial is one list of rules to try on a pair.
type trial struct {
	task.NearMiss
	added     int
	extractor []*keys.Extractor
}

// NearMisses compares a right split with the sample of unmatched left keys.
// Keys are first compared under all rules at once; the few pairs that meet are
// then tried under the smallest sets of rules.
func NearMisses(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) error {
	f := &finder{plan: t.Plan, byHash: map[uint32][]int{}}
	f.loadSamples(t.Left, files, &buffers.Stream)
	f.prepareTrials()
	blob, err := files.Open(t.Input.Blob)
	if err != nil {
		return err
	}
	right := extractorFor(t.Plan.Keys[spec.Right].Columns, Loosening, keys.EitherOrder)
	reader := &buffers.Reader
	reader.Chunk, reader.SkipBad = files.Chunk, true
	var spans [table.BatchSize]keys.Span
	for reader.Reset(files.Ctx, blob, t.Input.Layout, t.Input.Split); reader.Next(); reader.Bad = reader.Bad[:0] {
		reader.Buf = right.Keys(reader.Buf, reader.Rows, spans[:])
		for i, row := range reader.Rows {
			if hash := f.hash(reader.Buf, spans[i]); f.filter[hash>>20]&(1<<(hash&63)) != 0 {
				for _, sample := range f.byHash[hash] {
					f.try(sample, right.AppendCells(nil, reader.Buf, row))
				}
			}
		}
	}
	for _, trial := range f.trials {
		if len(trial.Samples) > 0 {
			result.NearMisses = append(result.NearMisses, trial.NearMiss)
		}
	}
	result.Read = reader.Stats
	return reader.Err()
}

func extractorFor(columns []int, rules []spec.Rule, order spec.DateOrder) *keys.Extractor {
	return keys.NewExtractor(keys.Spec{Columns: columns, Rules: rules, DateOrders: slices.Repeat([]spec.DateOrder{order}, len(columns))})
}

// ownColumns picks every cell of a keyTable's row.
func (f *finder) ownColumns() []int {
	columns := make([]int, len(f.plan.Keys[spec.Left].Columns))
	for i := range columns {
		columns[i] = i
	}
	return columns
}

func (f *finder) hash(buf []byte, key keys.Span) uint32 {
	return word.Hash(f.plan.Seed, buf, int(key.Start), int(key.End))
}

func (f *finder) loadSamples(segments []shuffle.Segment, files *shuffle.Files, stream *shuffle.Stream) {
	var record shuffle.Record
	s := &f.samples
	for stream.Reset(files, segments, files.Chunk); stream.Next(&record); {
		start := len(s.buf)
		s.buf = append(s.buf, record.ValueIn(stream.Buf)...)
		s.rows = append(s.rows, table.Row{Start: uint32(start), End: uint32(len(s.buf))})
	}
	spans := make([]keys.Span, len(s.rows))
	s.buf = extractorFor(f.ownColumns(), Loosening, keys.EitherOrder).Keys(word.Room(s.buf, 0), s.rows, spans)
	for i, span := range spans {
		hash := f.hash(s.buf, span)
		f.byHash[hash] = append(f.byHash[hash], i)
		f.filter[hash>>20] |= 1 << (hash & 63)
	}
	f.explained = make([]bool, len(s.rows))
}

// prepareTrials lists every way to add rules to those in force, fewest first.
func (f *finder) prepareTrials() {
	inForce := f.plan.Keys[spec.Left].Rules
	for set := range 1 << len(Loosening) {
		var rules []spec.Rule
		repeats := false
		for i, rule := range Loosening {
			added, has := set&(1<<i) != 0, slices.Contains(inForce, rule)
			if repeats = repeats || added && has; added || has {
				rules = append(rules, rule)
			}
		}
		if repeats || set == 0 && !slices.Contains(inForce, spec.Exact) {
			continue
		}
		next := trial{NearMiss: task.NearMiss{Rules: rules}, added: bits.OnesCount(uint(set))}
		for _, order := range []spec.DateOrder{spec.DayFirst, spec.MonthFirst} {
			next.extractor = append(next.extractor, extractorFor(f.ownColumns(), rules, order))
		}
		// With the date rule in force, each column's order is settled and no other is on offer.
		if set&(1<<slices.Index(Loosening, spec.Date)) == 0 {
			next.extractor = nil
			for _, side := range spec.Sides {
				next.extractor = append(next.extractor,
					keys.NewExtractor(keys.Spec{Columns: f.ownColumns(), Rules: rules, DateOrders: f.plan.Keys[side].DateOrders}))
			}
		}
		f.trials = append(f.trials, next)
	}
	slices.SortStableFunc(f.trials, func(a, b trial) int { return a.added - b.added })
}

func (f *finder) try(sample int, right []byte) {
	row := f.samples.rows[sample]
	left := f.samples.buf[row.Start:row.End]
	for i := 0; i < len(f.trials) && !f.explained[sample]; i++ {
		if trial := &f.trials[i]; f.equal(trial, left, right) {
			f.explained[sample] = true
			trial.Samples = append(trial.Samples, sample)
			if len(trial.Examples) < MaxExamples {
				trial.Examples = append(trial.Examples, report.Pair{Left: show(left), Right: show(right)})
			}
		}
	}
}

func (f *finder) equal(t *trial, left, right []byte) bool {
	newDates := slices.Contains(t.Rules, spec.Date) && !slices.Contains(f.plan.Keys[spec.Left].Rules, spec.Date)
	if !newDates {
		return f.same(t.extractor[spec.Left], left, t.extractor[spec.Right], right)
	}
	for _, a := range t.extractor {
		for _, b := range t.extractor {
			// Two values that both read either way are only taken the same way.
			if f.same(a, left, b, right) && (a == b || !f.same(b, left, a, right)) {
				return true
			}
		}
	}
	return false
}

func (f *finder) same(a *keys.Extractor, left []byte, b *keys.Extractor, right []byte) bool {
	var spans [2]keys.Span
	buf := word.Room(append(append(f.scratch[:0], left...), right...), 0)
	rows := [2]table.Row{{End: uint32(len(left))}, {Start: uint32(len(left)), End: uint32(len(buf))}}
	buf = a.Keys(buf, rows[:1], spans[:1])
	buf = b.Keys(buf, rows[1:], spans[1:])
	f.scratch = buf
	return spans[0].End > spans[0].Start && bytes.Equal(buf[spans[0].Start:spans[0].End], buf[spans[1].Start:spans[1].End])
}

func show(cells []byte) string { return keys.ShowParts(table.Strings(cells)) }
