package value

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// dateWord is what a word in a date stands for. A month is its number.
type dateWord int

const (
	// filler is the "de" of "3 de enero de 2025".
	filler dateWord = iota - 2
	weekday
	noWord
	january
)

// The names are in English, German, French, Spanish, Italian, Dutch and Portuguese, without their accents.
var (
	MonthNames = [12]string{
		"january januar janner janvier enero gennaio januari janeiro",
		"february februar fevrier febrero febbraio februari fevereiro",
		"march marz maerz mrz mars marzo maart mrt marco",
		"april avril abril aprile",
		"may mai mayo maggio mei maio",
		"june juni juin junio giugno junho",
		"july juli juillet julio luglio julho",
		"august aout agosto augustus",
		"september septembre septiembre setiembre settembre setembro",
		"october oktober octobre octubre ottobre outubro",
		"november novembre noviembre novembro",
		"december dezember decembre diciembre dicembre dezembro",
	}
	WeekdayNames = []string{
		"monday tuesday wednesday thursday friday saturday sunday",
		"montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so",
		"lundi mardi mercredi jeudi vendredi samedi dimanche",
		"lunes martes miercoles jueves viernes sabado domingo",
		"lunedi martedi mercoledi giovedi venerdi sabato domenica",
		"maandag dinsdag woensdag donderdag vrijdag zaterdag zondag ma wo vr za zo",
		"segunda terca quarta quinta sexta feira",
	}
)

// dateWords has each name, and its first three and four letters unless two months share those.
var dateWords = func() map[string]dateWord {
	words := map[string]dateWord{"de": filler, "del": filler}
	shortForms := func(name string) []string { return []string{name, name[:min(len(name), 3)], name[:min(len(name), 4)]} }
	for name := range strings.FieldsSeq(strings.Join(WeekdayNames, " ")) {
		for _, form := range shortForms(name) {
			words[form] = weekday
		}
	}
	for i, names := range MonthNames {
		for name := range strings.FieldsSeq(names) {
			for _, form := range shortForms(name) {
				words[form] = january + dateWord(i)
			}
		}
	}
	delete(words, "jui") // It starts both juin and juillet.
	return words
}()

// cutDateWord reads the word that text starts with, in any letter case and with or without its accents.
func cutDateWord(text []byte) (word dateWord, rest []byte) {
	name := make([]byte, 0, len("septiembre")+1)
	for len(text) > 0 && len(name) < cap(name) {
		r, size := utf8.DecodeRune(text)
		if letter := bareLetter(r); letter != 0 {
			name = append(name, letter)
		} else if r < utf8.RuneSelf || !unicode.Is(unicode.Mn, r) {
			break
		}
		text = text[size:]
	}
	return dateWords[string(name)], text
}

// bareLetter returns a letter of those names in lower case and without its accent, or 0.
func bareLetter(r rune) byte {
	switch r = unicode.ToLower(r); r {
	case 'ä', 'á':
		return 'a'
	case 'é':
		return 'e'
	case 'ì':
		return 'i'
	case 'û':
		return 'u'
	case 'ç':
		return 'c'
	}
	if r < 'a' || r > 'z' {
		return 0
	}
	return byte(r)
}
