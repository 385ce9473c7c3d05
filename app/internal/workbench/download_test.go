package workbench_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/runner"
	"mrjoin/joincore/engine"
	_ "mrjoin/joincore/spark"
	"mrjoin/joincore/spec"
)

func TestAResultIsUnsavedUntilAllOfItIsDownloaded(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.Runs.Outcome.Grid.Search("ROME")
	r.saveShown("")
	if r.Finish(); string(r.files["left-joined-found.csv"]) != innerJoin || !r.HasUnsavedWork() {
		t.Fatalf("unsaved: %v, and the files are %q", r.HasUnsavedWork(), r.files)
	}
	if r.wantShown(leftJoin); r.HasUnsavedWork() {
		t.Error("it is unsaved after its download")
	}
}

func TestHadoopPartsHaveTheRowsThatAFilterKept(t *testing.T) {
	r := newRig(t, orders, people)
	r.openRecipe(`{"mrjoin_recipe": 2, "where": [{"column": "city", "is": "=", "value": ""}], "reducers": 1}`)
	r.wantResult("order,who,city\no2,zed,\n")
	r.save(spec.Hadoop)
	r.Finish()
	data := r.files["left-joined.zip"]
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err, r.Failure)
	}
	if part, err := fs.ReadFile(archive, "part-r-00000"); string(part) != "o2\tzed,\n" {
		t.Errorf("the part is %q (%v)", part, err)
	}
}

func TestASparkJobIsSavedWholeOrNotAtAll(t *testing.T) {
	r := newRig(t, sales, people)
	r.openRecipe(`{"mrjoin_recipe": 4, "similar": [{"left": "who", "right": "name"}]}`)
	r.Downloads.Spark(r.Plan)
	if r.Finish(); r.Failure == nil || r.files["job.py"] != nil {
		t.Error("it was saved without its similar keys")
	}
	r.openRecipe(salesByCity)
	r.Downloads.Spark(r.Plan)
	if r.Finish(); !strings.Contains(string(r.files["job.py"]), `totals=[("sum_amount", "sum", "amount")]`) {
		t.Errorf("the job lacks its totals: %v", r.Failure)
	}
}

func TestASparkJobWritesTheRecipesFormatIfItCan(t *testing.T) {
	for format, want := range map[string]string{"parquet": ".write.parquet(", "xlsx": ".write.csv("} {
		r := newRig(t, sales, people)
		r.openRecipe(`{"mrjoin_recipe": 5, "on": [{"left": "who", "right": "name"}], "format": "` + format + `"}`)
		r.Downloads.Spark(r.Plan)
		if r.Finish(); !strings.Contains(string(r.files["job.py"]), want) {
			t.Errorf("for %s, the job lacks %s: %v", format, want, r.Failure)
		}
	}
}

func TestAWorkbookThatCutsACellSaysSo(t *testing.T) {
	r := joinedRig(t, orders, people+"cy,"+strings.Repeat("x", 40_000)+"\n")
	r.setWithReport(true)
	r.save(spec.XLSX)
	if r.Finish(); len(r.Runs.Outcome.DownloadWarnings) != 1 || r.files["left-joined.xlsx"] == nil {
		t.Errorf("the warnings are %q, and the failure is %v", r.Runs.Outcome.DownloadWarnings, r.Failure)
	}
}

// hasSheet reports whether the downloaded workbook has a sheet of that name.
func (r *rig) hasSheet(name string) bool {
	r.t.Helper()
	data := r.files["left-joined.xlsx"]
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		r.t.Fatal(err, r.Failure)
	}
	listing, err := fs.ReadFile(archive, "xl/workbook.xml")
	if err != nil {
		r.t.Fatal(err)
	}
	return bytes.Contains(listing, []byte(`name="`+name+`"`))
}

func TestTheOwnWorkbookIsChosenWithoutAnotherJoin(t *testing.T) {
	r := joinedRig(t, orders, people)
	joined := r.Runs.Outcome
	r.setWithReport(true)
	r.Change(func(d *document.Document) { d.SetIntoWorkbook(true) })
	if r.Finish(); r.Runs.Outcome != joined || !r.HasResult() {
		t.Fatal("it joined again")
	}
	r.wantLines("Write the added columns into a copy of the workbook")
	if command := r.command(); !strings.HasSuffix(command, "--into-workbook -o left-joined.xlsx") || strings.Contains(command, "report") {
		t.Errorf("the command is %s", command)
	}
}

