package respelled

import (
	"regexp"
	"strings"
	"unicode"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

var (
	figures = regexp.MustCompile(`\d+([.,]\d+)*`)
	// A hyphen after a letter or a digit only parts a code.
	minusBefore  = regexp.MustCompile(`(^|[^\pL\d\s])\s*[-−]\s*\p{Sc}?$|\s[-−]\p{Sc}?$`)
	minusAfter   = regexp.MustCompile(`^[-−](\s|$)`)
	pointBefore  = regexp.MustCompile(`(^|[^\pL\d])\.$`)
	decimalMarks = []spec.Decimal{spec.DecimalPoint, spec.DecimalComma}
)

// AltersFigure reports whether two cells each hold one figure, and would be alike only without a sign or a decimal mark:
// 5.00 DR and 500, or 1.5 kg and 15 kg. Codes with several groups of digits hold none.
func AltersFigure(a, b string) bool {
	if !mayHaveFigure(a) || !mayHaveFigure(b) {
		return false
	}
	alters := false
	for _, mark := range decimalMarks {
		x, isFirst := figureIn(a, mark)
		y, isSecond := figureIn(b, mark)
		if isFirst && isSecond && x.Compare(y) == 0 {
			return false
		}
		alters = alters || isFirst && isSecond && (isMarked(x) || isMarked(y))
	}
	return alters
}

func isMarked(figure value.Amount) bool { return figure.Sign() < 0 || figure.Places() > 0 }

// mayHaveFigure spares most codes the patterns: no letter or hyphen stands among the digits of one figure.
func mayHaveFigure(cell string) bool {
	digits := strings.TrimFunc(cell, func(r rune) bool { return !unicode.IsDigit(r) })
	return digits != "" && !strings.ContainsFunc(digits, func(r rune) bool { return r == '-' || r == '/' || unicode.IsLetter(r) })
}

// figureIn reads a cell that is an amount, or that has one among its words.
func figureIn(cell string, mark spec.Decimal) (_ value.Amount, ok bool) {
	if amount, outcome := value.ReadAmount([]byte(cell), mark); outcome == value.Read {
		return amount, true
	}
	found := figures.FindAllStringIndex(cell, 2)
	if len(found) != 1 {
		return value.Amount{}, false
	}
	before, digits, after := cell[:found[0][0]], cell[found[0][0]:found[0][1]], cell[found[0][1]:]
	if pointBefore.MatchString(before) {
		digits = "0." + digits
	}
	amount, outcome := value.ReadAmount([]byte(digits), mark)
	if minusBefore.MatchString(before) || minusAfter.MatchString(after) {
		amount = amount.Negated()
	}
	return amount, outcome == value.Read
}
