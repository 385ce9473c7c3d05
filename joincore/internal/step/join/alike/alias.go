package alike

import (
	"bytes"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Alias is the key that takes a left key's place in the join.
type Alias struct {
	Key    string
	Chance spec.Chance
}

// ruledOut follows a key that may not match its equal.
const ruledOut = "\x00(ruled out)"

// IsRuledOut reports whether an alias is one that matches nothing.
func IsRuledOut(key []byte) bool { return bytes.HasSuffix(key, []byte(ruledOut)) }

func (o *output) alias(key string, alias Alias) *output {
	return o.start(key).texts(alias.Key).number(int64(alias.Chance))
}

// LoadAliases reads those of one split.
func LoadAliases(env *task.Env, segments []shuffle.Segment) map[string]Alias {
	aliases := map[string]Alias{}
	for key, value := range records(env, segments) {
		aliases[string(key)] = Alias{value.text(), spec.Chance(value.number())}
	}
	return aliases
}
