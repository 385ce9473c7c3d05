//go:build linux

package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"mrjoin/e2e/internal/browser"
)

//go:embed polars_job.py
var polarsJob string

// timed runs a command that writes output, and returns its time and its peak resident bytes.
func (b *bench) timed(output, name string, args ...string) (time.Duration, int64) {
	_ = os.Remove(output)
	command := exec.Command(name, args...)
	began := time.Now()
	if said, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", name, err, said)
	}
	return time.Since(began), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
}

// selfTimed is for a command that prints its own seconds.
func (b *bench) selfTimed(output, name string, args ...string) time.Duration {
	_ = os.Remove(output)
	command := exec.Command(name, args...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	b.must(err)
	took, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	b.must(err)
	return time.Duration(took * float64(time.Second))
}

func (b *bench) inPolars(output, expression string) time.Duration {
	return b.selfTimed(output, *python, "-c", polarsJob, expression, output)
}

func (b *bench) inDuckDB(output, query string) time.Duration {
	took, _ := b.timed(output, *duckCLI, "-c", "SET autoinstall_known_extensions=false; SET preserve_insertion_order=false; "+query)
	return took
}

// join runs the command on the workload, and returns its time and its peak resident bytes.
func (b *bench) join(t tables, output string, flags ...string) (time.Duration, int64) {
	return b.timed(output, browser.Command(), append([]string{"join", t.left, t.right, "--on", "key", "-o", output}, flags...)...)
}

func (b *bench) compareCommand(t tables) {
	ours, theirs, ofPolars := filepath.Join(b.dir, "joined.csv"), filepath.Join(b.dir, "out.csv"), filepath.Join(b.dir, "polars.csv")
	var peak int64
	join := func(flags ...string) func() time.Duration {
		return func() (took time.Duration) {
			took, peak = b.join(t, ours, flags...)
			return took
		}
	}
	times := medians(join(), func() time.Duration { return b.inDuckDB(theirs, query(b.dir)) }, func() time.Duration {
		return b.inPolars(ofPolars, fmt.Sprintf("text(%q).join(text(%q), on='key', how='left')", t.left, t.right))
	})
	outputSize := b.size(ours)
	b.agree(t.files, ours, theirs, ofPolars)
	b.compare(b.describe(t.files)+", command", times[0], min(times[1], times[2]), targets[t.Name].command)
	b.note(t.Name+", command: DuckDB, and Polars", "%s, %s", seconds(times[1]), seconds(times[2]))

	more := medians(func() time.Duration { return b.onlyReadAndWrite(t, theirs, outputSize) }, join("--memory", "64MB"))
	b.must(t.Check(ours))
	b.note(t.Name+", command: only reading and writing the same bytes, on one core", "%s", seconds(more[0]))
	b.note(t.Name+", command with `--memory 64MB`: time and peak memory", "%s, %d MB", seconds(more[1]), peak>>20)
}

func (b *bench) onlyReadAndWrite(t tables, output string, size int64) time.Duration {
	_ = os.Remove(output)
	began, buffer := time.Now(), make([]byte, 256<<10)
	for _, path := range []string{t.left, t.right} {
		in, err := os.Open(path)
		b.must(err)
		_, err = io.CopyBuffer(struct{ io.Writer }{io.Discard}, struct{ io.Reader }{in}, buffer)
		b.must(cmp.Or(err, in.Close()))
	}
	out, err := os.Create(output)
	for ; err == nil && size > 0; size -= int64(len(buffer)) {
		_, err = out.Write(buffer)
	}
	b.must(cmp.Or(err, out.Close()))
	return time.Since(began)
}
