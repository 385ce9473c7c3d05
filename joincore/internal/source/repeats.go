package source

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"path"
	"regexp"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/filename"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// fingerprint hashes a text's size, start, middle and end. Files that agree in it are worth comparing whole.
func fingerprint(blob storage.Blob) (uint64, error) {
	sample := make([]byte, min(blob.Size(), 2<<10))
	rest := blob.Size() - int64(len(sample))
	hash := fnv.New64a()
	for _, offset := range slices.Compact([]int64{0, rest / 2, rest}) {
		if err := scan.ReadFull(blob, sample, offset); err != nil {
			return 0, err
		}
		_, _ = hash.Write(sample) // A hash takes all that it gets.
	}
	return hash.Sum64() + uint64(blob.Size()), nil
}

// repeats pairs each file with the earliest that has its fingerprint and its name=value folders.
func repeats(files []*Opened) (pairs [][2]*Opened) {
	firsts := map[string]*Opened{}
	for _, file := range files {
		folders := strings.Split(path.Dir(file.File.pathInTable()), "/")
		key := fmt.Sprint(file.Print, slices.DeleteFunc(folders, func(folder string) bool { return !strings.Contains(folder, "=") }))
		if first := firsts[key]; first == nil {
			firsts[key] = file
		} else if file.Print != 0 {
			pairs = append(pairs, [2]*Opened{first, file})
		}
	}
	return pairs
}

// copySuffix is what browsers and file managers add to the name of a second copy.
var copySuffix = regexp.MustCompile(`(?i)( ?\(\d+\)|( -)? (copy|kopie|copie|copia|cópia|kopia|копия|副本|コピー)( \d+)?)+$`)

// copyAmong returns the one of two equal files that its name or its place shows to be a copy, or nil.
func copyAmong(a, b *Opened) *Opened {
	nameOf := func(file *Opened) string { return filename.Stem(file.File.pathInTable()) }
	switch {
	case (a.File.Entry == nil) != (b.File.Entry == nil) && path.Base(nameOf(a)) == path.Base(nameOf(b)):
		return b // A zip file lies beside what was unpacked from it.
	case nameOf(a) == nameOf(b) || copySuffix.ReplaceAllString(nameOf(a), "") != copySuffix.ReplaceAllString(nameOf(b), ""):
		return nil
	case len(nameOf(a)) > len(nameOf(b)):
		return a
	}
	return b
}

// dropRepeats leaves out the likes of "jan (1).csv" beside an equal "jan.csv". Other equal files may be meant, and get a warning.
func (t *Table) dropRepeats(r *task.Runner, log *remark.Log) error {
	pairs := repeats(t.Opened)
	if pairs == nil {
		return nil
	}
	digests, err := digestRows(r, t.Role, pairs)
	if err != nil {
		return err
	}
	isCopy := map[*Opened]bool{}
	var copies, doubled []string
	var original string
	for _, pair := range pairs {
		first, later := pair[0], pair[1]
		if *digests[first] != *digests[later] || digests[first].Rows == 0 {
			continue
		}
		extra := copyAmong(first, later)
		if isCopy[extra] {
			extra = later
		}
		if extra == nil {
			doubled = append(doubled, later.File.Name)
			original = cmp.Or(original, first.File.Name)
		} else {
			isCopy[extra] = true
			copies = append(copies, extra.File.pathInTable())
		}
	}
	if copies != nil {
		t.Copies = append(t.Copies, copies...)
		t.Opened = slices.DeleteFunc(t.Opened, func(file *Opened) bool { return isCopy[file] })
		log.Warn("%s: left out %s, as each is a copy of another file. If its rows should count twice, rename it.", t.Label, human.List(copies))
	}
	if doubled != nil {
		log.Warn("%s and %s are files with the same rows, which count twice.%s If one is a copy, take it out.",
			original, doubled[0], alsoFor(doubled[1:]))
	}
	return nil
}
