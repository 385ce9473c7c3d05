package library

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

// opaque is the part of a value that only says its type.
type opaque struct{}

func (opaque) String() string        { return "<iterator>" }
func (opaque) Type() string          { return "iterator" }
func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, errors.New("unhashable type: iterator") }

// iterator gives each item once. It does not lock a list, as Starlark's would, so a loop may change that.
type iterator struct {
	opaque
	items starlark.Indexable
	next  int
}

func (it *iterator) Iterate() starlark.Iterator { return it }
func (it *iterator) Done()                      {}

func (it *iterator) Next(item *starlark.Value) bool {
	if it.next >= it.items.Len() {
		return false
	}
	*item = it.items.Index(it.next)
	it.next++
	return true
}

// iterable makes its characters of a text, and leaves any other value.
func iterable(value starlark.Value) (starlark.Value, error) {
	if text, isText := value.(starlark.String); isText {
		return split(text)
	}
	return value, nil
}

func elements(value starlark.Value) (starlark.Iterable, error) {
	value, err := iterable(value)
	if err != nil {
		return nil, err
	}
	items, isIterable := value.(starlark.Iterable)
	if !isIterable {
		return nil, fmt.Errorf("%s value is not iterable", value.Type())
	}
	return items, nil
}

func collect(value starlark.Value) (all starlark.Tuple, err error) {
	items, err := elements(value)
	if err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		all = append(all, item)
	}
	return all, nil
}

func each(c call) (starlark.Value, error) {
	switch value := c.args[0].(type) {
	case *starlark.List:
		return &iterator{items: value}, nil
	case *starlark.Dict:
		// A loop may give the keys new values.
		return starlark.Tuple(value.Keys()), nil
	}
	return iterable(c.args[0])
}

func iterate(c call) (starlark.Value, error) {
	var source starlark.Value
	if err := c.unpack("iterable", &source); err != nil {
		return nil, err
	}
	switch source := source.(type) {
	case *iterator:
		return source, nil
	case *starlark.List:
		return &iterator{items: source}, nil
	}
	items, err := collect(source)
	return &iterator{items: items}, err
}

// generator is the argument of any, all or next, which work out no more of it than they need.
type generator struct {
	opaque
	source starlark.Value
	// expand gives the list of items that come of one item of the source.
	expand starlark.Value
}

func generate(c call) (starlark.Value, error) {
	return &generator{source: c.args[0], expand: c.args[1]}, nil
}

// first returns the first item that is wanted, or nil.
func first(thread *starlark.Thread, source starlark.Value, isWanted func(starlark.Value) bool) (starlark.Value, error) {
	lazy, isLazy := source.(*generator)
	if isLazy {
		source = lazy.source
	}
	items, err := elements(source)
	if err != nil {
		return nil, err
	}
	for item := range starlark.Elements(items) {
		if !isLazy {
			if isWanted(item) {
				return item, nil
			}
			continue
		}
		made, err := starlark.Call(thread, lazy.expand, starlark.Tuple{item}, nil)
		if err != nil {
			return nil, err
		}
		if found, err := first(thread, made, isWanted); found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

func hasTruth(c call, truth starlark.Bool) (starlark.Bool, error) {
	var source starlark.Value
	if err := c.unpack("iterable", &source); err != nil {
		return false, err
	}
	found, err := first(c.thread, source, func(item starlark.Value) bool { return item.Truth() == truth })
	return found != nil, err
}

func some(c call) (starlark.Value, error) { return hasTruth(c, true) }

func all(c call) (starlark.Value, error) {
	hasFalse, err := hasTruth(c, false)
	return !hasFalse, err
}

func next(c call) (starlark.Value, error) {
	var source, fallback starlark.Value
	if err := c.unpack("iterator", &source, "default?", &fallback); err != nil {
		return nil, err
	}
	if !is[*iterator](source) && !is[*generator](source) {
		return nil, wrongType(c, source, "an iterator, which iter(…) makes")
	}
	found, err := first(c.thread, source, func(starlark.Value) bool { return true })
	switch {
	case found != nil || err != nil:
		return found, err
	case fallback == nil:
		return nil, errors.New("next: there are no more items, and no default was given")
	}
	return fallback, nil
}
