//go:build !wasm

package e2e

import (
	"testing"

	"mrjoin/e2e/internal/browser"
)

func TestAHiddenColumnReachesNoDownloadUnasked(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"staff.csv": "name,salary,dept\nAl,700,d1\nBo,800,d9\n", "depts.csv": "dept,floor\nd1,1st\n",
		"next.csv": "name,Salary (GBP),dept\nAl,750,d1\n"})
	w.load("staff.csv", "depts.csv")
	w.Join()
	w.fromMenu("salary", "Hide")
	w.clickNamed("Unmatched left: 1")
	w.WaitText(browser.ID("hidden-columns"), `"salary"`)
	why := notIn("d9", "depts.csv")
	w.wantGrid("name,dept,reason\nBo,d9," + why + "\n")
	wantFile(t, w.Save("download-unmatched"), "name,dept,reason\nBo,d9,"+asCell(why)+"\n")
	w.Press("Show hidden columns")
	w.wantGrid("name,salary,dept,reason\nBo,800,d9," + why + "\n")

	w.show("Tables")
	w.put("left", "next.csv")
	w.WaitText(browser.ID("withheld"), `"Salary (GBP)"`)
	w.joinsTo("name,dept,floor\nAl,d1,1st\n")
	w.Press("Show the new columns")
	w.wantResult("name,Salary (GBP),dept,floor\nAl,750,d1,1st\n")
}
