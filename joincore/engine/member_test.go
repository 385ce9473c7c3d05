package engine_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// months makes the table "sales" of jan.csv and 2025/feb.csv.
func (r *rig) months(jan, feb string) engine.Table {
	table := r.table("sales", jan, feb)
	table.Files[0].Name, table.Files[1].Name = "sales/jan.csv", "sales/2025/feb.csv"
	return table
}

func TestMemberName(t *testing.T) {
	for _, c := range [][3]string{
		{"sales", "sales/feb.csv", "feb.csv"}, {"./sales/", "sales/sub/feb.csv", "sub/feb.csv"}, {"/data/sales", "/data/sales/feb.csv", "feb.csv"},
		{".", "sub/feb.csv", "sub/feb.csv"}, {"..", "../sub/feb.csv", "sub/feb.csv"}, {"/", "/feb.csv", "feb.csv"}, {"/a", "feb.csv", "feb.csv"},
		{"sales/*.csv", "sales/feb.csv", "feb.csv"}, {"all/*/x.csv", "all/2025/x.csv", "2025/x.csv"}, {"*.csv", "feb.csv", "feb.csv"},
		{"../data/feb.csv", "../data/feb.csv", "feb.csv"}, {"jan.csv", "feb.csv", "feb.csv"}, {"sales", "sales2/feb.csv", "sales2/feb.csv"},
		{"sales", "sales/m\xe4rz.csv", "m\ufffdrz.csv"},
	} {
		if got := (engine.Table{Name: c[0]}).MemberName(engine.File{Name: c[1]}); got != c[2] {
			t.Errorf("%q in %q is %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestAnAnswerForOneMonthLeavesTheOtherAlone(t *testing.T) {
	// The first is met when the file is opened, and the second by a mapper.
	for _, filler := range []string{"", strings.Repeat("3;plain\n", 200_000)} {
		r := newRig(t)
		job := r.chain("on:1 how:inner then on:1 how:inner right-sep:;", "k\n1\n2\n", "k\n1\n2\n", "")
		job.Then[0] = r.months("k;name\n1;Müller\n", "k;name\n"+filler+"2;J\xe4ger\n")
		_, err := r.Run(t.Context(), job)
		failure := fault.From(err)
		if failure.Member != "2025/feb.csv" || failure.Flag != "--right-file 2025/feb.csv:encoding=NAME" {
			t.Fatalf("got %+v", *failure)
		}
		remedy := failure.Remedies[0]
		remedy.Changes = []fault.Change{{Option: "encoding", Value: "windows-1252"}}
		if err := job.Options.Apply(remedy); err != nil {
			t.Fatal(err)
		}
		want := []spec.FileReading{{File: "2025/feb.csv", Reading: spec.Reading{Separator: ";", Encoding: "windows-1252"}}}
		if got := job.Options.Then[0].RightFiles; !reflect.DeepEqual(got, want) {
			t.Errorf("the entries are %+v", got)
		}
		if got := r.export(r.run(job), spec.CSV); got != "k,name\n1,Müller\n2,Jäger\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestRemediesAreForTheFilesThatNeedThem(t *testing.T) {
	const feb = "2025/feb.csv"
	for _, c := range []struct{ label, jan, feb, file string }{
		{"Read its quotes as text", "k,w\n1,a\n", "k,w\n1,\"a\n2,b\n", feb},
		{"Read its quotes as text", "k\tw\n1\ta\n", "k\tw\n1\t\"a\n2\tb\"\n", feb},
		{"Set such rows aside and join", "k,w\n1,a\n", "k,w\n1,a\n2,b\n3,c,d\n4,e\n", ""},
		{"Start at line ", "Staff,,\n" + wordy, "Staff,,\n" + wordy, ""},
		{"Skip no lines", "Sales,,\n" + numbered, "Sales,,\n" + numbered, ""},
		{"Read the first row as data", "1,2025-01-31\n2,2025-02-28\n", "1,2025-01-31\n3,2025-02-28\n", ""},
	} {
		r := newRig(t)
		job := r.chain("on:1", "k\n1\n", "")
		job.Right = r.months(c.jan, c.feb)
		offered, _ := r.offers(job, false)
		if !slices.ContainsFunc(offered, func(o fault.Remedy) bool { return strings.HasPrefix(o.Label, c.label) && o.File == c.file }) {
			t.Errorf("%q for %q is not among %+v", c.label, c.file, offered)
		}
		r.takeRemedy(remedyCase{label: c.label}, job)
	}
}

func TestATitleInOneFileIsThatFilesMatter(t *testing.T) {
	r := newRig(t)
	job := r.chain("on:1", "k\n1\n", "")
	job.Right = r.months(numbered, "Sales,,\n"+numbered)
	if offered, err := r.offers(job, false); len(offered) == 0 || offered[0].File != "2025/feb.csv" {
		t.Errorf("got %+v, %v", offered, err)
	}
}

func TestAFaultInALoneFileIsTheTables(t *testing.T) {
	r := newRig(t)
	_, err := r.Run(t.Context(), r.chain("on:1", "k\n1\n", "k\ncaf\xe9\n"))
	if failure := fault.From(err); failure.Member != "" || failure.Flag != "--right-encoding NAME" {
		t.Errorf("got %+v", *failure)
	}
}

func TestPreviewReadsAFileByItsOwnReading(t *testing.T) {
	r := newRig(t)
	job := engine.Job{Left: r.months("name\nJ\xe4ger\n", "name\nMüller\n")}
	if failure := must(r.Preview(t.Context(), job, spec.Left))(t).Fault; failure == nil || failure.Member != "jan.csv" || failure.Remedies[0].File != "jan.csv" {
		t.Fatalf("got %+v", failure)
	}
	job.Options = parseChoices(t, "left-file:jan.csv:encoding=windows-1252")
	if preview := must(r.Preview(t.Context(), job, spec.Left))(t); preview.Fault != nil || preview.Rows[0][0] != "Jäger" {
		t.Errorf("got %+v", preview)
	}
}

func TestAReadingForNoFileGetsANote(t *testing.T) {
	r := newRig(t)
	notes := r.run(r.chain("on:k left-file:may.csv:skip=3 left-file:left.csv:skip=0", "k\n1\n", "k\n1\n")).Report.Notes
	if !slices.Contains(notes, `The reading for "may.csv" was not used, as left.csv has no such file.`) {
		t.Errorf("got %q", notes)
	}
}
