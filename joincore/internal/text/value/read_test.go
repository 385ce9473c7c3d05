package value

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/spec"
)

var marks = []spec.Decimal{"", spec.DecimalPoint, spec.DecimalComma}

// clearAmounts lists the spellings of each amount that read the same under every mark.
var clearAmounts = map[string][]string{
	"0":        {"0", "-0", "000", "(0)", "0e400"},
	"0.00":     {"-0.00", "0,00"},
	"5":        {"+5", "5+", " 5\t", "\u00a05\u3000", "005", "5.", "５", "$5", "5€", "5EUR", "USD 5", "$5 USD", "US$5", "R$ 5", "5 zł", "5 kr.", "5元", "￥５", "5 руб."},
	"-5":       {"-5", "−5", "－５", "5-", "5 −", "-$5", "$-5", "$5-", "($5)", "$(5)", "(5) €", "( 5 € )", "- 5", "5-€", "5€-", "CHF-5"},
	"12":       {"12,-", "Fr. 12.–", "12.-", "12,- €"},
	"-12.00":   {"(12.00)", "12,00-"},
	"12.5":     {"12.5", "12,5", "１２．５", "125e-1"},
	"0.5":      {".5", ",5", "$.5", "0.5"},
	"0.200":    {"0,200", "0.200", ".200", "00,200", "０，２００"},
	"500":      {"Rs.500", "kr. 500"},
	"1200":     {"1 200", "1\u00a0200", "1\u202f200", "1'200", "1’200", "1.200,-", "1,200.", "1.200E3", "1,200e+3"},
	"1200.5":   {"1.200,5 €", "1 200.5", "1'200.5"},
	"1200.50":  {"$1,200.50", "１，２００．５０"},
	"1200.500": {"1 200,500", "1,200.500", "1.200,500"},
	"1234.567": {"1234,567", "1234.567"},
	"1.2345":   {"1,2345"},
	"120000":   {"1,20,000", "₹1,20,000"},
	"1200000":  {"1.200.000", "1,200,000", "12,00,000", "1 200\u00a0000"},
	"1500":     {"1.5E+3", "1,5e3", "15E+002"},
	"0.00001":  {"1e-05"},

	"12345678.90":                  {"1,23,45,678.90"},
	"9223372036854775807":          {"9223372036854775807"},
	"-9223372036854775808":         {"-9223372036854775808"},
	"9223372036854775808":          {"9,223,372,036,854,775,808"},
	"-123456789012345678901.25":    {"(123.456.789.012.345.678.901,25)"},
	"1" + strings.Repeat("0", 400): {"1e400"},
	strings.Repeat("9", maxDigits): {strings.Repeat("9", maxDigits)},
}

var unreadableAmounts = []string{
	"-", "+", ".", ",", ".-", ",-", "$", "$ -", "()", "USD", "NaN", "Inf", "0x10", "1_000", "1/2", "12:30", "$12%", "12%%", "4H", "12CR", "-5 CR", "+5 DR", "DR 5", "5 DR x", "5k", "\xff", "5\x00",
	"2024-05-01", "01.02.2024", "1.2.3", "1.2.300", "10-20", "555-1234", "555 123 4567", "06 12 34 56 78", "012 345 678", "(555) 123", "12 34",
	"1,2,3", "1,,200", "12,", "1..", "1.2.", "1,200,", "1.200.-", ",200,000", "1234,567,890", "1,200,00", "123,45,678", "1.20.000", "1,200,00,000",
	"1,00,200,000", "1,200 000", "1 200'000", "1.200,5.0", "1,20.5", "0,200.5", "1.5 000", "1  200", "1\t200", "1\n200", "' 5", "'500",
	"--5", "-5-", "+-5", "(-5)", "-(5)", "(5", "5)", ")5(", "()5", "5()", "((5))", "$$5", "$5€", "USD 5 EUR", "USD.50", "50¢",
	"SKU 123", "ABC123", "USDT 5", "usd 5", "R2", "12 ft", "1e", "e5", "1e+", "1e401", "1e-401", "1e99999999999999999999", "1e5.5", "1,200.5e3",
	strings.Repeat("9", maxDigits+1), "0." + strings.Repeat("0", maxDigits),
}

func TestClearAmountsReadTheirOwnWay(t *testing.T) {
	for want, texts := range clearAmounts {
		for _, text := range texts {
			for _, mark := range marks {
				if got, outcome := ReadAmount([]byte(text), mark); outcome != Read || plain(got) != want {
					t.Errorf("%q under %q: got %s with outcome %d, want %s", text, mark, plain(got), outcome, want)
				}
			}
		}
	}
}

func TestMarkDecidesWhatReadsBothWays(t *testing.T) {
	for _, c := range []struct{ text, point, comma string }{
		{"1,200", "1200", "1.200"}, {"1.200", "1.200", "1200"}, {"-999.000", "-999.000", "-999000"},
		{"$12,345", "12345", "12.345"}, {"(1.200 EUR)", "-1.200", "-1200"}, {"１，２００円", "1200", "1.200"},
	} {
		if _, outcome := ReadAmount([]byte(c.text), ""); outcome != Unsettled {
			t.Errorf("%q: outcome %d", c.text, outcome)
		}
		for mark, want := range map[spec.Decimal]string{spec.DecimalPoint: c.point, spec.DecimalComma: c.comma} {
			if got, outcome := ReadAmount([]byte(c.text), mark); outcome != Read || plain(got) != want {
				t.Errorf("%q under %q: got %s with outcome %d, want %s", c.text, mark, plain(got), outcome, want)
			}
		}
	}
}

