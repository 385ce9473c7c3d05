package tidy

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/scan"
)

// strength says how clearly a cell names a total.
type strength int

const (
	noLabel strength = iota
	// partLabel has other words too. It may be "North Total" as well as "Total Wine".
	partLabel
	bareLabel
)

// totalWords are in lower case. Any of qualifiers may stand beside one.
var (
	totalWords = setOf("total totals subtotal subtotals sub-total grandtotal sum result totaux sous-total somme " +
		"summe gesamt gesamtsumme gesamtbetrag gesamtergebnis ergebnis zwischensumme endsumme insgesamt teilergebnis " +
		"totale subtotale totali suma totales soma totaal subtotaal eindtotaal summa totalt totalsumma delsumma ialt yhteensä " +
		"razem ogółem celkem součet spolu összesen toplam σύνολο итого итог всего разом jumlah المجموع सकल " +
		"合计 总计 小计 汇总 合計 総計 總計 小計 集計 計 합계 소계 총계 총합계 요약")
	qualifiers = setOf("grand sub overall report general général générale generale geral complessivo genel общий celkový all of for")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// labelOf finds the first cell of a row that names a total.
func labelOf(row *scan.Record) (column int, found strength) {
	for column, cell := range row.Cells {
		if found := strengthOf(cell); found != noLabel {
			return column, found
		}
	}
	return 0, noLabel
}

// strengthOf looks at a cell's first and last word. It runs on every cell of a report, so it allocates nothing.
func strengthOf(cell []byte) strength {
	const longestLabel = 120
	if len(cell) == 0 || len(cell) > longestLabel || cell[0] <= '9' && cell[len(cell)-1] <= '9' && !bytes.ContainsFunc(cell, unicode.IsLetter) {
		return noLabel
	}
	text := bytes.TrimFunc(cell, isNoLetter)
	if len(text) == 0 {
		return noLabel
	}
	first, rest, _ := bytes.Cut(text, []byte(" "))
	last := text[bytes.LastIndexByte(text, ' ')+1:]
	if !isIn(totalWords, first) && (len(rest) == 0 || !isIn(totalWords, last)) {
		return noLabel
	}
	for word := range bytes.FieldsSeq(cell) {
		if !isIn(totalWords, word) && !isIn(qualifiers, word) && bytes.ContainsFunc(word, isLetterOrDigit) {
			return partLabel
		}
	}
	return bareLabel
}

func isNoLetter(r rune) bool { return !isLetterOrDigit(r) }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isIn ignores a word's letter case, and the marks around it.
func isIn(set map[string]bool, word []byte) bool {
	var room [32]byte
	word = bytes.TrimFunc(word, isNoLetter)
	if len(word) > len(room)-utf8.UTFMax || len(word) == 0 || word[0] <= '9' {
		return false
	}
	lower := room[:0]
	for _, r := range string(word) {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	return set[string(lower)]
}

// NamesTotal reports whether a label has a word for one.
func NamesTotal(label string) bool { return strengthOf([]byte(label)) != noLabel }
