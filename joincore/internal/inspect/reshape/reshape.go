// Package reshape finds the step that a table needs before it can be joined: unpivoting, cutting a key, signing an amount or taking a month.
// The first rows of both tables say what is worth a trial. A trial is the very join that the remedy asks for, so its count is exact.
package reshape

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostBytes bounds the two tables together, as each trial reads them whole.
const mostBytes = 256 << 20

// Join is one that has run, or that could not for want of a key.
type Join struct {
	Step   *spec.Step
	Tables [2]*input.Table
	// Told is nil if it has not run.
	Told *report.Step
	// Input plans one of its tables.
	Input func(spec.Side) (*plan.Node, error)
	// Fits reports whether the rest of the job can go on after a remedy.
	Fits func(fault.Remedy) bool
}

// Offer is a step that has proved itself.
type Offer struct {
	report.NearMiss
	// Loss, if set, tells of the pairs that the step undoes. Such an offer is a warning, as a hint keeps them all.
	Loss string
}

// proposal is steps for the tables, and the join's options after them.
type proposal struct {
	words    string
	options  spec.Options
	remedy   fault.Remedy
	examples []report.Pair
	// judge says whether what its trial found is worth a word, and what is lost for that.
	judge func(p *proposal, tried *report.Step) (isWorth bool, loss string)
}

// search is the work on one join.
type search struct {
	*Join
	runner *task.Runner
	// options are the join's, with its key spelled out. told has only zeros if it has not run.
	options spec.Options
	told    report.Step
	heads   [2]*head
}

// Find returns the best offer, or nil. A trial that fails proves nothing, so its fault is not the job's.
func (j *Join) Find(runner *task.Runner) *Offer {
	s := &search{Join: j, runner: runner, options: *j.Step.Chosen}
	if j.Told != nil {
		s.told = *j.Told
		s.options.On = j.Told.Plan.On
	}
	for _, propose := range s.finders() {
		if offer := s.best(propose()); offer != nil {
			return offer
		}
	}
	return nil
}

// finders lists those that suit the join. They are for equal keys, but rates in columns are also looked up by the nearest day.
func (s *search) finders() []func() []proposal {
	o := &s.options
	switch {
	case s.Told != nil && min(s.told.Left.Rows, s.told.Right.Rows) == 0,
		s.Tables[spec.Left].Size+s.Tables[spec.Right].Size > mostBytes,
		len(o.Similar)+len(o.Pairs) > 0 || o.How == spec.Compare:
		return nil
	case o.Condition().Kind == "":
		return []func() []proposal{s.unpivotings, s.signings, s.months, s.cuts}
	case o.Condition().Kind == spec.NearestValue && s.told.Left.Matched > 0:
		return []func() []proposal{s.unpivotings}
	}
	return nil
}

// missesMany is false of the few strays that any join has.
func (s *search) missesMany() bool {
	left := s.told.Left
	return s.Told == nil || left.Unmatched > 0 && 10*left.Unmatched >= left.Rows
}

func (s *search) best(proposals []proposal) (best *Offer) {
	for i := range proposals {
		p := &proposals[i]
		p.remedy.Step = s.Step.Stage
		if !s.Fits(p.remedy) {
			continue
		}
		tried, err := s.try(p.options, p.remedy.Before)
		if err != nil || tried.Left.Matched == 0 || best != nil && tried.Left.Matched < best.Rows {
			continue
		}
		isWorth, loss := p.judge(p, tried)
		isBetter := best == nil || tried.Left.Matched > best.Rows || best.Loss != "" && loss == ""
		if isWorth && isBetter {
			best = &Offer{Loss: loss, NearMiss: report.NearMiss{Preparation: p.words, Rows: tried.Left.Matched,
				Rules: p.options.Keys, PairRules: p.options.Rules, Examples: p.examples, Remedy: p.remedy}}
		}
	}
	return best
}

// changed names the options in which a proposal differs from the join. The key is always among them, as the join's may be a guess.
func (s *search) changed(options *spec.Options) []string {
	names := []string{"on"}
	for _, option := range spec.AllOptions {
		if option.Name != "on" && !slices.Equal(option.Get(options), option.Get(&s.options)) {
			names = append(names, option.Name)
		}
	}
	return names
}

// preparation has a step read amounts, dates and blanks as the join does.
func (s *search) preparation(side spec.Side, step spec.Options) fault.Preparation {
	step.BlankKeys = s.options.BlankKeys
	step.DateOrder = s.options.DateOrder
	step.Decimal = s.options.Decimal
	return spec.PreparationFor(side, &step)
}

// named is how messages tell one table's column from the other's.
func (s *search) named(side spec.Side, column int) string {
	return "the " + side.String() + " column " + human.Quote(s.Tables[side].Named.Name(column))
}
