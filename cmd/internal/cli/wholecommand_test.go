package cli

import (
	"regexp"
	"strings"
	"testing"
)

var printedCommand = regexp.MustCompile(`(?m)(?:Try|Run|run) mrjoin (.+)$`)

func TestThePrintedCommandAddsItsStep(t *testing.T) {
	inFolder(t, map[string]string{
		"actuals.csv": "account,month\nRent,Jan\nFuel,Feb\n", "budget.csv": "account,Jan,Feb\nRent,100,110\nFuel,50,55\n",
		"sales.csv": "item,currency\nTea,USD\nJam,JPY\n", "rates.csv": "day,USD,JPY\n2025-01-02,1.04,163.2\n",
		"people.csv": "mail\nann@a.org\nbo@b.org\n", "firms.csv": "domain,firm\na.org,A\nb.org,B\n", "none.csv": "id\n",
		"bank.csv": "Paid out;Paid in\n50,00;\n;50,00\n", "ledger.csv": "ref,amount\nL1,-50\nL2,50\n"})
	invoke(t.Context(), Host{}, strings.Fields("join people.csv firms.csv --on mail=domain --save-recipe r.json")...).want(t, 0, "Hint:")
	const firms = "mail,mail part,firm\nann@a.org,a.org,A\nbo@b.org,b.org,B\n"
	for line, want := range map[string]string{
		"actuals.csv budget.csv": "account,month,value\nRent,Jan,100\nFuel,Feb,55\n",
		"sales.csv rates.csv":    "item,currency,day,value\nTea,USD,2025-01-02,1.04\nJam,JPY,2025-01-02,163.2\n",

		"people.csv firms.csv --on mail=domain":                                 firms,
		"people.csv none.csv --on 1 --how anti then firms.csv --on mail=domain": firms,
		"firms.csv people.csv --recipe r.json":                                  firms,

		"bank.csv ledger.csv --left-combine sum=1,2 --on sum=amount --keys amount --keep ref": "ref\nL1\nL2\n",
	} {
		said := invoke(t.Context(), Host{}, strings.Fields("join "+line)...).stderr
		advice := printedCommand.FindStringSubmatch(said)
		if advice == nil || !strings.Contains(said, "Then 2 left rows would match.") {
			t.Errorf("%s says: %s", line, said)
			continue
		}
		if got := invoke(t.Context(), Host{}, shellWords(t, advice[1])...); got.stdout != want {
			t.Errorf("%s gives %q, want %q: %s", advice[1], got.stdout, want, got.stderr)
		}
	}
}
