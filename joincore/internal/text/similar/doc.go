// Package similar finds, for a key, the reference keys that most likely name the same thing, and
// says how likely each is.
//
// A key is folded into words without case, accents or punctuation. Its features are those words, their letter triples and
// their ends, the ends of neighbouring words in pairs, its model numbers and its acronym. A [Census] counts the features of the
// whole reference table. A [Planner] picks the rarest of a query, and an [Index] over each piece of the table adds to its shortlist.
//
// A [Judge] lines up the words of the query with those of each candidate, allowing for typos, short forms, initials and
// words that are run together. A [Scorer] then turns the ratings of the whole job into chances. Both go by the [Subject]:
//
//   - A name has one cell, which cannot show what its parts are worth. Some seventy measures go through a small [Network],
//     and a [Tally] estimates how many keys have a partner at all, and how those differ. The command in the folder fit makes the weights.
//   - A record has a level of agreement for each column, for its codes, for its numbers and as a whole. What each level
//     is worth is learnt from the job's own candidates, by expectation maximisation. Nothing is fitted beforehand.
//
// A search depends only on the query, the candidate and the census, and all sums over a job are in integers.
// So the result is the same on every machine, in whatever order and pieces the keys come.
package similar

// Key has one cell for each column that is judged. A cell may be blank, but not all.
type Key = []string
