package goal

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var keyWords = slices.Concat(numberWords, []string{"sku", "key"})

func seeChanges(p *plan.Plan, samples []sample) Proposal {
	join := p.Joins()[0]
	proposal := Proposal{Says: "The result has the rows that were added, removed or changed. Those that are the same are left out."}
	var on []spec.KeyPair
	if !report.Obvious(join.Key.Candidates) {
		on = ownKey(samples)
		proposal.InDoubt = on == nil
	}
	if on != nil {
		proposal.Says += " Rows are told apart by " + human.Quote(on[0].Left) + "."
	}
	if proposal.InDoubt {
		proposal.Says += " No column is clearly the key, so please choose which columns should match."
	}
	proposal.Edit = join.Choose(func(o *spec.Options) {
		o.How = spec.Compare
		o.On = on
	})
	return proposal
}

// ownKey is the first column that tells the rows of both versions apart, and is named or placed as a key is. It is nil if there is none.
func ownKey(samples []sample) []spec.KeyPair {
	old := samples[spec.Left]
	named := lists.Only(old, func(c column) bool { return saysAny(c.ref, keyWords) })
	for _, c := range append(named, old[0]) {
		if c.isUnique() && samples[spec.Right].named(c.ref).isUnique() {
			return []spec.KeyPair{{Left: c.ref, Right: c.ref}}
		}
	}
	return nil
}
