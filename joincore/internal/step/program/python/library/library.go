// Package library has the functions, operators and methods in which Python differs from Starlark.
// They keep no state, and reach nothing but their arguments.
package library

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"go.starlark.net/starlark"

	"mrjoin/joincore/internal/step/program/python/spell"
)

// The functions that stand for syntax have names that no code can spell or hide. An operator is named by its symbol.
const (
	Chain      = "$chain"      // ([xs, ys]) is [*xs, *ys].
	Characters = "$characters" // (x) is x, to be indexed or sliced.
	Delete     = "$delete"     // (x, key) is del x[key].
	Each       = "$each"       // (x) is x, to be looped over.
	Field      = "$field"      // (x, conversion, spec) is a field of an f-string.
	Generator  = "$generator"  // (xs, f) has the items of f(x) for each x, as they are needed.
	Items      = "$items"      // (x) is x, to be assigned to several targets.
	Iterator   = "$iterator"   // (xs) is iter(xs).
	Method     = "$method"     // (x, name) is x.name, where HasMethod(name).
	Raise      = "$raise"      // (name, args…) is raise name(args…).
	Set        = "$set"        // (xs) is set(xs).
	Tuple      = "$tuple"      // (xs) is tuple(xs).
	TypeName   = "$type"       // (x) is Starlark's name for the type of x.
	Unpack     = "$unpack"     // (xs, before, after) has so many items around a list of the others.
)

// maxBytes is the size of the largest text or list that one operation may make.
const maxBytes = 128 << 20

// call is one call of a function or a method.
type call struct {
	thread   *starlark.Thread
	name     string
	receiver starlark.Value
	args     starlark.Tuple
	named    []starlark.Tuple
}

type function func(call) (starlark.Value, error)

func (f function) builtin(name string) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, self *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		return f(call{thread, name, self.Receiver(), args, named})
	})
}

// free gives back the steps that the interpreter counts for a call, where the code shows none.
func (f function) free(name string) *starlark.Builtin {
	const stepsPerCall = 10
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		thread.Steps -= stepsPerCall
		return f(call{thread: thread, name: name, args: args})
	})
}

func (c call) unpack(pairs ...any) error {
	return starlark.UnpackArgs(c.name, c.args, c.named, pairs...)
}

// inStarlark hands the call on to Starlark's function or method of the same name.
func inStarlark(c call) (starlark.Value, error) {
	own := starlark.Universe[c.name]
	if c.receiver != nil {
		own, _ = c.receiver.(starlark.HasAttrs).Attr(c.name) // Its types have no failing attributes.
	}
	return own.(*starlark.Builtin).CallInternal(c.thread, c.args, c.named)
}

// Names returns a new dict of all that a tree from package python may use.
func Names() starlark.StringDict { return maps.Clone(names) }

var names = starlark.StringDict{"__name__": starlark.String("job")}

func init() {
	for name, f := range map[string]function{
		"abs": absolute, "all": all, "any": some, "divmod": divmod, "enumerate": enumerate, "filter": filter, "format": format,
		"isinstance": isInstance, "iter": iterate, "len": length, "max": extreme, "min": extreme, "next": next, "pow": pow,
		"repr": repr, "reversed": overTexts, "round": round, "sorted": sorted, "sum": sum, "type": typeOf, "zip": overTexts,
	} {
		names[name] = f.builtin(name)
	}
	for _, class := range classes {
		names[class.name] = class
	}
	for name, f := range map[string]function{
		Chain: chain, Characters: indexable, Delete: deleteItem, Each: each, Field: field, Generator: generate, Iterator: iterate,
		Items: items, Method: method, Raise: raise, Unpack: unpack, "==": isEqual, "in": isIn, "is": isSame,
	} {
		names[name] = f.free(name)
	}
	for symbol, operator := range operators {
		names[symbol] = binaryFunction(operator).free(symbol)
		names[symbol+"="] = updateFunction(operator).free(symbol + "=")
	}
	names[Set] = starlark.Universe["set"]
	names[Tuple] = starlark.Universe["tuple"]
	names[TypeName] = starlark.Universe["type"]
}

func asText(text string, err error) (starlark.Value, error) { return starlark.String(text), err }

func repr(c call) (starlark.Value, error) {
	var value starlark.Value
	if err := c.unpack("value", &value); err != nil {
		return nil, err
	}
	return asText(spell.Repr(value))
}

func format(c call) (starlark.Value, error) {
	var value starlark.Value
	var spec string
	if err := c.unpack("value", &value, "format_spec?", &spec); err != nil {
		return nil, err
	}
	return asText(spell.Field(c.tipped(value), "", spec))
}

func field(c call) (starlark.Value, error) {
	return asText(spell.Field(c.tipped(c.args[0]), string(c.args[1].(starlark.String)), string(c.args[2].(starlark.String))))
}

func raise(c call) (starlark.Value, error) {
	words := make([]string, len(c.args))
	for i, arg := range c.args {
		word, err := spell.Str(arg)
		if err != nil {
			return nil, err
		}
		words[i] = word
	}
	return nil, errors.New("the code raised " + strings.Join(words, ": "))
}

func wrongType(c call, value starlark.Value, wanted string) error {
	return fmt.Errorf("%s: got %s, want %s", c.name, value.Type(), wanted)
}
