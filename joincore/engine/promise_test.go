package engine_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// spellings lists, for each kind of key, the ways in which its nth value may be written.
var spellings = map[string][]func(n int) string{
	"name": {
		func(n int) string { return fmt.Sprint("Port ", n) }, func(n int) string { return fmt.Sprint("PORT ", n) },
		func(n int) string { return fmt.Sprint("port  ", n) }, func(n int) string { return fmt.Sprint("Port\u00a0", n) },
		func(n int) string { return fmt.Sprint("Été, ", n) }, func(n int) string { return fmt.Sprint("e\u0301te\u0301, ", n, " ") },
	},
	"code": {func(n int) string { return fmt.Sprint("K", n) }, func(n int) string { return fmt.Sprint("k", n) }},
	"number": {
		func(n int) string { return fmt.Sprint(n) }, func(n int) string { return fmt.Sprintf("%04d", n) }, func(n int) string { return fmt.Sprint(n, ".0") },
		func(n int) string { return fmt.Sprint("+", n) }, func(n int) string { return fmt.Sprint(n, "e0") },
	},
	"date": {dayAs("2006-01-02"), dayAs("02/01/2006"), dayAs("1/2/2006"), dayAs("2 Jan 2006"), dayAs("2\u00a0JAN 2006"), dayAs("2006-01-02 15:04:05")},
	"place": {
		func(n int) string { return fmt.Sprint("Côte d’Or ", n) }, func(n int) string { return fmt.Sprint("Cote d'Or ", n) },
		func(n int) string { return fmt.Sprint("COTE-DOR-", n) }, func(n int) string { return fmt.Sprint("Côte d’Or \u200b", n) },
	},
	"amount": {
		func(n int) string { return fmt.Sprint(n+1, "000") }, func(n int) string { return fmt.Sprint("$", n+1, ",000.00") },
		func(n int) string { return fmt.Sprint(n+1, ",000") }, func(n int) string { return fmt.Sprint(n+1, " 000 €") },
	},
	"phone": {
		func(n int) string { return fmt.Sprintf("+44 7700 9001%02d", n) }, func(n int) string { return fmt.Sprintf("(07700) 9001%02d", n) },
		func(n int) string { return fmt.Sprintf("077009001%02d", n) },
	},
	"time": {timeAs(time.RFC3339, 0), timeAs(time.DateTime, 0), timeAs(time.RFC3339, 2), timeAs("02/01/2006 15:04", 0)},
}

// dayAs gives days that read both ways round, but for every tenth.
func dayAs(layout string) func(n int) string {
	return func(n int) string {
		return time.Date(2025, time.Month(1+n%4), 1+n/4%4+n%10/9*20, 0, 0, 0, 0, time.UTC).Format(layout)
	}
}

func timeAs(layout string, zone int) func(n int) string {
	return func(n int) string {
		return time.Date(2025, 3, 1+n%4, 1+n/4, 0, 0, 0, time.UTC).In(time.FixedZone("", 3600*zone)).Format(layout)
	}
}

// untidyJob joins two tables whose keys are the same few values in several spellings.
func untidyJob(r *rig, seed uint64, kinds ...string) engine.Job {
	s := &sample{Rand: rand.New(rand.NewPCG(seed, 9))}
	options := spec.Options{Keys: pick(s, nil, nil, nil, []spec.Rule{spec.Exact}, []spec.Rule{spec.IgnoreCase}, []spec.Rule{spec.Number}),
		Strategy: pick(s, spec.MapSide, spec.ReduceSide), SplitSize: pick[int64](s, 0, 60), MatchBlank: s.IntN(4) == 0, How: spec.AntiJoin}
	var parts [][]string
	for part := range pick(s, 1, 1, 2) {
		parts = append(parts, pick(s, []string{pick(s, kinds...)}, []string{pick(s, kinds...)}, kinds))
		options.On = append(options.On, spec.KeyPair{Left: fmt.Sprint(part + 1), Right: fmt.Sprint(part + 1)})
	}
	var files [2][]string
	for side := range files {
		habits := []int{s.IntN(30), s.IntN(30)}[:1+s.IntN(2)]
		for range pick(s, 1, 1, 3) {
			rows := [][]string{append([]string{"a", "b"}[:len(parts)], "v")}
			for range 1 + s.IntN(15) {
				var row []string
				for _, kinds := range parts {
					ways := spellings[pick(s, kinds...)]
					value := ways[pick(s, habits...)%len(ways)](s.IntN(24 / len(parts) / len(parts)))
					row = append(row, pick(s, value, value, value, value, value, value, value, value, "", " "))
				}
				rows = append(rows, append(row, "x"))
			}
			files[side] = append(files[side], delimited(rows, ","))
		}
	}
	return engine.Job{Left: r.table("left", files[0]...), Right: r.table("right", files[1]...), Options: options}
}

// unmatchedKeys returns the key cells of an anti join's rows.
func (r *rig) unmatchedKeys(result *engine.Result) (keys [][]string) {
	for _, row := range must(csv.NewReader(strings.NewReader(r.export(result, spec.CSV))).ReadAll())(r.t)[1:] {
		keys = append(keys, row[:len(row)-1])
	}
	return keys
}

// mended runs a job again under a remedy, and returns the keys that only the first run left unmatched.
func (r *rig) mended(job engine.Job, first *engine.Result, remedy fault.Remedy) (keys [][]string, err error) {
	if err := job.Options.Apply(remedy); err != nil {
		return nil, err
	}
	again, err := r.Run(r.t.Context(), job)
	if err != nil {
		return nil, err
	}
	still := r.unmatchedKeys(again)
	return slices.DeleteFunc(r.unmatchedKeys(first), func(key []string) bool {
		return slices.ContainsFunc(still, func(other []string) bool { return slices.Equal(key, other) })
	}), nil
}