func TestWhatIsNoAmount(t *testing.T) {
	for want, texts := range map[Outcome][]string{Blank: {"", " \t\r\n", "\u00a0\u3000"}, Unreadable: unreadableAmounts} {
		for _, text := range texts {
			for _, mark := range marks {
				if got, outcome := ReadAmount([]byte(text), mark); outcome != want {
					t.Errorf("%.40q under %q: got %.40s with outcome %d, want outcome %d", text, mark, plain(got), outcome, want)
				}
			}
		}
	}
}

func currencyOf(text string) Currency {
	money, _ := ReadMoney([]byte(text), spec.DecimalPoint)
	return money.Currency
}

func TestCurrency(t *testing.T) {
	for text, want := range map[string]string{"": "", "-": "", "-12.5": "", "(5)": "", "SKU 1": "", "$x": "", "-$5": "USD", "$1,200": "USD",
		"(5 €)": "EUR", "R$ 5": "BRL", "5 zł ": "PLN", "Rs.500": "INR/PKR", "$5 CAD": "CAD", "5円": "JPY", "＄５": "USD", "¥5": "JPY/CNY", "₯5": "¤"} {
		if got := currencyOf(text).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for name, want := range currencies {
		for _, text := range []string{name + "5", name + " 5", "5" + name, "5 " + name} {
			if got := currencyOf(text); got != want {
				t.Errorf("%q: got %q", text, got)
			}
		}
	}
}

func TestCurrenciesThatGoTogether(t *testing.T) {
	for pair, want := range map[[2]string]bool{{"$5", "5 USD"}: true, {"$5", "5"}: true, {"¥5", "5円"}: true, {"¥5", "5元"}: true,
		{"5 kr", "SEK 5"}: true, {"$5", "€5"}: false, {"$5", "C$5"}: false, {"5円", "5元"}: false, {"¥5", "$5"}: false} {
		if got := currencyOf(pair[0]).GoesWith(currencyOf(pair[1])); got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}

func TestEvidenceProvesAMark(t *testing.T) {
	const point, comma = spec.DecimalPoint, spec.DecimalComma
	for _, c := range []struct {
		column        string
		proved        spec.Decimal
		suggestsPoint bool
	}{
		{"", "", true},
		{"1.200|3.400|text", "", true},
		{"1|1 200|text", "", false},
		{"1.200|950", "", false},
		{"1.200 €", "", false},
		{"1,200|3.5", point, false},
		{"1,200|1,200,000", point, false},
		{"1.200|3,5", comma, false},
		{"1.200|1.200.000", comma, false},
		{"1.200|12,-", comma, false},
		{"1.200|$7|€7|1.2.3", "", false},
		{"1,200|1 200", "", false},
		{"1.200|1,200", "", false},
		{"1.200|3.5|3,5", "", false},
	} {
		var whole, merged AmountEvidence
		for text := range bytes.SplitSeq([]byte(c.column), []byte("|")) {
			var part AmountEvidence
			whole.See(text)
			part.See(text)
			merged.Add(throughJSON(t, part))
		}
		if whole.Proved() != c.proved || whole.SuggestsPoint() != c.suggestsPoint || !reflect.DeepEqual(merged, whole) {
			t.Errorf("%+v: got %+v, merged as %+v", c, whole, merged)
		}
	}
}

func throughJSON(t *testing.T, e AmountEvidence) (decoded AmountEvidence) {
	encoded, err := json.Marshal(e)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(encoded, &decoded); err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestEvidenceKeepsTheFirstValueClipped(t *testing.T) {
	var got AmountEvidence
	for _, text := range []string{" 1.5 ", "2.5", strings.Repeat("７", 50) + ",5", "2,5", "1.200", "3,400", "5,600"} {
		got.See([]byte(text))
	}
	want := AmountEvidence{Point: "1.5", Comma: strings.Repeat("７", 13) + "…", Unsettled: "1.200", UnsettledComma: "3,400", Named: Named{HasBare: true}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func FuzzReadAmount(f *testing.F) {
	for _, texts := range clearAmounts {
		f.Add([]byte(texts[len(texts)-1]))
	}
	for _, text := range unreadableAmounts {
		f.Add([]byte(text))
	}
	f.Add([]byte("-1.200"))
	f.Fuzz(func(t *testing.T, text []byte) {
		unmarked, outcome := ReadAmount(text, "")
		var evidence, paddedEvidence AmountEvidence
		// A leading space keeps a text from the short way.
		padded := append([]byte(" "), text...)
		if evidence.See(text) != outcome || paddedEvidence.See(padded) != outcome || !reflect.DeepEqual(evidence, paddedEvidence) {
			t.Fatalf("outcome %d, but evidence %+v and %+v", outcome, evidence, paddedEvidence)
		}
		if currency := currencyOf(string(text)); currency != currencyOf(string(padded)) {
			t.Fatalf("currency %q", currency)
		}
		for _, mark := range marks[1:] {
			a, marked := ReadAmount(text, mark)
			if outcome == Unsettled && marked != Read || outcome != Unsettled && (marked != outcome || plain(a) != plain(unmarked)) {
				t.Fatalf("%s with outcome %d, but %s with %d under %q", plain(unmarked), outcome, plain(a), marked, mark)
			}
			if long, _ := ReadAmount(padded, mark); plain(long) != plain(a) || plain(ParsePlain(a.Append(nil))) != plain(a) {
				t.Fatalf("%s, but %s the long way and %s read back", plain(a), plain(long), plain(ParsePlain(a.Append(nil))))
			}
			key := a.AppendSortKey(nil)
			if back, size := AmountFromKey(key); size != len(key) || back.Minus(a).Compare(Amount{}) != 0 {
				t.Fatalf("%s came back from its sort key as %s", plain(a), plain(back))
			}
		}
	})
}
