package keys

import (
	"bytes"

	"mrjoin/joincore/internal/text/value"
)

// Traits sum up how a set of keys is spelled. They tell, without another look
// at the keys, which rules could make two of them equal.
type Traits uint16

// The traits. A set has each that any of its keys has.
const (
	Digit Traits = 1 << iota
	Lower
	Upper
	Space
	// OddSpace is two spaces in a row or a control character, and Wide any byte beyond ASCII.
	OddSpace
	Wide
	// Mark is punctuation, and Seam stands between the parts of a key.
	Mark
	Seam
	LeadingZero
	Placeholder
	// Number, Date and the two after them come from Normalizer.Traits only.
	Number
	Date
	// OddDate is one that is not spelled 2025-01-31, and TimedDate one with a time other than midnight.
	OddDate
	TimedDate
)

// Has reports whether t has any of the others.
func (t Traits) Has(others Traits) bool { return t&others != 0 }

var byteTraits = func() (traits [256]Traits) {
	for c := range traits {
		switch {
		case c >= '0' && c <= '9':
			traits[c] = Digit
		case c >= 'a' && c <= 'z':
			traits[c] = Lower
		case c >= 'A' && c <= 'Z':
			traits[c] = Upper
		case c >= 0x80:
			traits[c] = Wide
		case c == ' ':
			traits[c] = Space
		case c == partSeparator:
			traits[c] = Seam
		case c < ' ':
			traits[c] = Space | OddSpace
		default:
			traits[c] = Mark
		}
	}
	return traits
}()

// TraitsOf returns the traits of the keys that lie in buf, short of those that need a parse.
func TraitsOf(buf []byte, spans []Span) Traits {
	var all Traits
	for _, span := range spans {
		key := buf[span.Start:span.End]
		var traits Traits
		for _, c := range key {
			traits |= byteTraits[c]
		}
		if traits.Has(Space) && !all.Has(OddSpace) && bytes.Contains(key, []byte("  ")) {
			traits |= OddSpace
		}
		if len(key) > 1 && key[0] == '0' {
			traits |= LeadingZero
		}
		// Placeholders are short and, but for Excel's errors, without digits;
		// a key of several parts may hold one anywhere.
		mayHoldOne := !traits.Has(Digit) && len(key) <= longestPlaceholder || traits.Has(Seam) || traits.Has(Mark) && key[0] == '#'
		if mayHoldOne && HoldsPlaceholder(key) {
			traits |= Placeholder
		}
		all |= traits
	}
	return all
}

// Traits returns all the traits of one key.
func (n *Normalizer) Traits(key []byte) Traits {
	traits := TraitsOf(key, []Span{{End: uint32(len(key))}})
	if !traits.Has(Digit | Wide) {
		return traits
	}
	for part := range bytes.SplitSeq(key, []byte{partSeparator}) {
		var spelling [64]byte
		part = bytes.TrimSpace(part)
		if _, ok := n.appendNumber(spelling[:0], part); ok {
			traits |= Number
		} else if day, ok := parseDay(part, &value.Notation{}); ok {
			traits |= day.traits(part)
		}
	}
	return traits
}

// placeholders are what programs and people write where there is no value.
var placeholders = map[string]bool{
	"null": true, "(null)": true, "<null>": true, "nil": true, "none": true, "(none)": true, `\n`: true, "undefined": true,
	"na": true, "n/a": true, "n.a.": true, "<na>": true, "nan": true, "nat": true, "not available": true,
	"unknown": true, "missing": true, "(blank)": true, "(empty)": true, "tbd": true,
	"#n/a": true, "#na": true, "#value!": true, "#ref!": true, "#div/0!": true, "#null!": true,
	"#name?": true, "#num!": true, "#spill!": true, "#calc!": true, "#getting_data": true, "#field!": true, "#blocked!": true,
	"#connect!": true, "#busy!": true, "#unknown!": true, "#external!": true, "#python!": true, "#timeout!": true, "#error!": true,
	"#nv": true, "#wert!": true, "#bezug!": true, "#zahl!": true, "#valeur!": true, "#nom?": true, "#nombre!": true, "#n/d": true,
	"-": true, "--": true, "---": true, "–": true, "—": true, "?": true, "??": true, ".": true,
}

const longestPlaceholder = len("not available")

const caseBit = 'a' - 'A'

// placeholderSizes has, for a first byte with its caseBit set, a bit for each length that occurs. It spares most keys the search.
var placeholderSizes = func() (sizes [256]uint16) {
	for text := range placeholders {
		sizes[text[0]|caseBit] |= 1 << len(text)
	}
	return sizes
}()

// HoldsPlaceholder reports whether a part of a key is a word for no value, such as NULL.
func HoldsPlaceholder(key []byte) bool { return PlaceholderIn(key) != nil }

// isSurePlaceholder reports whether a cell is such a word, and no given name as Nan and Nat are.
func isSurePlaceholder(cell []byte) bool {
	cell = bytes.TrimSpace(cell)
	switch string(cell) {
	case "Na", "na", "Nan", "nan", "NAN", "Nat", "nat", "NAT", "Nil", "nil", "NIL":
		return false
	}
	return len(PlaceholderIn(cell)) == len(cell)
}

// PlaceholderIn returns the first such part, or nil.
func PlaceholderIn(key []byte) []byte {
	for part := range bytes.SplitSeq(key, []byte{partSeparator}) {
		if len(part) > longestPlaceholder || len(part) == 0 || placeholderSizes[part[0]|caseBit]>>len(part)&1 == 0 {
			continue
		}
		var lower [longestPlaceholder]byte
		for i, c := range part {
			lower[i] = c
			if c-'A' < 26 {
				lower[i] += 'a' - 'A'
			}
		}
		if placeholders[string(lower[:len(part)])] {
			return part
		}
	}
	return nil
}
