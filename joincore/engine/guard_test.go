package engine_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func TestTheFirstFormulaIsFoundInTheKeptColumns(t *testing.T) {
	rows := lines("k,note,sum", 3000, func(i int) string {
		switch i {
		case 2000:
			return "2000,\"=A(1,\n2)\",-1"
		case 2500:
			return "2500,x,@b"
		}
		return fmt.Sprintf("%d,\"a,=b\n=c\",-%d.5", i, i)
	})
	for _, c := range []struct {
		left string
		keep []int
		want *engine.Formula
	}{
		{rows, nil, &engine.Formula{Row: 2000, Column: "note", Text: "=A(1,\n2)"}},
		{rows, []int{2, 0}, &engine.Formula{Row: 2500, Column: "sum", Text: "@b"}},
		{rows, []int{0}, nil},
		{"k,=h\n1,2\n", nil, &engine.Formula{Row: -1, Column: "=h", Text: "=h"}},
		{"k,v\n", nil, nil},
	} {
		for _, chunk := range []int{16, 4096} {
			r := newRig(t)
			r.isolate(chunk)
			result := r.run(r.job(c.left, "k\n", spec.Options{SplitSize: 10_000}))
			if got := must(result.FirstFormula(t.Context(), c.keep))(t); !reflect.DeepEqual(got, c.want) {
				t.Errorf("in the columns %v, got %+v, want %+v", c.keep, got, c.want)
			}
		}
	}
}

func TestHadoopsFormatRefusesALineBreak(t *testing.T) {
	for _, c := range []struct{ choices, left, want string }{
		{"on:k", "k,note\n1,a\n2,\"b\nc\"\n", `left.csv, line 3: the cell "b`},
		{"on:k strategy:map", "k,note\n1,\"b\rc\"\n", `in the column "note" has a line break`},
	} {
		r := newRig(t)
		result := r.run(r.chain(c.choices+" format:hadoop reducers:1", c.left, "k,v\n1,x\n"))
		_, err := result.Export(t.Context(), spec.Hadoop, nil)
		if err == nil || fault.From(err).Kind != fault.Value || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		if got := r.export(result, spec.Hadoop, 0, 2); !strings.HasPrefix(got, "1\tx\n") {
			t.Errorf("without that column, got %q", got)
		}
	}
	r := newRig(t)
	filled := r.run(r.job("k\n1\n2\n", "k,v\n1,x\n", spec.Options{Null: new("no\nne")}))
	if _, err := filled.Export(t.Context(), spec.Hadoop, nil); err == nil || !strings.Contains(err.Error(), `"v" of row 2 has`) {
		t.Errorf("a cell of no file gave %v", err)
	}
}

func TestSkippedRowsInEveryKindOfFormat(t *testing.T) {
	r := newRig(t)
	job := r.job("", "k\n", spec.Options{BadRows: spec.SkipBadRows})
	job.Left = r.table("left.csv", "k;v\n1;a\n2;b\n3;c\n007;=1,5;\"x\ny\"\n4;d\n", "v,k\ne,5\nf,6\ng,7\nh,8,9,10\n")
	result := r.run(job)
	skipped := must(result.SkippedOf(t.Context(), 0, spec.Left))(t)
	const cells = "007,\"=1,5\",\"x\ny\",\nh,8,9,10\n"
	book, _ := r.reread(r.export(skipped, spec.XLSX), spec.Reading{NoHeader: true})
	parquet, _ := r.reread(r.export(skipped, spec.Parquet), spec.Reading{})
	for format, c := range map[spec.Format]struct{ got, want string }{
		spec.ExcelCSV: {r.export(skipped, spec.ExcelCSV), "\ufeff007,\"'=1,5\",\"x\ny\",\r\nh,8,9,10\r\n"},
		spec.JSONL:    {r.export(skipped, spec.JSONL), `{"column_1":"h","column_2":"8","column_3":"9","column_4":"10"}` + "\n"},
		spec.XLSX:     {book, cells},
		spec.Parquet:  {parquet, cells},
	} {
		if !strings.HasSuffix(c.got, c.want) {
			t.Errorf("%s: got %q, want %q", format, c.got, c.want)
		}
	}
	none := must(result.SkippedOf(t.Context(), 0, spec.Right))(t)
	if got := r.export(none, spec.JSON); got != "[]\n" {
		t.Errorf("without any, got %q", got)
	}
	for _, open := range []*engine.RowSet{none, skipped, result.RowSet} {
		open.Close()
	}
	r.wantEmptyStore()
}

func (r *rig) verdictsIn(text string) []spec.Verdict {
	r.t.Helper()
	return must(r.ReadPairs(r.t.Context(), r.table("pairs.csv", text)))(r.t).Verdicts
}

func yes(left, right string) spec.Verdict {
	return spec.Verdict{Left: []string{left}, Right: []string{right}, Yes: true}
}

func TestAPairsFileGuardsItsKeysAndGivesThemBack(t *testing.T) {
	r := newRig(t)
	verdicts := []spec.Verdict{yes("=a", "'=b"), yes("'=c", "'t Hoekje"), yes("+4930", "'s Gravenhage"), yes("-5", "@d"), yes("''-e", "-")}
	var written strings.Builder
	if err := engine.WritePairs(&written, spec.Pairs{Columns: []spec.KeyPair{{Left: "k", Right: "k"}}, Verdicts: verdicts}); err != nil {
		t.Fatal(err)
	}
	const want = "left.k,right.k,verdict,guard\n'=a,''=b,yes,apostrophe\n'=c,'t Hoekje,yes,\n'+4930,'s Gravenhage,yes,apostrophe\n" +
		"-5,'@d,yes,apostrophe\n'''-e,'-,yes,apostrophe\n"
	if written.String() != want {
		t.Errorf("wrote %q", written.String())
	}
	for name, text := range map[string]string{
		"as it was written":      want,
		"saved with semicolons":  "\ufeff" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(want),
		"with a guard typed off": strings.Replace(want, "'=a", "=a", 1),
	} {
		if got := r.verdictsIn(text); !reflect.DeepEqual(got, verdicts) {
			t.Errorf("%s, it reads as %v", name, got)
		}
	}
}

func TestAPairsFileWithoutMarksKeepsItsApostrophes(t *testing.T) {
	got := newRig(t).verdictsIn("left.k,right.k,score,verdict\n'=a,=b,0.900,yes\n")
	if !reflect.DeepEqual(got, []spec.Verdict{yes("'=a", "=b")}) {
		t.Errorf("got %v", got)
	}
}

func TestGuardedCandidatesGiveTheSameJoin(t *testing.T) {
	r := newRig(t)
	const left, right = "k\n=Acme Trading Limited\n", "k,v\n@Acme Trading Ltd,1\nZenith Works,2\n"
	similar := r.run(r.chain("similar:k confidence:0.01", left, right))
	file := r.candidatesFile(similar)
	if !strings.HasPrefix(file, "left.k,right.k,score,verdict,guard\n'=Acme Trading Limited,'@Acme Trading Ltd,") {
		t.Fatalf("the candidates are %q", file)
	}
	job := r.chain("on:k", left, right)
	job.Options.Pairs = []spec.Pairs{must(r.ReadPairs(t.Context(), r.table("pairs.csv", file)))(t)}
	if got := r.export(r.run(job), spec.CSV); got != "k,v\n=Acme Trading Limited,1\n" {
		t.Errorf("got %q", got)
	}
}
