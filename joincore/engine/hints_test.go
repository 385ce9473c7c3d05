package engine_test

import (
	"fmt"
	"reflect"
	"testing"

	"mrjoin/joincore/engine"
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
				if job.Options.Keys, job.Options.DateOrder = miss.Rules, spec.MonthFirst; r.run(job).Report.Left.Matched != 3 {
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
	}{{9_000, 1, 0, false}, {6_000, 1, 1 << 16, false}, {40_000, 1, 0, true}, {40_000, 150, 0, true}} {
		r := newRig(t)
		r.Memory = c.memory
		left := lines("k", c.keys, func(i int) string { return fmt.Sprintf("%07d", 2*i) })
		right := lines("k,v", c.keys, func(i int) string { return fmt.Sprintf("%d,%*s", 4*i, c.padding, "x") })
		got, want := r.run(r.job(left, right, spec.Options{})).Report.NearMisses, int64(c.keys/2)
		if len(got) != 1 || got[0].Sampled != c.sampled || !c.sampled && got[0].Keys != want || got[0].Keys < want*3/4 || got[0].Keys > want*5/4 {
			t.Errorf("%+v: got %+v, want %d keys", c, got, want)
		}
	}
}

func TestNothingMatches(t *testing.T) {
	r := newRig(t)
	got := r.run(r.job("n,mail\n1,a@x\n1,b@x\n2,c@x\n", "code,login\nu,a@x\nv,b@x\n", spec.Options{})).Report.NoMatch
	if want := (&report.NoMatch{LeftKeys: []string{"1", "2"}, RightKeys: []string{"u", "v"}, Better: &spec.KeyPair{Left: "mail", Right: "login"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestSuggestedKey(t *testing.T) {
	for want, tables := range map[string][2]string{
		"SKU=sku":        {"SKU,qty\nA1,1\nB2,2\n", "sku,price\nA1,2\nC3,1\n"},
		"customer_id=id": {"id,customer_id\n1,2\n2,2\n3,1\n4,3\n5,3\n", "id,name\n1,Ann\n2,Bo\n3,Cy\n"},
		"land=iso":       {"year,land\n2020,NOR\n2021,NOR\n2020,SWE\n", "name,iso\nNorway,nor\nSweden,swe\nChad,tcd\n"},
		"ref=number":     {"ref,note\n00012345,a\n00067890,b\n", "who,number\nAnn,12345\nBo,67890\n"},
	} {
		r := newRig(t)
		job := engine.Job{Left: r.table("orders.csv", tables[0]), Right: r.table("customers.csv", tables[1])}
		left, right := must(r.Preview(t.Context(), job, spec.Left))(t), must(r.Preview(t.Context(), job, spec.Right))(t)
		if ranked := must(r.Suggest(t.Context(), job, left, right))(t); ranked[0].Pair.String() != want {
			t.Errorf("got %+v, want %s first", ranked, want)
		}
		if got := r.run(job).Report.Plan.On; got[0].String() != want {
			t.Errorf("joined on %v, want %s", got, want)
		}
	}
	r := newRig(t)
	r.refuses(engine.Job{Left: r.table("l", "a,b\nx,y\n"), Right: r.table("r", "a,b\nx,y\n")}, fault.Column, "--on a (100% of sampled values match), --on b")
}
