package engine_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"mrjoin/joincore/spec"
)

// wideParquet has each row so many times side by side, as the structs c0, c1 and so on.
func wideParquet[Row any](t *testing.T, rows []Row, times int, options ...parquet.WriterOption) string {
	fields := make([]reflect.StructField, times)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("C", i), Type: reflect.TypeFor[Row](), Tag: reflect.StructTag(fmt.Sprintf(`parquet:"c%d"`, i))}
	}
	wideType := reflect.StructOf(fields)
	var wide []any
	for _, row := range rows {
		value := reflect.New(wideType).Elem()
		for i := range times {
			value.Field(i).Set(reflect.ValueOf(row))
		}
		wide = append(wide, value.Interface())
	}
	return parquetOf(t, wide, append(options, parquet.SchemaOf(wide[0]))...)
}

func TestWideParquetKeepsItsValuesAndTypes(t *testing.T) {
	const across, down = 100, 50
	var want strings.Builder
	for line := range strings.Lines(salesAsJSON) {
		var parts []string
		for i := range across {
			part := line[1 : len(line)-2]
			for name := range strings.SplitSeq(strings.TrimSpace(salesHeader), ",") {
				part = strings.Replace(part, `"`+name+`":`, fmt.Sprintf(`"c%d.%s":`, i, name), 1)
			}
			parts = append(parts, part)
		}
		want.WriteString("{" + strings.Join(parts, ",") + "}\n")
	}
	for _, encoding := range []parquet.WriterOption{parquet.DefaultEncoding(&parquet.Plain), parquet.DefaultEncodingFor(parquet.Int64, &parquet.RLEDictionary)} {
		r := newRig(t)
		file := wideParquet(t, manySales(down), across, encoding, parquet.MaxRowsPerRowGroup(130))
		r.gives(r.through(r.table("t.parquet", file), ""), spec.JSONL, strings.Repeat(want.String(), down), "")
		again, _ := r.written(r.through(r.table("t.parquet", file), ""), spec.Parquet)
		r.gives(r.through(r.table("again.parquet", again), ""), spec.JSONL, strings.Repeat(want.String(), down), "")
	}
}

// allocatedBy counts objects and bytes.
func allocatedBy(work func()) [2]uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return [2]uint64{after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc}
}

func TestWideParquetCostsInProportion(t *testing.T) {
	costs := map[string][][2]uint64{}
	for _, columns := range []int{600, 6000} {
		r := newRig(t)
		names := make([]string, columns)
		for n := range names {
			names[n] = fmt.Sprint("c", n)
		}
		text := strings.Join(names, ",") + "\n" + strings.Repeat(strings.Repeat(",1000", columns)[1:]+"\n", 50)
		var file string
		write := func() { file, _ = r.written(r.through(r.table("t.csv", text), ""), spec.Parquet) }
		read := func() { r.gives(r.through(r.table("t.parquet", file), "split-size:150000"), spec.CSV, text, "") }
		costs["writing"] = append(costs["writing"], allocatedBy(write))
		costs["reading"] = append(costs["reading"], allocatedBy(read))
	}
	for work, cost := range costs {
		if cost[1][0] > 15*cost[0][0] || cost[1][1] > 15*cost[0][1] {
			t.Errorf("%s ten times the columns takes %v objects and bytes, against %v", work, cost[1], cost[0])
		}
	}
}
