// Package jsonfile turns the objects in a file of JSON into plain rows.
//
// Find says where the objects are. Convert then takes any split of them, and gives rows in
// the order of that split's own columns, each after a note on what its text does not tell.
package jsonfile

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

// Document says where the objects of a file are.
type Document struct {
	// Start and End enclose them, with their brackets, and Lines counts the lines before.
	Start, End, Lines int64
	InArray           bool `json:",omitempty"`
	// Seam is the bytes by which the start of an object is guessed. Its brace is the first among them.
	Seam string
	// Arrays lists the arrays of objects in an outer object, and Array is the one that holds the rows.
	Arrays []string `json:",omitempty"`
	Array  string   `json:",omitempty"`
	// IsOneObject says that the file is one object without such an array, which gives one row.
	IsOneObject bool `json:",omitempty"`
}

const (
	space    = " \t\r\n"
	headSize = 64 << 10
)

// opening is how JSON starts, and no table of text does: with a name and a colon in an object.
var opening = regexp.MustCompile(`^((\[\s*)?(\{\s*("([^"\\\n]|\\.)*"\s*:|\}\s*([{\]]|,\s*\{|$)))|\[\s*\]\s*$)`)

// Named returns the kind of JSON that a file's name stands for, or nil.
func Named(name string) *format.Objects {
	if known := format.WithExtension(path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))); known != nil {
		return known.Objects
	}
	return nil
}

// Find returns nil if a UTF-8 text is no JSON. name is the file's, and array chooses among several.
// If limit is not 0, no more bytes are searched for the arrays.
func Find(blob storage.Blob, name, array string, limit int64) (*Document, error) {
	head, err := readAt(blob, 0, headSize)
	if err != nil {
		return nil, err
	}
	text := bytes.TrimLeft(bytes.TrimPrefix(head, []byte("\ufeff")), space)
	named, hasBracket := Named(name), len(text) > 0 && (text[0] == '{' || text[0] == '[')
	switch {
	case named == nil && !opening.Match(text):
		return nil, nil
	case !hasBracket:
		return nil, checkPreamble(text)
	}
	start := len(head) - len(text)
	d := &Document{Start: int64(start), End: blob.Size(), Lines: scan.CountLines(head[:start]), InArray: text[0] == '['}
	if !d.InArray && (named == nil || named.Start != "") {
		err = d.lookInside(blob, array, limit)
	}
	if err == nil {
		err = d.findSeam(blob)
	}
	return d, err
}

// checkPreamble reports JSON that comes only after other lines, such as a comment.
func checkPreamble(text []byte) error {
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	for ; len(rest) > 0; _, rest, _ = bytes.Cut(rest, []byte("\n")) {
		if (rest[0] == '{' || rest[0] == '[') && opening.Match(rest) {
			return fault.New(fault.Input, "the file starts with %s, which is no JSON", human.Quote(strings.ToValidUTF8(strings.TrimSpace(string(first)), "\ufffd"))).
				Try("Remove all that stands before and after the JSON.")
		}
	}
	return nil
}

// lookInside moves on to the array that holds the rows, if the file is one object that has such.
func (d *Document) lookInside(blob storage.Blob, wanted string, limit int64) error {
	outer, err := outline(blob, d.Start, limit)
	if err != nil || !outer.isAlone {
		return err
	}
	if outer.isRecipe {
		return fault.New(fault.Input, "this is a recipe of mrjoin, not a table").Try("Open it as the recipe, and give it the tables to join.")
	}
	arrays := outer.candidates()
	for _, array := range arrays {
		d.Arrays = append(d.Arrays, array.name)
	}
	at := slices.Index(d.Arrays, wanted)
	position, _ := strconv.Atoi(wanted)
	choose := fault.Ask("Choose the array", "sheet")
	switch {
	case len(arrays) == 0:
		d.IsOneObject = true
		return nil
	case at >= 0 && wanted != "":
	case position >= 1 && position <= len(arrays):
		at = position - 1
	case wanted != "":
		return fault.New(fault.Input, "the JSON has no array of objects called %s", human.Quote(wanted)).Try("Choose one of " + human.List(d.Arrays) + ".").Offer(choose)
	case len(arrays) == 1 || arrays[0].depth < arrays[1].depth:
		at = 0
	default:
		return fault.New(fault.Input, "the JSON has several arrays of objects: %s", human.List(d.Arrays)).Try("Choose the one that holds the rows.").Offer(choose)
	}
	chosen := arrays[at]
	d.Start, d.End, d.Lines, d.InArray, d.Array = chosen.start, chosen.end, d.Lines+chosen.lines, true, chosen.name
	return nil
}

// findSeam takes the other objects to start as the first does: on a line with the same indent, or else with the same name.
func (d *Document) findSeam(blob storage.Blob) error {
	head, err := readAt(blob, d.Start, 4<<10)
	brace := max(bytes.IndexByte(head, '{'), 0)
	switch lineEnd := bytes.LastIndexByte(head[:brace], '\n'); {
	case lineEnd >= 0:
		d.Seam = string(head[lineEnd : brace+1])
	case !d.InArray && bytes.Contains(head, []byte("\n{")) || !d.InArray && !bytes.Contains(head, []byte("}{")):
		d.Seam = "\n{"
	default:
		name, _, _ := bytes.Cut(head[brace:], []byte(":"))
		d.Seam = strings.ToValidUTF8(string(name), "")
	}
	return err
}

// readAt returns up to size bytes.
func readAt(blob storage.Blob, offset, size int64) ([]byte, error) {
	data := make([]byte, min(size, blob.Size()-offset))
	return data, scan.ReadFull(blob, data, offset)
}
