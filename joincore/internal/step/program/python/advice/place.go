package advice

import (
	"regexp"
	"strings"
)

// place is where a problem stands in the code. As that may not parse, it is read as text.
type place struct {
	problem string
	lines   []string
	index   int
}

// line is the one with the problem, without its indentation and its comment.
func (p place) line() string {
	if p.index < 0 || p.index >= len(p.lines) {
		return ""
	}
	return bare(p.lines[p.index])
}

func bare(line string) string { return strings.TrimSpace(line[:scan(line, "#")]) }

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// block has the bare lines that are indented under the problem's, and next is the line after them.
func (p place) block() (lines []string, next string) {
	for _, line := range p.lines[p.index+1:] {
		switch {
		case bare(line) == "":
		case indentation(line) > indentation(p.lines[p.index]):
			lines = append(lines, bare(line))
		default:
			return lines, bare(line)
		}
	}
	return lines, ""
}

// function is the name of the last def above the problem.
func (p place) function() (name string) {
	for _, line := range p.lines[:p.index] {
		if def := find(`^def\s+(\w+)`, bare(line)); def != nil && indentation(line) < indentation(p.lines[p.index]) {
			name = def[1]
		}
	}
	return name
}

// find returns the first match in any of the lines, with its groups.
func find(pattern string, lines ...string) []string {
	compiled := regexp.MustCompile(pattern)
	for _, line := range lines {
		if match := compiled.FindStringSubmatch(line); match != nil {
			return match
		}
	}
	return nil
}

// scan returns the offset of the first of the stops that is outside quotes and brackets, or the length of the text.
func scan(text, stops string) int {
	var quote rune
	depth := 0
	for i, r := range text {
		switch {
		case quote != 0:
			if r == quote && text[i-1] != '\\' {
				quote = 0
			}
		case depth == 0 && strings.ContainsRune(stops, r):
			return i
		case r == '"', r == '\'':
			quote = r
		case r == '(', r == '[', r == '{':
			depth++
		case r == ')', r == ']', r == '}':
			depth--
		}
	}
	return len(text)
}

// call is a line that is cut around a call.
type call struct{ before, args, after string }

// findCall finds the first call of a function whose name matches the pattern.
func findCall(name, line string) (call, bool) {
	span := regexp.MustCompile(`(^|[^\w.])(?:` + name + `)\(`).FindStringSubmatchIndex(line)
	if span == nil {
		return call{}, false
	}
	rest := line[span[1]:]
	end := scan(rest, ")")
	if end == len(rest) {
		return call{}, false
	}
	return call{before: line[:span[3]], args: strings.TrimSpace(rest[:end]), after: rest[end+1:]}, true
}

// operand puts parentheses around an expression that has an operator.
func operand(expression string) string {
	if scan(expression, " +-*/%<>=") == len(expression) {
		return expression
	}
	return "(" + expression + ")"
}
