//go:build !wasm

package workload

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// The left table's columns that steps are checked by.
const orderColumn, amountColumn = 1, 3

// cents reads an amount as the workload writes it, always with two places.
func cents(amount string) (int64, error) {
	return strconv.ParseInt(strings.Replace(amount, ".", "", 1), 10, 64)
}

// CheckTotals compares a file, byte for byte, with the count and the sum of the amounts for each region.
func (w Workload) CheckTotals(path string) error {
	var regions []string
	counts, sums := map[string]int64{}, map[string]int64{}
	var row []byte
	for n := range w.LeftRows {
		region := ""
		if w.partner(n) < w.RightRows {
			row = w.appendRightRest(row[:0], w.partner(n))
			region = string(row[bytes.LastIndexByte(row, ',')+1:])
		}
		// The note before the amount may hold a comma, so count from the end.
		row = w.appendLeft(row[:0], n)
		cells := bytes.Split(row, []byte{','})
		amount, err := cents(string(cells[len(cells)-2-w.Extra]))
		if err != nil {
			return err
		}
		if counts[region] == 0 {
			regions = append(regions, region)
		}
		counts[region], sums[region] = counts[region]+1, sums[region]+amount
	}
	want := "region,count,sum_amount\n"
	for _, region := range regions {
		want += fmt.Sprintf("%s,%d,%d.%02d\n", region, counts[region], sums[region]/100, sums[region]%100)
	}
	got, err := os.ReadFile(path)
	if err == nil && string(got) != want {
		return fmt.Errorf("%s: the totals are %.500q, want %q", w.Name, got, want)
	}
	return err
}

// CheckSorted makes sure that a file's rows rise by amount, and keep their order where that ties.
func CheckSorted(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := csv.NewReader(bufio.NewReaderSize(file, 1<<20))
	if _, err := reader.Read(); err != nil {
		return err
	}
	lastAmount, lastOrder := int64(-1), -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		amount, badAmount := cents(cells[amountColumn])
		order, badOrder := strconv.Atoi(cells[orderColumn])
		if err := errors.Join(badAmount, badOrder); err != nil {
			return err
		}
		if amount < lastAmount || amount == lastAmount && order <= lastOrder {
			return fmt.Errorf("%s: the row %q is out of order", path, cells)
		}
		lastAmount, lastOrder = amount, order
	}
}
