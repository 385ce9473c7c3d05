package python

import (
	"slices"

	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/library"
)

func (p *parser) expression() syntax.Expr {
	defer p.ascendTo(p.depth)
	p.descend()
	if p.take("lambda") {
		lambda := &syntax.LambdaExpr{Lambda: p.here()}
		lambda.Params = p.parameters(":")
		p.expect(":")
		lambda.Body = p.expression()
		return lambda
	}
	x := p.disjunction()
	if !p.take("if") {
		return x
	}
	choice := &syntax.CondExpr{If: p.here(), True: x}
	choice.Cond = p.disjunction()
	p.expect("else")
	choice.False = p.expression()
	return choice
}

func (p *parser) disjunction() syntax.Expr {
	x := p.conjunction()
	for p.take("or") {
		x = binary(p.here(), x, syntax.OR, p.conjunction())
	}
	return x
}

func (p *parser) conjunction() syntax.Expr {
	x := p.negation()
	for p.take("and") {
		x = binary(p.here(), x, syntax.AND, p.negation())
	}
	return x
}

func (p *parser) negation() syntax.Expr {
	if !p.take("not") {
		return p.comparison(p.operand())
	}
	defer p.ascendTo(p.depth)
	p.descend()
	return unary(p.here(), syntax.NOT, p.negation())
}

var comparisons = map[string]syntax.Token{
	"<": syntax.LT, ">": syntax.GT, "<=": syntax.LE, ">=": syntax.GE, "==": syntax.EQL, "is": syntax.EQL, "in": syntax.IN,
}

func (p *parser) isAtComparison() bool {
	return p.peek().is("<", ">", "<=", ">=", "==", "!=", "is", "in", "not")
}

// comparison reads what x is compared with, if anything. x < y < z becomes (lambda a, b: a < b and b < z)(x, y).
func (p *parser) comparison(x syntax.Expr) syntax.Expr {
	if !p.isAtComparison() {
		return x
	}
	defer p.ascendTo(p.depth)
	p.descend()
	operator, isNegated := p.comparator()
	at := p.here()
	compare := func(x, y syntax.Expr) syntax.Expr {
		if isNegated {
			return unary(at, syntax.NOT, p.compare(at, x, operator, y))
		}
		return p.compare(at, x, operator, y)
	}
	y := p.operand()
	if !p.isAtComparison() {
		return compare(x, y)
	}
	a, b := p.temporary(), p.temporary()
	both := binary(at, compare(ident(at, a), ident(at, b)), syntax.AND, p.comparison(ident(at, b)))
	chain := &syntax.LambdaExpr{Lambda: at, Params: []syntax.Expr{ident(at, a), ident(at, b)}, Body: both}
	return &syntax.CallExpr{Fn: chain, Lparen: at, Args: []syntax.Expr{x, y}, Rparen: p.here()}
}

func (p *parser) comparator() (operator string, isNegated bool) {
	switch {
	case p.take("!="):
		return "==", true
	case p.take("is"):
		return "is", p.take("not")
	case p.take("not"):
		p.expect("in")
		return "in", true
	}
	return p.advance().text, false
}

// compare uses Starlark's own operator, which is faster, wherever that agrees with Python's.
func (p *parser) compare(at syntax.Position, x syntax.Expr, operator string, y syntax.Expr) syntax.Expr {
	// Starlark's way to test a type is type(x) == "int".
	if typeOf, isType := callTo(x, "type"); isType && !p.defines("type") && (isText(y) || slices.ContainsFunc(p.items(y), isText)) {
		typeOf.Fn = ident(at, library.TypeName)
	}
	isOrder := operator[0] == '<' || operator[0] == '>'
	if isOrder || isText(x) || isText(y) || isName(y, "None") {
		return binary(at, x, comparisons[operator], y)
	}
	return p.call(at, operator, x, y)
}

var precedence = map[string]int{"|": 1, "^": 2, "&": 3, "<<": 4, ">>": 4, "+": 5, "-": 5, "*": 6, "/": 6, "//": 6, "%": 6}

// operand reads what can stand beside a comparison.
func (p *parser) operand() syntax.Expr { return p.arithmetic(1) }

func (p *parser) arithmetic(least int) syntax.Expr {
	defer p.ascendTo(p.depth)
	x := p.factor()
	for p.peek().kind == symbolToken && precedence[p.peek().text] >= least {
		operator := p.advance().text
		at := p.here()
		y := p.arithmetic(precedence[operator] + 1)
		if operator == "+" && (isText(x) || isText(y)) {
			x = binary(at, x, syntax.PLUS, y)
		} else {
			x = p.call(at, operator, x, y)
		}
		p.descend()
	}
	return x
}

var signs = map[string]syntax.Token{"-": syntax.MINUS, "+": syntax.PLUS, "~": syntax.TILDE}

func (p *parser) factor() syntax.Expr {
	defer p.ascendTo(p.depth)
	p.descend()
	if p.peek().is("-", "+", "~") {
		sign := signs[p.advance().text]
		return unary(p.here(), sign, p.factor())
	}
	x := p.primary()
	if p.take("**") {
		return p.call(p.here(), "**", x, p.factor())
	}
	return x
}
