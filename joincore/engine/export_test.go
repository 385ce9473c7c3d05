package engine_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/xlsx"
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
	result := r.run(r.job("k,a\n007,=1+1\n2,\"x,\ny\"\n", "k,b\n007,1.50\n3,12\n", spec.Options{}))
	book := r.export(result, spec.XLSX)
	for sheet, want := range map[string]string{"Result": "k,a,b\n007,=1+1,1.50\n2,\"x,\ny\",\n",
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
	left := "k\nb\n" + strings.Repeat("a\n", xlsx.MaxRows)
	if _, err := r.run(r.job(left, "k\nb\n", spec.Options{})).Export(t.Context(), spec.XLSX, nil); err == nil || fault.From(err).Kind != fault.Limit {
		t.Errorf("a result that is too long gave %v", err)
	}
	book := r.export(r.run(r.job(left, "k\nb\n", spec.Options{How: spec.InnerJoin})), spec.XLSX)
	if got, _ := r.reread(book, spec.Reading{Sheet: "Summary"}); !strings.Contains(got, "unmatched left rows are more than a sheet holds") {
		t.Errorf("the summary is %q", got)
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
