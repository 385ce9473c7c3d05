package xlsx

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/book"
)

const (
	writeCSVInstead    = "Save the result as CSV instead."
	maxSheetNameLength = 31
)

var errTooManyRows = &book.Error{Problem: "there are more rows than the 1,048,576 that an Excel sheet holds", Advice: writeCSVInstead}

// checkRow refuses a row with more columns or a longer cell than Excel holds.
func checkRow(cells []Cell) error {
	if len(cells) > book.MaxColumns {
		return &book.Error{
			Problem: fmt.Sprintf("a row has %d columns, more than the 16,384 that Excel holds", len(cells)),
			Advice:  "Select fewer columns, or save the result as CSV instead.",
		}
	}
	for column := range cells {
		if length, tooLong := IsTooLong(cells[column].Text); tooLong {
			return &book.Error{
				Problem: fmt.Sprintf("a cell in column %d has %d characters, more than the 32,767 that Excel holds", column+1, length),
				Advice:  "Leave that column out, or save the result as CSV instead.",
			}
		}
	}
	return nil
}

// IsTooLong reports whether text is more than a cell holds, and if so its length as Excel counts.
func IsTooLong(text []byte) (length int, tooLong bool) {
	// No text has more UTF-16 units than UTF-8 bytes.
	if len(text) <= MaxCellLength {
		return 0, false
	}
	length = utf16Length(text)
	return length, length > MaxCellLength
}

// CutToFit returns as much of text as a cell holds together with the mark that follows it.
func CutToFit(text []byte, mark string) []byte {
	room := MaxCellLength - utf16Length([]byte(mark))
	end := 0
	for end < len(text) {
		character, size := utf8.DecodeRune(text[end:])
		room -= utf16.RuneLen(character)
		if room < 0 {
			break
		}
		end += size
	}
	return append(text[:end:end], mark...)
}

func utf16Length(text []byte) int {
	length := 0
	for len(text) > 0 {
		character, size := utf8.DecodeRune(text)
		length, text = length+utf16.RuneLen(character), text[size:]
	}
	return length
}

func checkSheetName(name string, taken []string) error {
	if name == "" || utf16Length([]byte(name)) > maxSheetNameLength || strings.Trim(name, "'") != name ||
		strings.ContainsAny(name, `\/?*[]:`) || strings.ContainsFunc(name, func(c rune) bool { return c < ' ' }) {
		return &book.Error{
			Problem: fmt.Sprintf("Excel does not allow the sheet name %q", name),
			Advice:  `Use 1 to 31 characters, none of \ / ? * [ ] : and no apostrophe at either end.`,
		}
	}
	for _, other := range taken {
		if strings.EqualFold(name, other) {
			return &book.Error{Problem: fmt.Sprintf("the workbook already has a sheet %q", other), Advice: "Give each sheet its own name."}
		}
	}
	return nil
}
