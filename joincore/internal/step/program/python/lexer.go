package python

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

type kind uint8

const (
	nameToken kind = iota
	numberToken
	symbolToken
	textToken
	bytesToken
	// An f-string is its texts and the tokens of its fields, between these two.
	formatOpen
	formatClose
	newlineToken
	indentToken
	outdentToken
	endToken
)

type token struct {
	kind kind
	// text is the token as written. That of a literal is its content.
	text string
	line int
	// offset is where the token ends in the code.
	offset int
}

var (
	namePattern   = regexp.MustCompile(`^[\pL_][\pL\pM\p{Nd}_]*`)
	numberPattern = regexp.MustCompile(`^(0[xX][\da-fA-F_]+|0[oObB][\d_]+|(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)([eE][-+]?\d+)?)`)
	quotePattern  = regexp.MustCompile(`^(?i)(r?[bf]?|[bf]r|u)("""|'''|"|')`)
	symbolPattern = regexp.MustCompile(`^(\.\.\.|->|(\*\*|//|<<|>>|[-+*/%&|^<>=!:])=?|[~.,;@()\[\]{}])`)
)

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// lexer cuts code into tokens.
type lexer struct {
	code   string
	offset int
	line   int
	tokens []token
	// brackets has those that are open, and indents the widths of the open blocks.
	brackets []token
	indents  []int
}

func tokenize(code string) []token {
	l := lexer{code: code, line: 1, indents: []int{0}}
	for l.skipBlanks(); l.rest() != ""; l.skipBlanks() {
		if l.take("\n") {
			l.endLine()
			l.line++
			continue
		}
		if l.isAtLineStart() {
			l.indent()
		}
		l.token()
	}
	if len(l.brackets) > 0 {
		last := l.brackets[len(l.brackets)-1]
		fail(last.line, "this “%s” is never closed", last.text)
	}
	l.endLine()
	for range l.indents[1:] {
		l.add(outdentToken, "")
	}
	l.add(endToken, "")
	return l.tokens
}

func (l *lexer) rest() string { return l.code[l.offset:] }

func (l *lexer) take(prefix string) bool {
	if !strings.HasPrefix(l.rest(), prefix) {
		return false
	}
	l.offset += len(prefix)
	return true
}

func (l *lexer) add(kind kind, text string) {
	l.tokens = append(l.tokens, token{kind, text, l.line, l.offset})
}

func (l *lexer) isAtLineStart() bool {
	return len(l.tokens) == 0 || l.tokens[len(l.tokens)-1].kind == newlineToken
}

func (l *lexer) endLine() {
	if !l.isAtLineStart() {
		l.add(newlineToken, "")
	}
}

// skipBlanks passes spaces, comments, and the line breaks that end no statement.
func (l *lexer) skipBlanks() {
	for {
		switch {
		case l.take(" "), l.take("\t"):
		case l.take("\\\n"), len(l.brackets) > 0 && l.take("\n"):
			l.line++
		case l.take("#"):
			comment, _, _ := strings.Cut(l.rest(), "\n")
			l.offset += len(comment)
		default:
			return
		}
	}
}

func (l *lexer) indent() {
	const tab = 8
	width := 0
	for _, blank := range l.code[strings.LastIndexByte(l.code[:l.offset], '\n')+1 : l.offset] {
		if blank == '\t' {
			width += tab - width%tab
		} else {
			width++
		}
	}
	if width > l.indents[len(l.indents)-1] {
		l.indents = append(l.indents, width)
		l.add(indentToken, "")
	}
	for width < l.indents[len(l.indents)-1] {
		l.indents = l.indents[:len(l.indents)-1]
		l.add(outdentToken, "")
	}
	if width != l.indents[len(l.indents)-1] {
		fail(l.line, "this line is indented unlike any block above it")
	}
}

func (l *lexer) token() {
	if opening := quotePattern.FindStringSubmatch(l.rest()); opening != nil {
		l.offset += len(opening[0])
		l.quoted(strings.ToLower(opening[1]), opening[2])
		return
	}
	switch {
	case l.match(namePattern, nameToken), l.match(numberPattern, numberToken):
	case l.match(symbolPattern, symbolToken):
		l.pairBracket(l.tokens[len(l.tokens)-1])
	default:
		stray, _ := utf8.DecodeRuneInString(l.rest())
		fail(l.line, "the character %q cannot stand here", stray)
	}
}

func (l *lexer) match(pattern *regexp.Regexp, kind kind) bool {
	text := pattern.FindString(l.rest())
	if text == "" {
		return false
	}
	l.offset += len(text)
	l.add(kind, text)
	return true
}

func (l *lexer) pairBracket(symbol token) {
	switch symbol.text {
	case "(", "[", "{":
		l.open(symbol)
	case ")", "]", "}":
		if len(l.brackets) == 0 {
			fail(l.line, "this “%s” closes nothing", symbol.text)
		}
		last := l.brackets[len(l.brackets)-1]
		if closers[last.text] != symbol.text {
			fail(l.line, "this “%s” does not fit the “%s” of line %d", symbol.text, last.text, last.line)
		}
		l.brackets = l.brackets[:len(l.brackets)-1]
	}
}

func (l *lexer) open(bracket token) {
	if len(l.brackets) == maxDepth {
		fail(l.line, tooDeep)
	}
	l.brackets = append(l.brackets, bracket)
}
