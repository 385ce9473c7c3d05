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
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	in := bufio.NewReaderSize(file, 1<<20)
	want := []byte(w.leftHeader() + rightRest + "\n")
	for n := 0; ; n++ {
		if got, _ := in.Peek(len(want)); !bytes.Equal(got, want) {
			return fmt.Errorf("%s: row %d is %q, want %q", w.Name, n, got, want)
		}
		if _, _ = in.Discard(len(want)); n == w.LeftRows {
			break
		}
		if want = w.appendLeft(want[:0], n); w.partner(n) < w.RightRows {
			want = append(w.appendRightRest(want, w.partner(n)), '\n')
		} else {
			want = append(want, ",,,\n"...)
		}
	}
	if rest, _ := in.Peek(80); len(rest) > 0 {
		return fmt.Errorf("%s: %q follows the last row", w.Name, rest)
	}
	return nil
}

// Digest sums up a CSV file's rows, whatever their order and quoting.
func Digest(path string) (uint64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	reader := csv.NewReader(bufio.NewReaderSize(file, 1<<20))
	reader.ReuseRecord = true
	var sum uint64
	var row []byte
	for hash := fnv.New64a(); ; hash.Reset() {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return sum, nil
		} else if err != nil {
			return 0, err
		}
		row = row[:0]
		for _, cell := range cells {
			row = append(append(row, cell...), 0)
		}
		hash.Write(row)
		sum += random(0, int(hash.Sum64()))
	}
}
