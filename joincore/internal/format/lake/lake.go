// Package lake knows the tables of Delta, Iceberg and Hudi. Their folders keep parts
// that were deleted or rewritten, and only their logs say which rows still count.
package lake

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
)

// Kind is one way to keep such a table.
type Kind struct {
	// Name comes with its article.
	Name string
	// Marks match what lies in the table's folder. A Spark job gets them too, so Hadoop must read them alike.
	Marks []string
	// export is a way to save the rows that count. FOLDER stands for the table's.
	export string
}

// Kinds lists them all.
var Kinds = []Kind{
	{"a Delta table", []string{"_delta_log"}, `with Python's deltalake and pyarrow: ` + save("deltalake.DeltaTable('FOLDER').to_pyarrow_table()")},
	iceberg,
	{"a Hudi table", []string{".hoodie", ".hoodie_partition_metadata*"}, `in Spark: spark.read.format('hudi').load('FOLDER').write.parquet('rows')`},
}

var iceberg = Kind{
	"an Iceberg table",
	[]string{"metadata/v[0-9]*.metadata.json*", "metadata/[0-9][0-9][0-9][0-9][0-9]-*.metadata.json*", "metadata/snap-*.avro"},
	`with Python's pyiceberg and pyarrow, and the newest metadata: ` +
		save("pyiceberg.table.StaticTable.from_metadata('FOLDER/metadata/NEWEST.metadata.json').scan().to_arrow()"),
}

// icebergPart matches the name that Iceberg's writers give a part: a partition's number, a task's, and a UUID.
var icebergPart = regexp.MustCompile(`(^|[/\\])\d{5}-\d+-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}[-\w]*\.parquet$`)

// CheckNames refuses several parts of an Iceberg table. It needs no folder above them, which a page or a zip file does not show.
func CheckNames(names []string) *fault.Error {
	first := slices.IndexFunc(names, icebergPart.MatchString)
	if first < 0 || !slices.ContainsFunc(names[first+1:], icebergPart.MatchString) {
		return nil
	}
	return iceberg.Refusal("TABLE")
}

func save(rows string) string { return "pyarrow.parquet.write_table(" + rows + ", 'rows.parquet')" }

// PartEndings end the names of their files of rows.
var PartEndings = []string{".parquet", ".orc", ".avro"}

// IsPart reports whether a file may hold rows of such a table. Any other file in its folder is just a file.
func IsPart(name string) bool { return slices.Contains(PartEndings, strings.ToLower(path.Ext(name))) }

// Marked returns the kind of table that a file or folder is a mark of, or nil, and the start of its path that leads to that table.
func Marked(name string) (kind *Kind, folder string) {
	parts := strings.Split(name, "/")
	for first := range parts {
		for i := range Kinds {
			if slices.ContainsFunc(Kinds[i].Marks, func(mark string) bool { return startsWith(parts[first:], mark) }) {
				return &Kinds[i], path.Join(parts[:first]...)
			}
		}
	}
	return nil, ""
}

func startsWith(parts []string, mark string) bool {
	count := min(strings.Count(mark, "/")+1, len(parts))
	matches, _ := path.Match(mark, strings.Join(parts[:count], "/")) // The marks are well formed.
	return matches
}

// In returns the kind of table whose folder this is, or nil.
func In(folder fs.FS) *Kind {
	isThere := func(mark string) bool {
		found, _ := fs.Glob(folder, mark) // The marks are well formed.
		return found != nil
	}
	if i := slices.IndexFunc(Kinds, func(kind Kind) bool { return slices.ContainsFunc(kind.Marks, isThere) }); i >= 0 {
		return &Kinds[i]
	}
	return nil
}

// Trouble says why its files are not read.
func (k *Kind) Trouble() string {
	return "it has files of " + k.Name + ", which keeps deleted and outdated rows among its parts"
}

// Advice is the way on for the table in a folder.
func (k *Kind) Advice(folder string) string {
	escaped := strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(folder)
	return "Export the table's current rows, and use those. For example " + strings.ReplaceAll(k.export, "FOLDER", escaped)
}

// Refusal is for files of the table in a folder.
func (k *Kind) Refusal(folder string) *fault.Error {
	return fault.New(fault.Input, "%s", k.Trouble()).Try(k.Advice(folder))
}
