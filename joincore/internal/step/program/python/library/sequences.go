package library

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/spell"
)

// maxItems is the length of the longest list that one operation may make.
const maxItems = maxBytes / 32

// overTexts is a function of Starlark's whose arguments are iterables, and which does not take a text for one.
func overTexts(c call) (starlark.Value, error) {
	if !slices.ContainsFunc(c.args, is[starlark.String]) {
		return inStarlark(c)
	}
	args := make(starlark.Tuple, len(c.args))
	for i, arg := range c.args {
		var err error
		args[i], err = iterable(arg)
		if err != nil {
			return nil, err
		}
	}
	c.args = args
	return inStarlark(c)
}

func length(c call) (starlark.Value, error) {
	if len(c.args) == 1 && is[starlark.String](c.args[0]) {
		return starlark.MakeInt(utf8.RuneCountInString(string(c.args[0].(starlark.String)))), nil
	}
	return inStarlark(c)
}

func enumerate(c call) (starlark.Value, error) {
	var source starlark.Value
	start := starlark.MakeInt(0)
	if err := c.unpack("iterable", &source, "start?", &start); err != nil {
		return nil, err
	}
	return overTexts(call{thread: c.thread, name: c.name, args: starlark.Tuple{source, start}})
}

func keyArgument(key starlark.Value) []starlark.Tuple {
	if key == nil {
		return nil
	}
	return []starlark.Tuple{{starlark.String("key"), key}}
}

func sorted(c call) (starlark.Value, error) {
	var source, key starlark.Value
	var reverse starlark.Value = starlark.False
	if err := c.unpack("iterable", &source, "key??", &key, "reverse?", &reverse); err != nil {
		return nil, err
	}
	named := append(keyArgument(key), starlark.Tuple{starlark.String("reverse"), reverse.Truth()})
	return overTexts(call{thread: c.thread, name: "sorted", args: starlark.Tuple{source}, named: named})
}

// extreme is min or max.
func extreme(c call) (starlark.Value, error) {
	var key, fallback starlark.Value
	if err := starlark.UnpackArgs(c.name, nil, c.named, "key??", &key, "default?", &fallback); err != nil {
		return nil, err
	}
	c.named = keyArgument(key)
	if len(c.args) != 1 {
		return inStarlark(c)
	}
	if fallback == nil {
		return overTexts(c)
	}
	candidates, err := collect(c.args[0])
	if len(candidates) == 0 {
		return fallback, err
	}
	c.args = starlark.Tuple{candidates}
	return inStarlark(c)
}

func sum(c call) (total starlark.Value, err error) {
	var addends starlark.Iterable
	total = starlark.MakeInt(0)
	if err := c.unpack("iterable", &addends, "start?", &total); err != nil {
		return nil, err
	}
	if is[starlark.String](total) {
		return nil, wrongType(c, total, `a number; "".join(…) adds texts`)
	}
	// Each addition of lists copies all that came before.
	const mostCopied = 64 * maxItems
	copied := 0
	for addend := range starlark.Elements(addends) {
		total, err = binary(syntax.PLUS, total, addend)
		if err != nil {
			return nil, err
		}
		size := max(starlark.Len(total), 0)
		copied += size
		if size > maxItems || copied > mostCopied {
			return nil, spell.ErrTooLarge
		}
	}
	return total, nil
}

func filter(c call) (starlark.Value, error) {
	var test, source starlark.Value
	if err := c.unpack("function", &test, "iterable", &source); err != nil {
		return nil, err
	}
	candidates, err := collect(source)
	if err != nil {
		return nil, err
	}
	var kept starlark.Tuple
	for _, item := range candidates {
		verdict := item
		if test != starlark.None {
			verdict, err = starlark.Call(c.thread, test, starlark.Tuple{item}, nil)
			if err != nil {
				return nil, err
			}
		}
		if verdict.Truth() {
			kept = append(kept, item)
		}
	}
	return &iterator{items: kept}, nil
}

func chain(c call) (starlark.Value, error) {
	var joined starlark.Tuple
	for part := range c.args[0].(*starlark.List).Elements() {
		more, err := collect(part)
		if err != nil {
			return nil, err
		}
		if len(joined)+len(more) > maxItems {
			return nil, spell.ErrTooLarge
		}
		joined = append(joined, more...)
	}
	return starlark.NewList(joined), nil
}

func items(c call) (starlark.Value, error) { return iterable(c.args[0]) }

func unpack(c call) (starlark.Value, error) {
	var source starlark.Value
	var before, after int
	if err := c.unpack("iterable", &source, "before", &before, "after", &after); err != nil {
		return nil, err
	}
	given, err := collect(source)
	if err != nil {
		return nil, err
	}
	end := len(given) - after
	if end < before {
		return nil, fmt.Errorf("too few values to unpack (got %d, want at least %d)", len(given), before+after)
	}
	return slices.Concat(given[:before], starlark.Tuple{starlark.NewList(given[before:end])}, given[end:]), nil
}
