// Package interpret runs a program's functions in Starlark. The code gets its
// arguments, emit and write, and has no way to reach anything else.
package interpret

import (
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/step/program/python"
	"mrjoin/joincore/internal/step/program/python/advice"
	"mrjoin/joincore/internal/step/program/python/spell"
	"mrjoin/joincore/report"
)

// parameters has those that each function must take.
var parameters = map[report.Function][]string{
	report.SetupFunction: {"rows"}, report.MapFunction: {"table", "row"}, report.CombineFunction: {"key", "values"}, report.ReduceFunction: {"key", "values"},
}

func signature(function report.Function) string {
	return fmt.Sprintf("“def %s(%s):”.", function, strings.Join(parameters[function], ", "))
}

// machine is one task's copy of the code. As the fields of Hadoop's Mapper do, its globals last from call to call.
type machine struct {
	thread    starlark.Thread
	guard     guard
	code      string
	file      *syntax.File
	functions map[report.Function]*starlark.Function
	// running is "" at the top level.
	running report.Function
	// emit and write take the code's output, with the line that made it.
	emit    func(key string, value starlark.Value, line int) error
	write   func(cells []string, line int) error
	printed printout
}

// start runs the top level of the code.
func (m *machine) start(code string) *program.Mistake {
	m.code = code
	m.functions = map[report.Function]*starlark.Function{}
	m.guard.watch(&m.thread)
	builtins := m.builtins()
	ready, err := compile(code, builtins)
	if err != nil {
		return m.explain(err)
	}
	m.file = ready.file
	m.guard.begin(0)
	globals, err := ready.program.Init(&m.thread, builtins)
	if err != nil {
		return m.explain(err)
	}
	return m.findFunctions(globals)
}

func (m *machine) findFunctions(globals starlark.StringDict) *program.Mistake {
	for _, name := range []report.Function{report.SetupFunction, report.MapFunction, report.CombineFunction, report.ReduceFunction} {
		function, isDefined := globals[string(name)].(*starlark.Function)
		switch {
		case !isDefined && name == report.MapFunction:
			return &program.Mistake{Problem: "the code has no function map", Advice: "Start it with " + signature(name)}
		case !isDefined:
		case function.NumParams() != len(parameters[name]):
			return &program.Mistake{Line: lineOf(function), Problem: fmt.Sprintf("%s must take %s", name, human.Count(len(parameters[name]), "argument")),
				Advice: "Start it with " + signature(name)}
		default:
			m.functions[name] = function
		}
	}
	if combine := m.functions[report.CombineFunction]; combine != nil && m.functions[report.ReduceFunction] == nil {
		return &program.Mistake{Line: lineOf(combine), Problem: "a combiner prepares records for reduce, and there is no reduce", Advice: "Add " + signature(report.ReduceFunction)}
	}
	return nil
}

func lineOf(function *starlark.Function) int { return int(function.Position().Line) }

// call runs a function on so many values or rows. given describes its arguments, if it comes to that.
func (m *machine) call(function report.Function, size int, given func() string, args ...starlark.Value) *program.Mistake {
	m.running = function
	m.guard.begin(size)
	returned, err := starlark.Call(&m.thread, m.functions[function], args, nil)
	var mistake *program.Mistake
	switch {
	case err != nil:
		mistake = m.explain(err)
	case returned != starlark.None:
		mistake = &program.Mistake{Line: lineOf(m.functions[function]), Problem: fmt.Sprintf("%s returned a value, which goes nowhere", function),
			Advice: "Hand records on with emit(key, value), and rows of the result with write(cell, …)."}
	default:
		return nil
	}
	mistake.Function, mistake.Given = function, given()
	return mistake
}

// explain finds the line of an error.
func (m *machine) explain(err error) *program.Mistake {
	mistake := &program.Mistake{Problem: err.Error()}
	if wrong, ok := errors.AsType[*python.Error](err); ok {
		mistake.Line = wrong.Line
	} else if list, ok := errors.AsType[resolve.ErrorList](err); ok {
		mistake.Line, mistake.Problem = int(list[0].Pos.Line), list[0].Msg
	} else if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		mistake.Line = failingLine(failed)
	}
	if m.guard.stopped != nil {
		err = m.guard.stopped
	}
	if m.guard.isEndless {
		mistake.Line = loopAt(m.file, mistake.Line)
	}
	if own, ok := errors.AsType[*refusal](err); ok {
		mistake.Problem, mistake.Advice, mistake.IsLimit = own.problem, own.advice, own.isLimit
		return mistake
	}
	mistake.IsLimit = errors.Is(err, spell.ErrTooLarge)
	mistake.Advice = advice.For(mistake.Problem, m.code, mistake.Line)
	mistake.Problem = human.Clip(mistake.Problem, 300)
	return mistake
}

func failingLine(failed *starlark.EvalError) (line int) {
	frames := failed.CallStack
	// A function that refuses a call, for its arguments or as recursive, has not begun. The call is to blame.
	if last := len(frames) - 1; last > 0 && strings.HasPrefix(failed.Msg, "function "+frames[last].Name+" ") {
		frames = frames[:last]
	}
	for _, frame := range frames {
		if frame.Pos.Filename() == fileName {
			line = int(frame.Pos.Line)
		}
	}
	return line
}

// refusal is an error in mrjoin's own words.
type refusal struct {
	problem, advice string
	isLimit         bool
}

func (r *refusal) Error() string { return r.problem }
