//go:build linux

package main

import (
	_ "embed"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/pyspark"
)

//go:embed spark.py
var timeOnSpark []byte

// spark times the generated job beside the join that a Spark user would write.
func (b *bench) spark(t tables) {
	const target = 2
	dir := b.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	b.timed(path("job.py"), browser.Command(), "spark", t.left, t.right, "--on", "key", "-o", path("job.py"))
	b.must(os.WriteFile(path("rounds.py"), timeOnSpark, 0o666))
	b.submit(dir, "rounds.py", strconv.Itoa(*rounds), "job.py", t.left, t.right, "job", "plain", "times.json")
	noted, err := os.ReadFile(path("times.json"))
	b.must(err)
	var turns [][2]float64
	b.must(json.Unmarshal(noted, &turns))
	var job, plain []float64
	for _, turn := range turns {
		job, plain = append(job, turn[0]), append(plain, turn[1])
	}

	for _, parts := range []string{"job", "plain"} {
		b.join(t, path("joined.csv"))
		b.stack(path(parts), path("stacked.csv"))
		b.agree(t.files, path("joined.csv"), path("stacked.csv"))
	}
	// The right table is broadcast, so each part is from a task that read a piece of the left file.
	parts, err := filepath.Glob(path("job/part-*"))
	b.must(err)
	ratio := median(job) / median(plain)
	b.note(b.describe(t.files)+", Spark: the generated job, and a plain join", "%.1f s, %.1f s (%.1f×, %s)", median(job), median(plain), ratio, verdict(ratio <= target))
	b.note(t.Name+", Spark: tasks that read the left file", "%d (%s)", len(parts), verdict(len(parts) > 1))
}

// submit runs a script on two executor processes.
func (b *bench) submit(dir string, script ...string) {
	spark, err := pyspark.Find(*sparkPrefix)
	b.must(err)
	command := exec.Command(spark.Program("spark-submit"), append([]string{"--master", pyspark.TwoExecutors, "--conf", "spark.ui.enabled=false"}, script...)...)
	command.Dir, command.Env = dir, append(os.Environ(), spark.Env(dir)...)
	if log, err := command.CombinedOutput(); err != nil {
		b.Fatalf("spark-submit: %v\n%s", err, log)
	}
}

// stack writes a folder's parts as one file, by an anti join with no rows.
func (b *bench) stack(folder, file string) {
	nothing := filepath.Join(b.dir, "nothing.csv")
	b.must(os.WriteFile(nothing, []byte("key\n"), 0o666))
	b.timed(file, browser.Command(), "join", folder, nothing, "--on", "key", "--how", "anti", "-o", file)
}
