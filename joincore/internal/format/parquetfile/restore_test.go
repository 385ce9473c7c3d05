package parquetfile

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fileOf writes one cell in the column c. entries are keys and values for the footer.
func fileOf(t *testing.T, of dataType, cell string, entries ...string) []byte {
	t.Helper()
	of.Name = "c"
	file := written(t, []dataType{of}, [][]string{{cell}})
	if entries == nil {
		return file
	}
	foot, pages := splitFile(t, file)
	for pair := range slices.Chunk(entries, 2) {
		foot.KeyValueMetadata = slices.DeleteFunc(foot.KeyValueMetadata, func(e format.KeyValue) bool { return e.Key == pair[0] })
		foot.KeyValueMetadata = append(foot.KeyValueMetadata, format.KeyValue{Key: pair[0], Value: pair[1]})
	}
	encoded, err := thrift.Marshal(new(thrift.CompactProtocol), foot)
	check(t, err)
	return slices.Concat(pages, binary.LittleEndian.AppendUint32(encoded, uint32(len(encoded))), []byte(magic))
}

// read gives the first row of a file.
func read(t *testing.T, file []byte) (*codec.Description, string) {
	t.Helper()
	d, err := Describe(storage.Bytes(file))
	check(t, err)
	rows, err := Open(storage.Bytes(file), codec.Selection{})
	check(t, err)
	row, err := rows.AppendRow(nil, nil)
	check(t, err)
	return d, string(scan.AppendText(nil, row))
}

func arrowEntry(f arrowField) []string {
	f.name = "c"
	return []string{arrowSchemaKey, writeArrowSchema([]arrowField{f})}
}

func pandasEntry(numpyType, metadata string) []string {
	return []string{pandasKey, `{"columns":[{"name":"c","numpy_type":"` + numpyType + `","metadata":` + metadata + `}]}`}
}

func zoneEntry(zone string) []string { return arrowEntry(arrowField{id: arrowTimestamp, zone: zone}) }

func periodEntry(frequency string) []string { return arrowEntry(periodField("", frequency)) }

func zoned(zone string, scale int) dataType {
	return dataType{Kind: timestampKind, Scale: scale, UTC: true, Zone: zone, HasOffset: true}
}

func listOf(item dataType) dataType { return dataType{Kind: listKind, Fields: []dataType{item}} }

var (
	int64Type   = dataType{Kind: intKind, Bits: 64}
	instantType = dataType{Kind: timestampKind, Scale: 6, UTC: true}
	bytesType   = dataType{Kind: binaryKind}
)

