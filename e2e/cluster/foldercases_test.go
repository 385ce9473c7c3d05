//go:build cluster

package cluster

// folderCases are about what a job finds in the folders that it is given in the end.
func folderCases(parquet files) []sparkCase {
	const text = "id,a\n1,x\n"
	texts := files{"left/a.csv": text, "right": "id,b\n1,y\n"}
	parts := files{"left/data/a.parquet": parquet["late"], "right": "id,b\n1,y\n"}
	return []sparkCase{
		{name: "folder of Delta", flags: "--on id", sample: parts, real: files{"left/_delta_log/0.json": "{}"}, stop: "a Delta table"},
		{name: "folder of Hudi", flags: "--on id", sample: parts, real: files{"left/.hoodie/hoodie.properties": "x"}, stop: "a Hudi table", connects: true},
		{name: "folder within Iceberg", flags: "--on id", sample: parts, real: files{"metadata/00001-a.metadata.json": "{}"}, stop: "an Iceberg table"},
		{name: "folder beside other metadata", flags: "--on id", sample: parts, real: files{"metadata/sales.metadata.json": "{}"}},
		{name: "folder with a gzipped copy", flags: "--on id", sample: texts, real: files{"left/a.csv.gz": gzipped(text)}, stop: "two formats"},
		{name: "folder of text in partitions", flags: "--on id", sample: texts, real: files{"left/_day=1/b.csv": text}, stop: "the column '_day'"},
		{name: "folder with a hidden file", flags: "--on id", sample: texts, real: files{"left/_feb.csv": text}, says: "left out tables whose names"},
		{name: "folder with a hidden folder", flags: "--on id", sample: texts, real: files{"left/_old/b.csv": text}, says: "_old/b.csv, as such"},
		{name: "folder named as litter is", flags: "--on id", sample: files{
			"left/_day=a/0.json": `{"id":1}`, "left/_day=b~/0.json": `{"id":2}`, "right": "id,b\n1,y\n"}},
	}
}
