// Package formula helps a user to write one: it completes names, and has the common ones ready.
package formula

import (
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/internal/expr/syntax"
)

// Suggestion is a column or a function that can stand at the caret.
type Suggestion struct {
	Label      string
	IsFunction bool
	// Formula is the whole of it with the suggestion taken, and Caret is where typing then goes on.
	Formula string
	Caret   int
}

// typing is where a formula stands after some of its bytes.
type typing struct {
	// name is the start of the name that is being typed, or -1. closing is the mark that would end a text or a bracketed name.
	name    int
	closing rune
	// calls has the word before each bracket that is still open.
	calls []string
}

func isInWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) || r == '_' || r == '.'
}

func typingAfter(start string) typing {
	t := typing{name: -1}
	for i, r := range start {
		switch {
		case t.closing != 0 && r != t.closing:
		case t.closing != 0:
			t.closing = 0
			t.name = -1
		case isInWord(r):
			if t.name < 0 {
				t.name = i
			}
		default:
			t.passSign(start, i, r)
		}
	}
	return t
}

func (t *typing) passSign(formula string, at int, sign rune) {
	word := ""
	if t.name >= 0 {
		word = formula[t.name:at]
	}
	t.name = -1
	switch sign {
	case '"':
		t.closing = '"'
	case '[':
		t.closing = ']'
		t.name = at
	case '(':
		t.calls = append(t.calls, word)
	case ')':
		t.calls = t.calls[:max(len(t.calls)-1, 0)]
	}
}

// Complete suggests what the name before the caret, in bytes, may become. Those that start with it come first.
func Complete(formula string, caret int, columns []string) []Suggestion {
	t := typingAfter(formula[:caret])
	if t.name < 0 || unicode.IsDigit(rune(formula[t.name])) {
		return nil
	}
	typed := strings.ToLower(strings.TrimPrefix(formula[t.name:caret], "["))
	before, after := formula[:t.name], t.afterName(formula[caret:])
	var first, others []Suggestion
	for _, column := range columns {
		spelled := before + syntax.SpellColumn(column)
		switch found, place := (Suggestion{Label: column, Formula: spelled + after, Caret: len(spelled)}), strings.Index(strings.ToLower(column), typed); {
		case strings.EqualFold(column, typed):
			first = slices.Insert(first, 0, found)
		case place == 0:
			first = append(first, found)
		case place > 0:
			others = append(others, found)
		}
	}
	for _, function := range syntax.Functions {
		if spelled := before + function.Name + "("; t.closing == 0 && strings.HasPrefix(strings.ToLower(function.Name), typed) {
			first = append(first, Suggestion{function.Usage(), true, spelled + strings.TrimPrefix(after, "("), len(spelled)})
		}
	}
	all := append(first, others...)
	if len(all) == 1 && all[0].Formula == formula {
		return nil
	}
	return all
}

// afterName takes the rest of the name off what follows the caret.
func (t *typing) afterName(rest string) string {
	if t.closing == 0 {
		return strings.TrimLeftFunc(rest, isInWord)
	}
	if name, after, isClosed := strings.Cut(rest, "]"); isClosed && !strings.Contains(name, "[") {
		return after
	}
	return rest
}

// UsageAt shows the function within whose brackets the caret is, or is "".
func UsageAt(formula string, caret int) string {
	for _, name := range slices.Backward(typingAfter(formula[:caret]).calls) {
		if function := syntax.FunctionNamed(name); function != nil {
			return function.Usage()
		}
	}
	return ""
}
