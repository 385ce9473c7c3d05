package squeeze

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"
)

func wantRoundTrip(t rapid.TB, data []byte) (size int) {
	t.Helper()
	packed := Gzip(data)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	reader.Multistream(false)
	got, err := io.ReadAll(reader)
	if err != nil || !bytes.Equal(got, data) {
		t.Fatalf("%d bytes come back as %d others (%v)", len(data), len(got), err)
	}
	return len(packed)
}

func TestRepeatsOfAnyLengthAndDistanceComeBack(t *testing.T) {
	sizes := rapid.SampledFrom([]int{1, 2, minLength, wordSize, 9, maxLength - 1, maxLength, maxLength + 1, window - 1, window, window + 1})
	rapid.Check(t, func(t *rapid.T) {
		noise := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		alphabet := rapid.SampledFrom([]int{1, 2, 256}).Draw(t, "alphabet")
		var data []byte
		for range rapid.IntRange(0, 12).Draw(t, "pieces") {
			distance := sizes.Draw(t, "distance")
			repeats := distance <= len(data) && rapid.Bool().Draw(t, "repeats")
			for range sizes.Draw(t, "length") {
				if repeats {
					data = append(data, data[len(data)-distance])
				} else {
					data = append(data, byte(noise.IntN(alphabet)))
				}
			}
		}
		wantRoundTrip(t, data)
	})
}

func TestAProgramGetsSmallerThanByTheBestLevel(t *testing.T) {
	program, err := os.ReadFile(os.Args[0])
	if err != nil {
		t.Fatal(err)
	}
	program = program[:1<<20]
	var usual bytes.Buffer
	w, _ := gzip.NewWriterLevel(&usual, gzip.BestCompression)
	_, _ = w.Write(program)
	_ = w.Close()
	if size := wantRoundTrip(t, program); size >= usual.Len() {
		t.Errorf("it takes %d bytes, and %d by compress/gzip", size, usual.Len())
	}
}
