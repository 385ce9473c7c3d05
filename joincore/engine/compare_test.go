package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestComparisonsPairTheSameRowsFirst(t *testing.T) {
	for name, c := range map[string]struct{ choices, old, current, want string }{
		"an old key that repeats":    {"on:k", "k,v\n1,a\n1,b\n", "k,v\n1,b\n", "removed,,1,a,\n"},
		"a new key that repeats":     {"on:k", "k,v\n1,b\n", "k,v\n1,a\n1,b\n", "added,,1,,a\n"},
		"the rest in file order":     {"on:k", "k,v\n1,a\n1,b\n1,c\n", "k,v\n1,c\n1,x\n1,y\n", "changed,v,1,a,x\nchanged,v,1,b,y\n"},
		"in key order":               {"on:k order:key", "k,v\n2,a\n1,a\n1,b\n", "k,v\n1,b\n1,c\n", "changed,v,1,a,c\nremoved,,2,a,\n"},
		"the same under a rule":      {"on:k rule:v=amount", "k,v\n1,5\n1,6\n", "k,v\n1,6.0\n1,5.00\n", ""},
		"two currencies":             {"on:k rule:v=amount", "k,v\n1,$5\n1,€5\n", "k,v\n1,€5.00\n1,$5.00\n", ""},
		"a blank key":                {"on:k", "k,v\n,a\n,b\n", "k,v\n,b\n,a\n", ""},
		"within the tolerance":       {"on:k tolerance:.01", "k,v\n1,5\n1,6\n1,7\n", "k,v\n1,7.02\n1,5.99\n1,5.01\n", "changed,v,1,7,7.02\n"},
		"an exponent":                {"on:k tolerance:0.000001", "k,v\n1,0\n2,0\n", "k,v\n1,1e-07\n2,1e-05\n", "changed,v,2,0,1e-05\n"},
		"a decimal comma":            {"on:k tolerance:0.5", "k,v\n1,\"1,5\"\n2,\"1.200\"\n", "k,v\n1,1.6\n2,1.2\n", "changed,v,2,1.200,1.2\n"},
		"a padded amount is no code": {"on:k tolerance:0.1", "k,v\n1,07.50\n2,08\n", "k,v\n1,7.55\n2,8\n", "changed,v,2,08,8\n"},
		"a code is no amount":        {"on:k tolerance:1", "k,v\n1,007\n2,08\n", "k,v\n1,7\n2,08\n", "changed,v,1,007,7\n"},
		"a blank is no zero":         {"on:k tolerance:1", "k,v\n1,\n", "k,v\n1,0\n", "changed,v,1,,0\n"},
		"whole rows":                 {"", "k,v\na,a\na,b\nb,b\nb,b\n", "k,v\nb,b\na,b\na,a\nb,a\n", "removed,,b,b\nadded,,b,a\n"},
		"whole rows, but a column":   {"ignore:n", "k,v,n\na,a,1\na,b,1\nb,b,1\n", "k,v,n\nb,b,2\na,b,2\na,a,2\n", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			result := r.run(r.chain("how:compare "+c.choices, c.old, c.current))
			if _, got, _ := strings.Cut(r.export(result, spec.CSV), "\n"); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if isSaid := strings.Contains(fmt.Sprint(result.Report.Warnings), "whole rows"); isSaid != strings.HasPrefix(name, "whole") {
				t.Errorf("the warnings are %q", result.Report.Warnings)
			}
		})
	}
}

func TestAToleranceIsChecked(t *testing.T) {
	r, table := newRig(t), "k,v\na,a\na,b\nb,b\n"
	r.refuses(r.chain("on:k tolerance:1", table, table), fault.Usage, "two versions are compared")
	r.refuses(r.chain("on:k how:compare tolerance:-1", table, table), fault.Usage, "not a tolerance")
	r.refuses(r.chain("how:compare tolerance:1", table, table), fault.Column, "clearly the key")
}

func TestAKeyOfManyRowsIsComparedPastMemory(t *testing.T) {
	const rows = 30_000
	order := rand.New(rand.NewPCG(1, 2)).Perm(rows)
	row := func(i int) string { return fmt.Sprintf("k%d,name %d,%d", i%2, i/2, i) }
	old := lines("k,name,v", rows, row)
	current := lines("k,name,v", rows, func(i int) string {
		return row(order[i]) + map[int]string{7: ".5", 8: ".001", 9: ".002"}[order[i]]
	})
	for _, memory := range []string{"1MB", "1GB"} {
		r := newRig(t)
		result := r.run(r.chain("on:k how:compare tolerance:0.01 keep:change,v,v_right memory:"+memory, old, current))
		if got := r.export(result, spec.CSV); got != "change,v,v_right\nchanged,7,7.5\n" {
			t.Errorf("in %s: got %.200q", memory, got)
		}
	}
}

func TestAdviceOnChangesHidesNoRealOne(t *testing.T) {
	const rows = 12
	for name, c := range map[string]struct {
		old, current string
		// real is the new cell of the first row, and flags what is advised.
		real, flags string
	}{
		"salaries":        {"9600#", "9600#.00", "99000.00", "--rule v=amount"},
		"a comma":         {"1#.5", "\"1#,50\"", "\"99,50\"", "--rule v=amount"},
		"dates":           {"2025-03-2#", "03/2#/2025", "03/19/2025", "--rule v=instant"},
		"case and accent": {"Évry #", "EVRY #", "Paris", "--rule v=ignore-case,ignore-accents"},
		"phones":          {"555-010-#", "(555) 010 #", "555 999 0", "--rule v=ignore-punctuation"},
		"a decimal mark":  {"1.# kg", "1# kg", "99 kg", ""},
		"a sign":          {"-1#", "1#", "99", ""},
		"a stamp":         {"2025-03-01", "2025-04-01", "2025-04-01", "--ignore v"},
		"a time of day":   {"2025-03-01 10:0#", "2025-03-01 11:0#", "2025-03-02 11:00", "--rule v=date"},
	} {
		t.Run(name, func(t *testing.T) {
			version := func(cell, first string) string {
				return lines("k,v,w", rows, func(i int) string {
					return fmt.Sprintf("%d,%s,w", i, strings.ReplaceAll(map[bool]string{true: first, false: cell}[i == 0], "#", fmt.Sprint(1+i%8)))
				})
			}
			r := newRig(t)
			job := r.chain("on:k how:compare", version(c.old, c.old), version(c.current, c.real))
			remedies := r.run(job).Report.Remedies
			if got := spec.Flags(remedies[0]); got != c.flags || len(remedies) > 1 {
				t.Fatalf("the advice is %v, want %s", remedies, c.flags)
			}
			if !strings.HasPrefix(c.flags, "--rule") {
				return
			}
			if err := job.Options.Apply(remedies[0][0]); err != nil {
				t.Fatal(err)
			}
			if after := r.run(job).Report; after.Compare.Changed != 1 || after.Warnings != nil {
				t.Errorf("then %d rows have changed, with the warnings %q", after.Compare.Changed, after.Warnings)
			}
		})
	}
}
