package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// standIns has what to write for a module's function. ARGS is what the call was given, and OPERAND the same in parentheses if need be.
var standIns = [][2]string{
	{`(?:math\.)?sqrt`, "pow(ARGS, 0.5)"},
	{`(?:math\.)?floor`, "int(OPERAND // 1)"},
	{`(?:math\.)?ceil`, "int(-(-OPERAND // 1))"},
	{`(?:math\.)?trunc`, "int(ARGS)"},
	{`math\.pow`, "float(pow(ARGS))"},
	{`(?:math\.)?fabs`, "float(abs(ARGS))"},
	{`(?:statistics\.|np\.|numpy\.)?mean`, "(sum(ARGS) / len(ARGS))"},
	{`(?:statistics\.|np\.|numpy\.)?median`, "((sorted(ARGS)[(len(ARGS) - 1) // 2] + sorted(ARGS)[len(ARGS) // 2]) / 2)"},
	{`(?:collections\.)?Counter`, "{item: list(ARGS).count(item) for item in set(ARGS)}"},
	{`(?:collections\.)?defaultdict`, "{}"},
	{`(?:collections\.)?OrderedDict`, "dict(ARGS)"},
	{`(?:operator\.)?itemgetter`, "(lambda item: item[ARGS])"},
}

var constants = strings.NewReplacer("math.pi", "3.141592653589793", "math.inf", `float("inf")`,
	"string.punctuation", `"!\"#$%&'()*+,-./:;<=>?@[\\]^_`+"`"+`{|}~"`, "string.digits", `"0123456789"`,
	"string.ascii_lowercase", `"`+letters+`"`, "string.ascii_uppercase", `"`+letters+`".upper()`, "string.ascii_letters", `"`+letters+strings.ToUpper(letters)+`"`)

const letters = "abcdefghijklmnopqrstuvwxyz"

// deletion is a translate that only takes characters out.
var deletion = regexp.MustCompile(`([\w.]+(?:\[[^\]]*\])*(?:\.\w+\(\))*)\.translate\(str\.maketrans\((?:""|''),\s*(?:""|''),\s*(.+?)\)\)`)

// withoutHeap sorts in place of heapq's nlargest and nsmallest.
func withoutHeap(line string) string {
	for _, heap := range [][2]string{{"nlargest", ", reverse=True"}, {"nsmallest", ""}} {
		use, isUsed := findCall(`(?:heapq\.)?`+heap[0], line)
		if comma := scan(use.args, ","); isUsed && comma < len(use.args) {
			line = fmt.Sprintf("%ssorted(%s%s)[:%s]%s", use.before, strings.TrimSpace(use.args[comma+1:]), heap[1], use.args[:comma], use.after)
		}
	}
	return line
}

func withoutImport(at place) string {
	return "There are no imports: leave this line out. " + withoutModule(at)
}

// withoutModule rewrites the lines that use a module.
func withoutModule(at place) string {
	const most = 5
	defaults := defaultsOf(at.lines)
	var changes []string
	for i, line := range at.lines {
		line = bare(line)
		if mended := mendLine(line, defaults, at.lines); mended != line && len(changes) < most {
			changes = append(changes, fmt.Sprintf("On line %d, write “%s”.", i+1, mended))
		}
	}
	switch {
	case changes != nil:
		return strings.Join(changes, " ")
	case find(`\bre\b`, at.line()) != nil:
		return "In place of a pattern, use the methods of a text. Its words are “" + `"".join(c if c.isalnum() else " " for c in text).split()` + "”."
	case find(`\b(datetime|time)\b`, at.line()) != nil:
		return "Take a date apart as a text: “" + `year, month, day = text.split("-")` + "”."
	}
	return "The rows come to map as dicts, and the built-in functions are all that there is."
}

// defaultsOf has, by its name, what each Counter or defaultdict gives for a new key.
func defaultsOf(lines []string) map[string]string {
	empty := map[string]string{"int": "0", "float": "0.0", "str": `""`, "list": "[]", "set": "set()", "dict": "{}"}
	defaults := map[string]string{}
	for _, line := range lines {
		if made := find(`^(\w+)\s*=\s*(?:collections\.)?(?:Counter\(|defaultdict\((?:(\w+)|lambda\s*:\s*(.*))\)$)`, bare(line)); made != nil {
			defaults[made[1]] = "0"
			if value := empty[made[2]] + made[3]; value != "" {
				defaults[made[1]] = value
			}
		}
	}
	return defaults
}

func mendLine(line string, defaults map[string]string, code []string) string {
	line = deletion.ReplaceAllString(mendDefault(line, defaults), `"".join(c for c in $1 if c not in $2)`)
	line = constants.Replace(withoutHeap(line))
	line = regexp.MustCompile(`(?:collections\.)?Counter\(\)`).ReplaceAllString(line, "{}")
	line = regexp.MustCompile(`(\w+)\.most_common\(([^()]*)\)`).ReplaceAllString(line, "sorted($1.items(), key=lambda pair: -pair[1])[:$2]")
	for _, standIn := range standIns {
		if slices.ContainsFunc(code, regexp.MustCompile(`^\s*def\s+`+standIn[0]+`\b`).MatchString) {
			continue
		}
		// A stand-in may repeat its argument, so nested calls could grow without end.
		const mostCalls = 3
		for range mostCalls {
			use, isUsed := findCall(standIn[0], line)
			if !isUsed || len(line) > longestLine {
				break
			}
			if find(`\sfor\s`, use.args) != nil && operand(use.args) != use.args {
				use.args = "[" + use.args + "]"
			}
			line = use.before + strings.NewReplacer("ARGS", use.args, "OPERAND", operand(use.args)).Replace(standIn[1]) + use.after
		}
	}
	return line
}

const longestLine = 400

// withDefault is for a key that is changed before it was ever put in, unless the missing one is a column that the line names.
func withDefault(at place) string {
	line := at.line()
	use := find(`(\w+)\[.+\]\s*(\.append\(|\.add\(|\+=)`, line)
	if key := find(`key "(.*)" not in dict`, at.problem); use == nil || key != nil && find(`\[["']`+regexp.QuoteMeta(key[1])+`["']\]`, line) != nil {
		return ""
	}
	empty := map[string]string{".append(": "[]", ".add(": "set()", "+=": "0"}[use[2]]
	if mended := mendDefault(line, map[string]string{use[1]: empty}); mended != line {
		return "A new key has no value yet. Write “" + mended + "”."
	}
	return ""
}

// mendDefault makes a line that changes an item of a defaultdict do so for a plain dict.
func mendDefault(line string, defaults map[string]string) string {
	if colon := scan(line, ":"); colon < len(line)-1 && find(`^(for|if|else)\b`, line) != nil {
		body := strings.TrimSpace(line[colon+1:])
		return strings.TrimSuffix(line, body) + mendDefault(body, defaults)
	}
	name, rest, _ := strings.Cut(line, "[")
	value, hasDefault := defaults[name]
	end := scan(rest, "]")
	if !hasDefault || end == len(rest) {
		return line
	}
	key, rest := rest[:end], strings.TrimSpace(rest[end+1:])
	if update := find(`^([-+*])=\s*(.*)`, rest); update != nil {
		return fmt.Sprintf("%s[%s] = %s.get(%s, %s) %s %s", name, key, name, key, value, update[1], operand(update[2]))
	}
	if strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "[") {
		return fmt.Sprintf("%s.setdefault(%s, %s)%s", name, key, value, rest)
	}
	return line
}
