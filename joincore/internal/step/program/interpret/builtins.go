package interpret

import (
	"fmt"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program/python/library"
	"mrjoin/joincore/report"
)

type builtin func(starlark.Tuple) (starlark.Value, error)

// builtins adds to Python's functions those that hand output on, or need the guard.
func (m *machine) builtins() starlark.StringDict {
	all := library.Names()
	all["print"] = starlark.NewBuiltin("print", m.print)
	for name, do := range map[string]builtin{"emit": m.callEmit, "write": m.callWrite, "range": m.shortRange} {
		all[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			if len(named) > 0 {
				return nil, fmt.Errorf("%s takes no named arguments", name)
			}
			return do(args)
		})
	}
	return all
}

func (m *machine) callerLine() int { return int(m.thread.CallFrame(1).Pos.Line) }

func (m *machine) callEmit(args starlark.Tuple) (starlark.Value, error) {
	switch {
	case m.running == report.ReduceFunction:
		return nil, &refusal{problem: "reduce has nobody to emit a record to", advice: "It makes the rows of the result: call write(cell, …)."}
	case m.running == "" || m.running == report.SetupFunction:
		return nil, &refusal{problem: "only map and combine can emit records"}
	case m.functions[report.ReduceFunction] == nil:
		return nil, &refusal{problem: "emit sends a record to reduce, and there is no reduce", advice: "Without one, map makes the rows of the result: call write(cell, …)."}
	case len(args) != 2:
		return nil, &refusal{problem: "emit takes a key and a value, and got " + human.Count(len(args), "argument"),
			advice: "To send several things, make one value of them: emit(key, (tag, cell))."}
	}
	key, isText := args[0].(starlark.String)
	if !isText {
		return nil, &refusal{problem: "a key must be a text, and this one is of the type " + args[0].Type(), advice: "Make one with str(…), or join its parts with +."}
	}
	return starlark.None, m.emit(strings.ToValidUTF8(string(key), "\ufffd"), args[1], m.callerLine())
}

func (m *machine) callWrite(args starlark.Tuple) (starlark.Value, error) {
	switch writer := m.running == report.ReduceFunction || m.running == report.MapFunction && m.functions[report.ReduceFunction] == nil; {
	case !writer:
		return nil, &refusal{problem: "only reduce writes rows, or map if there is no reduce", advice: "To send a record on to reduce, call emit(key, value)."}
	case len(args) == 0:
		return nil, &refusal{problem: "write needs at least one cell"}
	}
	cells := make([]string, len(args))
	for i, arg := range args {
		switch value := arg.(type) {
		case starlark.String:
			cells[i] = strings.ToValidUTF8(string(value), "\ufffd")
		case starlark.NoneType:
			cells[i] = "null"
		case starlark.Float:
			cells[i] = strconv.FormatFloat(float64(value), 'f', -1, 64)
		case starlark.Int, starlark.Bool:
			cells[i] = value.String()
		default:
			return nil, &refusal{problem: fmt.Sprintf("cell %d of this row is of the type %s", i+1, value.Type()),
				advice: "Give write each cell as an argument of its own: a text, a number, or None."}
		}
	}
	return starlark.None, m.write(cells, m.callerLine())
}

func (m *machine) shortRange(args starlark.Tuple) (starlark.Value, error) {
	numbers, err := starlark.Call(&m.thread, starlark.Universe["range"], args, nil)
	if err == nil && starlark.Len(numbers) > maxRange {
		m.guard.stop("a range may have at most "+human.Number(maxRange)+" numbers", "Loop over the values that you were given.")
		return nil, m.guard.stopped
	}
	return numbers, err
}
