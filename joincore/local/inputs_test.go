//go:build unix

package local_test

import (
	"os"
	"slices"
	"syscall"
	"testing"
	"testing/fstest"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/local"
)

// inFolderWith moves to a new folder that has these files.
func inFolderWith(t *testing.T, paths ...string) *local.Machine {
	files := fstest.MapFS{}
	for _, path := range paths {
		files[path] = &fstest.MapFile{Data: []byte("id\n1\n")}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	machine := local.New(0)
	t.Cleanup(func() { _ = machine.Close() })
	return machine
}

func TestAFolderTakesInItsSubfoldersAndAPatternDoesNot(t *testing.T) {
	machine := inFolderWith(t, "_in/b.csv", "_in/a/z.csv", "_in/a.csv", "_in/a/Thumbs.db", "_in/a/.git/config", "_in/_temporary/part-0")
	for path, want := range map[string][]string{"_in": {"_in/a.csv", "_in/a/z.csv", "_in/b.csv"}, "_in/*.csv": {"_in/a.csv", "_in/b.csv"}} {
		table, err := machine.Open(t.Context(), path)
		var got []string
		for _, file := range table.Files {
			got = append(got, file.Name)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q (%v), want %q", path, got, err, want)
		}
	}
	if !machine.IsInput("_in/a/z.csv") {
		t.Error("an output could overwrite a subfolder's file")
	}
}

func TestWhatIsNoPlainFileIsRefusedAtAnyDepth(t *testing.T) {
	const odd = "in/sub/odd"
	for name, create := range map[string]func() error{
		"a link in a circle": func() error { return os.Symlink("..", odd) },
		"a device":           func() error { return os.Symlink(os.DevNull, odd) },
		"a pipe":             func() error { return syscall.Mkfifo(odd, 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			machine := inFolderWith(t, "in/sub/a.csv")
			if err := create(); err != nil {
				t.Fatal(err)
			}
			if _, err := machine.Open(t.Context(), "in"); err == nil || fault.From(err).File != odd {
				t.Errorf("got %v", err)
			}
		})
	}
}
