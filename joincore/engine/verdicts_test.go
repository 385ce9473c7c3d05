package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

func (r *rig) pairsOnNames(lines string) spec.Pairs {
	return must(r.ReadPairs(r.t.Context(), r.table("pairs.csv", "left.n,right.n,verdict\n"+lines)))(r.t)
}

func TestAVerdictHoldsInAnyLetterCase(t *testing.T) {
	r := newRig(t)
	job := r.chain("similar:n select:left.n,right.no", "n\ndominica\nHOLLAND\nUS\nus\nPeru\n",
		"n,no\nDOMINICAN REPUBLIC,1\nnetherlands,2\nUnited States,3\nOur Firm,4\nPeru,5\n")
	job.Options.Pairs = []spec.Pairs{r.pairsOnNames(
		"Dominica,Dominican Republic,no\nHolland,Netherlands,yes\nUS,United States,yes\nus,Our Firm,yes\nPERU,Peru,no\n")}
	result := r.run(job)
	const want = "n,no,match_score\ndominica,,\nHOLLAND,2,1\nUS,3,1\nus,4,1\nPeru,5,1\n"
	if got := r.export(result, spec.CSV); got != want || len(result.Report.Warnings) > 0 {
		t.Errorf("got %q and the warnings %q", got, result.Report.Warnings)
	}
}

func TestAVerdictHoldsWhateverItsSpacesAndPoints(t *testing.T) {
	r := newRig(t)
	job := r.chain("similar:n select:right.no", "n\nDELTA RENTAL.\nBIG  BLUE\nC#\n", "n,no\nDelta Dental,1\n\"Machines, Inc.\",2\nCompiler,3\n")
	job.Options.Pairs = []spec.Pairs{r.pairsOnNames("Delta Rental,Delta Dental,no\nBig Blue,Machines Inc,yes\nC++,Compiler,yes\n")}
	if got := r.export(r.run(job), spec.CSV); got != "no,match_score\n,\n2,1\n,\n" {
		t.Errorf("got %q", got)
	}
}

func TestVerdictsThatLapseWithAChangedCellAreNamed(t *testing.T) {
	const (
		judged = "left.n,left.street,right.n,right.street,verdict\nMia Novak,5 Oak Lane,Mya Novak,5 Oak Lane,no\n"
		mended = "left.n,right.n,verdict\nMia Novak,Mya Novak,no\n"
		mia    = "Mia Novak,5 Oak Lane\n"
		mya    = "Mya Novak,5 Oak Lane\n"
		moved  = "Mya Novak,5 Oak Ln\n"
	)
	for _, c := range []struct {
		pairs, rows string
		warns       bool
	}{{judged, mya, false}, {judged, moved, true}, {judged, moved + mya, false}, {judged, "Bo Ek,5 Oak Lane\n", false}, {mended, moved, false}} {
		r := newRig(t)
		file := r.table("pairs.csv", c.pairs)
		join := r.chain("similar:n similar:street", "n,street\n"+mia, "n,street\n"+c.rows)
		join.Options.Pairs = []spec.Pairs{must(r.ReadPairs(t.Context(), file))(t)}
		search := r.deduplicating("duplicates:n,street", "n,street\n"+mia+c.rows)
		search.Options.Pairs = []spec.Pairs{must(r.ReadDuplicatePairs(t.Context(), file))(t)}
		for _, job := range []engine.Job{join, search} {
			warnings := fmt.Sprint(r.run(job).Report.Warnings)
			if strings.Contains(warnings, `such as the "street" of "Mya Novak"`) != c.warns {
				t.Errorf("%q with %q gives %s", c.rows, c.pairs, warnings)
			}
		}
	}
}

