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
		err = fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, stderr.Bytes()[max(stderr.Len()-8000, 0):])
	}
	return string(stdout), err
}

func mrjoin(t *testing.T, dir string, args ...string) string {
	t.Helper()
	stdout, err := execute(t, dir, nil, must(filepath.Abs(cmp.Or(os.Getenv("MRJOIN"), "../../dist/mrjoin"))), args...)
	if err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return stdout
}

// installation is conda-forge's pyspark and openjdk. Spark's jars hold Hadoop.
type installation struct{ prefix, home string }

func findSpark(t *testing.T) installation {
	t.Helper()
	prefix := os.Getenv("SPARK_PREFIX")
	homes := must(filepath.Glob(filepath.Join(prefix, "lib/python3.*/site-packages/pyspark")))
	if prefix == "" || len(homes) == 0 {
		t.Fatalf("SPARK_PREFIX (%q) holds no pyspark. Run make test-cluster, which installs it.", prefix)
	}
	return installation{prefix, must(filepath.EvalSymlinks(homes[0]))}
}

func (in installation) run(t *testing.T, dir, program string, args ...string) error {
	t.Helper()
	bin := filepath.Join(in.prefix, "bin")
	_, err := execute(t, dir, []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"JAVA_HOME=" + filepath.Join(in.prefix, "lib/jvm"),
		"PYSPARK_PYTHON=" + filepath.Join(bin, "python"),
		"SPARK_HOME=" + in.home,
		"SPARK_SCALA_VERSION=2.13",
		"SPARK_LOCAL_IP=127.0.0.1",
		"SPARK_LOCAL_DIRS=" + t.TempDir(),
		"LC_ALL=C.UTF-8",
	}, filepath.Join(bin, program), args...)
	return err
}

// submit runs a script on two executor processes.
func (in installation) submit(t *testing.T, dir string, script ...string) error {
	t.Helper()
	args := []string{"--master", "local-cluster[2,1,1024]"}
	for _, setting := range []string{
		"spark.ui.enabled=false",
		"spark.log.level=WARN",
		"spark.task.maxFailures=1",
		"spark.sql.shuffle.partitions=2",
		"spark.locality.wait=0",
		// Short jobs end before the optimising compiler pays off.
		"spark.driver.extraJavaOptions=-XX:TieredStopAtLevel=1",
		"spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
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
