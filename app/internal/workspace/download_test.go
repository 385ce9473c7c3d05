package workspace_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

func TestAResultIsUnsavedUntilAllOfItIsDownloaded(t *testing.T) {
	r := joinedRig(t, orders, people)
	r.Outcome.Grid.Search("ROME")
	r.DownloadShown()
	if r.Finish(); string(r.Downloads["left-joined-found.csv"]) != innerJoin || !r.HasUnsavedWork() {
		t.Fatalf("unsaved: %v, and the files are %q", r.HasUnsavedWork(), r.Downloads)
	}
	if r.wantShown(leftJoin); r.HasUnsavedWork() {
		t.Error("it is unsaved after its download")
	}
}

func TestHadoopPartsHaveTheRowsThatAFilterKept(t *testing.T) {
	r := newRig(t, orders, people)
	r.openRecipe(`{"mrjoin_recipe": 2, "where": [{"column": "city", "is": "=", "value": ""}], "reducers": 1}`)
	r.wantResult("order,who,city\no2,zed,\n")
	r.Download(spec.Hadoop)
	r.Finish()
	data := r.Downloads["left-joined.zip"]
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
	r.DownloadSpark()
	if r.Finish(); r.Failure == nil || r.Downloads["job.py"] != nil {
		t.Error("it was saved without its similar keys")
	}
	r.openRecipe(salesByCity)
	r.DownloadSpark()
	if r.Finish(); !strings.Contains(string(r.Downloads["job.py"]), `totals=[("sum_amount", "sum", "amount")]`) {
		t.Errorf("the job lacks its totals: %v", r.Failure)
	}
}

func TestASparkJobWritesTheRecipesFormatIfItCan(t *testing.T) {
	for format, want := range map[string]string{"parquet": ".write.parquet(", "xlsx": ".write.csv("} {
		r := newRig(t, sales, people)
		r.openRecipe(`{"mrjoin_recipe": 5, "on": [{"left": "who", "right": "name"}], "format": "` + format + `"}`)
		r.DownloadSpark()
		if r.Finish(); !strings.Contains(string(r.Downloads["job.py"]), want) {
			t.Errorf("for %s, the job lacks %s: %v", format, want, r.Failure)
		}
	}
}

func TestAWorkbookThatCutsACellSaysSo(t *testing.T) {
	r := joinedRig(t, orders, people+"cy,"+strings.Repeat("x", 40_000)+"\n")
	r.Choose(0, func(o *spec.Options) { o.WithReport = true })
	r.Finish()
	r.Download(spec.XLSX)
	if r.Finish(); len(r.Outcome.DownloadWarnings) != 1 || r.Downloads["left-joined.xlsx"] == nil {
		t.Errorf("the warnings are %q, and the failure is %v", r.Outcome.DownloadWarnings, r.Failure)
	}
}
