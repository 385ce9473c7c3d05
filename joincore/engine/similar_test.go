package engine_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mrjoin/internal/similartest"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// numberedKeys is a table whose rows have their number and then a key.
func numberedKeys(header string, keys [][]string) string {
	rows := [][]string{strings.Split(header, ",")}
	for i, key := range keys {
		rows = append(rows, append([]string{strconv.Itoa(i)}, key...))
	}
	return delimited(rows, ",")
}

func (r *rig) rowsOf(result *engine.Result) [][]string {
	r.t.Helper()
	return must(csv.NewReader(strings.NewReader(r.export(result, spec.CSV))).ReadAll())(r.t)[1:]
}

func TestPeopleAreFoundBySeveralColumns(t *testing.T) {
	r, task := newRig(t), similartest.People(similartest.Shape{Seed: 41, Reference: 5000, Queries: 3000, Strangers: 1.0 / 3})
	const header = "id,name,street,town,born"
	rows := r.rowsOf(r.run(r.chain("similar:name similar:street similar:town similar:born how:inner select:left.id,right.id",
		numberedKeys(header, task.Queries), numberedKeys(header, task.Reference))))
	right, partnered := 0, len(slices.DeleteFunc(slices.Clone(task.Partners), func(partner int) bool { return partner == similartest.NoPartner }))
	for _, row := range rows {
		if strconv.Itoa(task.Partners[must(strconv.Atoi(row[0]))(t)]) == row[1] {
			right++
		}
	}
	f1 := 2 * float64(right) / float64(len(rows)+partnered)
	if t.Logf("F1 is %.4f", f1); f1 < 0.98 {
		t.Fail()
	}
}

// untidyNames has repeated, blank and equal keys among the similar ones.
func untidyNames(seed uint64, size int) (left, right [][]string) {
	task, dice := similartest.Companies(similartest.Shape{Seed: seed, Reference: size, Queries: size / 2, Strangers: 0.3}), rand.New(rand.NewPCG(seed, 2))
	left, right = task.Queries, task.Reference
	for range size / 4 {
		left = append(left, left[dice.IntN(len(left))], right[dice.IntN(len(right))])
		right = append(right, right[dice.IntN(len(right))])
	}
	left, right = append(left, []string{" "}), append(right, []string{""})
	dice.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	return left, right
}

func (r *rig) candidatesFile(result *engine.Result) string {
	r.t.Helper()
	var text strings.Builder
	if err := result.WriteCandidates(r.t.Context(), &text, len(result.Report.Steps)-1); err != nil {
		r.t.Fatal(err)
	}
	return text.String()
}

func TestSimilarKeysAreTheSameUnderEveryPlan(t *testing.T) {
	left, right := untidyNames(42, 4000)
	run := func(r *rig, choices string) (text string, searches int) {
		counts := r.countTasks()
		result := r.run(r.chain(choices+" similar:name", numberedKeys("id,name", left), numberedKeys("no,name", right)))
		text = r.export(result, spec.CSV) + r.candidatesFile(result) + fmt.Sprint(*result.Report.Similar)
		result.Close()
		r.wantEmptyStore()
		return text, counts["search-similar"]
	}
	want, few := run(newRig(t), "")
	for _, choices := range []string{"strategy:reduce reducers:7 split-size:3000", "strategy:map mappers:3 split-size:777", "memory:1MB", "memory:1MB strategy:reduce"} {
		r := newRig(t)
		if r.Workers = 3; strings.Contains(choices, "strategy") {
			r.isolate(512)
		}
		if got, _ := run(r, choices); got != want {
			t.Errorf("%s gives other pairs", choices)
		}
	}
	r := newRig(t)
	r.Memory = 64 << 10
	if got, many := run(r, ""); got != want || many <= few {
		t.Errorf("in tiny memory, %d searches instead of %d give the same pairs: %v", many, few, got == want)
	}
}

