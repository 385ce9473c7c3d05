package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"mrjoin/joincore/internal/format/xmlzip"

	"github.com/xuri/excelize/v2"
)

// appendBenchmarkRow has six columns as Excel stores them: an id, a unique and
// a repeated shared string, an amount, a date and a padded code.
func appendBenchmarkRow(dst []byte, number int) []byte {
	return fmt.Appendf(dst, `<row r="%[1]d" spans="1:6"><c r="A%[1]d"><v>%[1]d</v></c><c r="B%[1]d" t="s"><v>%[2]d</v></c>`+
		`<c r="C%[1]d" t="s"><v>%[3]d</v></c><c r="D%[1]d"><v>%.17[4]g</v></c>`+
		`<c r="E%[1]d" s="1"><v>%[5]d</v></c><c r="F%[1]d" s="2"><v>%[6]d</v></c></row>`,
		number, number-1, number%50, float64(number*7919%100_000)/100, 40_000+number%5000, number*31%100_000)
}

func benchmarkWorkbook(b *testing.B, rows int) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	add := func(name, opening, closing string, count int, item func([]byte, int) []byte) {
		part, err := archive.Create(name)
		must(b, err)
		// The buffer keeps its first error for Flush.
		output := bufio.NewWriter(part)
		_, _ = output.WriteString(opening)
		for i := range count {
			_, _ = output.Write(item(output.AvailableBuffer(), i+1))
		}
		_, _ = output.WriteString(closing)
		must(b, output.Flush())
	}
	for name, text := range bookWith("").without(sheetPart).with("xl/styles.xml", `<styleSheet xmlns="`+mainNamespace+`">`+
		`<numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>`) {
		add(name, text, "", 0, nil)
	}
	add(sheetPart, `<worksheet xmlns="`+mainNamespace+`"><sheetData>`, `</sheetData></worksheet>`, rows, appendBenchmarkRow)
	add(sharedPart, `<sst xmlns="`+mainNamespace+`">`, `</sst>`, rows, func(dst []byte, i int) []byte {
		return fmt.Appendf(dst, `<si><t>Customer %d</t></si>`, i)
	})
	must(b, archive.Close())
	return file.Bytes()
}

func heapBytes() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// measureRead reports the heap's peak, garbage included, above what the file
// itself takes. It samples between rows, since wasm has no second thread.
func measureRead(b *testing.B, rows int, read func(file []byte, onRow func())) {
	file := benchmarkWorkbook(b, rows)
	var peak int64
	for b.Loop() {
		b.StopTimer()
		runtime.GC()
		before, seen := heapBytes(), 0
		b.StartTimer()
		read(file, func() {
			if seen++; seen%(rows/50) == 1 || seen == rows {
				peak = max(peak, heapBytes()-before)
			}
		})
		if seen != rows {
			b.Fatalf("read %d rows, want %d", seen, rows)
		}
	}
	b.ReportMetric(float64(peak)/(1<<20), "peak-MiB")
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprintf("rows=%d/xlsx", rows), func(b *testing.B) {
			measureRead(b, rows, func(file []byte, onRow func()) {
				must(b, eachRow(bytes.NewReader(file), len(file), func(int, [][]byte) error {
					onRow()
					return nil
				}))
			})
		})
	}
	b.Run("rows=100000/excelize", func(b *testing.B) {
		measureRead(b, 100_000, func(file []byte, onRow func()) {
			// A browser has no temporary files, so everything stays in memory.
			made, err := excelize.OpenReader(bytes.NewReader(file), excelize.Options{UnzipXMLSizeLimit: 1 << 30})
			must(b, err)
			rows, err := made.Rows("Data")
			must(b, err)
			for rows.Next() {
				if _, err := rows.Columns(); err != nil {
					b.Fatal(err)
				}
				onRow()
			}
			must(b, made.Close())
		})
	})
}

func BenchmarkTokenize(b *testing.B) {
	var rows []byte
	for i := range 10_000 {
		rows = appendBenchmarkRow(rows, i+1)
	}
	sheet := worksheetXML(string(rows))
	b.Run("tokenizer", func(b *testing.B) {
		b.SetBytes(int64(len(sheet)))
		for b.Loop() {
			tokens := xmlzip.NewTokenizer(strings.NewReader(sheet))
			for err := error(nil); err == nil; {
				_, err = tokens.NextChild()
			}
		}
	})
	b.Run("encoding-xml", func(b *testing.B) {
		b.SetBytes(int64(len(sheet)))
		for b.Loop() {
			decoder := xml.NewDecoder(strings.NewReader(sheet))
			for err := error(nil); err == nil; {
				_, err = decoder.RawToken()
			}
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	rows := make([][][]byte, 100_000)
	for i := range rows {
		rows[i] = toCells(fmt.Sprint(i), fmt.Sprint("Customer ", i), "Lisbon", fmt.Sprint(float64(i)/100), "2025-01-31", fmt.Sprintf("%06d", i))
	}
	for b.Loop() {
		writer := NewWriter(io.Discard)
		must(b, writer.AddSheet("Data", nil))
		for _, row := range rows {
			if err := writer.WriteRow(row); err != nil {
				b.Fatal(err)
			}
		}
		must(b, writer.Close())
	}
}
