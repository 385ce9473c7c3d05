package engine_test

import (
	"path/filepath"
	"slices"
	"testing"

	"mrjoin/joincore/engine"
)

func TestAFoldersMembersAreInTheOrderOfTheirPathsWithoutLitter(t *testing.T) {
	found := []string{"b.csv", "a/z.csv", "a/Thumbs.db", "a.csv", "_temporary/0/part-0", "a/.git/config", "a/deep/c.csv", "_SUCCESS"}
	want := []string{"a.csv", "a/deep/c.csv", "a/z.csv", "b.csv"}
	if got := engine.FolderMembers(found, func(path string) string { return path }); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyATableWithSubfoldersGetsTheNote(t *testing.T) {
	for _, c := range []struct {
		name  string
		files []string
		want  string
	}{
		{"in/a.csv", []string{"in/a.csv"}, ""},
		{"in/*.csv", []string{"in/a.csv", "in/b.csv"}, ""},
		{"./in/", []string{"in/a.csv", "in/b.csv"}, ""},
		{"in", []string{"in/a.csv", "added.csv"}, ""},
		{"in", []string{"in/old/a.csv"}, `in includes 1 file from 1 subfolder: "old".`},
		{".", []string{"a.csv", "new/b.csv", "old/b.csv", "old/c.csv"}, `. includes 3 files from 2 subfolders: "new", "old".`},
	} {
		table := engine.Table{Name: c.name}
		for _, name := range c.files {
			table.Files = append(table.Files, engine.File{Name: filepath.FromSlash(name)})
		}
		if got := table.SubfolderNote(); got != c.want {
			t.Errorf("%s with %q: got %q, want %q", c.name, c.files, got, c.want)
		}
	}
}