// The pairs that are taken must give, in every kind of join, what equal keys would.
func TestSimilarKeysAndVerdictsAgreeWithNestedLoops(t *testing.T) {
	for seed := range uint64(60) {
		r, dice := newRig(t), rand.New(rand.NewPCG(seed, 3))
		left, right := untidyNames(seed, 24)
		how := []spec.Kind{spec.LeftJoin, spec.InnerJoin, spec.RightJoin, spec.FullJoin, spec.SemiJoin, spec.AntiJoin}[seed%6]
		match := []spec.Match{spec.MatchAll, spec.MatchFirst, spec.MatchOnce}[dice.IntN(3)]
		job := r.chain("similar:name split-size:200 confidence:"+[]string{"0", "0.6", "0.97"}[dice.IntN(3)], numberedKeys("id,name", left), numberedKeys("no,name", right))
		proposals := must(r.run(job).Review(t.Context(), 0))(t).Proposals
		verdicts := drawVerdicts(dice, proposals, left, right)
		job.Options.How, job.Options.Match, job.Options.Select = how, match, []string{"left.id", "right.no"}
		if job.Options.Pairs = []spec.Pairs{{Columns: job.Options.Similar, Verdicts: verdicts}}; how.Filters() {
			job.Options.Select = job.Options.Select[:1]
		}
		if dice.IntN(2) == 0 {
			job.Options.Strategy, r.Memory = spec.ReduceSide, 8<<10
		}
		want := joinByAliases(left, right, how, match, func(key string) report.Partner {
			return aliasOf(key, right, proposals, verdicts, job.Options.Confidence.Least(0))
		})
		if got := r.rowsOf(r.run(job)); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("seed %d, %q:\n got %q\nwant %q", seed, job.Options.Args(), got, want)
		}
	}
}

