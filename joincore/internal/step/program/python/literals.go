package python

import (
	"math/big"
	"strconv"
	"strings"

	"go.starlark.net/syntax"

	"mrjoin/joincore/internal/step/program/python/library"
)

func (p *parser) atom() syntax.Expr {
	switch next := p.peek(); {
	case next.kind == numberToken:
		return p.number()
	case next.kind == textToken, next.kind == formatOpen:
		return p.texts()
	case next.kind == bytesToken:
		p.advance()
		return &syntax.Literal{Token: syntax.BYTES, TokenPos: p.here(), Value: next.text}
	case p.take("("):
		return p.parentheses()
	case p.take("["):
		return p.brackets()
	case p.take("{"):
		return p.braces()
	case p.take("..."):
		return ident(p.here(), "None")
	case next.kind != nameToken, next.is(keywords...):
		p.unexpected("a value")
	}
	return p.name()
}

func (p *parser) number() syntax.Expr {
	written := p.advance().text
	literal := &syntax.Literal{Token: syntax.INT, TokenPos: p.here(), Raw: written}
	// Go would read a leading zero as octal.
	if len(written) > 1 && written[0] == '0' && strings.Trim(written, "0123456789_") == "" && strings.Trim(written, "0") != "" {
		p.refuse("the whole number %s cannot start with 0", written)
	}
	if whole, isWhole := new(big.Int).SetString(written, 0); isWhole {
		literal.Value = whole
		if whole.IsInt64() {
			literal.Value = whole.Int64()
		}
		return literal
	}
	fraction, err := strconv.ParseFloat(written, 64)
	if err != nil {
		p.refuse("%s cannot be read as a number", written)
	}
	literal.Token = syntax.FLOAT
	literal.Value = fraction
	return literal
}

// texts reads texts and f-strings that stand side by side.
func (p *parser) texts() syntax.Expr {
	joined := p.text()
	for p.peek().kind == textToken || p.peek().kind == formatOpen {
		joined = binary(p.here(), joined, syntax.PLUS, p.text())
	}
	return joined
}

func (p *parser) text() syntax.Expr {
	first := p.advance()
	var joined syntax.Expr = text(p.here(), first.text)
	if first.kind == textToken {
		return joined
	}
	for p.peek().kind != formatClose {
		if p.take("{") {
			joined = binary(p.here(), joined, syntax.PLUS, p.field())
		} else {
			joined = binary(p.here(), joined, syntax.PLUS, p.text())
		}
	}
	p.advance()
	return joined
}

// field reads {value=!conversion:spec}, of which only the value must be there.
func (p *parser) field() syntax.Expr {
	at, start := p.here(), p.ahead(-1).offset
	value := p.commaList(p.expression)
	label, conversion := "", ""
	if p.take("=") {
		label = p.code[start : p.peek().offset-len(p.peek().text)]
		if p.peek().is("}") {
			conversion = "r"
		}
	}
	if p.take("!") {
		conversion = p.name().Name
	}
	var spec syntax.Expr = text(at, "")
	if p.take(":") {
		spec = p.text()
	}
	p.expect("}")
	return binary(at, text(at, label), syntax.PLUS, p.call(at, library.Field, value, text(at, conversion), spec))
}
