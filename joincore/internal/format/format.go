// Package format lists the kinds of file that mrjoin knows. An entry says how
// the format is recognised, how a table is written in it, and which program
// holds its code. The list holds no code itself, so that it weighs nothing in the page.
package format

import (
	"bytes"
	"slices"
	"strings"
)

// Format is one kind of file.
type Format struct {
	// Name is how options name it. It is "" for a format that cannot be written.
	Name string
	// Extensions end its files' names. The first is given to a download.
	Extensions []string
	// Signatures are the bytes with which its files start.
	Signatures []string
	// Frames are bytes with which its files both start and end. A text may well start so.
	Frames []string
	// Text is set for a format whose rows are lines of text.
	Text *Text
	// Objects is set for a format whose rows are objects of JSON.
	Objects *Objects
	// Typed says that its cells have types, and can be null.
	Typed bool
	// Columnar says that its files are read where they lie, and only in the columns that a task needs.
	Columnar bool
	// Archive says that its files hold other files.
	Archive bool
	// Program names the wasm file that holds its codec. It is "" for a format that every worker knows.
	Program string
	// ReadBy names the format whose codec reads this one, which cannot be written.
	ReadBy string
	// Folder says that a table is written as one file for each part.
	Folder bool
	// SheetRows is set if a file holds several tables, of up to so many rows. It then has room for the report.
	SheetRows int64
	// Foreign says in words what such a file is, if mrjoin recognises it only to refuse it.
	Foreign string
}

// Text is how rows are written as lines.
type Text struct {
	Separator byte
	// Start comes before the first line, and End after each.
	Start, End string
	// GuardsFormulas puts an apostrophe before a cell that a spreadsheet would run.
	GuardsFormulas bool
	// KeyAndValue is Hadoop's line: no header, no quotes, and a tab after the first cell.
	KeyAndValue bool
}

// Objects is what stands around the objects: before the first, between two, and after the last. None stands for a table without rows.
type Objects struct{ Start, Between, End, None string }

// All lists the formats. The first is the default.
var All = []Format{
	{Name: "csv", Extensions: []string{".csv"}, Text: &Text{Separator: ',', End: "\n"}},
	{Name: "tsv", Extensions: []string{".tsv", ".tab"}, Text: &Text{Separator: '\t', End: "\n"}},
	{Name: "excel-csv", Extensions: []string{".csv"}, Text: &Text{Separator: ',', Start: "\ufeff", End: "\r\n", GuardsFormulas: true}},
	{Name: "xlsx", Extensions: []string{".xlsx"}, Signatures: []string{"PK\x03\x04"}, Program: "xlsx.wasm", SheetRows: 1 << 20},
	{Name: "hadoop", Text: &Text{Separator: ',', End: "\n", KeyAndValue: true}, Folder: true},
	{Name: "jsonl", Extensions: []string{".jsonl", ".ndjson"}, Objects: &Objects{Between: "\n", End: "\n"}, Typed: true},
	{Name: "json", Extensions: []string{".json"}, Objects: &Objects{Start: "[\n", Between: ",\n", End: "\n]\n", None: "[]\n"}, Typed: true},
	{Name: "parquet", Extensions: []string{".parquet"}, Signatures: []string{"PAR1\x15"}, Frames: []string{"PAR1", "PARE"},
		Program: "parquet.wasm", Typed: true, Columnar: true},
	// A locked xlsx file starts like an xls file. The later signatures are those of records without a container, from Excel 2 on.
	{Extensions: []string{".xls"}, Program: "xlsx.wasm", ReadBy: "xlsx", Signatures: []string{"\xd0\xcf\x11\xe0\xa1",
		"\x09\x00\x04\x00", "\x09\x02\x06\x00", "\x09\x04\x06\x00", "\x09\x08\x06\x00", "\x09\x08\x08\x00", "\x09\x08\x10\x00"}},
	// An ods file starts like an xlsx file, and the codec tells them apart.
	{Extensions: []string{".ods"}, Program: "xlsx.wasm", ReadBy: "xlsx"},
	// A zip file with anything in it starts like a workbook, and is told from one by what it holds.
	{Archive: true, Extensions: []string{".zip"}, Signatures: []string{"PK\x05\x06"}},

	{Foreign: "an archive", Extensions: []string{".gz"}},
	{Foreign: "a zstd archive", Signatures: []string{"\x28\xb5\x2f\xfd"}},
	{Foreign: "an xz archive", Signatures: []string{"\xfd7zXZ"}},
	{Foreign: "a 7z archive", Signatures: []string{"7z\xbc\xaf"}},
	{Foreign: "a bzip2 archive", Signatures: []string{"BZh91AY"}},
	{Foreign: "a RAR archive", Signatures: []string{"Rar!\x1a"}},
	{Foreign: "a PDF document", Signatures: []string{"%PDF-"}},
	{Foreign: "an SQLite database", Signatures: []string{"SQLite f"}},
	{Foreign: "a picture", Signatures: []string{"\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\x00", "MM\x00*", "\x00\x00\x01\x00"}},
}

// SignatureSize is how many of a file's first bytes Recognise needs.
const SignatureSize = 8

// Recognise returns the format of a file that starts so. It is nil for text.
func Recognise(start []byte) *Format {
	startsWith := func(signature string) bool { return bytes.HasPrefix(start, []byte(signature)) }
	return find(func(f Format) bool { return slices.ContainsFunc(f.Signatures, startsWith) })
}

// Framed returns the format of a file that starts so, if it is one whose files must end in the same way, and those bytes.
func Framed(start []byte) (*Format, string) {
	frame := string(start[:min(len(start), 4)])
	return find(func(f Format) bool { return slices.Contains(f.Frames, frame) }), frame
}

// Named returns the format that options call so, or nil.
func Named(name string) *Format {
	return find(func(f Format) bool { return name != "" && f.Name == name })
}

// WithExtension returns the first format whose files end so, or nil.
func WithExtension(extension string) *Format {
	return find(func(f Format) bool { return slices.Contains(f.Extensions, strings.ToLower(extension)) })
}

// Names lists the formats that can be written.
func Names() []string {
	var names []string
	for _, f := range All {
		if f.Name != "" {
			names = append(names, f.Name)
		}
	}
	return names
}

func find(test func(Format) bool) *Format {
	if i := slices.IndexFunc(All, test); i >= 0 {
		return &All[i]
	}
	return nil
}
