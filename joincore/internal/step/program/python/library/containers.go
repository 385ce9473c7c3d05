package library

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

func deleteItem(c call) (starlark.Value, error) {
	container, key := c.args[0], c.args[1]
	switch container := container.(type) {
	case *starlark.List:
		return inStarlark(call{thread: c.thread, name: "pop", receiver: container, args: starlark.Tuple{key}})
	case *starlark.Dict:
		_, wasThere, err := container.Delete(key)
		if err == nil && !wasThere {
			err = fmt.Errorf("key %s not in dict", key)
		}
		return starlark.None, err
	}
	return nil, fmt.Errorf("nothing can be deleted from a value of the type %s", container.Type())
}

func copyOf(c call) (starlark.Value, error) {
	if err := c.unpack(); err != nil {
		return nil, err
	}
	return inStarlark(call{thread: c.thread, name: c.receiver.Type(), args: starlark.Tuple{c.receiver}})
}

func countItems(c call) (starlark.Value, error) {
	var wanted starlark.Value
	if err := c.unpack("value", &wanted); err != nil {
		return nil, err
	}
	count := 0
	for item := range starlark.Elements(c.receiver.(starlark.Iterable)) {
		same, err := equal(item, wanted)
		if err != nil {
			return nil, err
		}
		if same {
			count++
		}
	}
	return starlark.MakeInt(count), nil
}

func indexInTuple(c call) (starlark.Value, error) {
	c.receiver = starlark.NewList(c.receiver.(starlark.Tuple))
	return inStarlark(c)
}

func sortList(c call) (starlark.Value, error) {
	if len(c.args) > 0 {
		return nil, errors.New("sort takes only key= and reverse=")
	}
	c.args = starlark.Tuple{c.receiver}
	inOrder, err := sorted(c)
	if err != nil {
		return nil, err
	}
	return refill(c.receiver.(*starlark.List), slices.Collect(inOrder.(*starlark.List).Elements()))
}

func reverseList(c call) (starlark.Value, error) {
	if err := c.unpack(); err != nil {
		return nil, err
	}
	list := c.receiver.(*starlark.List)
	backwards := slices.Collect(list.Elements())
	slices.Reverse(backwards)
	return refill(list, backwards)
}

func refill(list *starlark.List, items []starlark.Value) (starlark.Value, error) {
	if err := list.Clear(); err != nil {
		return nil, err
	}
	for _, item := range items {
		_ = list.Append(item) // It could be cleared.
	}
	return starlark.None, nil
}

// popItem takes the last entry, where Starlark takes the first.
func popItem(c call) (starlark.Value, error) {
	dict := c.receiver.(*starlark.Dict)
	if dict.Len() == 0 || len(c.args)+len(c.named) > 0 {
		return inStarlark(c)
	}
	key := dict.Keys()[dict.Len()-1]
	value, _, err := dict.Delete(key)
	return starlark.Tuple{key, value}, err
}

func fromKeys(c call) (starlark.Value, error) {
	var source starlark.Value
	var value starlark.Value = starlark.None
	if err := c.unpack("iterable", &source, "value?", &value); err != nil {
		return nil, err
	}
	keys, err := collect(source)
	if err != nil {
		return nil, err
	}
	dict := new(starlark.Dict)
	for _, key := range keys {
		if err := dict.SetKey(key, value); err != nil {
			return nil, err
		}
	}
	return dict, nil
}

func isDisjoint(c call) (starlark.Value, error) {
	c.name = "intersection"
	shared, err := overTexts(c)
	if err != nil {
		return nil, err
	}
	return !shared.Truth(), nil
}
