package kit

import (
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
)

// Warnings draws a run's, each with its remedies.
func Warnings(r *report.Report, take func(fault.Remedy)) []ui.Node {
	return ui.Each(r.Warnings, func(i int, warning string) ui.Node {
		return ui.El("div", "row apart", ui.Say("p", "", warning), Remedies("small", r.Remedies[i], take))
	})
}
