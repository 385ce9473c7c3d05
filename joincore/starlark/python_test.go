package starlark_test

import (
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

// prelude stands before each case. What the cases want is what CPython 3.11 gives for repr(result).
const prelude = `name = "Émile Özil"
values = [3, 1, 2]
pairs = [("a", 2), ("b", 1), ("a", 5)]
row = {"id": " 3 ", "price": "2.50"}
`

// evaluate runs code that sets result, and returns the repr of that.
func evaluate(t *testing.T, code string) (string, error) {
	t.Helper()
	rows, _, err := run(t, "one.csv", "a,b\n1,2\n", prelude+code+"\ndef map(table, row): write(repr(result))", spec.Options{Mappers: 1})
	return strings.Join(rows, "\n"), err
}

type pythonCase struct{ code, want string }

func checkCases(t *testing.T, prefix string, cases []pythonCase) {
	t.Helper()
	for _, c := range cases {
		if got, err := evaluate(t, prefix+c.code); err != nil || got != c.want {
			t.Errorf("%s\n got %s, %v\nwant %s", c.code, got, err, c.want)
		}
	}
}

func TestExpressionsAgreeWithPython(t *testing.T) {
	checkCases(t, "result = ", []pythonCase{
		{`sum(v[1] for v in pairs)`,
			`8`},
		{`any(v > 2 for v in values), all(v > 2 for v in values)`,
			`(True, False)`},
		{`any(1 / v > 0 for v in [1, 0]), all(1 / v < 0 for v in [1, 0])`,
			`(True, False)`},
		{`next(n for k, n in pairs if k == "b"), next((v for v in values if v > 9), None), next(iter(row))`,
			`(1, None, 'id')`},
		{`", ".join(str(v) for v in values), dict((k, n) for k, n in pairs)`,
			`('3, 1, 2', {'a': 5, 'b': 1})`},
		{`None is None, values is not None, values is values, values is [3, 1, 2], 1 is True`,
			`(True, True, True, False, False)`},
		{`2 ** 10, -2 ** 2, 2 ** -1, 2 ** 3 ** 2, 2 ** 70, 9 ** 0.5, (-2.0) ** 3`,
			`(1024, -4, 0.5, 512, 1180591620717411303424, 3.0, -8.0)`},
		{`1.1 ** 10, 1.05 ** 30, 27 ** (1 / 3), 10 ** -5, 2.5 ** 1.7, 10.0 ** 22`,
			`(2.5937424601000023, 4.321942375150668, 3.0, 1e-05, 4.747861205827337, 1e+22)`},
		{`pow(2, 5), pow(2, 5, 7), pow(2, 5, -7), divmod(-7, 2), divmod(7.5, 2)`,
			`(32, 4, -3, (-4, 1), (3.0, 1.5))`},
		{`0 < 5 < 9, 0 < 9 < 5, 1 == 1 != 2 <= 2, 3 < 2 < 1 / 0`,
			`(True, False, True, False)`},
		{`isinstance(1, int), isinstance("a", (int, float)), isinstance(True, int), isinstance(row, dict), isinstance(1, float)`,
			`(True, False, True, True, False)`},
		{`type(1) == int, type("a") is str, type(1.5) in (int, float), type(values) != list, type(name).__name__, str(type(None))`,
			`(True, True, True, False, 'str', "<class 'NoneType'>")`},
		{`sorted({3, 1, 3}), sorted({k for k, _ in pairs}), {1} | {2}, set(), {1, 2}.isdisjoint([3]), {1} <= {1, 2}`,
			`([1, 3], ['a', 'b'], {1, 2}, set(), True, True)`},
		{`{k: n for k, n in pairs if n > 1}, {**row, "id": 1}, dict.fromkeys("ab", 0)`,
			`({'a': 5}, {'id': 1, 'price': '2.50'}, {'a': 0, 'b': 0})`},
		{`[*values, 0, *"ab"], (*values, 4), max(*values, 7), max(0, *values, key=lambda v: -v)`,
			`([3, 1, 2, 0, 'a', 'b'], (3, 1, 2, 4), 7, 0)`},
		{`sum(values, 10), sum([[1], [2]], []), sum(v > 1 for v in values), sum([0.5, 1], start=1)`,
			`(16, [1, 2], 2, 2.5)`},
		{`True + 1, True * 2.5, True == 1, 0 == False, 1 == 1.0, True in [1], True & False, abs(True)`,
			`(2, 2.5, True, True, True, True, False, 1)`},
		{`int(row["id"]), float(" 1.5 "), int("1_000"), int(), float("-inf"), int("ff", 16), int(-2.7), 1_000_000`,
			`(3, 1.5, 1000, 0, -inf, 255, -2, 1000000)`},
		{`max([], default=0), min(values, default=0), max(pairs, key=lambda p: p[1]), min("b", "a"), max(values, key=None)`,
			`(0, 1, ('a', 5), 'a', 3)`},
		{`-7 // 2, -7 % 3, 7 % -3, -7.5 // 2, 1 // 0.1, 1 % 0.1, 6.0 % -3, 7 / 2, (10 ** 30 + 1) / 10 ** 15`,
			`(-4, 2, -2, -4.0, 9.0, 0.09999999999999995, -0.0, 3.5, 1000000000000000.0)`},
		{`float("nan") == float("nan"), 1.5 in range(3), 2 in range(3), 2.0 not in range(3)`,
			`(False, False, True, False)`},
		{`list(enumerate("ab", start=1)), list(zip("ab", values)), list(reversed(values)), list(filter(lambda v: v > 1, values)), list(filter(None, [0, 1]))`,
			`([(1, 'a'), (2, 'b')], [('a', 3), ('b', 1)], [2, 1, 3], [3, 2], [1])`},
		{`sorted(["b", "A", "c"], key=str.lower), sorted(pairs, key=lambda p: p[0], reverse=True)`,
			`(['A', 'b', 'c'], [('b', 1), ('a', 2), ('a', 5)])`},
		{`values.count(1), (1, 2, 1).count(1), (1, 2).index(2), values.copy(), row.copy(), row.copy().popitem(), 2.0.is_integer()`,
			`(1, 2, 1, [3, 1, 2], {'id': ' 3 ', 'price': '2.50'}, ('price', '2.50'), True)`},
		{`"a" "b" f"{1}", "\d\x41\u00e9\xe9\101", r"\n\"", """a'b"c"""`,
			`('ab1', '\\dAééA', '\\n\\"', 'a\'b"c')`},
		{`round(2.675, 2), round(0.5), round(1.5), round(-2.5), round(0.125, 2), round(2.5, 0), round(1e300, 20), round(-0.001, 2)`,
			`(2.67, 0, 2, -2, 0.12, 2.0, 1e+300, -0.0)`},
		{`round(1234, -2), round(1250, -2), round(-1350, -2), round(1250.0, -2), round(7, 2), round(2.567, ndigits=1), round(2.5, None), round(10 ** 20 + 1), round(5.0, -400)`,
			`(1200, 1200, -1400, 1200.0, 7, 2.6, 2, 100000000000000000001, 0.0)`},
		{`str(0.1 + 0.2), str(1e6), str(1e16), str(123456789.0), str(0.0001), str(0.00001), str(-0.0), str(100 / 3)`,
			`('0.30000000000000004', '1000000.0', '1e+16', '123456789.0', '0.0001', '1e-05', '-0.0', '33.333333333333336')`},
		{`str(["a", 1.0, None, ("b",), {"c": "it's"}]), repr("a\n\\\x00é"), str(())`,
			`('[\'a\', 1.0, None, (\'b\',), {\'c\': "it\'s"}]', "'a\\n\\\\\\x00é'", '()')`},
	})
}

func TestFormatsAgreeWithPython(t *testing.T) {
	checkCases(t, "result = ", []pythonCase{
		{`f"{name}: {values[0] + 1}", f"{row['price']!r}", f"{{{1}}}", f"{values=}", f"{1 != 2}", f"{1 + 1 = :>3}"`,
			`('Émile Özil: 4', "'2.50'", '{1}', 'values=[3, 1, 2]', 'True', '1 + 1 =   2')`},
		{`f"{2.675:.2f}", f"{1234567.891:,.2f}", f"{0.256:.1%}", f"{7:03d}", f"{-7:05}", f"{7:+}", f"{255:#x}", f"{5:08b}", f"{1234:09,}", f"{1234:08,}"`,
			`('2.67', '1,234,567.89', '25.6%', '007', '-0007', '+7', '0xff', '00000101', '0,001,234', '0,001,234')`},
		{`f"{name:>12}", f"{name:*^13}", f"{name:.3}", f"{name:12}|", f"{3.14159:{8}.{3}f}", f"{True}", f"{True:>2}", f"{None}"`,
			`('  Émile Özil', '*Émile Özil**', 'Émi', 'Émile Özil  |', '   3.142', 'True', ' 1', 'None')`},
		{`f"{1e6}", f"{1234.5:.3}", f"{100.0:.3}", f"{10.0:.3}", f"{1234.5:g}", f"{1e-7:e}", f"{3:.1f}", f"{1234.5:,}", f"{2.5:.0f}"`,
			`('1000000.0', '1.23e+03', '1e+02', '10.0', '1234.5', '1.000000e-07', '3.0', '1,234.5', '2')`},
		{`"%.2f" % 2.675, "%5d|%-5d|%05d" % (1, 2, -3), "%s and %r" % ("a", "b"), "%d%%" % 99.9, "%s" % values, "%s" % 1e6, "%12s" % name`,
			`('2.67', '    1|2    |-0003', "a and 'b'", '99%', '[3, 1, 2]', '1000000.0', '  Émile Özil')`},
		{`"%(id)s" % row, "%x %o %e %g" % (255, 8, 1.5, 1e6), "%+.1f" % 2, "%.3d" % 5, "%f" % 1.5, "%c%c" % (233, "a"), "%.f" % 2.5`,
			`(' 3 ', 'ff 10 1.500000e+00 1e+06', '+2.0', '005', '1.500000', 'éa', '2')`},
		{`"{:.2f}".format(2.5), "{} {}".format(1e6, ["a"]), "{1}{0}".format("a", "b"), "{n:>{w}}".format(n=name, w=11), "{{}}".format(), format(0.5, ".0%")`,
			`('2.50', "1000000.0 ['a']", 'ba', ' Émile Özil', '{}', '50%')`},
		{`"7".zfill(3), "-7".zfill(4), "é".ljust(3, "."), "é".rjust(3), "é".center(4, "*"), "ab".center(5, "*"), "abc".center(3)`,
			`('007', '-007', 'é..', '  é', '*é**', '**ab*', 'abc')`},
	})
}

func TestTextsAgreeWithPython(t *testing.T) {
	checkCases(t, "result = ", []pythonCase{
		{`name[0], name[6], name[-1], name[-4], name[:2], name[::-1], name[1:8:2], name[-4:], name[99:]`,
			`('É', 'Ö', 'l', 'Ö', 'Ém', 'lizÖ elimÉ', 'ml z', 'Özil', '')`},
		{`len(name), list(name[:3]), sorted(name[5:]), [c for c in "Öl"], tuple("Öl"), len(set("ÖÉÖ")), max(name), "".join(reversed(name))`,
			`(10, ['É', 'm', 'i'], [' ', 'i', 'l', 'z', 'Ö'], ['Ö', 'l'], ('Ö', 'l'), 2, 'Ö', 'lizÖ elimÉ')`},
		{`name.find("Ö"), name.index("z"), name.rfind("il"), name.find("il", 3), name.find("x"), name.find("", 99), name.rindex("l", 0, -1)`,
			`(6, 7, 8, 8, -1, -1, 3)`},
		{`name.count("il", 2), name.count(""), name.startswith("m", 1), name.endswith("Ö", 0, 7), ord(name[0]), chr(214), "-".join("Öl")`,
			`(2, 11, True, True, 201, 'Ö', 'Ö-l')`},
		{`"Straße".upper(), "ΟΔΟΣ".lower(), "Straße".casefold(), "éMILE o'neil".title(), "éMILE".capitalize(), name.swapcase(), name.istitle(), "STRAßE".isupper()`,
			`('STRASSE', 'οδος', 'strasse', "Émile O'Neil", 'Émile', 'éMILE öZIL', True, False)`},
		{`"12".isnumeric(), "²".isdigit(), "²".isdecimal(), "é1".isalnum(), "é".isascii(), "".isdigit()`,
			`(True, True, False, True, False, False)`},
		{`"a b c".split(maxsplit=1), "a,b,c".rsplit(",", 1), "a,b".split(sep=","), " a ".strip(None), " a ".strip(""), "a\r\nb\rc\n".splitlines()`,
			`(['a', 'b c'], ['a,b', 'c'], ['a', 'b'], 'a', ' a ', ['a', 'b', 'c'])`},
	})
}

func TestStatementsAgreeWithPython(t *testing.T) {
	checkCases(t, "", []pythonCase{
		{`
from typing import Dict, List
def total(xs: List[int], start: int = 0, *more: int) -> Dict[str, int]:
    n: int = start
    unused: tuple[int, ...]
    return {"n": n + sum(xs)}
result = total(values)`, `{'n': 6}`},
		{`
values.sort()
pairs.sort(key=lambda p: p[1], reverse=True)
pairs.reverse()
result = values, pairs`, `([1, 2, 3], [('b', 1), ('a', 2), ('a', 5)])`},
		{`
result = []
for wanted in (1, 9):
    for v in values:
        if v == wanted: break
    else:
        result.append(wanted)
        break
else:
    result.append("never")`, `[9]`},
		{`
n = 0
while n < 3:
    n += 1
else:
    result = n`, `3`},
		{`
first, *rest = values
*most, last = name[:3]
a, b = "Öl"
result = [first, rest, most, last, a, b, [tail for _, *tail in pairs]]
for head, *tail in pairs:
    result += tail`, `[3, [1, 2], ['É', 'm'], 'i', 'Ö', 'l', [[2], [1], [5]], 2, 1, 5]`},
		{`
del row["id"], values[0]
assert values, "empty"
result = row, values`, `({'price': '2.50'}, [1, 2])`},
		{`
a = b = []
a += "Öl"
b *= 2
n = 3
n **= 2
n += n > 1
result = a, n`, `(['Ö', 'l', 'Ö', 'l'], 10)`},
		{`
seen = same = {1, 2}
seen -= {1}
seen |= {3}
result = sorted(same)`, `[2, 3]`},
		{`
keys = ["id", "price"]
row[keys.pop()] += "0"
result = row, keys`, `({'id': ' 3 ', 'price': '2.500'}, ['id'])`},
		{`
counts = {"a": 1, "b": 2}
for k in counts:
    counts[k] *= 2
for v in values:
    values.remove(v)
result = counts, values`, `({'a': 2, 'b': 4}, [1])`},
		{`
cache = {}
def keep(k):
    global cache
    cache[k] = 1
keep("a")
result = cache`, `{'a': 1}`},
		{`
odd = (v for v in values if v % 2)
result = [next(odd), list(odd), list(odd)]`, `[3, [1], []]`},
		{`
calls = []
def middle():
    calls.append(1)
    return 5
result = 0 < middle() < 9, calls`, `(True, [1])`},
		{`
result = 1 + \
    2  # three
if __name__ == "__main__":
    result = 0`, `3`},
		{`
values.append(values)
result = values`, `[3, 1, 2, [...]]`},
	})
}
