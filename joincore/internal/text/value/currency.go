package value

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// currencyNames is a list, and minds letter case, because most letters beside
// a number make it an identifier or a measure: SKU 123, R2, 12 ft.
var currencyNames = func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq(`
		AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KES KRW MXN
		MYR NGN NOK NZD PHP PKR PLN RMB RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR
		A$ AU$ C$ CA$ HK$ MX$ NT$ NZ$ R$ S$ US$ CN¥ JP¥
		kr kr. Kr Kr. Fr. Rs Rs. Rp Rp. zł Kč lei руб руб. грн грн. лв лв. 元 円 원`) {
		names[name] = true
	}
	return names
}()

const longestCurrencyName = len("руб.")

// Currency returns the currency within a readable amount, or nil. Of a symbol
// and a name, as in $5 USD, it returns the name.
func Currency(text []byte) []byte {
	unsigned := bytes.TrimPrefix(text, []byte("-"))
	if len(unsigned) == 0 || isDigit(unsigned[0]) && isDigit(unsigned[len(unsigned)-1]) {
		return nil
	}
	s, outcome := parseSpelling(text)
	switch {
	case outcome != Read:
		return nil
	case s.name != nil:
		return s.name
	}
	return s.symbol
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
	case currencyNames[string(text[:letters+size])]:
		return letters + size
	// The point of USD.50 may end the name or start the fraction.
	case currencyNames[string(text[:letters])] && Narrow(r) != '.' && Narrow(r) != ',':
		return letters
	}
	return 0
}
