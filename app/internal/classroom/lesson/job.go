package lesson

import (
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Job is a join or a program to run. Equal jobs give equal results, so a run can serve several steps.
type Job struct {
	Tables  [2]Table
	Program spec.Program

	lesson            *Lesson
	strategy          spec.Strategy
	how               spec.Kind
	skew              spec.Skew
	total             spec.Total
	mappers, reducers int
	splitSize         int64
}

// IsProgram reports whether the job is the learner's code.
func (j Job) IsProgram() bool { return j.lesson.Exercise != nil }

// Template is the job as the engine takes it, but for its tables.
func (j Job) Template() engine.Job {
	return engine.Job{Options: j.Options(), Repeatable: true, SecondarySort: true}
}

// Options describes the job to the engine.
func (j Job) Options() spec.Options {
	options := spec.Options{Mappers: j.mappers, SplitSize: j.splitSize}
	// An edited cell must not change what the engine takes for the separator or the header.
	options.Left = spec.PlainReading()
	options.Right = options.Left
	if j.lesson.TakesFiles() {
		options.Left = j.Tables[spec.Left].reading()
		options.Right = j.Tables[spec.Right].reading()
	}
	if j.strategy == spec.ReduceSide || j.total.Op != "" {
		options.Reducers = j.reducers
	}
	if j.IsProgram() {
		return options
	}
	options.On, options.Nearest, options.How, options.Strategy = []spec.KeyPair{j.lesson.Key}, j.lesson.Nearest, j.how, j.strategy
	if j.total.Op != "" {
		options.How, options.GroupBy, options.Totals = spec.InnerJoin, []string{j.lesson.GroupBy}, []spec.Total{j.total}
		return options
	}
	options.Null = new("null")
	if j.strategy == spec.ReduceSide {
		options.Skew, options.Order = j.skew, either(j.lesson.Sorted, spec.KeyOrder, spec.InputOrder)
	}
	return options
}

// On is the job on an input of a check.
func (j Job) On(tables []report.Sample) Job {
	j.Tables = tablesFrom(tables)
	return j
}

// Failing is the job on the input, and in the way, that a check found it wrong.
func (j Job) Failing(verdict *report.Verdict) Job {
	j = j.On(verdict.Tables)
	j.mappers, j.reducers, j.splitSize = verdict.Way.Mappers, verdict.Way.Reducers, 0
	j.Program.Values, j.Program.Combiner = verdict.Way.Values, verdict.Way.Combiner
	return j
}
