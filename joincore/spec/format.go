package spec

import (
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format"
)

// FormatOf returns the format that a file's name asks for. An unknown ending means CSV.
func FormatOf(name string) (Format, error) {
	extension := strings.ToLower(path.Ext(name))
	known := format.WithExtension(extension)
	switch {
	case known == nil:
		return CSV, nil
	case known.Name != "":
		return Format(known.Name), nil
	}
	var written []string
	for _, other := range format.Names() {
		if ending := Format(other).Extension(); ending != "" && !slices.Contains(written, ending) {
			written = append(written, ending)
		}
	}
	last := len(written) - 1
	return "", fault.New(fault.Usage, "mrjoin does not write %s files", extension).In(name).
		Try("End the name in " + strings.Join(written[:last], ", ") + " or " + written[last] + ".")
}

// ForFile returns the format of a file that goes with a result in f: that one, unless the file's extension names another.
func (f Format) ForFile(name string) (Format, error) {
	extension := strings.ToLower(path.Ext(name))
	if f != "" && (format.WithExtension(extension) == nil || slices.Contains(f.entry().Extensions, extension)) {
		return f, nil
	}
	return FormatOf(name)
}

// Extension ends the name of a file in the format. It is "" for a folder.
func (f Format) Extension() string {
	if known := f.entry(); len(known.Extensions) > 0 {
		return known.Extensions[0]
	}
	return ""
}

// IsFolder reports whether the format is a folder of files.
func (f Format) IsFolder() bool { return f.entry().Folder }

// IsForSpark reports whether a Spark job can have its result in the format.
func (f Format) IsForSpark() bool { return f == CSV || f == JSONL || f == Parquet }

// IsText reports whether the format is lines of text, which a screen can show.
func (f Format) IsText() bool { return f.entry().Text != nil || f.entry().Objects != nil }

// HasSheets reports whether a file in the format can also hold the unmatched rows and a summary.
func (f Format) HasSheets() bool { return f.entry().SheetRows > 0 }

// entry is that of the default format if f names none.
func (f Format) entry() *format.Format {
	if known := format.Named(string(f)); known != nil {
		return known
	}
	return &format.All[0]
}
