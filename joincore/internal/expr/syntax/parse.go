package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/human"
)

// Parse reads a formula, which may start with =.
func Parse(formula string) (*Node, *Mistake) {
	if length := utf8.RuneCountInString(formula); length > MaxLength {
		return nil, Span{}.Mistake("Work it out in several columns.", "it has %s, and the limit is %s", human.Count(length, "character"), human.Number(MaxLength))
	}
	tokens, mistake := tokensOf(formula)
	if mistake != nil {
		return nil, mistake
	}
	p := &parser{formula: formula, tokens: tokens}
	p.accept("=")
	root := p.expression(0)
	if p.peek().kind != end {
		p.unexpected()
	}
	if p.mistake != nil {
		return nil, p.mistake
	}
	return root, nil
}

// parser goes on after a mistake as if the formula had ended there.
type parser struct {
	formula string
	tokens  []token
	next    int
	depth   int
	// separator is the first that stood between arguments.
	separator string
	mistake   *Mistake
}

// levels lists the operators from the loosest to the tightest.
var levels = [][]string{{"=", "<>", "<", "<=", ">", ">="}, {"&"}, {"+", "-"}, {"*", "/"}}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) previous() token { return p.tokens[max(p.next-1, 0)] }

// accept takes the next token if it is one of some signs.
func (p *parser) accept(signs ...string) bool {
	isOne := p.peek().kind == sign && slices.Contains(signs, p.peek().text)
	if isOne {
		p.next++
	}
	return isOne
}

func (p *parser) fail(mistake *Mistake) {
	if p.mistake == nil {
		p.mistake = mistake
	}
	p.next = len(p.tokens) - 1
}

func (p *parser) expression(level int) *Node {
	if level == len(levels) {
		return p.signed()
	}
	left := p.expression(level + 1)
	for count := 0; p.accept(levels[level]...); count++ {
		operator := p.previous().text
		if level == 0 && count > 0 {
			p.fail(p.previous().Mistake("Write AND(0 < x, x < 100).", "a test cannot go on with another"))
		}
		right := p.expression(level + 1)
		left = &Node{Call, operator, []*Node{left, right}, Span{left.Start, right.End}}
	}
	return left
}

func (p *parser) signed() *Node {
	p.depth++
	defer func() { p.depth-- }()
	start := p.peek()
	if p.depth > MaxDepth {
		p.fail(start.Mistake("Work it out in several columns.", "it is nested more than %d deep", MaxDepth))
		return &Node{}
	}
	switch {
	case p.accept("+"):
		return p.signed()
	case p.accept("-"):
		negated := p.signed()
		return &Node{Call, Negate, []*Node{negated}, Span{start.Start, negated.End}}
	}
	node := p.operand()
	if p.accept("%") {
		return &Node{Call, "*", []*Node{node, {Kind: Number, Text: "0.01"}}, Span{start.Start, p.previous().End}}
	}
	return node
}

func (p *parser) operand() *Node {
	first := p.peek()
	if p.accept("(") {
		inner := p.expression(0)
		p.close(first)
		return inner
	}
	if first.kind == end || first.kind == sign {
		p.fail(first.Mistake(`Write a column, a number, a "text" or a function there.`, "a value is missing"))
		return &Node{}
	}
	p.next++
	switch {
	case first.kind == number:
		return &Node{Kind: Number, Text: first.text, Span: first.Span}
	case first.kind == text:
		return &Node{Kind: Text, Text: first.text, Span: first.Span}
	case first.kind == word && isTruth(first.text):
		if p.accept("(") {
			p.close(p.previous())
		}
		return &Node{Kind: Truth, Text: strings.ToUpper(first.text), Span: first.Span}
	case first.kind == word && p.accept("("):
		return p.call(first)
	}
	return &Node{Kind: Column, Text: first.text, Span: first.Span}
}

func (p *parser) call(name token) *Node {
	opening, function := p.previous(), FunctionNamed(name.text)
	if function == nil {
		p.fail(name.Mistake(adviceOnFunction(name.text), "there is no function %s", name.text))
		return &Node{}
	}
	call := &Node{Kind: Call, Text: function.Name}
	if !p.accept(")") {
		call.Args = append(call.Args, p.expression(0))
		for p.accept(",", ";") {
			p.checkSeparator(p.previous())
			call.Args = append(call.Args, p.expression(0))
		}
		p.close(opening)
	}
	call.Span = Span{name.Start, p.previous().End}
	if len(call.Args) < function.least || len(call.Args) > function.most {
		p.fail(name.Mistake("Write "+function.Usage()+". Numbers have a point, as in 1.5.", "%s cannot take %s", function.Name, human.Count(len(call.Args), "value")))
	}
	if (call.Text == "MIN" || call.Text == "MAX") && len(call.Args) == 1 && call.Args[0].Kind == Column {
		p.fail(call.Mistake("For a whole column, use totals.", "a formula sees one row, so this would be just that cell"))
	}
	return call
}

// checkSeparator keeps a decimal comma from passing for one.
func (p *parser) checkSeparator(found token) {
	if p.separator != "" && p.separator != found.text {
		p.fail(found.Mistake("Use one of them throughout. Numbers have a point, as in 1.5.", "both , and ; stand between values"))
	}
	p.separator = found.text
	before, after := p.tokens[max(p.next-2, 0)], p.peek()
	if before.kind == number && after.kind == number && before.End+len(",") == after.Start && len(after.text) >= len("000") && strings.HasPrefix(after.text, "0") && after.text[1] != '.' {
		p.fail(Span{before.Start, after.End}.Mistake("Numbers have no grouping, as in 1000.", "this would be two values"))
	}
}

func (p *parser) close(opening token) {
	switch {
	case p.accept(")"):
	case p.peek().kind == end:
		p.fail(opening.Mistake("End it with ).", "this ( is never closed"))
	default:
		p.unexpected()
	}
}

func (p *parser) unexpected() {
	found, before := p.peek(), p.previous()
	advice := "Put a sign such as + or & before it."
	switch {
	case found.text == ")":
		advice = "Take it out, or open it earlier."
	case found.kind == sign:
		advice = "Numbers have a point and no grouping, as in 1200.5."
	case found.kind == word && slices.Contains([]string{"AND", "OR"}, strings.ToUpper(found.text)):
		advice = "Write " + FunctionNamed(found.text).Usage() + "."
	case found.kind == word && before.kind == word:
		advice = "Put a name of several words in brackets: " + SpellColumn(p.formula[before.Start:found.End]) + "."
	}
	p.fail(found.Mistake(advice, "%s does not belong here", human.Quote(p.formula[found.Start:found.End])))
}
