package spec

import (
	"slices"

	"mrjoin/joincore/fault"
)

// PassColumn follows the right columns of a join with several passes. It counts them from 1.
const PassColumn = "match_pass"

// ReasonColumn ends the unmatched rows under Options.Reasons.
const ReasonColumn = "reason"

// MaxPasses is the most that one join may have.
const MaxPasses = 20

// Pass returns the options that hold the choices of one pass, counted from 0, for a caller to change.
// It adds empty passes up to that one, and leaves the list that o shares with other Options as it is.
func (o *Options) Pass(number int) *Options {
	if number == 0 {
		return o
	}
	o.Or = slices.Concat(o.Or, make([]Options, max(number-len(o.Or), 0)))
	return &o.Or[number-1]
}

// Passes returns each pass as a join of its own: its keys and its condition, with the join's other choices.
func (o *Options) Passes() []Options {
	passes := make([]Options, 1+len(o.Or))
	for i := range passes {
		passes[i] = *o
		passes[i].Or = nil
		if i > 0 {
			passes[i].copyPassOptions(&o.Or[i-1])
		}
	}
	// Verdicts are on the keys of one pass: the first with similar ones, if there is such.
	judged := max(slices.IndexFunc(passes, func(pass Options) bool { return len(pass.Similar) > 0 }), 0)
	for i := range passes {
		if i != judged {
			passes[i].Pairs = nil
		}
	}
	return passes
}

// OnlyPass returns those of the options that are ForPass, as an entry of Or takes them.
func (o *Options) OnlyPass() (pass Options) {
	pass.copyPassOptions(o)
	return pass
}

func (o *Options) copyPassOptions(from *Options) {
	for _, option := range AllOptions {
		if option.ForPass {
			option.copy(o, from)
		}
	}
}

// checkPasses refuses further passes that are not whole, or that cannot be.
func (o *Options) checkPasses() *fault.Error {
	if len(o.Or) >= MaxPasses {
		return fault.New(fault.Limit, "the join has %d passes, and the limit is %d", len(o.Or)+1, MaxPasses).
			Try("Save the unmatched rows, and go on from that file.")
	}
	for i := range o.Or {
		pass := &o.Or[i]
		own := pass.OnlyPass()
		switch {
		case !slices.Equal(own.flags(), pass.flags()) || len(pass.Then) > 0:
			return fault.New(fault.Usage, "pass %d has a choice that is for the whole join", i+2).Try("Move it to the join.")
		case !pass.NamesKey():
			return fault.New(fault.Usage, "pass %d names no key", i+2).Try("Say which columns are to match in it.")
		}
	}
	switch {
	case len(o.Or) == 0:
		return nil
	case o.How == Compare:
		return refuseComparison("it cannot have passes")
	}
	return o.checkWithoutKeyOrder("in passes")
}

// NewPass returns the remedy that ends a join with one more pass.
func NewPass(label string, pass *Options) fault.Remedy {
	remedy := fault.Remedy{Label: label, AddsPass: true}
	for _, option := range AllOptions {
		for _, text := range option.Get(pass) {
			if option.ForPass {
				remedy.Changes = append(remedy.Changes, fault.Change{Option: option.Name, Value: text})
			}
		}
	}
	return remedy
}

// IsForPass reports whether a remedy changes what a pass has of its own.
func IsForPass(remedy fault.Remedy) bool {
	return slices.ContainsFunc(remedy.Changes, func(change fault.Change) bool {
		option := optionOf(change, remedy.Table)
		return option != nil && option.ForPass
	})
}
