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
)

// mostAspects bounds what is held for each key.
const mostAspects = 5

// variety says whether rows that share a key differ in some aspects, each of which is made as a key is.
type variety struct {
	// Differing counts, for each aspect, the rows that differ from the one before with their key. It stops once enough have in the first.
	Differing [mostAspects]int
	// Emptied says that a row has the first aspect, but a key that can match nothing.
	Emptied bool
	// IsUnknown says that there were too many keys to tell.
	IsUnknown bool
}

func (v *variety) isNone() bool { return v.Differing[0] == 0 && !v.IsUnknown }

type varietyArgs struct {
	rightShare
	Key     keys.Spec
	Aspects []keys.Spec
	// A reading takes the keys whose hash leaves Part when divided by Parts.
	Part, Parts uint64
}

// findVariety reads a table whose splits are proved, as often as it takes to hold all its keys. Where rows do differ, it seldom reads far.
func findVariety(r *task.Runner, t *input.Table, rows int64, key keys.Spec, aspects ...keys.Spec) (variety, error) {
	const bytesForKey, mostReadings = 96, 16
	args := varietyArgs{rightShare: rightShare{t.Plan, slices.Concat(shareOut(t, 1)...)}, Key: key, Aspects: aspects,
		Parts: uint64(rows*bytesForKey/max(r.TaskMemory/2, 1<<20) + 1)}
	for i := range args.Stretches {
		args.Stretches[i].Gone = shuffle.Segment{} // The marks of an earlier pass fit single splits only.
	}
	var found variety
	for ; args.Part < args.Parts && found.isNone(); args.Part++ {
		var more variety
		if err := r.Run(varietyOp.Call(task.Named(report.Check, "compare repeated rows"), task.Scratch, args, &more)); err != nil {
			return found, err
		}
		more.Emptied = more.Emptied || found.Emptied
		more.IsUnknown = args.Parts > mostReadings && more.isNone()
		found = more
	}
	return found, nil
}

var varietyOp = task.Define("find-variety", func(env *task.Env, args *varietyArgs, found *variety) error {
	const enoughDiffering, enoughRowsAfter = 200, 50_000
	v := &varietyFinder{varietyArgs: args, variety: found, key: keys.NewExtractor(args.Key), seed: maphash.MakeSeed(),
		latest: map[uint64][mostAspects]uint64{}}
	for _, aspect := range args.Aspects {
		v.aspects = append(v.aspects, keys.NewExtractor(aspect))
	}
	rowsAfter := 0
	return args.eachBatchWhile(env, func(reader *scan.Reader) bool {
		v.seeBatch(reader)
		if found.Differing[0] > 0 {
			rowsAfter += len(reader.Rows)
		}
		return found.Differing[0] < enoughDiffering && rowsAfter < enoughRowsAfter
	})
})

type varietyFinder struct {
	*varietyArgs
	*variety
	key     *keys.Extractor
	aspects []*keys.Extractor
	seed    maphash.Seed
	// latest has the hashes of the aspects of each key's latest row.
	latest map[uint64][mostAspects]uint64
	keys   [scan.BatchSize]keys.Span
	spans  [mostAspects][scan.BatchSize]keys.Span
}

func (v *varietyFinder) seeBatch(reader *scan.Reader) {
	size := len(reader.Buf)
	buf := v.key.Keys(reader.Buf, reader.Rows, v.keys[:])
	for i, aspect := range v.aspects {
		buf = aspect.Keys(buf, reader.Rows, v.spans[i][:])
	}
	for i := range reader.Rows {
		key := v.keys[i]
		first := v.spans[0][i]
		if key.End == key.Start && !v.Key.EmptyMatches() {
			v.Emptied = v.Emptied || first.End > first.Start
		} else if v.isOwn(buf, key) {
			v.see(buf, i)
		}
	}
	reader.Buf = buf[:size]
}

// isOwn goes by a fixed hash, as all readings must divide the keys alike.
func (v *varietyFinder) isOwn(buf []byte, key keys.Span) bool {
	return v.Parts == 1 || uint64(word.Hash(0, buf, int(key.Start), int(key.End)))%v.Parts == v.Part
}

// see holds a row of the batch against the latest with its key.
func (v *varietyFinder) see(buf []byte, row int) {
	hash := func(span keys.Span) uint64 { return maphash.Bytes(v.seed, buf[span.Start:span.End]) }
	var own [mostAspects]uint64
	for i := range v.aspects {
		own[i] = hash(v.spans[i][row])
	}
	key := hash(v.keys[row])
	before, isRepeated := v.latest[key]
	v.latest[key] = own
	for i := range v.aspects {
		if isRepeated && own[i] != before[i] {
			v.Differing[i]++
		}
	}
}
