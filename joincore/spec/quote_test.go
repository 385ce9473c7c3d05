package spec

import "testing"

func TestWindowsQuotes(t *testing.T) {
	for word, want := range map[string]string{
		`C:\data\a.csv`: `C:\data\a.csv`,
		"--left-sep":    "--left-sep",
		"Ann's R&D.csv": `"Ann's R&D.csv"`,
		";":             `";"`,
		"number,date":   `"number,date"`,
		"-1.5":          `"-1.5"`,
		"Price ($) 5%":  `"Price ($) 5%"`,
		"$id’s":         `'$id’’s'`,
		"%PATH%":        `'%PATH%'`,
		`5" 'disk'`:     `'5" ''disk'''`,
		`my data\`:      `'my data\'`,
	} {
		if got := WindowsQuote(word); got != want {
			t.Errorf("%s is quoted as %s, want %s", word, got, want)
		}
	}
}

func TestWindowsCommandLine(t *testing.T) {
	options := Options{On: []KeyPair{{"Order id", "id"}}, Null: new("")}
	const want = `mrjoin join "my orders.csv" ./-r.csv --on "Order id=id" --null= -o out.csv`
	if got := options.ChainCommandLine(WindowsQuote, "out.csv", "my orders.csv", "-r.csv"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
