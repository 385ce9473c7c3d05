package library

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"mrjoin/joincore/internal/step/program/python/spell"
)

func (c call) text() string { return string(c.receiver.(starlark.String)) }

// narrow cuts the receiver down to the characters from start to end, and returns how many stand before them.
// That is -1 if start is past end, where not even "" is found.
func narrow(c call) (narrowed call, skipped int, err error) {
	if len(c.args) < 2 {
		return c, 0, nil
	}
	var wanted starlark.Value
	start, end := 0, math.MaxInt
	if err := c.unpack("sub", &wanted, "start??", &start, "end??", &end); err != nil {
		return c, 0, err
	}
	runes := []rune(c.text())
	if start < 0 {
		start = max(start+len(runes), 0)
	}
	if end < 0 {
		end = max(end+len(runes), 0)
	}
	end = min(end, len(runes))
	if start > end {
		return call{thread: c.thread, name: c.name, receiver: starlark.String(""), args: starlark.Tuple{starlark.String("absent")}}, -1, nil
	}
	return call{thread: c.thread, name: c.name, receiver: starlark.String(runes[start:end]), args: c.args[:1]}, start, nil
}

// search is count, startswith or endswith.
func search(c call) (starlark.Value, error) {
	c, _, err := narrow(c)
	if err != nil {
		return nil, err
	}
	return inStarlark(c)
}

// locate is find, index, rfind or rindex.
func locate(c call) (starlark.Value, error) {
	c, skipped, err := narrow(c)
	if err != nil {
		return nil, err
	}
	found, err := inStarlark(c)
	if err != nil {
		return nil, err
	}
	offset, err := starlark.AsInt32(found)
	if offset < 0 {
		return found, err
	}
	return starlark.MakeInt(skipped + utf8.RuneCountInString(c.text()[:offset])), err
}

// justify is ljust, rjust or center.
func justify(c call) (starlark.Value, error) {
	var width int
	fill := " "
	if err := c.unpack("width", &width, "fillchar?", &fill); err != nil {
		return nil, err
	}
	text := c.text()
	switch {
	case width > spell.MaxWidth:
		return nil, spell.ErrTooLarge
	case utf8.RuneCountInString(fill) != 1:
		return nil, fmt.Errorf("%s fills with one character", c.name)
	case c.name == "ljust":
		return starlark.String(spell.Pad(text, fill, "<", width)), nil
	case c.name == "center":
		// In an odd width, the odd fill goes to the left.
		text = spell.Pad(text, fill, "^", width-width%2)
	}
	return starlark.String(spell.Pad(text, fill, ">", width)), nil
}

func zeroFill(c call) (starlark.Value, error) {
	var width int
	if err := c.unpack("width", &width); err != nil {
		return nil, err
	}
	if width > spell.MaxWidth {
		return nil, spell.ErrTooLarge
	}
	sign, digits := "", c.text()
	if strings.HasPrefix(digits, "-") || strings.HasPrefix(digits, "+") {
		sign, digits = digits[:1], digits[1:]
	}
	return starlark.String(sign + spell.Pad(digits, "0", ">", max(width, 0)-len(sign))), nil
}

// strip is also lstrip and rstrip. Starlark's take "" where Python's take None.
func strip(c call) (starlark.Value, error) {
	if len(c.args) == 1 {
		switch c.args[0] {
		case starlark.None:
			c.args = nil
		case starlark.String(""):
			return c.receiver, nil
		}
	}
	return inStarlark(c)
}

// splitAt is split or rsplit.
func splitAt(c call) (starlark.Value, error) {
	if len(c.args) < 2 && len(c.named) == 0 {
		return inStarlark(c)
	}
	var separator starlark.Value = starlark.None
	most := -1
	if err := c.unpack("sep?", &separator, "maxsplit?", &most); err != nil {
		return nil, err
	}
	c.args = starlark.Tuple{separator, starlark.MakeInt(min(most, len(c.text())))}
	c.named = nil
	return inStarlark(c)
}

var lineBreak = regexp.MustCompile(`\r\n|[\n\r\v\f\x1c-\x1e\x{85}\x{2028}\x{2029}]|$`)

func splitLines(c call) (starlark.Value, error) {
	var keepsEnds starlark.Value = starlark.False
	if err := c.unpack("keepends?", &keepsEnds); err != nil {
		return nil, err
	}
	var lines []starlark.Value
	for text := c.text(); text != ""; {
		if len(lines) == maxItems {
			return nil, spell.ErrTooLarge
		}
		ending := lineBreak.FindStringIndex(text)
		line := text[:ending[0]]
		if keepsEnds.Truth() {
			line = text[:ending[1]]
		}
		lines = append(lines, starlark.String(line))
		text = text[ending[1]:]
	}
	return starlark.NewList(lines), nil
}

func formatText(c call) (starlark.Value, error) {
	named := make([]starlark.Tuple, len(c.named))
	for i, pair := range c.named {
		named[i] = c.tipped(pair).(starlark.Tuple)
	}
	return asText(spell.Braces(c.text(), c.tipped(c.args).(starlark.Tuple), named))
}
