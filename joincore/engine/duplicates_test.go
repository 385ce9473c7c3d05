package engine_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mrjoin/internal/similartest"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (r *rig) deduplicating(choices, text string) engine.Job {
	return engine.NewJob(parseChoices(r.t, "alone "+choices), r.table("list.csv", text))
}

// groupsOf lists the last column.
func (r *rig) groupsOf(result *engine.Result) (groups []string) {
	for _, row := range r.rowsOf(result) {
		groups = append(groups, row[len(row)-1])
	}
	return groups
}

func (r *rig) wantGroups(job engine.Job, want string) *engine.Result {
	r.t.Helper()
	result := r.run(job)
	if got := strings.Join(r.groupsOf(result), " "); got != want {
		r.t.Errorf("%q gives the groups %s, want %s", job.Options.Args(), got, want)
	}
	return result
}

const byPerson = "duplicates:name,street,town,born"

// peopleList has households, whose members share a surname and an address.
func peopleList(size int) (similartest.List, string) {
	list := similartest.People(similartest.Shape{Seed: 51, Reference: size * 3 / 5, Queries: size * 2 / 5}).List()
	return list, numberedKeys("id,name,street,town,born", list.Rows)
}

func TestDuplicatesAreFoundAmongPeopleAndNames(t *testing.T) {
	r := newRig(t)
	people, text := peopleList(3000)
	if f1 := people.F1(r.groupsOf(r.run(r.deduplicating(byPerson, text)))); f1 < 0.97 {
		t.Errorf("F1 is %.3f among people", f1)
	}
	firms := similartest.Companies(similartest.Shape{Seed: 52, Reference: 600, Queries: 400}).List()
	if f1 := firms.F1(r.groupsOf(r.run(r.deduplicating("duplicates:name", numberedKeys("id,name", firms.Rows))))); f1 < 0.93 {
		t.Errorf("F1 is %.3f among names", f1)
	}
}

func TestDuplicatesAreTheSameUnderEveryPlan(t *testing.T) {
	_, text := peopleList(1000)
	run := func(r *rig, choices string) string {
		result := r.run(r.deduplicating(byPerson+choices, text))
		all := r.export(result, spec.CSV) + r.candidatesFile(result) + fmt.Sprint(*result.Report.Steps[0].Duplicates)
		result.Close()
		r.wantEmptyStore()
		return all
	}
	want := run(newRig(t), "")
	r := newRig(t)
	r.Workers = 3
	r.Memory = 64 << 10
	r.isolate(512)
	if run(r, " split-size:3000") != want {
		t.Error("small splits and little memory give other groups")
	}
}

func TestCandidatesReadBackAsTheSameDuplicates(t *testing.T) {
	r := newRig(t)
	_, text := peopleList(500)
	job := r.deduplicating(byPerson, text)
	first := r.run(job)
	job.Options.Pairs = []spec.Pairs{must(r.ReadDuplicatePairs(t.Context(), r.table("pairs.csv", r.candidatesFile(first))))(t)}
	job.Options.Confidence = "1"
	r.wantGroups(job, strings.Join(r.groupsOf(first), " "))
}

const contacts = `name,street,town,seen
Olivia Marchetti,183 Cedar Street,Dover,2022-07-10
Jessica Patel,66 River Avenue,Leeds,2022-11-30
Olivia Marcheti,183 Cedar St,Dover,2024-01-02
Liv Brandt,9 Mill Lane,Hale,2021-05-05
OLIVIA MARCHETTI,183 Cedar St.,Dover,2023-01-01
Jessica Patel,66 River Avenue,Leeds,2020-01-01
,,,2023-01-01
,,,2023-01-02
`

const byContact = "duplicates:name,street,town"

func TestVerdictsOnDuplicates(t *testing.T) {
	for verdicts, want := range map[string]string{
		"":                                      "1 2 1 4 1 2 7 8",
		"liv brandt,Jessica Patel,yes\n":        "1 2 1 2 1 2 7 8",
		"Olivia Marcheti,olivia marchetti,no\n": "1 2 3 4 1 2 7 8",
		"Liv Brandt,Jessica Patel,yes\nLiv Brandt,Olivia Marcheti,yes\nOlivia Marcheti,Jessica Patel,no\n": "1 2 1 2 1 2 7 8",
	} {
		r := newRig(t)
		job := r.deduplicating(byContact, contacts)
		file := r.table("pairs.csv", "left.name,right.name,verdict\n"+verdicts)
		job.Options.Pairs = []spec.Pairs{must(r.ReadDuplicatePairs(t.Context(), file))(t)}
		if warnings := r.wantGroups(job, want).Report.Warnings; (len(warnings) > 0) != (strings.Count(verdicts, "\n") == 3) {
			t.Errorf("%q gives the warnings %q", verdicts, warnings)
		}
	}
}

