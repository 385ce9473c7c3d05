//go:build !wasm

package workload

import (
	"cmp"
	"math/bits"
	"path/filepath"
	"strconv"
	"time"
)

// Matching is a pair of unsorted tables whose rows need more than an equal key to meet.
type Matching struct {
	Name string
	// Flags ask the command for the job.
	Flags               []string
	left, right, result sheet
}

// sheet is a table that can make any of its rows. A result's rows bring their own line ends, as an input row may give none or two.
type sheet struct {
	header    string
	rows      int
	appendRow func(row []byte, n int) []byte
}

// plain spells keys and cells as most workloads do.
var plain Workload

// Write makes left.csv and right.csv in dir.
func (m Matching) Write(dir string) (left, right string, err error) {
	left, right = filepath.Join(dir, "left.csv"), filepath.Join(dir, "right.csv")
	return left, right, cmp.Or(plain.write(left, m.left.header, m.left.rows, m.left.appendRow), plain.write(right, m.right.header, m.right.rows, m.right.appendRow))
}

// Check compares a file, byte for byte, with the result in input order. One that has distances is left to the engine's tests.
func (m Matching) Check(path string) error {
	if m.result.appendRow == nil {
		return nil
	}
	return checkRows(path, m.Name, m.result.header, m.result.rows, m.result.appendRow)
}

// shuffled is a permutation of the numbers below count. Each step can be undone, and it walks on until it is back among them.
func shuffled(n, count int) int {
	width := bits.Len(uint(count))
	for x, mask := uint64(n), uint64(1)<<width-1; ; {
		for range 3 {
			x = (x*0x9e3779b97f4a7c15 + 1) & mask
			x ^= x >> (width/2 + 1)
		}
		if x < uint64(count) {
			return int(x)
		}
	}
}

// below is a random number under a limit.
func below(limit, seed, n int) int { return int(random(seed, n) % uint64(limit)) }

func appendCents(row []byte, cents int) []byte {
	return append(strconv.AppendInt(append(row, ','), int64(cents/100), 10), '.', byte('0'+cents/10%10), byte('0'+cents%10))
}

const day = 24 * 60 * 60

// appendTime counts seconds from the start of 2024.
func appendTime(row []byte, seconds int, layout string) []byte {
	return time.Date(2024, 1, 1, 0, 0, seconds, 0, time.UTC).AppendFormat(append(row, ','), layout)
}
