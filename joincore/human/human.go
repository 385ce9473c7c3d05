// Package human spells counts, sizes and users' text for people to read.
package human

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Number groups the digits of a count: 17,195.
func Number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Count puts a number before a noun whose plural ends in s: "1 row", "2 rows".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Size spells a byte count in units of 1024: "1.5 MB".
func Size(bytes int64) string {
	if bytes < 1024 {
		return Count(bytes, "byte")
	}
	value, unit := float64(bytes)/1024, 0
	for ; value >= 1024 && unit < 3; unit++ {
		value /= 1024
	}
	decimals := 0
	if value < 10 {
		decimals = 1
	}
	return strings.TrimSuffix(strconv.FormatFloat(value, 'f', decimals, 64), ".0") + " " + "KMGT"[unit:unit+1] + "B"
}

// Clip shortens text to at most limit characters.
func Clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// Visible shows what the eye would miss in a key: outer and doubled spaces as
// ␣, and control, format, combining and other space characters by number.
func Visible(text string) string {
	var out strings.Builder
	for i, r := range text {
		switch {
		case r == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ' || text[i+1] == ' '):
			out.WriteRune('␣')
		case !unicode.IsPrint(r) || r >= 0x300 && r <= 0x36f:
			fmt.Fprintf(&out, "<U+%04X>", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Quote makes users' text safe and short enough for a message.
func Quote(text string) string { return `"` + Visible(Clip(text, 60)) + `"` }

// List quotes the first few names and counts the rest.
func List(names []string) string {
	const shown = 30
	var quoted []string
	for _, name := range names[:min(len(names), shown)] {
		quoted = append(quoted, Quote(name))
	}
	if len(names) > shown {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-shown))
	}
	return strings.Join(quoted, ", ")
}
