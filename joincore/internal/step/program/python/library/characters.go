package library

import (
	"unicode/utf8"

	"go.starlark.net/starlark"

	"mrjoin/joincore/internal/step/program/python/spell"
)

// characters is a text that is indexed by character, where Starlark's is indexed by byte.
// It lives only as long as one subscript.
type characters struct {
	starlark.Value
	runes []rune
}

func (c characters) Len() int                   { return len(c.runes) }
func (c characters) Index(i int) starlark.Value { return starlark.String(c.runes[i]) }

func (c characters) Slice(start, end, step int) starlark.Value {
	var picked []rune
	for i := start; step > 0 && i < end || step < 0 && i > end; i += step {
		picked = append(picked, c.runes[i])
	}
	return starlark.String(picked)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func indexable(c call) (starlark.Value, error) {
	if text, isText := c.args[0].(starlark.String); isText && !isASCII(string(text)) {
		return characters{text, []rune(text)}, nil
	}
	return c.args[0], nil
}

func split(text starlark.String) (starlark.Tuple, error) {
	count := utf8.RuneCountInString(string(text))
	if count > maxItems {
		return nil, spell.ErrTooLarge
	}
	parts := make(starlark.Tuple, 0, count)
	for _, r := range text {
		parts = append(parts, starlark.String(r))
	}
	return parts, nil
}

func listCharacters(c call) (starlark.Value, error) {
	if err := c.unpack(); err != nil {
		return nil, err
	}
	return split(c.receiver.(starlark.String))
}
