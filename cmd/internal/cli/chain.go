package cli

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// then is the word that starts a further step. Where a table must stand, it is a file's name like any other.
const then = "then"

// tableWords is what the words of a command line say, apart from its flags.
type tableWords struct {
	paths []string
	// afterThen says of each path whether it follows the word, and awaitsTable that the last word is that one.
	afterThen   []bool
	awaitsTable bool
}

func readTableWords(words []string) tableWords {
	var t tableWords
	for _, word := range words {
		if word == then && len(t.paths) >= 2 && !t.awaitsTable {
			t.awaitsTable = true
			continue
		}
		t.paths, t.afterThen, t.awaitsTable = append(t.paths, word), append(t.afterThen, t.awaitsTable), false
	}
	return t
}

// lastStep is the latest step that has been begun, from 0.
func (t tableWords) lastStep() int {
	if t.awaitsTable {
		return len(t.paths) - 1
	}
	return max(len(t.paths)-2, 0)
}

// addSteps gives options, which may be a recipe's, a step for each table that it has none for.
func (t tableWords) addSteps(options *spec.Options) error {
	if t.awaitsTable {
		return fault.New(fault.Usage, "no table follows the last %q", then).Try("Name the table to join with the result so far.")
	}
	for next := len(options.Then) + 2; next < len(t.paths); next++ {
		if !t.afterThen[next] {
			return fault.New(fault.Usage, "%s is a table too many", human.Quote(t.paths[next])).
				Try(`To join it with the result so far, put the word "then" before it. A pattern, or a value with spaces, needs quotes around it.`)
		}
		options.Then = append(options.Then, spec.Options{})
	}
	return nil
}
