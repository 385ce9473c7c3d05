package starlark_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// follow puts the pieces of code that an error advises in place of $1, $2 and so on.
func follow(err error, template string) string {
	for i, piece := range regexp.MustCompile(`“(.*?)”`).FindAllStringSubmatch(fault.From(err).Advice, -1) {
		template = strings.ReplaceAll(template, fmt.Sprint("$", i+1), piece[1])
	}
	return template
}

func TestFollowingAdviceGivesPythonsResult(t *testing.T) {
	for _, c := range []struct {
		code                  string
		line                  int
		names, followed, want string
	}{
		{"import math\nresult = math.sqrt(values[0] + 1), math.floor(-2.5), math.ceil(5 / 2), math.pi", 1, "no imports",
			"$1", `(2.0, -3, 3, 3.141592653589793)`},
		{"from statistics import mean, median\nresult = mean(v / 2 for v in values), median(values + [9])", 1, "no imports",
			"$1", `(1.0, 2.5)`},
		{"from collections import defaultdict\ntotals = defaultdict(int)\nfor k, n in pairs:\n    totals[k] += n\nresult = dict(totals)", 1, "no imports",
			"$1\nfor k, n in pairs:\n    $2\nresult = dict(totals)", `{'a': 7, 'b': 1}`},
		{"import collections\ngroups = collections.defaultdict(list)\nfor k, n in pairs:\n    groups[k].append(n)\nresult = dict(groups)", 1, "no imports",
			"$1\nfor k, n in pairs:\n    $2\nresult = dict(groups)", `{'a': [2, 5], 'b': [1]}`},
		{"from collections import Counter\ncounts = Counter(k for k, _ in pairs)\nresult = counts.most_common(1)", 1, "no imports",
			"$1\n$2", `[('a', 2)]`},
		{"from operator import itemgetter\nresult = sorted(pairs, key=itemgetter(1))", 1, "no imports",
			"$1", `[('b', 1), ('a', 2), ('a', 5)]`},
		{"import re\ntext = 'Öl, gas!'\nresult = re.findall(r'\\w+', text)", 1, "no imports",
			"text = 'Öl, gas!'\nresult = $1", `['Öl', 'gas']`},
		{"result = []\nfor cell in ['-1.5', 'n/a', '', ' 2 ']:\n    try:\n        result.append(float(cell))\n    except ValueError:\n        result.append(None)", 3, "no “try”",
			"result = []\nfor cell in ['-1.5', 'n/a', '', ' 2 ']:\n    $1\n        result.append(float(cell))\n    $2\n        result.append(None)", `[-1.5, None, None, 2.0]`},
		{"try:\n    result = int(row['price'])\nexcept:\n    result = 0", 1, "no “try”",
			"$1\n    result = int(row['price'])\n$2\n    result = 0", `0`},
		{"try:\n    result = row['age']\nexcept KeyError:\n    result = 0", 1, "no “try”",
			"$1\n    result = row['age']\n$2\n    result = 0", `0`},
		{"kind = 'people'\nif kind == 'people.xlsx':\n    result = 1\nelse:\n    result = row['age']", 5, "not in dict",
			"kind = 'people'\n$1\n    result = 1", `1`},
		{"import string\ntext = 'Öl, [gas]!'\nresult = text.lower().translate(str.maketrans('', '', string.punctuation)).split()", 1, "no imports",
			"text = 'Öl, [gas]!'\n$1", `['öl', 'gas']`},
		{"result = name.translate(str.maketrans('', '', 'ie'))", 1, "translate",
			"$1", `'Éml Özl'`},
		{"import heapq\nresult = heapq.nlargest(2, pairs, key=lambda p: p[1]), heapq.nsmallest(1, values)", 1, "no imports",
			"$1", `([('a', 5), ('a', 2)], [1])`},
		{"result = {}\nfor p in pairs: result[p[0]].append(p[1])", 2, "not in dict",
			"result = {}\n$1", `{'a': [2, 5], 'b': [1]}`},
		{"result = {}\nfor k, n in pairs:\n    result[k] += n", 3, "not in dict",
			"result = {}\nfor k, n in pairs:\n    $1", `{'a': 7, 'b': 1}`},
		{"try:\n    result = values[3]\nexcept IndexError:\n    result = 0", 1, "no “try”",
			"$1\n    result = values[3]\n$2\n    result = 0", `0`},
		{"try:\n    result = 1 / len(values[3:])\nexcept ZeroDivisionError:\n    result = 0", 1, "no “try”",
			"$1\n    result = 1 / len(values[3:])\n$2\n    result = 0", `0`},
		{"class Person:\n    def __init__(self, name, age):\n        self.name = name\n        self.age = age\nresult = Person('Bo', 3).name", 1, "no “class”",
			"$1\nresult = Person('Bo', 3)$2", `'Bo'`},
		{"def doubled(xs):\n    for x in xs:\n        yield x, x * 2\nresult = list(doubled(values))", 3, "no “yield”",
			"def doubled(xs):\n    $1\n    for x in xs:\n        $2\n    $3\nresult = list(doubled(values))", `[(3, 6), (1, 2), (2, 4)]`},
		{"total = 1\ndef add(n):\n    global total\n    total += n\nadd(2)\nresult = total", 4, "outer variable",
			"$1\ndef add(n):\n    $3\nadd(2)\nresult = $2", `3`},
		{"if (n := len(values)) > 2:\n    result = n", 1, "no “:=”",
			"$1\n$2\n    result = n", `3`},
		{"result = []\nwhile n := len(values):\n    result.append(values.pop() * n)", 2, "no “:=”",
			"result = []\n$1\n$2\n    result.append(values.pop() * n)\n    $1", `[6, 2, 3]`},
		{"result = list(map(str, values))", 1, "your own map",
			"$1", `['3', '1', '2']`},
		{"result = sum(map(lambda p: p[1] * 2, pairs))", 1, "your own map",
			"$1", `16`},
		{"values[1:2] = [7, 8]\nresult = values", 1, "a slice",
			"$1\nresult = values", `[3, 7, 8, 2]`},
		{"del values[:2]\nresult = values", 1, "a slice",
			"$1\nresult = values", `[2]`},
		{"match name[0]:\n    case 'É':\n        result = 1\n    case _:\n        result = 2", 1, "no match",
			"$1\n    result = 1\n$2\n    result = 2", `1`},
		{"def twice(f): return lambda x: f(x) * 2\n@twice\ndef more(x): return x + 1\nresult = more(1)", 2, "no “@”",
			"def twice(f): return lambda x: f(x) * 2\ndef more(x): return x + 1\n$1\nresult = more(1)", `4`},
		{"result = row.keys() & {'id'}", 1, "list & set",
			"$1", `{'id'}`},
		{"result = []\ndef down(n):\n    result.append(n)\n    if n: down(n - 1)\ndown(2)", 4, "no recursion",
			"result = []\nstart = 2\n$1\n$2\n    $3\n    result.append(item)\n    if item: todo.append(item - 1)", `[2, 1, 0]`},
	} {
		_, err := evaluate(t, c.code)
		if err == nil {
			t.Errorf("%s\nruns", c.code)
			continue
		}
		if known := fault.From(err); int(known.Line) != strings.Count(prelude, "\n")+c.line || !strings.Contains(known.Message(), c.names) {
			t.Errorf("%s\ngives %v, want %q on its line %d", c.code, err, c.names, c.line)
		}
		followed := follow(err, c.followed)
		if got, err := evaluate(t, followed); err != nil || got != c.want {
			t.Errorf("%s\n got %s, %v\nwant %s", followed, got, err, c.want)
		}
	}
}

