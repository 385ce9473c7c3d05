package xlsx

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// The slots stand for digits in a template. XML cannot hold them as literals.
const (
	digitSlot    = '\x00' // shows 0 where the number has no digit
	optionalSlot = '\x01' // shows nothing there
	slots        = string(digitSlot) + string(optionalSlot)
)

// currencyWords are the common ways to write a currency without its sign.
var currencyWords = strings.Fields(`usd eur gbp chf jpy cny rmb inr cad aud nzd hkd sgd sek nok dkk pln czk huf ron
	rub brl mxn zar aed krw kr rs rp rm fr sfr ft zł kč`)

// idTemplate tells the format of an id, whose literals and zeros belong to the value, from
// that of an amount, whose currency, unit and grouping do not. layout ends at the decimal point.
func idTemplate(layout string, hasDecimals bool) (template string, isID bool) {
	first, last := strings.IndexAny(layout, slots), strings.LastIndexAny(layout, slots)
	if first < 0 {
		return "", false
	}
	if !hasDecimals && (isIDPrefix(layout[:first]) || dividesID(layout[first:last]) || isIDSuffix(layout[last+1:])) {
		// A value of 0 must not vanish.
		return layout[:last] + string(digitSlot) + layout[last+1:], true
	}
	padded := layout[strings.LastIndexByte(layout, optionalSlot)+1:]
	return padded, strings.Count(padded, string(digitSlot)) > 1
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isIDPrefix(text string) bool {
	isCurrencySign := func(r rune) bool { return unicode.Is(unicode.Sc, r) }
	word := strings.ToLower(strings.Trim(text, " .\u00a0"))
	if strings.ContainsFunc(text, isCurrencySign) || slices.Contains(currencyWords, word) {
		return false
	}
	return strings.ContainsFunc(text, isLetterOrDigit) || strings.Contains(text, "#")
}

// dividesID reports whether something stands between the digits that does not group thousands.
func dividesID(text string) bool { return strings.Trim(text, slots+" \u00a0\u202f.,'’") != "" }

// isIDSuffix is true of "00" and "-A", but not of a unit such as "kg" or "m2".
func isIDSuffix(text string) bool {
	if rest, hyphenated := strings.CutPrefix(text, "-"); hyphenated {
		return strings.ContainsFunc(rest, isLetterOrDigit)
	}
	return strings.ContainsFunc(text, unicode.IsDigit) && !strings.ContainsFunc(text, unicode.IsLetter)
}

// appendID lays the whole digits of decimal into template from the right.
// Surplus digits go to the first slot, as in Excel, and decimals after the last.
func appendID(dst, decimal []byte, template string) []byte {
	if decimal[0] == '-' {
		dst, decimal = append(dst, '-'), decimal[1:]
	}
	point := bytes.IndexByte(decimal, '.')
	if point < 0 {
		point = len(decimal)
	}
	whole := decimal[:point]
	slotsLeft := strings.Count(template, string(digitSlot)) + strings.Count(template, string(optionalSlot))
	for i := range len(template) {
		if template[i] != digitSlot && template[i] != optionalSlot {
			dst = append(dst, template[i])
			continue
		}
		slotsLeft--
		if take := len(whole) - slotsLeft; take > 0 {
			dst, whole = append(dst, whole[:take]...), whole[take:]
		} else if template[i] == digitSlot {
			dst = append(dst, '0')
		}
		if slotsLeft == 0 {
			dst = append(dst, decimal[point:]...)
		}
	}
	return dst
}
