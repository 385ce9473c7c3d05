//go:build !wasm

package e2e

import (
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func TestAMendedFileOfTheSameNameIsReadAfresh(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"ids.csv": "id\n1\n",
		"names.csv": "id,name\n1,M\xfcller\n", "mended/names.csv": "id,name\n1,Müller\n",
		"films.csv": "id,title\n1,\"Weird Al\n", "mended/films.csv": "id,title\n\"1\",\"Weird, Al\"\n"})
	w.put("left", "ids.csv")
	for _, c := range []struct {
		name, file    string
		answer        func()
		step          string
		before, after string
	}{
		{"an encoding", "names.csv", func() { w.Press("Western") }, "Read names.csv as windows-1252", "id,name\n1,Müller\n", "id,name\n1,Müller\n"},
		{"quotes as text", "films.csv", func() { w.Press("Read its quotes as text") }, "Read films.csv with quotes as text",
			"id,title\n1,\"\"\"Weird Al\"\n", "id,title\n1,\"Weird, Al\"\n"},
	} {
		t.Log(c.name)
		w.put("right", c.file)
		c.answer()
		w.wantSteps(c.step)
		w.joinsTo(c.before)
		w.put("right", "mended/"+c.file)
		w.wantSteps()
		w.joinsTo(c.after)
	}
}

func TestAnEncodingThatIsAnsweredForOneMonthHoldsForThatFile(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"months/1.csv": "id,name\n1,Müller\n", "months/2.csv": "id,name\n2,K\xf6hler\n",
		"months/3.csv": "id,name\n3,Jäger\n", "towns.csv": "id,town\n1,Ulm\n2,Hof\n3,Aue\n"})
	w.Drop(browser.ID("left-zone"), w.path("months"))
	w.WaitText(browser.ID("left-files"), "3.csv")
	w.put("right", "towns.csv")
	failsWith(t, w.Page, "2.csv")
	w.Press("Western")
	w.wantSteps("Read 2.csv as windows-1252")
	w.Join()
	w.wantFromCommand("months-joined.csv", "id,name,town\n1,Müller,Ulm\n2,Köhler,Hof\n3,Jäger,Aue\n")
}

func TestBadRowsAreSetAsideWhateverTheOtherTableIs(t *testing.T) {
	t.Parallel()
	files := map[string]string{"ragged.csv": "id,v\n1,a\n2,b,c\n3,d\n4,e\n", "good.csv": "id,w\n1,Müller\n", "western.csv": "id,w\n1,M\xfcller\n"}
	const want = "id,v,w\n1,a,Müller\n3,d,\n4,e,\n"
	leftError, rightError := browser.ID("left-zone")+" "+browser.ID("error"), browser.ID("right-zone")+" "+browser.ID("error")
	setAside := func(w *workbench) {
		w.t.Helper()
		w.WaitText(leftError, "ragged.csv, line 3")
		w.Press("Set such rows aside")
		w.wantSteps("Set rows with too many cells aside")
		w.waitGone(leftError)
	}
	t.Run("missing", func(t *testing.T) {
		w := openWorkbench(t, files)
		w.put("left", "ragged.csv")
		setAside(w)
		w.put("right", "good.csv")
		w.joinsTo(want)
		wantIn(t, contentOf(t, w.Download(func() { w.clickNamed("Save the left rows set aside: 1") })), "2,b,c")
	})
	t.Run("unreadable", func(t *testing.T) {
		w := openWorkbench(t, files)
		w.put("left", "ragged.csv")
		w.put("right", "western.csv")
		w.WaitText(rightError, "western.csv, line 2")
		setAside(w)
		// The advice joins, and the run's failure takes the place of the preview's.
		w.WaitText("#failure", "western.csv, line 2")
		w.Press("Western")
		w.joinsTo(want)
	})
}

func TestAnEmptySheetGetsAMessageAfterAResult(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"ids.csv": "id\n1\n"})
	w.workbook("book.xlsx", "Names", "id,name,since 1,Ann,2025-01-31", "Blank", "")
	w.load("ids.csv", "book.xlsx")
	w.WaitText(browser.ID("right-preview"), "Dates appear as 2025-01-31")
	if text := w.Text(browser.ID("left-preview")); strings.Contains(text, "ISO") {
		t.Errorf("a CSV file's dates pass unchanged, but its preview says %q", text)
	}
	w.Join()
	w.show("Tables")
	w.Set(browser.ID("right-zone"), "Sheet", "Blank")
	w.WaitText(browser.ID("right-zone")+" "+browser.ID("error"), "Blank")
	w.waitGone(browser.ID("download"))

	w.Set(browser.ID("right-zone"), "Sheet", "Names")
	w.joinsTo("id,name,since\n1,Ann,2025-01-31\n")
}
