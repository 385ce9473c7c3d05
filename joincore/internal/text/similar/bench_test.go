package similar

import (
	"fmt"
	"runtime"
	"testing"

	"mrjoin/internal/similartest"
)

func companies(reference int) similartest.Task {
	return similartest.Companies(similartest.Shape{Seed: 7, Reference: reference, Queries: reference / 10, Strangers: 0.2})
}

func BenchmarkWholeJob(b *testing.B) {
	for _, reference := range []int{200_000, 2_000_000} {
		b.Run(fmt.Sprint(reference), func(b *testing.B) {
			task := companies(reference)
			var answers []answer
			for b.Loop() {
				answers = match(task.Reference, task.Queries)
			}
			var best, taken counts
			best.add(task, answers, 0)
			taken.add(task, answers, DefaultConfidence)
			b.ReportMetric(best.recall(), "best")
			b.ReportMetric(taken.precision(), "precision")
			b.ReportMetric(taken.recall(), "recall")
		})
	}
}

// BenchmarkStages takes 20,000 names against 200,000 in each round.
func BenchmarkStages(b *testing.B) {
	task := companies(200_000)
	finder := NewFinder(Entries(task.Reference))
	judge := NewJudge(finder.Census)
	shortlists := make([][]Candidate, len(task.Queries))
	search := func() {
		for i, query := range task.Queries {
			shortlists[i] = finder.Shortlist(Entry{Key: query})
		}
	}
	search()
	stage := func(name string, run func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
	stage("census", func() { censusOf(task.Reference) })
	stage("index", func() { indexOf(finder.Census, task.Reference) })
	stage("search", search)
	stage("rate", func() {
		for i, query := range task.Queries {
			judge.Rate(query, shortlists[i], finder.KeyOf)
		}
	})
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func BenchmarkMemoryOfAMillionKeys(b *testing.B) {
	reference := companies(1_000_000).Reference
	census := censusOf(reference)
	for b.Loop() {
		before := liveBytes()
		index := indexOf(census, reference)
		b.ReportMetric(float64(liveBytes()-before)/1e6, "index-MB")
		runtime.KeepAlive(index)
	}
	b.ReportMetric(float64(Footprint(int64(len(reference)), textOf(reference)))/1e6, "footprint-MB")
}
