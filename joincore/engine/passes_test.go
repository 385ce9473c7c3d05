package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// passSample is two tables of small numbers, of which 0 is a blank, and some passes over them.
type passSample struct {
	*sample
	rows   [2][][4]int
	passes []string
	match  spec.Match
	how    spec.Kind
}

var passRules = map[string]func(left, right [4]int) bool{
	"on:a=p":        func(l, r [4]int) bool { return l[0] > 0 && l[0] == r[0] },
	"on:b=q":        func(l, r [4]int) bool { return l[1] > 0 && l[1] == r[1] },
	"on:a=q on:c=r": func(l, r [4]int) bool { return l[0] > 0 && l[2] > 0 && l[0] == r[1] && l[2] == r[2] },
	"between:c=r,s": func(l, r [4]int) bool { return l[2] > 0 && l[2] >= r[2] && (r[3] == 0 || l[2] <= r[3]) },
}

func newPassSample(seed uint64, mostRows int) *passSample {
	p := &passSample{sample: &sample{Rand: rand.New(rand.NewPCG(seed, 31)), seed: seed}}
	p.how = pick(p.sample, joinKinds...)
	p.match = pick(p.sample, spec.MatchAll, spec.MatchFirst, spec.MatchLast, spec.MatchOnce, spec.MatchOnce)
	known := []string{"on:a=p", "on:b=q", "on:a=q on:c=r", "between:c=r,s"}
	if p.match == spec.MatchOnce {
		known = known[:3] // Which rows a range takes is not a matter of passes.
	}
	for range 2 + p.IntN(2) {
		p.passes = append(p.passes, pick(p.sample, known...))
	}
	for side := range p.rows {
		for range p.IntN(mostRows + 1) {
			low := p.IntN(2 * mostRows)
			p.rows[side] = append(p.rows[side], [4]int{p.IntN(mostRows), p.IntN(2 * mostRows), low, low + p.IntN(3)})
		}
	}
	return p
}

var passNames = [2][]string{{"a", "b", "c", "d", "left_row"}, {"p", "q", "r", "s", "right_row"}}

// cells are blank for row -1.
func (p *passSample) cells(side spec.Side, row int) []string {
	cells := make([]string, len(passNames[side]))
	if row < 0 {
		return cells
	}
	for i, number := range p.rows[side][row] {
		cells[i] = strings.TrimPrefix(strconv.Itoa(number), "0")
	}
	cells[len(cells)-1] = strconv.Itoa(row)
	return cells
}

func (p *passSample) table(side spec.Side, has func(row int) bool) relation {
	t := relation{names: passNames[side]}
	for row := range p.rows[side] {
		if has(row) {
			t.rows = append(t.rows, p.cells(side, row))
		}
	}
	return t
}

// nestedLoops returns the result, and for each matched row the number of its first pass.
func (p *passSample) nestedLoops() (result relation, passOf [2]map[int]int) {
	passOf = [2]map[int]int{{}, {}}
	partners := map[int][]int{}
	for number, pass := range p.passes {
		for left, cells := range p.rows[spec.Left] {
			var fitting []int
			for right, others := range p.rows[spec.Right] {
				isFree := passOf[spec.Left][left] == 0 && (p.match != spec.MatchOnce || passOf[spec.Right][right] == 0)
				if isFree && passRules[pass](cells, others) {
					fitting = append(fitting, right)
				}
			}
			if fitting == nil {
				continue
			}
			partners[left] = map[spec.Match][]int{spec.MatchAll: fitting, spec.MatchFirst: fitting[:1], spec.MatchOnce: fitting[:1],
				spec.MatchLast: fitting[len(fitting)-1:]}[p.match]
			if p.match == spec.MatchOnce || strings.HasPrefix(pass, "between") {
				fitting = partners[left]
			}
			passOf[spec.Left][left] = number + 1
			for _, right := range fitting {
				passOf[spec.Right][right] = number + 1
			}
		}
	}
	if p.how.Filters() {
		return p.table(spec.Left, func(row int) bool { return (partners[row] != nil) == (p.how == spec.SemiJoin) }), passOf
	}
	result.names = slices.Concat(passNames[spec.Left], passNames[spec.Right], []string{"match_pass"})
	add := func(left, right int, pass string) {
		result.rows = append(result.rows, slices.Concat(p.cells(spec.Left, left), p.cells(spec.Right, right), []string{pass}))
	}
	for left := range p.rows[spec.Left] {
		for _, right := range partners[left] {
			add(left, right, strconv.Itoa(passOf[spec.Left][left]))
		}
		if partners[left] == nil && p.how.KeepsUnmatched(spec.Left) {
			add(left, -1, "")
		}
	}
	for right := range p.rows[spec.Right] {
		if passOf[spec.Right][right] == 0 && p.how.KeepsUnmatched(spec.Right) {
			add(-1, right, "")
		}
	}
	return result, passOf
}

