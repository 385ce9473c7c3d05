package cli

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type outcome struct {
	status         int
	stdout, stderr string
}

// invoke runs a command line in this process, and catches the output that host has no place for.
func invoke(ctx context.Context, host Host, args ...string) outcome {
	var stdout, stderr strings.Builder
	if host.Stderr = &stderr; host.Stdout == nil {
		host.Stdout = &stdout
	}
	status := Run(ctx, args, host)
	return outcome{status, stdout.String(), stderr.String()}
}

func (o outcome) want(t *testing.T, status int, words string) {
	t.Helper()
	if o.status != status || !strings.Contains(o.stderr, words) {
		t.Errorf("exit %d: %s\nwant %d with %q", o.status, o.stderr, status, words)
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// inFolder moves to a new folder with these files, which is also TMPDIR.
func inFolder(t *testing.T, files map[string]string) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("TMPDIR", dir)
	for path, text := range files {
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // The write reports a failure.
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// wantFolder demands exactly these files, and no folder without one.
func wantFolder(t *testing.T, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if members, _ := os.ReadDir(path); entry.Type().IsRegular() {
			got[path] = contentOf(t, path)
		} else if entry.IsDir() && len(members) == 0 {
			got[path] = "an empty folder"
		}
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %.200q, %v\nwant %.200q", got, err, want)
	}
}
