package cli

import (
	"context"
	"io"
	"maps"
	"os"
	"strings"
	"testing"
)

const (
	orders = "id,item\n1,tea\n2,jam\n"
	people = "id,name\n1,Ann\n3,Cy\n"
	joined = "id,item,name\n1,tea,Ann\n2,jam,\n"
)

func joinLine(t *testing.T, host Host, line string) outcome {
	return invoke(t.Context(), host, strings.Fields("join "+line)...)
}

func TestAFailureChangesNoFile(t *testing.T) {
	files := map[string]string{"l.csv": orders, "r.csv": people, "old.csv": "kept", "late.csv": orders + "3,a,b\n", "latin.csv": "id,x\n1,caf\xe9\n",
		"mixed/a.csv": orders, "mixed/b.csv": "name,city\nAnn,Ulm\n", "none/_SUCCESS": ""}
	inFolder(t, files)
	if err := os.Symlink("l.csv", "link.csv"); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		line   string
		status int
		words  string
	}{
		{"l.csv", exitUsage, "use mrjoin prepare"},
		{"l.csv r.csv --nope", exitUsage, "unknown flag"},
		{"l.csv r.csv --how up", exitUsage, "Choose from"},
		{"l.csv r.csv --mappers 0", exitUsage, "whole number"},
		{"l.csv r.csv --memory lots", exitUsage, "not a size"},
		{"l.csv r.csv --encoding klingon", exitUsage, "not a known encoding"},
		{"l.csv r.csv --strategy map --how full", exitUsage, "--strategy reduce"},
		{"l.csv r.csv --recipe old.csv", exitUsage, "old.csv: this is not a recipe"},
		{"l.csv r.csv --format hadoop", exitUsage, "-o PATH"},
		{"l.csv r.csv --format hadoop -o mixed", exitUsage, "exists already"},
		{"l.csv r.csv -o out.xls", exitUsage, "does not write .xls"},
		{"l.csv r.csv --output=", exitUsage, "name is empty"},
		{"l.csv r.csv -o mixed", exitUsage, "is a folder"},
		{"l.csv r.csv -o a --report ./a", exitUsage, "two outputs"},
		{"l.csv r.csv -o r.csv", exitUsage, "never overwrites"},
		{"l.csv r.csv -o link.csv", exitUsage, "never overwrites"},
		{"l.csv r.csv -o new.csv --left-unmatched mixed/../l.csv", exitUsage, "never overwrites"},
		{"mixed r.csv -o mixed/a.csv", exitUsage, "never overwrites"},
		{"- -", exitUsage, "only one table"},
		{"gone.csv r.csv", exitFailed, "gone.csv: it cannot be read"},
		{"none r.csv", exitFailed, "folder is empty"},
		{"mixed r.csv", exitFailed, "its columns are not those of"},
		{"l.csv r.csv --on nope", exitFailed, `Its columns are: "id", "item"`},
		{"l.csv r.csv -o gone/out.csv", exitFailed, "cannot be written"},
		{"latin.csv r.csv --on id", exitFailed, "windows-1252  1,café"},
		{"late.csv r.csv --on id --split-size 4", exitFailed, "late.csv, line 4"},
		{"late.csv r.csv --on id --split-size 4 -o old.csv --report new.json", exitFailed, "late.csv, line 4"},
		{"late.csv r.csv --on id --format hadoop -o parts", exitFailed, "late.csv, line 4"},
	} {
		t.Run(c.line, func(t *testing.T) {
			got := joinLine(t, Host{}, c.line)
			if got.want(t, c.status, c.words); got.stdout != "" {
				t.Errorf("printed %q", got.stdout)
			}
			wantFolder(t, files)
		})
	}
}