func TestSlipsGetTheirLineMended(t *testing.T) {
	for _, c := range []struct{ template, slip string }{
		{"if not values: pass\n$1", "else if values: result = 3"},
		{"$1", "if values && pairs: result = 3"},
		{"$1", "if values[0] = 3: result = 3"},
		{"$1", "if !values[3:]: result = 3"},
		{"$1\n    result = 3", "if values  # any"},
		{"result = 2\n$1", "result++"},
		{"result = 3\n$1", "print result"},
		{"$1", "result = len(“abc”)"},
		{"$1", "result = 3 if true else 0"},
		{"$1", "result = values.length"},
		{"$1\nresult = values[-1]", "values.push(3)"},
		{"result = 3\n$1", "del values"},
	} {
		_, err := evaluate(t, strings.Replace(c.template, "$1", c.slip, 1))
		if err == nil {
			t.Errorf("%s runs", c.slip)
			continue
		}
		followed := follow(err, c.template)
		if got, err := evaluate(t, followed); err != nil || got != "3" {
			t.Errorf("%s\ngives %s, %v", followed, got, err)
		}
	}
}

func TestYieldBecomesEmitAndWrite(t *testing.T) {
	code := "def map(table, row):\n    yield (row['town'], 1)\ndef reduce(key, values):\n    yield key, sum(values)"
	for range 2 {
		_, _, err := run(t, "people.csv", people, code, spec.Options{})
		if err == nil {
			t.Fatal(code, "runs")
		}
		lines := strings.Split(code, "\n")
		lines[fault.From(err).Line-1] = follow(err, "    $1")
		code = strings.Join(lines, "\n")
	}
	if rows, _, err := run(t, "people.csv", people, code, spec.Options{}); err != nil || !slices.Equal(rows, []string{"Hof,1", "Ulm,2"}) {
		t.Error(code, rows, err)
	}
}
