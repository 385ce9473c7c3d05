package review

import (
	"slices"
	"unicode"

	"mrjoin/joincore/human"
)

// mostLetters bounds the square table in which two words are compared.
const mostLetters = 160

// Stretch is part of a text.
type Stretch struct {
	Text string
	// Differs says that the other text lacks these letters.
	Differs bool
}

type word struct {
	start    int
	letters  []rune
	isPaired bool
}

// Difference cuts a text into what another has too and what it lacks. The order of words, letter case and punctuation do not count.
func Difference(text, other string) (stretches []Stretch) {
	letters := []rune(human.Clip(text, mostLetters))
	own, others := wordsOf(letters), wordsOf([]rune(human.Clip(other, mostLetters)))
	differs := make([]bool, len(letters))
	for _, w := range own {
		if same := slices.IndexFunc(others, func(o *word) bool { return !o.isPaired && slices.Equal(o.letters, w.letters) }); same >= 0 {
			w.isPaired, others[same].isPaired = true, true
		}
	}
	for _, w := range own {
		if !w.isPaired {
			copy(differs[w.start:], lackedByNearest(w.letters, others))
		}
	}
	for start, end := 0, 1; start < len(letters); end++ {
		if end == len(letters) || differs[end] != differs[start] {
			stretches, start = append(stretches, Stretch{string(letters[start:end]), differs[start]}), end
		}
	}
	return stretches
}

func wordsOf(letters []rune) (words []*word) {
	var open *word
	for at, letter := range letters {
		if !unicode.In(letter, unicode.L, unicode.N, unicode.M) {
			open = nil
			continue
		}
		if open == nil {
			open = &word{start: at}
			words = append(words, open)
		}
		open.letters = append(open.letters, unicode.ToLower(letter))
	}
	return words
}

// lackedByNearest marks a whole word unless another shares most of it, as chance letters in common would only confuse.
func lackedByNearest(letters []rune, others []*word) []bool {
	best, most := slices.Repeat([]bool{true}, len(letters)), 0
	for _, other := range others {
		if other.isPaired {
			continue
		}
		lacked, shared := lackedBy(letters, other.letters)
		size := max(len(letters), len(other.letters))
		if letters[0] == other.letters[0] {
			size = min(len(letters), len(other.letters)) // One may be short for the other.
		}
		if shared > most && 5*shared >= 3*size {
			best, most = lacked, shared
		}
	}
	return best
}

// lackedBy marks the letters of a that are not in its longest common subsequence with b, and counts those that are.
func lackedBy(a, b []rune) (lacked []bool, shared int) {
	width := len(b) + 1
	common := make([]int, (len(a)+1)*width)
	for i := range slices.Backward(a) {
		for j := range slices.Backward(b) {
			at := i*width + j
			common[at] = max(common[at+1], common[at+width])
			if a[i] == b[j] {
				common[at] = common[at+width+1] + 1
			}
		}
	}
	lacked = slices.Repeat([]bool{true}, len(a))
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			lacked[i], i, j = false, i+1, j+1
		case common[at+width] >= common[at+1]:
			i++
		default:
			j++
		}
	}
	return lacked, common[0]
}
