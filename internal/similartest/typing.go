package similartest

import (
	"slices"
	"strings"
	"unicode"
)

var unaccenter = strings.NewReplacer("é", "e", "è", "e", "ë", "e", "ö", "o", "ü", "ue", "í", "i", "ó", "o", "á", "a", "ş", "s", "ı", "i")

// typo drops, doubles, changes or swaps one letter.
func (d dice) typo(text string) string {
	letters := []rune(text)
	if len(letters) < 4 {
		return text
	}
	for range 10 {
		at := d.IntN(len(letters))
		if !unicode.IsLetter(letters[at]) {
			continue
		}
		switch slip := d.IntN(4); {
		case slip == 0:
			letters = slices.Delete(letters, at, at+1)
		case slip == 1:
			letters = slices.Insert(letters, at, letters[at])
		case slip == 2 && at+1 < len(letters):
			letters[at], letters[at+1] = letters[at+1], letters[at]
		default:
			letters[at] = 'a' + d.Int32N(26)
		}
		break
	}
	return string(letters)
}

// wrongDigit changes one digit.
func (d dice) wrongDigit(text string) string {
	characters := []byte(text)
	for _, at := range d.Perm(len(characters)) {
		if c := characters[at]; c >= '0' && c <= '9' {
			characters[at] = '0' + (c-'0'+1+byte(d.IntN(9)))%10
			break
		}
	}
	return string(characters)
}

func (d dice) shorten(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		if short := shortForms[word]; short != "" && d.chance(0.7) {
			words[i] = short
		}
	}
	return strings.Join(words, " ")
}

// restyle changes what leaves the letters as they are.
func (d dice) restyle(text string) string {
	if d.chance(0.5) {
		text = unaccenter.Replace(text)
	}
	switch d.IntN(8) {
	case 0:
		return strings.ToUpper(text)
	case 1:
		return strings.ToLower(text)
	}
	return text
}

func (d dice) retypePersonName(name string) string {
	words := strings.Fields(name)
	last := len(words) - 1
	switch slip := d.IntN(10); {
	case slip == 0:
		words[0] = string([]rune(words[0])[:1]) + "."
	case slip == 1 && last > 1:
		words = slices.Delete(words, 1, 2)
	case slip == 2 && last > 1:
		words[1] = string([]rune(words[1])[:1])
	case slip == 3:
		words = slices.Insert(words, 0, d.pick(list("Dr Mr Ms Prof. Rev Sir")))
	}
	last = len(words) - 1
	if d.chance(0.25) {
		words = append([]string{words[last] + ","}, words[:last]...)
	}
	return strings.Join(words, " ")
}