func (p *passSample) job(r *rig) engine.Job {
	every := func(int) bool { return true }
	choices := fmt.Sprintf("how:%s match:%s left-sep:, right-sep:, left-skip:0 right-skip:0 mappers:%d %s %s", p.how, p.match, 1+p.IntN(4),
		pick(p.sample, "", "reducers:1", "reducers:3 split-size:90", "split-size:40"), strings.Join(p.passes, " or "))
	job := r.chain(choices, p.table(spec.Left, every).csv(), p.table(spec.Right, every).csv())
	p.options = job.Options
	return job
}

func TestPassesAgreeWithNestedLoops(t *testing.T) {
	for seed := range uint64(150) {
		r, p := newRig(t), newPassSample(seed, 20)
		if seed%10 == 0 {
			p = newPassSample(seed, 150)
			r.Memory = 8 << 10
		}
		if seed%3 == 0 {
			r.isolate(1 << p.IntN(13))
		}
		if seed%7 == 0 {
			r.disturb(seed)
		}
		want, passOf := p.nestedLoops()
		result := r.run(p.job(r))
		r.sameText(p.sample, "the result", r.export(result, spec.CSV), want.csv())
		r.same(p.sample, "the joined rows", result.Report.Steps[0].JoinedRows, int64(len(want.rows)))
		for _, side := range spec.Sides {
			r.same(p.sample, "the matched rows", result.Report.Table(side).Matched, int64(len(passOf[side])))
			explained := must(result.Pick(t.Context(), 0, side, engine.Explained))(t)
			r.sameText(p.sample, "the unmatched rows", r.export(explained, spec.CSV, 0, 1, 2, 3, 4),
				p.table(side, func(row int) bool { return passOf[side][row] == 0 }).csv())
			explained.Close()
		}
		byPass := make([]int64, len(p.passes))
		for _, number := range passOf[spec.Left] {
			byPass[number-1]++
		}
		for number, pass := range result.Report.Passes {
			r.same(p.sample, "the rows of a pass", pass.Left.Matched, byPass[number])
		}
		result.Close()
		r.wantEmptyStore()
	}
}

const (
	guests = "who,mail,tel\nAnna Schmidt,a@x.org,1\nBruno Keller,,22\nCarla Mendes-Ruiz,c@y.org,\nZed,z@x.org,9\n"
	crm    = "id,email,phone,name\n1,a@x.org,5,A. Schmidt\n2,b@x.org,22,B. Keller\n3,c@x.org,7,Carla Mendes Ruiz\n4,d@x.org,8,Dora Lind\n"
)

func TestAPassMayBeOnSimilarNames(t *testing.T) {
	r := newRig(t)
	r.isolate(1 << 10)
	result := r.run(r.chain("on:mail=email or on:tel=phone or similar:who=name keep:who,id,match_pass", guests, crm))
	defer result.Close()
	const want = "who,id,match_pass\nAnna Schmidt,1,1\nBruno Keller,2,2\nCarla Mendes-Ruiz,3,3\nZed,,\n"
	if got := r.export(result, spec.CSV); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	var sought []string
	for _, proposal := range must(result.Review(t.Context(), 0))(t).Proposals {
		sought = append(sought, proposal.Cells...)
	}
	if slices.Contains(sought, "Anna Schmidt") || !slices.Contains(sought, "Carla Mendes-Ruiz") {
		t.Errorf("the review has %q, want only the rows that earlier passes left", sought)
	}
}

func TestAFaultNamesItsPassAndItsRemedyGoesThere(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:k or nearest:d=d within:3 keep:k,match_pass", "k,d\nx,2025-01-02\n", "k,d\ny,2025-01-01\n")
	_, err := r.Run(t.Context(), job)
	if err == nil || !strings.Contains(err.Error(), "in pass 2") {
		t.Fatalf("got %v, want a fault in pass 2", err)
	}
	r.wantEmptyStore()
	if err := job.Options.Apply(fault.From(err).Remedies[0]); err != nil {
		t.Fatal(err)
	}
	r.gives(job, spec.CSV, "k,match_pass\nx,2\n", "")
}

