package engine_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

func (r *rig) readOn(key, text string, reading spec.Reading) (csv string, notes, warnings []string, err error) {
	r.t.Helper()
	result, err := r.Run(r.t.Context(), r.job(text, "k\n", spec.Options{On: []spec.KeyPair{{Left: key, Right: "k"}}, How: spec.AntiJoin, Left: reading}))
	if err != nil {
		return "", nil, nil, err
	}
	return r.export(result, spec.CSV), result.Report.Notes, result.Report.Warnings, nil
}

const (
	numbered = "ref,town,total\n1,Ulm,10\n2,Hof,20\n"
	// wordy has nothing that tells its header from its rows.
	wordy = "Person,Town,Team\nAnn,Oslo,North\nBo,Rome,South\n"
)

func TestTitlesAreSkippedAndShown(t *testing.T) {
	for _, c := range []struct {
		titles, table, key string
		// inDoubt asks for a warning, and not only a note.
		inDoubt bool
	}{
		{titles: "Sales\n", table: numbered},
		{titles: "Sales,,\n", table: numbered, inDoubt: true},
		{titles: "Sales,,\n", table: numbered, key: "ref"},
		{titles: "Acme,,\nP&L,,\n2025,,\nEUR,,\n,,\n", table: numbered, inDoubt: true},
		{titles: "Acme Ltd\nSales by town\nMarch\n\n", table: numbered},
		{titles: "# -----\n# example.com\n# Visits, by town, by day\n# 20240101-20240131\n# -----\n\n", table: numbered},
		{titles: "From:,2025-01-01\nTo:,2025-01-31\nBy:,Ann\nFor:,Bo\n", table: numbered},
		{titles: "Account: 123\nOwner: Ann\nBank: Giro\nCurrency: EUR\n", table: wordy},
		{titles: "Sales\n\n", table: "ref,town,total\n", key: "ref"},
		{titles: "Sales by month\n\n", table: "Town,2025-01,2025-02\nUlm,1,2\n", inDoubt: true},
		{titles: "Staff\n", table: wordy},
		{titles: "Staff,,\n,,\n", table: wordy},
		{titles: "Staff in 2025,,\n", table: wordy},
		{titles: "Staff,,\n", table: wordy, key: "town"},
		{titles: "Report,Sales,\nPeriod,March 2025,\n", table: numbered, inDoubt: true},
		{titles: "Account,DE12 3456\nOwner,Ann Lee\nFrom,2025-01-01\nCurrency,EUR\n\n", table: numbered, inDoubt: true},
		{titles: "Report,Sales\nPeriod,March\n\n", table: "ref,town\n1,Ulm\n", key: "ref", inDoubt: true},
		{titles: "Owner,Ann\nBank,Giro\nKind,Savings\n\n", table: numbered, key: "ref", inDoubt: true},
	} {
		for _, separator := range []string{",", ";", "\t"} {
			// Only a comma before a space is prose.
			saved := strings.NewReplacer(", ", ", ", ",", separator).Replace(c.titles + c.table)
			got, notes, warnings, err := newRig(t).readOn(cmp.Or(c.key, "1"), saved, spec.Reading{})
			said := strings.Join(slices.Concat(notes, warnings), "\n")
			firstWord := strings.FieldsFunc(c.titles, func(r rune) bool { return strings.ContainsRune(", \n", r) })[0]
			if err != nil || got != c.table || !strings.Contains(said, `taken for a title: "`+firstWord) || (warnings != nil) != c.inDoubt {
				t.Errorf("%q: got %q, %v, with the notes %q and the warnings %q", saved, got, err, notes, warnings)
			}
		}
	}
}

