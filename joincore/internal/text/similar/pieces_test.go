package similar

import (
	"bytes"
	"encoding/json"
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
		whole := NewIndex(census, task.Reference)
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
			for _, piece := range cut(random, task.Reference) {
				indexes = append(indexes, NewIndex(LoadCensus(merged.Bytes()), piece))
			}
			judge := NewJudge(merged)
			for _, at := range random.Perm(len(task.Queries)) {
				query := task.Queries[at]
				var got []Candidate
				for _, index := range indexes {
					got = Best(append(got, index.Search(query, nil)...))
				}
				want := whole.Search(query, nil)
				if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(judge.Rate(query, got), NewJudge(census).Rate(query, want)) {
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

func rateAll(task similartest.Task) (all [][]Rating) {
	census := censusOf(task.Reference)
	index, judge := NewIndex(census, task.Reference), NewJudge(census)
	for _, query := range task.Queries {
		all = append(all, judge.Rate(query, index.Search(query, nil)))
	}
	return all
}

func TestTalliesAndEvidenceSurviveStorage(t *testing.T) {
	all := rateAll(similartest.Places(similartest.Shape{Seed: 33, Reference: 300, Queries: 300, Strangers: 0.3}))
	var whole, merged Tally
	for _, piece := range cut(rand.New(rand.NewPCG(1, 0)), all) {
		var part, loaded Tally
		for _, ratings := range piece {
			part.Add(ratings)
			whole.Add(ratings)
		}
		part.AddEqual(1)
		whole.AddEqual(1)
		data, _ := json.Marshal(&part)
		if err := json.Unmarshal(data, &loaded); err != nil {
			t.Fatal(err)
		}
		merged.Merge(&loaded)
	}
	calibration := merged.Calibrate()
	if !reflect.DeepEqual(merged, whole) || calibration != whole.Calibrate() {
		t.Errorf("merged %v, whole %v", merged, whole)
	}
	for _, ratings := range all {
		sum, before := 0, 999
		for i, chance := range calibration.Chances(ratings) {
			if sum += chance; chance < 0 || chance > before || sum > 1010 {
				t.Errorf("chances %v", calibration.Chances(ratings))
			}
			before = chance
			if e, rest := ReadEvidence(append(ratings[i].Evidence.Append(nil), 7)); e != ratings[i].Evidence || !slices.Equal(rest, []byte{7}) {
				t.Errorf("%v is read as %v and %v", ratings[i].Evidence, e, rest)
			}
		}
	}
}

// The sum changes with the weights and the generators, but never with the machine.
func TestEveryMachineGivesTheSameChances(t *testing.T) {
	const want = 0x13fd09e7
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
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		NewIndex(census, keys).Search(keys[0], nil)
		runtime.ReadMemStats(&after)
		if got, most := int64(after.TotalAlloc-before.TotalAlloc), Footprint(int64(len(keys)), textBytes(keys)); got > most {
			t.Errorf("keys like %q take %d bytes, above %d", keys[0], got, most)
		}
	}
}
