package python

import (
	"slices"

	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/library"
)

// assignment reads a statement that starts with an expression, which may be all that there is.
func (p *parser) assignment() []syntax.Stmt {
	first := p.commaList(p.expression)
	if p.peek().is("+=", "-=", "*=", "/=", "//=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>=") {
		return p.update(first)
	}
	if p.take(":") {
		p.target(first)
		p.expression()
		if !p.peek().is("=") {
			return []syntax.Stmt{branch(p.here(), syntax.PASS)}
		}
	}
	if !p.take("=") {
		return []syntax.Stmt{&syntax.ExprStmt{X: first}}
	}
	at := p.here()
	targets := []syntax.Expr{first}
	value := p.commaList(p.expression)
	for p.take("=") {
		targets = append(targets, value)
		value = p.commaList(p.expression)
	}
	if len(targets) == 1 {
		return []syntax.Stmt{p.bind(at, first, value)}
	}
	shared := p.temporary()
	all := []syntax.Stmt{assign(at, ident(at, shared), value)}
	for _, target := range targets {
		all = append(all, p.bind(at, target, ident(at, shared)))
	}
	return all
}

// update reads the rest of x += y and its like. The parts of the target are worked out once.
func (p *parser) update(target syntax.Expr) (all []syntax.Stmt) {
	operator := p.advance().text
	at := p.here()
	p.checkLocal(target)
	var place func() syntax.Expr
	switch target := p.target(target).(type) {
	case *syntax.Ident:
		place = func() syntax.Expr { return ident(at, target.Name) }
	case *syntax.IndexExpr:
		container, key := p.temporary(), p.temporary()
		all = append(all, assign(at, ident(at, container), target.X), assign(at, ident(at, key), target.Y))
		place = func() syntax.Expr {
			return &syntax.IndexExpr{X: ident(at, container), Lbrack: at, Y: ident(at, key), Rbrack: at}
		}
	default:
		p.refuse("only a name or an item can stand before “%s”", operator)
	}
	return append(all, assign(at, place(), p.call(at, operator, place(), p.commaList(p.expression))))
}

func (p *parser) bind(at syntax.Position, target, value syntax.Expr) syntax.Stmt {
	p.checkLocal(target)
	target, value = p.unpack(at, target, value)
	return assign(at, target, value)
}

// unpack returns a target without a star, and the value in the shape of that target.
func (p *parser) unpack(at syntax.Position, target, value syntax.Expr) (syntax.Expr, syntax.Expr) {
	items, hasStar := p.starred[target]
	if !hasStar {
		if p.items(target) != nil && p.items(value) == nil {
			value = p.call(at, library.Items, value)
		}
		return p.target(target), value
	}
	star := slices.IndexFunc(items, isStarred)
	items[star] = items[star].(*syntax.UnaryExpr).X
	return p.target(tuple(at, items...)), p.call(at, library.Unpack, value, integer(at, star), integer(at, len(items)-star-1))
}

// items returns those of a tuple or a list, as they were written.
func (p *parser) items(x syntax.Expr) []syntax.Expr {
	switch x := x.(type) {
	case *syntax.TupleExpr:
		return x.List
	case *syntax.ListExpr:
		return x.List
	}
	return p.starred[x]
}

// target turns what was read as a value into a place.
func (p *parser) target(x syntax.Expr) syntax.Expr {
	switch x := x.(type) {
	case *syntax.Ident, *syntax.DotExpr:
	case *syntax.IndexExpr:
		if wrapped, isWrapped := callTo(x.X, library.Characters); isWrapped {
			x.X = wrapped.Args[0]
		}
	case *syntax.TupleExpr, *syntax.ListExpr:
		for _, item := range p.items(x) {
			p.target(item)
		}
	case *syntax.SliceExpr:
		p.refuse("a slice cannot be changed here")
	default:
		p.refuse("only a name or an item can be given a value")
	}
	return x
}

// checkLocal refuses a target that Starlark would take for a new local variable, and Python would not.
func (p *parser) checkLocal(target syntax.Expr) {
	switch target := target.(type) {
	case *syntax.Ident:
		if p.scope.level > 0 && slices.Contains(p.scope.outer, target.Name) {
			p.refuse("a function cannot assign to the outer variable “%s” here", target.Name)
		}
	case *syntax.UnaryExpr:
		p.checkLocal(target.X)
	}
	for _, item := range p.items(target) {
		p.checkLocal(item)
	}
}

func (p *parser) deletion() (all []syntax.Stmt) {
	for more := true; more; more = p.take(",") {
		item, isItem := p.target(p.operand()).(*syntax.IndexExpr)
		if !isItem {
			p.refuse("“del” removes only an item of a dict or a list here")
		}
		all = append(all, &syntax.ExprStmt{X: p.call(item.Lbrack, library.Delete, item.X, item.Y)})
	}
	return all
}
