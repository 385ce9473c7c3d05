// Package similar finds, for a key, the reference keys that most likely name the same thing, and
// says how likely each is.
//
// A key is folded into words without case, accents or punctuation. Its features are those words,
// their letter triples and their ends, the ends of neighbouring words in pairs, and its acronym.
// A [Census] counts the features of the whole reference table. An [Index] over any piece of that
// table looks up the rarest features of a query, as far as a fixed budget goes, and gives a shortlist.
//
// A [Judge] lines up the words of the query with those of each candidate, allowing for typos, short
// forms, initials and words that are run together. It takes some eighty measures of the pair, and a
// small [Network] turns them into the odds that the two name the same thing.
//
// Those odds leave out what only the whole job can tell: how many keys have a partner at all, and
// whether partners differ in spelling alone, by extra words, or by other words. A [Tally] estimates
// these shares. The [Calibration] that it gives divides the chance between a query's candidates and
// the case that none is right, so two equally good candidates get a half at most.
//
// The arithmetic is in integers, and a search depends only on the query, the candidate and the census.
// So the result is the same on every machine, in whatever order and pieces the keys come.
//
// The command in the folder fit makes the network's weights.
package similar

// Key has one cell for each column that is judged. A cell may be blank, but not all.
type Key = []string
