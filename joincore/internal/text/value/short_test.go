package value

import (
	"math/rand/v2"
	"testing"

	"mrjoin/joincore/internal/text/word"
)

func TestReadShortAgreesWithReadAmount(t *testing.T) {
	const characters = "0123456789012345678901234567890123456789.....-,/: e\xb0\xae\x00"
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	for range 200_000 {
		buf := make([]byte, 12, 12+word.Slack)
		for i := range buf {
			buf[i] = characters[random.IntN(len(characters))]
		}
		end := 1 + random.IntN(11)
		got, ok := ReadShort(buf, 1, end)
		if !ok {
			continue
		}
		read++
		if want, outcome := ReadAmount(buf[1:end], ""); outcome != Read || got != want {
			t.Fatalf("%q reads as %s, but ReadAmount gives %s (%v)", buf[1:end], got.Append(nil), want.Append(nil), outcome)
		}
	}
	if read < 40_000 {
		t.Errorf("only %d texts were read", read)
	}
}
