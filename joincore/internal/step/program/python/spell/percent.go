package spell

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.starlark.net/starlark"
)

var percentPattern = regexp.MustCompile(`^(\([^)]*\))?([-+ #0]*)(\d*)(\.\d*)?([cdeEfFgGiorsxX%])`)

// Percent is template % operand.
func Percent(template string, operand starlark.Value) (string, error) {
	values, isTuple := operand.(starlark.Tuple)
	if !isTuple {
		values = starlark.Tuple{operand}
	}
	named, isDict := operand.(*starlark.Dict)
	var text strings.Builder
	for text.Len() <= maxText {
		literal, rest, hasField := strings.Cut(template, "%")
		text.WriteString(literal)
		if !hasField {
			if len(values) > 0 && !isDict {
				return "", errors.New("the format has fewer % fields than it was given values")
			}
			return text.String(), nil
		}
		field := percentPattern.FindStringSubmatch(rest)
		if field == nil {
			return "", errors.New("a % in this format starts no field such as %s, %d or %.2f; a percent sign is written %%")
		}
		template = rest[len(field[0]):]
		var value starlark.Value
		switch name := field[1]; {
		case field[5] == "%":
			text.WriteByte('%')
			continue
		case name != "" && isDict:
			if held, isHeld, _ := named.Get(starlark.String(name[1 : len(name)-1])); isHeld {
				value = held
			}
		case name == "" && len(values) > 0:
			value = values[0]
			values = values[1:]
		}
		if value == nil {
			return "", fmt.Errorf("the format was given no value for %%%s", field[0])
		}
		spelled, err := percentField(value, field[2], field[3], field[4], field[5])
		if err != nil {
			return "", err
		}
		text.WriteString(spelled)
	}
	return "", ErrTooLarge
}

func percentField(value starlark.Value, flags, width, precision, verb string) (spelled string, err error) {
	s := spec{align: ">", verb: verb}
	if err := s.setSizes(width, strings.Replace(precision, ".", "0", 1)); err != nil {
		return "", err
	}
	if strings.Contains(flags, "-") {
		s.align = "<"
	}
	_, isText := value.(starlark.String)
	if verb == "s" || verb == "r" || verb == "c" && isText {
		value, err = convert(value, strings.Replace(verb, "c", "s", 1))
		if err != nil {
			return "", err
		}
		return s.text(string(value.(starlark.String))), nil
	}
	s.setNumberFlags(flags)
	if !strings.Contains(floatVerbs, verb) {
		s.verb = strings.Replace(verb, "i", "d", 1)
		s.leastDigits = s.precision
		s.precision = -1
		if whole, err := starlark.NumberToInt(value); err == nil {
			value = whole
		}
	}
	return s.apply(value)
}

func (s *spec) setNumberFlags(flags string) {
	s.isAlternate = strings.Contains(flags, "#")
	if strings.Contains(flags, "0") && s.align == ">" {
		s.fill = "0"
		s.align = "="
	}
	if strings.Contains(flags, "+") {
		s.sign = "+"
	} else if strings.Contains(flags, " ") {
		s.sign = " "
	}
}