func drawVerdicts(dice *rand.Rand, proposals []report.Proposal, left, right [][]string) (verdicts []spec.Verdict) {
	for range 10 {
		p := proposals[dice.IntN(len(proposals))]
		verdict := spec.Verdict{Left: left[dice.IntN(len(left))], Right: right[dice.IntN(len(right)-1)], Yes: dice.IntN(2) == 0}
		if p.Partners != nil && dice.IntN(3) > 0 {
			verdict.Left, verdict.Right = p.Cells, p.Partners[dice.IntN(len(p.Partners))].Cells
		}
		if verdict.Left[0] != " " && (verdict.Yes || !slices.Equal(verdict.Left, verdict.Right)) {
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts
}

// aliasOf has no cells for a key without a partner.
func aliasOf(key string, right [][]string, proposals []report.Proposal, verdicts []spec.Verdict, least spec.Chance) report.Partner {
	var confirmed []string
	isRefused := map[string]bool{}
	for _, verdict := range verdicts {
		if !strings.EqualFold(strings.TrimSpace(verdict.Left[0]), key) {
			continue
		}
		if isRefused[verdict.Right[0]] = !verdict.Yes; verdict.Yes {
			confirmed = verdict.Right
		} else if slices.Equal(confirmed, verdict.Right) {
			confirmed = nil
		}
	}
	if confirmed == nil && key != "" && slices.ContainsFunc(right, func(other []string) bool { return other[0] == key }) {
		confirmed = []string{key}
	}
	if confirmed != nil {
		return report.Partner{Cells: confirmed, Chance: spec.Certain}
	}
	for _, p := range proposals {
		for _, partner := range p.Partners {
			if strings.TrimSpace(p.Cells[0]) == key && !isRefused[partner.Cells[0]] && partner.Chance >= least {
				return partner
			}
		}
	}
	return report.Partner{}
}

// leaveOutbid takes a similar partner from the rows for which none is left. The higher score goes first, and then the earlier key.
func leaveOutbid(partners []report.Partner, left, right [][]string) {
	firstRow := func(i int) int {
		return slices.IndexFunc(left, func(key []string) bool { return strings.TrimSpace(key[0]) == strings.TrimSpace(left[i][0]) })
	}
	free := map[string]int{}
	for _, key := range right {
		free[key[0]]++
	}
	var order []int
	for i, partner := range partners {
		if partner.Cells != nil {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(int(partners[b].Chance-partners[a].Chance), firstRow(a)-firstRow(b)) })
	for _, i := range order {
		key := partners[i].Cells[0]
		free[key]--
		if free[key] < 0 && partners[i].Chance < spec.Certain {
			partners[i] = report.Partner{}
		}
	}
}

func joinByAliases(left, right [][]string, how spec.Kind, match spec.Match, alias func(string) report.Partner) (rows [][]string) {
	isMatched := make([]bool, len(right))
	partners := make([]report.Partner, len(left))
	for i, key := range left {
		partners[i] = alias(strings.TrimSpace(key[0]))
	}
	if match == spec.MatchOnce {
		leaveOutbid(partners, left, right)
	}
	for i, partner := range partners {
		id, met := strconv.Itoa(i), 0
		for j := range right {
			if !slices.Equal(right[j], partner.Cells) || match == spec.MatchOnce && (met > 0 || isMatched[j]) {
				continue
			}
			if isMatched[j], met = true, met+1; !how.Filters() && (met == 1 || match == spec.MatchAll) {
				rows = append(rows, []string{id, strconv.Itoa(j), partner.Chance.String()})
			}
		}
		if how.Filters() && (met > 0) == (how == spec.SemiJoin) {
			rows = append(rows, []string{id})
		} else if !how.Filters() && met == 0 && how.KeepsUnmatched(spec.Left) {
			rows = append(rows, []string{id, "", ""})
		}
	}
	for j := range right {
		isPassedOver := match == spec.MatchFirst && slices.ContainsFunc(right[:j], func(key []string) bool { return key[0] == right[j][0] })
		if !isMatched[j] && !isPassedOver && how.KeepsUnmatched(spec.Right) {
			rows = append(rows, []string{"", strconv.Itoa(j), ""})
		}
	}
	return rows
}

const (
	typedFirms = "land,firm\nUK,Borealis Shiping Ltd\nDE,Borealis Shiping Ltd\nUK,Acme Trading\nFR,Borealis Shiping Ltd\nUK,Zephyr\n"
	firms      = "land,firm,no\nDE,Borealis Shipping Limited,1\nUK,Borealis Shipping Limited,2\nUK,Acme Trading,3\n"
)

func TestSimilarKeysStayWithinTheirEqualPartInAnyStep(t *testing.T) {
	r := newRig(t)
	const choices = "on:land similar:firm keep:land,no"
	for _, job := range []engine.Job{r.chain(choices, typedFirms, firms), r.chain("on:1 how:anti then "+choices, typedFirms, "none\n", firms)} {
		if got := r.export(r.run(job), spec.CSV); got != "land,no\nUK,2\nDE,1\nUK,3\nFR,\nUK,\n" {
			t.Errorf("%q gives %q", job.Options.Args(), got)
		}
	}
}

func TestCandidatesReadBackAsTheSamePairs(t *testing.T) {
	r := newRig(t)
	left, right := untidyNames(43, 200)
	job := r.chain("similar:name select:left.id,right.no", numberedKeys("id,name", left), numberedKeys("no,name", right))
	first := r.run(job)
	job.Options.Pairs = []spec.Pairs{must(r.ReadPairs(t.Context(), r.table("pairs.csv", r.candidatesFile(first))))(t)}
	job.Options.On, job.Options.Similar = job.Options.Similar, nil
	again := r.run(job)
	if r.export(again, spec.CSV) != r.export(first, spec.CSV, 0, 1) || again.Report.Similar.ConfirmedRows != first.Report.Similar.Rows || first.Report.Similar.Rows == 0 {
		t.Errorf("the pairs give %+v, and similarity gave %+v", again.Report.Similar, first.Report.Similar)
	}
}

func TestFaultyListsOfPairs(t *testing.T) {
	r := newRig(t)
	const header = "left.firm,right.firm,verdict\n"
	for text, want := range map[string]string{
		"a,b\n1,2\n":                   "no list of pairs",
		header + "a,b,maybe\n":         `line 2: "maybe" is no verdict`,
		header + "a,,yes\n":            "line 2: a yes has no key",
		header + "a,b,yes\n a,b,NO\n":  "and a yes on line 2",
		header + "a,b,yes\na,c,yes\n":  `and for "b" on line 2`,
		header + "a,b,yes\ncaf\xe9,c,": "pairs.csv",
	} {
		if _, err := r.ReadPairs(t.Context(), r.table("pairs.csv", text)); err == nil || !strings.Contains(err.Error(), want) || fault.From(err).Remedies != nil {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	job := r.chain("on:land", typedFirms, firms)
	job.Options.Pairs = []spec.Pairs{must(r.ReadPairs(t.Context(), r.table("pairs.csv", header+"Zephyr,Gone,yes\n")))(t)}
	r.refuses(job, fault.Column, "no pair of this key")
	job.Options.On = job.Options.Pairs[0].Columns
	if warnings := r.run(job).Report.Warnings; !strings.Contains(strings.Join(warnings, " "), `lacks, such as "Gone"`) {
		t.Errorf("the warnings are %q", warnings)
	}
}