func TestVerdictsChangeNoScore(t *testing.T) {
	r := newRig(t)
	job := r.chain("similar:n select:right.no", "n\n\"Whitfield, K.\"\nBig Blue\nHolland\nPeru\n",
		"n,no\nKatherine Whitfield,1\nInternational Machines,2\nNetherlands,3\nPeru,4\n")
	want := r.rowsOf(r.run(job))[0]
	for _, verdicts := range []string{"Big Blue,International Machines,yes\nHolland,Netherlands,yes\n", "Peru,Peru,no\n"} {
		job.Options.Pairs = []spec.Pairs{r.pairsOnNames(verdicts)}
		if got := r.rowsOf(r.run(job))[0]; !slices.Equal(got, want) || got[0] != "1" {
			t.Errorf("%q gives %q, and not %q", verdicts, got, want)
		}
	}
}

func TestAHintShowsNoRejectedPair(t *testing.T) {
	for _, rejected := range [][2]string{{"Portgual", "Portugal"}, {"KENYA", "Kenya"}} {
		r := newRig(t)
		job := r.chain("on:n", "n\nPeru\n"+rejected[0]+"\n", "n\nPeru\nPortugal\nKenya\n")
		if len(r.run(job).Report.NearMisses) == 0 {
			t.Fatalf("%q gets no hint", rejected)
		}
		job.Options.Pairs = []spec.Pairs{r.pairsOnNames(rejected[0] + "," + rejected[1] + ",no\n")}
		if misses := r.run(job).Report.NearMisses; len(misses) > 0 {
			t.Errorf("got %+v", misses)
		}
	}
}

func TestVerdictsThatRepeatOrContradictEarlierOnes(t *testing.T) {
	r := newRig(t)
	earlier := r.pairsOnNames("a,x,yes\nb,y,no\nc,z,yes\na,x,yes\n")
	if again := engine.SiftPairs([]spec.Pairs{earlier}, earlier); again.Repeated != 3 || again.New.Verdicts != nil {
		t.Errorf("the same file gives %+v", again)
	}
	later := r.pairsOnNames("a,x,yes\nb,y,yes\nc,w,yes\nd,v,no\n")
	sifted := engine.SiftPairs([]spec.Pairs{earlier}, later)
	if sifted.Repeated != 1 || len(sifted.New.Verdicts) != 3 || len(sifted.Overruling) != 2 {
		t.Errorf("another file gives %+v", sifted)
	}
}

func TestTheHigherScoreIsPairedOffFirst(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("similar:n match:once select:right.no split-size:9",
		"n\nGermny\nGermny\nGermany\nPortugl\nPortugal\n", "n,no\nGermany,1\nGermany,2\nPortugal,3\nKenya,4\n"))
	var partners []string
	for _, row := range r.rowsOf(result) {
		partners = append(partners, row[0])
	}
	if counts := result.Report.Similar; !slices.Equal(partners, []string{"1", "", "2", "", "3"}) || counts.Keys != 1 || counts.Rows != 1 {
		t.Errorf("got %q and %+v", partners, counts)
	}
	for _, p := range must(result.Review(t.Context(), 0))(t).Proposals {
		if p.IsUnsure(engine.DefaultConfidence) != (p.Cells[0] == "Portugl") {
			t.Errorf("got %+v", p)
		}
	}
}

func TestCodesGetTheRuleThatFits(t *testing.T) {
	r := newRig(t)
	job := r.chain("similar:code select:right.no", "code\nLS6 2QU\nls81ab\n", "code,no\nLS6 2QT,1\nLS8 1AB,2\nM1 4PP,3\n")
	told := r.run(job).Report
	if len(told.Remedies) != 1 || told.Remedies[0] == nil {
		t.Fatalf("the warnings are %q", told.Warnings)
	}
	if err := job.Options.Apply(told.Remedies[0][0]); err != nil {
		t.Fatal(err)
	}
	if rows := r.rowsOf(r.run(job)); len(rows) != 2 || rows[0][0] != "" || rows[1][0] != "2" || job.Options.Similar != nil {
		t.Errorf("%q gives %q", job.Options.Args(), rows)
	}
}
