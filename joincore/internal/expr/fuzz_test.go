package expr_test

import (
	"testing"

	"mrjoin/joincore/internal/expr"
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// FuzzFormula wants a mistake to lie within its formula, and any other formula to give a value of its type or a failure.
func FuzzFormula(f *testing.F) {
	for _, formula := range []string{`=ROUND([a b] / n, 2)`, `IF(d > "2025-01-31"; d - 1; TEXT(n, "0.0%"))`, `MID(a & "x""", 2, LEN(a))`, `-(1 + .5)%`,
		`IFERROR(DAYS(d, DATE(a, 13, 0)), COALESCE(a, TRUE))`, `SUBSTITUTE(a, REGEXEXTRACT(a, "\d+"), TEXTAFTER(a, " ", -1), 2)`, `MIN(n, a) <> MAX(d, d)`,
		`TEXT(d + n, "dd/mmm/yy hh:mm")`, `OR(NOT(a), ISBLANK(ABS(VALUE(a))))`} {
		f.Add(formula, "1,234.50")
		f.Add(formula, "28 Feb 2024 13:00")
	}
	f.Fuzz(func(t *testing.T, formula, cell string) {
		kinds := map[string]kind.Set{"n": kind.Number, "d": kind.Date}
		program, mistake := expr.Compile(formula, func(name string, _ syntax.Span) (expr.Input, *syntax.Mistake) {
			return expr.Input{Name: name, Kinds: kinds[name]}, nil
		})
		if mistake != nil {
			if mistake.Start < 0 || mistake.Start > mistake.End || mistake.End > len(formula) || mistake.Problem == "" {
				t.Fatalf("the mistake is %+v", mistake)
			}
			return
		}
		renamed := syntax.EditColumns(formula, func(name *string) { *name = "]" + *name })
		if back := syntax.EditColumns(renamed, func(name *string) { *name = (*name)[1:] }); len(renamed) < syntax.MaxLength {
			if _, mistake := syntax.Parse(back); mistake != nil {
				t.Fatalf("after renaming it is %s: %+v", back, mistake)
			}
		}
		buf := word.Room(scan.AppendCell(nil, []byte(cell), ','), 0)
		machine := expr.NewMachine(program)
		machine.Start([]scan.Column{{Buf: buf, Cells: []scan.Cell{{End: uint32(len(buf))}}}}, 1)
		allowed := program.Root.Type
		if allowed.Has(expr.Cell) {
			allowed |= expr.Text
		}
		if got := machine.At(0); got.Failure() == nil && got.Type != 0 && !allowed.Has(got.Type) {
			t.Fatalf("%s is of type %d, and not %d", got.Append(nil), got.Type, allowed)
		}
	})
}
