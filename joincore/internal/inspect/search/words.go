package search

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Words looks for each word of a text, in any order and letter case, and whatever its accents. It is not safe for concurrent use.
type Words struct {
	normalizer *keys.Normalizer
	sought     [][]byte
	folded     []byte
}

// NewWords cuts a text at its spaces.
func NewWords(text string) *Words {
	normalizer := keys.NewNormalizer([]spec.Rule{spec.IgnoreCase, spec.IgnoreAccents})
	return &Words{normalizer: normalizer, sought: bytes.Fields(normalizer.Append(nil, []byte(text)))}
}

// AreIn reports whether each word is part of one of the cells.
func (w *Words) AreIn(cells []string) bool {
	if len(w.sought) == 0 {
		return true
	}
	w.folded = w.folded[:0]
	for _, cell := range cells {
		w.folded = append(w.normalizer.Append(w.folded, []byte(cell)), ' ')
	}
	return !slices.ContainsFunc(w.sought, func(word []byte) bool { return !bytes.Contains(w.folded, word) })
}
