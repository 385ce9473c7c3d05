//go:build !wasm

package workload

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
)

// Check compares a file, byte for byte, with the left join in input order.
func (w Workload) Check(path string) error {
	return checkRows(path, w.Name, w.leftHeader()+rightRest, w.LeftRows, w.appendJoined)
}

// checkRows compares a file with a header, and what appendLines gives for each number below count.
func checkRows(path, name, header string, count int, appendLines func([]byte, int) []byte) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	in := bufio.NewReaderSize(file, 1<<20)
	want := []byte(header + "\n")
	for n := 0; ; n++ {
		if got, _ := in.Peek(len(want)); !bytes.Equal(got, want) {
			return fmt.Errorf("%s: row %d is %q, want %q", name, n, got, want)
		}
		_, _ = in.Discard(len(want))
		if n == count {
			break
		}
		want = appendLines(want[:0], n)
	}
	if rest, _ := in.Peek(80); len(rest) > 0 {
		return fmt.Errorf("%s: %q follows the last row", name, rest)
	}
	return nil
}

func (w *Workload) appendJoined(row []byte, n int) []byte {
	row = w.appendLeft(row, n)
	if w.partner(n) < w.RightRows {
		return append(w.appendRightRest(row, w.partner(n)), '\n')
	}
	return append(row, ",,,\n"...)
}

// RowsHolding counts the left join's rows with a cell that holds a lower-case text, in any letter case.
// The text must have no comma and no quote.
func (w Workload) RowsHolding(text string) (count int) {
	var row []byte
	for n := range w.LeftRows {
		row = w.appendJoined(row[:0], n)
		if bytes.Contains(bytes.ToLower(row), []byte(text)) {
			count++
		}
	}
	return count
}

// Summary is the same for two CSV files with the same rows, whatever their order and quoting. The header counts as one.
type Summary struct {
	Rows   int
	Digest uint64
}

// Summarise reads a CSV file.
func Summarise(path string) (sum Summary, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return sum, err
	}
	defer file.Close()
	reader := csv.NewReader(bufio.NewReaderSize(file, 1<<20))
	reader.ReuseRecord = true
	var row []byte
	for hash := fnv.New64a(); ; hash.Reset() {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return sum, nil
		} else if err != nil {
			return sum, err
		}
		row = row[:0]
		for _, cell := range cells {
			row = append(append(row, cell...), 0)
		}
		hash.Write(row)
		sum.Rows++
		sum.Digest += random(0, int(hash.Sum64()))
	}
}
