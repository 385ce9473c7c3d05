package engine_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	_ "mrjoin/joincore/parquet"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

func parquetOf[Row any](t *testing.T, rows []Row, options ...parquet.WriterOption) string {
	t.Helper()
	var file bytes.Buffer
	w := parquet.NewGenericWriter[Row](&file, options...)
	if _, err := w.Write(rows); cmp.Or(err, w.Close()) != nil {
		t.Fatal("no Parquet:", err)
	}
	return file.String()
}

type place struct {
	City string `parquet:"city"`
}

type sale struct {
	ID     int64            `parquet:"id,delta"`
	Note   *string          `parquet:"note,dict"`
	Price  int64            `parquet:"price,decimal(2:12)"`
	Weight float32          `parquet:"weight"`
	Day    int32            `parquet:"day,date"`
	At     time.Time        `parquet:"at,timestamp(microsecond)"`
	Paid   bool             `parquet:"paid"`
	To     *place           `parquet:"to"`
	Tags   []string         `parquet:"tags,list"`
	Sizes  map[string]int32 `parquet:"sizes"`
}

var sales = []sale{
	{1, new("a, \"b\""), 1050, 0.1, 20119, time.Date(2025, 1, 31, 13, 5, 9, 5e8, time.UTC), true, &place{"Ulm"}, []string{"x", "y"}, map[string]int32{"s": 1}},
	{2, new(""), -5, 3, -1, time.Date(2025, 2, 1, 0, 0, 0, 0, time.UTC), false, nil, nil, nil},
	{3, nil, 0, 1e10, 0, time.Unix(0, 1000), false, &place{"7"}, []string{""}, nil},
}

const (
	salesHeader = "id,note,price,weight,day,at,paid,to.city,tags,sizes\n"
	salesRows   = `1,"a, ""b""",10.50,0.1,2025-01-31,2025-01-31 13:05:09.500,true,Ulm,"[""x"",""y""]","{""s"":1}"` + "\n" +
		"2,,-0.05,3,1969-12-31,2025-02-01,false,,[],{}\n" +
		`3,,0.00,10000000000,1970-01-01,1970-01-01 00:00:00.000001,false,7,"[""""]",{}` + "\n"
	salesAsJSON = `{"id":1,"note":"a, \"b\"","price":10.50,"weight":0.1,"day":"2025-01-31","at":"2025-01-31 13:05:09.500","paid":true,"to.city":"Ulm","tags":["x","y"],"sizes":{"s":1}}
{"id":2,"note":"","price":-0.05,"weight":3,"day":"1969-12-31","at":"2025-02-01","paid":false,"to.city":null,"tags":[],"sizes":{}}
{"id":3,"note":null,"price":0.00,"weight":10000000000,"day":"1970-01-01","at":"1970-01-01 00:00:00.000001","paid":false,"to.city":"7","tags":[""],"sizes":{}}
`
)

func manySales(times int) (rows []sale) {
	for range times {
		rows = append(rows, sales...)
	}
	return rows
}

func TestParquetReadsInAnyCodecAndFromAnySplits(t *testing.T) {
	const times = 400
	for _, codec := range []compress.Codec{&parquet.Uncompressed, &parquet.Snappy, &parquet.Gzip, &parquet.Zstd, &parquet.Brotli, &parquet.Lz4Raw} {
		for version, choices := range map[int]string{1: "split-size:7000", 2: "split-size:30000 strategy:reduce"} {
			r := newRig(t)
			file := parquetOf(t, manySales(times), parquet.Compression(codec), parquet.DataPageVersion(version), parquet.MaxRowsPerRowGroup(500), parquet.PageBufferSize(600))
			r.gives(r.through(r.table("sales", file), choices), spec.CSV, salesHeader+strings.Repeat(salesRows, times), "")
		}
	}
}

func TestParquetKeepsItsTypes(t *testing.T) {
	r := newRig(t)
	file := parquetOf(t, sales)
	r.gives(r.through(r.table("sales.parquet", file), ""), spec.JSONL, salesAsJSON, "")
	again, _ := r.written(r.through(r.table("sales.parquet", file), ""), spec.Parquet)
	r.gives(r.through(r.table("again.parquet", again), ""), spec.JSONL, salesAsJSON, "")
}

// columnTypes describes the leaves of a file.
func columnTypes(t *testing.T, file string) string {
	var types []string
	for _, field := range must(parquet.OpenFile(strings.NewReader(file), int64(len(file))))(t).Schema().Fields() {
		types = append(types, field.Name()+" "+field.Type().String())
	}
	return strings.Join(types, ", ")
}

func TestParquetColumnsOfSeveralOrigins(t *testing.T) {
	type narrow struct {
		ID int32 `parquet:"id"`
	}
	wide := parquetOf(t, sales[:1])
	for _, c := range []struct{ right, choices, types, says string }{
		{parquetOf(t, []narrow{{9}}), "", "id INT(64,true), price DECIMAL(12,2)", ""},
		{"id\n9\n", "", "id INT(64,true), price DECIMAL(12,2)", ""},
		{"id\n009\n", "", "id STRING, price DECIMAL(12,2)", `written as strings, as not all their cells fit the type that they had in Parquet: "id"`},
		{"id\n9\n", "null:none", "id INT(64,true), price STRING", `"price"`},
	} {
		r := newRig(t)
		file, said := r.written(r.chain("on:id how:full keep:id keep:price "+c.choices, wide, c.right), spec.Parquet)
		if got := columnTypes(t, file); got != c.types || !strings.Contains(said, c.says) {
			t.Errorf("with %.20q %s: got %s, saying %q", c.right, c.choices, got, said)
		}
	}
}

