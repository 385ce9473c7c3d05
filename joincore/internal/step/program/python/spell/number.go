package spell

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

const floatVerbs = "eEfFgGn%"

var bases = map[string]int{"b": 2, "o": 8, "x": 16, "X": 16}

// numeral is a number in the parts that padding and grouping tell apart.
type numeral struct {
	isNegative          bool
	prefix, whole, tail string
}

func (s spec) integer(value starlark.Int) (string, error) {
	if s.verb == "c" {
		code, err := starlark.AsInt32(value)
		if err != nil || !utf8.ValidRune(rune(code)) {
			return "", fmt.Errorf("no character has the number %s", value)
		}
		return s.number(numeral{tail: string(rune(code))}), nil
	}
	digits, isNegative := strings.CutPrefix(value.BigInt().Text(cmp.Or(bases[s.verb], 10)), "-")
	n := numeral{isNegative: isNegative, whole: Pad(digits, "0", ">", s.leastDigits)}
	if s.isAlternate && bases[s.verb] != 0 {
		n.prefix = "0" + s.verb
	}
	if s.verb == "X" {
		n.whole = strings.ToUpper(n.whole)
	}
	return s.number(n), nil
}

func (s spec) float(x float64) string {
	if s.verb == "%" {
		x *= 100
	}
	digits := s.digits(math.Abs(x))
	switch s.verb {
	case "E", "F", "G":
		digits = strings.ToUpper(digits)
	case "%":
		digits += "%"
	}
	tail := strings.TrimLeft(digits, "0123456789")
	n := numeral{isNegative: math.Signbit(x) && !math.IsNaN(x), whole: strings.TrimSuffix(digits, tail), tail: tail}
	if s.isAlternate && n.whole != "" && !strings.HasPrefix(tail, ".") {
		n.tail = "." + tail
	}
	return s.number(n)
}

func (s spec) digits(x float64) string {
	if math.IsInf(x, 0) || math.IsNaN(x) || s.verb == "" && s.precision < 0 {
		return shortest(x)
	}
	if s.precision < 0 {
		s.precision = 6
	}
	switch s.verb {
	case "f", "F", "%":
		return strconv.FormatFloat(x, 'f', s.precision, 64)
	case "e", "E":
		return strconv.FormatFloat(x, 'e', s.precision, 64)
	}
	return s.general(x, max(s.precision, 1))
}

// general has so many significant digits. Without a verb it keeps a digit after the point, and so needs an exponent sooner.
func (s spec) general(x float64, significant int) string {
	trim := func(digits string) string {
		if s.isAlternate || !strings.Contains(digits, ".") {
			return digits
		}
		return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', significant-1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	if exponent < -4 || exponent >= significant || s.verb == "" && exponent == significant-1 {
		return trim(mantissa) + "e" + power
	}
	digits := trim(strconv.FormatFloat(x, 'f', significant-1-exponent, 64))
	if s.verb == "" && !strings.Contains(digits, ".") {
		return digits + ".0"
	}
	return digits
}

func (s spec) number(n numeral) string {
	head := strings.TrimPrefix(s.sign, "-") + n.prefix
	if n.isNegative {
		head = "-" + n.prefix
	}
	if s.align != "=" && (s.align != "" || !s.hasZero) {
		return Pad(head+s.group(n.whole, 0)+n.tail, s.filler(), s.align, s.width)
	}
	zeroWidth := 0
	if s.filler() == "0" {
		zeroWidth = s.width - len(head) - len(n.tail)
	}
	return head + Pad(s.group(n.whole, zeroWidth)+n.tail, s.filler(), ">", s.width-len(head))
}

// group parts the thousands. The zeros that fill it up to a width are parted too.
func (s spec) group(digits string, width int) string {
	if s.grouping == "" || digits == "" {
		return digits
	}
	size := 3
	if bases[s.verb] != 0 {
		size = 4
	}
	digits = Pad(digits, "0", ">", width-(width-1)/(size+1))
	var grouped strings.Builder
	for i, digit := range digits {
		if i > 0 && (len(digits)-i)%size == 0 {
			grouped.WriteString(s.grouping)
		}
		grouped.WriteRune(digit)
	}
	return grouped.String()
}
