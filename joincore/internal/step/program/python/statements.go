package python

import (
	"slices"

	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/library"
)

// statement reads a line, with the blocks that belong to it. The result is never empty.
func (p *parser) statement() []syntax.Stmt {
	switch {
	case p.take("def"):
		return []syntax.Stmt{p.function()}
	case p.take("if"):
		return []syntax.Stmt{p.condition()}
	case p.take("for"):
		return p.forLoop()
	case p.take("while"):
		loop := &syntax.WhileStmt{While: p.here()}
		loop.Cond = p.expression()
		return p.loop(loop, &loop.Body)
	}
	return p.line()
}

func (p *parser) block() []syntax.Stmt {
	defer p.ascendTo(p.depth)
	p.descend()
	p.expect(":")
	if p.peek().kind != newlineToken {
		return p.line()
	}
	p.advance()
	if p.peek().kind != indentToken {
		p.refuse("no indented block follows this line")
	}
	p.advance()
	var body []syntax.Stmt
	for p.peek().kind != outdentToken {
		body = append(body, p.statement()...)
	}
	p.advance()
	return body
}

func (p *parser) function() syntax.Stmt {
	def := &syntax.DefStmt{Def: p.here()}
	def.Name = p.name()
	p.expect("(")
	def.Params = p.parameters(")")
	p.expect(")")
	if p.take("->") {
		p.expression()
	}
	around := p.scope
	p.scope = scope{level: around.level + 1}
	def.Body = p.block()
	p.scope = around
	return def
}

// parameters reads those of a def or a lambda, and drops their type hints.
func (p *parser) parameters(end string) (all []syntax.Expr) {
	p.separated(end, func() {
		var parameter syntax.Expr
		switch {
		case p.take("**"):
			parameter = unary(p.here(), syntax.STARSTAR, p.name())
		case !p.take("*"):
			parameter = p.name()
		case p.peek().is(","):
			parameter = unary(p.here(), syntax.STAR, nil)
		default:
			parameter = unary(p.here(), syntax.STAR, p.name())
		}
		if end != ":" && p.take(":") {
			p.expression()
		}
		if _, isPlain := parameter.(*syntax.Ident); isPlain && p.take("=") {
			parameter = binary(p.here(), parameter, syntax.EQ, p.expression())
		}
		all = append(all, parameter)
	})
	return all
}

func (p *parser) condition() syntax.Stmt {
	choice := &syntax.IfStmt{If: p.here()}
	choice.Cond = p.expression()
	choice.True = p.block()
	if p.take("elif") {
		choice.False = []syntax.Stmt{p.condition()}
	} else if p.take("else") {
		choice.False = p.block()
	}
	return choice
}

func (p *parser) forLoop() []syntax.Stmt {
	at := p.here()
	target := p.commaList(p.operand)
	p.checkLocal(target)
	p.expect("in")
	loop := &syntax.ForStmt{For: at, X: p.call(at, library.Each, p.commaList(p.expression))}
	if _, hasStar := p.starred[target]; hasStar {
		item := p.temporary()
		loop.Vars = ident(at, item)
		loop.Body = []syntax.Stmt{p.bind(at, target, ident(at, item))}
	} else {
		loop.Vars = p.target(target)
	}
	return p.loop(loop, &loop.Body)
}

// loop reads the body of a loop, and its else. That runs unless a break has cleared a flag.
func (p *parser) loop(loop syntax.Stmt, body *[]syntax.Stmt) []syntax.Stmt {
	at := p.here()
	around := p.scope.breaks
	p.scope.breaks = nil
	*body = append(*body, p.block()...)
	breaks := p.scope.breaks
	p.scope.breaks = around
	if !p.take("else") {
		return []syntax.Stmt{loop}
	}
	isUnbroken := p.temporary()
	for _, exit := range breaks {
		exit.True = slices.Insert(exit.True, 0, syntax.Stmt(assign(exit.If, ident(exit.If, isUnbroken), integer(exit.If, 0))))
	}
	otherwise := &syntax.IfStmt{If: p.here(), Cond: ident(at, isUnbroken)}
	otherwise.True = p.block()
	return []syntax.Stmt{assign(at, ident(at, isUnbroken), integer(at, 1)), loop, otherwise}
}

func (p *parser) line() []syntax.Stmt {
	all := p.simpleStatement()
	for p.take(";") && p.peek().kind != newlineToken {
		all = append(all, p.simpleStatement()...)
	}
	if p.peek().kind != newlineToken {
		p.unexpected("the end of the line")
	}
	p.advance()
	return all
}

func (p *parser) isAtStatementEnd() bool { return p.peek().kind == newlineToken || p.peek().is(";") }

func (p *parser) simpleStatement() []syntax.Stmt {
	var only syntax.Stmt
	switch {
	case p.take("pass"):
		only = branch(p.here(), syntax.PASS)
	case p.take("continue"):
		only = branch(p.here(), syntax.CONTINUE)
	case p.take("break"):
		only = p.exit()
	case p.take("return"):
		only = p.result()
	case p.take("assert"):
		only = p.assertion()
	case p.take("raise"):
		only = p.raise()
	case p.take("global"), p.take("nonlocal"):
		only = p.declaration()
	case p.peek().is("from") && p.ahead(1).is("typing", "__future__"):
		only = p.hintImport()
	case p.take("del"):
		return p.deletion()
	default:
		return p.assignment()
	}
	return []syntax.Stmt{only}
}

// exit puts a break in a block of its own, to which the loop can add if it turns out to have an else.
func (p *parser) exit() syntax.Stmt {
	at := p.here()
	exit := &syntax.IfStmt{If: at, Cond: integer(at, 1), True: []syntax.Stmt{branch(at, syntax.BREAK)}}
	p.scope.breaks = append(p.scope.breaks, exit)
	return exit
}

func (p *parser) result() syntax.Stmt {
	result := &syntax.ReturnStmt{Return: p.here()}
	if !p.isAtStatementEnd() {
		result.Result = p.commaList(p.expression)
	}
	return result
}

func (p *parser) assertion() syntax.Stmt {
	at := p.here()
	claim := p.expression()
	args := []syntax.Expr{text(at, "AssertionError")}
	if p.take(",") {
		args = append(args, p.expression())
	}
	return &syntax.ExprStmt{X: binary(at, claim, syntax.OR, p.call(at, library.Raise, args...))}
}

// raise needs only the exception's name, as nothing can catch it.
func (p *parser) raise() syntax.Stmt {
	at := p.here()
	args := []syntax.Expr{text(at, p.name().Name)}
	if p.take("(") {
		p.separated(")", func() { args = append(args, p.expression()) })
		p.expect(")")
	}
	return &syntax.ExprStmt{X: p.call(at, library.Raise, args...)}
}

// declaration reads global or nonlocal. It changes nothing for a function that does not assign to the names.
func (p *parser) declaration() syntax.Stmt {
	if p.ahead(-1).is("global") && p.scope.level > 1 {
		p.refuse("there is no “global” in an inner function here")
	}
	for more := true; more; more = p.take(",") {
		p.scope.outer = append(p.scope.outer, p.name().Name)
	}
	return branch(p.here(), syntax.PASS)
}

// hintImport passes over an import that only type hints need.
func (p *parser) hintImport() syntax.Stmt {
	for !p.isAtStatementEnd() {
		p.advance()
	}
	return branch(p.here(), syntax.PASS)
}
