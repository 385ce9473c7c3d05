//go:build cluster

package cluster

import (
	"fmt"
	"strings"
)

// table has a row number in its first column, n, and a maker for each of the others.
func (g generator) table(header string, rows int, columns ...func() string) string {
	var text strings.Builder
	text.WriteString("n," + header + "\n")
	for row := range rows {
		fmt.Fprint(&text, row)
		for _, column := range columns {
			text.WriteString("," + g.cell(quote(column())))
		}
		text.WriteString("\n")
	}
	return text.String()
}

func (g generator) oneOf(choices ...string) func() string {
	return func() string { return g.pick(choices...) }
}

// amount spells few values in many ways, all of which can be read. mark is the decimal one.
func (g generator) amount(mark string) func() string {
	thousands := map[string]string{".": ",", ",": "."}[mark]
	return func() string {
		number := g.pick(fmt.Sprint(g.IntN(40)), fmt.Sprint(g.IntN(40)), "007", "１２", "1"+g.pick(thousands, " ", "'", "\u202f", "")+"200", "0")
		number += g.pick("", "", mark+"5", mark+"50", mark+"250", mark+"0")
		return fmt.Sprintf(g.pick("%s", "%s", "%s", "-%s", "(%s)", "%s-", "$%s", "%s USD", "−US$ %s", " +%s ", "%.0s", "%s DR"), number)
	}
}

// nearAmount is often a little short of one.
func (g generator) nearAmount() string {
	affix := g.oneOf("", "", "", "", "", "", "", "", "", "-", "(", ")", "+", " ", "$", "USD", "US$", "¢", "x", "%", "％", "\t")
	return affix() + affix() + g.pick("", "1", "12", "0", "1,20", "120", "1200") + g.pick("", "", ",000", ".000", " 000", "’000") +
		g.pick("", "", "", ".", ",", ".5", ",5", ",-", ".000", ",000", "e3", ".5E-1") + affix() + affix() +
		g.pick("", "", "", "", "", "", "DR", " dr.", " Cr", "S", " H", " s")
}

// instant spells some days of March 2025 in many ways, all of which can be read. Numeric dates have the day first.
func (g generator) instant() string {
	day := 1 + g.IntN(20)
	return g.pick("", fmt.Sprintf(g.pick("2025-03-%02d", "2025-03-%02d", "%d.3.2025", "%02d/03/25", "March %d, 2025"), day)+
		g.pick("", "", "", " 00:00", "T12:00:00Z", " 12:00 PM", " 23:59:59.999999999", " 14:00+02:00", " 6:30:00.5", "T23:30:00-0100"),
		fmt.Sprintf("2025-03-%02d", day), fmt.Sprintf("2025-03-%02d 12:00:00", day))
}

// nearInstant is often a little short of one.
func (g generator) nearInstant() string {
	return g.pick("2025-03-01", "1.3.2025", "28.2.25", "2025-02-29", "0000-01-01") + g.pick(" ", "T", ", ", "") +
		g.pick("", "0:00", "12:00", "13:00", "01:00:00", "24:00", "1:00:60", "01:00:00.0", "01:00:00.0000000001", "23:00") +
		g.pick("", "", "", " am", "P.M.", "\u202fPM") + g.pick("", "", "Z", " UTC", " GMT+1", "+1", "+01", "+0100", "-01:00", "+01:", "+0000 UTC", "+15:00", " EST", " GMT+130")
}

func (g generator) looseKey() string {
	return g.pick("", "", `="`, " ", "(", "\u200b") + g.pick("Łódź", "Lodz", "LODZ", "Ａb", "ab", "d’Ivoire", "dʼIvoire", "d Ivoire", "कि", "क", "が", "か", "½", "12",
		"٤٢", "42", "0042", "4-2", "+49 30 42", "¨a", "1\u0301", "a\ufe0f\u0301", "N/A", "n.a.", "", "ß") + g.pick("", "", `"`, ".", "\u00ad")
}
