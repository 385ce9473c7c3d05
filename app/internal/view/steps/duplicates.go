package steps

import (
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
)

func (l list) duplicatesButtons(search *plan.Step) ui.Node {
	return ui.El("div", "row step-buttons",
		ui.Button("quiet small", "See the groups", func() { l.bench.OpenReview(search.ID) }),
		kit.MapButton(l.bench, search.ID))
}
