package interpret

import (
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python"
)

const fileName = "code"

// compiled is code that is ready to run. Nothing changes it, so tasks can share it.
type compiled struct {
	code    string
	file    *syntax.File
	program *starlark.Program
}

// lastCompiled serves the hundreds of tasks that one check starts with the same code.
var lastCompiled atomic.Pointer[compiled]

// compile needs the same built-in names at every call.
func compile(code string, builtins starlark.StringDict) (*compiled, error) {
	if last := lastCompiled.Load(); last != nil && last.code == code {
		return last, nil
	}
	file, err := python.Parse(fileName, code)
	if err != nil {
		return nil, err
	}
	program, err := starlark.FileProgram(file, builtins.Has)
	if err != nil {
		return nil, err
	}
	fresh := &compiled{code, file, program}
	lastCompiled.Store(fresh)
	return fresh, nil
}
