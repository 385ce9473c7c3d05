package python

import (
	"slices"

	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/library"
)

// primary reads an atom, with the attributes, subscripts and calls after it.
func (p *parser) primary() syntax.Expr {
	defer p.ascendTo(p.depth)
	x := p.atom()
	for {
		switch {
		case p.take("."):
			x = p.attribute(x)
		case p.take("["):
			x = p.subscript(x)
		case p.take("("):
			x = p.arguments(x)
		default:
			return x
		}
		p.descend()
	}
}

func (p *parser) attribute(x syntax.Expr) syntax.Expr {
	at := p.here()
	name := p.name()
	if library.HasMethod(name.Name) {
		return p.call(at, library.Method, x, text(at, name.Name))
	}
	return &syntax.DotExpr{X: x, Dot: at, NamePos: name.NamePos, Name: name}
}

func (p *parser) subscript(x syntax.Expr) syntax.Expr {
	at := p.here()
	var index syntax.Expr
	if !p.peek().is(":") {
		index = p.commaList(p.expression)
	}
	// A text is never the index of a text.
	if !isText(index) {
		x = p.call(at, library.Characters, x)
	}
	if !p.take(":") {
		p.expect("]")
		return &syntax.IndexExpr{X: x, Lbrack: at, Y: index, Rbrack: p.here()}
	}
	slice := &syntax.SliceExpr{X: x, Lbrack: at, Lo: index}
	if !p.peek().is(":", "]") {
		slice.Hi = p.expression()
	}
	if p.take(":") && !p.peek().is("]") {
		slice.Step = p.expression()
	}
	p.expect("]")
	slice.Rbrack = p.here()
	return slice
}

func (p *parser) arguments(function syntax.Expr) syntax.Expr {
	at := p.here()
	if isName(function, "map") && p.isAtFunction() {
		p.refuse("this calls your own map, which hides Python's")
	}
	var positional, named []syntax.Expr
	p.separated(")", func() {
		switch {
		case p.take("**"):
			named = append(named, unary(p.here(), syntax.STARSTAR, p.expression()))
		case p.ahead(1).is("="):
			name := p.name()
			p.advance()
			named = append(named, binary(p.here(), name, syntax.EQ, p.expression()))
		case len(named) > 0:
			p.unexpected("a named argument")
		default:
			positional = append(positional, p.argument(function))
		}
	})
	p.expect(")")
	args := slices.Concat(positional, named)
	if slices.ContainsFunc(positional, isStarred) {
		// Starlark takes one *args, which stands after the named arguments and before **kwargs.
		place := len(named)
		if place > 0 {
			if _, isDict := named[place-1].(*syntax.UnaryExpr); isDict {
				place--
			}
		}
		args = slices.Insert(named, place, syntax.Expr(unary(at, syntax.STAR, p.spread(at, positional))))
	}
	return &syntax.CallExpr{Fn: function, Lparen: at, Args: args, Rparen: p.here()}
}

func (p *parser) isAtFunction() bool {
	next := p.peek()
	return next.is("lambda", "int", "float", "str", "bool", "len", "abs", "round", "sum", "min", "max", "list", "tuple", "sorted") || p.defines(next.text)
}

func (p *parser) argument(function syntax.Expr) syntax.Expr {
	x := p.item(p.expression)
	if !p.peek().is("for") {
		return x
	}
	generator := p.comprehension(x)
	for _, name := range []string{"any", "all", "next"} {
		if isName(function, name) && !p.defines(name) {
			return p.lazy(generator)
		}
	}
	return generator
}

// lazy works a generator out item by item, for a function that may stop early.
func (p *parser) lazy(generator *syntax.Comprehension) syntax.Expr {
	first := generator.Clauses[0].(*syntax.ForClause)
	at, source, item := first.For, first.X, p.temporary()
	first.X = list(at, ident(at, item))
	return p.call(at, library.Generator, source, &syntax.LambdaExpr{Lambda: at, Params: []syntax.Expr{ident(at, item)}, Body: generator})
}
