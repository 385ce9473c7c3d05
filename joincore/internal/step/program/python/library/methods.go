package library

import (
	"fmt"
	"unicode"

	"go.starlark.net/starlark"
)

type methodName struct{ typeName, name string }

// methods has those that Starlark lacks, or has otherwise.
var methods = map[methodName]*starlark.Builtin{}

var methodNames = map[string]bool{}

func init() {
	for typeName, ofType := range map[string]map[string]function{
		"string": {
			"capitalize": recase(capitalize), "casefold": recase(fold), "lower": recase(lower), "swapcase": recase(swapCase),
			"title": recase(title), "upper": recase(upper), "islower": hasCase(unicode.IsLower), "isupper": hasCase(unicode.IsUpper), "istitle": isTitle,
			"isalnum": consistsOf(unicode.Letter, unicode.Number), "isdecimal": consistsOf(unicode.Digit),
			"isdigit": consistsOf(unicode.Digit, raisedDigits), "isnumeric": consistsOf(unicode.Number), "isascii": isASCIIText,
			"count": search, "endswith": search, "startswith": search, "find": locate, "index": locate, "rfind": locate, "rindex": locate,
			"center": justify, "ljust": justify, "rjust": justify, "zfill": zeroFill,
			"strip": strip, "lstrip": strip, "rstrip": strip, "split": splitAt, "rsplit": splitAt, "splitlines": splitLines,
			"elems": listCharacters, "format": formatText, "join": overTexts,
		},
		"list":  {"copy": copyOf, "count": countItems, "extend": overTexts, "reverse": reverseList, "sort": sortList},
		"tuple": {"count": countItems, "index": indexInTuple},
		"dict":  {"copy": copyOf, "popitem": popItem},
		"set": {
			"copy": copyOf, "difference": overTexts, "intersection": overTexts, "isdisjoint": isDisjoint, "issubset": overTexts,
			"issuperset": overTexts, "symmetric_difference": overTexts, "union": overTexts, "update": overTexts,
		},
		"float": {"is_integer": isInteger},
	} {
		for name, f := range ofType {
			methods[methodName{typeName, name}] = f.builtin(name)
			methodNames[name] = true
		}
	}
}

// HasMethod says whether some type has a method of that name which is not Starlark's own.
func HasMethod(name string) bool { return methodNames[name] }

func method(c call) (starlark.Value, error) {
	return methodOf(c.args[0], string(c.args[1].(starlark.String)))
}

func methodOf(receiver starlark.Value, name string) (starlark.Value, error) {
	if unbound := methods[methodName{receiver.Type(), name}]; unbound != nil {
		return unbound.BindReceiver(receiver), nil
	}
	if holder, hasAttrs := receiver.(starlark.HasAttrs); hasAttrs {
		if own, err := holder.Attr(name); own != nil {
			return own, err
		}
	}
	return nil, fmt.Errorf("%s has no .%s field or method", receiver.Type(), name)
}
