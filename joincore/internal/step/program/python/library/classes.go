package library

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"mrjoin/joincore/internal/step/program/python/spell"
)

// class is int, str and their like: a function that makes a value, and what type gives for that value.
type class struct {
	name string
	// typeName is Starlark's.
	typeName  string
	construct function
}

var classes = []class{
	{"bool", "bool", inStarlark}, {"int", "int", toNumber}, {"float", "float", toNumber}, {"str", "string", toText},
	{"list", "list", overTexts}, {"tuple", "tuple", overTexts}, {"set", "set", overTexts}, {"dict", "dict", inStarlark},
}

func (c class) Name() string          { return c.name }
func (c class) String() string        { return "<class '" + c.name + "'>" }
func (class) Type() string            { return "type" }
func (class) Freeze()                 {}
func (class) Truth() starlark.Bool    { return true }
func (c class) Hash() (uint32, error) { return starlark.String(c.name).Hash() }
func (class) AttrNames() []string     { return nil }

func (c class) Cmp(other starlark.Value, _ int) (int, error) {
	return strings.Compare(c.name, other.(class).name), nil
}

func (c class) CallInternal(thread *starlark.Thread, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if c.construct == nil {
		return nil, fmt.Errorf("no value of the type %s can be made", c.name)
	}
	return c.construct(call{thread: thread, name: c.name, args: args, named: named})
}

// Attr gives a method that takes its receiver as the first argument, as in key=str.lower.
func (c class) Attr(name string) (starlark.Value, error) {
	switch {
	case name == "__name__":
		return starlark.String(c.name), nil
	case name == "fromkeys" && c.name == "dict":
		return function(fromKeys).builtin(name), nil
	}
	return function(func(unbound call) (starlark.Value, error) {
		if len(unbound.args) == 0 || unbound.args[0].Type() != c.typeName {
			return nil, fmt.Errorf("%s.%s is no function for these arguments", c.name, name)
		}
		bound, err := methodOf(unbound.args[0], name)
		if err != nil {
			return nil, err
		}
		return starlark.Call(unbound.thread, bound, unbound.args[1:], unbound.named)
	}).builtin(name), nil
}

func typeOf(c call) (starlark.Value, error) {
	var value starlark.Value
	if err := c.unpack("object", &value); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(classes, func(known class) bool { return known.typeName == value.Type() }); i >= 0 {
		return classes[i], nil
	}
	return class{name: value.Type(), typeName: value.Type()}, nil
}

func isInstance(c call) (starlark.Value, error) {
	var value, wanted starlark.Value
	if err := c.unpack("object", &value, "class", &wanted); err != nil {
		return nil, err
	}
	choices, isTuple := wanted.(starlark.Tuple)
	if !isTuple {
		choices = starlark.Tuple{wanted}
	}
	for _, choice := range choices {
		candidate, isClass := choice.(class)
		if !isClass {
			return nil, wrongType(c, choice, "a type such as int, or a tuple of types")
		}
		if candidate.typeName == value.Type() || candidate.typeName == number(value).Type() {
			return starlark.True, nil
		}
	}
	return starlark.False, nil
}

var groupedDigits = regexp.MustCompile(`^[^_]*\d(_\d([^_]*\d)?)+[^_]*$`)

// toNumber is int or float, which take spaces around a number and underscores between its digits.
func toNumber(c call) (starlark.Value, error) {
	if len(c.args) == 0 {
		c.args = starlark.Tuple{starlark.False}
	}
	if written, isText := c.args[0].(starlark.String); isText {
		text := strings.TrimSpace(string(written))
		if strings.Contains(text, "_") && groupedDigits.MatchString(text) {
			text = strings.ReplaceAll(text, "_", "")
		}
		if len(text) < len(written) {
			c.args = append(starlark.Tuple{starlark.String(text)}, c.args[1:]...)
		}
	}
	return inStarlark(c)
}

func toText(c call) (starlark.Value, error) {
	var value starlark.Value = starlark.String("")
	if err := c.unpack("object?", &value); err != nil {
		return nil, err
	}
	if is[starlark.Bytes](value) {
		return inStarlark(c)
	}
	return asText(spell.Str(value))
}
