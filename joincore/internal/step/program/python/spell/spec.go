package spell

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// spec is a format spec, such as ">8,.2f". A part that was left out is "", and such a precision is -1.
type spec struct {
	fill, align, sign, grouping, verb string
	isAlternate, hasZero              bool
	width, precision                  int
	// leastDigits is the precision of %d.
	leastDigits int
}

var specPattern = regexp.MustCompile(`^(?s)(?:(.)?([<>=^]))?([-+ ])?(#)?(0)?(\d*)([,_])?(?:\.(\d+))?([bcdeEfFgGnosxX%])?$`)

func parseSpec(written string) (spec, error) {
	parts := specPattern.FindStringSubmatch(written)
	if parts == nil {
		return spec{}, fmt.Errorf("%q is not a format", written)
	}
	s := spec{fill: parts[1], align: parts[2], sign: parts[3], isAlternate: parts[4] != "", hasZero: parts[5] != "", grouping: parts[7], verb: parts[9]}
	return s, s.setSizes(parts[6], parts[8])
}

func (s *spec) setSizes(width, precision string) error {
	// Too many digits give the largest int.
	s.width, _ = strconv.Atoi(width)
	s.precision, _ = strconv.Atoi(cmp.Or(precision, "-1"))
	if max(s.width, s.precision) > MaxWidth {
		return ErrTooLarge
	}
	return nil
}

// Field is one field of an f-string: {value!conversion:format}.
func Field(value starlark.Value, conversion, format string) (string, error) {
	value, err := convert(value, conversion)
	if err != nil {
		return "", err
	}
	if format == "" {
		return Str(value)
	}
	s, err := parseSpec(format)
	if err != nil {
		return "", err
	}
	return s.apply(value)
}

func convert(value starlark.Value, conversion string) (starlark.Value, error) {
	switch conversion {
	case "":
		return value, nil
	case "s":
		text, err := Str(value)
		return starlark.String(text), err
	case "r":
		text, err := Repr(value)
		return starlark.String(text), err
	}
	return nil, fmt.Errorf("a format has !r and !s, and no !%s", conversion)
}

func (s spec) apply(value starlark.Value) (string, error) {
	switch value := value.(type) {
	case starlark.String:
		if (s.verb == "" || s.verb == "s") && s.sign == "" && s.grouping == "" && s.align != "=" {
			return s.text(string(value)), nil
		}
	case starlark.Bool:
		if value {
			return s.apply(starlark.MakeInt(1))
		}
		return s.apply(starlark.MakeInt(0))
	case starlark.Int:
		if strings.Contains("bcdnoxX", s.verb) && s.precision < 0 {
			return s.integer(value)
		}
		if s.verb != "" && strings.Contains(floatVerbs, s.verb) {
			return s.float(float64(value.Float())), nil
		}
	case starlark.Float:
		if strings.Contains(floatVerbs, s.verb) {
			return s.float(float64(value)), nil
		}
	}
	return "", fmt.Errorf("this format does not fit a value of the type %s", value.Type())
}

func (s spec) text(text string) string {
	if s.precision >= 0 && s.precision < utf8.RuneCountInString(text) {
		text = string([]rune(text)[:s.precision])
	}
	return Pad(text, s.filler(), cmp.Or(s.align, "<"), s.width)
}

func (s spec) filler() string {
	if s.hasZero {
		return cmp.Or(s.fill, "0")
	}
	return cmp.Or(s.fill, " ")
}

// Pad fills a text up to a width in characters. align is "<", ">" or "^".
func Pad(text, fill, align string, width int) string {
	room := max(width, 0) - utf8.RuneCountInString(text)
	switch {
	case room <= 0:
		return text
	case align == "<":
		return text + strings.Repeat(fill, room)
	case align == "^":
		return strings.Repeat(fill, room/2) + text + strings.Repeat(fill, room-room/2)
	}
	return strings.Repeat(fill, room) + text
}