func TestStepsAfterPassesSeeAllTheirRows(t *testing.T) {
	r := newRig(t)
	r.gives(r.chain("how:full on:mail=email or on:tel=phone group-by:match_pass total:count", guests, crm), spec.CSV,
		"match_pass,count\n1,1\n2,1\n,4\n", "")
}

func TestARowIsFollowedThroughItsPass(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("how:full match:once on:mail=email or on:tel=phone split-size:30", guests, crm))
	defer result.Close()
	for row, want := range map[int64]string{0: "left 0 true, right 0 true", 1: "left 1 true, right 1 true", 3: "left 3 false", 5: "right 3 false"} {
		var got []string
		for _, record := range must(result.FollowOutput(t.Context(), row))(t) {
			got = append(got, fmt.Sprint(record.Side, " ", record.Row, " ", record.Matched))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("result row %d: got %q, want %q", row, got, want)
		}
	}
}

func TestPassesKeepTypesAndMarks(t *testing.T) {
	r := newRig(t)
	const left, right = `{"k":"a","n":1}` + "\n" + `{"k":"x","n":2}` + "\n" + `{"k":"y","n":3}` + "\n", "key,number,note\na,9,\nb,2,\n"
	job := r.chain("on:k=key or on:n=number keep:n,note,match_pass reasons:true", left, right)
	job.Left = r.table("left.jsonl", left)
	result := r.run(job)
	defer result.Close()
	for i, row := range must(result.Window(t.Context(), 0, 3))(t) {
		if isMarked := len(row.Lacks) > 0; isMarked != (i == 2) {
			t.Errorf("row %d lacks %v", i, row.Lacks)
		}
	}
	unmatched := must(result.Unmatched(t.Context(), spec.Left))(t)
	defer unmatched.Close()
	const want = `{"k":"y","n":3,"reason":"\"y\" is not in right.csv; \"3\" is not in right.csv"}` + "\n"
	if got := r.export(unmatched, spec.JSONL); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPlacesAreDegrees(t *testing.T) {
	const choices, shops = "nearest-place:lat,lon=y,x keep:distance_km", "y,x\n-33.5,-70\n"
	r := newRig(t)
	r.gives(r.chain(choices, "lat,lon\n33.5° S,70 W\n\"-33,500\",290\n-34.5,-70\n,-70\n", shops), spec.CSV, "distance_km\n0.000\n0.000\n111.195\n\"\"\n", "")
	r = newRig(t)
	r.refuses(r.chain(choices, "lat,lon\n1,2\n151.2,-33.8\n", shops), fault.Value, `line 3: "151.2" in the column "lat" is no latitude`)
	r.refuses(r.chain(choices, "lat,lon\n1,NaN\n", shops), fault.Value, "--blank-keys NaN")
}

func TestALaterPassGetsItsHints(t *testing.T) {
	for _, match := range []string{"all", "once"} {
		r := newRig(t)
		r.isolate(1 << 10)
		result := r.run(r.chain("on:a or on:b match:"+match, "a,b\n1,x\n2,ANNA\n3,BERT\n", "a,b\n1,y\n8,Anna\n9,Bert\n"))
		hints := result.Report.NearMisses
		if len(hints) == 0 || hints[0].Keys != 2 || hints[0].Remedy.Pass != 1 && !hints[0].Remedy.AddsPass {
			t.Errorf("%s: got %+v, want a hint on two keys of the second pass", match, hints)
		}
	}
}

func TestAHintOnAnEarlierPassAddsOne(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:mail or on:tel keep:id,match_pass", "mail,tel\nANN@x.org,2\nBO@x.org,\nCY@x.org,\nzed@x.org,\n",
		"id,mail,tel\n1,ann@x.org,1\n2,di@x.org,2\n3,bo@x.org,3\n4,cy@x.org,4\n")
	first := r.run(job)
	first.Close()
	hints := first.Report.NearMisses
	if len(hints) != 1 || job.Options.Apply(hints[0].Remedy) != nil {
		t.Fatalf("got %+v, want one hint", hints)
	}
	r.gives(job, spec.CSV, "id,match_pass\n2,2\n3,3\n4,3\n,\n", "")
	if hints := r.run(job).Report.NearMisses; hints != nil {
		t.Errorf("the hint came again: %+v", hints)
	}
}
