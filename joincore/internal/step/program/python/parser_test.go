package python_test

import (
	"errors"
	"strings"
	"testing"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"mrjoin/joincore/internal/step/program/python"
	"mrjoin/joincore/internal/step/program/python/advice"
	"mrjoin/joincore/internal/step/program/python/library"
)

// The compiler panics on a tree that Starlark's own parser would not make.
func FuzzCodeCompilesOrFailsOnOneOfItsLines(f *testing.F) {
	for _, code := range []string{
		"def f(a: int, b=1, *c, d, **e) -> str:\n\tglobal g\n\treturn f'{a!r:>{b}}{c=}' 'x\\n', *c",
		"a, *b = c = [1, *'xy'], {1: 2, **{}}, {1}, {k: v for k, *v in [] if k}\nb[0] **= -2 ** ~1\ndel b[0], b[1]",
		"for a, *b in (x for x in ''):\n  if 0 < a is not b: break\n  elif a: continue\nelse: raise E(1)\nwhile 0: pass",
		"any(x[1:2:3] for x in [])\nmax(*[1], 2, key=lambda v: v if v else 0x1f, **{}).sort()\nassert 1.5e3, b'\\x00'",
		"import math\nd = defaultdict(int)\nd[1] += math.sqrt(2)", "try:\n  x = int(y[0]) / z\nexcept KeyError: pass", "if (n := 1): yield n",
		"class A:\n  def __init__(self): self.a = 1", "def f():\n  global a\n  a = map(int, b)", "@a\nmatch x:\n  case 1: x[1:] = 2",
	} {
		f.Add(code)
	}
	names := library.Names()
	f.Fuzz(func(t *testing.T, code string) {
		file, err := python.Parse("code", code)
		if err == nil {
			_, err = starlark.FileProgram(file, names.Has)
		}
		line := 1
		if wrong, isSyntax := errors.AsType[*python.Error](err); isSyntax {
			line = wrong.Line
			if told := advice.For(wrong.Problem, code, line); len(told) > 1000+200*len(code) {
				t.Errorf("the advice has %d bytes", len(told))
			}
		} else if unresolved, isName := errors.AsType[resolve.ErrorList](err); isName {
			line = int(unresolved[0].Pos.Line)
		}
		if line < 1 || line > 1+strings.Count(code, "\n")+strings.Count(code, "\r") {
			t.Errorf("%v is on line %d", err, line)
		}
	})
}
