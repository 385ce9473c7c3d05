package engine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/litter"
)

// IsPartOfTable reports whether a file or subfolder of this name belongs to its folder's table. As in Hadoop,
// one whose name starts with "_" or "." does not. Nor does what systems and editors leave, such as Thumbs.db.
func IsPartOfTable(name string) bool { return name != "" && !litter.Is(name) }

// FolderMembers takes the files found in a folder, at any depth, and returns those that make its table, in
// the order in which they are stacked. pathOf gives a file's path below the folder, with slashes.
func FolderMembers[F any](found []F, pathOf func(F) string) []F {
	isLeftOut := func(name string) bool { return !IsPartOfTable(name) }
	members := slices.DeleteFunc(slices.Clone(found), func(file F) bool {
		return slices.ContainsFunc(strings.Split(pathOf(file), "/"), isLeftOut)
	})
	slices.SortStableFunc(members, func(a, b F) int { return strings.Compare(pathOf(a), pathOf(b)) })
	return members
}

// SubfolderNote says which folders below its own a table has files from, as
// a forgotten one adds rows that nobody expects. It is "" if there are none.
func (t Table) SubfolderNote() string {
	// The table's name is that of a folder, or of a file or a pattern in one.
	own := []string{".", filepath.Clean(t.Name), filepath.Dir(t.Name)}
	var folders []string
	for _, file := range t.Files {
		if folder := filepath.Dir(file.Name); !slices.Contains(own, folder) {
			folders = append(folders, folder)
		}
	}
	files := len(folders)
	if files == 0 {
		return ""
	}
	slices.Sort(folders)
	folders = slices.Compact(folders)
	// A long path is clipped at its end, so what all of them share goes.
	for i, folder := range folders {
		folders[i] = strings.TrimPrefix(folder, filepath.Clean(t.Name)+string(filepath.Separator))
	}
	return fmt.Sprintf("%s includes %s from %s: %s.", t.Name, human.Count(files, "file"), human.Count(len(folders), "subfolder"), human.List(folders))
}
