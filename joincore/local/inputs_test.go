//go:build unix

package local_test

import (
	"os"
	"slices"
	"strings"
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

func TestAPatternPassesOverLitterThatItDoesNotSpellOut(t *testing.T) {
	machine := inFolderWith(t, "t/2025/a.csv", "t/2025/_b.csv", "t/_old/a.csv", "t/.cache/a.csv", "t/_day=1/a.csv", "u/z.csv", "u/a/b/c.csv", "u/a/d.txt", "u/a/_old/e.csv", "u/a/b/c.csv.bak")
	for pattern, want := range map[string]string{
		"t/*/*.csv":     "t/2025/a.csv t/_day=1/a.csv | t/.cache/ t/2025/_b.csv t/_old/",
		"./t/*/a.csv":   "t/2025/a.csv t/_day=1/a.csv | t/.cache/ t/_old/",
		"u/**/*.csv":    "u/a/b/c.csv u/z.csv | u/a/_old/",
		"u/**":          "u/a/b/c.csv u/a/d.txt u/z.csv | u/a/_old/ u/a/b/c.csv.bak",
		"t/_old/*.csv":  "t/_old/a.csv | ",
		"t/_o*/*.csv":   "t/_old/a.csv | ",
		"t/2025/_*.csv": "t/2025/_b.csv | ",
		"t":             "t/2025/a.csv t/_day=1/a.csv | t/.cache/ t/2025/_b.csv t/_old/",
	} {
		table, err := machine.Open(t.Context(), pattern)
		var names []string
		for _, file := range table.Files {
			names = append(names, file.Name)
		}
		if got := strings.Join(names, " ") + " | " + strings.Join(table.LeftOut, " "); err != nil || got != want {
			t.Errorf("%s gives %q (%v), want %q", pattern, got, err, want)
		}
	}
}

func TestPartsOfATableThatKeepsOldRowsAreRefusedFromBelowToo(t *testing.T) {
	for mark, kind := range map[string]string{
		"_delta_log/0.json": "a Delta table", ".hoodie/hoodie.properties": "a Hudi table", "metadata/v1.metadata.json": "an Iceberg table",
	} {
		t.Run(kind, func(t *testing.T) {
			machine := inFolderWith(t, "lake/t/"+mark, "lake/t/data/day=1/0.parquet", "lake/t/exports/a.csv")
			if err := os.Symlink("lake/t/data", "link"); err != nil {
				t.Fatal(err)
			}
			for _, path := range []string{"lake", "lake/t", "lake/t/data", "lake/t/data/day=1", "lake/t/data/*/*.parquet", "lake/t/*", "link"} {
				if _, err := machine.Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), kind) {
					t.Errorf("%s gives %v", path, err)
				}
			}
			for _, path := range []string{"lake/t/data/day=1/0.parquet", "lake/t/exports"} {
				if _, err := machine.Open(t.Context(), path); err != nil {
					t.Errorf("%s gives %v", path, err)
				}
			}
		})
	}
	machine := inFolderWith(t, "t/data/0.parquet", "t/metadata/sales.metadata.json", "t/metadata/schema.json")
	if _, err := machine.Open(t.Context(), "t/data"); err != nil {
		t.Errorf("an ordinary folder gives %v", err)
	}
}