func TestDataIsNeverTakenForATitle(t *testing.T) {
	for text, asks := range map[string]string{
		"id,,\nC1,Ann,North\nC2,Bo,South\n":                                 "",
		"id,,\n1,Ann,North\n2,Bo,South\n":                                   "",
		"who,,\nAnn,Oslo,North\nBo,Rome,North\n":                            "",
		"id,,\nAnn,Oslo,North\nBo,Rome,South\n":                             "",
		"Who:,Town:\n,,\nAnn,Oslo\nBo,Rome\n":                               "",
		"Student,,\nAnn,absent,absent\nBo,12,14\n":                          "",
		"Budget 2025,,\nItem,2025-01-01,2025-02-01\nRent,1,2\n":             "line 2 could be one too",
		"#,who,town\n1,Ann,Oslo\n":                                          "",
		"# who,town\nAnn,Oslo\nBo,Rome\n":                                   "",
		"Staff,,\n" + wordy:                                                 "line 2 could be one too. If your table starts there, skip 1 line",
		"who,age,\nAnn,7,\nBo,9,\n,,\n" + numbered:                          "line 5 could be one too",
		"who,age\nAnn,7\nBo,9\n\n" + numbered:                               "If line 5 is the header of the table that you want, skip the 4 lines above it",
		"id,name\n1,Ann\n\n" + numbered:                                     "If line 4 is the header",
		"Person,Town\nAnn,Oslo\nBo,Rome\n\n" + numbered:                     "If line 5 is the header",
		"fruit\napple\npear\nplum\n\n" + numbered:                           "line 6: this row has 3 cells",
		"id,who,team\nC1,Ann,N\nC2,Bo,N\n\nC3,Smith, Jo,S\nC4,Di,S\n":       "line 5: this row has 4 cells",
		"Who,Team\nAnn,North\n\nSmith,Jo,South\n":                           "line 4: this row has 3 cells",
		"Who,Team\nAnn,North\n\nSmith,Jo,South\nDi,South\n":                 "line 4: this row has 3 cells",
		"who\nSmith, Jo\nLee, Al\n":                                         "line 2: this row has 2 cells",
		"\"who\",\"town\"\n\"a\",\"Ann\",\"Oslo\"\n\"b\",\"Bo\",\"Rome\"\n": "row names",
	} {
		got, notes, warnings, err := newRig(t).readOn("1", text, spec.Reading{})
		said := strings.Join(warnings, "\n")
		if err != nil {
			said = err.Error()
		} else if got != strings.ReplaceAll(text, "\n,,\n", "\n") {
			t.Errorf("%q: got %q", text, got)
		}
		if notes != nil || !strings.Contains(said, asks) || strings.Contains(said, "taken for a title") {
			t.Errorf("%q: the notes are %q, and it says %q", text, notes, said)
		}
	}
}

func TestTheAdviceOnAHeaderWorks(t *testing.T) {
	r := newRig(t)
	result := r.run(r.job("Staff,,\n"+wordy, "k\n", spec.Options{}))
	if flag := spec.Flags(result.Report.Remedies[0]); flag != "--left-skip 1" {
		t.Fatalf("the advice is %q", flag)
	}
	if got, said := r.reread("Staff,,\n"+wordy, spec.Reading{Skip: new(1)}); got != wordy || said != "" {
		t.Errorf("got %q, saying %q", got, said)
	}
	_, _, _, err := r.readOn("1", "a,b\nr1,1,2\nr2,3,4\n", spec.Reading{})
	if failure := fault.From(err); failure.Kind == fault.BadRow || failure.Flag != "" {
		t.Errorf("setting every row aside is offered: %v", err)
	}
}

// Whatever is done to the rows below it, a header that names its columns is never skipped unseen.
func TestNoDamagedTableLosesItsTopInSilence(t *testing.T) {
	columns := [][]string{{"id", "1", "2", "3", "4"}, {"Who", "Ann", "Bo Ek", "Cy", "Di"}, {"Ref", "C1", "C2", "C3", "C4"},
		{"town", "Oslo", "New York", "", "Rome"}, {"Note", "", "", "late", ""}, {"Team", "north", "south", "east", "west"}}
	for seed := range uint64(600) {
		s := &sample{Rand: rand.New(rand.NewPCG(seed, 3))}
		picked := s.Perm(len(columns))[:2+s.IntN(3)]
		var rows []string
		for row := range 2 + s.IntN(4) {
			var cells []string
			for _, column := range picked {
				cells = append(cells, columns[column][row])
			}
			if row > 0 && s.IntN(3) == 0 {
				cells = append(cells, pick(s, "extra", " Jo", "7", "more,cells"))
			}
			rows = append(rows, strings.Join(cells, ",")+pick(s, "\n", "\n", "\n\n"))
		}
		text := strings.Join(rows, "")
		got, _, warnings, err := newRig(t).readOn("1", text, spec.Reading{})
		warned := slices.ContainsFunc(warnings, func(warning string) bool { return strings.Contains(warning, "taken for a title") })
		if header, _, _ := strings.Cut(text, "\n"); err == nil && !strings.HasPrefix(got, header) && !warned {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}

func TestADescriptionTellsOfDoubtfulTitlesToo(t *testing.T) {
	r := newRig(t)
	notes := must(r.Describe(t.Context(), r.job("Report,Sales,\nPeriod,March 2025,\n"+numbered, "k\n", spec.Options{})))(t).Notes
	if len(notes) != 1 || !strings.Contains(notes[0], `taken for a title: "Report,Sales"`) {
		t.Errorf("the notes are %q", notes)
	}
}
