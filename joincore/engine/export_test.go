package engine_test

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"math"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/spec"
)

func TestExcelCSVRunsNoFormula(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("k,=h\n=1+1,@a\n-4.5,+1e3\n-2+3,\"=A(1,2)\"\n-,\"\t=1\"\n", "k\n", spec.Options{}))
	if got := r.export(result, spec.ExcelCSV); got != "\ufeffk,'=h\r\n'=1+1,'@a\r\n-4.5,+1e3\r\n'-2+3,\"'=A(1,2)\"\r\n'-,'\t=1\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestWorkbookReadsBack(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("k,a\n007,=1+1\n2,\"x,\ny\"\n", "k,b\n007,1.50\n3,12\n", spec.Options{WithReport: true}))
	book := r.export(result, spec.XLSX)
	for sheet, want := range map[string]string{"Result": "k,a,b\n007,=1+1,1.5\n2,\"x,\ny\",\n",
		"Unmatched left": "k,a\n2,\"x,\ny\"\n", "Unmatched right": "k,b\n3,12\n", "Summary": "Matched rows,1,1\n"} {
		if got, _ := r.reread(book, spec.Reading{Sheet: sheet}); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", sheet, got, want)
		}
	}
	result.Close()
	r.wantEmptyStore()
}

func TestWorkbookAndExcelsLimitOnRows(t *testing.T) {
	r := newRig(t)
	left := "k\nb\n" + strings.Repeat("a\n", book.MaxRows)
	if _, err := r.run(r.job(left, "k\nb\n", spec.Options{})).Export(t.Context(), spec.XLSX, nil); err == nil || fault.From(err).Kind != fault.Limit {
		t.Errorf("a result that is too long gave %v", err)
	}
	book := r.export(r.run(r.job(left, "k\nb\n", spec.Options{How: spec.InnerJoin, WithReport: true})), spec.XLSX)
	if got, _ := r.reread(book, spec.Reading{Sheet: "Summary"}); !strings.Contains(got, "unmatched left rows are more than a sheet holds") {
		t.Errorf("the summary is %q", got)
	}
}

func TestLongCellsOutsideTheResultAreCutInPlainSight(t *testing.T) {
	r := newRig(t)
	long := strings.Repeat("😀", 20_000)
	left, right := "k,note\n1,short\n2,"+long+"\n", "k,remark\n1,a\n3,"+long+"\n"
	_, err := r.run(r.job(left, right, spec.Options{})).Export(t.Context(), spec.XLSX, nil)
	if err == nil || !strings.Contains(err.Error(), `row 3 of the column "note" has 40,000 characters`) {
		t.Errorf("a long cell in the result gave %v", err)
	}

	result := r.run(r.job(left, right, spec.Options{How: spec.InnerJoin, WithReport: true}))
	book := r.export(result, spec.XLSX)
	const mark = "😀… [cut from 40,000 characters]\"\n"
	for sheet, want := range map[string]string{"Result": "k,note,remark\n1,short,a\n", "Unmatched left": mark, "Unmatched right": mark,
		"Summary": `""Unmatched right"" has 1 cell cut`} {
		if got, _ := r.reread(book, spec.Reading{Sheet: sheet, Skip: new(0)}); !strings.Contains(got, want) {
			t.Errorf("%s: got %.40q, want %q", sheet, got, want)
		}
	}
	if got := must(result.Export(t.Context(), spec.XLSX, nil))(t)[0].Warnings; len(got) != 2 {
		t.Errorf("the warnings are %q, want one for each side", got)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestResultRefusesWhatItDoesNotHave(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	job := r.job("k,a\n1,x\n2,y\n", "k\n1\n", spec.Options{})
	result := r.run(job)
	job.Stream = io.Discard
	streamed := r.run(job)
	for name, err := range map[string]error{
		"an unknown format":    errorOf(result.Export(ctx, "pdf", nil)),
		"a column too many":    errorOf(result.Export(ctx, spec.CSV, []int{2})),
		"a negative column":    errorOf(result.Export(ctx, spec.XLSX, []int{-1})),
		"no column":            errorOf(result.Export(ctx, spec.Hadoop, []int{})),
		"a negative row":       errorOf(result.Rows(ctx, -1, 2)),
		"a negative count":     errorOf(result.Rows(ctx, 0, -1)),
		"a third side":         errorOf(result.Unmatched(ctx, 2)),
		"a third side's row":   errorOf(result.Follow(ctx, 2, 0)),
		"a nameless member":    errorOf(result.Zip(ctx, []engine.Output{{}})),
		"streamed rows":        errorOf(streamed.Rows(ctx, 0, 1)),
		"streamed rows as CSV": errorOf(streamed.Export(ctx, spec.CSV, nil)),
	} {
		if err == nil || fault.From(err).Kind != fault.Usage {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if kept, bad := result.Kept([]int{-1, 1, 2}), result.BadRowsOf(0, 2); len(kept) != 1 || bad.Blobs != nil {
		t.Errorf("got the columns %v and the bad rows %v", kept, bad)
	}
	if got := must(result.Rows(ctx, 1, math.MaxInt))(t); len(got) != 1 {
		t.Errorf("all rows after the first are %q", got)
	}
	if got := r.export(result, ""); got != "k,a\n1,x\n2,y\n" {
		t.Errorf("without a format, got %q", got)
	}
}

func TestHadoopFolderAsZip(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("k,a\njd,mike\nxxx,aaa\n", "k,b\njd,1600\n", spec.Options{Format: spec.Hadoop, Reducers: 3}))
	var packed bytes.Buffer
	if err := result.Save(&packed, must(result.Zip(t.Context(), must(result.Export(t.Context(), spec.Hadoop, nil))(t)))(t)); err != nil {
		t.Fatal(err)
	}
	archive := must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len())))(t)
	for name, want := range map[string]string{"part-r-00000": "jd\tmike,1600\n", "part-r-00001": "xxx\taaa,null\n", "part-r-00002": "", "_SUCCESS": ""} {
		if got := must(fs.ReadFile(archive, name))(t); string(got) != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
