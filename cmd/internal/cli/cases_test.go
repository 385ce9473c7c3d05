package cli

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// acceptanceCase is the case.json in a folder of input files.
type acceptanceCase struct {
	// Command is "join" if it is not given.
	Command string
	Args    []string
	// Rows is the result as CSV, and Parts the lines of each file in Hadoop's format.
	Rows  [][]string
	Parts map[string][]string
	Fails bool
	// Or is the pattern of a refusal that passes in place of Rows.
	Or string
	// Says and Never have patterns for standard error, and Report values of the JSON report.
	Says, Never []string
	Report      map[string]any
}

func (c *acceptanceCase) plans() []string {
	plans := []string{"", "--strategy reduce --mappers 3 --reducers 3 --split-size 16", "--strategy map --mappers 2 --split-size 7"}
	switch {
	case c.Rows == nil || slices.Contains(c.Args, "--strategy"):
		return plans[:1]
	case slices.ContainsFunc([]string{"right", "full", "once", "compare"}, func(word string) bool { return slices.Contains(c.Args, word) }):
		return plans[:2]
	}
	return plans
}

func TestAcceptanceCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*/case.json")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			var c acceptanceCase
			if err := json.Unmarshal([]byte(contentOf(t, path)), &c); err != nil {
				t.Fatal(err)
			}
			t.Chdir(filepath.Dir(path))
			for _, plan := range c.plans() {
				t.Run(plan, func(t *testing.T) { c.run(t, strings.Fields(plan)) })
			}
		})
	}
}

func (c *acceptanceCase) run(t *testing.T, plan []string) {
	scratch := t.TempDir()
	out, report := filepath.Join(scratch, "out"), filepath.Join(scratch, "report.json")
	got := invoke(t.Context(), Host{}, slices.Concat([]string{cmp.Or(c.Command, "join")}, c.Args, plan, []string{"-o", out, "--report", report})...)
	says := func(pattern string) bool { return regexp.MustCompile("(?i)" + pattern).MatchString(got.stderr) }
	if got.status != exitDone && c.Or != "" && says(c.Or) {
		c = &acceptanceCase{Fails: true}
	}
	if (got.status != exitDone) != c.Fails {
		t.Fatalf("exit %d: %s", got.status, got.stderr)
	}
	for _, pattern := range c.Says {
		if !says(pattern) {
			t.Errorf("standard error lacks /%s/: %s", pattern, got.stderr)
		}
	}
	for _, pattern := range c.Never {
		if says(pattern) {
			t.Errorf("standard error has /%s/: %s", pattern, got.stderr)
		}
	}
	if left, _ := os.ReadDir(scratch); c.Fails && len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	if c.Rows != nil {
		if rows, err := csv.NewReader(strings.NewReader(keepCR(contentOf(t, out)))).ReadAll(); err != nil || !reflect.DeepEqual(rows, c.Rows) {
			t.Errorf("got %q, %v, want %q", rows, err, c.Rows)
		}
	}
	if c.Parts != nil {
		c.checkParts(t, out)
	}
	if c.Report != nil {
		var values any
		if err := json.Unmarshal([]byte(contentOf(t, report)), &values); err != nil || !holds(values, c.Report) {
			t.Errorf("the report %v lacks %v", values, c.Report)
		}
	}
}

// keepCR doubles the CR of a CRLF in quotes, as encoding/csv drops one.
func keepCR(text string) string {
	pieces := strings.Split(text, `"`)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = strings.ReplaceAll(pieces[i], "\r\n", "\r\r\n")
	}
	return strings.Join(pieces, `"`)
}

func (c *acceptanceCase) checkParts(t *testing.T, dir string) {
	if files, _ := os.ReadDir(dir); len(files) != len(c.Parts) {
		t.Errorf("got the files %v", files)
	}
	// Hadoop orders a reducer's keys, but promises no order within one key.
	promised := func(name string, lines []string) []string {
		if !strings.HasPrefix(name, "part-r") {
			return lines
		}
		var keys []string
		for _, line := range lines {
			keys = append(keys, strings.Split(line, "\t")[0])
		}
		return append(keys, slices.Sorted(slices.Values(lines))...)
	}
	for name, want := range c.Parts {
		got := strings.Split(contentOf(t, filepath.Join(dir, name)), "\n")
		if !slices.Equal(promised(name, got[:len(got)-1]), promised(name, want)) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func holds(got, want any) bool {
	fields, nested := want.(map[string]any)
	if !nested {
		return reflect.DeepEqual(got, want)
	}
	values, _ := got.(map[string]any)
	for name, field := range fields {
		if !holds(values[name], field) {
			return false
		}
	}
	return true
}
