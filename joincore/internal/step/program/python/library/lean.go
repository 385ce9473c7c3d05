package library

import (
	"math"

	"go.starlark.net/starlark"
)

const leanKey = "lean"

// SetLean has a thread tip each float up (1) or down (-1) by a hair before it is rounded or formatted. See spec.Program.
func SetLean(thread *starlark.Thread, lean int) { thread.SetLocal(leanKey, lean) }

// tipped takes a float, or a tuple that may have some.
func (c call) tipped(value starlark.Value) starlark.Value {
	lean, _ := c.thread.Local(leanKey).(int)
	if lean == 0 {
		return value
	}
	switch value := value.(type) {
	case starlark.Float:
		hair := 1e-10 + 1e-12*math.Abs(float64(value))
		return value + starlark.Float(float64(lean)*hair)
	case starlark.Tuple:
		items := make(starlark.Tuple, len(value))
		for i, item := range value {
			items[i] = c.tipped(item)
		}
		return items
	}
	return value
}