func TestEveryOutput(t *testing.T) {
	files := map[string]string{"l.csv": orders + "4,a,b\n", "r.csv": people, "out.csv": "old"}
	inFolder(t, files)
	joinLine(t, Host{}, "l.csv r.csv -o out.csv --bad-rows skip --left-skipped bad.csv --left-unmatched lu.csv --right-unmatched ru.tsv --save-recipe recipe").
		want(t, exitDone, "l.csv: 2 rows, 1 matched, 1 unmatched")
	maps.Copy(files, map[string]string{"out.csv": joined, "bad.csv": "4,a,b\n", "lu.csv": "id,item\n2,jam\n", "ru.tsv": "id\tname\n3\tCy\n", "recipe": contentOf(t, "recipe")})
	wantFolder(t, files)
	if got := joinLine(t, Host{}, "l.csv r.csv --recipe recipe --how inner -q"); got.stdout != "id,item,name\n1,tea,Ann\n" || strings.Count(got.stderr, "\n") != 1 {
		t.Errorf("with the recipe: %+v", got)
	}
}

func TestFoldersPatternsAndStandardInput(t *testing.T) {
	inFolder(t, map[string]string{"r.csv": people, "in/part-0": "id,item\n1,tea", "in/part-1": "", "in/part-2": "ID;Item\n2;jam\n", "in/_SUCCESS": "x", "in/.crc": "x",
		"in/Desktop.ini": "x", "in/~$part-0.xlsx": "x", "in/part-0~": orders, "in/$RECYCLE.BIN/old": "x"})
	for _, left := range []string{"in", "in/part-*", "-"} {
		if got := joinLine(t, Host{Stdin: strings.NewReader(orders)}, left+" r.csv --on id"); got.stdout != joined {
			t.Errorf("%s: %+v", left, got)
		}
	}
}

func TestWhatAWorkbookCutsIsSaidAndCanBeHadWhole(t *testing.T) {
	unmatched := "id,name\n3," + strings.Repeat("x", 40_000) + "\n"
	inFolder(t, map[string]string{"l.csv": orders, "r.csv": unmatched})
	joinLine(t, Host{}, "l.csv r.csv --on id -q -o out.xlsx --with-report --report report.json --right-unmatched whole.csv").
		want(t, exitDone, "--right-unmatched")
	if !strings.Contains(contentOf(t, "report.json"), "1 cell cut") || contentOf(t, "whole.csv") != unmatched {
		t.Errorf("the report lacks the warning, or the cell is not whole: %s", contentOf(t, "report.json"))
	}
}

func TestHintsNameTheirFlags(t *testing.T) {
	inFolder(t, map[string]string{"l.csv": "ref,who\n001,Ann\n003,Cy\n", "r.csv": people})
	for _, words := range []string{"Try --keys number", `"001"  ~  "1"`, "Nothing matched", "Try --on who=name"} {
		joinLine(t, Host{}, "l.csv r.csv --on ref=id").want(t, exitDone, words)
	}
}

// spilling has tables whose result does not fit the smallest memory budget.
var spilling = map[string]string{"l.csv": orders + strings.Repeat("1,a rather long item\n", 50_000), "r.csv": people}

func TestClosedPipeEndsQuietly(t *testing.T) {
	inFolder(t, spilling)
	reader, writer, err := os.Pipe()
	if err != nil || reader.Close() != nil {
		t.Fatal("no pipe:", err)
	}
	defer writer.Close()
	if got := joinLine(t, Host{Stdout: writer}, "l.csv r.csv --on id --memory 1MB"); got != (outcome{status: exitClosedPipe}) {
		t.Errorf("got %+v", got)
	}
	wantFolder(t, spilling)
}

// stuckPipe interrupts the command at its first use, and never answers.
type stuckPipe struct {
	interrupt func()
	released  <-chan struct{}
}

func (p stuckPipe) Read(b []byte) (int, error) { return p.Write(b) }

func (p stuckPipe) Write([]byte) (int, error) {
	p.interrupt()
	<-p.released
	return 0, io.ErrClosedPipe
}

