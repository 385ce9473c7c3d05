// Package advice says what to write in place of Python that cannot be run here, and of common slips.
// Code in an advice stands between “ and ”, and is made from the student's own lines where that is possible.
package advice

import (
	"regexp"
	"strings"
)

// tip answers the problems that match its sign. It gives "" if it has nothing to say about this code.
type tip struct {
	sign   *regexp.Regexp
	advise func(place) string
}

func always(advice string) func(place) string { return func(place) string { return advice } }

var tips = []tip{
	{regexp.MustCompile(`no “(import|from)”`), withoutImport},
	{regexp.MustCompile(`^undefined: (math|statistics|collections|operator|re|string|heapq|nlargest|nsmallest|sqrt|floor|ceil|mean|median|Counter|defaultdict)\b`), withoutModule},
	{regexp.MustCompile(`no “try”`), withoutTry},
	{regexp.MustCompile(`no “class”`), withoutClass},
	{regexp.MustCompile(`no “yield”`), withoutYield},
	{regexp.MustCompile(`no “:=”`), withoutWalrus},
	{regexp.MustCompile(`no “@”`), withoutDecorator},
	{regexp.MustCompile(`no “with”|^undefined: (open|input|load)\b`), always("The code can reach no file and no keyboard. Each row of the tables comes to “def map(table, row):”.")},
	{regexp.MustCompile(`no “(async|await)”`), always("Leave the word out.")},
	{regexp.MustCompile(`no “global” in an inner`), always("Move this function to the top level.")},
	{regexp.MustCompile(`outer variable`), withoutGlobal},
	{regexp.MustCompile(`hides Python's`), withoutMap},
	{regexp.MustCompile(`a slice cannot be changed`), withoutSliceChange},
	{regexp.MustCompile(`“del” removes only`), rewrite(`\bdel\s+(\w+).*`, "$1 = None")},
	{regexp.MustCompile(`called recursively`), always("There is no recursion here. Keep the work that is left in a list: “todo = [start]”, " +
		"then “while todo:” and in that loop “item = todo.pop()”. In place of each call of itself, write “todo.append(…)”.")},
	{regexp.MustCompile(`^expected`), withoutMatch},
	{regexp.MustCompile(`^expected|cannot stand here`), mendSyntax},
	{regexp.MustCompile(`^undefined: (null|nil)\b`), always("A missing cell is written None.")},
	{regexp.MustCompile(`^undefined: true\b`), rewrite(`\btrue\b`, "True")},
	{regexp.MustCompile(`^undefined: false\b`), rewrite(`\bfalse\b`, "False")},
	{regexp.MustCompile(`has no \.(length|size|len) `), rewrite(`([\w.]+(?:\[[^\]]*\])*)\.(?:length|size|len)\b(?:\(\))?`, "len($1)")},
	{regexp.MustCompile(`list has no \.(push|add) `), rewrite(`\.(push|add)\(`, ".append(")},
	{regexp.MustCompile(`dict has no \.most_common |string has no \.translate `), withoutModule},
	{regexp.MustCompile(`unknown binary op: (list [-&|^] (list|set)|set [-&|^] list)`), rewrite(`(\w+)\.keys\(\)`, "set($1)")},
	{regexp.MustCompile(`unknown binary op: (string \S+ (int|float)|(int|float) \S+ string)|(string [<>]=? (int|float)|(int|float) [<>]=? string) not implemented|` +
		`round: got string|does not fit a value of the type string`),
		always("Cells are text. Make a number of one with int(…) or float(…), and text of a number with str(…).")},
	{regexp.MustCompile(`bool [<>]=? (int|float) not impl|(int|float) [<>]=? bool not impl|got bool, want int|unary op: . bool`), always("Make 0 or 1 of True or False with int(…).")},
	{regexp.MustCompile(`join: in list, want string`), always("Make a text of each item first, with str(…).")},
	{regexp.MustCompile(`not in dict`), withoutEnding},
	{regexp.MustCompile(`not in dict`), withDefault},
	{regexp.MustCompile(`not in dict`), always("A dict has only the keys that were put in, and a row only the columns of its own table. Ask first, with “if … in …”.")},
	{regexp.MustCompile(`got string in sequence assignment`), always("That value is one text. To take it apart, emit a pair such as (tag, cell), or use split.")},
	{regexp.MustCompile(`values to unpack`), always("There must be one name for each item. A text is taken apart into its characters, unless you use split.")},
	{regexp.MustCompile(`would be too large`), always("Look for a power, a width or a repetition that is larger than you meant.")},
	{regexp.MustCompile(`during iteration`), always("Loop over a copy, which list(…) makes.")},
}

// For returns the advice on a problem at a line of the code, or "".
func For(problem, code string, line int) string {
	at := place{problem: problem, lines: strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(code), "\n"), index: line - 1}
	for _, tip := range tips {
		if !tip.sign.MatchString(problem) {
			continue
		}
		if advice := tip.advise(at); advice != "" {
			return advice
		}
	}
	return ""
}

// rewrite advises the student's line, with a pattern replaced.
func rewrite(pattern, replacement string) func(place) string {
	return func(at place) string {
		mended := regexp.MustCompile(pattern).ReplaceAllString(at.line(), replacement)
		if mended == at.line() {
			return ""
		}
		return "Write “" + mended + "”."
	}
}

var tableWithEnding = regexp.MustCompile(`(\w+\s*[!=]=\s*["'][^"']+)\.(?:csv|tsv|txt|xlsx?|ods|jsonl?|parquet)(["'])`)

// withoutEnding finds the cause of a missing column in a test on the table's name that never holds.
func withoutEnding(at place) string {
	for _, line := range at.lines {
		if tableWithEnding.MatchString(line) {
			return "A table's name comes without its ending. Write “" + strings.TrimSpace(tableWithEnding.ReplaceAllString(line, "$1$2")) + "”."
		}
	}
	return ""
}

// syntaxSlips are habits from other languages.
var syntaxSlips = [][2]string{
	{`^else\s+if\b`, "elif"},
	{`\s*&&\s*`, " and "},
	{`\s*\|\|\s*`, " or "},
	{`^(.+)(?:\+\+);?$`, "$1 += 1"},
	{`^(.+)--;?$`, "$1 -= 1"},
	{`^print\s+([^(].*)`, "print($1)"},
	{`^((?:if|elif|while)\b[^=:]*[^=:!<>])=([^=])`, "$1==$2"},
	{`^((?:if|elif|while)\s+)!\s*([^=])`, "${1}not $2"},
	{`^((?:if|elif|else|for|while|def)\b[^:]*)$`, "$1:"},
	{`[“”]`, `"`},
	{`[‘’]`, `'`},
}

func mendSyntax(at place) string {
	for _, slip := range syntaxSlips {
		if advice := rewrite(slip[0], slip[1])(at); advice != "" {
			return advice
		}
	}
	return ""
}
