package main

import "mrjoin/internal/similartest"

// generatedJobs teach what the published tasks lack: typos, and tiny and huge tables.
func generatedJobs(seed uint64) (jobs []job) {
	for _, subject := range []struct {
		name    string
		make    func(similartest.Shape) similartest.Task
		largest int
		weight  float64
	}{
		{"companies", similartest.Companies, 100_000, 0.8},
		{"plain names", similartest.PlainNames, 50_000, 0.5},
		{"places", similartest.Places, 5000, 0.5},
		{"person names", similartest.PersonNames, 50_000, 0.5},
		{"Chinese companies", similartest.ChineseCompanies, 10_000, 0.3},
	} {
		add := func(label string, reference, queries int, strangers, weight float64) {
			seed++
			shape := similartest.Shape{Seed: seed, Reference: reference, Queries: queries, Strangers: strangers}
			jobs = append(jobs, newJob(subject.name+label, subject.make(shape), subject.weight*weight))
		}
		add(", large", subject.largest, 800, 0.33, 1)
		add("", 2000, 800, 0.33, 1)
		add(", few partners", 300, 400, 0.8, 1)
		add(", no partners", 2000, 200, 1, 0.5)
		for range 10 {
			add(", twenty rows", 20, 20, 0.25, 0.4)
		}
		for range 40 {
			add(", five rows", 5, 5, 0.4, 0.4)
		}
	}
	return jobs
}
