package source

import (
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/filename"
	"mrjoin/joincore/internal/format/zipfile"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// stem is the same for the files that may be one table in several formats.
func (f *File) stem() string {
	stem := filename.Stem(f.Member.Name)
	if f.Entry == nil {
		return stem
	}
	inner := filename.Stem(f.Entry.Name)
	// A zip file that is named after what it holds stands for that.
	if top, _, _ := strings.Cut(inner, "/"); top == path.Base(stem) {
		stem = path.Dir(stem)
	}
	return path.Join(stem, inner)
}

// namesakes has, for each file that is named as an earlier one but for its format, its index and that one's.
func namesakes(files []File) (pairs [][2]int) {
	firsts := map[string]int{}
	for i := range files {
		stem := files[i].stem()
		if first, isTaken := firsts[stem]; !isTaken {
			firsts[stem] = i
		} else if files[first].pathInTable() != files[i].pathInTable() {
			pairs = append(pairs, [2]int{i, first})
		}
	}
	return pairs
}

// namesakesNote is for a preview, which does not compare the rows. It is "" if no files are namesakes.
func namesakesNote(files []File) string {
	var names []string
	for _, pair := range namesakes(files) {
		names = append(names, files[pair[0]].pathInTable())
	}
	if names == nil {
		return ""
	}
	return "These files are named as others are, but for their format, and are left out if they have the same rows: " + human.List(names) + "."
}

// dropCopies leaves out each file that has the name and the rows of an earlier one in another format.
// If the rows differ, it may be an older copy or a further part, and only the user knows.
func (t *Table) dropCopies(r *task.Runner, log *remark.Log) error {
	files := make([]File, len(t.Opened))
	for i, file := range t.Opened {
		files[i] = file.File
	}
	if err := checkFolderNamesakes(files); err != nil {
		return err.In(t.Label).About(t.Role)
	}
	var pairs [][2]*Opened
	for _, pair := range namesakes(files) {
		pairs = append(pairs, [2]*Opened{t.Opened[pair[1]], t.Opened[pair[0]]})
	}
	if pairs == nil {
		return nil
	}
	digests, err := digestRows(r, t.Role, pairs)
	if err != nil {
		return err
	}
	isCopy := map[*Opened]bool{}
	for _, pair := range pairs {
		first := pair[0]
		later := pair[1]
		if *digests[later] != *digests[first] {
			return t.askWhich(files, &first.File, &later.File, digests[first].Rows, digests[later].Rows)
		}
		isCopy[later] = true
		t.Copies = append(t.Copies, later.File.pathInTable())
	}
	t.Opened = slices.DeleteFunc(t.Opened, func(file *Opened) bool { return isCopy[file] })
	log.Note("%s: left out %s, as each has the same name and rows as a file in another format.", t.Label, human.List(t.Copies))
	return nil
}

// checkFolderNamesakes asks about "sales.csv" beside a folder of parts that is named "sales.parquet".
func checkFolderNamesakes(files []File) *fault.Error {
	byStem := map[string]string{}
	for i := range files {
		byStem[files[i].stem()] = files[i].pathInTable()
	}
	for i := range files {
		for folder := path.Dir(files[i].Member.Name); folder != "." && folder != "/"; folder = path.Dir(folder) {
			if file, isTaken := byStem[filename.Stem(folder)]; isTaken && filename.Ending(folder) != "" {
				return fault.New(fault.Input, "its file %s and its folder %s are named like one table in two formats", human.Quote(file), human.Quote(folder)).
					Try("Use one of the two as the table. If both are parts of it, rename one.")
			}
		}
	}
	return nil
}

func (t *Table) askWhich(files []File, first, later *File, firstRows, laterRows int64) error {
	difference := "their cells are not all the same"
	if firstRows != laterRows {
		difference = "one has " + human.Count(firstRows, "row") + " and the other " + human.Number(laterRows)
	}
	err := fault.New(fault.Input, "its files %s and %s are named like one table in two formats, but %s",
		human.Quote(first.pathInTable()), human.Quote(later.pathInTable()), difference).In(t.Label)
	pattern := patternForAll(files, first)
	if first.Entry != nil && first.Blob == later.Blob {
		if pattern != "" {
			err = err.Offer(fault.Set("Read its files of one format", "sheet", pattern))
		}
		return first.blame(err.Offer(zipfile.Choose).Try("Choose what to read. If both are parts of the table, unzip them and rename one."))
	}
	advice := "Take one of the two out of the table"
	if pattern != "" && first.Entry == nil && areInOneFolder(files, pattern[1:]) {
		advice += ", as the pattern " + spec.ShellQuote(path.Join(path.Dir(first.Name), pattern)) + " does"
	}
	return later.Member.Blame(err.Try(advice + ". If both are parts of it, rename one.")).About(t.Role)
}

// patternForAll matches the files that have the format of one, if each of the others is the namesake of such a file. Otherwise it is "".
func patternForAll(files []File, one *File) string {
	ending := filename.Ending(one.Name)
	matches := map[string]int{}
	for i := range files {
		if strings.HasSuffix(files[i].Name, ending) {
			matches[files[i].stem()]++
		}
	}
	if slices.ContainsFunc(files, func(file File) bool { return matches[file.stem()] != 1 }) {
		return ""
	}
	return "*" + ending
}

// areInOneFolder looks at the files whose names end so.
func areInOneFolder(files []File, ending string) bool {
	folders := map[string]bool{}
	for _, file := range files {
		if strings.HasSuffix(file.Name, ending) {
			folders[path.Dir(file.Name)] = true
		}
	}
	return len(folders) == 1
}
