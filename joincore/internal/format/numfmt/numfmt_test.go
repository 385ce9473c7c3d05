package numfmt

import (
	"testing"

	"mrjoin/joincore/spec"
)

func TestAmountsKeepTheirLooks(t *testing.T) {
	for _, c := range []struct {
		text         string
		mark         spec.Decimal
		number, code string
	}{
		{"7", "", "7", ""},
		{"4006381333931", "", "4006381333931", "0"},
		{"188.40", "", "188.40", "0.00"},
		{"-0.50", "", "-0.50", "0.00"},
		{"-0.00", "", "0.00", "-0.00"},
		{".5", "", "0.5", "#.0"},
		{" 1,402.14 ", "", "1402.14", "#,##0.00"},
		{"1,200", spec.DecimalPoint, "1200", "#,##0"},
		{"1.200", spec.DecimalComma, "1200", "[$-407]#,##0"},
		{"1.200", spec.DecimalPoint, "1.200", "0.000"},
		{"1.200,50 €", "", "1200.50", `[$-407]#,##0.00" €"`},
		{"1 200,5", "", "1200.5", "[$-40C]#,##0.0"},
		{"1,20,000", "", "120000", "[$-4009]#,##0"},
		{"-$5.00", "", "-5.00", `"$"0.00`},
		{"($5.00)", "", "-5.00", `"$"0.00;"($"0.00)`},
		{"12.50-", "", "-12.50", "0.00;0.00-"},
		{"12,-", "", "12", `0",-"`},
		{"1.5e-05", "", "0.000015", "0.0e+00"},
	} {
		var typed Typed
		verdict := typed.ReadAmount([]byte(c.text), c.mark)
		if verdict < Fits || string(typed.Number) != c.number || string(typed.Code) != c.code {
			t.Errorf("%q is %s under %s (verdict %d), want %s under %s", c.text, typed.Number, typed.Code, verdict, c.number, c.code)
		}
	}
}

func TestWhatIsNoPlainAmount(t *testing.T) {
	for want, texts := range map[Verdict][]string{
		Refused:    {"", "-", "007", "00.5", "+1", "+49 301 234", "1E5", "12E3", "1234567890123456", "７", "1.2.3", "NaN", "0 123"},
		TooPrecise: {"0.30000000000000004", "1,234,567,890.1234567"},
		Unsettled:  {"1,200", "1.200", "$1,200"},
		Doubtful:   {"12-", "612 345 678", "192.168.100.200", "1E-5"},
	} {
		for _, text := range texts {
			if got := new(Typed).ReadAmount([]byte(text), ""); got != want {
				t.Errorf("%q has the verdict %d, want %d", text, got, want)
			}
		}
	}
}

func TestDatesKeepTheirLooks(t *testing.T) {
	for _, c := range []struct{ text, number, code string }{
		{"2025-01-31", "45688", "yyyy-mm-dd"},
		{"31.01.2025", "45688", `dd\.mm\.yyyy`},
		{"1/31/25 6:00 PM", "45688.75", `m\/dd\/yy h:mm AM/PM`},
		{"1/31/25 12:00 am", "45688", `m\/dd\/yy hh:mm AM/PM`},
		{"02/01/2025", "45689", `mm\/dd\/yyyy`},
		{"3 Feb 2025 12:00", "45691.5", "[$-409]d mmm yyyy hh:mm"},
		{"Friday, January 31st, 2025", "45688", `[$-409]dddd", "mmmm dd", "yyyy`},
		{"2025年1月31日", "45688", `yyyy"年"m"月"dd"日"`},
		{"2025-01-31T06:00:00.000+01:00", "45688.25", `yyyy-mm-dd"T"hh:mm:ss.000"+01:00"`},
	} {
		var typed Typed
		verdict := typed.ReadDate([]byte(c.text), spec.MonthFirst)
		if verdict != Fits || string(typed.Number) != c.number || string(typed.Code) != c.code {
			t.Errorf("%q is %s under %s (verdict %d), want %s under %s", c.text, typed.Number, typed.Code, verdict, c.number, c.code)
		}
	}
	for text, want := range map[string]Verdict{"02/01/2025": Unsettled, "1899-12-31": Refused, "2025-01-31 13:05:09.0001": TooPrecise} {
		if got := new(Typed).ReadDate([]byte(text), ""); got != want {
			t.Errorf("%q has the verdict %d, want %d", text, got, want)
		}
	}
}

func TestShowingNumbers(t *testing.T) {
	const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
	for _, c := range []struct{ code, number, want string }{
		{"#,##0.00", "11290.19", "11,290.19"},
		{"#,##0", "-1234567.5", "-1,234,568"},
		{"0.0%", "0.125", "12.5%"},
		{"0.0#", "2", "2.0"},
		{`#,##0.00\ [$€-407]`, "5", "5.00 €"},
		{`"R"\ 0`, "5", "R 5"},
		{`General" m"`, "-2.5", "-2.5 m"},
		{accounting, "1200", "$1,200.00"},
		{accounting, "-12", "$(12.00)"},
		{accounting, "0", "$-"},
		{"0.00;[Red]0.00", "-3", "-3.00"},
		{";;;", "3", "3"},
		{"0.00E+00", "1500", "1500"},
		{"# ?/?", "1.5", "1.5"},
		{`#,##0,"k"`, "1500", "1500"},
		{`[>=100]0"+";0.0`, "5", "5"},
	} {
		if got := Parse(c.code).Number(c.number); got != c.want {
			t.Errorf("%s under %s shows as %q, want %q", c.number, c.code, got, c.want)
		}
	}
}

func TestShowingMoments(t *testing.T) {
	for _, c := range []struct{ code, text, want string }{
		{"DD.MM.YYYY", "2025-01-31", "31.01.2025"},
		{`dd\/mm\/yy;@`, "2025-01-31 13:05:09", "31/01/25"},
		{"m/d/yyyy h:mm AM/PM", "2025-01-31 00:05:09", "1/31/2025 12:05 AM"},
		{`[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`, "2025-01-31", "Friday, January 31, 2025"},
		{"[h]:mm", "36:05:00", "36:05"},
		{"mm:ss.0", "00:05:09.250", "05:09.2"},
		{"[h]:mm", "-01:30:00", "-01:30:00"},
		{"yyyy-mm-dd", "12:00:00", "12:00:00"},
		{`ggge"年"m"月"`, "2025-01-31", "2025-01-31"},
	} {
		if got := Parse(c.code).Moment(c.text); got != c.want {
			t.Errorf("%s under %s shows as %q, want %q", c.text, c.code, got, c.want)
		}
	}
}

// Codes come from workbooks and texts from cells, so neither may cause a panic.
func FuzzTypedAndShown(f *testing.F) {
	for _, text := range []string{"1,402.14", "($5.00)", "12.5%", "3 Feb 2025 14:05", `[$€-407]#,##0.00;[Red]\-0`, "[h]:mm:ss.00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Parse(text).Number("-1234.5")
		Parse(text).Moment("2025-01-31 13:05:09")
		var typed Typed
		typed.ReadDate([]byte(text), spec.DayFirst)
		if typed.ReadAmount([]byte(text), spec.DecimalPoint).HasNumber() && len(typed.Number) == 0 {
			t.Errorf("%q has no number", text)
		}
	})
}
