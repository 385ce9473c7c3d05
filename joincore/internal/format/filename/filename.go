// Package filename tells what a file's name says about its contents.
package filename

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/internal/format"
)

// Likeness is how much a name is like that of a table.
type Likeness int

// The likenesses, from the least.
const (
	Other Likeness = iota
	Unknown
	Table
)

var (
	otherExtensions = strings.Fields(".md .pdf .htm .html .xml .doc .docx .rtf .png .jpg .jpeg .crc")
	otherStems      = strings.Fields("readme license licence notice changelog")
)

// LikenessOf judges the last part of a path with slashes.
func LikenessOf(name string) Likeness {
	name = strings.TrimSuffix(strings.ToLower(path.Base(name)), ".gz")
	extension := path.Ext(name)
	switch known := format.WithExtension(extension); {
	case known != nil && known.Foreign == "" && !known.Archive:
		return Table
	case known != nil, slices.Contains(otherExtensions, extension), IsAboutData(name):
		return Other
	}
	return Unknown
}

// IsAboutData recognises a README and the like.
func IsAboutData(name string) bool {
	name = strings.ToLower(path.Base(name))
	return slices.Contains(otherStems, strings.TrimSuffix(name, path.Ext(name)))
}

// Ending is the end of a name that tells its format and its packing, such as ".csv.gz". It may be "".
func Ending(name string) string {
	stem := name
	for isFormat(path.Ext(stem)) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	return name[len(stem):]
}

// Stem is a path without all that names a format. So "csv/a.csv", "a.csv.gz" and "JSON/a.json" have the same.
func Stem(name string) string {
	folders, file := path.Split(name)
	var stem string
	for folder := range strings.SplitSeq(folders, "/") {
		stem = path.Join(stem, withoutFormats(folder))
	}
	return path.Join(stem, strings.TrimSuffix(file, Ending(file)))
}

// withoutFormats makes "sales" of "sales_csv". The value of a name=value folder is data, and stays.
func withoutFormats(folder string) string {
	words := strings.FieldsFunc(folder, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	count := len(words)
	words = slices.DeleteFunc(words, func(word string) bool { return isFormat("."+word) || strings.EqualFold(word, "excel") })
	if len(words) == count || strings.Contains(folder, "=") {
		return folder
	}
	return strings.Join(words, "_")
}

// Extensions lists those that make up an Ending, in lower case.
func Extensions() []string {
	all := []string{".txt"}
	for _, known := range format.All {
		all = append(all, known.Extensions...)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

var extensions = Extensions()

func isFormat(extension string) bool { return slices.Contains(extensions, strings.ToLower(extension)) }
