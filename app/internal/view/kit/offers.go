package kit

import (
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workbench"
)

// Offers draws a button for each, and nothing for none.
func Offers(bench *workbench.Workbench, offers []plan.Offer) ui.Node {
	return ui.If(offers != nil, func() ui.Node {
		return ui.El("div", "row offers", ui.Each(offers, func(_ int, offer plan.Offer) ui.Node {
			return ui.Button("small", offer.Label, func() { bench.Change(offer.Take) })
		})...)
	})
}
