//go:build !wasm

// Package workload generates tables to join, and knows what their left join must be.
package workload

import (
	"bufio"
	"cmp"
	"os"
	"path/filepath"
	"strconv"
)

// Workload is a pair of tables with the key column "key". Right keys are unique, and 90% of left rows match.
type Workload struct {
	Name                string
	LeftRows, RightRows int
	// Hot gives half of the left rows one key.
	Hot bool
	// Extra adds so many short columns to the left table.
	Extra int
	// LineBreaks puts one into each quoted cell.
	LineBreaks bool
	// WideKeys starts keys with Chinese, Cyrillic and accented Latin letters.
	WideKeys bool
	// Semicolons separates cells by them, and AllQuoted quotes every cell.
	Semicolons, AllQuoted bool
}

// The two main workloads.
var (
	Lookup = Workload{Name: "lookup", LeftRows: 4_000_000, RightRows: 50_000}
	Big    = Workload{Name: "big", LeftRows: 3_000_000, RightRows: 3_000_000}
)

// Scaled multiplies both tables' rows.
func (w Workload) Scaled(factor float64) Workload {
	w.LeftRows, w.RightRows = int(float64(w.LeftRows)*factor), int(float64(w.RightRows)*factor)
	return w
}

// random is SplitMix64: any row can be made without the others.
func random(seed, n int) uint64 {
	x := uint64(seed)<<48 + uint64(n)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

var (
	words   = []string{"amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "harbor", "island", "juniper", "kelp", "lagoon"}
	chinese = []string{"北京", "上海市", "广州", "深圳"}
	wide    = []string{"客户", "Кл", "é", "Ж北"}
)

// appendKey spells key number n. Multiplying scatters the numbers, and keeps them apart below 10^8.
func (w *Workload) appendKey(row []byte, n int) []byte {
	digits := strconv.AppendInt(make([]byte, 0, 9), 100_000_000+int64(n)*48_271_009%100_000_000, 10)
	if w.WideKeys {
		return append(append(row, wide[n%len(wide)]...), digits[1:]...)
	}
	return append(append(row, 'K'), digits[1:]...)
}

// appendText adds a cell that is quoted in one row of eight, and Chinese in another.
func (w *Workload) appendText(row []byte, r uint64) []byte {
	first, second := words[r>>8%12], words[r>>16%12]
	switch {
	case r%8 == 0 && w.LineBreaks:
		return append(append(append(append(append(row, `,"`...), first...), ",\n"...), second...), '"')
	case r%8 == 0:
		return append(append(append(append(append(row, `,"`...), first...), ", "...), second...), '"')
	case r%8 == 1:
		return append(append(row, ','), chinese[r>>8%4]...)
	}
	return append(append(append(append(row, ','), first...), ' '), second...)
}

func appendNumber(row []byte, n uint64) []byte { return strconv.AppendUint(append(row, ','), n, 10) }

// partner is the key number of a left row. From RightRows on, the right table lacks it.
func (w *Workload) partner(n int) int {
	r := random(1, n)
	switch {
	case w.Hot && r>>60 < 8:
		return 0
	case r>>32%10 == 0:
		return w.RightRows + int(uint32(r))%max(w.RightRows/2, 1)
	}
	return int(uint32(r)) % w.RightRows
}

func (w *Workload) appendLeft(row []byte, n int) []byte {
	r := random(2, n)
	row = w.appendText(appendNumber(w.appendKey(row, w.partner(n)), uint64(n)), r)
	row = append(appendNumber(row, r>>24%100_000), '.', byte('0'+r>>44%10), byte('0'+r>>48%10))
	row = appendNumber(row, 2000+r>>52%26)
	for column := range w.Extra {
		row = appendNumber(row, random(3+column, n)%100_000)
	}
	return row
}

func (w *Workload) appendRightRest(row []byte, n int) []byte {
	r := random(0, n)
	return append(append(appendNumber(w.appendText(row, r), r>>24%100_000_000), ','), words[r>>52%12]...)
}

func (w *Workload) leftHeader() string {
	header := "key,order,note,amount,year"
	for column := range w.Extra {
		header += ",c" + strconv.Itoa(column)
	}
	return header
}

const rightRest = ",name,account,region"

// Write makes left.csv and right.csv in dir.
func (w Workload) Write(dir string) (left, right string, err error) {
	left, right = filepath.Join(dir, "left.csv"), filepath.Join(dir, "right.csv")
	return left, right, cmp.Or(
		w.write(left, w.leftHeader(), w.LeftRows, w.appendLeft),
		w.write(right, "key"+rightRest, w.RightRows, func(row []byte, n int) []byte { return w.appendRightRest(w.appendKey(row, n), n) }))
}

// appendSaved appends a row of minimal CSV as the workload saves it. No cell holds a quote.
func (w Workload) appendSaved(line, row []byte) []byte {
	if !w.Semicolons && !w.AllQuoted {
		return append(append(line, row...), '\n')
	}
	quote, separator, inQuotes := "", ",", false
	if w.AllQuoted {
		quote = `"`
	}
	if w.Semicolons {
		separator = ";"
	}
	line = append(line, quote...)
	for _, c := range row {
		switch {
		case c == '"':
			inQuotes = !inQuotes
		case c == ',' && !inQuotes:
			line = append(append(append(line, quote...), separator...), quote...)
		default:
			line = append(line, c)
		}
	}
	return append(append(line, quote...), '\n')
}

func (w Workload) write(path, header string, rows int, appendRow func([]byte, int) []byte) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 1<<20)
	_, _ = out.Write(w.appendSaved(nil, []byte(header))) // Flush reports any failure.
	var row []byte
	for n := range rows {
		row = appendRow(row[:0], n)
		_, _ = out.Write(w.appendSaved(out.AvailableBuffer(), row))
	}
	// Syncing keeps the kernel from writing it back in the middle of a measurement.
	return cmp.Or(out.Flush(), file.Sync(), file.Close())
}
