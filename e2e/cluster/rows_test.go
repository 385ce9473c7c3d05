//go:build cluster

package cluster

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var csvCell = regexp.MustCompile(`^(?:"((?:[^"]|"")*)"|([^",\r\n]*))([,\n])`)

// parseRows spells each row of strict CSV one way. encoding/csv would rewrite CRLF inside quotes.
func parseRows(t *testing.T, text string) (rows []string) {
	t.Helper()
	var cells []string
	for text != "" {
		cell := csvCell.FindStringSubmatch(text)
		if cell == nil {
			t.Fatalf("this is not CSV: %.80q", text)
		}
		cells, text = append(cells, strings.ReplaceAll(cell[1], `""`, `"`)+cell[2]), text[len(cell[0]):]
		if cell[3] == "\n" {
			rows, cells = append(rows, fmt.Sprintf("%+q", cells)), nil
		}
	}
	return rows
}

// parseObjects spells each line of JSON one way. Names keep their order, and numbers their spelling.
func parseObjects(t *testing.T, text string) (rows []string) {
	t.Helper()
	for line := range strings.Lines(text) {
		if !json.Valid([]byte(line)) {
			t.Fatalf("this is not JSON: %.200q", line)
		}
		decoder, row := json.NewDecoder(strings.NewReader(line)), ""
		decoder.UseNumber()
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			if _, isString := token.(string); isString {
				token = fmt.Sprintf("%+q", token)
			}
			row += fmt.Sprint(token, " ")
		}
		rows = append(rows, row)
	}
	return rows
}

// parquetRows has the columns with their types as its first row.
func parquetRows(t *testing.T, dir, path string) []string {
	t.Helper()
	return slices.Collect(strings.Lines(findSpark(t).python(t, dir, must(filepath.Abs("testdata/show_parquet.py")), path)))
}

// sameTable compares Spark's parts with mrjoin's result, and returns the rows of both.
func sameTable(t *testing.T, parts files, result string, hasHeader bool) (got, want []string) {
	t.Helper()
	if len(parts) == 0 {
		t.Fatal("there are no parts")
	}
	want, headerRows := parseRows(t, result), 0
	if hasHeader {
		headerRows = 1
	}
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part := parts[name]
		rows := parseRows(t, part)
		if len(rows) < headerRows || !slices.Equal(rows[:headerRows], want[:headerRows]) {
			t.Fatalf("%s starts with %.200q, want the header %s", name, part, want[0])
		}
		got = append(got, rows[headerRows:]...)
	}
	sameRows(t, got, want[headerRows:])
	return got, want[headerRows:]
}

// sameRows compares in any order.
func sameRows(t *testing.T, got, want []string) {
	t.Helper()
	surplus := map[string]int{}
	for _, row := range got {
		surplus[row]++
	}
	for _, row := range want {
		surplus[row]--
	}
	var differences []string
	for row, count := range surplus {
		if count != 0 {
			differences = append(differences, fmt.Sprintf("%s %+d", row, count))
		}
	}
	if slices.Sort(differences); len(differences) > 0 {
		t.Errorf("%d rows differ from mrjoin's (+ is too many):\n%s", len(differences), strings.Join(differences[:min(len(differences), 12)], "\n"))
	}
}
