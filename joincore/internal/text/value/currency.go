package value

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Currency is the set of currencies that a sign or a name may stand for: ¥ is the yen or the yuan.
// The zero value is that of an amount which names none.
type Currency uint64

// CurrencySpellings has a line for each currency, with its code first. It is a list, and minds letter
// case, because most letters beside a number make it an identifier or a measure: SKU 123, R2, 12 ft.
var CurrencySpellings = []string{
	"USD $ US$ ＄ ﹩", "EUR €", "GBP £ ￡ ₤", "JPY ¥ ￥ JP¥ 円", "CNY ¥ ￥ CN¥ RMB 元", "CHF Fr.", "INR ₹ ₨ Rs Rs.", "PKR ₨ Rs Rs.",
	"SEK kr kr. Kr Kr.", "NOK kr kr. Kr Kr.", "DKK kr kr. Kr Kr.", "ISK kr kr. Kr Kr.",
	"AUD A$ AU$", "CAD C$ CA$", "HKD HK$", "MXN MX$", "TWD NT$ 元", "NZD NZ$", "BRL R$", "SGD S$",
	"IDR Rp Rp.", "PLN zł", "CZK Kč", "RON lei", "RUB ₽ руб руб.", "UAH ₴ грн грн.", "BGN лв лв.", "KRW ₩ ￦ 원",
	"ILS ₪", "NGN ₦", "PHP ₱", "THB ฿", "TRY ₺", "VND ₫", "BDT ৳", "SAR ﷼",
	"AED", "ARS", "CLP", "COP", "EGP", "HUF", "KES", "MYR", "ZAR",
	"₿", "₸", "₾", "₼", "֏", "₮", "₭", "₲", "₡", "₵", "៛", "؋",
	// This one also stands for every sign that is not listed.
	"¤",
}

var currencies = func() map[string]Currency {
	all := map[string]Currency{}
	for i, spellings := range CurrencySpellings {
		for spelling := range strings.FieldsSeq(spellings) {
			all[spelling] |= 1 << i
		}
	}
	return all
}()

const longestCurrencyName = len("руб.")

// GoesWith reports whether amounts in two currencies can be compared or added.
func (c Currency) GoesWith(other Currency) bool { return c == 0 || other == 0 || c&other != 0 }

// With returns the currency of a sum of amounts whose currencies go with each other.
func (c Currency) With(other Currency) Currency {
	if c == 0 || other == 0 {
		return c | other
	}
	return c & other
}

// String is its code, or those that it may stand for.
func (c Currency) String() string { return string(c.Append(nil)) }

// Append appends what String returns.
func (c Currency) Append(dst []byte) []byte {
	for rest := uint64(c); rest != 0; rest &= rest - 1 {
		if rest != uint64(c) {
			dst = append(dst, '/')
		}
		code, _, _ := strings.Cut(CurrencySpellings[bits.TrailingZeros64(rest)], " ")
		dst = append(dst, code...)
	}
	return dst
}

// AppendSign follows a number with a space and a spelling that reads as this currency. For none, it appends nothing.
func (c Currency) AppendSign(number []byte) []byte {
	if c == 0 {
		return number
	}
	for spelling := range strings.FieldsSeq(CurrencySpellings[bits.TrailingZeros64(uint64(c))]) {
		if currencies[spelling] == c {
			return append(append(number, ' '), spelling...)
		}
	}
	return number
}

// Currencies lists different currencies.
type Currencies []Currency

// Add takes in those that are not there already. The zero Currency is none.
func (all *Currencies) Add(more ...Currency) {
	for _, c := range more {
		if c != 0 && !slices.Contains(*all, c) {
			*all = append(*all, c)
		}
	}
}

// Distinct leaves out each sign that can only mean one of the others, as ¥ does beside JPY.
func (all Currencies) Distinct() Currencies {
	return slices.DeleteFunc(slices.Clone(all), func(c Currency) bool {
		meant := 0
		for _, other := range all {
			if other != c && other&c == other {
				meant++
			}
		}
		return meant == 1
	})
}

// Find returns the listed currency that c is, or else the first that it goes with. It is none for none.
func (all Currencies) Find(c Currency) Currency {
	if c == 0 || slices.Contains(all, c) {
		return c
	}
	if at := slices.IndexFunc(all, c.GoesWith); at >= 0 {
		return all[at]
	}
	return c
}

// currency goes by the name where there is a symbol too, as in $5 CAD.
func (a *affixes) currency() Currency {
	switch {
	case a.name != nil:
		return currencies[string(a.name)]
	case a.symbol == nil:
		return 0
	}
	if known, isListed := currencies[string(a.symbol)]; isListed {
		return known
	}
	return currencies["¤"]
}

// isCurrencySymbol leaves out cents and mills, as 50¢ is not 50.
func isCurrencySymbol(r rune) bool {
	return r == '$' || r > unicode.MaxASCII && r != '¢' && r != '￠' && r != '₥' && unicode.Is(unicode.Sc, r)
}

// currencyNameSize returns the length of the name that text starts with, or 0.
func currencyNameSize(text []byte) int {
	letters := 0
	r, size := utf8.DecodeRune(text)
	for unicode.IsLetter(r) && letters <= longestCurrencyName {
		letters += size
		r, size = utf8.DecodeRune(text[letters:])
	}
	switch {
	case letters == 0:
		return 0
	case currencies[string(text[:letters+size])] != 0:
		return letters + size
	// The point of USD.50 may end the name or start the fraction.
	case currencies[string(text[:letters])] != 0 && Narrow(r) != '.' && Narrow(r) != ',':
		return letters
	}
	return 0
}
