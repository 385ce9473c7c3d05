package ods

import (
	"bytes"
	"strconv"
	"strings"

	"mrjoin/joincore/internal/format/xmlzip"
)

// maxDigits bounds the digits that a style may ask for.
const maxDigits = 64

// digitCount is 0 for an attribute that is absent.
func digitCount(attributes []byte, name string) int {
	count, ok := xmlzip.ParseIndex(attribute(attributes, name))
	if !ok {
		return 0
	}
	return min(count, maxDigits)
}

// readNumber reads the open <number>, with the texts that stand between its digits.
func (w *codeWriter) readNumber() error {
	attributes := bytes.Clone(w.tokens.Body())
	// A text's position counts the digits to its right.
	embedded := map[int]string{}
	width := 1
	err := eachChild(w.tokens, func(string) error {
		position := digitCount(w.tokens.Body(), "position")
		text, err := w.tokens.AppendText(nil)
		if len(text)+len(embedded[position]) < maxCodeBytes {
			embedded[position] += literal(string(text), bareInNumbers)
		}
		width = max(width, position+1)
		return err
	})
	zeros := digitCount(attributes, "min-integer-digits")
	isGrouped := string(attribute(attributes, "grouping")) == "true"
	if attribute(attributes, "decimal-places") == nil && zeros <= 1 && !isGrouped && len(embedded) == 0 && w.element == "number-style" {
		w.code += "General"
		return err
	}
	if isGrouped {
		width = max(width, 4)
	}
	for position := max(width, zeros) - 1; position >= 0; position-- {
		if position < zeros {
			w.code += "0"
		} else {
			w.code += "#"
		}
		if isGrouped && position == 3 {
			w.code += ","
		}
		w.code += embedded[position]
	}
	// Each comma at the end shows the number in thousands.
	thousands := min(bytes.Count(attribute(attributes, "display-factor"), []byte("000")), maxDigits)
	w.code += decimalsCode(attributes) + strings.Repeat(",", thousands)
	return err
}

func decimalsCode(attributes []byte) string {
	places := digitCount(attributes, "decimal-places")
	if places == 0 {
		return ""
	}
	zeros := places
	if attribute(attributes, "min-decimal-places") != nil {
		zeros = min(digitCount(attributes, "min-decimal-places"), places)
	}
	return "." + strings.Repeat("0", zeros) + strings.Repeat("#", places-zeros)
}

func scientificCode(attributes []byte) string {
	zeros := max(digitCount(attributes, "min-integer-digits"), 1)
	optional := max(digitCount(attributes, "exponent-interval")-zeros, 0)
	exponent := max(digitCount(attributes, "min-exponent-digits"), 1)
	return strings.Repeat("#", optional) + strings.Repeat("0", zeros) + decimalsCode(attributes) + "E+" + strings.Repeat("0", exponent)
}

func fractionCode(attributes []byte) string {
	code := strings.Repeat("?", max(digitCount(attributes, "min-numerator-digits"), 1)) + "/"
	if attribute(attributes, "min-integer-digits") != nil {
		code = "# " + code
	}
	if denominator, ok := xmlzip.ParseIndex(attribute(attributes, "denominator-value")); ok {
		return code + strconv.Itoa(denominator)
	}
	return code + strings.Repeat("?", max(digitCount(attributes, "min-denominator-digits"), 1))
}
