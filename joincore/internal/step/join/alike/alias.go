package alike

import (
	"math"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Alias is the key that takes a left key's place in the join.
type Alias struct {
	Key    string
	Chance spec.Chance
	// Rows is how many of the split's rows with that key take it, from the first on.
	Rows int64
}

// ruledOut follows a key that may not match its equal.
const ruledOut = "\x00(ruled out)"

// allRows is for an alias that every row with its key takes.
const allRows = math.MaxInt64

// AliasWriter writes what LoadAliases reads, partitioned by split.
type AliasWriter struct{ out *output }

// NewAliasWriter starts a blob.
func NewAliasWriter(env *task.Env, blob string, splits int) *AliasWriter {
	return &AliasWriter{newOutput(env, blob, splits, sorting.BufferSize(env.Memory))}
}

func (w *AliasWriter) add(key string, alias Alias, split int) {
	w.out.start(key).texts(alias.Key).number(int64(alias.Chance)).number(alias.Rows).send(split)
}

// Replace gives all rows of a key another.
func (w *AliasWriter) Replace(s *Scored, by string) {
	for _, in := range s.splits {
		w.add(s.Key, Alias{Key: by, Rows: allRows}, int(in.split))
	}
}

// Finish returns the segments.
func (w *AliasWriter) Finish() []shuffle.Segment { return w.out.Finish() }

// LoadAliases reads those of one split.
func LoadAliases(env *task.Env, segments []shuffle.Segment) map[string]*Alias {
	aliases := map[string]*Alias{}
	for key, value := range records(env, segments) {
		aliases[string(key)] = &Alias{value.text(), spec.Chance(value.number()), value.number()}
	}
	return aliases
}
