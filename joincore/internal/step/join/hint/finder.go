package hint

import (
	"hash/maphash"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// maxExamples is how many pairs are shown for one near miss.
const maxExamples = 5

// footprint is the memory that trying so many keys takes, if their records have that size.
func footprint(size, keys int64, trials int) int64 {
	const perKeyAndTrial = 40
	return size + keys*int64(trials)*perKeyAndTrial
}

// finder holds a sample of unmatched keys, each as a plain row of its cells.
type finder struct {
	buf     []byte
	samples []scan.Row
	trials  []*trial

	// Keys are held as hashes of 64 bits, so that long ones cost no more than short ones.
	seed       maphash.Seed
	matchBlank bool
	spans      [scan.BatchSize]keys.Span
}

// trial is a Trial at work.
type trial struct {
	*Trial
	partners
	right *keys.Extractor
	// latest has, for each key under the trial's rules, the last sample with that key.
	// earlier leads from each sample to the one before it with the same key, or to -1.
	latest  map[uint64]int32
	earlier []int32
	// filter has a bit for each of those keys. It fits the cache, and spares most rows a look into latest.
	filter []uint64
	// blanks counts the samples that can match nothing under its rules.
	blanks int
	// fewer lists the trials whose rules this one includes.
	fewer []*trial
	// gate is the loosest trial that gates this one.
	gate *trial
	// met lists the rows of the current batch that met a key.
	met []scan.Row
}

func (t *trial) filterBit(hash uint64) (*uint64, uint64) {
	return &t.filter[(hash>>32)*uint64(len(t.filter))>>32], 1 << (hash & 63)
}

type tryArgs struct {
	rightShare
	// Sample has the keys that the right rows meet, under each of Trials.
	Sample []shuffle.Segment
	Trials []Trial
}

func (a tryArgs) Reads() []string { return append(shuffle.BlobsOf(a.Sample), a.rightShare.Reads()...) }

// partners is what one trial found.
type partners struct {
	// Found has a bit for each sampled key, which is set if the key has a partner.
	Found    []byte
	Examples []report.Pair
	// AltersFigure says that some key found its partner only by losing a sign or a decimal mark.
	AltersFigure bool `json:",omitempty"`
}

func (p *partners) has(sample int32) bool { return p.Found[sample/8]&(1<<(sample%8)) != 0 }

func (p *partners) set(sample int32) { p.Found[sample/8] |= 1 << (sample % 8) }

func (p *partners) add(more partners) {
	p.AltersFigure = p.AltersFigure || more.AltersFigure
	for at, found := range more.Found {
		p.Found[at] |= found
	}
	for _, pair := range more.Examples {
		shown := slices.ContainsFunc(p.Examples, func(other report.Pair) bool { return other.Left == pair.Left })
		if !shown && len(p.Examples) < maxExamples {
			p.Examples = append(p.Examples, pair)
		}
	}
}

// try returns what each trial finds for the sample in the whole right table.
func try(r *task.Runner, right *input.Table, trials []Trial, sample []shuffle.Segment) ([]partners, error) {
	shares := shareOut(right, r.Workers)
	results := make([][]partners, len(shares))
	calls := make([]*task.Call, len(shares))
	for i, stretches := range shares {
		calls[i] = tryOp.Call(task.Named(report.Check, "find near misses"), task.Scratch, tryArgs{rightShare{right.Plan, stretches}, sample, trials}, &results[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	all := results[0]
	for _, result := range results[1:] {
		for i, more := range result {
			all[i].add(more)
		}
	}
	return all, nil
}

var tryOp = task.Define("try-rules", func(env *task.Env, args *tryArgs, result *[]partners) error {
	f := &finder{seed: maphash.MakeSeed(), matchBlank: args.Right.Key.MatchBlank}
	f.loadSamples(args.Sample, env.Files)
	for i := range args.Trials {
		f.addTrial(&args.Trials[i])
	}
	f.setGates()
	err := args.eachBatch(env, f.tryBatch)
	for _, trial := range f.trials {
		*result = append(*result, trial.partners)
	}
	return err
})

func (f *finder) loadSamples(segments []shuffle.Segment, files *shuffle.Files) {
	var stream shuffle.Stream
	size, count := shuffle.Total(segments)
	f.buf = word.Room(nil, int(size))
	f.samples = make([]scan.Row, 0, count)
	var record shuffle.Record
	for stream.Reset(files, segments, files.Chunk); stream.Next(&record); {
		start := len(f.buf)
		f.buf = append(f.buf, record.ValueIn(stream.Buf)...)
		f.samples = append(f.samples, scan.Row{Start: uint32(start), End: uint32(len(f.buf))})
	}
}

// addTrial takes the trials in turn, those with the fewest rules first.
func (f *finder) addTrial(rules *Trial) {
	t := &trial{Trial: rules, partners: partners{Found: make([]byte, (len(f.samples)+7)/8)}, right: keys.NewExtractor(rules.Keys[spec.Right])}
	for _, other := range f.trials {
		if t.includes(other.Trial) {
			t.fewer = append(t.fewer, other)
		}
	}
	f.trials = append(f.trials, t)
}

// setGates gives each trial the last of the later ones that can be its gate, or else itself.
func (f *finder) setGates() {
	for i, t := range f.trials {
		t.gate = t
		for _, looser := range slices.Backward(f.trials[i+1:]) {
			if looser.includes(t.Trial) && looser.gates(t.Trial) && !f.blanksMore(looser, t) {
				t.gate = looser
				break
			}
		}
	}
}

// blanksMore reports whether looser rules leave more keys blank, which would be lost at their gate.
func (f *finder) blanksMore(looser, t *trial) bool {
	f.index(looser)
	if looser.blanks == 0 {
		return false
	}
	f.index(t)
	return looser.blanks != t.blanks
}

// index makes the samples' keys under a trial's rules, once. That is spared if no row passes its gate.
func (f *finder) index(t *trial) {
	if t.latest != nil {
		return
	}
	t.latest = make(map[uint64]int32, len(f.samples))
	t.earlier = slices.Repeat([]int32{-1}, len(f.samples))
	t.filter = make([]uint64, len(f.samples)/4+1)
	left := keys.NewExtractor(t.Keys[spec.Left].ForOwnCells())
	var buf []byte
	for sample := range f.samples {
		cells := f.cells(int32(sample))
		buf = left.Keys(word.Room(append(buf[:0], cells...), 0), []scan.Row{{End: uint32(len(cells))}}, f.spans[:])
		hash, ok := f.hash(buf, f.spans[0])
		if !ok {
			t.blanks++
			continue
		}
		if before, taken := t.latest[hash]; taken {
			t.earlier[sample] = before
		}
		t.latest[hash] = int32(sample)
		bits, bit := t.filterBit(hash)
		*bits |= bit
	}
}

func (f *finder) cells(sample int32) []byte {
	return f.buf[f.samples[sample].Start:f.samples[sample].End]
}

// hash is false for a key that can match nothing.
func (f *finder) hash(buf []byte, key keys.Span) (uint64, bool) {
	return maphash.Bytes(f.seed, buf[key.Start:key.End]), key.End > key.Start || f.matchBlank
}

func (f *finder) tryBatch(reader *scan.Reader) {
	for _, t := range f.trials {
		if t.gate != t {
			continue
		}
		t.met = t.met[:0]
		f.meet(t, reader, reader.Rows, func(row scan.Row, _ int32) { t.met = append(t.met, row) })
	}
	for _, t := range f.trials {
		f.meet(t, reader, t.gate.met, func(row scan.Row, latest int32) { f.mark(t, latest, reader.Buf, row) })
	}
}

// meet calls visit for each row whose key is that of a sample, under the trial's rules.
func (f *finder) meet(t *trial, reader *scan.Reader, rows []scan.Row, visit func(row scan.Row, latest int32)) {
	if len(rows) == 0 {
		return
	}
	f.index(t)
	size := len(reader.Buf)
	reader.Buf = t.right.Keys(reader.Buf, rows, f.spans[:])
	for i, row := range rows {
		hash, canMatch := f.hash(reader.Buf, f.spans[i])
		if bits, bit := t.filterBit(hash); *bits&bit == 0 || !canMatch {
			continue
		}
		if latest, met := t.latest[hash]; met {
			visit(row, latest)
		}
	}
	reader.Buf = reader.Buf[:size]
}

// mark notes that the samples of one key have a right row for a partner. They are walked only the first time.
func (f *finder) mark(t *trial, latest int32, buf []byte, partner scan.Row) {
	checkFigures := func(sample int32) {
		if t.dropsMarks() && !t.AltersFigure {
			t.AltersFigure = t.altersFigure(scan.Strings(f.cells(sample)), scan.Strings(t.right.AppendCells(nil, buf, partner)))
		}
	}
	if t.has(latest) {
		checkFigures(latest)
	}
	for sample := latest; sample >= 0 && !t.has(sample); sample = t.earlier[sample] {
		t.set(sample)
		checkFigures(sample)
		if len(t.Examples) < maxExamples && !slices.ContainsFunc(t.fewer, func(other *trial) bool { return other.has(sample) }) {
			t.Examples = append(t.Examples, report.Pair{Left: show(f.cells(sample)), Right: show(t.right.AppendCells(nil, buf, partner))})
		}
	}
}

func show(cells []byte) string { return keys.ShowParts(scan.Strings(cells)) }
