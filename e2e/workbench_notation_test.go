//go:build !wasm

package e2e

import (
	"testing"

	"mrjoin/e2e/internal/browser"
)

func TestAnAnswerOnDatesHoldsForItsTableUntilThatIsReplaced(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"visits.csv": "day,who\n03/02/2025,Ann\n", "june.csv": "day,who\n03/02/2025,Bo\n",
		"rates.csv": "day,rate\n2025-02-01,february\n2025-03-01,march\n"})
	w.load("visits.csv", "rates.csv")
	w.selectNamed("How the columns match", "takes the row in force since")
	failsWith(t, w.Page, "03/02/2025")
	w.Click("#failure .remedies button")
	w.wantSteps("Read visits.csv day first")
	w.wantFromCommand("visits-joined.csv", "day,who,day_right,rate\n03/02/2025,Ann,2025-02-01,february\n")

	w.show("Tables")
	w.WaitText(browser.ID("left-preview")+" summary", "day first")
	w.Set(browser.ID("left-zone"), "If 03/02/2025 is unclear", "Month first")
	w.wantSteps("Read visits.csv month first")
	w.joinsTo("day,who,day_right,rate\n03/02/2025,Ann,2025-03-01,march\n")

	w.show("Tables")
	w.put("left", "june.csv")
	w.wantSteps()
	failsWith(t, w.Page, "03/02/2025")
}

func TestTheDistanceOfTimesHasUnitsAndThatOfAddressesNone(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"calls.csv": "at,who\n09:04,Ann\n10:30,Bo\n", "shifts.csv": "at,desk\n09:00,A\n10:00,B\n",
		"hits.csv": "ip,page\n10.0.0.10,a\n10.0.0.99,b\n", "hosts.csv": "ip,host\n10.0.0.9,nine\n"})
	w.load("calls.csv", "shifts.csv")
	w.selectNamed("How the columns match", "is nearest to")
	w.Set(".reach", "Within", "5")
	w.WaitText(browser.ID("steps"), "within 5 minutes")
	w.joinsTo("at,who,at_right,desk\n09:04,Ann,09:00,A\n10:30,Bo,,\n")
	w.show("Tables")
	w.selectNamed("Unit of time", "milliseconds")
	w.WaitText(browser.ID("steps"), "within 5 milliseconds")

	w.Press("Start afresh")
	w.load("hits.csv", "hosts.csv")
	w.selectNamed("How the columns match", "is at or above the highest")
	w.Set(".reach", "Within", "5")
	w.WaitText(".distance", "addresses")
	w.joinsTo("ip,page,ip_right,host\n10.0.0.10,a,10.0.0.9,nine\n10.0.0.99,b,,\n")
}

func TestAnAnswerOnOneFilesDatesHoldsForThatFile(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"visits/de.csv": "day;who\n20.02.2025;Ann\n", "visits/us.csv": "day,who\n03/02/2025,Bo\n",
		"rates.csv": "day,rate\n2025-02-01,february\n2025-03-01,march\n"})
	w.Drop(browser.ID("left-zone"), w.path("visits"))
	w.WaitText(browser.ID("left-files"), "us.csv")
	w.put("right", "rates.csv")
	w.Wait(browser.ID("run"))
	w.selectNamed("How the columns match", "takes the row in force since")
	failsWith(t, w.Page, "us.csv")
	w.Press("Month first")
	w.wantSteps("Read us.csv month first")
	w.wantFromCommand("visits-joined.csv", "day,who,day_right,rate\n20.02.2025,Ann,2025-02-01,february\n03/02/2025,Bo,2025-03-01,march\n")

	w.show("Tables")
	w.WaitText(browser.ID("left-files"), "month first")
	w.clickNamed("Remove: Read us.csv month first")
	failsWith(t, w.Page, "us.csv")
}

func TestAQuestionInvitesOnlyItsAnswers(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"sales/de.csv": "sku;day\nA;01.03.2025\n", "sales/us.csv": "sku,day\nB,03/02/2025\n",
		"products.csv": "sku,kind\nA,tea\nB,coffee\n"})
	w.Drop(browser.ID("left-zone"), w.path("sales"))
	w.WaitText(browser.ID("left-files"), "us.csv")
	w.put("right", "products.csv")
	w.Join()
	w.filter("day", "is above", "2025-01-01")
	w.WaitText("#failure.asking", "Day first, or month first?")
	if w.Has(".floating") || !w.Has(browser.ID("run")+":disabled") {
		t.Error("the page invites a join that can only ask again")
	}
	w.Click("#failure .remedies button")
	w.WaitText(browser.ID("steps"), "Read de.csv day first")
}

func TestAWorkbooksWarningIsAnsweredByAButton(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"products.csv": "sku,kind\nA,tea\n",
		"sales.csv": "sku,day,qty,sum\nA,01/03/2025,\"1,500\",\"1,200\"\n"})
	w.load("sales.csv", "products.csv")
	w.Join()
	w.SaveAs("xlsx")
	warnings := browser.ID("download-warnings")
	w.WaitText(warnings, `"qty", "sum" as text, because amounts in sales.csv`)
	w.Click(warnings + " .remedies button")
	w.wantSteps("Read sales.csv day first")
	w.waitGone(warnings)
}
