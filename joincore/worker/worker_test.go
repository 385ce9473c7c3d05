package worker_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// The workers for workbooks, Parquet and Starlark are built without the engine, and still get every kind of task.
func TestAWorkerLinksEveryPackageThatDefinesAnOperation(t *testing.T) {
	listed, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	linked := strings.Fields(string(listed))
	sources, definers := os.DirFS(".."), 0
	err = fs.WalkDir(sources, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(sources, name)
		if !bytes.Contains(source, []byte("task.Define")) {
			return err
		}
		definers++
		if !slices.Contains(linked, path.Join("mrjoin/joincore", path.Dir(name))) {
			t.Errorf("a worker lacks the operations of %s", name)
		}
		return err
	})
	if err != nil || definers == 0 {
		t.Fatalf("%d files define operations: %v", definers, err)
	}
}
