package engine_test

import (
	"archive/zip"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Each column's cells share a mark. Keys repeat and one salary is no number, so that warnings quote them.
const (
	staff = "id,name,salary,team\nid-1,name-a,77001,team-x\nid-2,name-b,77002,team-y\nid-3,name-c,77003,team-z\n" +
		"id-3,name-d,\"77004 \"\"77005\"\" 77006\",team-z\n"
	desks     = "id,desk,pin\nid-1,desk-a,88001\nid-1,desk-b,88002\nid-9,desk-c,88003\n"
	teams     = "team,floor\nteam-x,floor-a\nteam-q,floor-b\n"
	laterPay  = "id,name,salary,bonus\nid-1,name-a,77011,99001\nid-2,name-e,77002,99002\nid-8,name-f,77018,99003\n"
	deskMarks = "desk- 8800"
)

// unzipped returns all the files of an archive as one text.
func unzipped(t *testing.T, file string) string {
	t.Helper()
	archive := must(zip.NewReader(strings.NewReader(file), int64(len(file))))(t)
	var text strings.Builder
	for _, member := range archive.File {
		text.Write(must(fs.ReadFile(archive, member.Name))(t))
	}
	return text.String()
}

func sheetNames(t *testing.T, book string) string {
	t.Helper()
	var names []string
	for _, match := range regexp.MustCompile(`<sheet name="([^"]*)"`).FindAllStringSubmatch(unzipped(t, book), -1) {
		names = append(names, match[1])
	}
	return strings.Join(names, ", ")
}

func (r *rig) saved(result *engine.Result, output engine.Output) string {
	r.t.Helper()
	var text strings.Builder
	if err := result.Save(&text, output); err != nil {
		r.t.Fatal(err)
	}
	return text.String()
}

func TestAWorkbookHoldsTheReportOnlyOnRequest(t *testing.T) {
	r := newRig(t)
	const all = "Result, Unmatched left, Unmatched right, Summary"
	plain := r.run(r.chain("on:id", staff, desks))
	reported := r.run(r.chain("on:id with-report:true", staff, desks))
	picked := must(reported.Unmatched(t.Context(), spec.Left))(t)
	for _, c := range []struct{ name, book, want string }{
		{"by default", r.export(plain, spec.XLSX), "Result"},
		{"by the option", r.export(reported, spec.XLSX), all},
		{"after the run", r.saved(plain, must(plain.ExportWithReport(t.Context(), nil))(t)[0]), all},
		{"of picked rows", r.export(picked, spec.XLSX), "Result"},
	} {
		if got := sheetNames(t, c.book); got != c.want {
			t.Errorf("%s, the sheets are %s", c.name, got)
		}
	}
	if got, _ := r.reread(r.export(reported, spec.XLSX), spec.Reading{Sheet: "Summary"}); !strings.Contains(got, `""id-1"" is on 2 rows`) {
		t.Errorf("with nothing left out, the summary is %q", got)
	}
}

func TestNoOutputHasAColumnThatWasLeftOut(t *testing.T) {
	for _, c := range []struct {
		choices string
		tables  []string
		keep    []int
		// absent has the marks of the columns that are left out, and unmatched the first lines of some sheets.
		absent    string
		unmatched map[string]string
	}{
		{"on:id select:left.id,right.desk", []string{staff, desks}, nil, "name- 7700 salary team- 8800",
			map[string]string{"left": "id\nid-2\n", "right": "id,desk\nid-9,desk-c\n"}},
		{"on:id keep:name,desk", []string{staff, desks}, nil, "id- 7700 team- 8800",
			map[string]string{"left": "name\nname-b\n", "right": "desk\ndesk-c\n"}},
		{"on:id select:right.id,right.desk", []string{staff, desks}, nil, "id-2 id-3 name- 7700", map[string]string{"right": "id,desk\n"}},
		{"on:id how:full", []string{staff, desks}, []int{4, 0}, "name- 7700 team- 8800",
			map[string]string{"left": "id\n", "right": "id,desk\n"}},
		{"on:id where:salary=77001 sort:salary keep:name", []string{staff, desks}, nil, "id- 7700 " + deskMarks, nil},
		{"on:id where:salary>77001 keep:name", []string{staff, desks}, nil, "id- 7700 " + deskMarks, nil},
		{"on:id sort:salary keep:name", []string{staff, desks}, nil, "id- 7700 " + deskMarks, nil},
		{"on:id how:inner group-by:team total:sum:salary total:distinct:pin", []string{staff, desks}, nil, "id- name- 7700 " + deskMarks,
			map[string]string{"left": "team\nteam-y\n"}},
		{"on:id how:inner total:max:salary", []string{staff, desks}, nil, "id- name- 77002 77003 team- " + deskMarks, nil},
		{"on:id how:semi", []string{staff, desks}, nil, deskMarks, map[string]string{"right": "id\nid-9\n"}},
		{"on:id how:anti select:left.name", []string{staff, desks}, nil, "id- 7700 " + deskMarks, nil},
		{"on:id status:found then on:team keep:name,found,floor", []string{staff, desks, teams}, nil, "id- 7700 team- " + deskMarks,
			map[string]string{"step 1 left": "name\n", "step 2 left": "name,found\nname-b,left_only\n", "step 2 right": "floor\nfloor-b\n"}},
		{"on:id group-by:team total:count then on:team", []string{staff, desks, teams}, nil, "id- name- 7700 " + deskMarks,
			map[string]string{"step 1 left": "team\n", "step 2 left": "team,count\n", "step 2 right": "team,floor\n"}},
		{"on:id how:compare keep:change,id,name,name_right", []string{staff, laterPay}, nil, "770 salary team 9900 bonus",
			map[string]string{"right": "id,name\nid-8,name-f\n"}},
		{"nearest:salary=pin left-where:team=team-x direction:before keep:name,desk", []string{staff, desks}, nil, "7700 8800 team-", nil},
		{"left-combine:both=id,name on:both=id keep:id,desk", []string{staff, desks}, nil, "name- id-9",
			map[string]string{"right": "desk\n"}},
		{"left-combine:both=id,name on:both=id", []string{staff, desks}, nil, "", map[string]string{"right": "id,desk,pin\n"}},
	} {
		t.Run(c.choices, func(t *testing.T) {
			r := newRig(t)
			result := r.run(r.chain(c.choices+" with-report:true", c.tables...))
			book := r.export(result, spec.XLSX, c.keep...)
			parts := must(result.Export(t.Context(), spec.Hadoop, c.keep))(t)
			parquet, _ := r.reread(r.export(result, spec.Parquet, c.keep...), spec.Reading{})
			texts := map[spec.Format]string{spec.XLSX: unzipped(t, book), spec.Parquet: parquet,
				spec.Hadoop: unzipped(t, r.saved(result, must(result.Zip(t.Context(), parts))(t)))}
			for _, name := range spec.Choices["format"] {
				format := spec.Format(name)
				text := texts[format] + r.export(result, format, c.keep...)
				for mark := range strings.FieldsSeq(c.absent) {
					if at := strings.Index(text, mark); at >= 0 {
						t.Errorf("%s has %q: %q", format, mark, text[max(at-80, 0):at+len(mark)])
					}
				}
			}
			for whose, want := range c.unmatched {
				if got, _ := r.reread(book, spec.Reading{Sheet: "Unmatched " + whose, Skip: new(0)}); !strings.HasPrefix(got, want) {
					t.Errorf("the unmatched %s rows are %q, want %q", whose, got, want)
				}
			}
		})
	}
}

func TestASummarySaysWhatItWithholds(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:id where:name=name-a where:salary=77001 keep:name with-report:true", staff, desks))
	book := r.export(result, spec.XLSX)
	if got := sheetNames(t, book); got != "Result, Unmatched left, Summary" {
		t.Errorf("the sheets are %s", got)
	}
	summary, _ := r.reread(book, spec.Reading{Sheet: "Summary"})
	for _, want := range []string{`""name"" is ""name-a"" and ""salary"" is ""…""`, `keys repeat in right.csv: ""…"" is on 2 rows`,
		"The unmatched right rows have no sheet"} {
		if !strings.Contains(summary, want) {
			t.Errorf("the summary lacks %s: %s", want, summary)
		}
	}
	if !strings.Contains(result.Report.Warnings[0], "id-1") || result.Report.Steps[0].Where.Tests[1].Value != "77001" {
		t.Errorf("the result's own report was changed: %+v", result.Report)
	}
}

func TestARedactedWarningIsStillASentence(t *testing.T) {
	const pay = "id,name,salary\nid-1,name-a,77001\nid-2,name-b,77002\nid-3,name-c,"
	const because = `, for holding other text than amounts, such as "…".`
	const withheld = "One warning is not given here, as it may quote a column that was left out."
	for _, c := range []struct{ choices, cell, want string }{
		{"where:salary>77001", "secret", `failed the test that "salary" is above "…"` + because},
		{"left-where:salary<77002", "secret", `failed the test that "…" is below "…"` + because},
		{"where:salary=77009 where:name=secret", "1", `There is no row of the join where "salary" is "…" and "name" is "…".`},
		{"sort:salary", "secret", `"…" is no amount, so the whole column "…" was sorted as text.`},
		{"where:salary>77001", `"a"" secret ""b"`, withheld},
		{"sort:salary", `"5"" secret"`, withheld},
	} {
		r := newRig(t)
		result := r.run(r.chain("on:id keep:name with-report:true "+c.choices, pay+c.cell+"\n", "id\nid-1\n"))
		summary, _ := r.reread(r.export(result, spec.XLSX), spec.Reading{Sheet: "Summary"})
		_, warnings, _ := strings.Cut(strings.ReplaceAll(summary, `""`, `"`), "Warning")
		if !strings.Contains(warnings, c.want) || strings.Contains(warnings, "secret") || strings.Contains(summary, "7700") {
			t.Errorf("with %s and %s, the summary is %s", c.choices, c.cell, summary)
		}
	}
}
