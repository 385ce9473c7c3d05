package engine

import (
	"slices"
	"strings"

	"mrjoin/joincore/human"
)

// wholeWithheld stands for a warning whose own words cannot be told from its cells.
const wholeWithheld = "One warning is not given here, as it may quote a column that was left out."

// ownPhrases are what warnings say between two quotes. One that begins another comes after it.
var ownPhrases = []string{
	" is not", " is below", " is above", " is at most", " is at least", " is no", " is", " contains", " blank", " and",
	", for holding other text than", ", such as", ", so the whole column",
	" amounts", " amount", " instants", " date", " times", " time", " addresses", " IP address",
}

// withoutCells withholds all that a sentence quotes but some names, as it does not say where a cell came from.
// A cell may hold quotes itself, so nothing but known phrases may stand between the first doubtful quote and the last.
func withoutCells(sentence string, names map[string]bool) string {
	first, last := doubtfulQuotes(sentence, names)
	if first < 0 {
		return sentence
	}
	if first == last {
		return wholeWithheld
	}
	// Quoted texts and the words between them take turns.
	parts := strings.Split(sentence[first+1:last], `"`)
	if len(parts)%2 == 0 {
		return wholeWithheld
	}
	for i, part := range parts {
		isQuoted := i%2 == 0
		switch {
		case isQuoted && names[part]:
			parts[i] = `"` + part + `"`
		case isQuoted:
			parts[i] = human.Quote(withheld)
		case !isOwnWording(part):
			return wholeWithheld
		}
	}
	return sentence[:first] + strings.Join(parts, "") + sentence[last+1:]
}

// doubtfulQuotes finds the first and the last quotation mark that is not around one of the names. Both may be -1.
func doubtfulQuotes(sentence string, names map[string]bool) (first, last int) {
	first, last = -1, -1
	for at := 0; at < len(sentence); at++ {
		if sentence[at] != '"' {
			continue
		}
		if name, _, isClosed := strings.Cut(sentence[at+1:], `"`); isClosed && names[name] && name != "" {
			at += len(name) + 1
			continue
		}
		if first < 0 {
			first = at
		}
		last = at
	}
	return first, last
}

func isOwnWording(text string) bool {
	for text != " " && text != ", " {
		at := slices.IndexFunc(ownPhrases, func(phrase string) bool { return strings.HasPrefix(text, phrase) })
		if at < 0 {
			return false
		}
		text = text[len(ownPhrases[at]):]
	}
	return true
}
