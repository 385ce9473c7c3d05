// Package python reads Python as students write it, and gives a Starlark syntax tree that means the same.
// Where the languages differ, the tree calls a function of package library. Each node has the line that it came from.
package python

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/syntax"
)

// maxDepth keeps the parser and the compiler within a browser's stack.
const maxDepth = 200

const tooDeep = "this is nested too deeply"

// Error is a place that is not Python, or is Python that cannot be run here.
type Error struct {
	Line    int
	Problem string
}

func (e *Error) Error() string { return e.Problem }

// fail ends the parsing. Parse recovers.
func fail(line int, format string, args ...any) {
	panic(&Error{line, fmt.Sprintf(format, args...)})
}

// Parse returns the tree of the code, or an *Error.
func Parse(fileName, code string) (file *syntax.File, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	code = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(code)
	p := parser{fileName: &fileName, code: code, tokens: tokenize(code), starred: map[syntax.Expr][]syntax.Expr{}}
	file = &syntax.File{Path: fileName, Options: &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}}
	for p.peek().kind != endToken {
		file.Stmts = append(file.Stmts, p.statement()...)
	}
	return file, nil
}

type parser struct {
	fileName *string
	code     string
	tokens   []token
	next     int
	depth    int
	// temporaries counts the variables that the tree has and the code has not.
	temporaries int
	// starred has the items of each tuple or list with a *item, in case it turns out to be a target.
	starred map[syntax.Expr][]syntax.Expr
	scope   scope
}

// scope is what is known of the function that is being read.
type scope struct {
	level int
	// outer has the names that were declared global or nonlocal.
	outer []string
	// breaks has the break statements of the innermost loop.
	breaks []*syntax.IfStmt
}

var keywords = strings.Fields(`and as assert async await break class continue def del elif else except finally for from
	global if import in is lambda nonlocal not or pass raise return try while with yield`)

// missing has the words and symbols of Python that cannot be run here.
var missing = []string{"async", "await", "class", "from", "import", "try", "with", "yield", ":=", "@"}

func (t token) is(texts ...string) bool {
	return (t.kind == nameToken || t.kind == symbolToken) && slices.Contains(texts, t.text)
}

func (p *parser) peek() token { return p.ahead(0) }

func (p *parser) ahead(count int) token { return p.tokens[min(p.next+count, len(p.tokens)-1)] }

func (p *parser) advance() token {
	p.next++
	return p.ahead(-1)
}

func (p *parser) take(text string) bool {
	if !p.peek().is(text) {
		return false
	}
	p.next++
	return true
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.unexpected("“" + text + "”")
	}
}

func (p *parser) unexpected(wanted string) {
	found := p.peek()
	what := "“" + found.text + "”"
	switch {
	case found.is(missing...):
		fail(found.line, "there is no %s here", what)
	case found.kind == indentToken:
		fail(found.line, "this line is indented, and the one before it opens no block")
	case found.kind >= newlineToken:
		what = "the end of the line"
	case found.kind >= textToken:
		what = "a text"
	}
	fail(found.line, "expected %s, and found %s", wanted, what)
}

// here is the place of the last token that was read.
func (p *parser) here() syntax.Position {
	return syntax.MakePosition(p.fileName, int32(p.tokens[max(p.next-1, 0)].line), 1)
}

func (p *parser) refuse(format string, args ...any) { fail(int(p.here().Line), format, args...) }

func (p *parser) descend() {
	p.depth++
	if p.depth > maxDepth {
		p.refuse(tooDeep)
	}
}

func (p *parser) ascendTo(depth int) { p.depth = depth }

func (p *parser) name() *syntax.Ident {
	if p.peek().kind != nameToken || p.peek().is(keywords...) {
		p.unexpected("a name")
	}
	text := p.advance().text
	return ident(p.here(), text)
}

// defines says whether the code has a def of that name.
func (p *parser) defines(name string) bool {
	for i, t := range p.tokens[1:] {
		if t.is(name) && p.tokens[i].is("def") {
			return true
		}
	}
	return false
}
