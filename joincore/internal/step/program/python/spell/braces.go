package spell

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

var fieldPattern = regexp.MustCompile(`^\{([^{}!:]*)(?:!(.))?(?::((?:[^{}]|\{[^{}]*\})*))?\}`)

// Braces is template.format(*args, **named).
func Braces(template string, args starlark.Tuple, named []starlark.Tuple) (string, error) {
	f := filler{args: args, named: named}
	return f.fill(template)
}

// filler hands the arguments of format to the fields.
type filler struct {
	args  starlark.Tuple
	named []starlark.Tuple
	// next is the argument for a field without a name.
	next int
}

func (f *filler) fill(template string) (string, error) {
	var text strings.Builder
	for text.Len() <= maxText {
		brace := strings.IndexAny(template, "{}")
		if brace < 0 {
			return text.String() + template, nil
		}
		text.WriteString(template[:brace])
		template = template[brace:]
		if strings.HasPrefix(template, "{{") || strings.HasPrefix(template, "}}") {
			text.WriteByte(template[0])
			template = template[2:]
			continue
		}
		field := fieldPattern.FindStringSubmatch(template)
		if field == nil {
			return "", errors.New("a brace in this format has no partner; a brace itself is written twice")
		}
		spelled, err := f.field(field[1], field[2], field[3])
		if err != nil {
			return "", err
		}
		text.WriteString(spelled)
		template = template[len(field[0]):]
	}
	return "", ErrTooLarge
}

func (f *filler) field(name, conversion, format string) (string, error) {
	value, isGiven := f.argument(name)
	if !isGiven {
		return "", fmt.Errorf("the format was given no value for {%s}", name)
	}
	format, err := f.fill(format)
	if err != nil {
		return "", err
	}
	return Field(value, conversion, format)
}

func (f *filler) argument(name string) (starlark.Value, bool) {
	if name == "" {
		name = strconv.Itoa(f.next)
		f.next++
	}
	if index, err := strconv.Atoi(name); err == nil && 0 <= index && index < len(f.args) {
		return f.args[index], true
	}
	for _, pair := range f.named {
		if pair[0] == starlark.String(name) {
			return pair[1], true
		}
	}
	return nil, false
}