func TestAThirdRowDoesNotBringTwinsTogether(t *testing.T) {
	r := newRig(t)
	r.wantGroups(r.deduplicating("duplicates:first,last,born,street", `first,last,born,street
Amelia,Thornby,2014-03-09,4 Mill Lane
,Thornby,2014-03-09,4 Mill Lane
Harry,Thornby,2014-03-09,4 Mill Lane
Priya,Nair,2014-01-17,17 Quay Road
`), "1 1 3 4")
}

func TestAGroupingShowsWhatVerdictsWouldDo(t *testing.T) {
	r := newRig(t)
	job := r.deduplicating(byContact, contacts)
	grouping := must(r.run(job).Grouping(t.Context(), 0))(t)
	give := func(pairs spec.Pairs, want string) {
		t.Helper()
		job.Options.Pairs = append(job.Options.Pairs, pairs)
		if err := grouping.Judge(job.Options.Pairs, ""); err != nil {
			t.Fatal(err)
		}
		if rerun := must(r.wantGroups(job, want).Grouping(t.Context(), 0))(t); !reflect.DeepEqual(grouping.Groups, rerun.Groups) {
			t.Errorf("the grouping has %v, and the job %v", grouping.Groups, rerun.Groups)
		}
	}
	numbered := func(number int64) *report.Group {
		return &grouping.Groups[slices.IndexFunc(grouping.Groups, func(g report.Group) bool { return g.Number == number })]
	}
	give(grouping.Split(numbered(1), 1), "1 2 3 4 1 2 7 8")
	give(grouping.Merge(numbered(3), numbered(1)), "1 2 1 4 1 2 7 8")
	give(grouping.Merge(numbered(1), numbered(2)), "1 1 1 4 1 1 7 8")
}

func TestOneOfEachGroupIsKept(t *testing.T) {
	for want, order := range map[string][]spec.SortKey{
		"1 2 4 7 8": nil, "4 5 6 7 8": {{Column: "row", Descending: true}}, "2 3 4 7 8": {{Column: "seen", Descending: true}},
	} {
		r := newRig(t)
		tree := must(new(parseChoices(t, "alone row-column:row "+byContact)).Tree())(t)
		tree.Steps = append(tree.Steps, spec.KeepOneOfEach(order, "row")...)
		tree.Steps = append(tree.Steps, spec.Step{Kind: spec.KeepStep, Options: spec.Options{Keep: []string{"row"}}})
		r.wantGroups(engine.NewJob(must(tree.Options())(t), r.table("list.csv", contacts)), want)
	}
}

func TestDuplicatesKeepTheirVerdictsBesideAJoin(t *testing.T) {
	pairs := []spec.Pairs{{Columns: []spec.KeyPair{{Left: "a", Right: "a"}}}}
	for owner := range 2 {
		options := parseChoices(t, "on:a then alone duplicates:a")
		options.Step(owner).Pairs = pairs
		tree := must(options.Tree())(t)
		again := must(new(must(tree.Options())(t)).Tree())(t)
		if len(again.Steps[owner].Pairs) != 1 || again.Steps[1-owner].Pairs != nil {
			t.Errorf("the verdicts of step %d have moved: %+v", owner, again.Steps)
		}
	}
}

func TestOddSearchesForDuplicates(t *testing.T) {
	r := newRig(t)
	r.wantGroups(r.deduplicating("duplicates:a", "a\n"), "")
	if got := r.export(r.run(r.deduplicating("duplicates:a", "a\n\"\"\n*\n*\n")), spec.CSV); got != "a,duplicate_group\n,1\n*,2\n*,2\n" {
		t.Errorf("got %q", got)
	}
	r = newRig(t)
	r.refuses(r.deduplicating("duplicates:a", "a,duplicate_group\n1,2\n"), fault.Column, "already")
	r.refuses(r.deduplicating("duplicates:a row-column:a", "a,b\n1,2\n"), fault.Column, "cannot be named")
	r.refuses(r.deduplicating("row-column:n", "a,b\n1,2\n"), fault.Usage, "none to find duplicates by")
}

func TestWordsForNoValueMakeNoDuplicates(t *testing.T) {
	r := newRig(t)
	const contacts = "name,mail,phone\nAnn,N/A,-\nBob,N/A,-\nCy,c@x.org,unknown\nDi, n/a ,NULL\nCyril,c@x.org,\n"
	r.wantGroups(r.deduplicating("duplicates:mail", contacts), "1 2 3 4 3")
	r.wantGroups(r.deduplicating("duplicates:mail,phone", contacts), "1 2 3 4 3")
	r.wantGroups(r.deduplicating("duplicates:mail keys:ignore-punctuation", contacts), "1 2 3 4 3")
	r.wantGroups(r.deduplicating("duplicates:mail keys:exact confidence:1", contacts), "1 1 3 4 3")
	r.wantGroups(r.deduplicating("duplicates:first,last confidence:1", "first,last\nNan,Li\nNat,Li\nNan,Li\n"), "1 2 1")
}
