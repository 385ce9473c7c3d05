package value

import (
	"testing"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func TestDatesInOtherLanguages(t *testing.T) {
	for text, want := range map[string]string{
		"15 janv. 2025": "2025-01-15", "1er février 2025": "2025-02-01", "20 AOÛT 2025": "2025-08-20", "20 aou\u0302t 2025": "2025-08-20",
		"Mo, 3. März 2025": "2025-03-03", "3. Mrz 25": "2025-03-03", "24. Dez. 2025 18:00": "2025-12-24 18:00:00",
		"lunes, 3 de marzo de 2025": "2025-03-03", "3-ene-2025": "2025-01-03", "1º maggio 2025": "2025-05-01", "3 giu 2025": "2025-06-03",
		"3 mrt. 2025": "2025-03-03", "segunda-feira, 3 de março de 2025": "2025-03-03", "3/out/2025": "2025-10-03",
		"2025. 01. 15.": "2025-01-15", "2025.01.15. 14:30": "2025-01-15 14:30:00", "15. 1. 2025.": "2025-01-15",
		"3 jui 2025": "", "3 de 2025": "", "10.1.20.5": "", "3 marzipan 2025": "", "20250131": "",
	} {
		got := ""
		if instant, outcome := ReadInstant([]byte(text), ""); outcome == Read {
			got = string(instant.Append(nil))
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPercentagesAndBookings(t *testing.T) {
	for text, want := range map[string]string{
		"12%": "0.12", "12,5 %": "0.125", "-0.5%": "-0.005", "(3%)": "-0.03", "%12": "0.12", "１２％": "0.12",
		"42.10 DR": "-42.10", "42.10DR": "-42.10", "£42.10 Dr.": "-42.10", "(42.10) DR": "-42.10", "1,500.00 CR": "1500.00",
		"42,10 S": "-42.10", "42,10 EUR H": "42.10", "5 S$": "5",
	} {
		if got, outcome := ReadAmount([]byte(text), ""); outcome != Read || plain(got) != want {
			t.Errorf("%q: got %s with outcome %d, want %s", text, plain(got), outcome, want)
		}
	}
}

func TestARespelledCellNeedsNoNotation(t *testing.T) {
	for _, n := range []Notation{
		{Decimal: spec.DecimalPoint, DateOrder: spec.MonthFirst},
		{Decimal: spec.DecimalComma, DateOrder: spec.DayFirst},
	} {
		for _, text := range []string{"1.200", " -1,200 €", "(12,345)", "1.200%", "１.２００", "1,200 DR", "7", "1.200,5"} {
			want, _ := ReadMoney([]byte(text), n.Decimal)
			if got, outcome := ReadMoney(n.Respell(nil, []byte(text)), ""); outcome != Read || got != want {
				t.Errorf("%q in %+v: got %+v, want %+v", text, n, got, want)
			}
		}
		for _, text := range []string{"03/02/2025", "3.2.25 2:05 PM +01:00", "31/01/2025"} {
			want, _ := n.ReadInstant([]byte(text))
			if got, outcome := ReadInstant(n.Respell(nil, []byte(text)), ""); outcome != Read || got != want {
				t.Errorf("%q in %+v: got %s", text, n, got.Append(nil))
			}
		}
	}
}

func TestTimesAndAddressesComeBackFromTheirKeys(t *testing.T) {
	for kind, texts := range map[report.ValueKind][]string{
		report.Times:     {"-01:30:00", "00:00:00", "09:05:00.25", "24:00:00", "136:00:01"},
		report.Addresses: {"::", "::1", "0.0.0.0", "10.0.0.9", "10.0.0.10", "255.255.255.255", "2001:db8::1"},
	} {
		scale, previous := NewScale(kind), ""
		for _, text := range texts {
			key, outcome := scale.AppendSortKey(nil, []byte(text))
			if outcome != Read || string(key) <= previous || string(AppendKey(nil, kind, key)) != text {
				t.Errorf("%q: got the key %x with outcome %d, after %x", text, key, outcome, previous)
			}
			previous = string(key)
		}
	}
}
