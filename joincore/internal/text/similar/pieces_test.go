package similar

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"mrjoin/internal/similartest"
)

// cut shuffles items into pieces of any size, empty ones included.
func cut[T any](random *rand.Rand, items []T) [][]T {
	pieces := make([][]T, 2+random.IntN(6))
	for _, at := range random.Perm(len(items)) {
		piece := &pieces[random.IntN(1+random.IntN(len(pieces)))]
		*piece = append(*piece, items[at])
	}
	return pieces
}

// crowded keys tie with each other, and most of their features are too common for the budget.
func crowded() (t similartest.Task) {
	for i := range 2 * postingsBudget {
		t.Reference = append(t.Reference, Key{fmt.Sprint("common stock ", i)})
	}
	t.Queries = keysOf("common", "stock common", "commn", "common stock 77", "stock 99999", "c", "zzz")
	return t
}

func TestPiecesAndOrderChangeNothing(t *testing.T) {
	shape := similartest.Shape{Seed: 31, Reference: 2000, Queries: 100, Strangers: 0.3}
	tiny := similartest.Shape{Seed: 32, Reference: 5, Queries: 20, Strangers: 0.3}
	for i, task := range []similartest.Task{similartest.PlainNames(shape), similartest.People(shape), similartest.ChineseCompanies(shape), similartest.Companies(tiny), crowded()} {
		random, census := rand.New(rand.NewPCG(uint64(i), 0)), censusOf(task.Reference)
		whole := NewFinder(Entries(task.Reference))
		for range 2 {
			merged := NewCensus(len(task.Reference[0]), int64(len(task.Reference)))
			for _, piece := range cut(random, task.Reference) {
				part := NewCensus(len(task.Reference[0]), int64(len(task.Reference)))
				for _, key := range piece {
					part.Add(key)
				}
				merged.Merge(LoadCensus(part.Bytes()))
			}
			if !bytes.Equal(merged.Bytes(), census.Bytes()) {
				t.Fatalf("task %d: the merged census differs", i)
			}
			var indexes []*Index
			for _, piece := range cut(random, Entries(task.Reference)) {
				var stored bytes.Buffer
				NewIndex(LoadCensus(merged.Bytes()), slices.Values(piece), len(piece), 1000).
					Encode(func(chunk []byte) { stored.Write(chunk) })
				indexes = append(indexes, new(Index))
				if err := indexes[len(indexes)-1].Load(&stored); err != nil {
					t.Fatal(err)
				}
			}
			judge := NewJudge(merged)
			for _, at := range random.Perm(len(task.Queries)) {
				query := task.Queries[at]
				search := NewPlanner(merged).Plan(Entry{Key: query})
				for _, index := range indexes {
					index.Search(&search)
				}
				got := search.Shortlist
				want := whole.Shortlist(Entry{Key: query})
				if !slices.Equal(got, want) ||
					!slices.Equal(judge.Rate(query, got, whole.KeyOf), NewJudge(census).Rate(query, want, whole.KeyOf)) {
					t.Fatalf("%q has %v in pieces, and %v in one", query, got, want)
				}
			}
		}
	}
}

func TestCommonFeaturesStillGiveACandidate(t *testing.T) {
	for i, a := range match(crowded().Reference, keysOf("common", "stock", "commn", "stoat")) {
		if a.key == nil || a.chance >= DefaultConfidence {
			t.Errorf("query %d has %v", i, a)
		}
	}
}

func TestChancesSurviveStorageAndAnyOrder(t *testing.T) {
	shape := similartest.Shape{Seed: 33, Reference: 300, Queries: 300, Strangers: 0.3}
	for _, task := range []similartest.Task{similartest.Places(shape), similartest.People(shape)} {
		want := Match(Entries(task.Reference), Entries(task.Queries), 0)
		finder := NewFinder(Entries(task.Reference))
		subject := finder.Census.Subject()
		scorer := NewScorer(Job{Subject: subject, ReferenceRows: 300, ReferenceKeys: 300})
		order := rand.New(rand.NewPCG(1, 0)).Perm(len(task.Queries))
		stored := make([][]byte, len(order))
		for _, at := range order {
			query := Entry{Key: task.Queries[at]}
			stored[at] = subject.AppendRatings(nil, NewJudge(finder.Census).Rate(query.Key, finder.Shortlist(query), finder.KeyOf))
			scorer.Add(subject.ReadRatings(nil, stored[at]))
		}
		scorer.Settle()
		for _, at := range order {
			got := scorer.Chances(subject.ReadRatings(nil, stored[at]))
			sum := 0
			for _, choice := range got {
				sum += choice.Chance
			}
			if !reflect.DeepEqual(got, want[at]) || sum > 1010 || !slices.Equal(got, bestFirst(slices.Clone(got))) {
				t.Errorf("%q has %v, want %v", task.Queries[at], got, want[at])
			}
		}
	}
}

// The sum changes with the weights and the generators, but never with the machine.
func TestEveryMachineGivesTheSameChances(t *testing.T) {
	const want = 0x39a48953
	sum, shape := crc32.NewIEEE(), similartest.Shape{Seed: 34, Reference: 500, Queries: 200, Strangers: 0.3}
	for _, task := range []similartest.Task{similartest.Companies(shape), similartest.People(shape), similartest.ChineseCompanies(shape)} {
		fmt.Fprint(sum, match(task.Reference, task.Queries))
	}
	if sum.Sum32() != want {
		t.Errorf("got %#x, want %#x", sum.Sum32(), want)
	}
}

func TestFootprintCoversAnIndex(t *testing.T) {
	shape := similartest.Shape{Seed: 35, Reference: 5000}
	var codes []Key
	for i := range 5000 {
		codes = append(codes, Key{fmt.Sprintf("%x", mix(uint32(i)))})
	}
	for _, keys := range [][]Key{similartest.Companies(shape).Reference, similartest.People(shape).Reference, codes, codes[:1]} {
		census := censusOf(keys)
		entries := Entries(keys)
		search := NewPlanner(census).Plan(entries[0])
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		NewIndex(census, slices.Values(entries), len(keys), textOf(keys)).Search(&search)
		runtime.ReadMemStats(&after)
		if got, most := int64(after.TotalAlloc-before.TotalAlloc), Footprint(int64(len(keys)), textOf(keys)); got > most {
			t.Errorf("keys like %q take %d bytes, above %d", keys[0], got, most)
		}
	}
}
