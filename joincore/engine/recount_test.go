package engine_test

import (
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

const (
	budgets  = "dept,budget\nIT,100\nHR,20\nLegal,3\n"
	postings = "dept,month,amount\nIT,Jan,5\nIT,Jan,6\nIT,Feb,7\nHR,Jan,8\nSales,Jan,9\n"
)

func TestATotalSaysThatItCountsARowAgain(t *testing.T) {
	const sums = " total:sum:budget total:sum:amount"
	for _, c := range []struct {
		choices, left, right string
		// says is "" for no warning, and after has the rows once its remedy is taken, if it has one.
		says, after string
	}{
		{"on:dept" + sums, budgets, postings, `"budget" count rows of left.csv more than once`, "123,26"},
		{"on:dept how:inner" + sums, budgets, postings, "more than once", "120,26"},
		{"on:dept how:right" + sums, budgets, postings, "more than once", "120,35"},
		{"on:dept how:full" + sums, budgets, postings, "more than once", "123,35"},
		{"on:dept match:all" + sums, budgets, postings, "more than once", "123,26"},
		{"on:dept" + sums, postings, budgets, `"budget" count rows of right.csv more than once`, "120,35"},
		{"on:dept match:first" + sums, postings, budgets + "IT,1\nIT,2\n", "more than once", "120,35"},
		{"on:1 then alone group-by:dept" + sums, budgets, postings, "more than once", "IT,100,18 HR,20,8 Legal,3,"},
		{"on:dept group-by:month" + sums, budgets, postings, "more than once", "Jan,120,19 Feb,100,7 ,3,"},
		{"on:dept right-where:amount>5 total:mean:budget total:max:amount", budgets, postings, "more than once", "41,8"},
		{"on:dept add:half=budget/2 total:sum:half", budgets, postings, `"half" count`, "61.5"},
		{"on:dept" + sums, budgets + "IT,1000\n", postings, "total right.csv and left.csv by the key", "1123,26"},
		{"on:dept total:sum:budget total:count", budgets, postings, "more than once", ""},
		{"on:dept total:sum:budget total:mean:amount", budgets, postings, "more than once", ""},
		{"on:dept total:sum:2 total:sum:4", budgets, postings, "more than once", ""},
		{"on:dept where:amount>5" + sums, budgets, postings, "may count", ""},
		{"nearest:amount=budget" + sums, postings, budgets, "more than once", ""},

		{"on:dept total:sum:amount total:max:budget total:count", budgets, postings, "", ""},
		{"on:dept match:first" + sums, budgets, postings, "", ""},
		{"on:dept match:once" + sums, postings, budgets, "", ""},
		{"on:dept how:semi total:sum:budget", budgets, postings, "", ""},
		{"on:dept add:share=amount/budget total:sum:share", postings, budgets, "", ""},
		{"on:dept unique:dept then alone total:sum:budget", budgets, postings, "", ""},
	} {
		t.Run(c.choices, func(t *testing.T) {
			r := newRig(t)
			isOnTotals := func(text string) bool { return strings.Contains(text, "The totals of") }
			job := r.chain(c.choices, c.left, c.right)
			told := r.run(job).Report
			at := slices.IndexFunc(told.Warnings, isOnTotals)
			if at < 0 != (c.says == "") || at >= 0 && !strings.Contains(told.Warnings[at], c.says) || told.Remedies[at] == nil != (c.after == "") {
				t.Fatalf("got %q, with %v", told.Warnings, told.Remedies)
			}
			if c.after == "" {
				return
			}
			if err := job.Options.Apply(told.Remedies[at][0]); err != nil {
				t.Fatal(err)
			}
			result := r.run(job)
			got := strings.Join(strings.Fields(r.export(result, spec.CSV))[1:], " ")
			if got != c.after || slices.ContainsFunc(result.Report.Warnings, isOnTotals) {
				t.Errorf("then got %q, want %q, with %q", got, c.after, result.Report.Warnings)
			}
		})
	}
}