func TestAFolderOfParquetHasTheColumnsOfItsSubfolders(t *testing.T) {
	r := newRig(t)
	table := r.folder("out", "year=2024/land=a%2Fb/part-0.parquet", parquetOf(t, []place{{"Ulm"}}), "year=2024/land=x/part-1.parquet", parquetOf(t, []place{}),
		"year=2025/land=__HIVE_DEFAULT_PARTITION__/part-0.parquet", parquetOf(t, []place{{"Hof"}, {"Aue"}}))
	r.gives(r.through(table, ""), spec.CSV, "city,year,land\nUlm,2024,a/b\nHof,2025,\nAue,2025,\n", "2 columns from the names of its folders")
	r.gives(engine.Job{Left: r.table("years.csv", "year\n2024\n"), Right: table, Options: parseChoices(t, "on:year select:right.city")}, spec.CSV, "city\nUlm\n", "")
}

type countedBlob struct {
	storage.Bytes
	read *atomic.Int64
}

func (b countedBlob) ReadAt(p []byte, offset int64) (int, error) {
	b.read.Add(int64(len(p)))
	return b.Bytes.ReadAt(p, offset)
}

func TestOnlyTheParquetColumnsThatAJobNeedsAreRead(t *testing.T) {
	type row struct {
		K, V int64
		Bulk string
	}
	var rows []row
	for n := range int64(20_000) {
		rows = append(rows, row{n, -n, strings.Repeat("x", 1000)})
	}
	file := storage.Bytes(parquetOf(t, rows, parquet.PageBufferSize(32<<10)))
	for _, choices := range []string{"select:left.V", "select:left.V strategy:reduce", "total:sum:V"} {
		r, read := newRig(t), new(atomic.Int64)
		r.store.Add("counted.", func() (storage.Blob, error) { return countedBlob{file, read}, nil })
		table := engine.Table{Name: "t.parquet", Files: []engine.File{{Name: "t.parquet", Blob: "counted."}}}
		r.run(engine.Job{Left: table, Right: r.table("r.csv", "K\n1\n"), Options: parseChoices(t, "on:K "+choices)}).Close()
		if read.Load() > int64(len(file))/2 {
			t.Errorf("%s: %d bytes of %d were read", choices, read.Load(), len(file))
		}
	}
}

// withFooter changes a file's metadata.
func withFooter(t *testing.T, file string, change func(*format.FileMetaData)) string {
	end := len(file) - 8
	start := end - int(binary.LittleEndian.Uint32([]byte(file[end:])))
	var footer format.FileMetaData
	if err := thrift.Unmarshal(new(thrift.CompactProtocol), []byte(file[start:end]), &footer); err != nil {
		t.Fatal(err)
	}
	change(&footer)
	changed := must(thrift.Marshal(new(thrift.CompactProtocol), &footer))(t)
	return file[:start] + string(binary.LittleEndian.AppendUint32(changed, uint32(len(changed)))) + "PAR1"
}

func emptyParquet(t *testing.T, root parquet.Group) string {
	return parquetOf(t, []any{}, parquet.NewSchema("t", root))
}

func TestParquetThatIsRefused(t *testing.T) {
	file := parquetOf(t, sales)
	deep, wide := parquet.Group{"k": parquet.String()}, parquet.Group{}
	for range 70 {
		deep = parquet.Group{"in": deep}
	}
	for n := range 16_385 {
		wide[fmt.Sprint(n)] = parquet.String()
	}
	repeats := withFooter(t, parquetOf(t, make([]place, 1000)), func(f *format.FileMetaData) {
		f.NumRows = 1 << 39
		f.RowGroups[0].NumRows, f.RowGroups[0].Columns[0].MetaData.NumValues = 1<<39, 1<<39
	})
	for _, c := range []struct {
		text  string
		kind  fault.Kind
		words string
	}{
		{file[:len(file)/2], fault.Input, "cut short"},
		{"PARE" + file[4:len(file)-4] + "PARE", fault.Input, "encrypted"},
		{withFooter(t, file, func(f *format.FileMetaData) { f.RowGroups[0].Columns[1].MetaData.Codec = format.LZO }), fault.Input, "the codec LZO"},
		{parquetOf(t, []place{{"caf\xe9"}}), fault.Input, `the column "city" holds bytes that are no UTF-8`},
		{emptyParquet(t, deep), fault.Limit, "limit of 64 levels"},
		{emptyParquet(t, wide), fault.Limit, "the limit is 16,384"},
		{repeats, fault.Limit, "inflates past the limit"},
	} {
		r := newRig(t)
		r.refuses(r.through(r.table("t.parquet", c.text), ""), c.kind, c.words)
	}
}

var goInternals = regexp.MustCompile(`runtime|goroutine|panic|thrift|EOF| json:| zip:|flate:|parquet\.[A-Z]|index out of`)

func TestDamagedFilesGetAPlainMessage(t *testing.T) {
	for name, file := range map[string]string{"t.parquet": parquetOf(t, manySales(5)), "old.parquet": parquetOf(t, manySales(5), parquet.DataPageVersion(1)),
		"t.jsonl": salesAsJSON, "t.zip": zipOf(t, "a.csv", salesHeader+salesRows, "b.jsonl", salesAsJSON)} {
		r, random := newRig(t), rand.New(rand.NewPCG(14, 2))
		for range 200 {
			damaged := []byte(file)
			for range 1 + random.IntN(3) {
				damaged[random.IntN(len(damaged))] = byte(random.Uint32())
			}
			result, err := r.Run(t.Context(), r.through(r.table(name, string(damaged)), ""))
			if err == nil {
				result.Close()
			} else if fault.From(err).Kind == fault.Internal || goInternals.MatchString(err.Error()) {
				t.Fatalf("%s: %v", name, err)
			}
		}
	}
}
