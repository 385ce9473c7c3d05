package python

import (
	"slices"

	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/library"
)

// separated reads items with commas between them, up to end.
func (p *parser) separated(end string, item func()) {
	for !p.peek().is(end) {
		item()
		if !p.take(",") {
			return
		}
	}
}

// item reads a value or a *value.
func (p *parser) item(value func() syntax.Expr) syntax.Expr {
	if p.take("*") {
		return unary(p.here(), syntax.STAR, value())
	}
	return value()
}

func isStarred(x syntax.Expr) bool {
	star, isUnary := x.(*syntax.UnaryExpr)
	return isUnary && star.Op == syntax.STAR
}

// commaList reads one value, or a tuple without its parentheses.
func (p *parser) commaList(value func() syntax.Expr) syntax.Expr {
	return p.tupleFrom(p.item(value), value)
}

func (p *parser) tupleFrom(first syntax.Expr, value func() syntax.Expr) syntax.Expr {
	if !p.peek().is(",") {
		return p.unstarred(first)
	}
	at := p.here()
	items := p.itemsFrom(first, value)
	if !slices.ContainsFunc(items, isStarred) {
		return tuple(at, items...)
	}
	spread := p.call(at, library.Tuple, p.spread(at, items))
	p.starred[spread] = items
	return spread
}

func (p *parser) unstarred(x syntax.Expr) syntax.Expr {
	if isStarred(x) {
		p.refuse("a “*” can spread a value only in a list, a tuple or a call")
	}
	return x
}

func (p *parser) itemsFrom(first syntax.Expr, value func() syntax.Expr) []syntax.Expr {
	items := []syntax.Expr{first}
	for p.take(",") && !p.isAtStatementEnd() && !p.peek().is(")", "]", "}", "=", ":", "in") {
		items = append(items, p.item(value))
	}
	return items
}

// spread makes a list of the items, with those of each *item in its place.
func (p *parser) spread(at syntax.Position, items []syntax.Expr) syntax.Expr {
	if !slices.ContainsFunc(items, isStarred) {
		return list(at, items...)
	}
	parts := list(at)
	for _, item := range items {
		if isStarred(item) {
			parts.List = append(parts.List, item.(*syntax.UnaryExpr).X)
		} else {
			parts.List = append(parts.List, tuple(at, item))
		}
	}
	spread := p.call(at, library.Chain, parts)
	p.starred[spread] = items
	return spread
}

func (p *parser) parentheses() syntax.Expr {
	at := p.here()
	if p.take(")") {
		return tuple(at)
	}
	x := p.item(p.expression)
	if p.peek().is("for") {
		x = p.call(at, library.Iterator, p.comprehension(x))
	} else {
		x = p.tupleFrom(x, p.expression)
	}
	p.expect(")")
	return x
}

func (p *parser) brackets() syntax.Expr {
	at := p.here()
	if p.take("]") {
		return list(at)
	}
	x := p.listFrom(at, p.item(p.expression))
	p.expect("]")
	return x
}

func (p *parser) listFrom(at syntax.Position, first syntax.Expr) syntax.Expr {
	if p.peek().is("for") {
		return p.comprehension(first)
	}
	return p.spread(at, p.itemsFrom(first, p.expression))
}

// braces reads a dict or a set.
func (p *parser) braces() (x syntax.Expr) {
	at := p.here()
	if p.peek().is("}", "**") {
		x = p.dict(at, nil)
	} else if first := p.item(p.expression); !p.peek().is(":") {
		x = p.call(at, library.Set, p.listFrom(at, first))
	} else if entry := p.entry(first); p.peek().is("for") {
		comprehension := p.comprehension(entry)
		comprehension.Curly = true
		x = comprehension
	} else {
		x = p.dict(at, entry)
	}
	p.expect("}")
	return x
}

func (p *parser) entry(key syntax.Expr) syntax.Expr {
	p.expect(":")
	entry := &syntax.DictEntry{Key: p.unstarred(key), Colon: p.here()}
	entry.Value = p.expression()
	return entry
}

// dict reads the entries after the first, which may be nil. {a: 1, **b} becomes {a: 1} | b | {}.
func (p *parser) dict(at syntax.Position, first syntax.Expr) syntax.Expr {
	last := &syntax.DictExpr{Lbrace: at, Rbrace: at}
	var whole syntax.Expr = last
	if first != nil {
		last.List = append(last.List, first)
		if !p.take(",") {
			return whole
		}
	}
	p.separated("}", func() {
		if p.take("**") {
			last = &syntax.DictExpr{Lbrace: at, Rbrace: at}
			whole = binary(at, binary(at, whole, syntax.PIPE, p.operand()), syntax.PIPE, last)
		} else {
			last.List = append(last.List, p.entry(p.expression()))
		}
	})
	return whole
}

func (p *parser) comprehension(body syntax.Expr) *syntax.Comprehension {
	whole := &syntax.Comprehension{Lbrack: p.here(), Body: p.unstarred(body)}
	for {
		switch {
		case p.take("for"):
			whole.Clauses = append(whole.Clauses, p.forClauses()...)
		case p.take("if"):
			clause := &syntax.IfClause{If: p.here()}
			clause.Cond = p.disjunction()
			whole.Clauses = append(whole.Clauses, clause)
		default:
			whole.Rbrack = p.here()
			return whole
		}
	}
}

// forClauses reads one for. A target with a star needs a second, which takes each item apart.
func (p *parser) forClauses() []syntax.Node {
	at := p.here()
	target := p.commaList(p.operand)
	p.expect("in")
	source := p.call(at, library.Each, p.disjunction())
	if _, hasStar := p.starred[target]; !hasStar {
		return []syntax.Node{&syntax.ForClause{For: at, Vars: p.target(target), In: at, X: source}}
	}
	item := p.temporary()
	target, parts := p.unpack(at, target, ident(at, item))
	return []syntax.Node{
		&syntax.ForClause{For: at, Vars: ident(at, item), In: at, X: source},
		&syntax.ForClause{For: at, Vars: target, In: at, X: list(at, parts)},
	}
}
