package engine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func TestNearMisses(t *testing.T) {
	for _, c := range []struct {
		left, right string
		inForce     []spec.Rule
		// want is the rules to offer, or "none".
		want string
	}{
		{"ANN", "Ann", nil, "ignore-case"},
		{"a  b", "a b", nil, "collapse-space"},
		{"007", "7.0", nil, "number"},
		{"31/01/2025", "2025-01-31", nil, "date"},
		{"03/02/2025", "2025-03-02", nil, "date"},
		{"2025-01-31 00:00:00", "1/31/2025 12:00 AM", nil, "date"},
		{"2025-01-31 04:00:00", "2025-01-31 05:00:00", nil, "none"},
		{"2025-01-31", "2025-01-31 12:00 PM", nil, "none"},
		{"2025-01-31T00:00:01Z", "2025-01-31", nil, "none"},
		{"03/02/2025", "02/03/2025", nil, "none"},
		{"2025-02-03", "2025-03-02", nil, "none"},
		{"NEW  YORK", "New York", nil, "ignore-case,collapse-space"},
		{"07", "7", []spec.Rule{spec.IgnoreCase}, "ignore-case,number"},
		{"a ", "a", []spec.Rule{spec.Exact}, ""},
		{"Ann", "Anne", nil, "none"},
	} {
		for _, strategy := range []spec.Strategy{spec.MapSide, spec.ReduceSide} {
			r := newRig(t)
			job := r.job("k\nboth\n"+c.left+"\n"+c.left+"\nother\n", "k\n"+c.right+"\nboth\n", spec.Options{Keys: c.inForce, Strategy: strategy})
			got := "none"
			for _, miss := range r.run(job).Report.NearMisses {
				if got = spec.JoinRules(miss.Rules); miss.Keys != 1 || miss.Sampled || !reflect.DeepEqual(miss.Examples, []report.Pair{{Left: c.left, Right: c.right}}) {
					t.Errorf("%q and %q: got %+v", c.left, c.right, miss)
				}
				if job.Options.Keys, job.Options.DateOrder = miss.Rules, miss.DateOrder; r.run(job).Report.Left.Matched != 3 {
					t.Errorf("%q and %q do not match under %q", c.left, c.right, got)
				}
			}
			if got != c.want {
				t.Errorf("%q and %q: got %q, want %q", c.left, c.right, got, c.want)
			}
		}
	}
}

func TestNearMissOverTwoColumns(t *testing.T) {
	r := newRig(t)
	job := r.job("a,b\n01,\"X,y\"\n", "b,a\n\"x,Y\",1\n", spec.Options{On: []spec.KeyPair{{Left: "a", Right: "a"}, {Left: "b", Right: "b"}}})
	if got := r.run(job).Report.NearMisses; len(got) != 1 || spec.JoinRules(got[0].Rules) != "ignore-case,number" || got[0].Examples[0].Right != "1 + x,Y" {
		t.Errorf("got %+v", got)
	}
}

func TestNearMissesAreExactOrSayThatTheyAreNot(t *testing.T) {
	for _, c := range []struct {
		keys, padding int
		memory        int64
		sampled       bool
	}{{40_000, 150, 0, false}, {6_000, 1, 1 << 16, false}, {40_000, 150, 4 << 20, true}, {220_000, 1, 0, true}} {
		r := newRig(t)
		r.Memory = c.memory
		left := lines("k", c.keys, func(i int) string { return fmt.Sprintf("%07d", 2*i) })
		right := lines("k,v", c.keys, func(i int) string { return fmt.Sprintf("%d,%*s", 4*i, c.padding, "x") })
		got, want := r.run(r.job(left, right, spec.Options{})).Report.NearMisses, int64(c.keys/2)
		if len(got) != 1 || got[0].Sampled != c.sampled || !c.sampled && got[0].Keys != want || got[0].Keys < want*19/20 || got[0].Keys > want*21/20 {
			t.Errorf("%+v: got %+v, want %d keys", c, got, want)
		}
	}
}

func TestNothingMatches(t *testing.T) {
	r := newRig(t)
	got := r.run(r.job("n,mail\n1,a@x\n1,b@x\n2,c@x\n", "code,login\nu,a@x\nv,b@x\n", spec.Options{})).Report.NoMatch
	want := &report.NoMatch{LeftKeys: []string{"1", "2"}, RightKeys: []string{"u", "v"}, Better: &spec.KeyPair{Left: "mail", Right: "login"},
		Remedy: fault.Set("Join on those", "on", "mail=login")}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestANearMissIsFoundAtTheFarEndOfTheRightTable(t *testing.T) {
	r := newRig(t)
	left := lines("id,qty", 12_000, func(i int) string { return fmt.Sprintf("%08d,%d", 138_001+i, i%50) })
	right := lines("id,note", 150_000, func(i int) string { return fmt.Sprintf("%d,%70s", i+1, "x") })
	got := r.run(r.job(left, right, spec.Options{})).Report
	if len(got.NearMisses) != 1 || got.NearMisses[0].Keys != 12_000 || got.NearMisses[0].Sampled || got.NoMatch.Better != nil {
		t.Errorf("got %+v, and the offer of %v", got.NearMisses, got.NoMatch.Better)
	}
}

func TestADateHintReadsEachColumnAsTheRerunWould(t *testing.T) {
	r := newRig(t)
	// The value that proves the day to come first has a partner, so it is not among the unmatched keys.
	got := r.run(r.job("day\n07/01/2025\n25/01/2025\n", "day\n2025-07-01\n25/01/2025\n", spec.Options{})).Report.NearMisses
	if got != nil {
		t.Errorf("got %+v", got)
	}
}

func TestAComparisonDoesNotTakeAPostcodeForTheKey(t *testing.T) {
	old, now := "Customer No,Postcode\n", "Customer No,Postcode\n"
	for i := range 200 {
		old += fmt.Sprintf("%05d,%05d\n", i+1, 1000+i*431)
		now += fmt.Sprintf("%d,%d\n", i+1, 1000+i*431)
	}
	r := newRig(t)
	if on := r.run(r.chain("how:compare", old, now)).Report.Plan.On; len(on) == 1 && on[0].Left == "Postcode" {
		t.Errorf("the key is %v", on)
	}
	if told := r.run(r.chain("how:compare on:Customer+No", old, now)).Report; told.NoMatch.Better != nil || len(told.NearMisses) == 0 {
		t.Errorf("got %+v, and the offer of %v", told.NearMisses, told.NoMatch.Better)
	}
}

func TestTheAdviceOnATableThatOverlapsItselfGivesEachClashOnce(t *testing.T) {
	const bookings = "id,from,to\nb1,1,5\nb2,4,6\nb3,8,9\n"
	r := newRig(t)
	job := r.chain("overlaps:from,to=from,to", bookings, bookings)
	job.Right = job.Left
	if warnings := fmt.Sprint(r.run(job).Report.Warnings); !strings.Contains(warnings, "[id] < [id_right]") {
		t.Fatalf("the warnings are %s", warnings)
	}
	job.Options = r.chain("overlaps:from,to=from,to add:clash=[id]<[id_right] where:clash=true keep:id,id_right", bookings, bookings).Options
	if got := r.export(r.run(job), spec.CSV); got != "id,id_right\nb1,b2\n" {
		t.Errorf("got %q", got)
	}
}
