package engine_test

import (
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

const (
	visits = "who,paid\nal,10\nbo,5\nal,2.50\nzed,7\n"
	homes  = "who,city\nal,Rome\nbo,Oslo\n"
)

func TestAContinuedResultIsThatOfTheWholeJobAndOutlastsItsStart(t *testing.T) {
	for _, further := range []string{"alone where:city=Rome", "alone rename:city=town", "alone group-by:city total:sum:paid then alone sort:sum_paid",
		"alone unique:who", "on:city how:inner"} {
		r := newRig(t)
		whole := r.chain("on:who then "+further, visits, homes, "city,land\nRome,Italy\n")
		tables := whole.Tables()[:whole.Options.TableCount()]
		want := r.export(must(r.Run(t.Context(), engine.NewJob(whole.Options, tables...)))(t), spec.CSV)

		start := must(r.Run(t.Context(), engine.NewJob(parseChoices(t, "on:who"), tables[:2]...)))(t)
		continued := must(start.Continue(t.Context(), engine.Further{Stages: whole.Options.Then, Tables: tables[2:]}))(t)
		start.Close()
		if got := r.export(continued, spec.CSV); got != want || continued.Report.Steps[0].Left.Unmatched != 1 {
			t.Errorf("%s: got %q, want %q", further, got, want)
		}
		continued.Close()
	}
}

func TestRowsAreCountedAsAJobReadsThem(t *testing.T) {
	r := newRig(t)
	job := r.chain("bad-rows:skip split-size:16", "k,v\n1,\"two\nlines\"\n2,b,extra\n3,c\n")
	if rows := must(r.CountRows(t.Context(), job))(t); rows != 2 {
		t.Errorf("got %d rows", rows)
	}
}

func TestATableFitsThePlaceWhoseColumnsItHas(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:who", homes, visits)
	job.Options.Known = []spec.KnownTable{{Columns: []string{"who", "paid"}}, {Columns: []string{"who", "city"}}}
	fits := must(r.Fits(t.Context(), job.Options, job.Tables()))(t)
	if fits[0][0].IsWhole() || !fits[0][0].HasNamed() || !fits[0][1].IsWhole() || engine.BestAssignment(fits)[0] != 1 {
		t.Errorf("the fits are %v", fits)
	}
}
