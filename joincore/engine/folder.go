package engine

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/lake"
	"mrjoin/joincore/internal/format/litter"
)

// IsPartOfTable reports whether a file or subfolder of this name can belong to its folder's table. As in Hadoop, one whose
// name starts with "_" or "." cannot, but for a name=value folder. Nor can what systems and editors leave, such as Thumbs.db.
func IsPartOfTable(name string) bool { return name != "" && !litter.IsFolder(name) }

// FolderMembers takes the files found in a folder, at any depth, and returns those that make its table, in
// the order in which they are stacked. pathOf gives a file's path below the folder, with slashes.
func FolderMembers[F any](found []F, pathOf func(F) string) []F {
	members := slices.DeleteFunc(slices.Clone(found), func(file F) bool { return pathOf(file) == "" || litter.In(pathOf(file)) != "" })
	few.Sort(members, func(a, b F) int { return strings.Compare(pathOf(a), pathOf(b)) })
	return members
}

// FolderLeftOut takes such paths, and returns the files and folders that FolderMembers passes over, for Table.LeftOut.
// A folder that was not looked into is given with a slash at its end.
func FolderLeftOut(paths []string) (leftOut []string) {
	for _, path := range paths {
		if found := litter.In(path); found != "" {
			leftOut = append(leftOut, found)
		}
	}
	slices.Sort(leftOut)
	return slices.Compact(leftOut)
}

// Check refuses the folder of a Delta, Iceberg or Hudi table. A job does so too.
func (t Table) Check() *fault.Error {
	names := slices.Clone(t.LeftOut)
	for _, file := range t.Files {
		names = append(names, file.Name)
	}
	for _, name := range names {
		member := t.MemberName(File{Name: name})
		if kind, folder := lake.Marked(member); kind != nil {
			above := strings.TrimSuffix(path.Clean(filepath.ToSlash(name)), member)
			return kind.Refusal(path.Clean(above + folder)).In(t.Name)
		}
	}
	if err := lake.CheckNames(names[len(t.LeftOut):]); err != nil {
		return err.In(t.Name)
	}
	return nil
}

// hiddenTables lists, by their paths within the table, the files and folders that were left out but could hold rows.
func (t Table) hiddenTables() (hidden []string) {
	for _, name := range t.LeftOut {
		if litter.MayBeTable(filepath.ToSlash(name)) {
			hidden = append(hidden, t.MemberName(File{Name: name}))
		}
	}
	return hidden
}

// SubfolderNote says which folders below its own a table has files from, as
// a forgotten one adds rows that nobody expects. It is "" if there are none.
func (t Table) SubfolderNote() string {
	// The table's name is that of a folder, or of a file or a pattern in one.
	own := []string{".", filepath.Clean(t.Name), filepath.Dir(t.Name)}
	var folders []string
	for _, file := range t.Files {
		folder := filepath.Dir(file.Name)
		// A name=value folder is meant, and shows as a column. One above it may still be forgotten.
		for strings.Contains(filepath.Base(folder), "=") && !slices.Contains(own, folder) {
			folder = filepath.Dir(folder)
		}
		if !slices.Contains(own, folder) {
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
