package local

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/lake"
	"mrjoin/joincore/internal/format/litter"
	"mrjoin/joincore/spec"
)

const separator = string(filepath.Separator)

func (m *Machine) openFolder(folder string) (engine.Table, error) {
	found, err := listBelow(folder, "")
	if err != nil {
		return engine.Table{}, err
	}
	members := engine.FolderMembers(found, func(path string) string { return path })
	for i, member := range members {
		members[i] = filepath.Join(folder, member)
	}
	table := engine.Table{Name: folder}
	for _, name := range engine.FolderLeftOut(found) {
		table.LeftOut = append(table.LeftOut, strings.TrimSuffix(folder, separator)+separator+name)
	}
	return m.openMembers(table, members)
}

// listBelow lists what lies below one of root's subfolders, by paths with slashes from root. A folder is listed only if it
// is not looked into. It follows no link, as one to a folder could lead in a circle or bring the same rows twice.
func listBelow(root, subfolder string) ([]string, error) {
	folder := filepath.Join(root, subfolder)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, cannotRead(folder, err)
	}
	var found []string
	for _, entry := range entries {
		path := subfolder + entry.Name()
		switch {
		case !entry.IsDir():
			found = append(found, path)
		case !engine.IsPartOfTable(entry.Name()): // The likes of lost+found cannot even be listed.
			found = append(found, path+"/")
		default:
			below, err := listBelow(root, path+"/")
			if err != nil {
				return nil, err
			}
			found = append(found, below...)
		}
	}
	return found, nil
}

func (m *Machine) openMembers(table engine.Table, members []string) (engine.Table, error) {
	if err := checkParts(members); err != nil {
		return table, err.In(table.Name)
	}
	for _, path := range members {
		info, err := os.Stat(path)
		if err != nil {
			return table, cannotRead(path, err)
		}
		if info.IsDir() {
			if err := checkAbove(path, map[string]bool{}); err != nil {
				return table, err.In(table.Name)
			}
		}
		if !info.Mode().IsRegular() {
			return table, fault.New(fault.Input, "this is not a plain file, so it cannot be part of the table %s", table.Name).In(path).
				Try("Move it away, or name the files with a pattern such as " + spec.ShellQuote(filepath.Join(filepath.Dir(path), "*.csv")) + ".")
		}
		table.Files = append(table.Files, m.add(path, info))
	}
	if err := table.Check(); err != nil {
		return table, err
	}
	if len(table.Files) == 0 {
		return table, noMembers(table)
	}
	return table, nil
}

func noMembers(table engine.Table) error {
	err := fault.New(fault.Input, "the folder is empty, but for system files and names that start with _ or a dot").In(table.Name)
	hidden := slices.DeleteFunc(table.LeftOut, func(name string) bool { return !litter.MayBeTable(filepath.ToSlash(name)) })
	if len(hidden) > 0 {
		return err.Try("To read " + human.List(hidden) + ", give that path as the table.")
	}
	return err.Try("Check that the job which writes it has finished.")
}

// checkParts refuses the parts of a Delta, Iceberg or Hudi table, however deep in its folder they were found.
func checkParts(members []string) *fault.Error {
	checked := map[string]bool{}
	previous := ""
	for _, member := range members {
		if folder := filepath.Dir(member); lake.IsPart(member) && folder != previous {
			previous = folder
			if err := checkAbove(folder, checked); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkAbove looks for such a table in a folder and in those above it that have not been checked.
func checkAbove(start string, checked map[string]bool) (refusal *fault.Error) {
	for folder := realPath(start); !checked[folder]; folder = filepath.Dir(folder) {
		checked[folder] = true
		// Hudi marks its partitions too, so the outermost folder is the table's.
		if kind := lake.In(os.DirFS(folder)); kind != nil {
			refusal = kind.Refusal(folder)
		}
	}
	return refusal
}

// realPath makes a path absolute and follows its links, as far as that can be done.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if followed, err := filepath.EvalSymlinks(path); err == nil {
		return followed
	}
	return path
}