func TestStatedTypesAreSpelled(t *testing.T) {
	const midnightInBerlin = "2025-03-03 23:00:00"
	sixteen := dataType{Kind: binaryKind, Bits: 128}
	for _, c := range []struct {
		stored  dataType
		cell    string
		entries []string
		want    string
		kinds   kind.Set
	}{
		{int64Type, "55", periodEntry("A-DEC"), "2025", kind.Text},
		{int64Type, "-1", periodEntry("Q-MAR"), "1969Q4", kind.Text},
		{int64Type, "660", periodEntry("2M"), "2025-01", kind.Text},
		{int64Type, "221", periodEntry("W-WED"), "1974-03-21/1974-03-27", kind.Text},
		{int64Type, "-1500", periodEntry("B"), "1964-04-02", kind.Date},
		{int64Type, "221", periodEntry("D"), "1970-08-10", kind.Date},
		{int64Type, "-1", periodEntry("h"), "1969-12-31 23:00", kind.Text},
		{int64Type, "221", periodEntry("5min"), "1970-01-01 03:41", kind.Text},
		{int64Type, "0", periodEntry("s"), "1970-01-01 00:00:00", kind.Text},
		{int64Type, "-1500", periodEntry("us"), "1969-12-31 23:59:59.998500", kind.Text},
		{int64Type, "660", pandasEntry("period[M]", "null"), "2025-01", kind.Text},
		{int64Type, "129600", arrowEntry(arrowField{id: arrowDuration}), "36:00:00", kind.Time},
		{int64Type, "-1500", pandasEntry("timedelta64[ms]", "null"), "-00:00:01.500", kind.Time},
		{dataType{Kind: timeKind, Scale: 6}, "36:00:00", pandasEntry("timedelta64[ns]", "null"), "36:00:00", kind.Time},
		{dataType{Kind: intervalKind}, "P0M1DT43200.000S", nil, "36:00:00", kind.Time | kind.Text},
		{dataType{Kind: intervalKind}, "P1M2DT0.000S", nil, "P1M2DT0.000S", kind.Time | kind.Text},
		{instantType, midnightInBerlin, zoneEntry("Europe/Berlin"), "2025-03-04 00:00:00+01:00", kind.Timestamp},
		{instantType, midnightInBerlin, zoneEntry("dateutil/Asia/Tokyo"), "2025-03-04 08:00:00+09:00", kind.Timestamp},
		{instantType, midnightInBerlin, zoneEntry("-00:30"), "2025-03-03 22:30:00-00:30", kind.Timestamp},
		{instantType, "1850-01-01", zoneEntry("Europe/Berlin"), "1850-01-01 00:53:00+00:53", kind.Timestamp},
		{instantType, "2025-03-04", zoneEntry("Europe/London"), "2025-03-04 00:00:00+00:00", kind.Timestamp},
		{instantType, "2025-03-04", zoneEntry("Etc/UTC"), "2025-03-04", kind.Timestamp},
		{instantType, "2025-03-04", zoneEntry("+00:00"), "2025-03-04", kind.Timestamp},
		{dataType{Kind: int96Kind}, midnightInBerlin, pandasEntry("datetime64[ns, UTC+01:00]", `{"timezone":"+01:00"}`),
			"2025-03-04 00:00:00+01:00", kind.Timestamp},
		{int64Type, "60", zoneEntry("+01:00"), "1970-01-01 01:01:00+01:00", kind.Timestamp},
		{int64Type, "86400000", arrowEntry(arrowField{id: arrowTimestamp, scale: 3}), "1970-01-02", kind.Timestamp},
		{dataType{Kind: intKind, Bits: 32}, "60", arrowEntry(arrowField{id: arrowTime}), "00:01:00", kind.Time},
		{sixteen, `\xFE` + strings.Repeat(`\xFF`, 15), arrowEntry(arrowField{id: arrowInt, bits: 128, isSigned: true}), "-2", kind.Number},
		{sixteen, strings.Repeat(`\xFF`, 16), arrowEntry(arrowField{id: arrowInt, bits: 128}),
			"340282366920938463463374607431768211455", kind.Number},
		// This metadata was left over from another table.
		{dataType{Kind: stringKind}, "660", periodEntry("M"), "660", kind.Text},
		{dataType{Kind: timestampKind, Scale: 6}, "2025-03-04", zoneEntry("Europe/Berlin"), "2025-03-04", kind.Timestamp},
	} {
		d, got := read(t, fileOf(t, c.stored, c.cell, c.entries...))
		if got != c.want || d.Types[0].Kinds != c.kinds || d.Warning != "" {
			t.Errorf("got %s of the kinds %b, saying %q; want %s of %b", got, d.Types[0].Kinds, d.Warning, c.want, c.kinds)
		}
	}
}

func TestStatedTypesAreWrittenBack(t *testing.T) {
	duration := dataType{Kind: durationKind, Scale: 9}
	record := dataType{Kind: structKind, Fields: []dataType{{Kind: periodKind, Frequency: "Q-MAR", Name: "q"}}}
	laps := dataType{Kind: mapKind, Fields: []dataType{zoned("+05:30", 3), listOf(duration)}}
	for cell, of := range map[string]dataType{
		"2562047788015215:30:07":                     {Kind: durationKind},
		"2025-10-26 02:30:00.000000001+01:00":        zoned("Europe/Berlin", 9),
		"2025-10-26 02:30:00+02:00":                  zoned("Europe/Berlin", 6),
		"2025-03-04":                                 {Kind: timestampKind, Scale: 6, UTC: true, Zone: "Mars/Gale"},
		"-170141183460469231731687303715884105728":   {Kind: intKind, Bits: 128},
		`[{"q":"2025Q1"},null]`:                      listOf(record),
		`{"2025-03-04 00:00:00+05:30":["36:00:00"]}`: laps,
	} {
		d, got := read(t, fileOf(t, of, cell))
		if want := of.describe(true); got != cell || !reflect.DeepEqual(d.Types[0], want) {
			t.Errorf("%s came back as %s, of %v and not %v", cell, got, d.Types[0], want)
		}
	}
}

func TestEveryPeriodIsParsedAsItIsSpelled(t *testing.T) {
	random := rand.New(rand.NewPCG(26, 1))
	for frequency := range periods {
		p, _ := periodOf(frequency)
		for range 500 {
			ordinal := random.Int64N(1<<21) - 1<<20
			text := string(p.append(nil, ordinal))
			if got := p.parse(text); got != ordinal {
				t.Fatalf("%s: %d is spelled %s, and that is parsed as %d", frequency, ordinal, text, got)
			}
		}
	}
}

func TestZonesAgreeWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(26, 2))
	for _, name := range []string{"Europe/Berlin", "America/Boa_Vista", "Australia/Lord_Howe", "Africa/Casablanca", "Pacific/Apia"} {
		clock := wallClock{zone: findZone(name)}
		for range 50_000 {
			seconds := 1800*random.Int64N(1<<21) - random.Int64N(2)
			want := time.Unix(seconds, 0).In(clock.zone).Format("2006-01-02 15:04:05-07:00")
			if got := string(clock.append(nil, seconds, 0)); got != want || parseTimestamp(got, 0) != seconds {
				t.Fatalf("%s: %d is spelled %s, want %s", name, seconds, got, want)
			}
		}
	}
}

func TestExtremeValuesAreSpelledWithoutACrash(t *testing.T) {
	types := []dataType{{Kind: durationKind}, zoned("Europe/Berlin", 0), zoned("-03:30", 9)}
	for frequency := range periods {
		types = append(types, dataType{Kind: periodKind, Frequency: frequency})
	}
	for _, of := range types {
		for _, n := range []int64{math.MinInt64, math.MinInt64 + 1970, math.MaxInt64} {
			value := word.Room(binary.LittleEndian.AppendUint64(nil, uint64(n)), 0)
			if text := appenderOf(&of, false)(nil, value); strings.Trim(string(text), "0123456789-+:./ Q") != "" {
				t.Errorf("%d of %v is spelled %q", n, of, text)
			}
		}
	}
}

// futureType is a logical type that no reader knows yet.
type futureType struct {
	Member struct{} `thrift:"99,required"`
}

// withLogicalType annotates the column of a file from fileOf.
func withLogicalType[Logical any](t *testing.T, file []byte, logical Logical) []byte {
	type element struct {
		Type       thrift.Null[format.Type]                `thrift:"1,optional"`
		Repetition thrift.Null[format.FieldRepetitionType] `thrift:"3,optional"`
		Name       string                                  `thrift:"4,required"`
		Children   int32                                   `thrift:"5,optional"`
		Logical    *Logical                                `thrift:"10,optional"`
	}
	var foot struct {
		Schema    []element         `thrift:"2,required"`
		RowGroups []format.RowGroup `thrift:"4,required"`
	}
	end := len(file) - 8
	start := end - int(binary.LittleEndian.Uint32(file[end:]))
	check(t, thrift.Unmarshal(new(thrift.CompactProtocol), file[start:end], &foot))
	foot.Schema[1].Logical = &logical
	changed, err := thrift.Marshal(new(thrift.CompactProtocol), &foot)
	check(t, err)
	file = append(file[:start:start], changed...)
	return append(binary.LittleEndian.AppendUint32(file, uint32(len(changed))), "PAR1"...)
}

func TestWhatCannotBeSpelledGetsAWarning(t *testing.T) {
	annotated := func(logical format.LogicalTypeValue) []byte {
		return withLogicalType(t, fileOf(t, bytesType, "7"), format.LogicalType{Value: logical})
	}
	variant := fileOf(t, dataType{Kind: structKind, Fields: []dataType{{Kind: binaryKind, Name: "value"}}}, `{"value":"7"}`)
	for want, file := range map[string][]byte{
		`"c" (variant)`:                      withLogicalType(t, variant, format.LogicalType{Value: &format.VariantType{}}),
		`"c" (geography)`:                    annotated(&format.GeographyType{}),
		`"c" (BSON)`:                         annotated(&format.BsonType{}),
		`"c" (decimal of 99 digits`:          annotated(&format.DecimalType{Precision: 99}),
		`"c" (date stored as BYTE_ARRAY)`:    annotated(&format.DateType{}),
		`"c" (an unknown logical type)`:      withLogicalType(t, fileOf(t, bytesType, "7"), futureType{}),
		`"c" (geometry)`:                     fileOf(t, bytesType, "7", geoKey, `{"columns":{"c":{"encoding":"WKB"}}}`),
		`"c" (extension "money")`:            fileOf(t, int64Type, "7", arrowEntry(arrowField{id: arrowInt, extension: "money"})...),
		`"c" (256-bit integer)`:              fileOf(t, bytesType, "7", arrowEntry(arrowField{id: arrowInt, bits: 256})...),
		`"c" (Arrow's type number 99)`:       fileOf(t, bytesType, "7", arrowEntry(arrowField{id: 99})...),
		`"c" (period of the frequency "SM")`: fileOf(t, int64Type, "7", periodEntry("SM")...),
		"metadata is damaged":                fileOf(t, int64Type, "7", arrowSchemaKey, "AAAA"),
	} {
		if d, got := read(t, file); got != "7" || !strings.Contains(d.Warning, want) {
			t.Errorf("got %s, saying %q; want a warning with %s", got, d.Warning, want)
		}
	}
}

