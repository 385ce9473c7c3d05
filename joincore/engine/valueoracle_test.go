package engine_test

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// The oracle reads only the spellings that the generator writes, and those of totals.
var (
	pointAmount    = regexp.MustCompile(`^(\d+|\d{1,3}(?:,\d{3})+)(?:\.(\d+))?$`)
	commaAmount    = regexp.MustCompile(`^(\d+|\d{1,3}(?:[. ]\d{3})+),(\d+)$`)
	withoutMarks   = strings.NewReplacer(",", "", ".", "", " ", "")
	instantLayouts = []string{time.DateOnly, time.DateTime, time.RFC3339, "02/01/2006"}
)

// decimal is an exact amount, and the decimal places that it is written with.
type decimal struct {
	*big.Rat
	places int
}

func (d decimal) String() string {
	text := d.FloatString(d.places)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func readAmount(cell string) (decimal, bool) {
	digits := strings.Trim(cell, " ()-$€")
	parts := pointAmount.FindStringSubmatch(digits)
	if parts == nil {
		parts = commaAmount.FindStringSubmatch(digits)
	}
	if parts == nil {
		return decimal{}, false
	}
	number, ok := new(big.Rat).SetString(withoutMarks.Replace(parts[1]) + "." + parts[2] + "0")
	if strings.ContainsAny(cell, "(-") {
		number.Neg(number)
	}
	return decimal{number, len(parts[2])}, ok
}

// readAs gives an amount, or an instant's seconds. It is nil for a cell that is not of that kind.
func readAs(kind report.ValueKind, cell string) *big.Rat {
	if kind == report.Amounts {
		amount, _ := readAmount(cell)
		return amount.Rat
	}
	for _, layout := range instantLayouts {
		if instant, err := time.Parse(layout, strings.TrimSpace(cell)); err == nil {
			return big.NewRat(instant.Unix(), 1)
		}
	}
	return nil
}

func defaultKey(cell string) string { return norm.NFC.String(strings.TrimSpace(cell)) }

func caseless(cell string) string { return strings.ToLower(defaultKey(cell)) }

var (
	digitRuns    = regexp.MustCompile(`\d+`)
	accentOrZero = regexp.MustCompile(`[^\x00-\x7f]|(^|\D)0\d`)
)

// compareTexts goes by the letters without their accents, with numbers padded to one width.
func compareTexts(a, b string) int {
	bare := func(cell string) string {
		letters := strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, norm.NFD.String(caseless(cell)))
		return digitRuns.ReplaceAllStringFunc(letters, func(digits string) string { return fmt.Sprintf("%040s", digits) })
	}
	isPlain := func(cell string) bool { return !accentOrZero.MatchString(cell) }
	if order := strings.Compare(bare(a), bare(b)); order != 0 || isPlain(a) && isPlain(b) {
		return order
	}
	switch {
	case isPlain(a):
		return -1
	case isPlain(b):
		return 1
	}
	return strings.Compare(caseless(a), caseless(b))
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// kindOf is the first kind that all the cells are of, blanks aside.
func kindOf(cells ...string) report.ValueKind {
	for _, kind := range []report.ValueKind{report.Amounts, report.Instants} {
		if !slices.ContainsFunc(cells, func(cell string) bool { return !isBlank(cell) && readAs(kind, cell) == nil }) {
			return kind
		}
	}
	return report.Text
}

func passes(cell string, test spec.Test) bool {
	switch test.Is {
	case spec.Equal, spec.NotEqual:
		return (defaultKey(cell) == defaultKey(test.Value)) == (test.Is == spec.Equal)
	case spec.Contains:
		return strings.Contains(caseless(cell), caseless(test.Value))
	}
	kind := kindOf(test.Value)
	// Against a plain date, an instant with an offset is its own day.
	if day, clock, _ := strings.Cut(strings.TrimSpace(cell), "T"); strings.ContainsAny(clock, "+-") && !strings.Contains(test.Value, ":") {
		cell = day
	}
	value := readAs(kind, cell)
	return value != nil && strings.Contains(string(test.Is), []string{"<", "=", ">"}[1+value.Cmp(readAs(kind, test.Value))])
}

// totalOf works out one group's figure. ok is false if a cell stops the job.
func totalOf(op spec.Operation, cells []string) (figure string, ok bool) {
	filled := slices.DeleteFunc(slices.Clone(cells), isBlank)
	switch {
	case op == spec.Count:
		return strconv.Itoa(len(cells)), true
	case len(filled) == 0:
		return "", true
	case op == spec.Distinct:
		different := map[string]bool{}
		for _, cell := range filled {
			different[defaultKey(cell)] = true
		}
		return strconv.Itoa(len(different)), true
	}
	sum, amounts := decimal{Rat: new(big.Rat)}, []decimal{}
	for _, cell := range filled {
		amount, ok := readAmount(cell)
		if !ok {
			return "", false
		}
		sum, amounts = decimal{sum.Add(sum.Rat, amount.Rat), max(sum.places, amount.places)}, append(amounts, amount)
	}
	// MinFunc and MaxFunc take the first of equals.
	slices.SortFunc(amounts, func(a, b decimal) int { return b.places - a.places })
	byValue := func(a, b decimal) int { return a.Cmp(b.Rat) }
	switch op {
	case spec.Min:
		return slices.MinFunc(amounts, byValue).String(), true
	case spec.Max:
		return slices.MaxFunc(amounts, byValue).String(), true
	case spec.Mean:
		return meanOf(sum, len(amounts)), true
	}
	return sum.String(), true
}

func meanOf(sum decimal, count int) string {
	const morePlaces = 10
	text := decimal{new(big.Rat).Quo(sum.Rat, big.NewRat(int64(count), 1)), sum.places + morePlaces}.String()
	cut := len(text) - morePlaces
	return strings.TrimSuffix(text[:cut]+strings.TrimRight(text[cut:], "0"), ".")
}

// extremeDate spells the day as 2025-01-31, and takes the longer spelling of one instant.
func extremeDate(op spec.Operation, cells []string) string {
	var dates []string
	for _, cell := range slices.DeleteFunc(slices.Clone(cells), isBlank) {
		if day, err := time.Parse("02/01/2006", cell); err == nil {
			cell = day.Format(time.DateOnly)
		}
		dates = append(dates, cell)
	}
	if dates == nil {
		return ""
	}
	sign := map[spec.Operation]int{spec.Min: -1, spec.Max: 1}[op]
	return slices.MaxFunc(dates, func(a, b string) int {
		return cmp.Or(sign*readAs(report.Instants, a).Cmp(readAs(report.Instants, b)), len(a)-len(b), strings.Compare(a, b))
	})
}
