//go:build cluster

package cluster

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// generator makes the same tables for the same seed.
type generator struct {
	*rand.Rand
	// breaks allows line breaks within cells, which make a job read the careful way.
	breaks bool
}

func newGenerator(seed uint64) generator { return generator{Rand: rand.New(rand.NewPCG(seed, 0))} }

func (g generator) withBreaks() generator { return generator{g.Rand, true} }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) cell(text string) string {
	if g.breaks {
		return text
	}
	return strings.NewReplacer("\r", "\v", "\n", "\f").Replace(text)
}

func quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

func (g generator) textKey() string {
	space := func() string {
		return g.pick("", "", "", "", " ", "\t", "\u00a0", "\u3000", "\u0085", "\u200b", "\x1f")
	}
	return space() + g.pick("", "", "a", "A", "é", "e\u0301", "É", "Straße", "STRASSE", "ﬁn", "FIN", "ΟΔΟΣ", "οδος", "οδοσ", "İ", "i\u0307", "ı", "I",
		"ᾳ\u0301", "ᾴ", "ΆΙ", "a b", "a  b", "A\u2003\nb", "한", "\u1112\u1161\u11ab", "K", "\u212a", "北京", "😀", "null", "a\x00", "7", "007",
		fmt.Sprint("k", g.IntN(200)), fmt.Sprint("K", g.IntN(200))) + space()
}

func (g generator) numberKey() string {
	return g.pick("", "", "", "-", "+", "−", " ", "--") + g.pick("", "0", "7", "007", "７", "70", "٧", "1_0", "9007199254740992", "9007199254740993",
		strings.Repeat("9", 50), "NaN") + g.pick("", "", ".", ".0", ".70", "．7", ",0") +
		g.pick("", "", "", "e0", "E1", "e-1", "e+01", "ｅ1", "e", "e400", "e0000000001", "e1000000000")
}

// dateKey writes numeric dates in the given order, among other spellings and near misses.
func (g generator) dateKey(dayFirst bool) func() string {
	return func() string {
		day, month := g.pick("1", "02", "2", "9", "13", "29", "31", "0"), g.pick("1", "2", "02", "9")
		year, name := g.pick("2024", "2025", "25", "69", "1969", "0000", "025"), g.pick("Jan", "FEBRUARY", "feb", "Sept", "sep", "Febr")
		name = g.pick(name, name, "janv.", "FÉVRIER", "fe\u0301v", "de enero de", "jui", "Jänner", "settembre", "mar")
		first, second, gap := month, day, g.pick("/", ".", "-", " ")
		if dayFirst {
			first, second = day, month
		}
		return g.pick("", "", "", " ", "Mon, ", "friday ", "x", "Mi. ", "terça-feira, ") +
			g.pick(first+gap+second+gap+year, "2025"+gap+month+gap+day, "2024年"+month+"月"+day+"日",
				day+g.pick("", "st", "TH", "er", "º")+gap+name+gap+year, name+" "+day+", "+year, day+name+year, "2025 "+name+" "+day) +
			g.pick("", "", "", "", ".", ". 9:30", ".T9:30", "T13:05:09Z", ", 1:05\u202fPM", " 1:5", " 10:00 utc", " noon")
	}
}

// rawCell is a cell as it stands in a file.
func (g generator) rawCell() string {
	return g.pick("", "plain", " padded ", `back\slash\`, `"\"`, `"\"""`, `5" disk`, `"Big" Jo`, `"a,b" c`, `"a,b"`, `""`, `""""`, `" "`,
		"\"x\ny\"", "\"x\r\ny\"", "\"x\ry\"", "\"\n\n1,2,3\n\"", "#note", "null", `\N`, "\x00", "\ufeff", "\u2028", "\t", "=1+1", "ਊĊ😀")
}

// messy has every oddity that mrjoin reads, around two key columns that are quoted.
func (g generator) messy(header string, rows int, key func() string) string {
	var text strings.Builder
	text.WriteString(header)
	for row := range rows {
		text.WriteString(g.pick("\n", "\r\n", "\r", "\n\n", "\n  \n", "\n,,,\r\n"))
		fmt.Fprintf(&text, "%s,%s,%d", g.cell(quote(key())), quote(g.pick("", "x", "X", " x", "y")), row)
		text.WriteString(g.cell(g.pick("", ","+g.rawCell(), ","+g.rawCell(), ","+g.rawCell()+", ,")))
	}
	return text.String()
}

func (g generator) pair(rows int, leftKey, rightKey func() string) files {
	return files{"left": "\ufeff" + g.messy("id,part,n,note", rows, leftKey), "right": g.messy("ID,part,n,note", rows, rightKey)}
}

func encoded(encoding, text string) string {
	return must(must(htmlindex.Get(encoding)).NewEncoder().String(text))
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(text))
	return must(&packed, cmp.Or(err, w.Close())).String()
}
