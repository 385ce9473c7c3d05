package similar

import (
	"bytes"
	"slices"
)

// A code is a run of letters and digits such as a model number, which one table writes "TH-42PZ85U" and another "TH42PZ85U".
const (
	shortestCode, shortestDigitCode = 4, 5
	longestCode, mostCodes          = 24, 8
)

// codes are those of one key. They can be loaded again and again.
type codes struct {
	// text is the key's ASCII letters and digits in lower case, and nothing between them.
	text []byte
	list [][]byte
	// hasMixed says that some code has both letters and digits, and hasDigit that the key has one at all.
	hasMixed, hasDigit bool
}

// load passes over a cell that is only a number, as that is compared with its own column.
func (c *codes) load(key Key) {
	c.text = c.text[:0]
	c.list = c.list[:0]
	c.hasMixed = false
	c.hasDigit = false
	for _, cell := range key[:min(len(key), maxColumns)] {
		c.addCell(cell[:min(len(cell), maxCellBytes)])
	}
}

func (c *codes) addCell(cell string) {
	start, digits, runs := len(c.text), 0, 0
	for i := 0; i <= len(cell); i++ {
		b := byte(' ')
		if i < len(cell) {
			b = cell[i]
		}
		switch {
		case b >= '0' && b <= '9':
			c.text = append(c.text, b)
			digits++
			c.hasDigit = true
		case b|0x20 >= 'a' && b|0x20 <= 'z':
			c.text = append(c.text, b|0x20)
		case b != '-' && b != '.' && b != '/' && b != '_':
			run := c.text[start:]
			isAlone := runs == 0 && i == len(cell)
			if isCode(len(run), digits, isAlone) && len(c.list) < mostCodes {
				c.list = append(c.list, run)
				c.hasMixed = c.hasMixed || digits < len(run)
			}
			runs += oneIf(len(run) > 0)
			start = len(c.text)
			digits = 0
		}
	}
}

func isCode(size, digits int, isAlone bool) bool {
	if digits == size {
		return !isAlone && size >= shortestDigitCode && size <= longestCode
	}
	return digits > 0 && size >= shortestCode && size <= longestCode
}

func codeFeature(code []byte) uint32 {
	h := uint32(codeSalt)
	for _, b := range code {
		h = (h ^ uint32(b)) * 0x9e3779b1
	}
	return mix(h)
}

// addTo gives a set each code and its triples, which run across what would otherwise be several words.
func (c *codes) addTo(s *featureSet) {
	for _, code := range c.list {
		s.add(codeFeature(code))
		for i := 2; i < len(code); i++ {
			s.add(triple(uint32(code[i-2]), uint32(code[i-1]), uint32(code[i])))
		}
	}
}

func (c *codes) holds(code []byte) bool { return bytes.Contains(c.text, code) }

// stemOf is a code up to its last digit. The letters after that tell the versions of one model apart.
func stemOf(code []byte) []byte { return code[:bytes.LastIndexAny(code, "0123456789")+1] }

// areVersions is true of keys with codes such as 435 and 435XL, or 3971DN and 3971DW.
// It is false if the other has a code besides, as that may be the one that names it.
func (c *codes) areVersions(other *codes) (differ bool) {
	for _, code := range other.list {
		at := slices.IndexFunc(c.list, func(own []byte) bool { return endAlike(stemOf(own), stemOf(code)) })
		switch {
		case at >= 0:
			differ = differ || !c.holds(code) || !other.holds(c.list[at])
		case !c.holds(code):
			return false
		}
	}
	return differ
}

// endAlike allows for a space that has cut one code's first letters off.
func endAlike(one, other []byte) bool {
	return min(len(one), len(other)) >= shortestCode && (bytes.HasSuffix(one, other) || bytes.HasSuffix(other, one))
}

// areNeighbours is true of keys that are as long as each other and not the same, but for case, spaces and punctuation.
func (c *codes) areNeighbours(other *codes) bool {
	return len(c.text) == len(other.text) && !bytes.Equal(c.text, other.text)
}
