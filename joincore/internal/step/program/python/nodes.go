package python

import (
	"fmt"

	"go.starlark.net/syntax"
)

func ident(at syntax.Position, name string) *syntax.Ident {
	return &syntax.Ident{NamePos: at, Name: name}
}

// temporary returns a new name, which no code can spell.
func (p *parser) temporary() string {
	p.temporaries++
	return fmt.Sprint("$temporary", p.temporaries)
}

// call calls a function of the library. An error in it is reported at the given place.
func (p *parser) call(at syntax.Position, name string, args ...syntax.Expr) *syntax.CallExpr {
	return &syntax.CallExpr{Fn: ident(at, name), Lparen: at, Args: args, Rparen: p.here()}
}

// callTo returns x if it is a call of the function of that name.
func callTo(x syntax.Expr, name string) (*syntax.CallExpr, bool) {
	call, isCall := x.(*syntax.CallExpr)
	return call, isCall && isName(call.Fn, name)
}

func isName(x syntax.Expr, name string) bool {
	id, isIdent := x.(*syntax.Ident)
	return isIdent && id.Name == name
}

func isText(x syntax.Expr) bool {
	literal, isLiteral := x.(*syntax.Literal)
	return isLiteral && literal.Token == syntax.STRING
}

func text(at syntax.Position, value string) *syntax.Literal {
	return &syntax.Literal{Token: syntax.STRING, TokenPos: at, Value: value}
}

func integer(at syntax.Position, value int) *syntax.Literal {
	return &syntax.Literal{Token: syntax.INT, TokenPos: at, Value: int64(value)}
}

func list(at syntax.Position, items ...syntax.Expr) *syntax.ListExpr {
	return &syntax.ListExpr{Lbrack: at, List: items, Rbrack: at}
}

func tuple(at syntax.Position, items ...syntax.Expr) *syntax.TupleExpr {
	return &syntax.TupleExpr{Lparen: at, List: items, Rparen: at}
}

func binary(at syntax.Position, x syntax.Expr, op syntax.Token, y syntax.Expr) *syntax.BinaryExpr {
	return &syntax.BinaryExpr{X: x, OpPos: at, Op: op, Y: y}
}

func unary(at syntax.Position, op syntax.Token, x syntax.Expr) *syntax.UnaryExpr {
	return &syntax.UnaryExpr{OpPos: at, Op: op, X: x}
}

func assign(at syntax.Position, target, value syntax.Expr) *syntax.AssignStmt {
	return &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: target, RHS: value}
}

func branch(at syntax.Position, word syntax.Token) *syntax.BranchStmt {
	return &syntax.BranchStmt{Token: word, TokenPos: at}
}
