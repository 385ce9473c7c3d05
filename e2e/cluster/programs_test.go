//go:build cluster

package cluster

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"mrjoin/e2e/internal/pyspark"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// execute runs a program in dir. Its error holds the end of what the program said.
func execute(t *testing.T, dir string, env []string, program string, args ...string) (string, error) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	var stderr bytes.Buffer
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), env...), &stderr
	stdout, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s%s", filepath.Base(program), err, stderr.Bytes()[max(stderr.Len()-8000, 0):], stdout)
	}
	return string(stdout), err
}

func mrjoinProgram() string {
	return must(filepath.Abs(cmp.Or(os.Getenv("MRJOIN"), "../../dist/mrjoin")))
}

func mrjoin(t *testing.T, dir string, args ...string) string {
	t.Helper()
	stdout, err := execute(t, dir, nil, mrjoinProgram(), args...)
	if err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return stdout
}

type installation struct{ pyspark.Installation }

func findSpark(t *testing.T) installation {
	t.Helper()
	found, err := pyspark.Find(os.Getenv("SPARK_PREFIX"))
	if err != nil {
		t.Fatalf("SPARK_PREFIX: %v. Run make test-cluster, which installs it.", err)
	}
	return installation{found}
}

func (in installation) run(t *testing.T, dir, program string, args ...string) error {
	t.Helper()
	_, err := execute(t, dir, in.Env(t.TempDir()), in.Program(program), args...)
	return err
}

// python returns what a script prints.
func (in installation) python(t *testing.T, dir string, script ...string) string {
	t.Helper()
	printed, err := execute(t, dir, nil, in.Program("python"), script...)
	if err != nil {
		t.Fatal(err)
	}
	return printed
}

// submit runs a script on two executor processes. The script may follow further flags of spark-submit.
func (in installation) submit(t *testing.T, dir string, script ...string) error {
	t.Helper()
	args := []string{"--master", pyspark.TwoExecutors}
	for _, setting := range []string{
		"spark.ui.enabled=false",
		"spark.log.level=WARN",
		"spark.task.maxFailures=1",
		"spark.sql.shuffle.partitions=2",
		"spark.locality.wait=0",
		// Small files too are read in pieces.
		"spark.sql.files.maxPartitionBytes=8k",
		// Noting where each expression was made takes longer than a short job.
		"spark.python.sql.dataFrameDebugging.enabled=false",
		// Short jobs end before compiling pays off.
		"spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
		"spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m",
	} {
		args = append(args, "--conf", setting)
	}
	return in.run(t, dir, "spark-submit", append(args, script...)...)
}

// files maps paths to contents.
type files map[string]string

func (f files) write(t *testing.T, dir string) {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// readFolder returns the files that match a pattern, by name.
func readFolder(dir, pattern string) files {
	found := files{}
	for _, path := range must(filepath.Glob(filepath.Join(dir, pattern))) {
		found[filepath.Base(path)] = string(must(os.ReadFile(path)))
	}
	return found
}
