package cellfmt

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/internal/text/value"
)

// The slots stand for digits in a template. No real format has them as literals.
const (
	digitSlot    = '\x00' // shows 0 where the number has no digit
	optionalSlot = '\x01' // shows nothing there
	slots        = string(digitSlot) + string(optionalSlot)
)

// shortCurrencies are the ways to write a currency that have neither its sign nor its code.
var shortCurrencies = strings.Fields(`rmb kr rs rp rm fr sfr ft zł kč kn km lei leu din ksh ush tsh tk tl bs gs s/ b/ dh dhs nis
	руб р грн лв ден дин сом тг 元 円 원 บาท ر.س د.إ ج.م`)

// letterCurrencies are the rand, the pula, the quetzal, the lempira and the kwacha.
// They count only before a space, as R7 and P7 are more often a room and a product.
const letterCurrencies = "RPQLK"

// isCurrency reports whether the literal text before a format's digits names one. zeros is how many digits it pads to.
func isCurrency(text string, zeros int) bool {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Sc, r) }) {
		return true
	}
	// No amount is padded so far: RM007 is a room.
	if zeros > 2 {
		return false
	}
	word := strings.Trim(text, " .\u00a0")
	if len(word) == 1 {
		return strings.Contains(letterCurrencies, word) && !strings.HasSuffix(text, word)
	}
	_, outcome := value.ReadAmount([]byte(strings.ToUpper(word)+" 1"), "")
	isCode := outcome == value.Read && len(word) == len("USD") && unicode.IsLetter(rune(word[0]))
	return isCode || slices.Contains(shortCurrencies, strings.ToLower(word))
}

// idTemplate tells the format of an id, whose literals and zeros belong to the value, from
// that of an amount, whose currency, unit and grouping do not. layout ends at the decimal point.
func idTemplate(layout string, hasDecimals bool) (template string, isID bool) {
	first, last := strings.IndexAny(layout, slots), strings.LastIndexAny(layout, slots)
	if first < 0 || isCurrency(layout[:first], strings.Count(layout, string(digitSlot))) {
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

// IDFormat finds the numbers that were read as ids under one format.
type IDFormat struct {
	sections numberFormat
	shown    []byte
}

// NewIDFormat takes the format's code.
func NewIDFormat(code string) *IDFormat { return &IDFormat{sections: parseNumberFormat(code)} }

// AppendNumber appends the number that reads as id. ok is false if there is none.
func (f *IDFormat) AppendNumber(dst, id []byte) (_ []byte, ok bool) {
	for _, section := range f.sections {
		if section.kind != idFormat {
			continue
		}
		number := appendSlots(dst, id, section.template)
		f.shown, _ = appendNumber(f.shown[:0], number[len(dst):], f.sections, false)
		if _, _, isNumber := splitDecimal(number[len(dst):]); isNumber && bytes.Equal(f.shown, id) {
			return number, true
		}
	}
	return dst, false
}

// appendSlots appends the digits that an id has in the slots of its template, as a whole number.
func appendSlots(dst, id []byte, template string) []byte {
	id = bytes.TrimPrefix(id, []byte(template[:strings.IndexAny(template, slots)]))
	id = bytes.TrimSuffix(id, []byte(template[strings.LastIndexAny(template, slots)+1:]))
	start := len(dst)
	for _, c := range id {
		if c >= '1' && c <= '9' || c == '0' && len(dst) > start {
			dst = append(dst, c)
		}
	}
	if len(dst) == start {
		return append(dst, '0')
	}
	return dst
}