func TestSecondsThatFastparquetCallsMicroseconds(t *testing.T) {
	d, got := read(t, fileOf(t, dataType{Kind: timeKind, Scale: 6}, "00:00:00.005400", pandasEntry("timedelta64[s]", "null")...))
	if got != "01:30:00" || !strings.Contains(d.Warning, `two units for the column "c"`) {
		t.Errorf("got %s, saying %q", got, d.Warning)
	}
}

func TestAnUnknownZoneGetsAWarningAndUTC(t *testing.T) {
	for _, zone := range []string{"Mars/Gale", "Local", "dateutil/Local", "localtime", "dateutil/", "+25:99"} {
		d, got := read(t, fileOf(t, instantType, "2025-03-04", zoneEntry(zone)...))
		if got != "2025-03-04" || !strings.Contains(d.Warning, `time zone of the column "c" ("`+zone) {
			t.Errorf("%s: got %s, saying %q", zone, got, d.Warning)
		}
	}
}

func TestDamagedMetadataNeverStopsTheReading(t *testing.T) {
	const cell = `[{"at":"2025-03-04","n":7}]`
	stored := listOf(dataType{Kind: structKind, Fields: []dataType{
		{Kind: timestampKind, Scale: 6, UTC: true, Name: "at"}, {Kind: intKind, Bits: 64, Name: "n"},
	}})
	item := arrowField{id: arrowStruct, children: []arrowField{{name: "at", id: arrowTimestamp, zone: "+01:00"}, periodField("n", "M")}}
	sound, err := base64.StdEncoding.DecodeString(arrowEntry(arrowField{id: arrowList, children: []arrowField{item}})[1])
	check(t, err)
	random := rand.New(rand.NewPCG(26, 3))
	warned := 0
	for range 1500 {
		damaged := bytes.Clone(sound[:len(sound)-random.IntN(2)*random.IntN(len(sound))])
		for range 1 + random.IntN(3) {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32() >> random.IntN(32))
		}
		d, got := read(t, fileOf(t, stored, cell, arrowSchemaKey, base64.StdEncoding.EncodeToString(damaged)))
		if !json.Valid([]byte(got)) {
			t.Fatalf("%x gave %s", damaged, got)
		}
		if strings.Contains(d.Warning, "damaged") {
			warned++
		}
	}
	if warned == 0 {
		t.Error("no damage was noticed")
	}
}

func TestSeveralTypesOfOneColumn(t *testing.T) {
	duration := func(scale int) dataType { return dataType{Kind: durationKind, Scale: scale} }
	for _, c := range []struct {
		a, b, want dataType
		fits       string
		// misfit would not read back as it is.
		misfit string
	}{
		{zoned("+01:00", 3), zoned("+09:00", 9), zoned("+01:00", 9), "2025-03-04 00:00:00.000000001+01:00", "2025-03-04 00:00:00+09:00"},
		{duration(0), duration(9), duration(9), "00:00:00.000000001", "9000000:00:00"},
		{dataType{Kind: timeKind, Scale: 6}, duration(0), duration(6), "36:00:00", "later"},
		{listOf(duration(3)), listOf(duration(6)), listOf(duration(6)), `["00:00:00.000001"]`, `["00:00:00.000000001"]`},
		{listOf(zoned("+01:00", 3)), listOf(instantType), listOf(zoned("+01:00", 6)), `["2025-03-04 00:00:00+01:00"]`, `["2025-03-04"]`},
		{listOf(int64Type), listOf(dataType{Kind: stringKind}), listOf(dataType{Kind: stringKind}), `["7"]`, "[7]"},
		{dataType{Kind: uintKind, Bits: 64}, dataType{Kind: intKind, Bits: 128}, dataType{Kind: intKind, Bits: 128},
			"18446744073709551615", "170141183460469231731687303715884105728"},
	} {
		var w widening
		got, err := w.widest(append(c.a.describe(false).Parquet, c.b.describe(false).Parquet...))
		check(t, err)
		trial := newTrial(&got)
		if !reflect.DeepEqual(got, c.want) || w.clashes || !trial.addCell([]byte(c.fits), 0) || trial.addCell([]byte(c.misfit), 0) {
			t.Errorf("got %v, want %v, which holds %s and not %s", got, c.want, c.fits, c.misfit)
		}
	}
	var w widening
	w.wider(dataType{Kind: periodKind, Frequency: "Q-DEC"}, dataType{Kind: periodKind, Frequency: "Q-MAR"})
	if !w.clashes {
		t.Error("the quarters of two fiscal years were taken for one type")
	}
}
