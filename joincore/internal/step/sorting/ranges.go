package sorting

import (
	"bytes"
	"math/bits"
	"sort"

	"mrjoin/joincore/internal/text/word"
)

// ranges finds the range in which a key lies.
type ranges struct {
	// bounds has the least key of each but the first, and heads their starts.
	bounds [][]byte
	heads  []head
}

// head is the first sixteen bytes of a key, as a number.
type head struct{ high, low uint64 }

func headOf(key []byte) head {
	return head{
		high: bits.ReverseBytes64(word.Load(key, 0) & word.Cover(len(key))),
		low:  bits.ReverseBytes64(word.Load(key, 8) & word.Cover(max(len(key)-8, 0))),
	}
}

func newRanges(bounds [][]byte) *ranges {
	// The first range starts at the least head, which spares the search a case.
	r := &ranges{bounds: bounds, heads: []head{{}}}
	for _, bound := range bounds {
		r.heads = append(r.heads, headOf(word.Room(bound, 0)))
	}
	return r
}

// find takes a key with word.Slack.
func (r *ranges) find(key []byte) int {
	sought, found := headOf(key), 0
	// The borrow stands in for a branch, which would be mispredicted half the time.
	for left := len(r.heads); left > 1; left -= left / 2 {
		middle := &r.heads[found+left/2]
		_, borrow := bits.Sub64(sought.low, middle.low, 0)
		_, borrow = bits.Sub64(sought.high, middle.high, borrow)
		found += left / 2 & int(borrow-1)
	}
	if r.heads[found] != sought {
		return found
	}
	return sort.Search(found, func(i int) bool { return bytes.Compare(r.bounds[i], key) > 0 })
}
