package shuffle

import (
	"testing"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

func TestFromRowsHashesAsWordDoes(t *testing.T) {
	const seed = 77
	buf := word.Room([]byte("the quick brown fox jumps over the lazy dog"), 0)
	for end := 2; end <= len(buf); end++ {
		records, spans := make([]Record, 1), []keys.Span{{Start: 2, End: uint32(end)}}
		FromRows(records, buf, []scan.Row{{End: uint32(len(buf))}}, spans, spans, 0, seed)
		if got, want := records[0].Hash(), word.Hash(seed, buf, 2, end); got != want {
			t.Errorf("%q has the hash %x, want %x", buf[2:end], got, want)
		}
	}
}
