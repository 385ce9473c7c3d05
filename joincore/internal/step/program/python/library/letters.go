package library

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

func recase(change func(string) string) function {
	return func(c call) (starlark.Value, error) {
		if err := c.unpack(); err != nil {
			return nil, err
		}
		return starlark.String(change(c.text())), nil
	}
}

// upper may make two letters of one: ß becomes SS.
func upper(text string) string {
	if isASCII(text) {
		return strings.ToUpper(text)
	}
	return cases.Upper(language.Und).String(text)
}

func lower(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und).String(text)
}

func fold(text string) string { return cases.Fold().String(text) }

func capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	head := text[:size]
	tail := strings.TrimPrefix(lower(text), lower(head))
	if isASCII(head) {
		return upper(head) + tail
	}
	return cases.Title(language.Und).String(head) + tail
}

func isCased(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) || unicode.IsTitle(r) }

// title capitalizes each run of letters that have a case.
func title(text string) string {
	var titled strings.Builder
	for text != "" {
		gap := len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return !isCased(r) }))
		end := len(text) - len(strings.TrimLeftFunc(text[gap:], isCased))
		titled.WriteString(text[:gap] + capitalize(text[gap:end]))
		text = text[end:]
	}
	return titled.String()
}

func swapCase(text string) string {
	var swapped strings.Builder
	for _, r := range text {
		if unicode.IsUpper(r) {
			swapped.WriteString(lower(string(r)))
		} else {
			swapped.WriteString(upper(string(r)))
		}
	}
	return swapped.String()
}

func hasCase(isOfCase func(rune) bool) function {
	return func(c call) (starlark.Value, error) {
		hasOther := strings.ContainsFunc(c.text(), func(r rune) bool { return isCased(r) && !isOfCase(r) })
		return starlark.Bool(!hasOther && strings.ContainsFunc(c.text(), isOfCase)), c.unpack()
	}
}

func isTitle(c call) (starlark.Value, error) {
	return starlark.Bool(strings.ContainsFunc(c.text(), isCased) && title(c.text()) == c.text()), c.unpack()
}

func isASCIIText(c call) (starlark.Value, error) { return starlark.Bool(isASCII(c.text())), c.unpack() }

// raisedDigits has the superscripts, the subscripts and the circled digits.
var raisedDigits = &unicode.RangeTable{LatinOffset: 2, R16: []unicode.Range16{
	{Lo: '²', Hi: '³', Stride: 1}, {Lo: '¹', Hi: '¹', Stride: 1}, {Lo: '⁰', Hi: '⁰', Stride: 1},
	{Lo: '⁴', Hi: '⁹', Stride: 1}, {Lo: '₀', Hi: '₉', Stride: 1}, {Lo: '①', Hi: '⑨', Stride: 1},
}}

func consistsOf(kinds ...*unicode.RangeTable) function {
	return func(c call) (starlark.Value, error) {
		hasOther := strings.ContainsFunc(c.text(), func(r rune) bool { return !unicode.In(r, kinds...) })
		return starlark.Bool(c.text() != "" && !hasOther), c.unpack()
	}
}