// different counts keys as the job's own rules tell them apart, by joining them with themselves.
func (r *rig) different(keys [][]string, options spec.Options) int64 {
	var rows [][]string
	for i, key := range keys {
		rows = append(rows, append(slices.Clone(key), fmt.Sprint(i)))
	}
	text := delimited(rows, ",")
	reading := spec.Reading{NoHeader: true, Separator: ","}
	options.How, options.Match, options.Left, options.Right = spec.InnerJoin, spec.MatchFirst, reading, reading
	firsts := map[string]bool{}
	for _, row := range must(r.run(r.job(text, text, options)).Rows(r.t.Context(), 0, len(rows)))(r.t) {
		firsts[row[len(row)-1]] = true
	}
	return int64(len(firsts))
}

// wantPromisesKept follows each hint of a job, and notes its rules in offered.
func (r *rig) wantPromisesKept(seed uint64, job engine.Job, offered map[string]bool) *engine.Result {
	r.t.Helper()
	first := r.run(job)
	for _, hint := range first.Report.NearMisses {
		offered[spec.JoinRules(hint.Rules)+string(hint.DateOrder)] = true
		offered["for one pair"] = offered["for one pair"] || hint.PairRules != nil
		mended, err := r.mended(job, first, hint.Remedy)
		if err != nil || len(mended) == 0 {
			r.t.Fatalf("seed %d: following %+v mends nothing: %v", seed, hint, err)
		}
		if got := r.different(mended, job.Options); got != hint.Keys || hint.Sampled || hint.Examples == nil {
			r.t.Errorf("seed %d: %+v mends %d keys", seed, hint, got)
		}
		for _, pair := range hint.Examples {
			if hint.Condition == nil {
				r.wantPartners(job, hint, pair)
			}
		}
	}
	return first
}

func wantOffered(t *testing.T, offered map[string]bool, hints ...string) {
	t.Helper()
	for _, hint := range hints {
		if !offered[hint] {
			t.Errorf("no job got the hint %q", hint)
		}
	}
}

func TestAHintIsAPromise(t *testing.T) {
	offered := map[string]bool{}
	for seed := range uint64(150) {
		r := newRig(t)
		job := untidyJob(r, seed, "name", "code", "number", "date")
		r.wantEveryMendHinted(seed, job, r.wantPromisesKept(seed, job, offered))
	}
	wantOffered(t, offered, "", "ignore-case", "collapse-space", "number", "date", "datedmy", "datemdy", "ignore-case,collapse-space", "ignore-case,number")
}

func TestAHintOfALooserRuleIsAPromise(t *testing.T) {
	offered := map[string]bool{}
	for seed := range uint64(90) {
		r := newRig(t)
		r.wantPromisesKept(seed, untidyJob(r, seed, "place", "amount", "phone", "time"), offered)
	}
	wantOffered(t, offered, "ignore-punctuation", "ignore-accents,ignore-punctuation", "amount", "digits", "digits,last:10", "instant", "for one pair")
}

// wantPartners demands that an example's keys match under the hint's rules, among the job's other keys.
func (r *rig) wantPartners(job engine.Job, hint report.NearMiss, pair report.Pair) {
	r.t.Helper()
	options, parts := &job.Options, len(job.Options.On)
	options.Keys, options.Rules, options.DateOrder, options.Decimal, options.How = hint.Rules, hint.PairRules, hint.DateOrder, hint.Decimal, spec.InnerJoin
	options.Similar = hint.Similar
	options.On = slices.DeleteFunc(slices.Clone(options.On), func(on spec.KeyPair) bool { return slices.Contains(hint.Similar, on) })
	for _, side := range spec.Sides {
		for _, on := range options.KeyPairs() {
			options.Select = append(options.Select, side.String()+"."+on.Of(side))
		}
	}
	rows := must(r.run(job).Rows(r.t.Context(), 0, 10_000))(r.t)
	if !slices.ContainsFunc(rows, func(row []string) bool {
		return pair == report.Pair{Left: keys.ShowParts(row[:parts]), Right: keys.ShowParts(row[parts : 2*parts])}
	}) {
		r.t.Errorf("%q is no pair under %v", pair, hint.Rules)
	}
}

// wantEveryMendHinted demands a hint for each single rule that would mend a key.
func (r *rig) wantEveryMendHinted(seed uint64, job engine.Job, first *engine.Result) {
	r.t.Helper()
	if slices.Contains(job.Options.Keys, spec.Exact) {
		return // There the first step is to drop that rule, and a further one may add nothing.
	}
	for _, rule := range []spec.Rule{spec.IgnoreCase, spec.CollapseSpace, spec.Number, spec.Date} {
		rules := append(slices.Clone(job.Options.Keys), rule)
		mended, err := r.mended(job, first, fault.Set("", "keys", spec.JoinRules(rules)))
		if err != nil && fault.From(err).Kind != fault.DateOrder {
			r.t.Fatal(err)
		}
		hinted := slices.ContainsFunc(first.Report.NearMisses, func(m report.NearMiss) bool { return len(m.Rules) == len(rules) && slices.Contains(m.Rules, rule) })
		if len(mended) > 0 && !hinted {
			r.t.Errorf("seed %d: %v would mend %q, but the hints are %+v", seed, rules, mended, first.Report.NearMisses)
		}
	}
}
