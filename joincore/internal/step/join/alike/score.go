package alike

import (
	"iter"
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/similar"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// score returns the queries, each with the chances of its candidates.
func (f *finder) score(distinct *distinctKeys) (scored []shuffle.Segment, _ error) {
	if distinct.Queries == nil {
		return nil, nil
	}
	rated, subject, err := f.rate(distinct)
	if err != nil {
		return nil, err
	}
	if subject == similar.Codes {
		f.warnOfCodes()
	}
	_, count := shuffle.Total(distinct.Reference)
	job := similar.Job{Subject: subject, ReferenceRows: distinct.ReferenceRows, ReferenceKeys: count, InOneTable: f.shared.InOneTable}
	err = f.Run(scoreOp.Call(task.Named(report.Prepare, "weigh pairs"), task.Scratch, scoreArgs{job, distinct.Reference, rated}, &scored))
	return scored, err
}

func (f *finder) warnOfCodes() {
	right := f.tables[spec.Right]
	column := right.Named.Ref(right.Key.Columns[f.shared.equalParts()])
	const text = "%s holds codes, not names, and one that is nearly another is just another. To pass over letter case and " +
		"punctuation, compare them as equal keys under the rules %s."
	rules := []spec.Rule{spec.IgnoreCase, spec.IgnorePunctuation}
	if f.shared.InOneTable {
		f.Warn(text, human.Quote(column), spec.JoinRules(rules))
		return
	}
	changed := *f.Options
	left := changed.Similar[0].Left
	changed.On = changed.KeyPairs()
	changed.Similar = nil
	changed.Confidence = ""
	changed.Rules = slices.DeleteFunc(slices.Clone(changed.Rules), func(given spec.PairRules) bool { return given.Column == left })
	changed.Rules = append(changed.Rules, spec.PairRules{Column: left, Rules: rules})
	remedy := spec.RemedyFor("Match them as codes", &changed, "on", "similar", "confidence", "rule")
	f.Advise(remedy, text, human.Quote(column), spec.JoinRules(rules))
}

type scoreArgs struct {
	Job              similar.Job
	Reference, Rated []shuffle.Segment
}

func (a scoreArgs) Reads() []string { return shuffle.BlobsOf(a.Reference, a.Rated) }

var scoreOp = task.Define("weigh-pairs", func(env *task.Env, args *scoreArgs, scored *[]shuffle.Segment) error {
	env.DropCaches()
	scorer := similar.NewScorer(args.Job)
	for _, value := range records(env, args.Reference) {
		if s := value.counts(); s.hasEqual {
			scorer.AddEqual(uint32(s.Row))
		}
	}
	var ratings []similar.Rating
	for _, value := range records(env, args.Rated) {
		value.bytes()
		ratings = args.Job.Subject.ReadRatings(ratings, value)
		scorer.Add(ratings)
	}
	if env.Err() != nil {
		return env.Err()
	}
	scorer.Settle()
	out := newOutput(env, env.Out, 1, referenceSegment)
	for key, value := range records(env, args.Rated) {
		out.start(string(key))
		out.buf = append(out.buf, value.bytes()...)
		ratings = args.Job.Subject.ReadRatings(ratings, value)
		for _, choice := range scorer.Chances(ratings) {
			out.number(int64(choice.Row)).number(int64(choice.Chance)).flag(choice.IsDoubted)
		}
		out.send(0)
	}
	*scored = out.Finish()
	return nil
})

// Scored is a key with the chances of its candidates, best first.
type Scored struct {
	Key string
	Sighting
	Choices []similar.Choice
}

// EachScored reads keys of so many parts.
func EachScored(env *task.Env, segments []shuffle.Segment, parts int) iter.Seq[Scored] {
	return func(yield func(Scored) bool) {
		for key, value := range records(env, segments) {
			s := Scored{Key: string(key), Sighting: value.sighting(parts)}
			for len(value) > 0 {
				choice := similar.Choice{Row: uint32(value.number()), Chance: int(value.number()), IsDoubted: value.flag()}
				s.Choices = append(s.Choices, choice)
			}
			if !yield(s) {
				return
			}
		}
	}
}

// Within scores the different keys of one table against each other, for EachScored. It reads the splits, and proves them.
// All parts of the key must be loose. What it returns is temporary.
func Within(c *step.Context, t *input.Table) ([]shuffle.Segment, error) {
	f := &finder{Context: c, tables: [2]*input.Table{t, t}, shared: shared{Keys: [2]keys.Spec{t.Key, t.Key}, InOneTable: true}}
	distinct, err := f.findDistinct()
	if err != nil {
		return nil, err
	}
	distinct.Queries = distinct.Reference
	return f.score(distinct)
}
