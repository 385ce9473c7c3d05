//go:build cluster

package cluster

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func (c sparkCase) args(command string) []string {
	return slices.Concat([]string{command, "left", "right"}, strings.Fields(c.flags), c.more)
}

func (c sparkCase) prepare(t *testing.T, dir string) {
	t.Helper()
	c.sample.write(t, dir)
	mrjoin(t, dir, append(c.args("spark"), "-o", "job.py")...)
	c.real.write(t, dir)
}

// outcome is what testdata/run_jobs.py notes about a job.
type outcome struct{ Failure, Plan string }

func (c sparkCase) check(t *testing.T, dir string) {
	var got outcome
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "outcome.json"))), &got); err != nil {
		t.Fatal(err)
	}
	parts := readFolder(dir, "out/part-*.csv")
	if c.stop != "" {
		if !strings.HasPrefix(got.Failure, "mrjoin: ") || !strings.Contains(got.Failure, c.stop) || len(parts) > 0 {
			t.Fatalf("the job wrote %d parts and said %q, want none and %q", len(parts), got.Failure, c.stop)
		}
		return
	}
	if got.Failure != "" {
		t.Fatal(got.Failure)
	}
	sameTable(t, parts, mrjoin(t, dir, c.args("join")...), !c.headerless)
	if c.join == "" {
		return
	}
	for _, join := range []string{broadcast, shuffled} {
		if strings.Contains(got.Plan, join) != (join == c.join) {
			t.Errorf("want only a %s in the plan:\n%s", c.join, got.Plan)
		}
	}
	// --match first and last shuffle the right table to rank its rows.
	if shuffles := strings.Contains(got.Plan, "hashpartitioning"); !strings.Contains(c.flags, "--match ") && shuffles != (c.join == shuffled) {
		t.Errorf("a %s has shuffle=%t:\n%s", c.join, shuffles, got.Plan)
	}
}

// TestSparkJobs runs all jobs in one application, as starting one takes longer than a job.
func TestSparkJobs(t *testing.T) {
	spark, root := findSpark(t), t.TempDir()
	cases := slices.Concat(joinCases(), readingCases(), stoppingCases())
	var dirs []string
	for i, c := range cases {
		dirs = append(dirs, filepath.Join(root, strconv.Itoa(i)))
		c.prepare(t, dirs[i])
	}
	if err := spark.submit(t, root, append([]string{must(filepath.Abs("testdata/run_jobs.py"))}, dirs...)...); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) { c.check(t, dirs[i]) })
	}
}

func TestSparkSubmitWritesAFolderThatMrjoinReads(t *testing.T) {
	spark, dir, g := findSpark(t), t.TempDir(), newGenerator(3)
	c := sparkCase{flags: "--on id --how full --reducers 3", sample: g.pair(5, g.textKey, g.textKey), real: g.pair(1000, g.textKey, g.textKey)}
	c.prepare(t, dir)
	if err := spark.submit(t, dir, "--conf", "spark.sql.adaptive.enabled=false", "job.py", "left", "right", "out"); err != nil {
		t.Fatal(err)
	}
	want, parts := mrjoin(t, dir, c.args("join")...), readFolder(dir, "out/part-*.csv")
	if len(parts) != 3 {
		t.Errorf("3 reducers wrote %d parts", len(parts))
	}
	sameTable(t, parts, want, true)

	files{"nothing": "id\n"}.write(t, dir)
	readBack := mrjoin(t, dir, "join", "out", "nothing", "--on", "id", "--how", "anti")
	sameTable(t, files{"the folder": readBack}, want, true)
}
