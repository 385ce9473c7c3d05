package intake

import (
	"context"
	"fmt"
	"slices"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/review"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// LoadPairs adds the verdicts in a file to a step's. It asks first if they contradict those.
func (in *Intake) LoadPairs(step document.ID, file *document.Table) {
	host := in.bench.Host
	read := host.Engine.ReadPairs
	if s := in.bench.Plan.Step(step); s != nil && s.FindsDuplicates() {
		read = host.Engine.ReadDuplicatePairs
	}
	host.Background(func() func() {
		pairs, err := read(context.Background(), file.Table)
		return func() {
			host.Release(file.Table)
			switch {
			case err != nil:
				in.bench.Fail(err)
			case len(pairs.Verdicts) == 0:
				in.bench.Fail(fault.New(fault.Value, "no pair has a verdict").In(file.Name).Try("Write yes or no in the column verdict."))
			case in.bench.Document().Step(step) != nil:
				in.siftPairs(step, file.Name, pairs)
			}
		}
	})
}

func (in *Intake) siftPairs(step document.ID, name string, pairs spec.Pairs) {
	earlier := lists.Map(in.bench.Document().Step(step).Verdicts, func(given document.Verdicts) spec.Pairs { return given.Pairs })
	sifted := engine.SiftPairs(earlier, pairs)
	followAll := func() { in.givePairs(step, name, sifted) }
	if sifted.Overruling == nil {
		followAll()
		return
	}
	in.bench.Ask(fmt.Sprintf("%s contradicts %s of the verdicts so far. It says that %s. Which should hold?",
		name, human.Number(len(sifted.Overruling)), review.InWords(sifted.Overruling[0])),
		alert.Answer{Label: "Keep mine, and add the rest", Take: func() { in.givePairs(step, name, withoutOverruling(sifted)) }},
		alert.Answer{Label: "Follow the file", Take: followAll})
}

// withoutOverruling leaves out all that a file says of a key on which it contradicts, as its noes go with its yes.
func withoutOverruling(sifted engine.Sifted) engine.Sifted {
	isDisputed := map[string]bool{}
	for _, verdict := range sifted.Overruling {
		isDisputed[fmt.Sprintf("%q", verdict.Left)] = true
	}
	sifted.New.Verdicts = slices.DeleteFunc(slices.Clone(sifted.New.Verdicts), func(verdict spec.Verdict) bool {
		return isDisputed[fmt.Sprintf("%q", verdict.Left)]
	})
	sifted.Overruling = nil
	return sifted
}

func (in *Intake) givePairs(step document.ID, name string, sifted engine.Sifted) {
	in.bench.Change(func(d *document.Document) {
		d.Step(step).Give(document.Verdicts{Pairs: sifted.New, Filed: true, Overruling: len(sifted.Overruling)})
	})
	in.bench.Notice = name + " gave " + human.Count(len(sifted.New.Verdicts), "new verdict")
	if sifted.Repeated > 0 {
		in.bench.Notice += ", and " + human.Number(sifted.Repeated) + " that you had already"
	}
	in.bench.Notice += "."
}
