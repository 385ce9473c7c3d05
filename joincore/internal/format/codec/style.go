package codec

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/kind"
)

// Style is what a workbook says of a cell beside its text.
type Style struct {
	Kind     kind.Set
	Spelling Spelling `json:",omitempty"`
	NumberFormat
	// IsString is false for an id and an error value, although their kind is text.
	IsString bool `json:",omitempty"`
}

// NumberFormat says how a spreadsheet shows a value. Its zero value is the General format.
type NumberFormat struct {
	Code string `json:",omitempty"`
	// BuiltIn is the id of a format that each language shows in its own way. Code is then only like it.
	BuiltIn int `json:",omitempty"`
}

// StyleUse tells of the cells of one column that have one style.
type StyleUse struct {
	Style
	// Number stands for the style in the notes of the sheet's rows; see scan.AppendStyle.
	Number int
	// Count includes titles and the header. Last is where the last row with such a cell starts in the text.
	Count, Last int64
}

// Spelling is what a cell's text looks like, whatever the cell was. Only styles with the same one can be mistaken for each other.
type Spelling uint8

// The spellings. But for the first and the last, they are those of package kind.
const (
	Words Spelling = iota
	Decimal
	// Day may have a time too.
	Day
	Clock
	TruthValue
	// ErrorValue is #N/A or its like.
	ErrorValue
	// Spellings counts them.
	Spellings
)

var errorValues = []string{"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"}

// SpellingOf goes by a text's shape: it does not ask whether a day is in the calendar.
func SpellingOf(text []byte) Spelling {
	if len(text) == 0 {
		return Words
	}
	switch first := text[0]; {
	case first == '-', first >= '0' && first <= '9':
		return spellingOfDigits(text)
	case first == '#' && slices.Contains(errorValues, string(text)):
		return ErrorValue
	case len(text) == 4 && bytes.EqualFold(text, []byte("true")), len(text) == 5 && bytes.EqualFold(text, []byte("false")):
		return TruthValue
	}
	return Words
}

func spellingOfDigits(text []byte) Spelling {
	if NumberEnd(text, 0) == len(text) {
		return Decimal
	}
	const day = "0000-00-00"
	if hasShape(text, day) && (len(text) == len(day) || hasShape(text[len(day):], " 00:00:00")) {
		return Day
	}
	unsigned := bytes.TrimPrefix(text, []byte("-"))
	if hours := digitsEnd(unsigned, 0); hours >= 2 && hasShape(unsigned[hours:], ":00:00") {
		return Clock
	}
	return Words
}

// hasShape reports whether text starts like shape, in which 0 is any digit.
func hasShape(text []byte, shape string) bool {
	if len(text) < len(shape) {
		return false
	}
	for i := range len(shape) {
		if text[i] != shape[i] && (shape[i] != '0' || text[i]-'0' > 9) {
			return false
		}
	}
	return true
}
