package syntax

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/human"
)

type tokenKind int

const (
	end tokenKind = iota
	number
	text
	word
	bracketed
	sign
)

type token struct {
	kind tokenKind
	// text is without the quotes or the brackets.
	text string
	Span
}

// signs has the longer ones first.
var signs = []string{"<=", ">=", "<>", "+", "-", "*", "/", "&", "=", "<", ">", "(", ")", ",", ";", "%"}

// strangers has advice for the signs of other languages.
var strangers = [][2]string{
	{"!=", "Write <> for “is not”."}, {"==", "Write one = for “is”."}, {"&&", "Write AND(…, …)."}, {"||", "Write OR(…, …), or & to put texts together."},
	{"^", "There are no powers. Multiply instead."}, {"'", `Put a text in straight double quotes: "…".`},
	{"“", `Put a text in straight double quotes: "…".`}, {"„", `Put a text in straight double quotes: "…".`},
	{"×", "Multiply with *."}, {"÷", "Divide with /."}, {"−", "Write a plain - for minus."},
	{":", "A formula sees one row, so it has no ranges. Use totals for a whole column."},
}

var bareDate = regexp.MustCompile(`^(\d\d?[-/.]\d\d?[-/.](19|20)\d\d|(19|20)\d\d[-/]\d\d[-/]\d\d)\b`)

func tokensOf(formula string) (tokens []token, _ *Mistake) {
	for start := 0; ; {
		start = len(formula) - len(strings.TrimLeftFunc(formula[start:], unicode.IsSpace))
		next, mistake := tokenAt(formula, start)
		if mistake != nil {
			return nil, mistake
		}
		tokens = append(tokens, next)
		if next.kind == end {
			return tokens, nil
		}
		start = next.End
	}
}

func tokenAt(formula string, start int) (token, *Mistake) {
	rest := formula[start:]
	plain := func(kind tokenKind, length int) (token, *Mistake) {
		return token{kind, rest[:length], Span{start, start + length}}, nil
	}
	switch {
	case rest == "":
		return plain(end, 0)
	case rest[0] == '"':
		return enclosed(text, formula, start, `"`)
	case strings.HasPrefix(rest, "[@["):
		return token{}, Span{start, start + len("[@")}.Mistake("Write just [Its name].", "a column needs no [@")
	case bareDate.MatchString(rest):
		return token{}, Span{start, start + len(bareDate.FindString(rest))}.Mistake("Write a date as DATE(2025, 1, 31).", "this would be arithmetic, and no date")
	case rest[0] == '[':
		return enclosed(bracketed, formula, start, "]")
	case numberLength(rest) > 0:
		return plain(number, numberLength(rest))
	case wordLength(rest) > 0:
		return plain(word, wordLength(rest))
	}
	for _, stranger := range strangers {
		if strings.HasPrefix(rest, stranger[0]) {
			return token{}, Span{start, start + len(stranger[0])}.Mistake(stranger[1], "%s has no meaning here", stranger[0])
		}
	}
	for _, known := range signs {
		if strings.HasPrefix(rest, known) {
			return plain(sign, len(known))
		}
	}
	_, size := utf8.DecodeRuneInString(rest)
	return token{}, Span{start, start + size}.Mistake("Put a text in quotes, and a column's name in [brackets].", "%s has no meaning here", human.Quote(rest[:size]))
}

// enclosed reads up to a closing mark. Two of those stand for one.
func enclosed(kind tokenKind, formula string, start int, closing string) (token, *Mistake) {
	var content strings.Builder
	for rest := formula[start+1:]; ; {
		part, after, isClosed := strings.Cut(rest, closing)
		if !isClosed {
			return token{}, Span{start, len(formula)}.Mistake("End it with "+closing+".", "this %s is never closed", formula[start:start+1])
		}
		content.WriteString(part)
		if !strings.HasPrefix(after, closing) {
			return token{kind, content.String(), Span{start, len(formula) - len(after)}}, nil
		}
		content.WriteString(closing)
		rest = after[1:]
	}
}

func numberLength(text string) int {
	const digits = "0123456789"
	rest := strings.TrimLeft(text, digits)
	if fraction, hasPoint := strings.CutPrefix(rest, "."); hasPoint && strings.TrimLeft(fraction, digits) != fraction {
		rest = strings.TrimLeft(fraction, digits)
	}
	return len(text) - len(rest)
}

func wordLength(text string) int {
	for i, r := range text {
		isStart := unicode.IsLetter(r) || r == '_'
		if !isStart && (i == 0 || !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '.') {
			return i
		}
	}
	return len(text)
}
