package workbook

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/storage"
)

// readAll returns up to 100 rows of the first sheet in the form "3:a|b", and the format codes that they have.
func readAll(file []byte) (lines, codes []string, found book.Findings, err error) {
	opened, err := open(storage.Bytes(file))
	if err != nil {
		return nil, nil, found, err
	}
	sheet, err := opened.Find("")
	if err != nil {
		return nil, nil, found, err
	}
	found, err = opened.Rows(sheet, func(row *book.Row) error {
		var cells []string
		for i, cell := range row.Cells {
			cells = append(cells, string(cell))
			if code := row.Styles[i].Code; code != "" {
				codes = append(codes, code)
			}
		}
		lines = append(lines, fmt.Sprintf("%d:%s", row.Number, strings.Join(cells, "|")))
		if len(lines) == 100 {
			return errEnough
		}
		return nil
	})
	return lines, codes, found, err
}

var errEnough = errors.New("enough")

func wantLines(t *testing.T, file []byte, want ...string) (codes []string, found book.Findings) {
	t.Helper()
	lines, codes, found, err := readAll(file)
	check(t, err)
	if !slices.Equal(lines, want) {
		t.Errorf("read %q, want %q", lines, want)
	}
	return codes, found
}

func wantProblem(t *testing.T, file []byte, words string) {
	t.Helper()
	_, _, _, err := readAll(file)
	if refusal, ok := errors.AsType[*book.Error](err); !ok || !strings.Contains(refusal.Problem, words) {
		t.Errorf("got %v, want a problem with %q", err, words)
	}
}

func wantTextOrRefusal(t *testing.T, file []byte) {
	lines, _, _, err := readAll(file)
	if _, isExplained := errors.AsType[*book.Error](err); err != nil && !isExplained && !errors.Is(err, errEnough) {
		t.Errorf("unexplained error: %v", err)
	}
	if !utf8.ValidString(strings.Join(lines, "")) {
		t.Errorf("%q is not UTF-8", lines)
	}
}