func TestTheReportIsChosenWithoutAnotherJoin(t *testing.T) {
	r := joinedRig(t, orders, people)
	joined := r.Runs.Outcome
	for _, on := range []bool{true, false, true} {
		r.setWithReport(on)
		r.save(spec.XLSX)
		if r.Finish(); r.Runs.Outcome != joined || r.hasSheet("Summary") != on {
			t.Fatalf("with the report %v, it joined again or the sheets are wrong", on)
		}
	}
	r.wantLines("In a workbook, add the unmatched rows and a summary")
	r.wantShown(leftJoin)
	if command := r.command(); !strings.HasSuffix(command, "--with-report --reasons -o left-joined.xlsx") {
		t.Errorf("the command is %s", command)
	}
	r.save(spec.Hadoop)
	r.Downloads.Spark(r.Plan)
	r.Downloads.Recipe(r.Plan)
	if r.Finish(); r.files["left-joined.zip"] == nil || r.files["job.py"] == nil {
		t.Errorf("the choice is in the way of other files: %v", r.Failure)
	}

	next := newRig(t, orders, people)
	next.openRecipe(string(r.files["mrjoin-recipe.json"]))
	next.join()
	next.Change(next.firstLine().Remove)
	next.save(spec.XLSX)
	if next.Finish(); next.hasSheet("Summary") {
		t.Error("the report outlasts its line")
	}
}

func TestACSVWithAFormulaWaitsForTheUsersWord(t *testing.T) {
	r := joinedRig(t, orders, "name,city\nal,=Rome\nbo,@Oslo\n")
	for format, want := range map[spec.Format]string{
		spec.ExcelCSV: "\ufefforder,who,city\r\no1,al,'=Rome\r\no2,zed,\r\n",
		spec.CSV:      "order,who,city\no1,al,=Rome\no2,zed,\n",
	} {
		clear(r.files)
		if got := r.download(); got != "" || r.Downloads.Hazard == nil || r.Downloads.Hazard.Text != "=Rome" {
			t.Fatalf("saved %q, and the hazard is %+v", got, r.Downloads.Hazard)
		}
		r.Downloads.AnswerHazard(format)
		if r.Finish(); string(r.files["left-joined.csv"]) != want || r.Downloads.Hazard != nil {
			t.Errorf("as %s, got %q", format, r.files)
		}
	}
	r.hide("city")
	r.wantShown("order,who\no1,al\no2,zed\n")

	r.Pick(runner.Count{Join: r.joinAt(0).ID, Side: spec.Right, Among: engine.Explained})
	r.Finish()
	r.Runs.Outcome.Picked.Reveal(true)
	r.saveShown("")
	r.Finish()
	r.Runs.Outcome.Unpick()
	r.Downloads.AnswerHazard(spec.ExcelCSV)
	if r.Finish(); string(r.files["right-unmatched.csv"]) != "\ufeffname,city,reason\r\nbo,'@Oslo,"+notIn("bo", "left.csv")+"\r\n" {
		t.Errorf("the files are %q, and the failure is %v", r.files, r.Failure)
	}
}

func TestADownloadThatIsGivenUpLeavesNothing(t *testing.T) {
	r := newRig(t, orders, "name,city\nal,=Rome\n")
	before := r.blobs()
	r.join()
	r.download()
	if r.Downloads.DropHazard(); !r.HasUnsavedWork() || len(r.files) > 0 {
		t.Errorf("it counts as saved, or the files are %q", r.files)
	}
	r.Change((*document.Document).Reset)
	if r.Finish(); r.blobs() > before {
		t.Errorf("%d blobs are left, of %d", r.blobs(), before)
	}
}

func TestUnmatchedAndSkippedRowsFollowARecipesFormat(t *testing.T) {
	r := newRig(t, orders+"o3,al,=extra\n", people)
	r.openRecipe(`{"mrjoin_recipe": 1, "on": [{"left": "who", "right": "name"}], "bad_rows": "skip", "format": "excel-csv"}`)
	r.join()
	r.Downloads.SetAside(r.Plan, r.Runs.Outcome, 0, spec.Left)
	r.Pick(runner.Count{Join: r.joinAt(0).ID, Side: spec.Right, Among: engine.Explained})
	r.Finish()
	r.saveShown("")
	r.saveShown(spec.TSV)
	r.Finish()
	for name, want := range map[string]string{"left-skipped.csv": "\ufeffo3,al,'=extra\r\n",
		"right-unmatched.csv": "\ufeffname,city,reason\r\nbo,Oslo," + notIn("bo", "left.csv") + "\r\n",
		"right-unmatched.tsv": "name\tcity\treason\nbo\tOslo\t" + notIn("bo", "left.csv") + "\n"} {
		if got := string(r.files[name]); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
}
