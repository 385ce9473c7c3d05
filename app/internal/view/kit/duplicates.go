package kit

import (
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workbench"
)

// MapButton saves the map of a search for duplicates.
func MapButton(bench *workbench.Workbench, search document.ID) ui.Node {
	button := ui.Button("quiet small", "Save the map", func() {
		if step := bench.Plan.Step(search); step != nil && step.HasReview() && bench.Plan.Ready() {
			bench.Downloads.DuplicatesMap(bench.Plan, step)
		}
	})
	return ui.OffIf(button.Attr("title", "For each row, the one that is kept in its place"), !bench.Plan.Ready(), "The job cannot run yet")
}
