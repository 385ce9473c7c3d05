package engine

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// MemberName is a file's path below the table's folder, with slashes. spec.FileReading names it so.
// If the table is named after a file or a pattern, its folder is the nearest one that holds the file.
func (t Table) MemberName(file File) string {
	name := path.Clean(filepath.ToSlash(file.Name))
	for folder := path.Clean(filepath.ToSlash(t.Name)); folder != "."; folder = path.Dir(folder) {
		below, isInside := strings.CutPrefix(name, strings.TrimSuffix(folder, "/")+"/")
		if isInside || folder == "/" {
			name = below
			break
		}
	}
	// A recipe is JSON, which holds only UTF-8.
	return strings.ToValidUTF8(name, "\ufffd")
}

// ownReadings has, by MemberName, the readings of the files that have their own.
func ownReadings(of *spec.Source) map[string]spec.Reading {
	readings := map[string]spec.Reading{}
	for _, entry := range of.Files {
		readings[entry.File] = entry.Reading
	}
	return readings
}

// fileColumnOf is one name for all of a table's files, whatever readings they have of their own.
func fileColumnOf(of *spec.Source) string {
	name := of.Reading.FileColumn
	for _, entry := range of.Files {
		name = cmp.Or(name, entry.Reading.FileColumn)
	}
	return name
}

// noteUnusedReadings tells of entries that name no file. They are no error, as a recipe outlives its folder.
func noteUnusedReadings(log *remark.Log, g *source.Given, entries []spec.FileReading) {
	isMember := map[string]bool{}
	for _, file := range g.Files {
		isMember[file.Member.Name] = true
	}
	var unused []string
	for _, entry := range entries {
		if !isMember[entry.File] {
			unused = append(unused, entry.File)
		}
	}
	if unused != nil {
		log.Note("The reading for %s was not used, as %s has no such file.", human.List(unused), g.Name)
	}
}