func TestInterruptionLeavesNothing(t *testing.T) {
	inFolder(t, spilling)
	for _, line := range []string{"- r.csv -o out.csv", "l.csv r.csv --report report.json", "l.csv r.csv -o out.csv --report -"} {
		ctx, interrupt := context.WithCancel(t.Context())
		pipe := stuckPipe{interrupt, t.Context().Done()}
		invoke(ctx, Host{Stdin: pipe, Stdout: pipe}, strings.Fields("join --on id --memory 1MB "+line)...).want(t, exitInterrupted, "interrupted")
		wantFolder(t, spilling)
	}
}

func TestOnlyAWorkbookTakesTheReport(t *testing.T) {
	files := map[string]string{"l.csv": orders, "r.csv": people}
	inFolder(t, files)
	for _, output := range []string{"", "-o out.csv", "-o out.xlsx --format parquet", "then r.csv --on id -o out.json"} {
		joinLine(t, Host{}, "l.csv r.csv --on id --with-report "+output).want(t, exitUsage, "only a workbook has sheets")
	}
	wantFolder(t, files)
	joinLine(t, Host{}, "l.csv r.csv --on id --with-report -o out.xlsx --save-recipe recipe").want(t, exitDone, "Wrote")
	joinLine(t, Host{}, "l.csv r.csv --recipe recipe").want(t, exitUsage, "--with-report=false")
	joinLine(t, Host{}, "l.csv r.csv --recipe recipe --with-report=false").wantResult(t, joined)
}

func TestUnmatchedAndSkippedRowsFollowTheFormat(t *testing.T) {
	const guarded = "\ufeffid,item\r\n2,'=jam\r\n"
	for _, c := range []struct{ flags, file, want string }{
		{"--format excel-csv --left-unmatched u.csv", "u.csv", guarded},
		{"--format excel-csv --left-unmatched u", "u", guarded},
		{"--format excel-csv --left-unmatched u.tsv", "u.tsv", "id\titem\n2\t=jam\n"},
		{"--format excel-csv --left-skipped s.csv", "s.csv", "\ufeff4,'@a,b\r\n"},
		{"--format jsonl --left-unmatched u.txt", "u.txt", `{"id":"2","item":"=jam"}` + "\n"},
		{"--format parquet --left-unmatched u.csv", "u.csv", "id,item\n2,=jam\n"},
		{"--format parquet --left-skipped s", "s", "PAR1"},
		{"--format xlsx --left-unmatched u", "u", "PK"},
		{"--format hadoop --left-unmatched u", "u/part-r-00000", "2\t=jam\n"},
		{"--format hadoop --left-skipped s", "s/part-r-00000", "4\t@a,b\n"},
		{"--left-unmatched u.xlsx", "u.xlsx", "PK"},
		{"--left-skipped s.tsv", "s.tsv", "4\t@a\tb\n"},
		{"--left-skipped s.txt", "s.txt", "4;@a;b\n"},
	} {
		t.Run(c.flags, func(t *testing.T) {
			inFolder(t, map[string]string{"l.csv": "id;item\n1;tea\n2;=jam\n4;@a;b\n", "r.csv": people})
			joinLine(t, Host{}, "l.csv r.csv --on id --bad-rows skip --strategy reduce --reducers 1 -o out "+c.flags).
				want(t, exitDone, "Wrote")
			if got := contentOf(t, c.file); !strings.HasPrefix(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestUnmatchedRowsThatHadoopCannotHoldHaveAWayOn(t *testing.T) {
	files := map[string]string{"l.csv": "id,item\n1,tea\n2,\"j\nam\"\n", "r.csv": people}
	inFolder(t, files)
	const line = "l.csv r.csv --on id --how inner --format hadoop -o parts --left-unmatched "
	joinLine(t, Host{}, line+"strays").want(t, exitFailed, `end the name "strays" in .csv`)
	wantFolder(t, files)
	joinLine(t, Host{}, line+"-").wantResult(t, "id,item\n2,\"j\nam\"\n")
}
