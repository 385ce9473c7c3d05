package advice

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

func withoutTry(at place) string {
	body, handler := at.block()
	return "Test first. In place of try, write “if " + cmp.Or(precondition(body, handler), "…") + ":”, and in place of except, “else:”."
}

// precondition is the test under which the body of a try does not raise what its handler catches.
func precondition(body []string, handler string) string {
	const reference = `[\w.]+(?:\[[^\[\]]*\]|\([^()]*\))*`
	item := find(`(?:^[^=]*=[^=]*?|^return.*?|\()\b(\w+)\[((?:[^\[\]]|\[[^\[\]]*\])+)\]`, body...)
	divisor := find(`[/%]\s*(`+reference+`)`, body...)
	switch {
	case strings.Contains(handler, "KeyError") && item != nil:
		return item[2] + " in " + item[1]
	case strings.Contains(handler, "IndexError") && item != nil:
		return fmt.Sprintf("-len(%s) <= %s < len(%[1]s)", item[1], item[2])
	case strings.Contains(handler, "ZeroDivisionError") && divisor != nil:
		return divisor[1] + " != 0"
	}
	for _, line := range body {
		if use, isUsed := findCall("float", line); isUsed {
			return operand(use.args) + `.strip().removeprefix("-").replace(".", "", 1).isdecimal()`
		}
		if use, isUsed := findCall("int", line); isUsed {
			return operand(use.args) + `.strip().removeprefix("-").isdecimal()`
		}
	}
	return ""
}

func withoutClass(at place) string {
	body, _ := at.block()
	name, parameters := find(`^class\s+(\w+)`, at.line()), find(`^def\s+__init__\(self,?\s*(.*)\)`, body...)
	if name == nil || parameters == nil {
		return "Keep the fields in a dict, and make the methods functions of the top level, such as “def map(table, row):”."
	}
	var entries []string
	first := "name"
	isSeen := map[string]bool{}
	for _, line := range body {
		if field := find(`^self\.(\w+)\s*=\s*(.*)`, line); field != nil && !isSeen[field[1]] {
			if entries == nil {
				first = field[1]
			}
			isSeen[field[1]] = true
			entries = append(entries, fmt.Sprintf("%q: %s", field[1], field[2]))
		}
	}
	return fmt.Sprintf("Use a dict: “def %s(%s): return {%s}”. Read a field as “[%q]”, and make each method a function that takes the dict.",
		name[1], parameters[1], strings.Join(entries, ", "), first)
}

func withoutYield(at place) string {
	yielded := find(`^(.*)\byield\b\s*(.*)`, at.line())
	if yielded == nil {
		return ""
	}
	before, value := yielded[1], yielded[2]
	if strings.HasPrefix(value, "(") && scan(value[1:], ")") == len(value)-2 {
		value = value[1 : len(value)-1]
	}
	switch at.function() {
	case "map", "mapper", "combine", "combiner":
		if find(`^def\s+reduce`, at.lines...) != nil {
			return "Write “" + before + "emit(" + value + ")”."
		}
		fallthrough
	case "reduce", "reducer":
		return "Write “" + before + "write(" + value + ")”."
	}
	collect := "found.append(" + value + ")"
	if source, isMany := strings.CutPrefix(value, "from "); isMany {
		collect = "found.extend(" + source + ")"
	} else if scan(value, ",") < len(value) {
		collect = "found.append((" + value + "))"
	}
	return "Start the function with “found = []”, write “" + before + collect + "” here, and end it with “return found”."
}

func withoutWalrus(at place) string {
	parts := find(`^(.*?)(\(?)\s*(\w+)\s*:=\s*(.*)`, at.line())
	if parts == nil {
		return ""
	}
	before, name, rest := parts[1], parts[3], parts[4]
	end := scan(rest, "):,")
	value, after := rest[:end], rest[end:]
	switch {
	case parts[2] == "":
		before += " "
	case strings.HasPrefix(after, ")") && find(`\w$`, before) == nil:
		after = after[1:]
	default:
		before += "("
	}
	switch {
	case find(`\sfor\s`, at.line()) != nil:
		return fmt.Sprintf("Write “%s” wherever %s stands in this comprehension.", operand(value), name)
	case strings.HasPrefix(before, "while"):
		return fmt.Sprintf("Write “%s = %s” before the loop and again as its last line, and here “%s”.", name, value, before+name+after)
	}
	return fmt.Sprintf("Write “%s = %s” on a line before this one, and here “%s”.", name, value, before+name+after)
}

func withoutDecorator(at place) string {
	decorator, isDecorator := strings.CutPrefix(at.line(), "@")
	if !isDecorator {
		return ""
	}
	_, next := at.block()
	if def := find(`^def\s+(\w+)`, next); def != nil {
		return fmt.Sprintf("Leave this line out, and after the function write “%s = %s(%[1]s)”.", def[1], decorator)
	}
	return "Leave this line out, and keep the fields in a dict."
}

func withoutGlobal(at place) string {
	name := find(`“(.*)”`, at.problem)[1]
	start := "None"
	if first := find(`^\s*`+name+`\s*=\s*(.*)`, at.lines[:at.index]...); first != nil {
		start = bare(first[1])
	}
	item := fmt.Sprintf("state[%q]", name)
	mended := regexp.MustCompile(`(^|[^\w."'])`+name+`\b`).ReplaceAllString(at.line(), "${1}"+item)
	return fmt.Sprintf("Keep it in a dict. Start it with “state = {%q: %s}”, leave out global or nonlocal, and write “%s” wherever %s stands. Here that is “%s”.",
		name, start, item, name, mended)
}

func withoutMap(at place) string {
	use, isUsed := findCall("map", at.line())
	comma := scan(use.args, ",")
	if !isUsed || comma == len(use.args) {
		return "Write a comprehension, such as “[int(item) for item in values]”."
	}
	function, source := use.args[:comma], strings.TrimSpace(use.args[comma+1:])
	item, value := "item", operand(function)+"(item)"
	if lambda := find(`^lambda\s+(\w+)\s*:\s*(.*)`, function); lambda != nil {
		item, value = lambda[1], lambda[2]
	}
	return fmt.Sprintf("Write “%s[%s for %s in %s]%s”.", use.before, value, item, source, use.after)
}

func withoutSliceChange(at place) string {
	parts := find(`^(?:del\s+)?(\w+)\[([^:]*):([^:]*?)\](?:\s*=\s*(.*))?$`, at.line())
	if parts == nil {
		return "Make a new list of the parts that you want."
	}
	name, start, end, inserted := parts[1], parts[2], parts[3], parts[4]
	var pieces []string
	if start != "" {
		pieces = append(pieces, name+"[:"+start+"]")
	}
	if inserted != "" {
		pieces = append(pieces, "list("+inserted+")")
	}
	if end != "" {
		pieces = append(pieces, name+"["+end+":]")
	}
	return "Make a new list: “" + name + " = " + cmp.Or(strings.Join(pieces, " + "), "[]") + "”."
}

func withoutMatch(at place) string {
	subject := find(`^match\s+(.*):$`, at.line())
	if subject == nil {
		return ""
	}
	body, _ := at.block()
	first := "…"
	if choice := find(`^case\s+(.*?):`, body...); choice != nil {
		first = choice[1]
	}
	return fmt.Sprintf("There is no match here. Write “if %s == %s:”, then elif for each further case, and “else:” for the rest.", subject[1], first)
}
