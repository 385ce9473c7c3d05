package interpret

import (
	"fmt"
	"regexp"
	"strings"

	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/report"
)

func signature(function report.Function) string {
	return fmt.Sprintf("“def %s(%s):”.", function, strings.Join(parameters[function], ", "))
}

type tip struct {
	sign   *regexp.Regexp
	advice string
}

// pythonOnly knows, by the offending line, what Python has and Starlark lacks.
var pythonOnly = []tip{
	{regexp.MustCompile(`^\s*(import|from)\b`), "Starlark has no imports. The built-in functions are all that the exercises need."},
	{regexp.MustCompile(`^\s*yield\b`), "Starlark has no yield. Call emit(key, value) in map, and write(cell, …) in reduce."},
	{regexp.MustCompile(`^\s*(global|nonlocal)\b`), "Starlark has no global. A function can change a list or a dict from the top level, though."},
	{regexp.MustCompile(`^\s*(try|except|class|with)\b`), "Starlark has no try, class or with. Test with if."},
	{regexp.MustCompile(`\bis\s+(not\s+)?(None|True|False)\b`), "Starlark has no “is”. Write == or !=."},
	{regexp.MustCompile(`[(,=+]\s*f["']`), `Starlark has no f-strings. Write "a:" + name, or "a:%s" % name.`},
	{regexp.MustCompile(`\bsum\([^\[]*\bfor\b`), "Starlark has no generators. Put square brackets around it: sum([x for x in values])."},
}

// commonSlips knows them by the interpreter's message.
var commonSlips = []tip{
	{regexp.MustCompile(`unknown binary op: (string . (int|float)|(int|float) . string)`), "Cells are text. Make a number of one with int(…) or float(…), and text of a number with str(…)."},
	{regexp.MustCompile(`not in dict`), "A dict has only the keys that were put in, and a row only the columns of its own table. Ask first, with “if … in …”."},
	{regexp.MustCompile(`string value is not iterable|got string in sequence assignment`), "That value is one text. To take it apart, emit a pair such as (tag, cell), or use split."},
	{regexp.MustCompile(`undefined: (null|nil)\b`), "A missing cell is written None."},
	{regexp.MustCompile(`called recursively`), "Starlark has no recursion. Use a loop."},
}

func advise(mistake *program.Mistake, code string) string {
	lines := strings.Split(code, "\n")
	for _, tip := range pythonOnly {
		if mistake.Line >= 1 && mistake.Line <= len(lines) && tip.sign.MatchString(lines[mistake.Line-1]) {
			return tip.advice
		}
	}
	for _, tip := range commonSlips {
		if tip.sign.MatchString(mistake.Problem) {
			return tip.advice
		}
	}
	return ""
}
