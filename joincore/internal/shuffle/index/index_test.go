package index

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

type hasher func(key string) uint32

func recordOf(key, value string, hash hasher) (shuffle.Record, []byte) {
	buf := word.Room([]byte(key+value), 0)
	record := shuffle.Whole(buf, len(key))
	record.SetHash(hash(key))
	return record, buf
}

func load(t *testing.T, keys []string, value func(row int) string, hash hasher) *Index {
	t.Helper()
	store := storage.NewSpill(64 << 20)
	files := &shuffle.Files{Ctx: t.Context(), Store: store}
	var out shuffle.Writer
	file := files.Create("records")
	out.Reset(file, 1, 0, 32<<20)
	for row, key := range keys {
		record, buf := recordOf(key, value(row), hash)
		out.Add(0, &record, buf)
	}
	segments := out.Finish()
	file.Finish()
	x := &Index{}
	if err := x.Load(files, segments, false); err != nil {
		t.Fatal(err)
	}
	return x
}

// valuesOf returns the values of a key's records, in their order.
func valuesOf(x *Index, key string, hash hasher) (values []string) {
	record, buf := recordOf(key, "", hash)
	found := []uint32{1}
	x.Find(buf, []shuffle.Record{record}, found)
	if found[0] == 0 {
		return nil
	}
	if members := x.Members(x.Group(int(found[0]))); members != nil {
		found = members
	}
	for _, at := range found {
		record.Decode(x.Arena, int(at))
		values = append(values, string(record.ValueIn(x.Arena)))
	}
	return values
}

func TestKeysThatShareAHashStayApart(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		// Keys differ in one byte at most. Their few hashes lead to the table's last slots.
		anyKey := func() string {
			key := []byte(strings.Repeat("a", random.IntN(36)))
			if len(key) > 0 && random.IntN(3) > 0 {
				key[random.IntN(len(key))] = 'b'
			}
			return string(key)
		}
		hash := func(key string) uint32 { return ^uint32(len(key) % int(1+seed%4)) }
		keys, want := make([]string, random.IntN(80)), map[string][]string{}
		for row := range keys {
			keys[row] = anyKey()
			want[keys[row]] = append(want[keys[row]], fmt.Sprint(row))
		}
		delete(want, "")
		x := load(t, keys, func(row int) string { return fmt.Sprint(row) }, hash)
		if x.Groups != len(want) {
			t.Fatalf("seed %d: %d groups, want %d", seed, x.Groups, len(want))
		}
		for _, key := range append(keys, anyKey(), anyKey(), anyKey()) {
			if got := valuesOf(x, key, hash); !slices.Equal(got, want[key]) {
				t.Fatalf("seed %d: %q finds %q, want %q", seed, key, got, want[key])
			}
		}
	}
}

func TestRecordsAcrossTheEdgesOfReadsAreIndexed(t *testing.T) {
	hash := func(key string) uint32 { return word.Hash(1, word.Room([]byte(key), 0), 0, len(key)) }
	value := func(row int) string { return strings.Repeat("v", []int{3, 1 << 20, 70, 9 << 20, 0}[row%5]) }
	keys := strings.Fields("a b c d e f g")
	x := load(t, keys, value, hash)
	for row, key := range keys {
		if got := valuesOf(x, key, hash); !slices.Equal(got, []string{value(row)}) {
			t.Errorf("%q finds %d records, or not its own", key, len(got))
		}
	}
}
