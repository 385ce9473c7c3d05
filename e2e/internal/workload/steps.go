//go:build !wasm

package workload

import (
	"bufio"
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
