package review

import (
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Quote names a key in a sentence.
func Quote(cells []string) string { return human.Quote(strings.Join(cells, " ")) }

// InWords says what a verdict holds.
func InWords(verdict spec.Verdict) string {
	if verdict.Yes {
		return Quote(verdict.Left) + " is " + Quote(verdict.Right)
	}
	return Quote(verdict.Left) + " is not " + Quote(verdict.Right)
}
